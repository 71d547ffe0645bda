//! The driver's files, as they join a package.

use crate::adapter::setup::Setup;

/// What the name of the file that names the handler starts with.
pub(super) const NAME: &str = "millicore_driver";

/// Each file's name, without its ending, and its text.
pub(super) fn files(setup: &Setup, package: &str) -> [(&'static str, String); 3] {
    let name = if setup.options.expr.is_some() { "millicoreExpression" } else { setup.name };
    let method = name.split_once('.').map(|(receiver, method)| format!("(*{receiver}).{method}"));
    let function = method.as_deref().unwrap_or(name);
    let serving = include_str!("driver/driver.go")
        .replacen("Handler interface{} = nil", &format!("Handler interface{{}} = {function}"), 1)
        .replacen("IsMethod = false", &format!("IsMethod = {}", method.is_some()), 1);
    let files = [
        (NAME, serving.as_str()),
        ("millicore_halves", include_str!("driver/halves.go")),
        ("millicore_inputs", include_str!("driver/inputs.go")),
    ];
    files.map(|(name, text)| {
        (name, text.replacen("package driver", &format!("package {package}"), 1))
    })
}

/// Starts the driver as a test, which leaves any `main` of the package alone.
pub(super) fn test_main(package: &str) -> String {
    format!(
        "package {package}\nimport millicoreTesting \"testing\"\n\
         func TestMain(*millicoreTesting.M) {{ MillicoreServe() }}\n"
    )
}

/// Starts it as a program, from its own package or from one that imports that.
pub(super) fn main(imported: Option<&str>) -> String {
    let import = imported.map(|path| format!("import served {path:?}\n")).unwrap_or_default();
    let owner = if imported.is_some() { "served." } else { "" };
    format!("package main\n{import}func main() {{ {owner}MillicoreServe() }}\n")
}
