//! What a Python file imports, as it is written.

use crate::source::model::Import;
use crate::source::tree::Node;

/// Empty for any node but an import statement.
pub(in crate::source) fn imports(statement: Node) -> Vec<Import> {
    if !statement.is_any(&["import_statement", "import_from_statement"]) {
        return Vec::new();
    }
    let import = |item: Node| {
        let name = item.field("name").unwrap_or(item).text();
        match (statement.field("module_name"), item.field("alias").map(Node::text)) {
            (Some(module), _) if name == "*" => Import::new(None, module.text(), None),
            (Some(module), alias) => Import::new(alias.or(Some(name)), module.text(), Some(name)),
            (None, Some(alias)) => Import::new(Some(alias), name, None),
            (None, None) => {
                let top = name.split('.').next().unwrap_or(name);
                Import::new(Some(top), top, None)
            }
        }
    };
    statement.fields("name").chain(statement.child("wildcard_import")).map(import).collect()
}
