//! Finding Python handlers, and saying why one cannot be found.

use crate::project::Project;

const CHECK: &str = "--returns millicores --input 2";

#[test]
fn what_cannot_load_exits_2_with_its_cause() {
    let project = Project::with(&[
        ("h.py", "LIMIT = 1\ndef parse_cpu(text): return 1\ndef two(a, b): return 1\n"),
        ("heavy.py", "import not_installed\n"),
        ("broken.py", "def f(:\n"),
    ]);
    let cases = [
        ("python:missing.py:f", "missing.py"),
        ("python:missing_module:f", "No module named 'missing_module'"),
        ("python:h.py:parse_cpus", "did you mean parse_cpu?"),
        ("python:h.py:LIMIT", "not a function"),
        ("python:h.py:two", "--arg"),
        ("python:heavy.py:f", "No module named 'not_installed'"),
        ("python:broken.py:f", "SyntaxError"),
        ("python:h.py:parse_cpu --python python0", "`python0`"),
        ("python:h.py:parse_cpu --var x", "--var does not apply"),
        ("python:h.py", "python:FILE_OR_MODULE:NAME"),
        ("ruby:h.rb:f", "is not a handler"),
        ("exec:no-such-program", "`no-such-program`"),
        ("", "nothing to check"),
    ];
    for (arguments, words) in cases {
        project.expect(2, &format!("test {arguments}")).says(words);
    }
}

#[test]
fn a_missing_runtime_is_named() {
    let project = Project::in_repository("tests/fixtures/adapters");
    let handlers = [
        ("node:node/handlers.mjs", "node"),
        ("go:go", "go"),
        ("helm:helm", "helm"),
        ("shell:shell/handlers.sh", "bash"),
    ];
    for (handler, runtime) in handlers {
        let line =
            format!("env PATH=/nowhere '{}' test {handler}:probe", env!("CARGO_BIN_EXE_millicore"));
        assert_eq!(project.run(&line).says(&format!("needs `{runtime}`")).status, Some(2));
    }
}

#[test]
fn modules_packages_methods_and_arguments() {
    let source = "from ..units import MILLI\nfrom . import sibling\n\
        def f(text): return int(text) * MILLI * sibling.ONE\n\
        async def later(text): return f(text)\n\
        def scaled(text, by, *, plus): return int(text) * by + plus\n\
        class Limits:\n    def __init__(self, client): raise RuntimeError\n    \
        def method(self, text): return f(text)\n    @staticmethod\n    def static(text): return f(text)\n";
    let project = Project::with(&[
        ("app/__init__.py", ""),
        ("app/units.py", "MILLI = 1000"),
        ("app/k8s/__init__.py", ""),
        ("app/k8s/sibling.py", "ONE = 1"),
        ("app/k8s/cpu.py", &format!("\u{feff}{}", source.replace('\n', "\r\n"))),
    ]);
    for name in
        ["f", "later", "Limits.method", "Limits.static", "scaled --arg 500 --kwarg plus=1000"]
    {
        project.expect(0, &format!("test python:app/k8s/cpu.py:{name} {CHECK}"));
    }
    project.expect(0, &format!("test python:app.k8s.cpu:f {CHECK}"));
    assert_eq!(project.must("find . -name __pycache__"), "");
}

#[test]
fn extract_runs_only_what_the_function_uses() {
    let source = r#"
import re, not_installed
from heavy import Base, Client, Cores
from decimal import Decimal

client = Client()
FACTORS = {}
FACTORS["m"] = 1
FACTORS.update({"": 1000})
raise SystemExit("the top level must not run")

def _split(text):
    return re.fullmatch(r"(\d+)(m?)", text).groups()

def f(text: Cores) -> Cores:
    client, suffix = _split(text)
    return Decimal(client) * FACTORS[suffix]

class Operator(Base):
    def __init__(self):
        self.api = Client()
        self.one = 1

    def deploy(self):
        not_installed.run()

    def method(self, text):
        return f(text) * self.one
"#;
    let project = Project::with(&[("h.py", source)]);
    project.expect(2, &format!("test python:h.py:f {CHECK}")).says("--extract");
    for name in ["h.py:f", "h.py:Operator.method", "h:f"] {
        project.expect(0, &format!("test python:{name} --extract {CHECK}"));
    }
}

#[test]
fn verbose_shows_what_was_run_and_all_that_it_said() {
    let project =
        Project::with(&[("h.py", "print('first', *range(50), sep='\\n')\nimport absent")]);
    assert!(!project.expect(2, "test python:h.py:f").stderr.contains("first"));
    project.expect(2, "test python:h.py:f --verbose").says("millicore_driver.py").says(": first");
}

#[test]
fn a_sibling_shadows_an_import_only_beside_a_script() {
    let source = "from fractions import Fraction\nimport helper\ndef f(text): return Fraction(text) * helper.MILLI\n";
    let project = Project::with(&[
        ("app/__init__.py", ""),
        ("app/helper.py", "MILLI = 1000"),
        ("app/units.py", source),
        ("app/fractions.py", source),
    ]);
    for file in ["units", "fractions"] {
        project.expect(0, &format!("test python:app/{file}.py:f {CHECK}"));
    }
    std::fs::remove_file(project.root.join("app/__init__.py")).unwrap();
    assert_eq!(project.run("python3 -B app/units.py").says("ImportError").status, Some(1));
    project.expect(2, &format!("test python:app/units.py:f {CHECK}")).says("ImportError");
}

#[test]
fn an_object_is_shown_with_its_members() {
    let project = Project::with(&[("h.py", "def f(text): return {'value': 5, 'unit': 'm'}")]);
    project.expect(2, "test python:h.py:f").says("gives <dict> with value: 5, unit: \"m\"");
}

#[test]
fn a_file_that_its_package_imports_runs_once() {
    let source = "from app.seen import SEEN\nSEEN.append(1)\ndef f(text): return int(text) * 1000 * len(SEEN)\n";
    let files = [
        ("app/__init__.py", "from app.h import f"),
        ("app/seen.py", "SEEN = []"),
        ("app/h.py", source),
    ];
    Project::with(&files).expect(0, &format!("test python:app/h.py:f {CHECK}"));
}
