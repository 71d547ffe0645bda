//! The exported test, for Go's `testing`.

use crate::adapter::Call;
use crate::adapter::export::{self, Kind, Literals, TestFile, TestTable};
use crate::adapter::setup::Setup;
use crate::error::Result;
use crate::source::{self};

pub(super) fn test_file(setup: &Setup, table: &TestTable) -> Result<TestFile> {
    let function = super::function(setup)?;
    let callee = Call { language: &super::LANGUAGE, function: &function }.callee();
    let (mut call, mut declared) = (
        setup.call_in_test(&callee, Some(&function))?,
        setup.input_type(&function, "string", "float64"),
    );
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
        notes: vec![export::save_as(&function.file.with_file_name(test))],
    })
}
