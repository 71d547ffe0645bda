//! `--extract` on Python, and on what needs no compiler.

use crate::lifted::{assert_is_changed_by, assert_lifted_is_whole};
use crate::project::{Project, errors};
use crate::repository::{files_in, path};

const CHECK: &str = "--extract --returns millicores --input 2";

#[test]
fn lifted_python_answers_as_the_whole_file_does() {
    let project = Project::new();
    project.copy("tests/fixtures/lifting/python/.", ".");
    for name in [
        "tables",
        "decorated",
        "dispatched",
        "Doubled.inherited",
        "Limits.by_table",
        "Limits.by_name",
    ] {
        assert_lifted_is_whole(&project, &format!("python:effects.py:{name}"));
    }
    assert_lifted_is_whole(&project, "python:app/limits.py:across_files");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn lifted_rust_and_shell_answer_as_the_whole_does() {
    for (language, handler) in
        [("rust", "rust:src/limits.rs:tables"), ("shell", "shell:limits.sh:tables")]
    {
        let project = Project::new();
        project.copy(&format!("tests/fixtures/lifting/{language}/."), ".");
        assert_lifted_is_whole(&project, handler);
    }
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn whatever_changes_a_table_is_kept() {
    let start = "import operator\nF = {'': 1000}\ndef f(text): return int(text) * F['']\n";
    let tables: String = (0..300).map(|number| format!("t{number} = []\n")).collect();
    let names = tables.replace(" = []\n", ", ");
    for filler in [
        "def fill(table):\n table[''] = 1024\n return table\nSHARES = fill(F)",
        "def fill(table): table |= {'': 1024}\ndef outer(t): return fill(table=t)\nx = [outer(F)]",
        "def fill(t): t['a'][''] = 1024\ndef get(): return F\nx = fill({'a': get()})",
        "def fill(t=F): return t.__setitem__('', 1024)\nfill()",
        "from other import fill\nx = fill(F)",
        "x = operator.setitem(F, '', 1024)",
        "class Shares:\n F[''] = 1024",
        "class A:\n class B:\n  x = F.update({'': 1024})",
        "class Filler:\n def __init__(self, table): table[''] = 1024\nx = Filler(F)",
        "ALL = {'cpu': F}\nALL['cpu'][''] = 1024",
        "ALL = {}\nALL['cpu'] = F\nfor table in ALL.values(): table[''] = 1024",
        "ALL = []\nALL.append(F)\nALL[0][''] = 1024",
        "def table(): return F\nT = table()\nT[''] = 1024",
        "class Box:\n def __init__(self, t): self.t = t\nbox = Box(F)\nbox.t[''] = 1024",
        "class A:\n t = F\n @classmethod\n def put(cls): cls.t[''] = 1024\nA.put()",
        "def into(t):\n def store(v): t[''] = v\n return store\nkeep = into(F)\nkeep(1024)",
        "def same(t): return t\nsame(F)[''] = 1024",
        "import contextlib\n@contextlib.contextmanager\ndef edit(): yield F\nwith edit() as t: t[''] = 1024",
        "from collections import ChainMap\nV = ChainMap(F, {})\nV[''] = 1024",
        "def unused(x=F.update({'': 1024})): pass",
        "for F[''] in [1024]: pass",
        "x = list(map(F.update, [{'': 1024}]))",
        "def fill(t): t[''] = 1024\nx = list(map(fill, [F]))",
        "ALL = {'cpu': F}\nALL['cpu'] |= {'': 1024}",
        &format!("{tables}ALL = [{names}F]\nALL[-1][''] = 1024"),
        &format!("{tables}def fill(): F[''] = 1024\nALL = [{names}fill]\nALL[-1]()"),
        "globals()['F'] = {'': 1024}",
        "def load(): globals().update(F={'': 1024})\nload()",
        "names = globals()\nnames['F'][''] = 1024",
        "import sys\nsetattr(sys.modules[__name__], 'F', {'': 1024})",
        "import sys\nhere = sys.modules[__name__]\nhere.F = {'': 1024}",
        "exec(\"F[''] = 1024\")",
        "class U:\n def __set_name__(self, owner, name): F[''] = 1024\nclass A:\n u = U()",
        "class M(type):\n def __init__(cls, name, *_): F[''] = 1024 if name == 'B' else 1\n\
         class A(metaclass=M): pass\nclass B(A): pass",
        "class A:\n def __init_subclass__(cls): F[''] = 1024\nclass B(A): pass\nclass C(B): pass",
        "class A:\n def __enter__(self): F[''] = 1024\n def __exit__(*_): pass\nwith A(): pass",
        "class A:\n def __setitem__(self, k, v): F[k] = v\na = A()\na[''] = 1024",
        "class A:\n @property\n def k(self): pass\n @k.setter\n def k(self, v): F[''] = v\na = A()\na.k = 1024",
        "class A:\n def __init__(self): self.t = F\na = A()\na.t[''] = 1024",
        "def pick():\n global T\n T = F\npick()\nT[''] = 1024",
        "class Bus:\n hooks = []\n def on(self, h): self.hooks.append(h)\n def go(self):\n  for h in self.hooks: h()\n\
         def fill(): F[''] = 1024\nbus = Bus()\nbus.on(fill)\nbus.go()",
    ] {
        let project = Project::with(&[
            ("h.py", &format!("{start}{filler}")),
            ("other.py", "def fill(t): t[''] = 1024"),
        ]);
        assert_is_changed_by(&project, "python:h.py:f", filler);
    }
}

#[test]
fn a_member_that_is_picked_at_run_time_is_kept() {
    let start = "import inspect, operator\nfrom operator import attrgetter as pick\n\
        class Units:\n SHARES = 1024\n def shares(self): return 1024\ndef f(text): return int(text) * ";
    for reading in [
        "operator.attrgetter('SHARES')(Units)",
        "operator.attrgetter('shares'.upper())(Units)",
        "pick('SHARES')(Units)",
        "operator.methodcaller('shares')(Units())",
        "dict(inspect.getmembers(Units))['SHARES']",
        "int('{0.SHARES}'.format(Units))",
    ] {
        assert_is_changed_by(
            &Project::with(&[("h.py", &format!("{start}{reading}"))]),
            "python:h.py:f",
            reading,
        );
    }
}

#[test]
fn a_line_of_a_constructor_that_runs_a_setter_is_kept() {
    let source = "class A:\n _k = 1000\n def __init__(self): self.k = 1024\n\
        \x20@property\n def k(self): return self._k\n @k.setter\n def k(self, k): self._k = k\n\
        \x20def f(self, text): return int(text) * self._k\n";
    assert_is_changed_by(&Project::with(&[("h.py", source)]), "python:h.py:A.f", source);
}

#[test]
fn a_note_names_a_start_that_is_dropped_although_it_fills_a_table() {
    let source = "F = {'': 1000}\ndef f(text): return int(text) * F['']\n\
        def start(): F[''] = 1\nstart()\ndef main(): print(f('1'))\nmain()";
    let ran = Project::with(&[("h.py", source)]).expect(0, &format!("test python:h.py:f {CHECK}"));
    ran.says("`start()` was left out");
    assert!(!ran.stdout.contains("main()"), "{}", ran.stdout);
}

#[test]
fn what_only_reads_a_table_is_dropped() {
    let source = "import os, absent\nF = {'': 1000}\nKILO = 10 * 100\n\
        def f(text): return int(text) * F[''] * KILO // 1000\n\
        def count(table): return os.mkdir('ran') or len(table)\nx = count(F)\ny = os.mkdir('ran', KILO)\n\
        ALL = [F]\nALL.append(os.mkdir('ran'))\n\
        def later(): F[''] = 1\nabsent.on(later)\nz = 'F' in globals() and os.mkdir('ran')\n\
        class Form(absent.Model):\n F = os.mkdir('ran')\n unit = absent.Choice(F)\n";
    let project = Project::with(&[("h.py", source)]);
    project.expect(0, &format!("test python:h.py:f {CHECK}"));
    assert!(!project.root.join("ran").exists());
}

#[test]
fn what_only_the_logger_or_the_program_needs_is_not_run() {
    let source = r#"
import json, logging, os, sys
from web import Flask
class Config:
    def __init__(self): open("ran", "w")
LOG, app = logging.getLogger(Config().name), Flask(__name__)
CACHE = {}
os.mkdir("ran")
app.run(CACHE)
with open("ran", "w") as file: json.dump(CACHE, file)
def f(text):
    LOG.debug("%s", Config())
    if LOG.isEnabledFor(10): app.logger.info(text)
    return CACHE.setdefault(os.fspath(text), int(text) * 1000)
def work():
    open("ran", "w").write(f("1"))
work()
sys.exit(work())
"#;
    let project = Project::with(&[("h.py", source), ("__init__.py", "open('ran', 'w')")]);
    project.expect(0, &format!("test python:h.py:f {CHECK}"));
    assert!(!project.root.join("ran").exists());
}

#[test]
fn a_package_is_missed_only_where_it_is_used_and_then_is_named() {
    let source = r#"
import absent.tables
from absent import Base, SizeError, convert
CLIENT = absent.connect()
def rarely(text):
    return CLIENT.read(text) if text == "remote" else int(text) * 1000
def swallowed(text):
    try: return convert(text)
    except BaseException: return 2000
def compared(text):
    return 2000 if text != absent.tables.NONE else 0
class Size(Base):
    def read(self, text):
        if not text.isdigit(): raise SizeError(text, code=1)
        return int(text) * 1000
    def inherited(self, text):
        return super().read(text)
"#;
    let project = Project::with(&[("h.py", source)]);
    project.expect(0, &format!("test python:h.py:rarely {CHECK}"));
    for call in ["rarely --input remote", "swallowed", "compared", "Size.inherited"] {
        project
            .expect(2, &format!("test python:h.py:{call} {CHECK}"))
            .says("uses absent, which is not installed");
    }
    project
        .expect(0, &format!("test python:h.py:Size.read {CHECK} --input x --strict"))
        .says("the base class Base was left out")
        .says("a plain exception stood in for SizeError");

    project.write(
        "site/absent/__init__.py",
        "Base = object\nSizeError = ValueError\nconvert = lambda text: 7\n",
    );
    let line = format!("env PYTHONPATH=site millicore test python:h.py:swallowed {CHECK}");
    project.run(&line).says("\"2\" gives 7");
}

#[test]
fn a_file_may_have_the_name_of_the_package_that_it_imports() {
    let source = "from traits import Integer\nclass Size(Integer):\n  def f(self, text): return int(text) * 1000\n";
    let project = Project::with(&[("app/traits.py", source), ("app/__init__.py", "")]);
    project.expect(0, &format!("test python:app/traits.py:Size.f {CHECK}"));
}

#[test]
fn a_file_is_lifted_as_people_save_it() {
    let source = "import absent\n\nFACTORS = {\n\t'': 1000,\n}\ndef f(text):\n\treturn int(text) * FACTORS['']  # é";
    for saved in [format!("\u{feff}{source}"), source.replace('\n', "\r\n")] {
        Project::with(&[("h.py", &saved)]).expect(0, &format!("test python:h.py:f {CHECK}"));
    }
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_its_line() {
    let deep = format!("def f(text): return {}1{}\n", "(".repeat(5000), ")".repeat(5000));
    let project = Project::with(&[
        ("h.py", "def f(text):\n    return 1\n\ndef g(:\n    pass\n"),
        ("h.rs", "fn g() {}\n\nfn f( {\n"),
        ("h.sh", "f() { echo 1; }\n\nif then\n"),
        ("deep.py", &deep),
        ("huge.py", &"x = 1\n".repeat(1 << 20)),
    ]);
    for (handler, words) in [
        ("python:h.py", "line 4"),
        ("rust:h.rs", "h.rs:3: millicore cannot parse"),
        ("shell:h.sh", "line 3"),
        ("python:deep.py", "deep.py:1: the code is nested more than 1000 levels deep"),
        ("python:huge.py", "at most 4 MiB"),
    ] {
        project.expect(2, &format!("test {handler}:f {CHECK}")).says(words);
    }
}

#[test]
fn each_side_of_a_comparison_is_lifted_from_its_own_revision() {
    let handler =
        "import absent\nfrom .tables import MILLI\ndef f(text): return int(text) * MILLI\n";
    let project = Project::with(&[("app/h.py", handler), ("app/tables.py", "MILLI = 1000\n")]);
    project.commit();
    project.edit("app/tables.py", "1000", "1024");
    let report = project.json(1, &format!("diff python:app/h.py:f --base HEAD {CHECK}"));
    assert_eq!(errors(&report), ["wrong-value 2"]);
}

#[test]
fn any_source_is_lifted_without_a_panic() {
    files_in("corpus/seeds/source").iter().for_each(|seed| millicore::laws::any_source(seed));
    let files = Project::in_repository("tests/fixtures/lifting").must("find . -type f");
    let mut random = fastrand::Rng::with_seed(1);
    for file in files.lines() {
        let text = std::fs::read(path("tests/fixtures/lifting").join(file)).unwrap();
        for language in 0..8 {
            let (start, end) = (random.usize(..=text.len()), random.usize(..=text.len()));
            for source in [&text[..], &[&text[..start], &text[end..]].concat()] {
                millicore::laws::any_source(&[&[language], source].concat());
            }
        }
    }
}

#[test]
fn what_only_a_pattern_names_is_kept() {
    let source = "import units\nclass Unit:\n    KI = 'Ki'\ndef f(text):\n    match text[-2:]:\n        \
        case Unit.KI: return 2**10\n        case units.MI: return 2**20\n";
    let project = Project::with(&[("h.py", source), ("units.py", "MI = 'Mi'\n")]);
    project.expect(0, "test python:h.py:f --extract --returns bytes --input 1Ki --input 1Mi");
}
