//! `--base`, where a real installer stands between a handler and the rest of its project.

use crate::project::{Project, entry, errors};
use crate::repository::path;

const COMPARE: &str = "diff --base HEAD --input 2";

#[test]
#[ignore = "needs pip and setuptools: run scripts/real-tools"]
fn editable_and_plain_installs_of_a_python_project() {
    let metadata = "[build-system]\nrequires = ['setuptools']\nbuild-backend = 'setuptools.build_meta'\n\
        [project]\nname = 'units'\nversion = '1'\n";
    let source = "from units.table import PER_CORE\ndef cpu(text): return int(text) * PER_CORE\n";
    let layouts =
        [("libs/units", "--editable"), ("libs/units/src", "--editable"), ("libs/units/src", "")];
    for (packages, how) in layouts {
        let table = format!("{packages}/units/table.py");
        let config = entry("file", "python:app/h.py:cpu") + &entry("module", "python:units:cpu");
        let project = Project::with(&[
            ("libs/units/pyproject.toml", metadata),
            (&format!("{packages}/units/__init__.py"), source),
            (&table, "PER_CORE = 1000\n"),
            ("app/h.py", source),
            ("millicore.toml", &(config.replace("round", "python = '.venv/bin/python'\nround"))),
            (".gitignore", ".venv\nbuild\n*.egg-info\n"),
        ]);
        project.commit();
        project.must("python3 -m venv --without-pip .venv");
        let pip = path("target/tools/python/bin/pip");
        project.must(&format!(
            "'{}' --python .venv/bin/python install -q {how} libs/units",
            pip.display()
        ));
        project.expect(0, &format!("{COMPARE} --strict"));
        project.write(&table, "PER_CORE = 1024 # new\n");
        assert_eq!(errors(&project.json(1, COMPARE)), ["wrong-value 2"; 2], "{packages} {how}");
    }
}

#[test]
#[ignore = "needs npm: run scripts/real-tools"]
fn npm_workspaces_and_copied_packages() {
    let manifests = [
        (r#"{"workspaces": ["packages/*"]}"#, ""),
        (r#"{"dependencies": {"@example/units": "file:packages/units"}}"#, "--install-links"),
    ];
    for (manifest, how) in manifests {
        let config =
            entry("file", "node:app.js:cpu") + &entry("package", "node:@example/units:cpu");
        let project = Project::with(&[
            ("package.json", manifest),
            ("packages/units/package.json", r#"{"name": "@example/units", "version": "1.0.0"}"#),
            ("packages/units/index.js", "exports.cpu = (text) => text * 1000;"),
            ("app.js", "exports.cpu = require('@example/units').cpu;"),
            ("millicore.toml", &config),
            (".gitignore", "node_modules\n"),
        ]);
        project.commit();
        project.edit("packages/units/index.js", "1000", "1024");
        project.must(&format!("npm install --offline --no-audit --no-fund {how}"));
        assert_eq!(errors(&project.json(1, COMPARE)), ["wrong-value 2"; 2], "{manifest}");
    }
}

#[test]
#[ignore = "needs Helm: run scripts/real-tools"]
fn a_subchart_that_was_packed_from_the_project() {
    let dependency = "dependencies: [{name: units, version: 0.1.0, repository: 'file://../units'}]";
    let project = Project::with(&[
        ("units/Chart.yaml", "apiVersion: v2\nname: units\nversion: 0.1.0\ntype: library\n"),
        ("units/templates/_u.tpl", r#"{{ define "cpu" }}{{ mul . 1000 }}{{ end }}"#),
        ("app/Chart.yaml", &format!("apiVersion: v2\nname: app\nversion: 0.1.0\n{dependency}\n")),
        ("millicore.toml", &entry("cpu", "helm:app:cpu")),
        (".gitignore", "*.tgz\n"),
    ]);
    project.commit();
    project.edit("units/templates/_u.tpl", "1000", "1024");
    project.must("helm package units --destination app/charts");
    assert_eq!(errors(&project.json(1, COMPARE)), ["wrong-value 2"]);
}
