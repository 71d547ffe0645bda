//! `node:FILE_OR_PACKAGE:NAME`: JavaScript and TypeScript.

use std::slice;

use super::language::Language;
use super::options::LoadOption::{Arg, Kwarg};
use super::setup::{Definition, Setup, Start, driver};
use crate::contract::{Exception, Habits, Mishap};
use crate::corpus::Value;
use crate::error::Result;

pub(super) static LANGUAGE: Language = Language {
    habits: Habits { mishap, ..Habits::PLAIN },
    recipe: Some(include_str!("../../../examples/recipes/javascript/quantities.mjs")),
    options: &[Arg, Kwarg],
    ..Language::plain("node", "node:FILE_OR_PACKAGE:NAME", prepare)
};

/// The driver adds the last two. A plain `TypeError` is often thrown on purpose.
const CRASH_CLASSES: [&str; 3] = ["ReferenceError", "EngineError", "StackOverflow"];

const DEFINITION: &str =
    r"(function\*?|const|let|var|static|async)\s+NAME\b|\bNAME\s*[=:]|^\s*NAME\(.*\{";

/// `import` finds packages from where it is written, and this is as if written in the project.
const BOOTSTRAP: &str = "const [driver, settings] = process.argv.splice(1);
import(require('node:url').pathToFileURL(driver))
  .then((module) => module.serve(JSON.parse(settings), (name) => import(name)));";

pub(super) fn mishap(exception: &Exception, _: &Value) -> Option<Mishap> {
    CRASH_CLASSES.iter().any(|class| exception.is(class)).then_some(Mishap::Crash)
}

fn prepare(setup: &Setup) -> Result<Start> {
    let node = setup.runtime("node", "install Node.js")?;
    setup.write("typescript.mjs", include_str!("typescript.mjs"))?;
    let script = setup.write("driver.mjs", include_str!("driver.mjs"))?;
    let (mut target, mut definition) = (setup.target.to_owned(), None);
    if target.starts_with(['.', '/']) || setup.place.resolve(&target).is_file() {
        let file = setup.target_path()?;
        target = file.to_string_lossy().into_owned();
        let member = setup.name.rsplit('.').next().unwrap_or_default();
        let found = Definition::find(slice::from_ref(&file), DEFINITION, member);
        definition = found.or(Some(Definition::top_of(file)));
    }
    let arguments = ["-e".into(), BOOTSTRAP.into(), script.into(), setup.driver_settings(&target)?];
    Ok(Start { launch: driver(node, arguments), definition })
}
