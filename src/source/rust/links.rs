//! What a Rust file brings in with `use`, as it is written.

use crate::source::model::Import;
use crate::source::tree::Node;

/// Empty for any node but a `use`.
pub(in crate::source) fn imports(node: Node) -> Vec<Import> {
    let tree = node.field("argument").filter(|_| node.is("use_declaration"));
    let mut pending = Vec::from_iter(tree.map(|tree| (String::new(), tree)));
    let mut imports = Vec::new();
    while let Some((start, tree)) = pending.pop() {
        let path = start.clone() + tree.field("path").unwrap_or(tree).text();
        if let Some(list) = tree.field("list") {
            pending.push((path + "::", list));
        } else if tree.is("use_list") {
            pending.extend(tree.children().map(|inner| (start.clone(), inner)));
        } else {
            let whole = if tree.is("scoped_identifier") { start + tree.text() } else { path };
            let Some((module, item)) = whole.trim_end_matches("::self").rsplit_once("::") else {
                continue;
            };
            let item = Some(item).filter(|item| *item != "*");
            imports.push(Import::new(tree.field("alias").map(Node::text).or(item), module, item));
        }
    }
    imports
}
