//! What a JavaScript file offers to others.

use super::names::declared_by;
use super::resolve::unquoted;
use crate::source::file::SourceFile;
use crate::source::table::Role;
use crate::source::tree::Node;

/// What a CommonJS statement assigns.
pub(super) enum Assigned<'a> {
    /// `exports.name = value`
    One(&'a str, Node<'a>),
    /// `module.exports = value`, or TypeScript's `export = value`.
    All(Node<'a>),
}

pub(super) fn assigned_by(statement: Node) -> Option<Assigned> {
    let first = statement.children().next()?;
    if statement.is("export_statement") {
        return statement.has_token("=").then_some(Assigned::All(first));
    }
    let target = first.field("left").filter(|_| first.is("assignment_expression"))?;
    if is_exports(target) {
        let mut value = first.field("right")?;
        // As in `exports = module.exports = value`.
        while let Some(inner) = value.field("right").filter(|_| value.is("assignment_expression")) {
            value = inner;
        }
        return Some(Assigned::All(value));
    }
    let one = Assigned::One(target.field_text("property"), first.field("right")?);
    is_exports(target.field("object")?).then_some(one)
}

pub(super) fn is_exports(node: Node) -> bool {
    matches!(node.text(), "exports" | "module.exports")
}

/// The name of a member of an object literal. `None` for a spread or a computed one.
pub(super) fn member_name(member: Node<'_>) -> Option<&str> {
    let name = member.field("key").or(member.field("name")).unwrap_or(member);
    name.is_any(&["property_identifier", "shorthand_property_identifier", "string"])
        .then(|| unquoted(name))
}

/// The names under which the driver finds the file's exports when it is loaded whole.
pub(super) fn names(root: Node<'_>) -> Vec<&str> {
    let mut names = Vec::new();
    for statement in root.children() {
        match assigned_by(statement) {
            Some(Assigned::One(name, _)) => names.push(name),
            Some(Assigned::All(value)) => names.extend(value.children().filter_map(member_name)),
            None if statement.is("export_statement") && !statement.has_token("default") => {
                names.extend(declared_by(statement).into_iter().map(Node::text));
                let listed = statement.child("export_clause").into_iter().flat_map(Node::children);
                names.extend(listed.filter(|it| it.field("alias").is_none()).map(Node::text));
            }
            None => {}
        }
    }
    names
}

/// The name of what it exports as a whole, by `export default` or by `module.exports`.
pub(crate) fn whole_export(file: &SourceFile) -> Option<&str> {
    let is_statement = |node: &Node| node.is_any(&["export_statement", "expression_statement"]);
    file.root().descendants().filter(is_statement).find_map(|statement| {
        let value = match assigned_by(statement) {
            Some(Assigned::All(value)) => value,
            _ => statement.children().last().filter(|_| statement.has_token("default"))?,
        };
        Some(value.field("name").unwrap_or(value).text())
    })
}

/// The names in `export { a, b }`, and those in whatever follows `export default`.
pub(in crate::source) fn exported_apart(file: &SourceFile) -> Vec<(&str, &str)> {
    let statements = file.root().children().filter(|it| it.is("export_statement"));
    let listed = statements.filter_map(|it| it.child("export_clause").or(it.field("value")));
    let names = listed.flat_map(Node::descendants).filter(|it| it.role() == Role::Name);
    names.map(|own| (own.text(), own.parent().field("alias").unwrap_or(own).text())).collect()
}
