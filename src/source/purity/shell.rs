//! Bash. Lifting keeps every function, so here the calls are followed from the handler.

use std::collections::{BTreeSet, HashMap};

use crate::error::Result;
use crate::source::file::SourceFile;
use crate::source::tree::Node;
use crate::vocabulary::{SHELL_BUILT_INS, SHELL_FILTERS};

const HARMLESS_FILES: [&str; 3] = ["/dev/null", "/dev/stderr", "/dev/stdout"];
/// What takes awk or sed beyond its input and output.
const FILTER_EFFECTS: [&str; 5] = ["system(", "getline", "> \"", ">\"", "| \""];

pub(in crate::source) fn effect(files: &[&SourceFile], handler: &str) -> Result<Option<String>> {
    let reached = reached(files, handler);
    // What the grammar cannot read may be anything.
    match reached.iter().find(|(_, node)| node.is_error()) {
        Some((file, node)) => Err(file.unparsed(node.start())),
        None => Ok(reached.into_iter().find_map(|(_, node)| effect_of(node))),
    }
}

/// The programs that it starts.
pub(in crate::source) fn filters(files: &[&SourceFile], handler: &str) -> BTreeSet<String> {
    let commands = reached(files, handler).into_iter().filter(|(_, node)| node.is("command"));
    let names = commands.map(|(_, command)| command.field_text("name"));
    names.filter(|name| SHELL_FILTERS.contains(name)).map(String::from).collect()
}

/// All the code that may run, without the calls of the files' own functions.
fn reached<'a>(files: &[&'a SourceFile], handler: &str) -> Vec<(&'a SourceFile, Node<'a>)> {
    let mut uncalled = HashMap::<&str, Vec<_>>::new();
    let mut pending = Vec::new();
    let mut reached = Vec::new();
    for &file in files {
        pending.push((file, file.root()));
        for function in file.root().descendants().filter(|node| node.is("function_definition")) {
            uncalled.entry(function.field_text("name")).or_default().push((file, function));
        }
    }
    pending.append(uncalled.get_mut(handler).unwrap_or(&mut Vec::new()));
    while let Some((file, code)) = pending.pop() {
        code.walk(|node| {
            match node.is("command").then(|| uncalled.get_mut(node.field_text("name"))).flatten() {
                Some(callees) => pending.append(callees),
                None if node == code || !node.is("function_definition") => {
                    reached.push((file, node))
                }
                None => return false,
            }
            true
        });
    }
    reached
}

fn effect_of(node: Node) -> Option<String> {
    let name = node.field_text("name");
    let text = node.text();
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
        _ => None,
    }
}
