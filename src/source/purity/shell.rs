//! Bash. Lifting keeps every function, so here the calls are followed from the handler.

use std::collections::HashSet;

use super::lists::SHELL_COMMANDS;
use crate::source::tree::{Node, SourceFile};

const HARMLESS_FILES: [&str; 3] = ["/dev/null", "/dev/stderr", "/dev/stdout"];
/// What takes awk or sed beyond its input and output.
const FILTER_EFFECTS: [&str; 5] = ["system(", "getline", "> \"", ">\"", "| \""];

pub(in crate::source) fn effect(files: &[SourceFile], handler: &str) -> Option<String> {
    let nodes = files.iter().flat_map(|file| file.root().descendants());
    let functions: Vec<Node> = nodes.filter(|it| it.is("function_definition")).collect();
    let named = |name: &str| -> Vec<Node> {
        functions.iter().copied().filter(|it| it.field_text("name") == name).collect()
    };
    let mut pending: Vec<Node> = files.iter().map(SourceFile::root).chain(named(handler)).collect();
    let (mut called, mut effect) = (HashSet::from([handler]), None);
    while let Some(code) = pending.pop().filter(|_| effect.is_none()) {
        code.walk(|node| {
            let name = node.field_text("name");
            let callees = if node.is("command") { named(name) } else { Vec::new() };
            if callees.is_empty() {
                effect = effect.take().or_else(|| effect_of(node));
            } else if called.insert(name) {
                pending.extend(callees);
            }
            node == code || !node.is("function_definition")
        });
    }
    effect
}

fn effect_of(node: Node) -> Option<String> {
    let (name, text) = (node.field_text("name"), node.text());
    match node.kind() {
        "command" if text.starts_with("source \"$millicore_lifted/") => None,
        "command" if !SHELL_COMMANDS.contains(name) => Some(name.to_owned()),
        "command" if name.ends_with("awk") || name == "sed" => {
            let edits_in_place = node.fields("argument").any(|it| it.text().starts_with("-i"));
            let reaches_out = FILTER_EFFECTS.iter().any(|effect| text.contains(effect));
            (edits_in_place || reaches_out).then(|| name.to_owned())
        }
        "file_redirect" => {
            let file = node
                .field("destination")
                .filter(|it| !it.is("number") && !it.is("process_substitution"))?;
            (!HARMLESS_FILES.contains(&file.text())).then(|| text.to_owned())
        }
        // What the grammar cannot read may be anything.
        "ERROR" => Some(format!("unknown syntax on line {}", node.line())),
        _ => None,
    }
}
