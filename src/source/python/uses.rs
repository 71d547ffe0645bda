//! What some Python code needs, with its logging made a no-op.

use super::imports::{self, Finder};
use super::names::bound_by;
use super::table::decorators;
use crate::edit::Edit;
use crate::source::chain::{is_self, names_from};
use crate::source::logging;
use crate::source::namespace::Namespace;
use crate::source::outline::{Key, Part, line_breaks};
use crate::source::tree::Node;

const NO_OP: &str = "lambda *_, **__: None";

pub(super) struct Uses<'a> {
    pub namespace: &'a Namespace<'a>,
    pub finder: &'a Finder,
}

impl<'a> Uses<'a> {
    /// Adds to a part what `code` needs, apart from the nodes that are parts of their own.
    pub fn collect(&self, code: Node, apart: &[Node], part: &mut Part) {
        code.walk(|node| {
            if node.is_among(apart) || (node.is("type") && !may_be_evaluated(node)) {
                return false;
            }
            if let Some(call) = logging::call_in(node) {
                self.silence(call, part);
                return false;
            }
            if logging::asks_for_level(node) {
                part.edit(node.span(), format!("(False{})", line_breaks(node.text())));
                return false;
            }
            if node.is("identifier") {
                self.read_name(node, part);
                part.needs.extend(Key::picked_by(node));
            } else if node.is("call") {
                self.read_call(node, part);
            } else if node.is("string") {
                part.needs.extend(formatted_members(node.text()).map(Key::member));
            }
            let imports = imports::read(node, self.namespace.path, self.finder);
            let is_import = !imports.is_empty();
            part.needs.extend(imports.into_iter().flat_map(|import| import.needs));
            !is_import
        });
    }

    /// What a line of a class's body fills outside that class, as the class is defined.
    pub fn filled_by_member(&self, member: Node<'a>) -> Part {
        let mut filling = Part::default();
        self.namespace.add_effects(member, &mut filling);
        let own: Vec<Key> = bound_by(member)
            .iter()
            .map(|name| Key::name(self.namespace.path, name.text()))
            .collect();
        filling.provides.retain(|key| !own.contains(key));
        filling
    }

    fn read_name(&self, name: Node, part: &mut Part) {
        let parent = name.parent();
        // In a pattern, `Unit.KI` is one node with a name for each step.
        if parent.is("dotted_name") && parent.ancestors().any(|outer| outer.is("case_pattern")) {
            let chain = Vec::from_iter(parent.children().map(Node::text));
            part.needs.extend(self.namespace.needs(&chain));
            part.needs.extend(chain.into_iter().skip(1).map(Key::member));
        }
        if name.field_name() == "attribute"
            || (parent.is("keyword_argument") && name.field_name() == "name")
        {
            part.needs.push(Key::member(name.text()));
            if name.text() == "__dict__" {
                part.needs
                    .extend(parent.field("object").map(|object| self.every_member_of(object)));
            }
        } else if name.field_name() != "name" && !self.namespace.locals.has(name) {
            let chain = names_from(name);
            part.needs.extend(self.namespace.needs(&chain));
            // A class that is called, or handed on, may be constructed.
            if !is_only_a_kind(name) {
                part.needs.extend(chain.last().map(|name| Key::constructed(name)));
            }
        }
    }

    fn read_call(&self, call: Node, part: &mut Part) {
        let callee = call.field_text("function");
        let arguments: Vec<Node> = call.within("arguments").collect();
        match (callee, &arguments[..]) {
            ("globals" | "eval" | "exec", _) | ("vars", []) => {
                part.needs.push(Key::Everything(self.namespace.path.to_owned()));
            }
            ("getattr" | "hasattr", [_, name, ..])
                if name.children().count() == 3 && name.is("string") =>
            {
                part.needs.push(Key::member(name.text().trim_matches(['"', '\''])));
            }
            ("getattr" | "hasattr" | "vars" | "dir", [object, ..]) => {
                part.needs.push(self.every_member_of(*object))
            }
            _ if is_self(callee) || callee == "type(self)" || callee.ends_with(".__class__") => {
                let class = call.ancestors().find(|node| node.is("class_definition"));
                part.needs.extend(class.map(|it| Key::constructed(it.field_text("name"))));
            }
            _ if callee.contains('.') => {
                part.needs.extend(callee.rsplit('.').next().map(Key::constructed));
            }
            _ => {}
        }
    }

    fn every_member_of(&self, object: Node) -> Key {
        let class = object.ancestors().find(|node| node.is("class_definition"));
        match class.filter(|_| is_self(object.text())) {
            Some(class) => Key::Inside(self.namespace.path.to_owned(), class.end()),
            None => Key::EveryMember,
        }
    }

    /// The arguments may raise, so they are still worked out unless only they need something.
    fn silence(&self, call: Node, part: &mut Part) {
        let (Some(callee), Some(arguments)) = (call.field("function"), call.field("arguments"))
        else {
            return;
        };
        let mut own = Part::default();
        self.collect(arguments, &[], &mut own);
        let lines = line_breaks(arguments.text());
        part.edit(callee.span(), format!("({NO_OP}{})", line_breaks(callee.text())));
        let costs = self.namespace.costs(own.needs);
        part.cuts.push((Edit::new(arguments.span(), format!("({lines})")), costs));
    }
}

/// Whether a name is only something to derive from, to catch or to test for.
fn is_only_a_kind(name: Node) -> bool {
    let around = name
        .ancestors()
        .find(|node| !node.is_any(&["attribute", "tuple", "binary_operator", "as_pattern"]));
    around.is_some_and(|around| {
        let is_tested = around.is("argument_list")
            && matches!(around.parent().field_text("function"), "isinstance" | "issubclass");
        is_tested
            || around.field_name() == "superclasses"
            || around.is_any(&["except_clause", "type"])
    })
}

/// Annotations stay text, unless a decorator or a class such as a dataclass asks for their values.
fn may_be_evaluated(annotation: Node) -> bool {
    let is_owner = |node: &Node| node.is_any(&["function_definition", "class_definition"]);
    let Some(owner) = annotation.ancestors().find(is_owner) else {
        return annotation.parent().is("type_alias_statement");
    };
    let is_in_signature = owner.field("body").is_some_and(|body| annotation.end() <= body.start());
    let decorators = decorators(owner);
    let is_plain = |name: &&str| ["staticmethod", "classmethod", "property"].contains(name);
    owner.is("class_definition") || (is_in_signature && !decorators.iter().all(is_plain))
}

/// Those that `str.format` would read, as in `"{0.factor}"`.
fn formatted_members(text: &str) -> impl Iterator<Item = &str> {
    let fields = text.split('{').skip(1).filter_map(|rest| rest.split(['}', ':', '!']).next());
    fields.flat_map(|field| field.split(['.', '[']).skip(1))
}
