//! The exported test, as a module for the end of the handler's own file.

use super::entry;
use super::wrapper::Wrapping;
use crate::adapter::export::{self, Literals, TestFile, TestTable};
use crate::adapter::setup::Setup;
use crate::contract::Does;
use crate::error::Result;
use crate::files;
use crate::source::{Function, SourceFile, Syntax, Type};

pub(super) fn test_file(setup: &Setup, table: &TestTable) -> Result<TestFile> {
    let file = setup.target_path()?;
    let function = setup.functions_named(Syntax::Rust, &file)?.swap_remove(0);
    let mut call = entry::call(setup, &function)?;
    // An expression that does not go on from the call with `map` has dealt with its errors.
    let parsed = SourceFile::of_expression(Syntax::Rust, &call)?;
    let mut names = parsed.model().calls.iter().filter_map(|call| call.name()).peekable();
    let is_wrapped =
        names.peek() == Some(&function.own_name.as_str()) || names.any(|name| name == "map");
    if is_wrapped {
        call += &unwrapping(&function, table.contract.does);
    }

    let mut inputs = entry::inputs_of(setup, &function);
    let texts = [(file.clone(), setup.place.sources.text(Syntax::Rust, &file)?.to_string())].into();
    for (name, declared) in &mut inputs {
        if let Some(wrapping) = Wrapping::of(&declared.written, &texts)? {
            let given = format!("{name}.to_string().parse().expect(&input)");
            let given = if wrapping.is_optional { format!("Some({given})") } else { given };
            call = format!("{{ {}{call} }}", wrapping.statements(name, &given));
            declared.written = match table.cell_type(&declared.meaning) {
                Type::Text => "&str",
                Type::Float(_) => "f64",
                _ => "i128",
            }
            .to_owned();
        }
    }
    let declared = inputs.swap_remove(0).1;
    let kind = table.cell_type(&declared.meaning);
    let declared = declared.written;
    let is_owned = kind == Type::Text && !declared.ends_with("str");
    let cell = if kind == Type::Text { "&str" } else { &declared };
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
            input: Box::new(move |input| export::typed(input, &kind)),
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
    let mut result = &function.result.meaning;
    while let Type::Fallible(inner) | Type::Optional(inner) = result {
        steps.push(if matches!(result, Type::Fallible(_)) { ".ok()" } else { "" });
        result = inner;
    }
    match (does, steps.first()) {
        (Does::Validate, None) => String::new(),
        (Does::Validate, Some(step)) if *result == Type::Boolean => {
            format!("{step}.unwrap_or(false)")
        }
        (Does::Validate, Some(step)) => format!("{step}.is_some()"),
        _ => steps.iter().map(|step| format!("{step}.expect(&input)")).collect(),
    }
}
