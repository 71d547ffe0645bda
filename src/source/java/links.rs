//! What a Java file imports, as it is written.

use super::imports::names_in;
use crate::source::model::Import;
use crate::source::tree::Node;

/// Empty for any node but an import. A class counts as a module.
pub(in crate::source) fn imports(node: Node) -> Vec<Import> {
    let names = if node.is("import_declaration") { names_in(node) } else { Vec::new() };
    let Some((last, rest)) = names.split_last() else { return Vec::new() };
    vec![if node.has_token("asterisk") {
        Import::new(None, &names.join("."), None)
    } else if node.has_token("static") {
        Import::new(Some(last), &rest.join("."), Some(last))
    } else {
        Import::new(Some(last), &names.join("."), None)
    }]
}
