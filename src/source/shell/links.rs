//! The files that a script reads with `source`, as they are written.

use crate::source::model::Import;
use crate::source::tree::Node;

/// Empty for any node but such a command. A path mostly starts with a variable, so only the name
/// of the file counts.
pub(in crate::source) fn imports(node: Node) -> Vec<Import> {
    let is_source = node.is("command") && matches!(node.field_text("name"), "source" | ".");
    let path = node.field("argument").filter(|_| is_source);
    let name = path.and_then(|path| path.text().trim_matches(['"', '\'']).rsplit('/').next());
    let stem = name.and_then(|name| name.split('.').next());
    Vec::from_iter(stem.map(|stem| Import::new(None, stem, None)))
}
