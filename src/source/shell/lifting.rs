//! Bash. Its functions are all kept, since to define one does nothing. Of the other statements,
//! those stay that set what the handler reads.

use std::collections::HashSet;
use std::mem;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::error::Result;
use crate::source::file::SourceFile;
use crate::source::outline::{Key, Outline, Part, Remark};
use crate::source::reach::Reach;
use crate::source::request::Request;
use crate::source::tree::Node;
use crate::vocabulary::{SHELL_AMBIENT, SHELL_SETTERS};

/// How far up from a script the folder may be that a variable in `source "$ROOT/lib.sh"` names.
const HIGHEST_ROOT: usize = 4;

/// All lifted files lie in the folder that the driver calls `millicore_lifted`.
pub(crate) fn lifted_shell_name(original: &Path) -> String {
    let digest = hex::encode(Sha256::digest(original.as_os_str().as_encoded_bytes()));
    format!("{}.sh", &digest[..16])
}

pub(in crate::source) fn reach(request: &Request) -> Result<Reach> {
    Reach::from(&request.file.path, &mut |path| {
        let file = request.open(path)?;
        let mut parts = Vec::new();
        for statement in file.root().children() {
            parts.extend(parts_of(statement, &file, request));
        }
        if path == request.file.path {
            let mut needs: Vec<Key> = SHELL_AMBIENT.iter().map(Key::member).collect();
            needs.push(Key::member(request.name));
            needs.extend(
                request.expressions.iter().flat_map(|expression| read_by(expression.root())),
            );
            parts.push(Part::link(vec![Key::Scope(path.to_owned())], needs));
        }
        Ok(vec![Outline::new(file, parts, ":")])
    })
}

fn parts_of(statement: Node, file: &SourceFile, request: &Request) -> Vec<Part> {
    let always = Key::Scope(file.path.clone());
    let mut part = Part::at(statement.span());
    let mut parts = Vec::new();
    // To read a function's variables matters only if something calls it.
    for function in statement.descendants().filter(|node| node.is("function_definition")) {
        let name = function.field_text("name");
        parts.push(Part::link(vec![Key::member(name), Key::EveryMember], read_by(function)));
        part.provides.push(Key::member(name));
        let filled =
            assigned_by(function).into_iter().filter(|_| name != request.name && name != "main");
        parts.push(Part::link(filled.map(Key::member).collect(), vec![Key::filler(name)]));
    }
    if statement.is("function_definition") {
        part.provides.push(always);
    } else if statement.is_error() {
        // It may be `name() {`, `name=` or `function name`.
        let first_line = statement.text().lines().next().unwrap_or_default();
        let head = first_line.split(['(', '=', '{']).next().unwrap_or_default();
        let is_definition = head != first_line || head.starts_with("function");
        let defined = head.split_whitespace().last().filter(|_| is_definition);
        part.provides.extend(defined.into_iter().chain(assigned_by(statement)).map(Key::member));
        part.needs = read_by(statement);
    } else if let Some(sourced) = sourced_by(statement) {
        match find_sourced(&file.path, sourced, request) {
            Some(path) => {
                part.edit(
                    statement.span(),
                    format!("source \"$millicore_lifted/{}\"", lifted_shell_name(&path)),
                );
                part.needs.push(Key::Scope(path));
            }
            None => {
                part.edit(statement.span(), ":");
                part.remark =
                    Some(Remark::Doubt(format!("{sourced} was not found, so it was not sourced")));
            }
        }
        part.provides.push(always);
    } else if !reads_arguments(statement) {
        let commands = || commands(statement).into_iter().map(|it| it.field_text("name"));
        let is_option =
            statement.is("command") && commands().all(|it| it == "shopt" || it == "set");
        part.provides.extend(is_option.then_some(always));
        part.provides.extend(assigned_by(statement).into_iter().map(Key::member));
        part.provides.extend(commands().map(Key::filler));
        part.needs = read_by(statement);
        // Arithmetic can compute the name of any constant, so all stay. One that fails, as `${A:?}`
        // may, must not end the shell.
        let is_constant = statement.is_any(&["variable_assignment", "declaration_command"]);
        if is_constant && commands().next().is_none() {
            let text = statement.text();
            let tried = format!("if ({text}\n) 2>/dev/null; then {text}\nfi");
            parts.push(Part::link(mem::take(&mut part.provides), mem::take(&mut part.needs)));
            part.provides.push(Key::Scope(file.path.clone()));
            part.edit(statement.span(), tried);
        }
    }
    parts.push(part);
    parts
}

/// Visits code without the functions that it defines.
fn own_nodes(code: Node) -> Vec<Node> {
    let mut nodes = Vec::new();
    code.walk(|node| {
        nodes.push(node);
        node == code || !node.is("function_definition")
    });
    nodes
}

fn commands(code: Node) -> Vec<Node> {
    own_nodes(code).into_iter().filter(|node| node.is("command")).collect()
}

fn declared_local(function: Node<'_>) -> HashSet<&str> {
    let is_local = |it: &Node| {
        it.is("declaration_command")
            && !it.text().contains(" -g")
            && !it.has_token("export")
            && !it.has_token("readonly")
    };
    let declarations = own_nodes(function)
        .into_iter()
        .filter(is_local)
        .filter(|_| function.is("function_definition"));
    declarations.flat_map(Node::children).map(|it| it.field("name").unwrap_or(it).text()).collect()
}

/// The global variables that some code sets or declares.
fn assigned_by(code: Node<'_>) -> Vec<&str> {
    let is_set = |node: &Node| {
        let target = if node.parent().is("subscript") { node.parent() } else { *node };
        let is_assigned =
            target.parent().is("variable_assignment") && target.field_name() == "name";
        // `A=1 command` sets it for that command alone.
        (is_assigned && !target.parent().parent().is("command"))
            || node.parent().is("declaration_command")
    };
    let local = declared_local(code);
    let names = own_nodes(code).into_iter().filter(|node| node.is("variable_name")).filter(is_set);
    let mut names: Vec<&str> = names.map(Node::text).collect();
    for node in own_nodes(code) {
        let is_default = node.is("expansion") && (node.has_token(":=") || node.has_token("="));
        let is_setter = node.is("command")
            && SHELL_SETTERS.contains(node.field_text("name"))
            && (node.field_text("name") != "printf" || node.text().contains(" -v"));
        if is_default || is_setter || node.text().starts_with("((") {
            names.extend(node.text().split(|c: char| !c.is_alphanumeric() && c != '_').skip(1));
        }
    }
    names.retain(|name| name.starts_with(|c: char| !c.is_numeric()) && !local.contains(name));
    names
}

/// Any word may be a function, and in arithmetic a variable.
fn read_by(code: Node) -> Vec<Key> {
    let mut needs = Vec::new();
    let mut own = declared_local(code);
    for node in own_nodes(code) {
        let is_computed =
            |name: Node| name.descendants().any(|it| it.kind().ends_with("expansion"));
        let is_dynamic = (node.is("command_name") && (node.text() == "eval" || is_computed(node)))
            || (node.is("expansion")
                && node.text().starts_with("${!")
                && !node.text().contains('['));
        if is_dynamic {
            needs.push(Key::EveryMember);
        } else if node.is("variable_assignment")
            && code.is("function_definition")
            && is_scratch(node, code)
        {
            own.insert(node.field_text("name"));
        } else if node.is_any(&["variable_name", "word"])
            && (node.field_name() != "name" || node.parent().is("subscript"))
        {
            needs.extend((!own.contains(node.text())).then(|| Key::member(node.text())));
        }
    }
    needs
}

/// Whether a function gives a global a fresh value, so that what it had before does not matter.
fn is_scratch(assignment: Node, function: Node) -> bool {
    let name = assignment.field_text("name");
    assignment.parent().parent() == function
        && !assignment.has_token("+=")
        && !assignment.field_text("value").contains(name)
}

/// The script's own arguments are not there when it is lifted.
fn reads_arguments(statement: Node) -> bool {
    let is_argument =
        |name: &str| matches!(name, "@" | "*" | "#") || name.parse::<u8>().is_ok_and(|it| it > 0);
    let names = own_nodes(statement)
        .into_iter()
        .filter(|it| it.is_any(&["variable_name", "special_variable_name"]));
    names.map(Node::text).any(is_argument)
}

fn sourced_by(statement: Node<'_>) -> Option<&str> {
    let is_source =
        statement.is("command") && matches!(statement.field_text("name"), "source" | ".");
    statement.field("argument").filter(|_| is_source).map(Node::text)
}

/// Whatever is computed at the start of the path is taken for a folder at or above the script's.
fn find_sourced(script: &Path, written: &str, request: &Request) -> Option<PathBuf> {
    let written = written.replace(['"', '\''], "");
    let computed_end = written.rfind([')', '}', '`', '$']);
    let rest =
        computed_end.map_or(Some(&*written), |at| written[at..].split_once('/').map(|it| it.1))?;
    let folders = script.ancestors().skip(1).take(HIGHEST_ROOT).chain([request.directory]);
    let mut candidates = folders.map(|folder| folder.join(rest));
    candidates.find(|file| file.is_file())?.canonicalize().ok()
}
