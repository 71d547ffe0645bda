//! The parts of one Rust module.

use std::path::Path;

use super::layout::Implementers;
use super::paths::{Home, Module, STANDARD, leaves, segments};
use super::table::{attributes_of, is_for_tests};
use super::uses::collect;
use super::{attributes, errors, known, snafu};
use crate::source::outline::{Key, Part};
use crate::source::tree::Node;

/// What follows one of these in a macro's input is likely a name that the macro defines.
const DEFINERS: [&str; 7] = ["ref", "static", "const", "fn", "struct", "enum", "type"];
const METHODS: [&str; 2] = ["function_item", "function_signature_item"];
const WITHOUT_TRAITS: [&str; 5] = ["env", "fs", "net", "path", "process"];

pub(super) fn parts(body: Node, module: &Module, implementers: &Implementers) -> Vec<Part> {
    let scope = module.scope;
    // A module is compiled only if its parent declares it.
    let parent = scope.parent().zip(scope.file_name()).filter(|_| scope != module.around.top);
    let declared = parent.map(|(parent, name)| Key::export(parent, &name.to_string_lossy()));
    let mut parts = vec![Part::link(vec![Key::Scope(scope.to_owned())], Vec::from_iter(declared))];
    for item in body.children().filter(|it| !it.is_any(&["attribute_item", "shebang"])) {
        let mut part = Part::at(attributes::span_of(item));
        let name = item.field_text("name");
        match item.kind() {
            _ if is_for_tests(item) => {}
            "extern_crate_declaration" if STANDARD.contains(&name) => {
                part.provides.push(Key::Scope(scope.to_owned()));
                collect(item, &[], module, &mut part);
            }
            "extern_crate_declaration" if item.field("alias").is_none() => {
                part.provides.extend(known::unlisted_names(name).iter().map(|it| Key::member(it)));
                part.needs.push(Key::Package(name.to_owned()));
            }
            "inner_attribute_item" | "extern_crate_declaration" | "empty_statement" => {}
            "use_declaration" => parts.extend(imports(item, module)),
            "impl_item" => parts.extend(implementation(item, module, &mut part)),
            "mod_item" => {
                part.provides.push(Key::export(scope, name));
                part.needs.push(Key::Scope(scope.join(name)));
                let has_macros = attributes_of(item).iter().any(|it| it.text() == "#[macro_use]");
                part.provides.extend(has_macros.then(|| Key::Scope(scope.to_owned())));
                // What the handler reaches is wanted under any feature.
                let conditions =
                    attributes_of(item).into_iter().filter(|it| it.text().contains("feature"));
                conditions.for_each(|condition| part.replace(condition, ""));
            }
            "trait_item" => parts.extend(declaration_of_trait(item, module, &mut part)),
            "struct_item" | "enum_item" => parts.extend(data_type(item, module, &mut part)),
            _ => {
                part.provides.extend(defined_by(item, scope));
                collect(item, &[], module, &mut part);
            }
        }
        // Any file of the crate may implement something for a type.
        if item.is_any(&["struct_item", "enum_item", "trait_item", "type_item", "union_item"]) {
            part.needs.push(Key::constructed(name));
            part.needs
                .extend(implementers.get(name).into_iter().flatten().cloned().map(Key::Scope));
        }
        parts.push(part);
    }
    parts
}

fn defined_by(item: Node, scope: &Path) -> Vec<Key> {
    let mut keys = Vec::from_iter(item.field("name").map(|name| Key::export(scope, name.text())));
    match item.kind() {
        // Neither need be named where it is used.
        "ERROR" => keys.extend(Key::of_unparsed(item, |name| Key::export(scope, name))),
        "macro_definition" => keys.push(Key::member(item.field_text("name"))),
        "trait_item" => {
            keys.extend(item.within("body").map(|it| Key::member(it.field_text("name"))))
        }
        "macro_invocation" | "expression_statement" => {
            let words: Vec<&str> = item
                .text()
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|it| !it.is_empty())
                .collect();
            let defined =
                words.windows(2).filter(|pair| DEFINERS.contains(&pair[0])).map(|pair| pair[1]);
            let mut names: Vec<&str> = defined.collect();
            if names.is_empty() {
                names.extend(words.iter().skip(1).take(1));
            }
            keys.extend(names.into_iter().map(|name| Key::export(scope, name)));
        }
        _ => {}
    }
    keys
}

/// A `use` gives way to one for each of its names that is needed. A trait is used without being
/// named, so a name is also kept if what it leads to is there anyway.
fn imports(item: Node, module: &Module) -> Vec<Part> {
    let at = attributes::span_of(item).start;
    let conditions = attributes_of(item).into_iter().filter(|it| it.text().starts_with("#[cfg("));
    let lead = conditions
        .chain(item.child("visibility_modifier"))
        .map(Node::text)
        .collect::<Vec<_>>()
        .join(" ");
    let always = Key::Scope(module.scope.to_owned());
    let mut parts = Vec::new();
    for leaf in leaves(item) {
        let path = leaf.path.join("::");
        let is_glob = leaf.binding == "*";
        let text = match is_glob {
            true => format!("{lead} use {path}::*;"),
            false => format!("{lead} use {path} as {};", leaf.binding),
        };
        let present = match module.origin(&leaf.path) {
            Home::Foreign(name) => Key::Package(name),
            // A whole crate under another name.
            Home::Unknown if leaf.path.len() == 1 && !is_glob => Key::Package(path),
            // No computation needs a trait of these, and their mere import would look impure.
            Home::Standard
                if leaf.path.iter().any(|it| WITHOUT_TRAITS.contains(it)) && !is_glob =>
            {
                Key::export(module.scope, leaf.binding)
            }
            Home::Own(steps)
                if leaf
                    .path
                    .last()
                    .is_some_and(|it| !is_glob || it.starts_with(char::is_uppercase)) =>
            {
                steps.last().map_or(always.clone(), |(scope, name)| Key::export(scope, name))
            }
            _ => always.clone(),
        };
        let mut provides = vec![Key::export(module.scope, leaf.binding)];
        let may_be_trait = known::may_be_trait(&leaf.path);
        if let Some(krate) = leaf.path.first().filter(|_| is_glob) {
            provides.extend(
                known::unlisted_names(krate).iter().map(|it| Key::export(module.scope, it)),
            );
        }
        if may_be_trait || is_glob || present == always {
            provides.push(present);
        }
        let mut part = Part::insertion(at, text, provides, module.needs(&leaf.path));
        // The variants of an enum come in without its name.
        if is_glob && may_be_trait {
            part.provides.push(always.clone());
        }
        parts.push(part);
    }
    parts
}

/// Only the methods that something names are kept, here as in its implementations.
fn declaration_of_trait(item: Node, module: &Module, whole: &mut Part) -> Vec<Part> {
    let methods = Vec::from_iter(item.within("body").filter(|it| it.is_any(&METHODS)));
    whole.provides.extend(defined_by(item, module.scope));
    collect(item, &methods, module, whole);
    methods.iter().map(|method| member(*method, Vec::new(), module)).collect()
}

/// That of another project's trait is kept whole, and of any other the members that something names.
fn implementation(item: Node, module: &Module, whole: &mut Part) -> Vec<Part> {
    let heads =
        item.field("trait").into_iter().chain(item.field("type")).flat_map(Node::descendants);
    let is_path = |it: &Node| {
        it.is_any(&["type_identifier", "scoped_type_identifier"])
            && !it.parent().kind().starts_with("scoped")
    };
    for path in heads.filter(is_path).map(segments) {
        match module.origin(&path) {
            Home::Own(steps) => {
                whole.only_with.extend(steps.last().map(|(_, name)| Key::constructed(name)))
            }
            Home::Foreign(name) => whole.only_with.push(Key::Package(name)),
            Home::Standard | Home::Unknown => {}
        }
    }
    if whole.only_with.is_empty() {
        let name =
            item.field("type").and_then(|it| segments(it).first().copied()).unwrap_or_default();
        whole.only_with.push(Key::constructed(name));
    }
    whole.provides = whole.only_with.clone();
    let origin = item.field("trait").map(|name| module.origin(&segments(name)));
    let is_member = |it: &Node| match origin {
        None => it.field("name").is_some() || it.is_error(),
        Some(Home::Own(_)) => it.is_any(&METHODS),
        Some(_) => false,
    };
    let members: Vec<Node> = item.within("body").filter(is_member).collect();
    collect(item, &members, module, whole);
    // A glob may have brought in one of the project's own traits, which must then keep these.
    if matches!(origin, Some(Home::Unknown | Home::Foreign(_))) {
        let methods = item.within("body").filter(|it| it.is_any(&METHODS));
        whole.needs.extend(methods.map(|it| Key::member(it.field_text("name"))));
    }
    members.iter().map(|node| member(*node, whole.only_with.clone(), module)).collect()
}

fn member(node: Node, only_with: Vec<Key>, module: &Module) -> Part {
    let mut part = Part { only_with, ..Part::at(attributes::span_of(node)) };
    if !is_for_tests(node) {
        part.provides.push(Key::member(node.field_text("name")));
        part.provides.extend(Key::of_unparsed(node, Key::member));
    }
    collect(node, &[], module, &mut part);
    part
}

/// The standard modules of a member's types whose mere mention looks impure.
fn impure_modules<'a>(member: Node<'a>, module: &Module<'a>) -> impl Iterator<Item = &'a str> {
    let types =
        member.descendants().filter(|it| it.is_any(&["type_identifier", "scoped_type_identifier"]));
    let paths = types.map(|it| module.in_full(&segments(it)));
    let standard = paths.filter(|path| path.first().is_some_and(|it| STANDARD.contains(it)));
    standard.flatten().filter(|step| WITHOUT_TRAITS.contains(step))
}

/// A field or a variant that holds another crate's type, or one such as `PathBuf`, is kept only if
/// it is named, or that crate or module is there anyway.
fn data_type(item: Node, module: &Module, whole: &mut Part) -> Vec<Part> {
    let own = Key::export(module.scope, item.field_text("name"));
    let members: Vec<Node> = item
        .within("body")
        .filter(|it| it.is_any(&["field_declaration", "enum_variant"]))
        .collect();
    whole.provides.push(own.clone());
    collect(item, &members, module, whole);
    let is_error = errors::is_derived(item);
    if is_error {
        whole.insert(item.end(), errors::traits(item));
        whole.needs.push(Key::Inside(module.scope.to_owned(), item.start()));
        if let Some(conversion) = errors::conversion(item, item) {
            whole.insert(item.end(), conversion);
            whole.needs.extend(members.iter().map(|it| Key::member(it.field_text("name"))));
        }
    }
    let is_foreign = |key: &&Key| match key {
        Key::Export(scope, _) => !scope.starts_with(&module.around.top),
        _ => matches!(key, Key::Package(_)),
    };

    let mut parts = Vec::new();
    for member in members {
        let mut part =
            Part { only_with: vec![own.clone()], ..Part::at(attributes::span_of(member)) };
        collect(member, &[], module, &mut part);
        let mut provides: Vec<Key> = part.needs.iter().filter(is_foreign).cloned().collect();
        provides.extend(impure_modules(member, module).map(Key::member));
        provides.push(if provides.is_empty() {
            own.clone()
        } else {
            Key::member(member.field_text("name"))
        });
        if is_error {
            part.needs.push(Key::Inside(module.scope.to_owned(), member.start()));
            part.insert(item.end(), errors::conversion(item, member).unwrap_or_default());
        }
        parts.push(Part { provides, ..part });
    }
    parts.extend(snafu::parts(item, module));
    parts
}
