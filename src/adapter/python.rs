//! `python:`, `ansible:` and `jinja:`, which share one driver.

use std::env;
use std::path::PathBuf;

use super::Language;
use super::setup::{Setup, driver};
use crate::error::Result;
use crate::worker::Launch;

/// Named so that no module of the user's can clash with them.
const MODULES: [(&str, &str); 3] = [
    ("millicore_load.py", include_str!("drivers/millicore_load.py")),
    ("millicore_extract.py", include_str!("drivers/millicore_extract.py")),
    ("millicore_jinja.py", include_str!("drivers/millicore_jinja.py")),
];

pub(super) fn launch(setup: &Setup) -> Result<Launch> {
    let target = setup.handler.target.as_str();
    let is_file = match setup.handler.language {
        Language::Python => {
            target.ends_with(".py") || target.contains('/') || setup.place.resolve(target).is_file()
        }
        Language::Jinja => setup.handler.inline_source().is_empty(),
        _ => true,
    };
    let target =
        if is_file { setup.target()?.to_string_lossy().into_owned() } else { target.into() };
    for (name, source) in MODULES {
        setup.write(name, source)?;
    }
    let script = setup.write("millicore_driver.py", include_str!("drivers/millicore_driver.py"))?;
    let environment = vec![
        ("PYTHONDONTWRITEBYTECODE", "1".into()),
        // The order of a set must not change an answer between runs.
        ("PYTHONHASHSEED", "0".into()),
        ("ANSIBLE_LOCAL_TEMP", setup.scratch.join("ansible").into()),
    ];
    Ok(Launch {
        environment,
        ..driver(interpreter(setup)?, [script.into(), setup.settings(&target)])
    })
}

fn interpreter(setup: &Setup) -> Result<PathBuf> {
    let active = env::var_os("VIRTUAL_ENV").map(|folder| PathBuf::from(folder).join("bin/python"));
    let program = setup.options.python.clone().or(active.filter(|python| python.exists()));
    setup.runtime(program.unwrap_or("python3".into()), "install Python or name one with --python")
}
