//! The exported test, for pytest.

use std::path::Path;

use crate::adapter::export::{self, Literals, TestFile, TestTable, quoted};
use crate::adapter::setup::Setup;
use crate::error::Result;
use crate::source::{self, Syntax};

pub(super) fn test_file(setup: &Setup, _: &TestTable) -> Result<TestFile> {
    let (file, function) = setup.located(Syntax::Python);
    let callee = function.as_ref().map(setup.phrasing.callee);
    let call = setup.call_in_test(callee.as_deref().unwrap_or(setup.name), None)?;

    let test = format!("test_{}.py", setup.plain_name());
    let (module, note) = match &file {
        Some(file) => {
            let root = source::import_roots(file, &setup.place.directory).swap_remove(0);
            let save = export::save_as(&root.join(test));
            let note = format!("{save}, or wherever that folder is on the path");
            (module_name(file.strip_prefix(&root).unwrap_or(file)), note)
        }
        None => (setup.target.to_owned(), export::save_as(Path::new(&test))),
    };
    let names = export::names_to_import(setup, Syntax::Python, file.as_deref(), &call);
    Ok(TestFile {
        template: include_str!("export.template"),
        literals: Literals {
            row: ["    (", "),"],
            unit: ["    ", ": ", ","],
            between: "\n",
            truths: ["False", "True"],
            as_float: "",
            input: Box::new(export::untyped),
        },
        switches: Vec::new(),
        blanks: vec![
            ("imports", imports(&module, &names)),
            ("name", setup.plain_name()),
            ("call", call),
        ],
        notes: vec![note],
    })
}

fn module_name(file: &Path) -> String {
    let module = file.with_extension("");
    let steps = module.iter().map(|step| step.to_string_lossy()).filter(|it| it != "__init__");
    steps.collect::<Vec<_>>().join(".")
}

/// A script may have a name, such as `set-limits`, that no `import` statement can take.
fn imports(module: &str, names: &[String]) -> String {
    let is_name = |step: &str| {
        !step.starts_with(char::is_numeric) && step.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    if module.split('.').all(is_name) {
        return format!("from {module} import {}", names.join(", "));
    }
    let import = |name| format!("{name} = __import__({}, fromlist=[\"*\"]).{name}", quoted(module));
    names.iter().map(import).collect::<Vec<_>>().join("\n")
}
