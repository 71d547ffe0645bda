//! What some Java code needs, with its annotations left out and its logging made a no-op.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::absent::{self, Spare};
use super::imports::{Import, Roots, names_in};
use crate::source::callees::Callees;
use crate::source::chain::{names_from, names_to};
use crate::source::file::SourceFile;
use crate::source::locals::Locals;
use crate::source::logging;
use crate::source::outline::{Key, Part};
use crate::source::purity::Branches;
use crate::source::request::Request;
use crate::source::tree::Node;

pub(super) struct Uses<'a> {
    pub path: &'a Path,
    roots: &'a Roots,
    pub locals: Locals<'a>,
    pub callees: Callees<'a>,
    declared: HashSet<&'a str>,
    imports: HashMap<&'a str, Import>,
    /// The classes of its own package, and of those that it imports whole.
    neighbours: HashMap<String, PathBuf>,
    branches: Branches<'a>,
}

impl<'a> Uses<'a> {
    pub fn of(
        file: &'a SourceFile,
        roots: &'a Roots,
        request: &Request,
        branches: Branches<'a>,
    ) -> Self {
        let root = file.root();
        let mut imports = HashMap::new();
        let mut folders = Vec::new();
        for declaration in root.children().filter(|node| node.is("import_declaration")) {
            let names = names_in(declaration);
            match (roots.import(&names), names.last()) {
                (Import::OwnPackage(folder), _) => folders.push(folder),
                (import, Some(name)) if !declaration.has_token("asterisk") => {
                    drop(imports.insert(*name, import))
                }
                _ => {}
            }
        }
        folders.extend(file.path.parent().map(Path::to_owned));
        let files = folders.iter().flat_map(fs::read_dir).flatten().flatten().map(|it| it.path());
        let class_of =
            |path: &Path| Some(path.file_name()?.to_str()?.strip_suffix(".java")?.to_owned());

        let locals = locals(root);
        let mut callees = Callees::default();
        for code in root
            .descendants()
            .filter(|it| it.is_any(&["method_declaration", "constructor_declaration"]))
        {
            if let Some(body) = code.field("body") {
                callees.define(code.field_text("name"), body, &locals, None);
            }
        }
        callees.note_variables(root, &locals);
        callees.forget(request.function());
        let types = root.descendants().filter(|node| node.is_type());
        Self {
            path: &file.path,
            roots,
            locals,
            callees,
            declared: types.map(|node| node.field_text("name")).collect(),
            imports,
            neighbours: files.filter_map(|path| Some((class_of(&path)?, path))).collect(),
            branches,
        }
    }

    /// What is needed to read a bare name, which may be a class or a member.
    pub fn needs(&self, name: &str) -> Vec<Key> {
        let mut needs = vec![Key::name(self.path, name), Key::member(name)];
        if let Some(file) = self.neighbour(name) {
            needs.push(Key::name(file, name));
            needs.extend(file.parent().map(|folder| Key::Effect(folder.to_owned())));
        }
        needs
    }

    /// The package, if a type comes from outside the repository and the JDK.
    pub fn foreign_package(&self, name: &str) -> Option<&str> {
        match self.imports.get(name)? {
            Import::Foreign(package) if !self.declared.contains(name) => Some(package),
            _ => None,
        }
    }

    pub fn is_own_type(&self, name: &str) -> bool {
        let is_imported = matches!(self.imports.get(name), Some(Import::Own(..)));
        is_imported || self.declared.contains(name) || self.neighbour(name).is_some()
    }

    /// Adds to a part what `code` needs, apart from the nodes that are parts of their own.
    pub fn collect(&self, code: Node, apart: &[Node], part: &mut Part) {
        self.collect_with(self.branches, code, apart, part);
    }

    fn collect_with(&self, branches: Branches, code: Node, apart: &[Node], part: &mut Part) {
        let mut replaced_until = 0;
        code.walk(|node| {
            if node != code && node.start() >= replaced_until && !node.is_among(apart) {
                replaced_until = self.do_without(branches, node, part).unwrap_or(replaced_until);
            }
            let replacement = match node.kind() {
                _ if node.is_among(apart) || node.start() < replaced_until => return false,
                "annotation" | "marker_annotation" | "permits" | "sealed" => "",
                _ if logging::call_in(node).is_some() => "{}",
                _ if logging::asks_for_level(node) => "Boolean.FALSE",
                _ => {
                    self.read(node, part);
                    return true;
                }
            };
            part.replace(node, replacement);
            false
        });
    }

    /// Replaces a node that leads to an absent package, if it can be spared. Gives where that ends.
    fn do_without(&self, branches: Branches, node: Node, part: &mut Part) -> Option<usize> {
        let (lacking, spare) = match branches {
            Branches::Kept => return None,
            Branches::Skipped => return absent::spare(node).map(|_| node.end()),
            Branches::HaltingOn(lacking) => (lacking, absent::spare(node)?),
        };
        let package_behind = |code: Node, more: Option<Key>| {
            let mut own = Part { needs: Vec::from_iter(more), ..Part::default() };
            self.collect_with(Branches::Skipped, code, &[], &mut own);
            lacking.package_behind(&own.needs)
        };
        match spare {
            Spare::Statement => return Some(absent::halt(node, package_behind(node, None)?, part)),
            Spare::Declared => {
                package_behind(node, None).map(|_| part.replace(node, "RuntimeException"))?
            }
            Spare::Thrown(class) => {
                match package_behind(class, names_in(class).pop().map(Key::constructed)) {
                    Some(package) => absent::throw_plainly(node, class, package, part),
                    // The class is there, and something may catch it. Only its words are lacking.
                    None => absent::halt_in_place_of(node, package_behind(node, None)?, part),
                }
            }
        }
        Some(node.end())
    }

    fn read(&self, node: Node, part: &mut Part) {
        let parent = node.parent();
        let is_declared = node.field_name() == "name" && !parent.is("method_invocation");
        let is_selected = node.field_name() == "field"
            || (node.field_name() == "name" && parent.field("object").is_some());
        match node.kind() {
            "identifier" if is_selected => {
                part.needs.push(Key::member(node.text()));
                part.needs.extend(Key::picked_by(node));
            }
            // A variable does not hide a method.
            "identifier" | "type_identifier"
                if !is_declared && (node.field_name() == "name" || !self.locals.has(node)) =>
            {
                part.needs.extend(self.needs(node.text()));
                part.needs.extend(self.qualified(&names_from(node)));
            }
            "scoped_type_identifier" => part.needs.extend(self.qualified(&names_in(node))),
            "object_creation_expression" => {
                let class = node.field("type").map(|it| {
                    it.child("type_identifier").filter(|_| it.is("generic_type")).unwrap_or(it)
                });
                part.needs.extend(class.and_then(|it| names_in(it).pop()).map(Key::constructed));
            }
            "method_reference" if node.has_token("new") => {
                part.needs.extend(node.children().flat_map(names_to).map(Key::constructed));
            }
            // The members of a class with no name are not parts, and what they override must stay.
            "method_declaration"
                if parent.parent().is_any(&["object_creation_expression", "enum_constant"]) =>
            {
                part.needs.push(Key::member(node.field_text("name")));
            }
            // A sealed class would list subclasses that are gone.
            "modifiers" => {
                let words = node.tokens().filter(|it| it.is_any(&["sealed", "non-sealed"]));
                words.for_each(|word| part.edit(word.span(), ""));
            }
            _ => {}
        }
    }

    /// For a class that is named with its package.
    fn qualified(&self, names: &[&str]) -> Vec<Key> {
        let is_qualified =
            names.len() > 2 && names[..2].iter().all(|it| it.starts_with(char::is_lowercase));
        match is_qualified.then(|| self.roots.import(names)) {
            Some(import @ (Import::Own(..) | Import::Quantity)) => import.needs(),
            _ => Vec::new(),
        }
    }

    fn neighbour(&self, name: &str) -> Option<&PathBuf> {
        self.neighbours
            .get(name)
            .filter(|_| !self.declared.contains(name) && !self.imports.contains_key(name))
    }
}

fn locals(root: Node) -> Locals {
    let mut locals = Locals::default();
    for node in root.descendants() {
        let parent = node.parent();
        let (name, end) = match node.kind() {
            "variable_declarator" if parent.is("local_variable_declaration") => {
                (node.field("name"), parent.parent().end())
            }
            // A record's components are its fields.
            "formal_parameter" if !parent.parent().is("record_declaration") => {
                (node.field("name"), parent.parent().end())
            }
            "resource" => (node.field("name"), parent.parent().end()),
            "catch_formal_parameter" => (node.field("name"), parent.end()),
            "enhanced_for_statement" => (node.field("name"), node.end()),
            "identifier" if parent.is("inferred_parameters") => (Some(node), parent.parent().end()),
            "identifier" if node.field_name() == "parameters" => (Some(node), parent.end()),
            _ => continue,
        };
        if let Some(name) = name {
            let start = node.field("body").map_or(name.end(), Node::start);
            locals.declare(name, start..end);
        }
    }
    locals
}
