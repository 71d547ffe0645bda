//! Tells whether lifted code is pure computation: no files, network, processes or `eval`.
//!
//! It reads the very text that would run, and goes by names. That stops code which means no harm,
//! and a confined worker is there for the rest.

mod lacking;
mod shell;

use std::path::Path;

use super::chain::names_from;
use super::file::SourceFile;
use super::program::Program;
use super::tree::Node;
use crate::vocabulary as lists;
pub(super) use lacking::{Branches, reach_with_halts};
pub(super) use shell::{effect as in_shell, filters as shell_filters};

pub(super) fn in_python(lifted: &Program, files: &[&SourceFile]) -> Option<String> {
    let mut packages = lifted.packages();
    let package = packages.find(|name| lists::PYTHON_EFFECTFUL.contains(name));
    package.cloned().or_else(|| {
        first(files, |node| {
            let name = node.text();
            let is_member = node.field_name() == "attribute";
            let is_built_in = !is_member && node.field_name() != "name";
            let is_denied =
                (is_built_in && lists::PYTHON_BUILT_INS.contains(name) && is_used_whole(node))
                    || lists::PYTHON_MEMBERS.contains(name)
                    || (name == "__import__" && !loads_own_module(node, lifted))
                    || names_from(node).starts_with(&["sys", "modules"]);
            (node.is("identifier") && is_denied).then(|| name.to_owned())
        })
    })
}

/// Those that are not known to be pure.
pub(crate) fn unknown_python_packages(lifted: &Program) -> Vec<String> {
    let packages = lifted.packages().filter(|name| !lists::PYTHON_PURE.contains(name));
    packages.cloned().collect()
}

/// `input` is also a common name for a parameter.
fn is_used_whole(name: Node) -> bool {
    name.text() != "input" || name.field_name() == "function"
}

/// Lifting writes such a call for a file of the repository that fills a table.
fn loads_own_module(name: Node, lifted: &Program) -> bool {
    let statement =
        name.ancestors().find(|it| it.is("expression_statement")).map_or("", Node::text);
    let module = statement.strip_prefix("__import__('importlib').import_module('");
    let Some(module) = module.and_then(|rest| rest.strip_suffix("', __package__)")) else {
        return false;
    };
    let top = module.split('.').next().unwrap_or_default();
    let is_there = |file: &Path| file.with_extension("").iter().any(|step| step == top);
    top.is_empty() || lifted.paths().any(is_there)
}

pub(super) fn in_javascript(lifted: &Program, files: &[&SourceFile]) -> Option<String> {
    let is_of_node = |name: &&String| {
        (name.starts_with("node:") && !name.starts_with("node:assert"))
            || lists::NODE_MODULES.contains(name.split('/').next().unwrap_or_default())
    };
    lifted.packages().find(is_of_node).cloned().or_else(|| {
        first(files, |node| {
            let is_global =
                node.is("identifier") && lists::JAVASCRIPT_GLOBALS.contains(node.text());
            // The constructor of any function is `Function`.
            let is_eval = node.is("member_expression")
                && node.field_text("property") == "constructor"
                && node.parent().is("call_expression")
                && node.field_name() == "function";
            let name = if is_eval { "Function" } else { node.text() };
            (is_global || is_eval || (node.is("import") && node.field_name() == "function"))
                .then(|| name.to_owned())
        })
    })
}

pub(super) fn in_go(files: &[&SourceFile], own_module: &str) -> Option<String> {
    first(files, |node| {
        let path = node.field_text("path").trim_matches(['"', '`']);
        let is_standard = !path.split('/').next().unwrap_or_default().contains('.');
        let is_own = Path::new(path).starts_with(own_module);
        let is_denied = is_standard && !is_own && !lists::GO_PURE.contains(path);
        (node.is("import_spec") && is_denied).then(|| path.to_owned())
    })
}

pub(super) fn in_java(files: &[&SourceFile]) -> Option<String> {
    first(files, |node| {
        let text = node.text();
        let is_denied = match node.kind() {
            "identifier" | "type_identifier" => lists::JAVA_NAMES.contains(text),
            "scoped_identifier" | "scoped_type_identifier" | "field_access" => {
                let is_of_jdk = ["java.", "javax.", "jdk.", "sun.", "com.sun."]
                    .iter()
                    .any(|it| text.starts_with(it));
                let is_whole = node.parent().kind() != node.kind();
                is_of_jdk && is_whole && !is_pure_in_java(text, node.parent().has_token("asterisk"))
            }
            _ => false,
        };
        is_denied.then(|| text.to_owned())
    })
}

fn is_pure_in_java(name: &str, is_package: bool) -> bool {
    let steps: Vec<&str> = name.split('.').collect();
    let package = steps.iter().take_while(|step| step.starts_with(char::is_lowercase)).count();
    let is_harmless = |class: &&str| class.ends_with("Exception") || *class == "Serializable";
    lists::JAVA_PURE.contains(&steps[..package].join("."))
        || steps.get(package).is_some_and(is_harmless)
        // Its classes are denied by name, since such an import stays whether or not it is used.
        || (is_package && name == "java.io")
}

pub(super) fn in_rust(files: &[&SourceFile]) -> Option<String> {
    first(files, |node| match node.kind() {
        "unsafe_block" => Some("unsafe".to_owned()),
        "foreign_mod_item" => Some("extern".to_owned()),
        "identifier" => {
            let is_followed_by = |kind| node.next_token().is_some_and(|next| next.is(kind));
            let is_in_path = is_followed_by("::")
                || node.previous_token().is_some_and(|it| it.is("::"))
                || node.ancestors().any(|it| it.is("use_declaration"));
            let is_denied = (is_in_path && lists::RUST_MODULES.contains(node.text()))
                || (is_followed_by("!") && lists::RUST_MACROS.contains(node.text()));
            is_denied.then(|| node.text().to_owned())
        }
        _ => None,
    })
}

fn first(files: &[&SourceFile], effect: impl Fn(Node) -> Option<String>) -> Option<String> {
    files.iter().flat_map(|file| file.root().descendants()).find_map(effect)
}
