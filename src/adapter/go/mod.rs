//! `go:DIR:NAME`: a function or method, exported or not.
//!
//! The driver is compiled into the user's package as a test file, which works for `package main`
//! too. A build overlay adds it and hides the package's own tests, so nothing is written there.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Map, json};

use super::language::Language;
use super::options::LoadOption::Arg;
use super::setup::{Definition, Setup, Start, driver, files_in};
use crate::error::{Context, Result, bail};
use crate::printable::printable;

pub(super) static LANGUAGE: Language = Language {
    recipe: Some("go/quantities.go"),
    options: &[Arg],
    ..Language::plain("go", "go:DIR:NAME", prepare)
};

const DEFINITION: &str = r"^(func\s+(\([^)]*\)\s*)?|var\s+)NAME\b";

fn prepare(setup: &Setup) -> Result<Start> {
    let go = setup.runtime("go", "install Go")?;
    let target = setup.target_path()?;
    let folder = target.parent().filter(|_| target.is_file()).unwrap_or(&target);
    let name = setup.name;
    if !name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.') {
        bail!("`{}` is not the name of a Go function or Type.Method", printable(name));
    }
    let expression = match name.split_once('.') {
        Some((receiver, method)) => format!("new({receiver}).{method}"),
        None => name.to_owned(),
    };
    let ends_with = |file: &Path, end: &str| file.to_string_lossy().ends_with(end);
    let (tests, sources): (Vec<_>, Vec<_>) = files_in(folder)
        .into_iter()
        .filter(|file| ends_with(file, ".go"))
        .partition(|file| ends_with(file, "_test.go"));
    let definition =
        Definition::find(&sources, DEFINITION, name.rsplit('.').next().unwrap_or(name));
    if definition.is_none() {
        return Err(setup.missing(&format!("no Go file in {} defines it", folder.display())));
    }

    let key = |path: &Path| path.to_string_lossy().into_owned();
    let mut replace: Map<_, _> = tests.iter().map(|test| (key(test), json!(""))).collect();
    if !folder.ancestors().any(|ancestor| ancestor.join("go.mod").exists()) {
        let module = setup.write("go.mod", "module handler\n\ngo 1.21\n")?;
        replace.insert(key(&folder.join("go.mod")), json!(key(&module)));
    }
    let run = |replace: &Map<_, _>, arguments: &[&str]| -> Result<String> {
        let overlay = setup.write("overlay.json", &json!({"Replace": replace}).to_string())?;
        let mut command = Command::new(&go);
        command.arg(arguments[0]).arg("-overlay").arg(overlay).args(&arguments[1..]);
        command.current_dir(folder).envs(setup.place.search_paths()).stdin(Stdio::null());
        log::debug!("running {command:?}");
        let output = command.output().context("cannot run go")?;
        if !output.status.success() {
            let words = String::from_utf8_lossy(&output.stderr);
            let words: Vec<_> = words.lines().take(12).map(|line| printable(line.trim())).collect();
            bail!("{} did not build:\n    {}", setup.spelling, words.join("\n    "));
        }
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let package = run(&replace, &["list", "-f", "{{.Name}}"])?;
    let source = include_str!("driver_test.go")
        .replacen("package driver", &format!("package {package}"), 1)
        .replacen(
            "millicoreHandler interface{} = nil",
            &format!("millicoreHandler interface{{}} = {expression}"),
            1,
        );
    let source = setup.write("driver.go", &source)?;
    replace.insert(key(&folder.join("millicore_driver_test.go")), json!(key(&source)));
    let binary = setup.scratch.join("worker");
    run(&replace, &["test", "-c", "-vet=off", "-o", &key(&binary)])?;
    Ok(Start { launch: driver(binary, [json!(setup.options.args).to_string().into()]), definition })
}
