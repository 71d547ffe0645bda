//! The exported test, for JUnit 5.

use std::path::PathBuf;

use super::build::{INPUT_TYPES, names_receiver};
use crate::adapter::export::{self, Literals, TestFile, TestTable};
use crate::adapter::setup::Setup;
use crate::contract::Does;
use crate::error::{Result, bail};
use crate::source::{self, Syntax, Type};

pub(super) fn test_file(setup: &Setup, table: &TestTable) -> Result<TestFile> {
    let file = setup.target_path()?;
    if file.extension().is_none_or(|it| it != "java") {
        bail!("{}: a test can be exported only for a handler in a .java file", setup.spelling);
    }
    let function = super::overload(setup, setup.functions_named(Syntax::Java, &file)?);
    let text = setup.place.sources.text(Syntax::Java, &file)?;
    let method = &function.own_name;
    let class = function.name.rsplit_once('.').map_or("", |(class, _)| class);
    let callee = match function.has_receiver {
        true => format!("new {class}().{method}"),
        false => function.name.clone(),
    };
    let mut call = setup.call_in_test(&callee, Some(&function))?;
    // An expression is written for the inside of the class.
    if setup.options.expr.is_some() && !names_receiver(setup, &function) {
        call = call.replace(&format!("{method}("), &format!("{callee}("));
    } else if setup.options.expr.is_none() && matches!(function.result.meaning, Type::Optional(_)) {
        call += ".orElseThrow()";
    }

    let declared = setup.typed_inputs(Syntax::Java, Some(&function), INPUT_TYPES).swap_remove(0).1;
    let kind = table.cell_type(&declared.meaning);
    // A literal with a point is a double as it is.
    let ending = super::ending(&declared.meaning).trim_matches('d');
    let name = setup.capitalised_name();
    let folder = file.with_file_name("").to_string_lossy().replace("/src/main/", "/src/test/");
    let mut notes = vec![export::save_as(&PathBuf::from(folder).join(format!("{name}Test.java")))];
    if function.is_private {
        notes.push(format!("the test calls {method}, so remove its `private`"));
    }
    let package = source::package_of(&text);
    let mut switches =
        vec![if function.result.meaning == Type::Nothing { "void" } else { "valued" }];
    switches.extend((!package.is_empty()).then_some("package"));
    Ok(TestFile {
        template: include_str!("export.template"),
        literals: Literals {
            row: ["                row(", ")"],
            unit: ["            Map.entry(", ", ", ")"],
            between: ",\n",
            truths: ["false", "true"],
            as_float: ".0",
            input: Box::new(move |input| Some(export::typed(input, &kind)? + ending)),
        },
        switches,
        blanks: vec![
            ("package", package.to_owned()),
            ("name", name),
            ("parameters", parameters(&declared.written, table)),
            ("call", call),
        ],
        notes,
    })
}

fn parameters(declared: &str, table: &TestTable) -> String {
    let other = if table.contract.does.takes_pair() {
        format!("{declared} other, ")
    } else {
        String::new()
    };
    let right = match table.contract.does {
        Does::Validate | Does::Equal | Does::Less => "boolean right",
        Does::Compare => "int right",
        _ if table.has_ranges() => "double least, double most",
        _ => "double right",
    };
    format!("{declared} value, {other}{right}")
}
