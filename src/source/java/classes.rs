//! A Java class, of which only the members that something names are kept.

use std::collections::HashMap;

use super::imports::names_in;
use super::table::has_modifier;
use super::uses::Uses;
use crate::edit::Edit;
use crate::source::aliases::ANY_VARIABLE;
use crate::source::chain::is_self;
use crate::source::effects::Effects;
use crate::source::locals::Locals;
use crate::source::outline::{Key, Part, Remark, line_breaks};
use crate::source::request::Request;
use crate::source::tree::Node;
use crate::vocabulary::{JAVA_IMPLICIT, JAVA_OF_INTERFACES};

const MARKERS: [&str; 2] = ["Serializable", "Cloneable"];

struct Class<'a> {
    node: Node<'a>,
    uses: &'a Uses<'a>,
    members: Vec<Node<'a>>,
    inside: Key,
    constructed: Key,
    /// Whether it extends or implements something of the JDK's.
    has_standard_base: bool,
}

pub(super) fn parts<'a>(node: Node<'a>, uses: &'a Uses<'a>, request: &Request) -> Vec<Part> {
    let name = node.field_text("name");
    let rest_of_enum = node.within("body").filter(|it| it.is("enum_body_declarations"));
    let members = node.within("body").chain(rest_of_enum.flat_map(Node::children));
    let clauses = ["superclass", "super_interfaces", "extends_interfaces"];
    let clauses: Vec<Node> = node.children().filter(|child| child.is_any(&clauses)).collect();
    let is_standard = |name| {
        !uses.is_own_type(name) && uses.foreign_package(name).is_none() && !MARKERS.contains(&name)
    };
    let class = Class {
        node,
        uses,
        members: members
            .filter(|it| !it.is_any(&["enum_constant", "enum_body_declarations"]))
            .collect(),
        inside: Key::Inside(uses.path.to_owned(), node.start()),
        constructed: Key::constructed(name),
        has_standard_base: clauses.iter().flat_map(|it| bases(*it)).map(base_name).any(is_standard),
    };

    let mut whole = Part { provides: vec![Key::name(uses.path, name)], ..Part::at(node.span()) };
    if let Some(outer) = node.ancestors().find(|it| it.is_type()) {
        whole.provides.push(Key::member(name));
        whole.only_with.push(Key::Inside(uses.path.to_owned(), outer.start()));
    }
    uses.collect(node, &[&clauses, &class.members[..]].concat(), &mut whole);
    whole.needs.push(class.inside.clone());
    if node.is_any(&["enum_declaration", "record_declaration"]) {
        whole.needs.push(class.constructed.clone());
    }
    let mut parts: Vec<Part> =
        clauses.iter().map(|clause| class.base_clause(*clause, &mut whole)).collect();
    parts.push(whole);

    let is_instance_made = uses.path == request.file.path
        && class.members.iter().any(|member| {
            member.field_text("name") == request.function() && !has_modifier(*member, "static")
        });
    let mut namesakes = HashMap::<&str, usize>::new();
    for member in &class.members {
        *namesakes.entry(member.field_text("name")).or_default() += 1;
    }
    for &member in &class.members {
        match member.kind() {
            "ERROR" => {
                let provides = [Key::of_unparsed(member, Key::member), class.filled_by(member)];
                parts.push(class.member(member, provides.concat(), &[]));
            }
            _ if member.is_type() => parts.extend(self::parts(member, uses, request)),
            "method_declaration" => {
                parts.push(class.method(member, namesakes[member.field_text("name")] > 1))
            }
            "field_declaration" | "constant_declaration" => {
                parts.push(class.field(member, is_instance_made))
            }
            "constructor_declaration" if member.within("parameters").next().is_none() => {
                parts.extend(class.plain_constructor(member));
            }
            "static_initializer" => parts.push(class.member(member, class.filled_by(member), &[])),
            "block" => {
                let provides = [class.filled_by(member), vec![class.constructed.clone()]].concat();
                parts.push(class.member(member, provides, &[]));
            }
            _ => parts.push(class.member(member, vec![class.constructed.clone()], &[])),
        }
    }
    parts
}

impl<'a> Class<'a> {
    fn member(&self, node: Node, provides: Vec<Key>, apart: &[Node]) -> Part {
        let mut part =
            Part { provides, only_with: vec![self.inside.clone()], ..Part::at(node.span()) };
        self.uses.collect(node, apart, &mut part);
        part
    }

    /// Another project's base is left out, unless the code makes instances of the class.
    fn base_clause(&self, clause: Node, whole: &mut Part) -> Part {
        let is_foreign =
            |base: &Node| names_in(*base).iter().any(|it| self.uses.foreign_package(it).is_some());
        let others: Vec<Node> =
            bases(clause).into_iter().filter(|base| !is_foreign(base)).collect();
        others.iter().for_each(|base| self.uses.collect(*base, &[], whole));
        let keyword = clause.tokens().next().filter(|_| !others.is_empty()).map_or("", Node::text);
        let texts: Vec<&str> = others.iter().map(|base| base.text()).collect();
        let edit = Edit::new(
            clause.span(),
            format!(
                "{keyword} {}{}",
                texts.join(", ").replace('\n', " "),
                line_breaks(clause.text())
            ),
        );
        whole.cuts.push((edit, vec![self.constructed.clone()]));

        let mut once_made = Part::link(vec![self.constructed.clone()], Vec::new());
        once_made.only_with.push(self.inside.clone());
        self.uses.collect(clause, &[], &mut once_made);
        once_made.needs.extend(bases(clause).into_iter().map(base_name).map(Key::constructed));
        once_made
    }

    fn method(&self, method: Node, is_overloaded: bool) -> Part {
        let name = method.field_text("name");
        let is_override =
            method.child("modifiers").is_some_and(|it| it.text().contains("@Override"));
        let mut provides = vec![Key::member(name), Key::EveryMember];
        if JAVA_IMPLICIT.contains(name) {
            provides = vec![self.constructed.clone()];
        } else if self.has_standard_base && (is_override || JAVA_OF_INTERFACES.contains(name)) {
            provides.push(self.inside.clone());
        } else if self.has_standard_base
            && has_modifier(method, "public")
            && !has_modifier(method, "static")
        {
            provides.push(self.constructed.clone());
        }
        let mut part = self.member(method, provides, &[]);
        // An overload for another project's type can only be meant if that type is in use.
        if is_overloaded {
            let types = method.field("parameters").map(names_in).unwrap_or_default();
            let packages = types.into_iter().filter_map(|name| self.uses.foreign_package(name));
            part.only_with.extend(packages.map(|package| Key::Package(package.to_owned())));
        }
        part
    }

    /// `is_instance_made` if the driver makes an instance, with no arguments.
    fn field(&self, field: Node<'a>, is_instance_made: bool) -> Part {
        let names: Vec<&str> = field.fields("declarator").map(|it| it.field_text("name")).collect();
        let mut provides: Vec<Key> = names.iter().map(|name| Key::member(name)).collect();
        provides.push(Key::EveryMember);
        // Its value may enter itself in a table.
        let is_static = has_modifier(field, "static");
        provides.extend(self.filled_by(field).into_iter().filter(|_| is_static));
        let mut part = self.member(field, provides, &[]);
        if is_static || field.fields("declarator").all(|it| it.field("value").is_some()) {
            return part;
        }
        let words = field.child("modifiers").into_iter().flat_map(Node::tokens);
        part.edits.extend(words.filter(|it| it.is("final")).map(|it| Edit::new(it.span(), "")));

        let is_set_by = |takes_arguments: bool| {
            let setters =
                self.members.iter().filter(|it| it.is_any(&["constructor_declaration", "block"]));
            let mut setters =
                setters.filter(|it| it.within("parameters").next().is_some() == takes_arguments);
            setters
                .any(|it| names.iter().any(|name| self.filled_by(*it).contains(&Key::member(name))))
        };
        let is_injected = field.child("modifiers").is_some_and(|it| it.children().next().is_some());
        let delegates = self
            .members
            .iter()
            .any(|it| it.within("parameters").next().is_none() && it.text().contains("this("));
        if is_instance_made && !is_set_by(false) && !delegates && (is_injected || is_set_by(true)) {
            let class = self.node.field_text("name");
            let why = format!(
                "the method reads the field `{}`, which only a constructor's argument or a framework \
                 sets; make the instance in --expr, as in --expr 'new {class}(...).method(value)'",
                names.join("`, `")
            );
            part.remark = Some(Remark::Objection { why, unless: self.constructed.clone() });
        }
        part
    }

    /// The driver may call this one, so each of its statements is kept only for what it sets.
    fn plain_constructor(&self, constructor: Node<'a>) -> Vec<Part> {
        let lines: Vec<Node> = constructor.within("body").collect();
        let mut parts = vec![self.member(constructor, vec![self.inside.clone()], &lines)];
        for line in lines {
            let mut provides = self.filled_by(line);
            provides.extend(line.fields("declarator").map(|it| Key::member(it.field_text("name"))));
            let is_delegation = line.is("explicit_constructor_invocation");
            provides.push(if is_delegation {
                self.inside.clone()
            } else {
                self.constructed.clone()
            });
            let mut part = self.member(line, provides, &[]);
            // A bare name may be an earlier line's.
            part.needs.extend(
                line.descendants()
                    .filter(|it| it.is("identifier") && self.uses.locals.has(*it))
                    .map(|it| Key::member(it.text())),
            );
            if is_delegation && line.within("arguments").next().is_some() {
                part.needs.push(self.constructed.clone());
            }
            parts.push(part);
        }
        parts
    }

    fn filled_by(&self, member: Node<'a>) -> Vec<Key> {
        let own = Effects::of(member, &Locals::default());
        let is_local = |name: &&str| {
            !member.parent().is("constructor_body")
                && self.uses.locals.has_at(name, member.end().saturating_sub(1))
                && !member.text().contains(&format!("this.{name}"))
        };
        // A call on a class, such as `Collections.addAll(...)`, changes only what it is given.
        let is_class =
            |name: &&str| name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
        let effects = self.uses.callees.follow(own);
        let variable_of = |chain: &Vec<&'a str>| match chain[..] {
            [class, field, ..]
                if is_class(&class) && !effects.called.contains(&vec![class, field]) =>
            {
                Some(field)
            }
            _ => chain.iter().copied().find(|name| !is_self(name)),
        };
        let roots = effects
            .changed()
            .filter_map(variable_of)
            .filter(|name| !is_local(name) && !is_class(name));
        // `unit.factor = 1` sets a field of whatever `unit` is.
        let fields = effects.assigned.iter().filter_map(|chain| chain[1..].last().copied());
        let key = |name| if name == ANY_VARIABLE { self.inside.clone() } else { Key::member(name) };
        roots.chain(fields).map(key).collect()
    }
}

fn bases(clause: Node) -> Vec<Node> {
    clause.child("type_list").unwrap_or(clause).children().collect()
}

/// Without its package or its type arguments.
fn base_name(base: Node<'_>) -> &str {
    let name = base.text().split('<').next().unwrap_or_default();
    name.rsplit('.').next().unwrap_or_default().trim()
}
