//! The exported test, as a module for the end of the handler's own file.

use super::entry;
use crate::adapter::export::{self, Kind, Literals, TestFile, TestTable};
use crate::adapter::setup::Setup;
use crate::contract::Does;
use crate::error::Result;
use crate::files;
use crate::source::{Function, Syntax};

pub(super) fn test_file(setup: &Setup, table: &TestTable) -> Result<TestFile> {
    let file = setup.target_path()?;
    let function = setup.functions_named(Syntax::Rust, &file)?.swap_remove(0);
    let mut call = entry::call(setup, &function)?;
    // An expression that does not go on from the call with `map` has dealt with its errors.
    let is_wrapped = setup.options.expr.as_ref().is_none_or(|code| {
        code.contains(".map(")
            || code.rsplit_once('(').is_some_and(|it| it.0.ends_with(function.own_name()))
    });
    if is_wrapped {
        call += &unwrapping(&function, table.contract.does);
    }

    let declared = setup.input_type(&function, "&str", "f64");
    let kind = Kind::of(&declared, table);
    let is_owned = kind == Kind::Text && !declared.ends_with("str");
    let cell = if kind == Kind::Text { "&str" } else { &declared };
    let mut types = vec![cell; setup.calling.inputs()];
    types.push(match table.contract.does {
        Does::Validate | Does::Equal | Does::Less => "bool",
        Does::Compare => "i64",
        _ if table.has_ranges() => "f64, f64",
        _ => "f64",
    });
    let types = types.join(", ");
    Ok(TestFile {
        template: include_str!("export.template"),
        literals: Literals {
            row: ["            (", "),"],
            unit: ["            (", ", ", "),"],
            between: "\n",
            truths: ["false", "true"],
            as_float: ".0",
            input: Box::new(move |input| export::typed(input, kind)),
        },
        switches: Vec::from_iter(is_owned.then_some("owned")),
        blanks: vec![
            ("name", setup.plain_name().to_lowercase()),
            ("types", types),
            ("type", declared),
            ("call", call),
        ],
        notes: vec![format!(
            "append it to {}, or to the module there that has the function",
            files::shown(&file)
        )],
    })
}

/// What takes the answer out of its `Result` and `Option`. For a validator it gives a `bool`.
fn unwrapping(function: &Function, does: Does) -> String {
    let mut steps = Vec::new();
    for layer in function.result_type.split('<') {
        if layer.ends_with("Result") {
            steps.push(".ok()");
        } else if layer.ends_with("Option") {
            steps.push("");
        } else {
            break;
        }
    }
    match (does, steps.first()) {
        (Does::Validate, None) => String::new(),
        (Does::Validate, Some(step)) if function.result_type.contains("<bool") => {
            format!("{step}.unwrap_or(false)")
        }
        (Does::Validate, Some(step)) => format!("{step}.is_some()"),
        _ => steps.iter().map(|step| format!("{step}.expect(&input)")).collect(),
    }
}
