//! The exported test, for Go's `testing`.

use crate::adapter::export::{self, Literals, TestFile, TestTable};
use crate::adapter::setup::Setup;
use crate::error::Result;
use crate::source::{self, Declared, Syntax};

pub(super) fn test_file(setup: &Setup, table: &TestTable) -> Result<TestFile> {
    let function = super::function(setup)?;
    let callee = (setup.phrasing.callee)(&function);
    let mut call = setup.call_in_test(&callee, Some(&function))?;
    let mut declared =
        setup.typed_inputs(Syntax::Go, Some(&function), super::INPUT_TYPES).swap_remove(0).1;
    // A method with no parameter to spare reads its receiver.
    if let Some((receiver, method)) = function.name.split_once('.')
        && setup.options.expr.is_none()
        && function.parameters.len() < setup.calling.inputs()
    {
        let other = if setup.calling.is_paired { "other" } else { "" };
        (call, declared) = (
            format!("value.{method}({other})"),
            Declared { written: receiver.to_owned(), ..Declared::default() },
        );
    }

    let kind = table.cell_type(&declared.meaning);
    let is_bytes = declared.meaning.is_bytes();
    let input = move |input: &_| {
        let literal = export::typed(input, &kind)?;
        Some(if is_bytes { format!("[]byte({literal})") } else { literal })
    };
    let package =
        source::package_of(&setup.place.sources.text(Syntax::Go, &function.file)?).to_owned();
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
            ("type", declared.written),
            ("call", call),
        ],
        notes: vec![export::save_as(&function.file.with_file_name(test))],
    })
}
