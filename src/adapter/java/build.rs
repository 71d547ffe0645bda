//! Compiles the driver, with the handler's source if that is Java.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::stand_ins;
use crate::adapter::cache::Cache;
use crate::adapter::compiler::{self, LONG_BUILD, ONLY_THE_HANDLER};
use crate::adapter::reading::mirrored;
use crate::adapter::setup::Setup;
use crate::error::{Context, Error, Obstacle, Result, bail};
use crate::printable::printable;
use crate::source::{self, Expr, Function, Mark, Program, Syntax, Type};

const DRIVER: &str = include_str!("MillicoreDriver.java");
/// The method that holds an `--expr`.
const EXPRESSION: &str = "millicoreExpression";
pub(super) const INPUT_TYPES: [&str; 2] = ["String", "double"];
const FLAGS: [&str; 8] = [
    "-J-XX:TieredStopAtLevel=1",
    "-J-XX:+UseSerialGC",
    "-J-XX:-UsePerfData",
    "-nowarn",
    "-g",
    // Otherwise the first `+` of two texts costs a tenth of a second.
    "-XDstringConcat=inline",
    "-encoding",
    "UTF-8",
];

#[derive(Default)]
pub(super) struct Built {
    pub classes: PathBuf,
    /// The names that the handler's class may have in the JVM.
    pub class_names: Vec<String>,
    pub method: String,
    pub doubts: Vec<String>,
    pub marks: Vec<Mark>,
}

pub(super) fn from_source(
    setup: &Setup,
    function: &Function,
    libraries: &[PathBuf],
) -> Result<Built> {
    let file = &function.file;
    let text = setup.place.sources.text(Syntax::Java, file)?;
    let mut search = libraries.to_vec();
    let mut program = setup.program(&setup.request(Syntax::Java, file, &function.name)?)?;
    if !setup.options.extract {
        search.insert(0, source::source_root(file, &text));
    }
    if libraries.is_empty() {
        stand_ins::add_to(&mut program);
    }
    if setup.options.probes.is_some() {
        program.append(Path::new("Probes.java"), include_str!("Probes.java"));
    }
    let is_static = !function.has_receiver || names_receiver(setup, function);
    if let Some(method) = expression_method(setup, Some(function), is_static) {
        program.add_beside(function, &format!(";{method}"));
        if is_void(function) {
            program.append(Path::new("Outcome.java"), include_str!("Outcome.java"));
        }
    }
    let classes = compile(setup, &program, &search).map_err(|error| {
        let Error::Obstructed(_, Obstacle::DoesNotBuild(words)) = &error else { return error };
        // A class that has a stand-in is listed by its own name.
        let is_missed = |name: &&String| {
            let package = name.strip_suffix(".Quantity").unwrap_or(name);
            words.contains(&format!("package {package}"))
        };
        let lacking = Vec::from_iter(program.packages().filter(is_missed));
        let advice = "Name its libraries with --classpath, or leave them behind with --extract.";
        match () {
            () if !lacking.is_empty() => {
                compiler::lacking(setup, lacking, "name the jars with --classpath")
            }
            () if setup.options.extract || !words.contains("does not exist") => error,
            () => error.reworded(|why| format!("{why}\n{advice}")),
        }
    })?;
    let (class, method) = function.name.rsplit_once('.').unwrap_or_default();
    Ok(Built {
        classes,
        class_names: vec![qualified(source::package_of(&text), &class.replace('.', "$"))],
        method: if setup.options.expr.is_some() { EXPRESSION } else { method }.to_owned(),
        doubts: program.doubts,
        marks: program.marks,
    })
}

/// For a jar, or a file in another language, whose classes are on the class path already.
pub(super) fn beside_classes(setup: &Setup, file: &Path, libraries: &[PathBuf]) -> Result<Built> {
    let shown = &setup.spelling;
    if setup.options.extract {
        bail!(
            "{shown}: only Java can be lifted; build the project, and name its classes with --classpath"
        );
    } else if libraries.is_empty() {
        bail!(
            "{shown}: only Java is compiled; build the project, and name its classes with --classpath"
        );
    } else if let Some(mirror) = setup.place.old_mirror() {
        bail!(
            "{shown}: its classes at {} are not built; hold it to a snapshot instead",
            printable(&mirror.revision)
        );
    }
    // Kotlin puts a file's own functions in a class that it names after the file.
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let of_file: String =
        stem.chars().take(1).flat_map(char::to_uppercase).chain(stem.chars().skip(1)).collect();
    let of_file = format!("{of_file}Kt");
    let (class, method) = setup.name.rsplit_once('.').unwrap_or((&of_file, setup.name));
    let text = source::read(file)
        .ok()
        .filter(|_| file.extension().is_none_or(|it| it != "jar"))
        .unwrap_or_default();
    let package = source::package_of(&text);
    let name = qualified(package, &class.replace('.', "$"));

    let Some(expression) = expression_method(setup, None, true) else {
        let class_names =
            vec![name.clone(), format!("{name}$"), format!("{name}$Companion"), class.to_owned()];
        let classes = compile(setup, &Program::default(), &[])?;
        return Ok(Built { classes, class_names, method: method.to_owned(), ..Built::default() });
    };
    let head = match (package, class.contains('.')) {
        ("", false) => String::new(),
        ("", true) => format!("import {class}; import static {class}.*;"),
        _ => format!("package {package}; import static {package}.{class}.*;"),
    };
    let mut program = Program::default();
    program.append(
        Path::new("--expr.java"),
        &format!("{head} class MillicoreExpression {{ {expression} }}"),
    );
    Ok(Built {
        classes: compile(setup, &program, libraries)?,
        class_names: vec![qualified(package, "MillicoreExpression")],
        method: EXPRESSION.to_owned(),
        ..Built::default()
    })
}

/// Whether the user's `--expr` calls the method on an object or a class of its own choice.
pub(super) fn names_receiver(setup: &Setup, function: &Function) -> bool {
    let bare = Expr::name(&function.own_name);
    setup.in_own_call(Syntax::Java, function, |call| (call.callee != bare).then_some(())).is_some()
}

fn expression_method(
    setup: &Setup,
    function: Option<&Function>,
    is_static: bool,
) -> Option<String> {
    let expression = setup.options.expr.as_ref()?;
    let inputs = setup.typed_inputs(Syntax::Java, function, INPUT_TYPES);
    let parameters: Vec<String> =
        inputs.iter().map(|(name, kind)| format!("{} {name}", kind.written)).collect();
    let body = if function.is_some_and(is_void) {
        format!("return millicore.Outcome.of(() -> {expression}\n);")
    } else {
        format!("return {expression}\n;")
    };
    let modifier = if is_static { "static " } else { "" };
    Some(format!(
        "private {modifier}Object {EXPRESSION}({}) throws Throwable {{ {body} }}",
        parameters.join(", ")
    ))
}

fn is_void(function: &Function) -> bool {
    function.result.meaning == Type::Nothing
}

fn qualified(package: &str, class: &str) -> String {
    if package.is_empty() { class.to_owned() } else { format!("{package}.{class}") }
}

/// `search` is where the compiler finds other classes and sources.
fn compile(setup: &Setup, program: &Program, search: &[PathBuf]) -> Result<PathBuf> {
    let texts = program.used_texts()?;
    let javac = setup.runtime(&super::JAVAC)?;
    let classes = setup.scratch.join("classes");
    let build = || {
        let mut launch = setup.launch(&javac).args(FLAGS).arg("-d").arg(&classes).arg("-cp");
        launch =
            launch.arg(env::join_paths(search.iter().chain([&classes])).context("--classpath")?);
        launch = launch.arg(setup.write("MillicoreDriver.java", DRIVER)?);
        if !setup.place.is_scanned() {
            // A shim picks the same version there as it does for `java`.
            launch.directory = setup.place.directory.clone();
        }
        let copies = setup.write_all(&texts, mirrored)?;
        launch = launch.args(copies.iter().map(|(copy, _)| copy));
        let limit = if search.is_empty() { ONLY_THE_HANDLER } else { LONG_BUILD };
        compiler::run(setup, &launch, limit)?
            .map(drop)
            .map_err(|words| compiler::failure(setup, &words, &copies))
    };
    if search.is_empty() {
        // To ask a JDK for its version takes as long as a whole warm run.
        let real = javac.program.canonicalize().context("cannot find javac")?;
        let identity = format!(
            "{real:?} {:?} {:?}",
            fs::metadata(&real).and_then(|it| it.modified()),
            env::var_os("JAVA_HOME")
        );
        let mut inputs = vec![identity.as_str(), DRIVER];
        inputs.extend(FLAGS.into_iter().chain(texts.values().map(String::as_str)));
        Cache::of_user(setup.place).fill(&classes, &inputs, build)?;
    } else {
        build()?;
    }
    Ok(classes)
}
