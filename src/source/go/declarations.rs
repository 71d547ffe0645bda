//! The parts of one top-level declaration in Go.

use std::iter;
use std::ops::Range;

use super::absent;
use super::module::Import;
use super::table::receiver_type;
use super::uses::{Uses, import_path};
use crate::source::aliases::ANY_VARIABLE;
use crate::source::callees::Callees;
use crate::source::effects::Effects;
use crate::source::outline::{Key, Part};
use crate::source::tree::Node;
use crate::vocabulary::GO_IMPLICIT;

pub(super) fn parts<'a>(declaration: Node<'a>, uses: &Uses, callees: &Callees<'a>) -> Vec<Part> {
    let name = declaration.field_text("name");
    let specs = |kinds: &[&str]| {
        let mut specs = Vec::new();
        declaration.walk(|node| {
            specs.extend(Some(node).filter(|node| node.is_any(kinds)));
            !node.is_any(kinds)
        });
        specs
    };
    let (members, inner) = match declaration.kind() {
        "package_clause" => return vec![absent::import(declaration, uses.file)],
        "import_declaration" => {
            let specs = specs(&["import_spec"]);
            (specs.clone(), specs.into_iter().map(|spec| import(spec, uses)).collect())
        }
        "var_declaration" => {
            let specs = specs(&["var_spec"]);
            let mut parts = Vec::new();
            for spec in &specs {
                parts.push(values(*spec, &[*spec], uses, callees));
                parts.extend(spec.fields("name").map(|name| filler(name.text(), uses, callees)));
            }
            (specs, parts)
        }
        "type_declaration" => {
            let specs = specs(&["type_spec", "type_alias"]);
            (specs.clone(), specs.into_iter().flat_map(|spec| of_type(spec, uses)).collect())
        }
        // The constants of a group may count on from each other.
        "const_declaration" => {
            return vec![values(declaration, &specs(&["const_spec"]), uses, callees)];
        }
        "ERROR" => {
            let mut part = values(declaration, &[], uses, callees);
            part.provides = Key::of_unparsed(declaration, |name| Key::name(uses.scope, name));
            part.provides.extend(Key::of_unparsed(declaration, Key::member));
            part.provides.extend(filled_by(declaration, uses, callees));
            return vec![part];
        }
        "function_declaration" if name == "init" => return init(declaration, uses, callees),
        _ => return vec![function(declaration, uses), filler(name, uses, callees)],
    };
    // The keyword stays with any of its specifications.
    let kept_with = members.iter().map(|spec| Key::Inside(uses.file.to_owned(), spec.start()));
    let mut parts: Vec<Part> = inner;
    for part in parts.iter_mut().filter(|part| part.only_with.is_empty() && !part.span.is_empty()) {
        let own = members.get(members.partition_point(|spec| spec.start() < part.span.start));
        part.needs.extend(own.map(|spec| Key::Inside(uses.file.to_owned(), spec.start())));
    }
    parts.push(Part { provides: kept_with.collect(), ..Part::at(extent(declaration)) });
    parts
}

/// With any directive such as `//go:embed` before it, and any semicolon after it.
fn extent(node: Node) -> Range<usize> {
    let earlier = iter::successors(node.previous_token(), |token| token.previous_token());
    let comments = earlier.take_while(|token| token.is_comment() || token.text().trim().is_empty());
    let first = comments.filter(|comment| comment.text().starts_with("//go:")).last();
    first.map_or(node.start(), |comment| comment.start())
        ..node.next_token().filter(|it| it.is(";")).unwrap_or(node).end()
}

fn import(spec: Node, uses: &Uses) -> Part {
    let path = import_path(spec);
    let mut part = Part { provides: vec![Key::name(uses.file, path)], ..Part::at(extent(spec)) };
    match uses.module.import(path) {
        Import::Foreign => part.needs.push(Key::Package(path.to_owned())),
        Import::Own(folder) if spec.field_text("name") == "_" => {
            part.provides = vec![Key::Effect(folder)];
        }
        Import::Own(folder) => part.needs.push(Key::Scope(folder)),
        Import::Standard => {}
    }
    // A file that embeds imports this only for its effect.
    if path == "embed" && spec.field_text("name") == "_" {
        part.provides.push(Key::Package(path.to_owned()));
    }
    part
}

fn values<'a>(whole: Node<'a>, specs: &[Node], uses: &Uses, callees: &Callees<'a>) -> Part {
    let mut part = Part::at(extent(whole));
    for name in specs.iter().flat_map(|spec| spec.fields("name")).filter(|it| it.text() != "_") {
        part.provides
            .extend([Key::name(uses.scope, name.text()), Key::export(uses.scope, name.text())]);
    }
    if whole.is("var_spec") {
        let names = whole.fields("name").map(Node::text).filter(|name| *name != "_");
        part.needs.extend(names.map(Key::filler));
        part.provides.extend(filled_by(whole, uses, callees));
    }
    if whole.is("var_spec")
        && whole.field("value").is_none()
        && extent(whole.parent()).start < whole.parent().start()
    {
        part.needs.push(Key::Package("embed".to_owned()));
    }
    uses.collect(whole, &[], &mut part);
    part
}

fn function(declaration: Node, uses: &Uses) -> Part {
    let name = declaration.field_text("name");
    let mut part = Part::at(extent(declaration));
    match receiver_type(declaration) {
        Some(receiver) if GO_IMPLICIT.contains(name) => {
            part.provides.push(Key::name(uses.scope, receiver))
        }
        Some(receiver) => {
            part.provides.extend([Key::member(name), Key::EveryMember]);
            part.only_with.push(Key::name(uses.scope, receiver));
        }
        None => part.provides.push(Key::name(uses.scope, name)),
    }
    uses.collect(declaration, &[], &mut part);
    part
}

/// Its statements are parts of their own, unless they may share a variable.
fn init<'a>(declaration: Node<'a>, uses: &Uses, callees: &Callees<'a>) -> Vec<Part> {
    let Some(body) = declaration.field("body") else { return Vec::new() };
    let mut lines: Vec<Node> =
        body.child("statement_list").into_iter().flat_map(Node::children).collect();
    if lines.iter().any(|line| line.kind().ends_with("_declaration")) {
        lines.clear();
    }
    let part = |code: Node, effects_of: Node<'a>, apart: &[Node]| {
        let mut part =
            Part { provides: filled_by(effects_of, uses, callees), ..Part::at(extent(code)) };
        uses.collect(code, apart, &mut part);
        part.needs.push(Key::Effect(uses.scope.to_owned()));
        part
    };
    let mut parts: Vec<Part> = lines.iter().map(|line| part(*line, *line, &[])).collect();
    parts.push(part(declaration, body, &lines));
    parts
}

/// Any package's `init` may fill a table here by calling this function.
fn filler(name: &str, uses: &Uses, callees: &Callees) -> Part {
    let (effects, called) = callees.first_step_of(name);
    let mut reached = filled(&effects, uses);
    reached.extend(callees.returned_by(name).iter().chain(&called).map(|name| Key::filler(name)));
    Part::link(reached, vec![Key::filler(name)])
}

/// Each variable that is kept needs the `Filler` of its name.
fn filled_by<'a>(code: Node<'a>, uses: &Uses, callees: &Callees<'a>) -> Vec<Key> {
    let (effects, called) = callees.first_step(Effects::of(code, &uses.locals));
    filled(&effects, uses).into_iter().chain(called.into_iter().map(Key::filler)).collect()
}

fn filled(effects: &Effects, uses: &Uses) -> Vec<Key> {
    let key = |chain: &Vec<&str>| match &uses.needs(&[chain[0], chain.get(1).unwrap_or(&"")])[..] {
        _ if chain[0] == ANY_VARIABLE => Some(Key::Scope(uses.scope.to_owned())),
        [Key::Name(scope, name)] if scope == uses.scope => Some(Key::filler(name)),
        [_, Key::Name(_, name)] => Some(Key::filler(name)),
        _ => None,
    };
    effects.changed().filter_map(key).collect()
}

/// Of a struct, the fields of other types than Go's own are kept only if something names them.
fn of_type(spec: Node, uses: &Uses) -> Vec<Part> {
    let name = spec.field_text("name");
    let own = Key::name(uses.scope, name);
    let list = spec.field("type").and_then(|it| it.child("field_declaration_list"));
    let is_apart = |field: &Node| field.field("type").is_some_and(|it| !uses.is_standard(it));
    let fields: Vec<Node> = list.into_iter().flat_map(Node::children).filter(is_apart).collect();
    let mut whole = Part { provides: vec![own.clone()], ..Part::at(extent(spec)) };
    uses.collect(spec, &fields, &mut whole);

    let mut parts = vec![whole];
    for field in fields {
        let mut provides: Vec<Key> =
            field.fields("name").map(|it| Key::member(it.text())).collect();
        if provides.is_empty() {
            // An embedded type brings its members, which are not known if it is another package's.
            let embedded = field.field("type").filter(|it| it.is("qualified_type"));
            provides.push(embedded.map_or(own.clone(), |it| Key::member(it.field_text("name"))));
        }
        provides.push(Key::constructed(name));
        let mut part = Part { provides, only_with: vec![own.clone()], ..Part::at(extent(field)) };
        uses.collect(field, &[], &mut part);
        parts.push(part);
    }
    parts
}
