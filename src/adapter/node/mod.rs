//! `node:FILE_OR_PACKAGE:NAME`: JavaScript and TypeScript.

mod export;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};

use super::essence::{self, Essence, Subject};
use super::guess;
use super::language::{Control, Language};
use super::options::LoadOption::{Arg, Expr, Extract, Kwarg};
use super::phrasing::Phrasing;
use super::reading::MOST_LISTED;
use super::setup::{Definition, NAMED_FUNCTION, Setup, Start};
use crate::contract::{Exception, Habits, Mishap};
use crate::corpus::Value;
use crate::error::Result;
use crate::files;
use crate::source::{self, Program, Syntax, lifted_script_name};
use crate::worker::{Question, Runtime, Tool};

pub(super) static LANGUAGE: Language = Language {
    habits: Habits { mishap, ..Habits::PLAIN },
    recipe: Some(include_str!("../../../examples/recipes/javascript/quantities.mjs")),
    options: &[Expr, Extract, Arg, Kwarg],
    syntax: Some(Syntax::JavaScript),
    guess: guess::in_spite_of_types,
    phrasing: Phrasing {
        callee: |function| match function.name.rsplit_once('.').filter(|_| function.has_receiver) {
            Some((class, method)) => format!("new {class}().{method}"),
            None => function.name.clone(),
        },
        bare_callee: Some(|class, method| format!("{class}.prototype.{method}")),
        joined: Some(|call, [number, unit]| {
            format!("(it => it && `${{it[{number:?}]}}${{it[{unit:?}]}}`)({call})")
        }),
        parts: Some([
            |_| "parseFloat(value)".to_owned(),
            |_| "value.replace(/^[0-9.]+/, \"\")".to_owned(),
        ]),
        nothing: "undefined",
        ..Phrasing::PLAIN
    },
    call_with_arguments: Some(|setup| setup.plain_call(NAMED_FUNCTION, None)),
    control: Some(Control { files: &[("a.js", "const f = (x) => x;")], spelling: "node:a.js:f" }),
    essence,
    settings_files: &[".json", "pnpm-workspace.yaml"],
    test_file: Some(export::test_file),
    ..Language::plain("node", "node:FILE_OR_PACKAGE:NAME", prepare)
};

/// The driver adds the last two. A plain `TypeError` is often thrown on purpose.
const CRASH_CLASSES: [&str; 3] = ["ReferenceError", "EngineError", "StackOverflow"];

const NODE: Tool = Tool {
    name: "node",
    advice: "install Node.js",
    question: Question { arguments: &["-p", "process.execPath"], read: Runtime::on_first_line },
};

/// `import` finds packages from where it is written, and this is as if written in the project.
const BOOTSTRAP: &str = "const [driver, settings] = process.argv.splice(1);
import(require('node:url').pathToFileURL(driver))
  .then((module) => module.serve(JSON.parse(settings), (name) => import(name)));";

pub(super) fn mishap(exception: &Exception, _: &Value) -> Option<Mishap> {
    CRASH_CLASSES.iter().any(|class| exception.is(class)).then_some(Mishap::Crash)
}

fn prepare(setup: &Setup) -> Result<Start> {
    setup.write("typescript.mjs", include_str!("typescript.mjs"))?;
    setup.write("inert.mjs", include_str!("inert.mjs"))?;
    setup.write("kubernetes.mjs", include_str!("kubernetes.mjs"))?;
    setup.write("lodash.mjs", include_str!("lodash.mjs"))?;
    setup.write("lifted.mjs", include_str!("lifted.mjs"))?;
    setup.write("probes.mjs", include_str!("probes.mjs"))?;
    let script = setup.write("driver.mjs", include_str!("driver.mjs"))?;
    let (mut target, mut definition) = (setup.target.to_owned(), None);
    let (mut lifted, mut program) = (None, Program::default());
    let is_file = target.starts_with(['.', '/']) || setup.place.resolve(&target).is_file();
    if is_file || setup.options.extract {
        let file = setup.target_path()?;
        target = file.to_string_lossy().into_owned();
        // It may be exported under another name than that of what it is in.
        let own_name = setup.name.rsplit('.').next().unwrap_or_default();
        let locate = |name| {
            setup.place.sources.locate(Syntax::JavaScript, &[&file], name).into_iter().next()
        };
        let function = locate(setup.name).or_else(|| locate(own_name));
        definition =
            Some(function.as_ref().map_or(Definition::top_of(file.clone()), Definition::of));
        if setup.options.extract || source::is_component(&file) || needs_private_names(setup, &file)
        {
            let about;
            (about, program) = write_lifted(setup, &file)?;
            target = setup.scratch.join(name_of_copy(setup, &file)).to_string_lossy().into_owned();
            lifted = Some(about);
        }
    }
    let settings = setup.driver_settings(&target, lifted)?;
    let arguments = ["-e".into(), BOOTSTRAP.into(), script.into(), settings];
    let mut launch = setup.driver(&setup.runtime(&NODE)?, arguments);
    if setup.place.is_scanned() {
        // Node does not start if it finds the system's file and may not read it.
        launch = launch.env("OPENSSL_CONF", "/dev/null");
        // Nor does it look for a package above this one.
        setup.write("package.json", "{}")?;
    }
    Ok(Start { doubts: program.doubts, marks: program.marks, ..Start::new(launch, definition) })
}

/// A module shows only its exports, so an expression that names more must have it lifted.
fn needs_private_names(setup: &Setup, file: &Path) -> bool {
    let request = setup
        .options
        .expr
        .as_ref()
        .and_then(|_| setup.request(Syntax::JavaScript, file, setup.name).ok());
    request.is_some_and(|request| source::hides_any(&request))
}

fn name_of_copy(setup: &Setup, original: &Path) -> PathBuf {
    Path::new("lifted").join(lifted_script_name(&setup.place.sources, original))
}

/// Gives what the driver must know, and what it is to run.
fn write_lifted(setup: &Setup, file: &Path) -> Result<(Json, Program)> {
    let request = setup.request(Syntax::JavaScript, file, setup.name)?;
    if setup.locate(Syntax::JavaScript, file).is_empty() {
        request.file.check_hides_none(setup.name)?;
    }
    let lifted = setup.lift(&request)?;
    setup.write_all(&lifted.texts()?, |original| name_of_copy(setup, original))?;
    // The driver lists a few, and asks whether the handler is among them.
    let names = request.file.model().functions.iter().map(|function| &function.name).enumerate();
    let known = Vec::from_iter(
        names
            .filter(|(place, name)| *place < MOST_LISTED || *name == setup.name)
            .map(|(_, name)| name),
    );
    for data in data_files(&lifted)? {
        setup.hand_over(&data)?;
    }
    let about = json!({
        "original": setup.as_seen(file).to_string_lossy(),
        "packages": lifted.packages,
        "known": known,
        "copies": setup.place.is_scanned().then(|| setup.as_seen(Path::new("/"))),
    });
    Ok((about, lifted))
}

/// The JSON files that lifted code imports. Node reads those itself.
fn data_files(lifted: &Program) -> Result<BTreeSet<PathBuf>> {
    let mut found = BTreeSet::new();
    let texts = lifted.texts()?;
    for name in lifted.packages().filter(|it| it.starts_with('.') && it.ends_with(".json")) {
        let importers = texts.iter().filter(|(_, text)| text.contains(name));
        let paths = importers.map(|(file, _)| files::tidy(&file.with_file_name(name)));
        found.extend(paths.filter(|path| path.is_file()));
    }
    Ok(found)
}

fn essence(setup: &Setup, subject: &Subject) -> Result<Essence> {
    let (mut essence, lifted) = essence::lifted(setup, subject)?;
    for data in data_files(&lifted)? {
        essence.add(subject.name_of(&data), files::read(&data)?);
    }
    Ok(essence)
}
