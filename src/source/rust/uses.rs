//! What some Rust code needs, with its logging made a no-op.

use std::path::PathBuf;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::paths::{Home, Module, leaves, segments};
use super::table::attributes_of;
use super::{attributes, branches};
use crate::source::outline::{Key, Part, line_breaks};
use crate::source::tree::Node;

const LOG_MACROS: [&str; 5] = ["trace", "debug", "info", "warn", "error"];

/// Adds to a part what an item needs, apart from the nodes that are parts of their own.
/// A variable is taken for an item of its name, which at worst keeps too much.
pub(super) fn collect<'a>(item: Node<'a>, apart: &[Node<'a>], module: &Module, part: &mut Part) {
    attributes_of(item).into_iter().for_each(|attribute| attributes::clean(attribute, part));
    let mut whole = Part::default();
    let absent = walk(item, apart, module, &mut whole);
    let taken = branches::halt_at(&absent, module.around.entry, part);
    if taken.is_empty() {
        part.needs.extend(whole.needs);
        part.edits.extend(whole.edits);
    } else {
        walk(item, &[apart, &taken].concat(), module, part);
    }
}

/// The same for the code in an attribute.
pub(super) fn collect_tokens(attribute: Node, module: &Module, part: &mut Part) {
    tokens(attribute, &mut |path, _, part| part.needs.extend(module.needs(&path)), part);
}

/// Gives each node that names an absent package, with that package.
fn walk<'a, 'm>(
    item: Node<'a>,
    apart: &[Node<'a>],
    module: &Module<'m>,
    part: &mut Part,
) -> Vec<(Node<'a>, &'m str)> {
    let variables = variables(item);
    let mut read = |path: Vec<&str>, is_called: bool, part: &mut Part| {
        if path.len() > 1
            || is_called
            || !path.iter().all(|name| variables.binary_search(name).is_ok())
        {
            part.needs.extend(module.needs(&path));
        }
    };
    let mut visit = |node: Node<'a>, part: &mut Part| {
        match node.kind() {
            _ if node.is_among(apart) => {}
            "attribute_item" | "inner_attribute_item" => attributes::clean(node, part),
            "macro_invocation" if is_logging(node, module) => {
                part.edit(node.span(), format!("({})", line_breaks(node.text())));
            }
            "use_declaration" if leaves(node).is_empty() => part.replace(node, ""),
            "use_declaration" => {
                for leaf in leaves(node) {
                    part.needs.extend(module.needs(&leaf.path));
                }
            }
            "token_tree" => tokens(node, &mut read, part),
            "field_identifier" | "shorthand_field_identifier"
                if !node.parent().is("field_declaration") =>
            {
                part.needs.push(Key::member(node.text()));
            }
            "identifier" | "type_identifier" | "scoped_identifier" | "scoped_type_identifier" => {
                let is_path = node.kind().starts_with("scoped");
                let is_step = node.parent().kind().starts_with("scoped");
                let is_declared =
                    node.field_name() == "name" && !node.parent().is("struct_expression");
                if !is_step && !is_declared {
                    read(segments(node), node.field_name() == "function", part);
                }
                if is_step
                    || node.field_name() == "macro"
                    || node.parent().is("shorthand_field_initializer")
                {
                    part.needs.push(Key::member(node.text()));
                }
                return is_path;
            }
            _ => return true,
        }
        false
    };
    let mut absent = Vec::new();
    item.walk(|node| {
        let earlier = part.needs.len();
        let goes_on = visit(node, part);
        absent.extend(part.needs[earlier..].iter().find_map(|key| match key {
            Key::Package(used) => Some((node, module.around.dependencies.absent(used)?)),
            _ => None,
        }));
        goes_on
    });
    absent
}

/// What a macro is given has not been parsed, so its paths are put together from the tokens.
fn tokens(tree: Node, read: &mut impl FnMut(Vec<&str>, bool, &mut Part), part: &mut Part) {
    static PATH: LazyLock<Regex> = LazyLock::new(|| {
        // A quoted text matters only for its placeholders.
        Regex::new(r#"(?s)"(?:\\.|[^"\\])*"|'"'|\.?[A-Za-z_]\w*(?:::[A-Za-z_]\w*)*\(?"#)
            .expect("a valid pattern")
    });
    for token in PATH.find_iter(tree.text()).map(|token| token.as_str()) {
        if token.starts_with(['"', '\'']) {
            let placeholders = token.split('{').skip(1).filter_map(|it| it.split('}').next());
            let placeholders =
                placeholders.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
            placeholders.filter(|it| !it.is_empty()).for_each(|name| read(vec![name], false, part));
            continue;
        }
        let path: Vec<&str> = token.trim_matches(['.', '(']).split("::").collect();
        part.needs.extend(path.iter().map(|name| Key::member(name)));
        if !token.starts_with('.') || tree.text().contains(&format!(".{token}")) {
            read(path, token.ends_with('('), part);
        }
    }
}

fn is_logging(invocation: Node, module: &Module) -> bool {
    let path = invocation.field("macro").map(segments).unwrap_or_default();
    let is_in_crate = |(scope, _): &(PathBuf, _)| scope.starts_with(&module.around.top);
    let is_own = matches!(module.origin(&path), Home::Own(steps) if steps.iter().all(is_in_crate));
    !is_own && path.last().is_some_and(|name| LOG_MACROS.contains(name))
}

/// The names that patterns bind anywhere in an item. Constants in patterns are in capitals.
fn variables(item: Node<'_>) -> Vec<&str> {
    let patterns =
        item.descendants().filter(|it| it.field_name() == "pattern" || it.is("closure_parameters"));
    let names = patterns.flat_map(Node::descendants).filter(|it| it.is("identifier"));
    let mut names: Vec<&str> =
        names.map(Node::text).filter(|it| it.starts_with(char::is_lowercase)).collect();
    names.sort_unstable();
    names.dedup();
    names
}
