//! The exported test, for Go's `testing`.

use serde_json::Value as Json;

use crate::adapter::Call;
use crate::adapter::export::{self, Kind, Literals, TestFile, TestTable};
use crate::adapter::setup::{Setup, files_in};
use crate::error::Result;
use crate::source::{self, Syntax};

pub(super) fn test_file(setup: &Setup, table: &TestTable) -> Result<TestFile> {
    let target = setup.target_path()?;
    let folder = target.parent().filter(|_| target.is_file()).unwrap_or(&target);
    let mut sources = files_in(folder);
    sources.retain(|file| super::is_source(file));
    let function = source::locate(Syntax::Go, &sources, setup.name).into_iter().next();
    let function = function.ok_or_else(|| setup.missing("no file of its package defines it"))?;

    let callee = Call { language: &super::LANGUAGE, function: &function }.callee();
    let argument =
        |value: &Json| if value.is_null() { "nil".to_owned() } else { value.to_string() };
    let (mut call, mut declared) =
        (setup.call_in_test(&callee, argument), setup.input_type(&function, "string", "float64"));
    // A method with no parameter to spare reads its receiver.
    if let Some((receiver, method)) = function.name.split_once('.')
        && setup.options.expr.is_none()
        && function.parameters.len() < setup.calling.inputs()
    {
        let other = if setup.calling.is_paired { "other" } else { "" };
        (call, declared) = (format!("value.{method}({other})"), receiver.to_owned());
    }

    let (kind, is_bytes) = (Kind::of(&declared, table), declared == "[]byte");
    let input = move |input: &_| {
        let literal = export::typed(input, kind)?;
        Some(if is_bytes { format!("[]byte({literal})") } else { literal })
    };
    let package = source::package_of(&source::read(&function.file)?).to_owned();
    let test = format!("{}_quantities_test.go", setup.plain_name().to_lowercase());
    Ok(TestFile {
        template: include_str!("export.template"),
        literals: Literals {
            row: ["\t\t{", "},"],
            unit: ["\tunits[", "] = ", ""],
            between: "\n",
            truths: ["false", "true"],
            as_float: "",
            input: Box::new(input),
        },
        switches: Vec::new(),
        blanks: vec![
            ("package", package),
            ("name", setup.capitalised_name()),
            ("type", declared),
            ("call", call),
        ],
        notes: vec![export::save_as(&folder.join(test))],
    })
}
