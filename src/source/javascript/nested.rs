//! A function inside another, such as a component's own helper, is lifted by taking away what is
//! around it. That works where it uses only constants and functions of the one that it is in.

use super::names::declarations;
use super::table::name_of;
use super::uses::Uses;
use crate::error::{Error, Result};
use crate::source::component::is_component;
use crate::source::file::SourceFile;
use crate::source::outline::{Key, Part};
use crate::source::table::Role;
use crate::source::tree::Node;

const USES: [&str; 3] = ["identifier", "shorthand_property_identifier", "this"];

/// What is taken out of one top-level statement, to stand in its place.
pub(super) struct Hoisted<'a> {
    pub outermost: Node<'a>,
    /// In order.
    pub statements: Vec<Node<'a>>,
    /// A Vue component's method, with the name of its group.
    method: Option<(&'a str, Node<'a>)>,
}

/// `None` if the start of `route` is at the file's top level already, or nowhere.
pub(super) fn hoisted<'a>(file: &'a SourceFile, route: &[&'a str]) -> Result<Option<Hoisted<'a>>> {
    match route {
        [group @ ("methods" | "filters"), name] if is_component(&file.path) => {
            out_of_options(file, group, name)
        }
        _ => out_of_function(file, route[0]),
    }
}

impl Hoisted<'_> {
    /// Those that drop all else. A method becomes the only member of a constant with its group's name.
    pub fn parts(&self, file: &SourceFile, uses: &Uses) -> Vec<Part> {
        let mut start = self.outermost.start();
        let end = self.outermost.end();
        if let Some((group, method)) = self.method {
            let mut part =
                Part { provides: vec![Key::name(&file.path, group)], ..Part::at(method.span()) };
            part.insert(start, format!("const {group} = {{"));
            uses.collect(method, &[], &mut part);
            part.insert(method.end(), "};");
            let around = [start..method.start(), method.end()..end];
            return around
                .map(|span| Part { filler: Some(""), ..Part::at(span) })
                .into_iter()
                .chain([part])
                .collect();
        }
        let mut parts = Vec::new();
        for statement in &self.statements {
            parts.push(Part::at(start..statement.start().max(start)));
            start = statement.end().max(start);
        }
        parts.into_iter().chain([Part::at(start..end)]).collect()
    }

    pub fn group(&self) -> Option<&str> {
        self.method.map(|(group, _)| group)
    }
}

fn out_of_options<'a>(
    file: &'a SourceFile,
    group: &'a str,
    name: &str,
) -> Result<Option<Hoisted<'a>>> {
    let is_named = |member: Node, name| name_of(member).is_some_and(|it| it.text() == name);
    let exports = file.root().children().filter(|it| it.is("export_statement"));
    let mut members = exports.flat_map(|export| export.descendants().map(move |it| (export, it)));
    let Some((export, method)) = members.find(|(_, it)| {
        it.parent().is("object") && is_named(*it, name) && is_named(it.parent().parent(), group)
    }) else {
        return Ok(None);
    };
    if method.descendants().any(|it| it.is("this")) {
        return Err(Error::unsuited(
            "it needs `this` of its component; move it out of the component",
        ));
    }
    Ok(Some(Hoisted { outermost: export, statements: Vec::new(), method: Some((group, method)) }))
}

fn out_of_function<'a>(file: &'a SourceFile, name: &str) -> Result<Option<Hoisted<'a>>> {
    let declared: Vec<(Node, Node)> = file.root().descendants().flat_map(declarations).collect();
    let is_at_top =
        |name: &str| declared.iter().any(|(it, scope)| it.text() == name && scope.is("program"));
    let mut named = declared.iter().filter(|(it, _)| it.text() == name);
    let Some(target) = named.find_map(|(it, _)| statement_of(*it).filter(|it| has_function(*it)))
    else {
        return Ok(None);
    };
    let outermost = target.ancestors().find(|it| it.parent().is("program") && !it.is("program"));
    let Some(outermost) = outermost.filter(|_| !is_at_top(name)) else { return Ok(None) };

    let mut kept = vec![target];
    let mut pending = vec![target];
    while let Some(statement) = pending.pop() {
        for used in statement.descendants().filter(|it| it.is_any(&USES)) {
            let is_visible = |(it, scope): &&(Node, Node)| {
                it.text() == used.text() && scope.span().contains(&used.start())
            };
            let nearest = declared.iter().filter(is_visible).min_by_key(|(_, it)| it.span().len());
            let from_around = match nearest {
                _ if used.is("this") => None,
                None => continue,
                Some((it, scope))
                    if scope.is("program") || statement.span().contains(&it.start()) =>
                {
                    continue;
                }
                Some((it, _)) => statement_of(*it)
                    .filter(|statement| !is_at_top(it.text()) && !may_be_filled(*it, *statement)),
            };
            let Some(other) = from_around else {
                return Err(Error::unsuited(format!(
                    "it needs `{}` from the function that it is in; move it out of that function",
                    used.text()
                )));
            };
            if !kept.contains(&other) {
                kept.push(other);
                pending.push(other);
            }
        }
    }

    kept.sort_by_key(|statement| statement.start());
    Ok(Some(Hoisted { outermost, statements: kept, method: None }))
}

/// The `const` or `function` statement that declares a name in a block.
fn statement_of(name: Node) -> Option<Node> {
    let statement = name.ancestors().find(|it| it.parent().is("statement_block"))?;
    let is_fixed = match statement.kind() {
        "function_declaration" => name.parent() == statement,
        "lexical_declaration" => {
            statement.has_token("const") && name.parent().parent() == statement
        }
        _ => false,
    };
    is_fixed.then_some(statement)
}

fn has_function(statement: Node) -> bool {
    statement.descendants().any(|it| it.role() == Role::Function)
}

/// Whether a constant is an object that some later statement may change.
fn may_be_filled(name: Node, statement: Node) -> bool {
    let value = name.parent().field("value");
    let is_object = value.is_some_and(|it| it.is_any(&["object", "array", "new_expression"]));
    let effects = statement.parent().descendants().filter(|it| it.is("expression_statement"));
    let mut mentioned = effects.flat_map(Node::descendants).filter(|it| it.is("identifier"));
    is_object && mentioned.any(|it| it.text() == name.text())
}
