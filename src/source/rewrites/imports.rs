//! Adds the import that an edit needs, in its place among the others.

use super::extent::Extent;
use super::nodes::starts_line;
use crate::edit::Edit;
use crate::lines::line_at;
use crate::source::syntax::Syntax;
use crate::source::tree::Node;

pub(super) fn for_edits(extent: &Extent, edits: &[Edit]) -> Option<Edit> {
    let uses = |name| edits.iter().any(|edit| edit.text.contains(name));
    match extent.syntax() {
        Syntax::Python if uses("math.") => in_python(extent),
        Syntax::Go if uses("math.") => in_go(extent),
        Syntax::Java if uses("BigDecimal") => in_java(extent),
        _ => None,
    }
}

fn in_python(extent: &Extent) -> Option<Edit> {
    const IMPORT: &str = "import math";
    let top = Vec::from_iter(extent.file.root().children());
    let imports = Vec::from_iter(top.iter().copied().filter(|it| it.is("import_statement")));
    if !imports.is_empty() {
        return in_order(extent, &imports, IMPORT);
    }
    let is_preamble =
        |it: &Node| it.is("future_import_statement") || it.text().starts_with(['"', '\'']);
    let first = top.into_iter().find(|it| !is_preamble(it))?;
    let gap = match first.kind() {
        "import_from_statement" => "\n",
        "expression_statement" => "\n\n",
        _ => "\n\n\n",
    };
    Some(Edit::insertion(first.start(), format!("{IMPORT}{gap}")))
}

/// A file that reads a number has at least `strconv`.
fn in_go(extent: &Extent) -> Option<Edit> {
    const IMPORT: &str = "\"math\"";
    let declarations = extent.file.root().children().filter(|it| it.is("import_declaration"));
    let imports =
        Vec::from_iter(declarations.flat_map(Node::descendants).filter(|it| it.is("import_spec")));
    let first = *imports.first()?;
    if starts_line(extent.text(), first.start()) {
        return in_order(extent, &imports, IMPORT);
    }
    let is_missing = imports.iter().all(|it| it.text() != IMPORT);
    is_missing.then(|| {
        Edit::insertion(line_at(extent.text(), first.start()).start, format!("import {IMPORT}\n"))
    })
}

fn in_java(extent: &Extent) -> Option<Edit> {
    const IMPORT: &str = "import java.math.BigDecimal;";
    let top = Vec::from_iter(extent.file.root().children());
    let imports = Vec::from_iter(top.iter().copied().filter(|it| it.is("import_declaration")));
    match top.first() {
        _ if !imports.is_empty() => in_order(extent, &imports, IMPORT),
        Some(package) if package.is("package_declaration") => {
            Some(Edit::insertion(package.end(), format!("\n\n{IMPORT}")))
        }
        _ => Some(Edit::insertion(0, format!("{IMPORT}\n\n"))),
    }
}

/// Before the first that sorts after it, or else after the last.
fn in_order(extent: &Extent, imports: &[Node], import: &str) -> Option<Edit> {
    if imports.iter().any(|it| it.text() == import) {
        return None;
    }
    Some(match imports.iter().find(|it| it.text() > import && !it.text().contains(" static ")) {
        Some(next) => Edit::insertion(next.start(), format!("{import}\n{}", next.indentation())),
        None => {
            let last = imports.last()?;
            let rest = extent.text()[last.end()..].lines().next().unwrap_or_default();
            Edit::insertion(last.end() + rest.len(), format!("\n{}{import}", last.indentation()))
        }
    })
}
