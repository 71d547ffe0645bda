//! Compiles the driver, with the handler's source if that is Java.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::adapter::cache::Cache;
use crate::adapter::compiler::{self, LONG_BUILD, ONLY_THE_HANDLER};
use crate::adapter::setup::Setup;
use crate::error::{Context, Error, Obstacle, Result, bail};
use crate::printable::printable;
use crate::source::{self, Function, Syntax};

const DRIVER: &str = include_str!("MillicoreDriver.java");
/// The method that holds an `--expr`.
const EXPRESSION: &str = "millicoreExpression";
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

pub(super) struct Built {
    pub classes: PathBuf,
    /// The names that the handler's class may have in the JVM.
    pub class_names: Vec<String>,
    pub method: String,
    pub doubts: Vec<String>,
}

/// A text to compile, and the file that the compiler's messages should name for it.
struct Source {
    original: PathBuf,
    text: String,
}

pub(super) fn from_source(
    setup: &Setup,
    function: &Function,
    libraries: &[PathBuf],
) -> Result<Built> {
    let file = &function.file;
    let text = source::read(file)?;
    let mut search = libraries.to_vec();
    let (mut sources, mut packages, mut doubts) = (Vec::new(), BTreeSet::new(), Vec::new());
    if setup.options.extract {
        let lifted = setup.lift(Syntax::Java, file, &function.name)?;
        let needed = lifted.files.into_iter().filter(|it| !it.is_empty);
        sources.extend(needed.map(|it| Source { original: it.original, text: it.text }));
        (packages, doubts) = (lifted.packages, lifted.doubts);
    } else {
        search.insert(0, source::source_root(file, &text));
        sources.push(Source { original: file.clone(), text: text.clone() });
    }
    for own in sources.iter_mut().filter(|source| source.original == *file) {
        let is_named =
            |expression: &String| expression.contains(&format!(".{}(", function.own_name()));
        let is_static = !function.has_receiver || setup.options.expr.as_ref().is_some_and(is_named);
        if let Some(method) = expression_method(setup, Some(function), is_static) {
            own.text =
                setup.with_added_code(Syntax::Java, &own.text, function, &format!(";{method}"))?;
        }
    }
    let classes = compile(setup, &sources, &search).map_err(|error| {
        let Error::Obstructed(_, Obstacle::DoesNotBuild(words)) = &error else { return error };
        let lacking: Vec<_> =
            packages.iter().filter(|it| words.contains(&format!("package {it}"))).collect();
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
        doubts,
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
        let classes = compile(setup, &[], &[])?;
        return Ok(Built { classes, class_names, method: method.to_owned(), doubts: Vec::new() });
    };
    let head = match (package, class.contains('.')) {
        ("", false) => String::new(),
        ("", true) => format!("import {class}; import static {class}.*;"),
        _ => format!("package {package}; import static {package}.{class}.*;"),
    };
    let text = format!("{head} class MillicoreExpression {{ {expression} }}");
    Ok(Built {
        classes: compile(setup, &[Source { original: "--expr.java".into(), text }], libraries)?,
        class_names: vec![qualified(package, "MillicoreExpression")],
        method: EXPRESSION.to_owned(),
        doubts: Vec::new(),
    })
}

fn expression_method(
    setup: &Setup,
    function: Option<&Function>,
    is_static: bool,
) -> Option<String> {
    let expression = setup.options.expr.as_ref()?;
    let inputs = setup.typed_inputs(function, "String", "double");
    let parameters: Vec<String> =
        inputs.iter().map(|(name, kind)| format!("{kind} {name}")).collect();
    let is_void =
        function.is_some_and(|it| it.result_type == "void") && expression.trim_end().ends_with(')');
    let body = if is_void {
        format!("{expression}\n; return null;")
    } else {
        format!("return {expression}\n;")
    };
    let modifier = if is_static { "static " } else { "" };
    Some(format!(
        "private {modifier}Object {EXPRESSION}({}) throws Throwable {{ {body} }}",
        parameters.join(", ")
    ))
}

fn qualified(package: &str, class: &str) -> String {
    if package.is_empty() { class.to_owned() } else { format!("{package}.{class}") }
}

/// `search` is where the compiler finds other classes and sources.
fn compile(setup: &Setup, sources: &[Source], search: &[PathBuf]) -> Result<PathBuf> {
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
        let mut copies = Vec::new();
        for (index, Source { original, text }) in sources.iter().enumerate() {
            let name = original.file_name().unwrap_or_default().to_string_lossy();
            let copy = setup.write(&format!("sources/{index}/{name}"), text)?;
            launch = launch.arg(&copy);
            copies.push((copy, original.clone()));
        }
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
        inputs.extend(FLAGS.into_iter().chain(sources.iter().map(|source| source.text.as_str())));
        Cache::of_user(setup.place).fill(&classes, &inputs, build)?;
    } else {
        build()?;
    }
    Ok(classes)
}
