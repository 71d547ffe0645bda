//! `python:FILE_OR_MODULE:NAME`, and the driver that Ansible's filters and Jinja share with it.

mod export;

use std::env;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value as Json, json};

use super::compiler;
use super::export::quoted;
use super::guess;
use super::language::{Control, Language};
use super::options::LoadOption::{Arg, Expr, Extract, Kwarg};
use super::phrasing::Phrasing;
use super::reading::mirrored;
use super::setup::{Definition, NAMED_FUNCTION, Setup, Start};
use crate::contract::{Exception, Habits, Mishap};
use crate::corpus::{Tag, Value};
use crate::error::Result;
use crate::source::{self, Syntax, Type};
use crate::worker::{Launch, Question, Runtime, Tool};

pub(super) static LANGUAGE: Language = Language {
    habits: HABITS,
    recipe: Some(include_str!("../../../examples/recipes/python/quantities.py")),
    options: &[Expr, Extract, Arg, Kwarg],
    syntax: Some(Syntax::Python),
    checks_whole_file: true,
    guess: guess::in_spite_of_types,
    phrasing: PHRASING,
    call_with_arguments: Some(|setup| setup.plain_call(NAMED_FUNCTION, None)),
    control: Some(Control { files: &[("a.py", "def f(x): return x")], spelling: "python:a.py:f" }),
    test_file: Some(export::test_file),
    ..Language::plain("python", "python:FILE_OR_MODULE:NAME", prepare)
};

pub(super) const PHRASING: Phrasing = Phrasing {
    callee: |function| match function.name.rsplit_once('.').filter(|_| function.has_receiver) {
        Some((class, method)) => format!("{class}().{method}"),
        None => function.name.clone(),
    },
    bare_callee: Some(|class, method| format!("{class}.__new__({class}).{method}")),
    joined: Some(|call, [number, unit]| {
        format!("(it := {call}) and \"{{0[{number}]}}{{0[{unit}]}}\".format(it)")
    }),
    literal: |value, _| Some(literal(value)),
    named: |values| {
        let named = values.iter().map(|(name, value)| format!("{name}={}", literal(value)));
        named.collect::<Vec<_>>().join(", ")
    },
    parts: Some([
        |declared| {
            let kind = if matches!(declared.meaning, Type::Integer(_)) { "int" } else { "float" };
            format!("{kind}(value.rstrip(\"BEGKMPTbgikmt\"))")
        },
        |_| "value.lstrip(\"0123456789.\")".to_owned(),
    ]),
    nothing: "None",
    member: |call, member, kind, _| match kind {
        "dict" => format!("{call}[{member:?}]"),
        _ => format!("{call}.{member}"),
    },
    ..Phrasing::PLAIN
};

pub(super) const HABITS: Habits = Habits { mishap, ..Habits::PLAIN };

const CRASH_CLASSES: [&str; 10] = [
    "NameError",
    "AttributeError",
    "IndexError",
    "ZeroDivisionError",
    "OverflowError",
    "decimal.Overflow",
    "RecursionError",
    "ReferenceError",
    "SystemExit",
    "KeyboardInterrupt",
];

/// A scan loads no package, so it takes the interpreter that a virtualenv was made from.
const PYTHON: Tool = Tool {
    name: "python3",
    advice: "install Python",
    question: Question {
        arguments: &["-I", "-S", "-c", WHERE],
        read: |printed| {
            let (program, home) = (printed.lines().next()?, Path::new(printed.lines().nth(1)?));
            // The last is the library of a framework on macOS.
            let folders =
                ["lib", "lib64", "Resources", "Python"].map(|name| home.join(name)).into();
            Some(Runtime { program: program.into(), folders })
        },
    },
};
const WHERE: &str = "import os, sys
print(os.path.realpath(getattr(sys, '_base_executable', sys.executable)))
print(sys.base_prefix)";

/// A file of the driver. Each is named so that no module of the user's can clash with it.
pub(super) struct Module {
    pub name: &'static str,
    pub source: &'static str,
}

const SHARED: [Module; 8] = [
    Module { name: "millicore_driver", source: include_str!("millicore_driver.py") },
    Module { name: "millicore_reply", source: include_str!("millicore_reply.py") },
    Module { name: "millicore_loading", source: include_str!("millicore_loading.py") },
    Module { name: "millicore_import", source: include_str!("millicore_import.py") },
    Module { name: "millicore_mirror", source: include_str!("millicore_mirror.py") },
    Module { name: "millicore_lifted", source: include_str!("millicore_lifted.py") },
    Module { name: "millicore_absent", source: include_str!("millicore_absent.py") },
    Module { name: "millicore_kubernetes", source: include_str!("millicore_kubernetes.py") },
];
const PROBES: Module =
    Module { name: "millicore_probes", source: include_str!("millicore_probes.py") };
const LOADER: Module =
    Module { name: "millicore_python", source: include_str!("millicore_python.py") };

pub(super) fn mishap(exception: &Exception, input: &Value) -> Option<Mishap> {
    // A TypeError is a fair answer to a list or a null, and a slip on a string.
    let is_slip = exception.is("TypeError") && input.tag == Tag::String;
    if exception.is("MemoryError") {
        Some(Mishap::OutOfMemory)
    } else if is_slip || CRASH_CLASSES.iter().any(|class| exception.is(class)) {
        Some(Mishap::Crash)
    } else {
        None
    }
}

fn prepare(setup: &Setup) -> Result<Start> {
    let target = setup.target;
    let is_file =
        target.ends_with(".py") || target.contains('/') || setup.place.resolve(target).is_file();
    let file = match (is_file, setup.options.extract) {
        (true, _) => setup.target_path()?,
        (false, true) => file_of_module(setup)?,
        (false, false) => return start(setup, &LOADER, target, None),
    };
    if !setup.options.extract {
        return start(setup, &LOADER, &file.to_string_lossy(), None);
    }
    start_lifted(setup, &file)
}

fn start_lifted(setup: &Setup, file: &Path) -> Result<Start> {
    let lifted = setup.lift(&setup.request(Syntax::Python, file, setup.name)?)?;
    let mut copies = Map::new();
    let texts = lifted.texts()?;
    for (copy, original) in setup.write_all(&texts, mirrored)? {
        // Python finds modules by their files, so those must be there too.
        let seen = setup.hand_over(&original)?;
        let seen = seen.canonicalize().unwrap_or(seen);
        copies.insert(seen.to_string_lossy().into_owned(), json!(copy.to_string_lossy()));
    }
    let roots = source::import_roots(file, &setup.place.directory);
    let roots = roots.iter().map(|root| setup.as_seen(root).to_string_lossy().into_owned());
    let hidden = setup.place.is_scanned().then(|| source::unknown_python_packages(&lifted));
    let mut code = texts.values().chain(&setup.options.expr);
    let reads_quantities = lifted.packages().any(|name| name == "kubernetes")
        && code.any(|text| text.contains("parse_quantity") || text.contains("format_quantity"));
    let about = json!({
        "copies": copies,
        "roots": Vec::from_iter(roots),
        "hidden": hidden,
        "reads_quantities": reads_quantities,
    });
    let start = start(setup, &LOADER, &setup.as_seen(file).to_string_lossy(), Some(about))?;

    let functions = setup.locate(Syntax::Python, file);
    let definition = functions.last().map(Definition::of);
    Ok(Start { definition, doubts: lifted.doubts, marks: lifted.marks, ..start })
}

/// Found without importing it, or any package that it is in.
fn file_of_module(setup: &Setup) -> Result<PathBuf> {
    let launch = Launch::new(interpreter(setup)?.program, &setup.place.directory);
    let launch = Launch { environment: setup.place.turned_environment(), ..launch };
    let listed =
        compiler::ask(setup, &launch.args(["-c", "import sys; print(*sys.path, sep='\\n')"]))?;
    let relative = setup.target.replace('.', "/");
    let folders = [""].into_iter().chain(listed.lines()).map(|folder| setup.place.resolve(folder));
    let mut files = folders
        .flat_map(|it| [".py", "/__init__.py"].map(|end| it.join(format!("{relative}{end}"))));
    let file = files.find_map(|file| file.canonicalize().ok());
    file.ok_or_else(|| setup.missing(&format!("there is no module named {}", setup.target)))
}

/// Runs the driver, which gets its handler from the function `load` of `loader`.
pub(super) fn start(
    setup: &Setup,
    loader: &Module,
    target: &str,
    lifted: Option<Json>,
) -> Result<Start> {
    for module in SHARED.iter().chain([loader]).chain(setup.options.probes.map(|_| &PROBES)) {
        setup.write(format!("{}.py", module.name), module.source)?;
    }
    let script = setup.scratch.join("millicore_driver.py");
    let arguments = [script.into(), loader.name.into(), setup.driver_settings(target, lifted)?];
    let environment = vec![
        ("PYTHONDONTWRITEBYTECODE".into(), "1".into()),
        // The order of a set must not change an answer between runs.
        ("PYTHONHASHSEED".into(), "0".into()),
        // Any handler may import Ansible, which would otherwise write in the user's home.
        ("ANSIBLE_LOCAL_TEMP".into(), setup.scratch.join("ansible").into()),
    ];
    let launch = Launch { environment, ..setup.driver(&interpreter(setup)?, arguments) };
    Ok(Start::new(launch, None))
}

fn interpreter(setup: &Setup) -> Result<Runtime> {
    if setup.place.is_scanned() {
        return setup.runtime(&PYTHON);
    }
    let active = env::var_os("VIRTUAL_ENV").map(|folder| PathBuf::from(folder).join("bin/python"));
    let program = setup.options.python.clone().or(active.filter(|python| python.exists()));
    let advice = "install Python or name one with --python";
    setup.on_path(program.unwrap_or(PYTHON.name.into()), advice).map(Runtime::at)
}

fn literal(value: &Json) -> String {
    let joined = |items: Vec<String>| items.join(", ");
    match value {
        Json::Null => "None".to_owned(),
        Json::Bool(true) => "True".to_owned(),
        Json::Bool(false) => "False".to_owned(),
        Json::Array(items) => format!("[{}]", joined(items.iter().map(literal).collect())),
        Json::Object(members) => {
            let member =
                |(key, value): (&String, &Json)| format!("{}: {}", quoted(key), literal(value));
            format!("{{{}}}", joined(members.iter().map(member).collect()))
        }
        Json::Number(_) | Json::String(_) => value.to_string(),
    }
}
