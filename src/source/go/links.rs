//! What a Go file imports, as it is written.

use crate::source::model::Import;
use crate::source::tree::Node;

/// Empty for any node but one package of an import.
pub(in crate::source) fn imports(node: Node) -> Vec<Import> {
    if !node.is("import_spec") {
        return Vec::new();
    }
    let path = node.field_text("path").trim_matches(['"', '`']);
    let local = node.field("name").map(Node::text).or(path.rsplit('/').next());
    vec![Import::new(local.filter(|name| *name != "."), path, None)]
}
