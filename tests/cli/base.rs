//! `--base` runs the old code, or says that it cannot.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::project::{Project, SOUND, entry, errors, rules};

const COMPARE: &str = "diff --base HEAD --input 2";

/// A handler in `app/` whose factor for whole cores comes from a module `units`.
fn importing_units() -> Project {
    let source = format!("from units import PER_CORE\n{}", SOUND.replace("1000", "PER_CORE"));
    Project::with(&[
        ("app/h.py", &source),
        ("millicore.toml", &entry("cpu", "python:app/h.py:cpu")),
    ])
}

fn write_program(project: &Project, name: &str, text: &str) {
    project.write(name, text);
    fs::set_permissions(project.root.join(name), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn base_runs_old_siblings_and_touches_nothing() {
    let project = Project::with(&[
        ("src/cpu.py", "import units\ndef f(text): return int(text) * units.MILLI\n"),
        ("src/units.py", "MILLI = 1000\n"),
        (".gitattributes", "src export-ignore\n"),
    ]);
    project.commit();
    project.write("src/units.py", "MILLI = 100\n");
    project.must("git add src");
    project.write("src/units.py", "MILLI = 10\n");
    let state = || {
        (
            project.must("git status --porcelain"),
            project.must("git diff --cached"),
            project.must("git stash list"),
        )
    };
    let before = state();
    let absolute = format!("'python:{}/src/cpu.py:f'", project.root.display());
    for handler in ["python:cpu.py:f", "python:../src/cpu.py:f", &absolute] {
        let report =
            project.inside("src").json(1, &format!("diff {handler} --base HEAD --input 2"));
        assert_eq!(
            [&report["rows"][0]["before"]["value"], &report["rows"][0]["after"]["value"]],
            ["2000", "20"]
        );
    }
    assert_eq!(state(), before);
}

#[test]
fn a_submodule_is_as_the_revision_pinned_it() {
    let units = Project::with(&[("__init__.py", "PER_CORE = 1000\n")]);
    units.commit();
    let project = importing_units();
    project.commit();
    let url = units.root.display();
    project.must(&format!("git -c protocol.file.allow=always submodule add -q '{url}' app/units"));
    project.commit();
    project.expect(0, COMPARE);

    let inner = project.inside("app/units");
    inner.write("__init__.py", "PER_CORE = 1024 # new\n");
    inner.must("git commit -q -a -m new");
    assert_eq!(errors(&project.json(1, COMPARE)), ["wrong-value 2"]);
    project.must("git add app/units");
    project.must("git mv app/units units");
    assert_eq!(errors(&project.json(1, COMPARE)), ["wrong-value 2"]);
    project.must("git mv units app/units");

    fs::remove_file(inner.root.join(".git")).unwrap();
    inner.commit();
    project.expect(2, COMPARE).says("cannot copy the submodule app/units").says("fetch origin");
}

#[test]
fn a_hook_in_a_linked_worktree_finds_the_project_in_its_subfolder() {
    let outer = Project::new();
    let project = outer.inside("main");
    project.write("service/h.py", SOUND);
    project.write("service/millicore.toml", entry("cpu", "python:h.py:cpu"));
    project.commit();
    let hook = format!("#!/bin/sh\ncd service && millicore {COMPARE}\n");
    write_program(&project, ".git/hooks/pre-commit", &hook);
    project.must("git worktree add -q ../linked");
    let linked = outer.inside("linked");
    linked.append("service/h.py", "# harmless\n");
    linked.must("git commit -q -a -m harmless");
    linked.edit("service/h.py", "1000", "1024");
    assert_eq!(linked.run("git commit -q -a -m wrong").says("regressed").status, Some(1));
}

#[test]
fn a_change_may_add_a_parameter() {
    let project = Project::with_sound_handler();
    project.commit();
    project.edit("h.py", "def cpu(text):", "def cpu(text, by, *, plus=0):\n    FACTORS[''] = by");
    let flags = "--returns millicores --kwarg plus=0 --arg 1000";
    project.expect(2, &format!("{COMPARE} python:h.py:cpu {flags}")).says("the old side");
    project.append("millicore.toml", "arg = ['1000']\n");
    project.expect(0, COMPARE);
    project.commit();
    project.edit("millicore.toml", "1000", "1024");
    assert_eq!(errors(&project.json(1, COMPARE)), ["wrong-value 2"]);
}

#[test]
fn a_load_error_names_its_side() {
    let project = Project::with_sound_handler();
    project.append("h.py", "import gone\n");
    project.commit();
    project.expect(2, COMPARE).says("the new side, in the working tree");
    project.write("h.py", SOUND);
    project.expect(2, COMPARE).says("the old side, at HEAD").says("HEAD:h.py");
    project.expect(2, "diff python:absent.py:f cpu").says("the old side: python:absent.py:f");
}

#[test]
fn a_handler_that_was_renamed_or_removed_is_a_warning() {
    let project = Project::with_sound_handler();
    project.write("own.py", SOUND);
    project.append("millicore.toml", &entry("own", "python:own.py:cpu"));
    project.commit();
    project.edit("h.py", "def cpu", "def parse");
    project.edit(
        "millicore.toml",
        "cpu]\ncall = 'python:h.py:cpu",
        "parse]\ncall = 'python:h.py:parse",
    );
    let report = project.json(0, COMPARE);
    assert_eq!(rules(&report, "warning"), ["not-compared"]);
    project
        .expect(1, &format!("{COMPARE} --strict"))
        .says("parse did not exist")
        .says("cpu was configured");
}

#[test]
fn code_that_no_revision_holds_is_never_compared_with_itself() {
    let project = Project::with_sound_handler();
    project.write(".gitignore", "build\n");
    project.commit();
    let installed = "python:fractions:Fraction --returns cores";
    project.expect(2, &format!("{COMPARE} {installed}")).says("both sides ran");
    project.expect(0, &format!("{COMPARE} cpu {installed}")).says("warning[not-compared]");

    project.write("build/h.py", SOUND);
    project
        .expect(2, &format!("{COMPARE} cpu python:build/h.py:cpu"))
        .says("git ignores build/h.py");
    let greeting = r#"echo '{"millicore":1}'; while read -r _; do echo '{"error":""}'; done"#;
    write_program(&project, "build/worker", &format!("#!/bin/sh\n{greeting}\n"));
    project
        .expect(2, &format!("{COMPARE} cpu exec:build/worker --returns millicores"))
        .says("git ignores");
}

#[test]
fn a_variable_that_leads_into_the_working_tree_is_turned_to_the_revision() {
    let project = importing_units();
    project.write("lib/units.py", "PER_CORE = 1000\n");
    project.commit();
    project.write("lib/units.py", "PER_CORE = 1024 # new\n");
    let root = project.root.display();
    let line = format!("env 'PYTHONPATH={root}/lib' millicore {COMPARE}");
    assert_eq!(project.run(&line).says("regressed").status, Some(1));

    project.write("lib/units.py", "PER_CORE = 1000\n");
    project.edit(
        "app/h.py",
        "from units import PER_CORE",
        "import os; exec(open(os.environ['UNITS']).read())",
    );
    project.commit();
    project.write("lib/units.py", "PER_CORE = 1024\n");
    let line = format!("env 'UNITS={root}/lib/units.py' millicore {COMPARE}");
    assert_eq!(project.run(&line).says("regressed").status, Some(1));
}

#[test]
fn a_contract_that_changes_with_the_code_is_a_warning() {
    let project = Project::with_sound_handler();
    project.commit();
    project.edit("h.py", "1000", "100");
    project.append("millicore.toml", "only = '[0-9]+m'\n");
    project
        .expect(1, "diff --base HEAD --strict")
        .says("the contract has changed since HEAD (only)");
}

#[test]
fn the_replay_shows_a_regression_that_the_same_change_has_accepted() {
    let project = Project::with_sound_handler();
    project.commit();
    project.edit("h.py", "1000", "100");
    project.expect(0, "test --accept");
    let replay = project.json(1, "diff --base HEAD")["findings"][0]["replay"].take();
    assert_eq!(project.run(replay.as_str().unwrap()).says("wrong-value").status, Some(1));
}

#[test]
fn a_revision_that_is_not_there_still_replaces_the_last_report() {
    let project = Project::with_sound_handler();
    project.commit();
    project.expect(2, "diff --base nowhere --report junit=report.xml");
    assert!(project.read("report.xml").contains("<error message=\"git does not know"));
}
