//! `java:FILE:Class.method`: Java from its source, and any language of the JVM from `--classpath`.

mod build;
mod export;
mod stand_ins;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

use super::language::{Control, Language};
use super::options::LoadOption::{Arg, Classpath, Expr, Extract};
use super::phrasing::Phrasing;
use super::setup::{Definition, Setup, Start, files_in};
use crate::contract::{Exception, Habits, Mishap};
use crate::corpus::Value;
use crate::error::{Context, Result, bail};
use crate::source::{Declared, Function, Syntax, Type};
use crate::worker::{Question, Runtime, Tool};

pub(super) static LANGUAGE: Language = Language {
    habits: Habits { mishap, ..Habits::PLAIN },
    recipe: Some(include_str!("../../../examples/recipes/java/Quantities.java")),
    options: &[Expr, Extract, Arg, Classpath],
    syntax: Some(Syntax::Java),
    phrasing: Phrasing {
        callee: |function| function.own_name.clone(),
        literal,
        parts: Some([
            |declared| {
                let digits = "value.replaceAll(\"[A-Za-z]\", \"\")";
                match declared.meaning {
                    Type::Integer(_) => format!("Integer.parseInt({digits})"),
                    Type::Decimal => format!("new {}({digits})", declared.written),
                    _ => format!("Double.parseDouble({digits})"),
                }
            },
            |_| "value.replaceAll(\"[0-9.]\", \"\")".to_owned(),
        ]),
        ..Phrasing::PLAIN
    },
    call_with_arguments: Some(call_with_arguments),
    control: Some(Control {
        files: &[("A.java", "class A { static String f(String x) { return x; } }")],
        spelling: "java:A.java:A.f",
    }),
    test_file: Some(export::test_file),
    ..Language::plain("java", "java:FILE:Class.method", prepare)
};

/// The driver also marks a division by zero.
const CRASH_CLASSES: [&str; 8] = [
    "NullPointerException",
    "IndexOutOfBoundsException",
    "ClassCastException",
    "NegativeArraySizeException",
    "StackOverflowError",
    "LinkageError",
    "kotlin.UninitializedPropertyAccessException",
    "scala.MatchError",
];

/// A quick start and little memory, with no compiler threads whose work would look like a hang.
const JVM_FLAGS: [&str; 7] = [
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:-OmitStackTraceInFastThrow",
    "-Xshare:auto",
    "-Xms32m",
    "-Xmn16m",
];

const JAVAC: Tool = Tool {
    name: "javac",
    advice: "install a JDK, and not only a JRE",
    question: Question {
        arguments: &["-J-XshowSettings:properties", "-J-version"],
        read: |printed| {
            let home = printed.lines().find_map(|line| line.trim().strip_prefix("java.home = "))?;
            // Linux distributions keep a JDK's settings there, and link to them.
            let mut folders = files_in(Path::new("/etc"));
            folders.retain(|it| {
                ["/etc/java", "/etc/crypto-policies"]
                    .iter()
                    .any(|start| it.to_string_lossy().starts_with(start))
            });
            folders.push(home.into());
            Some(Runtime { program: Path::new(home).join("bin/javac"), folders })
        },
    },
};

pub(super) fn mishap(exception: &Exception, _: &Value) -> Option<Mishap> {
    if exception.is("OutOfMemoryError") {
        return Some(Mishap::OutOfMemory);
    }
    CRASH_CLASSES.iter().any(|class| exception.is(class)).then_some(Mishap::Crash)
}

fn prepare(setup: &Setup) -> Result<Start> {
    let file = setup.target_path()?;
    let mut libraries = libraries(setup)?;
    let (built, definition) = if file.extension().is_some_and(|it| it == "java") {
        let function = overload(setup, setup.functions_named(Syntax::Java, &file)?);
        (build::from_source(setup, &function, &libraries)?, Definition::of(&function))
    } else {
        libraries.extend(file.extension().is_some_and(|it| it == "jar").then(|| file.clone()));
        (build::beside_classes(setup, &file, &libraries)?, line_in_other_language(setup, &file))
    };

    libraries.insert(0, built.classes);
    let mut arguments: Vec<OsString> = JVM_FLAGS.map(Into::into).into();
    arguments.extend(["-cp".into(), env::join_paths(libraries).context("--classpath")?]);
    let length = if setup.options.pick.is_some() { "whole" } else { "short" };
    let inputs = setup.calling.inputs().to_string();
    let settings =
        ["MillicoreDriver", &built.class_names.join(","), &built.method, &inputs, length];
    arguments.extend(settings.map(Into::into));
    let launch = setup.driver(&java(setup)?, arguments);
    Ok(Start { doubts: built.doubts, marks: built.marks, ..Start::new(launch, Some(definition)) })
}

fn java(setup: &Setup) -> Result<Runtime> {
    if !setup.place.is_scanned() {
        return setup.on_path("java", "install a JDK").map(Runtime::at);
    }
    let javac = setup.runtime(&JAVAC)?;
    Ok(Runtime { program: javac.program.with_file_name("java"), ..javac })
}

fn literal(value: &Json, declared: &Declared) -> Option<String> {
    let text = || value.as_str().map_or(format!("\"{value}\""), |_| value.to_string());
    Some(match (value, &declared.meaning) {
        (Json::Array(_) | Json::Object(_), _) => return None,
        (Json::Null, _) => value.to_string(),
        (Json::Number(_), number @ (Type::Integer(_) | Type::Float(_))) => {
            format!("{value}{}", ending(number))
        }
        (_, Type::Unknown | Type::Boolean | Type::Integer(_)) => value.to_string(),
        (_, Type::Text) => text(),
        _ => format!("new {}({})", declared.written, text()),
    })
}

/// What follows the digits of a number of some type.
fn ending(number: &Type) -> &'static str {
    match number {
        Type::Integer(64) => "L",
        Type::Float(32) => "f",
        Type::Float(_) => "d",
        _ => "",
    }
}

fn call_with_arguments(setup: &Setup) -> Result<String> {
    let (file, name) = (setup.target_path()?, setup.name.rsplit('.').next().unwrap_or_default());
    if file.extension().is_none_or(|it| it != "java") {
        return setup.plain_call(name, None);
    }
    setup.plain_call(name, Some(&overload(setup, setup.functions_named(Syntax::Java, &file)?)))
}

/// The one that the driver will pick too.
fn overload(setup: &Setup, mut functions: Vec<Function>) -> Function {
    let count = setup.calling.inputs() + setup.options.args.len();
    functions
        .sort_by_key(|function| (function.parameters.len() != count, !function.takes_text_first()));
    functions.swap_remove(0)
}

/// Build output is not in a revision, so the old side of `--base` shares the working tree's.
fn libraries(setup: &Setup) -> Result<Vec<PathBuf>> {
    let mut libraries = Vec::new();
    for entry in &setup.options.classpath {
        let exists = |path: &Path| {
            path.exists() || (path.ends_with("*") && path.with_file_name("").exists())
        };
        let mut path = setup.place.resolve(entry);
        if let Some(mirror) = setup.place.old_mirror().filter(|_| !exists(&path)) {
            path = mirror.tree.join(path.strip_prefix(&mirror.copy).unwrap_or(&path));
        }
        if !exists(&path) {
            bail!(
                "--classpath names {}, which is not there; build the project first",
                path.display()
            );
        }
        libraries.push(path);
    }
    Ok(libraries)
}

fn line_in_other_language(setup: &Setup, file: &Path) -> Definition {
    let name = setup.name.rsplit('.').next().unwrap_or_default();
    let found =
        Syntax::of_file(file).map(|syntax| setup.place.sources.locate(syntax, &[file], name));
    found.iter().flatten().next().map_or(Definition::top_of(file.to_owned()), Definition::of)
}
