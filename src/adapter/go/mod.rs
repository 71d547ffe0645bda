//! `go:DIR:NAME`: a function or method, exported or not.
//!
//! The driver is compiled into the user's package, where it sees all that the package does.

mod apart;
mod build;
mod driver;
mod export;
mod in_place;
mod stand_ins;
mod toolchain;

use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::compiler;
use super::essence::{self, Essence, Subject};
use super::language::{Control, Language};
use super::options::LoadOption::{Arg, Expr, Extract};
use super::phrasing::Phrasing;
use super::setup::{Definition, Setup, Start, files_in};
use crate::error::{Error, Result};
use crate::printable::printable;
use crate::source::{Declared, Function, GoModule, Program, Syntax};
use crate::vocabulary::GO_STAND_INS;
use crate::worker::Runtime;
use build::Package;

pub(super) static LANGUAGE: Language = Language {
    recipe: Some(include_str!("../../../examples/recipes/go/quantities.go")),
    options: &[Expr, Extract, Arg],
    syntax: Some(Syntax::Go),
    phrasing: Phrasing {
        callee: |function| match function.name.split_once('.') {
            Some((receiver, method)) => format!("new({receiver}).{method}"),
            None => function.name.clone(),
        },
        literal,
        parts: Some([
            |declared| format!("{}(millicoreNumber(value))", declared.written),
            |declared| format!("{}(millicoreSuffix(value))", declared.written),
        ]),
        paired: Some(|call| format!("millicoreJoined({call})")),
        nothing: "nil",
        member: |call, member, _, function| match &function.status {
            Some(Declared { written, .. }) => format!(
                "func() (interface{{}}, {written}) {{ it, status := {call}; return it.{member}, status }}()"
            ),
            None => format!("{call}.{member}"),
        },
        ..Phrasing::PLAIN
    },
    call_with_arguments: Some(call_with_arguments),
    control: Some(Control {
        files: &[("a.go", "package a\nfunc f(x string) string { return x }")],
        spelling: "go:.:f",
    }),
    essence,
    settings_files: &["go.mod"],
    test_file: Some(export::test_file),
    ..Language::plain("go", "go:DIR:NAME", prepare)
};

const INPUT_TYPES: [&str; 2] = ["string", "float64"];

fn prepare(setup: &Setup) -> Result<Start> {
    let target = setup.target_path()?;
    let folder = target.parent().filter(|_| target.is_file()).unwrap_or(&target);
    if !setup.name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.') {
        let name = printable(setup.name);
        return Err(Error::unsuited(format!(
            "`{name}` is not the name of a Go function or Type.Method"
        )));
    }
    let sources: Vec<PathBuf> =
        files_in(folder).into_iter().filter(|file| is_source(file)).collect();
    let Some(first) = sources.first() else {
        return Err(setup.missing(&format!("{} has no Go file", folder.display())));
    };
    // It may be a method of an embedded type.
    let own_name = setup.name.rsplit('.').next().unwrap_or_default();
    let function =
        locate(setup, &sources, setup.name).or_else(|| locate(setup, &sources, own_name));
    let file = function.as_ref().map_or(first, |function| &function.file);
    let (mut program, mut is_apart) = (Program::default(), false);
    if setup.options.extract || setup.options.expr.is_some() {
        let Some(function) = &function else {
            sources
                .iter()
                .try_for_each(|file| setup.open(Syntax::Go, file)?.check_hides_none(own_name))?;
            return Err(setup.missing(&format!("no Go file in {} defines it", folder.display())));
        };
        (program, is_apart) = program_of(setup, folder, file)?;
        if let Some(expression) = &setup.options.expr {
            program.add_beside(function, &expression_function(setup, function, expression));
        }
    }
    let (mut doubts, marks) = (program.doubts.clone(), program.marks.clone());
    let package = Package::new(setup, folder, file, program);
    let worker = if is_apart {
        let built = apart::build(package)?;
        doubts.extend(built.doubt);
        built.worker
    } else {
        in_place::build(package)?
    };
    let definition = function.as_ref().map_or(Definition::top_of(first.clone()), Definition::of);
    let launch = setup.driver(&Runtime::at(worker), [setup.driver_settings("", None)?]);
    Ok(Start { doubts, marks, ..Start::new(launch, Some(definition)) })
}

/// With whether it is built apart from the project. Stand-ins serve unless all that lifted code
/// imports is installed, which a scan never asks.
fn program_of(setup: &Setup, folder: &Path, file: &Path) -> Result<(Program, bool)> {
    let mut request = setup.request(Syntax::Go, file, setup.name)?;
    if !setup.place.is_scanned() {
        request.has_libraries = true;
        let program = setup.program(&request)?;
        if in_place::finds_packages(setup, folder, &program)? {
            let is_apart = setup.options.extract && program.packages().next().is_none();
            return Ok((program, is_apart));
        }
        request.has_libraries = false;
    }
    let program = setup.program(&request)?;
    let lacking = Vec::from_iter(program.packages().filter(|path| !GO_STAND_INS.contains(path)));
    if !lacking.is_empty() {
        return Err(compiler::lacking(setup, lacking, build::DOWNLOAD));
    }
    Ok((program, setup.options.extract))
}

/// It may also be a variable, which holds a function that is defined elsewhere.
fn locate(setup: &Setup, files: &[PathBuf], name: &str) -> Option<Function> {
    let sources = &setup.place.sources;
    let variable = |path: &PathBuf| {
        let file = sources.open_if_it_has(Syntax::Go, path, name)?;
        let (_, span) = file.model().tables().into_iter().find(|(own, _)| *own == name)?;
        Some(Function {
            file: path.clone(),
            line: file.line_number(span.start),
            ..Function::new(&[name], span.start, span.clone())
        })
    };
    sources
        .locate(Syntax::Go, files, name)
        .into_iter()
        .next()
        .or_else(|| files.iter().find_map(variable))
}

fn literal(value: &Json, declared: &Declared) -> Option<String> {
    match value {
        Json::Null => Some("nil".to_owned()),
        Json::String(_) if declared.meaning.is_bytes() => Some(format!("[]byte({value})")),
        Json::Array(_) | Json::Object(_) => None,
        _ => Some(value.to_string()),
    }
}

fn function(setup: &Setup) -> Result<Function> {
    let target = setup.target_path()?;
    let folder = target.parent().filter(|_| target.is_file()).unwrap_or(&target);
    let mut sources = files_in(folder);
    sources.retain(|file| is_source(file));
    let function = locate(setup, &sources, setup.name);
    function.ok_or_else(|| setup.missing("no file of its package defines it"))
}

fn call_with_arguments(setup: &Setup) -> Result<String> {
    let function = function(setup)?;
    setup.plain_call(&(setup.phrasing.callee)(&function), Some(&function))
}

/// The module's version of Go decides what a loop's variable is.
fn essence(setup: &Setup, subject: &Subject) -> Result<Essence> {
    let mut essence = essence::of_code(setup, subject)?;
    let module = GoModule::around(&subject.function.file.with_file_name(""));
    essence.add("its version of Go", module.version.unwrap_or_default());
    Ok(essence)
}

fn is_source(file: &Path) -> bool {
    let name = file.to_string_lossy();
    name.ends_with(".go") && !name.ends_with("_test.go")
}

/// It gives all the results of the expression, since that may be a call with an error.
fn expression_function(setup: &Setup, function: &Function, expression: &str) -> String {
    let inputs = setup.typed_inputs(Syntax::Go, Some(function), INPUT_TYPES);
    let parameters: Vec<String> =
        inputs.iter().map(|(name, kind)| format!("{name} {}", kind.written)).collect();
    format!(
        "\nfunc millicoreResults(all ...interface{{}}) []interface{{}} {{ return all }}\n\
         func millicoreExpression({}) []interface{{}} {{\n\
         //line --expr:1\nreturn millicoreResults({expression})\n}}\n",
        parameters.join(", ")
    )
}
