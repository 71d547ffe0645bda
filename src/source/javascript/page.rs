//! What a script hangs on `window`. That needs no browser, so it is hung on Node's global object.

use std::collections::HashSet;

use crate::source::chain::names_to;
use crate::source::effects::Effects;
use crate::source::namespace::Namespace;
use crate::source::outline::Key;
use crate::source::table::Role;
use crate::source::tree::Node;

pub(super) const WINDOW: &str = "window";
/// What the driver has in its place.
pub(super) const PAGE: &str = "millicore.page";

/// The names that the file's top-level statements set, as in `window.UNITS = {}`.
pub(super) fn hung_names<'a>(root: Node<'a>, namespace: &Namespace) -> HashSet<&'a str> {
    let hung = |statement| {
        let target = assignment(statement)?.field("left")?;
        (target.field_text("object") == WINDOW).then(|| target.field("property"))?.map(Node::text)
    };
    root.children().filter(|_| !namespace.has(WINDOW)).filter_map(hung).collect()
}

/// What a top-level statement sets or fills through `window`.
pub(super) fn filled_by<'a>(
    statement: Node<'a>,
    namespace: &Namespace<'a>,
    hung: &HashSet<&str>,
) -> Vec<Key> {
    if hung.is_empty() {
        return Vec::new();
    }
    // A function that is put in an object is kept only if something names it.
    if let Some(set) = assignment(statement)
        && set.field("right").is_some_and(|value| value.role() == Role::Function)
        && let Some(target) = set.field("left").filter(|it| it.is("member_expression"))
        && let [WINDOW, holder, .., name] = names_to(target)[..]
        && hung.contains(holder)
    {
        return vec![Key::member(name), Key::MembersOf(holder.to_owned())];
    }
    let effects = namespace.callees.follow(Effects::of(statement, &namespace.locals));
    let key = |chain: &Vec<&str>| match chain[..] {
        [WINDOW, name, ..] if hung.contains(name) => Some(Key::name(namespace.path, name)),
        _ => None,
    };
    effects.changed().filter_map(key).collect()
}

fn assignment(statement: Node) -> Option<Node> {
    let first = statement.children().next().filter(|_| statement.role() == Role::Statement);
    first.filter(|it| it.is_any(&["assignment_expression", "augmented_assignment_expression"]))
}
