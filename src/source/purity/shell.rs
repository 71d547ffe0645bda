//! Bash. Lifting keeps every function, so here the calls are followed from the handler.

use std::collections::{BTreeSet, HashSet};

use super::lists::{SHELL_BUILT_INS, SHELL_FILTERS};
use crate::source::tree::{Node, SourceFile};

const HARMLESS_FILES: [&str; 3] = ["/dev/null", "/dev/stderr", "/dev/stdout"];
/// What takes awk or sed beyond its input and output.
const FILTER_EFFECTS: [&str; 5] = ["system(", "getline", "> \"", ">\"", "| \""];

pub(in crate::source) fn effect(files: &[SourceFile], handler: &str) -> Option<String> {
    reached(files, handler).into_iter().find_map(effect_of)
}

/// The programs that it starts.
pub(in crate::source) fn filters(files: &[SourceFile], handler: &str) -> BTreeSet<String> {
    let commands = reached(files, handler).into_iter().filter(|node| node.is("command"));
    let names = commands.map(|command| command.field_text("name"));
    names.filter(|name| SHELL_FILTERS.contains(name)).map(String::from).collect()
}

/// All the code that may run, without the calls of the files' own functions.
fn reached<'a>(files: &'a [SourceFile], handler: &'a str) -> Vec<Node<'a>> {
    let nodes = files.iter().flat_map(|file| file.root().descendants());
    let functions: Vec<Node> = nodes.filter(|it| it.is("function_definition")).collect();
    let named = |name: &str| -> Vec<Node> {
        functions.iter().copied().filter(|it| it.field_text("name") == name).collect()
    };
    let mut pending: Vec<Node> = files.iter().map(SourceFile::root).chain(named(handler)).collect();
    let (mut called, mut reached) = (HashSet::from([handler]), Vec::new());
    while let Some(code) = pending.pop() {
        code.walk(|node| {
            let name = node.field_text("name");
            let callees = if node.is("command") { named(name) } else { Vec::new() };
            if callees.is_empty() {
                reached.push(node);
            } else if called.insert(name) {
                pending.extend(callees);
            }
            node == code || !node.is("function_definition")
        });
    }
    reached
}

fn effect_of(node: Node) -> Option<String> {
    let (name, text) = (node.field_text("name"), node.text());
    match node.kind() {
        "command" if text.starts_with("source \"$millicore_lifted/") => None,
        "command" if !SHELL_BUILT_INS.contains(name) && !SHELL_FILTERS.contains(name) => {
            Some(name.to_owned())
        }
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
