//! `python:FILE_OR_MODULE:NAME`, and the driver that Ansible's filters and Jinja share with it.

use std::env;
use std::path::PathBuf;

use super::language::Language;
use super::options::LoadOption::{Arg, Extract, Kwarg};
use super::setup::{Setup, Start, driver};
use crate::contract::{Exception, Habits, Mishap};
use crate::corpus::{Tag, Value};
use crate::error::Result;
use crate::worker::Launch;

pub(super) static LANGUAGE: Language = Language {
    habits: HABITS,
    recipe: Some(include_str!("../../../examples/recipes/python/quantities.py")),
    options: &[Extract, Arg, Kwarg],
    ..Language::plain("python", "python:FILE_OR_MODULE:NAME", prepare)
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

/// A file of the driver. Each is named so that no module of the user's can clash with it.
pub(super) struct Module {
    pub name: &'static str,
    pub source: &'static str,
}

const SHARED: [Module; 6] = [
    Module { name: "millicore_driver", source: include_str!("millicore_driver.py") },
    Module { name: "millicore_reply", source: include_str!("millicore_reply.py") },
    Module { name: "millicore_loading", source: include_str!("millicore_loading.py") },
    Module { name: "millicore_import", source: include_str!("millicore_import.py") },
    Module { name: "millicore_mirror", source: include_str!("millicore_mirror.py") },
    Module { name: "millicore_extract", source: include_str!("millicore_extract.py") },
];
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
    if target.ends_with(".py") || target.contains('/') || setup.place.resolve(target).is_file() {
        start(setup, &LOADER, &setup.target_path()?.to_string_lossy())
    } else {
        start(setup, &LOADER, target)
    }
}

/// Runs the driver, which gets its handler from the function `load` of `loader`.
pub(super) fn start(setup: &Setup, loader: &Module, target: &str) -> Result<Start> {
    for module in SHARED.iter().chain([loader]) {
        setup.write(&format!("{}.py", module.name), module.source)?;
    }
    let script = setup.scratch.join("millicore_driver.py");
    let arguments = [script.into(), loader.name.into(), setup.driver_settings(target)?];
    let environment = vec![
        ("PYTHONDONTWRITEBYTECODE".into(), "1".into()),
        // The order of a set must not change an answer between runs.
        ("PYTHONHASHSEED".into(), "0".into()),
        // Any handler may import Ansible, which would otherwise write in the user's home.
        ("ANSIBLE_LOCAL_TEMP".into(), setup.scratch.join("ansible").into()),
    ];
    let launch = Launch { environment, ..driver(interpreter(setup)?, arguments) };
    Ok(Start { launch, definition: None })
}

fn interpreter(setup: &Setup) -> Result<PathBuf> {
    let active = env::var_os("VIRTUAL_ENV").map(|folder| PathBuf::from(folder).join("bin/python"));
    let program = setup.options.python.clone().or(active.filter(|python| python.exists()));
    setup.runtime(program.unwrap_or("python3".into()), "install Python or name one with --python")
}
