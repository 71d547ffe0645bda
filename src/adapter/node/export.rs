//! The exported test, for Vitest where the project has it, and otherwise for Jest.

use std::path::{Path, PathBuf};

use crate::adapter::export::{self, Literals, TestFile, TestTable, quoted};
use crate::adapter::setup::Setup;
use crate::error::{Result, bail};
use crate::source::{self, Syntax};

pub(super) fn test_file(setup: &Setup, _: &TestTable) -> Result<TestFile> {
    let (file, function) = setup.located(Syntax::JavaScript);
    if file.as_deref().is_some_and(source::is_component) {
        bail!("{}: no test can import it from a component; move it to a script", setup.spelling);
    }
    let request = file
        .as_deref()
        .map(|file| setup.request(Syntax::JavaScript, file, setup.name))
        .transpose()?;
    let callee = function.as_ref().map(setup.phrasing.callee);
    let mut call = setup.call_in_test(callee.as_deref().unwrap_or(setup.name), None)?;
    if function.as_ref().is_some_and(|function| function.is_async) {
        call.insert_str(0, "await ");
    }
    let names = export::names_to_import(setup, Syntax::JavaScript, file.as_deref(), &call);
    if let Some(rest) = call.strip_prefix("default") {
        call = format!("{UNNAMED}{rest}");
    }

    let extension = file.as_deref().and_then(Path::extension).and_then(|it| it.to_str());
    let is_typed = extension.is_some_and(|it| it.contains("ts"));
    let has_vitest = has_vitest(file.as_deref().unwrap_or(&setup.place.directory));
    let is_module = is_typed
        || has_vitest
        || file.as_deref().is_some_and(|file| source::is_module(&setup.place.sources, file));
    let test_extension = match (is_typed, extension) {
        (true, _) => "ts",
        (_, Some("cjs")) if is_module => "mjs",
        (_, Some(own @ ("mjs" | "cjs"))) => own,
        _ => "js",
    };
    let test = format!("{}.test.{test_extension}", setup.plain_name());
    let (specifier, path) = match &file {
        Some(file) => {
            let name = if is_typed { file.file_stem() } else { file.file_name() };
            (format!("./{}", name.unwrap_or_default().to_string_lossy()), file.with_file_name(test))
        }
        None => (setup.target.to_owned(), PathBuf::from(test)),
    };

    let mut notes = vec![export::save_as(&path)];
    if request.iter().any(source::hides_any) {
        notes.push(format!(
            "the test imports {}, so export that from its file",
            names.join(" and ")
        ));
    }
    let if_typed = |text: &str| if is_typed { text.to_owned() } else { String::new() };
    let whole = request.as_ref().and_then(|request| source::whole_export(&request.file));
    let imports = names.iter().map(|name| import(name, &specifier, whole == Some(name), is_module));
    Ok(TestFile {
        template: include_str!("export.template"),
        literals: Literals {
            row: ["  [", "],"],
            unit: ["  ", ": ", ","],
            between: "\n",
            truths: ["false", "true"],
            as_float: "",
            input: Box::new(export::untyped),
        },
        switches: Vec::from_iter(has_vitest.then_some("vitest")),
        blanks: vec![
            ("imports", imports.collect::<Vec<_>>().join("\n")),
            ("units_type", if_typed(": Record<string, number>")),
            ("cases_type", if_typed(": any[][]")),
            ("any", if_typed(": unknown")),
            ("name", setup.plain_name()),
            ("async", if call.contains("await ") { "async " } else { "" }.to_owned()),
            ("call", call),
        ],
        notes,
    })
}

/// What the test calls a default export that has no name.
const UNNAMED: &str = "handler";

fn import(name: &str, specifier: &str, is_whole: bool, is_module: bool) -> String {
    let binding = match name {
        "default" => UNNAMED.to_owned(),
        _ if is_whole => name.to_owned(),
        _ => format!("{{ {name} }}"),
    };
    match is_module {
        true => format!("import {binding} from {};", quoted(specifier)),
        false => format!("const {binding} = require({});", quoted(specifier)),
    }
}

fn has_vitest(start: &Path) -> bool {
    let manifests = start.ancestors().filter_map(|it| source::read(&it.join("package.json")).ok());
    let mut with_either =
        manifests.filter(|it| it.contains("\"vitest\"") || it.contains("\"jest\""));
    with_either.next().is_some_and(|nearest| nearest.contains("\"vitest\""))
}
