//! What some Python code needs, with its logging made a no-op.

use super::imports::{self, Finder};
use crate::source::chain::{is_self, names_from};
use crate::source::logging;
use crate::source::namespace::Namespace;
use crate::source::outline::{Edit, Key, Part};
use crate::source::tree::Node;

const NO_OP: &str = "(lambda *_, **__: None)";

pub(super) struct Uses<'a> {
    pub namespace: &'a Namespace<'a>,
    pub finder: &'a Finder,
}

impl Uses<'_> {
    /// Adds to a part what `code` needs, apart from the nodes that are parts of their own.
    pub fn collect(&self, code: Node, apart: &[Node], part: &mut Part) {
        code.walk(|node| {
            if apart.contains(&node) || (node.is("type") && !may_be_evaluated(node)) {
                return false;
            }
            if let Some(call) = logging::call_in(node) {
                self.silence(call, part);
                return false;
            }
            if logging::asks_for_level(node) {
                part.edit(node.span(), "False");
                return false;
            }
            if node.is("identifier") {
                self.read_name(node, part);
            } else if node.is("call") {
                self.read_call(node, part);
            }
            let imports = imports::read(node, self.namespace.path, self.finder);
            let is_import = !imports.is_empty();
            part.needs.extend(imports.into_iter().flat_map(|import| import.needs));
            !is_import
        });
    }

    fn read_name(&self, name: Node, part: &mut Part) {
        let parent = name.parent();
        if name.role() == "attribute" || (parent.is("keyword_argument") && name.role() == "name") {
            part.needs.push(Key::member(name.text()));
            if name.text() == "__dict__" {
                part.needs
                    .extend(parent.field("object").map(|object| self.every_member_of(object)));
            }
        } else if name.role() != "name" && !self.namespace.locals.has(name) {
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
        let lines = "\n".repeat(arguments.text().matches('\n').count());
        part.edit(callee.span(), NO_OP);
        let costs = self.namespace.costs(own.needs);
        part.edits.push(Edit::new(arguments.span(), format!("({lines})")).unless(costs));
    }
}

/// Whether a name is only something to derive from, to catch or to test for.
fn is_only_a_kind(name: Node) -> bool {
    let around = name
        .ancestors()
        .find(|node| !node.is_any(&["attribute", "tuple", "binary_operator", "as_pattern"]));
    around.is_some_and(|around| {
        let is_tested =
            matches!(around.parent().field_text("function"), "isinstance" | "issubclass");
        is_tested || around.role() == "superclasses" || around.is_any(&["except_clause", "type"])
    })
}

/// Annotations stay text, unless a decorator or a class such as a dataclass asks for their values.
fn may_be_evaluated(annotation: Node) -> bool {
    let is_owner = |node: &Node| node.is_any(&["function_definition", "class_definition"]);
    let Some(owner) = annotation.ancestors().find(is_owner) else {
        return annotation.parent().is("type_alias_statement");
    };
    let is_in_signature = owner.field("body").is_some_and(|body| annotation.end() <= body.start());
    let decorators = super::names::decorators(owner);
    let is_plain = |name: &&str| ["staticmethod", "classmethod", "property"].contains(name);
    owner.is("class_definition") || (is_in_signature && !decorators.iter().all(is_plain))
}
