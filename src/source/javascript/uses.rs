//! What some JavaScript needs, with its types erased and its logging made a no-op.

use std::collections::HashSet;

use serde_json::json;

use super::exports::is_exports;
use super::page::{PAGE, WINDOW};
use super::resolve::Resolver;
use super::resolve::unquoted;
use super::{imports, types};
use crate::edit::Edit;
use crate::source::chain::{names_from, names_to};
use crate::source::logging;
use crate::source::namespace::{Imported, Namespace};
use crate::source::outline::{Key, Part, line_breaks};
use crate::source::table::Role;
use crate::source::tree::Node;

const NAMES: [&str; 2] = ["identifier", "shorthand_property_identifier"];
const MEMBERS: [&str; 3] =
    ["property_identifier", "private_property_identifier", "shorthand_property_identifier_pattern"];

pub(super) struct Uses<'a> {
    pub namespace: &'a Namespace<'a>,
    pub resolver: &'a Resolver,
    /// The names that the file hangs on `window`.
    pub hung: &'a HashSet<&'a str>,
}

impl Uses<'_> {
    /// Adds to a part what `code` needs, apart from the nodes that are parts of their own.
    pub fn collect(&self, code: Node, apart: &[Node], part: &mut Part) {
        code.walk(|node| {
            !node.is_among(apart) && types::erase(node, part) && self.read(node, part)
        });
    }

    /// The links by which to pick from `units` in `units = new Units()` is to pick from its class.
    pub fn instances(&self, root: Node) -> Vec<Part> {
        let link = |made: Node| {
            let (Role::Bind(target, _) | Role::Assign(target, _)) = made.parent().role() else {
                return None;
            };
            let [instance, class] = [made.parent().part(target)?, made].map(members_of);
            Some(Part::link(vec![instance?], vec![class?]))
        };
        root.descendants().filter(|node| node.is("new_expression")).filter_map(link).collect()
    }

    /// What a dotted name needs, if it leads to something that the file hangs on `window`.
    pub fn hung_at(&self, chain: &[&str]) -> Option<Key> {
        let name = chain.get(1).filter(|name| chain[0] == WINDOW && self.hung.contains(**name))?;
        Some(Key::name(self.namespace.path, name))
    }

    /// Tells whether what is inside the node still counts.
    fn read(&self, node: Node, part: &mut Part) -> bool {
        let path = self.namespace.path;
        if let Some(call) = logging::call_in(node) {
            self.silence(call, part);
        } else if logging::asks_for_level(node) {
            part.edit(node.span(), "false");
        } else if let Some(specifier) = imports::required_by(node) {
            self.read_require(node, specifier, part);
        } else if node.role() == Role::Markup {
            part.edit(node.span(), "millicore.halt('it comes to JSX, which is not lifted')");
        } else if node.is("meta_property") && node.text().starts_with("import") {
            part.edit(node.span(), format!("millicore.meta({})", json!(path.to_string_lossy())));
        } else if node.is_any(&NAMES) {
            self.read_name(node, part);
        } else {
            part.needs.extend(self.needs_of(node));
            return true;
        }
        false
    }

    fn needs_of(&self, node: Node) -> Option<Key> {
        let path = self.namespace.path;
        let object = node.field("object");
        match node.kind() {
            kind if MEMBERS.contains(&kind) && node.field_name() != "name" => {
                Some(Key::member(node.text()))
            }
            "member_expression" if object.is_some_and(is_exports) => {
                Some(Key::export(path, node.field_text("property")))
            }
            "subscript_expression" => match (object?, node.field("index")?) {
                (object, key) if key.is("string") && !is_exports(object) => {
                    Some(Key::member(unquoted(key)))
                }
                (object, _)
                    if is_exports(object)
                        || matches!(object.text(), "this" | "this.constructor") =>
                {
                    Some(Key::EveryMember)
                }
                (object, _) => members_of(object),
            },
            "new_expression" => match names_to(node).pop()? {
                "this" | "constructor" => {
                    let class = node.ancestors().find(|it| it.role() == Role::Type)?;
                    Some(Key::constructed(class.field_text("name")))
                }
                name => Some(Key::constructed(name)),
            },
            _ => None,
        }
    }

    fn read_name(&self, name: Node, part: &mut Part) {
        let namespace = self.namespace;
        let text = name.text();
        let is_bound_here = name.field_name() == "name" || name.parent().is("pair_pattern");
        if namespace.locals.has(name) || is_bound_here {
            return;
        }
        let chain = names_from(name);
        if let Some(own) = self.hung_at(&chain) {
            part.edit(name.span(), PAGE);
            return part.needs.push(own);
        }
        part.needs.extend(namespace.needs(&chain));
        // Whoever is handed a class may go through its members, as `Object.values` does.
        if name.parent().is_any(&["arguments", "for_in_statement", "spread_element"]) {
            part.needs.extend(members_of(name));
        }
        let is_known = namespace.has(text);
        let from_package =
            namespace.imports.get(text).is_some_and(|it| matches!(it[..], [Imported::Package(_)]));
        let original = match text {
            "__filename" => Some(namespace.path),
            "__dirname" => namespace.path.parent(),
            _ => None,
        };
        if name.is("shorthand_property_identifier") {
            // It has no room for an expression.
        } else if let Some(original) = original.filter(|_| !is_known) {
            part.edit(name.span(), json!(original.to_string_lossy()).to_string());
        } else if from_package && is_only_compared(name) {
            part.edit(name.span(), format!("millicore.present({text})"));
        }
    }

    fn read_require(&self, call: Node, specifier: &str, part: &mut Part) {
        let path = self.namespace.path;
        let file = self.resolver.file(path, specifier);
        let declarator = Some(call.parent()).filter(|it| it.is("variable_declarator"));
        // A top-level name that is bound so is followed where it is used.
        let is_followed = declarator.is_some_and(|it| it.parent().parent().is("program"));
        let taken = declarator.into_iter().flat_map(|it| it.within("name"));
        part.needs.extend(match &file {
            Some(file) if is_followed => {
                let names = taken.map(|it| Key::export(file, it.field("key").unwrap_or(it).text()));
                names.chain([Key::Scope(file.clone())]).collect()
            }
            Some(file) => vec![Key::Everything(file.clone())],
            None => vec![Key::Package(specifier.to_owned())],
        });
        if let Some(file) = file.as_ref().filter(|_| call.parent().is("expression_statement")) {
            part.provides.push(Key::Effect(file.clone()));
        }
        // Code that catches a missing package has its own way on.
        let is_tried = call.ancestors().any(|node| node.is("try_statement"));
        let text = imports::require_call(
            &self.resolver.sources,
            path,
            specifier,
            file.as_deref(),
            !is_tried,
        );
        let is_dynamic = call.field_text("function") == "import";
        part.edit(call.span(), if is_dynamic { format!("Promise.resolve({text})") } else { text });
    }

    /// The arguments may throw, so they are still worked out unless only they need something.
    fn silence(&self, call: Node, part: &mut Part) {
        let Some(arguments) = call.field("arguments") else { return };
        let mut own = Part::default();
        arguments.children().for_each(|argument| self.collect(argument, &[], &mut own));
        part.edit(call.start()..arguments.start(), "millicore.nothing");
        let emptied = Edit::new(arguments.span(), format!("({})", line_breaks(arguments.text())));
        part.cuts.push((emptied, self.namespace.costs(own.needs)));
        part.cuts.extend(own.cuts);
        part.edits.extend(own.edits);
    }
}

/// What stands in for an absent package notices every use but these.
fn is_only_compared(name: Node) -> bool {
    let kinds =
        ["binary_expression", "unary_expression", "switch_case", "parenthesized_expression"];
    let is_instance_check = name.parent().has_token("instanceof");
    (name.parent().is_any(&kinds) || name.field_name() == "condition") && !is_instance_check
}

fn members_of(object: Node) -> Option<Key> {
    names_to(object).pop().map(|name| Key::MembersOf(name.to_owned()))
}
