//! A Python class, of which only the members that something names are kept.

use std::collections::HashSet;

use super::names;
use super::uses::Uses;
use crate::source::chain::{is_self, names_to};
use crate::source::effects::Effects;
use crate::source::locals::Locals;
use crate::source::outline::{Key, Part};
use crate::source::tree::Node;

/// Bases that call no method of the class by its name.
const PASSIVE_BASES: [&str; 8] =
    ["object", "ABC", "Enum", "NamedTuple", "TypedDict", "Generic", "Error", "Exception"];
/// Bases that make something of every field.
const RECORD_BASES: [&str; 6] = ["Enum", "Flag", "NamedTuple", "TypedDict", "Model", "Settings"];
/// Special methods that are called without an instance.
const OF_CLASSES: [&str; 2] = ["__init_subclass__", "__class_getitem__"];
/// Special methods that an instance does without, if only the driver makes one.
const OF_LIFETIME: [&str; 4] = ["__repr__", "__del__", "__enter__", "__exit__"];

/// `whole` is the part for the statement. Only the handler's own class may be constructed with
/// less than all of its `__init__`.
pub(super) fn parts<'a>(
    statement: Node<'a>,
    mut whole: Part,
    uses: &Uses<'a>,
    is_handlers: bool,
) -> Vec<Part> {
    let class = statement.field("definition").unwrap_or(statement);
    let members: Vec<Node> = class.within("body").collect();
    let inside = Key::Inside(uses.namespace.path.to_owned(), statement.start());
    // Needed once code relies on what a base does, which may be to call any method.
    let inheritance = Key::Inside(uses.namespace.path.to_owned(), class.end());
    uses.collect(statement, &members, &mut whole);
    whole.needs.push(inside.clone());

    let bases: Vec<&str> =
        class.within("superclasses").filter_map(|it| names_to(it).pop()).collect();
    let is_of = |base: &&str, kinds: &[&str]| kinds.iter().any(|kind| base.ends_with(kind));
    let is_passive = |base| is_of(base, &PASSIVE_BASES) || uses.namespace.classes.contains(base);
    if !is_handlers && !bases.iter().all(is_passive) {
        whole.needs.push(inheritance.clone());
    }
    let is_record = statement != class || bases.iter().any(|base| is_of(base, &RECORD_BASES));
    let own_names = own_names(class);
    let relies_on_base = |code: Node| {
        let is_inherited = |access: Node| match names_to(access)[..] {
            ["super", ..] => true,
            [root, member] => is_self(root) && !own_names.contains(member),
            _ => false,
        };
        !bases.is_empty() && code.descendants().filter(|it| it.is("attribute")).any(is_inherited)
    };

    let constructed = Key::constructed(class.field_text("name"));
    let bases_constructed = bases.iter().map(|base| Key::constructed(base)).collect();
    let mut of_bases =
        Part::link(vec![constructed.clone(), inheritance.clone()], bases_constructed);
    of_bases.only_with.push(inside.clone());
    if is_handlers && !own_names.contains("__init__") {
        of_bases.provides.push(inside.clone());
    }
    let fillings: Vec<Part> = members.iter().map(|member| uses.filled_by_member(*member)).collect();
    let mut parts = vec![of_bases];
    for filling in fillings.iter().filter(|filling| !filling.provides.is_empty()) {
        whole.provides.extend_from_slice(&filling.provides);
        parts.push(Part::link(filling.provides.clone(), filling.needs.clone()));
    }
    parts.push(whole);
    let mut add = |node: Node<'a>, mut provides: Vec<Key>, apart: &[Node]| {
        provides.push(inheritance.clone());
        let mut part = Part { provides, only_with: vec![inside.clone()], ..Part::at(node.span()) };
        uses.collect(node, apart, &mut part);
        let is_line = node.parent().parent().is("function_definition");
        part.needs.extend(if is_line {
            uses.namespace.variables_in(node)
        } else {
            bare_names(node)
        });
        if apart.is_empty() && !node.text().starts_with("def __") && relies_on_base(node) {
            part.needs.push(inheritance.clone());
        }
        parts.push(part);
    };
    for (member, filling) in members.into_iter().zip(fillings) {
        let method = Some(member.field("definition").unwrap_or(member))
            .filter(|it| it.is("function_definition"));
        let name = method.map_or("", |method| method.field_text("name"));
        let mut provides: Vec<Key> =
            names::bound_by(member).iter().map(|it| Key::member(it.text())).collect();
        let (effects, _) =
            uses.namespace.callees.first_step(Effects::of(member, &Locals::default()));
        provides.extend(effects.changed_members().map(Key::member));
        let is_special = names::bound_by(member).iter().any(|it| it.text().ends_with("__"));
        if is_special && method.is_some() {
            provides = vec![constructed.clone(), Key::member(name)];
            let is_used = is_record
                || OF_CLASSES.contains(&name)
                || (is_handlers && !OF_LIFETIME.contains(&name));
            provides.extend(is_used.then(|| inside.clone()));
        } else {
            provides.push(Key::EveryMember);
            provides
                .extend((method.is_none() && (is_special || is_record)).then(|| inside.clone()));
        }
        let setup: Vec<Node> = match method.filter(|_| is_handlers && name == "__init__") {
            Some(method) => method.within("body").collect(),
            None => Vec::new(),
        };
        provides.extend(filling.provides);
        add(member, provides, &setup);
        for line in setup {
            let mut provides = uses.namespace.set_by(line);
            provides.extend(
                names::bound_by(line).iter().map(|name| Key::Local(name.text().to_owned())),
            );
            provides.push(constructed.clone());
            for base in bases.iter().filter(|_| line.text().contains(".__init__(")) {
                provides.extend(uses.namespace.callees.of(base).changed_members().map(Key::member));
            }
            if line.text().contains("setattr(") || line.text().contains("__dict__") {
                provides.push(inside.clone());
            }
            add(line, provides, &[]);
        }
    }
    parts
}

/// What the class defines, and what its methods set on `self`.
fn own_names(class: Node) -> HashSet<String> {
    let bound = class.field("body").map(names::bound_by).unwrap_or_default();
    let set = class.descendants().filter(|node| {
        node.is("attribute") && node.field_name() == "left" && node.parent().is("assignment")
    });
    let set = set.filter_map(|target| target.field("attribute"));
    bound.into_iter().chain(set).map(|name| name.text().to_owned()).collect()
}

/// In a class's body, but for its methods' own code, a bare name may be another member.
fn bare_names(member: Node) -> Vec<Key> {
    let mut names = Vec::new();
    member.walk(|node| {
        let parent = node.parent();
        let is_declared =
            node.field_name() == "name" || parent.is_any(&["parameters", "typed_parameter"]);
        if node.is("identifier") && !is_declared {
            names.push(Key::member(node.text()));
        }
        let is_methods_own = parent.is("function_definition") && node.field_name() == "body";
        !is_methods_own && !node.is("type")
    });
    names
}
