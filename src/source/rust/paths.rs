//! What a path such as `units::Scale::new` means in a Rust module.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::dependencies::Dependencies;
use super::known;
use crate::source::outline::Key;
use crate::source::tree::Node;

pub(super) const STANDARD: [&str; 3] = ["std", "core", "alloc"];
const PRIMITIVES: [&str; 7] = ["i", "u", "f", "isize", "usize", "str", "char"];

/// What all the modules of a crate share.
pub(super) struct Surroundings<'a> {
    /// The crate's own scope.
    pub top: PathBuf,
    pub dependencies: Dependencies,
    /// The name of the function that is lifted.
    pub entry: &'a str,
}

pub(super) struct Module<'a> {
    pub scope: &'a Path,
    pub around: &'a Surroundings<'a>,
    /// The modules of the crate of which it imports everything.
    pub globs: Vec<PathBuf>,
    defined: HashSet<&'a str>,
    imports: HashMap<&'a str, Vec<&'a str>>,
}

/// One name of a `use`.
pub(super) struct Leaf<'a> {
    pub path: Vec<&'a str>,
    /// Its last name, its alias, `_` or `*`.
    pub binding: &'a str,
}

pub(super) enum Home {
    Standard,
    /// The scope and the name of each step within the repository.
    Own(Vec<(PathBuf, String)>),
    Foreign(String),
    /// A name of the prelude, a variable, or something that a glob brings in.
    Unknown,
}

impl<'a> Module<'a> {
    pub fn read(body: Node<'a>, scope: &'a Path, around: &'a Surroundings<'a>) -> Self {
        let leaves: Vec<Leaf> = body.children().flat_map(leaves).collect();
        let named = body.children().filter(|it| !it.is("extern_crate_declaration"));
        let mut module = Self {
            scope,
            around,
            globs: Vec::new(),
            defined: named.filter_map(|item| item.field("name")).map(Node::text).collect(),
            imports: leaves.iter().map(|leaf| (leaf.binding, leaf.path.clone())).collect(),
        };
        for leaf in leaves.iter().filter(|leaf| leaf.binding == "*") {
            if let Home::Own(steps) = module.origin(&[&leaf.path[..], &["*"]].concat()) {
                module.globs.extend(steps.last().map(|(scope, _)| scope.clone()));
            }
        }
        module
    }

    /// A path, with what its first name is imported as in the place of that name.
    pub fn in_full(&self, path: &[&'a str]) -> Vec<&'a str> {
        let mut path = path.to_vec();
        // A few steps, since imports may go round in a circle.
        for _ in 0..3 {
            match path.first().and_then(|first| self.imports.get(first)) {
                Some(full) if full.first() != path.first() => {
                    path = [&full[..], &path[1..]].concat()
                }
                _ => break,
            }
        }
        path
    }

    pub fn origin(&self, path: &[&str]) -> Home {
        let mut path = self.in_full(path);
        let Some(&first) = path.first() else { return Home::Unknown };
        let is_primitive = PRIMITIVES.contains(&first.trim_end_matches(char::is_numeric));
        let mut scope = self.scope.to_owned();
        if STANDARD.contains(&first) {
            return Home::Standard;
        } else if let Some(library) = self.library(&path) {
            scope = library.to_owned();
            path.remove(0);
        } else if !matches!(first, "crate" | "super" | "self") && !self.defined.contains(first) {
            let is_crate = (path.len() > 1 || self.imports.contains_key(first))
                && first.starts_with(char::is_lowercase)
                && !is_primitive;
            return if is_crate { Home::Foreign(known::package_of(&path)) } else { Home::Unknown };
        }
        let mut steps = Vec::new();
        for name in path {
            match name {
                "crate" => scope = self.around.top.clone(),
                "super" if scope != self.around.top => drop(scope.pop()),
                "self" | "super" => {}
                _ => {
                    steps.push((scope.clone(), name.to_owned()));
                    scope.push(name);
                }
            }
        }
        Home::Own(steps)
    }

    /// The scope of the repository's other crate that a path starts with.
    fn library(&self, path: &[&str]) -> Option<&Path> {
        let first = *path.first()?;
        let is_module = path.len() > 1 || self.imports.values().any(|it| *it == [first]);
        let library = self.around.dependencies.libraries.get(first)?;
        (is_module && !self.defined.contains(first)).then_some(&library.root)
    }

    /// What is needed to read a path.
    pub fn needs(&self, path: &[&str]) -> Vec<Key> {
        let Some(first) = path.first() else { return Vec::new() };
        let mut needs = vec![Key::export(self.scope, first)];
        needs.extend(path[1..].iter().map(|name| Key::member(name)));
        needs.extend(self.library(path).map(|top| Key::Scope(top.to_owned())));
        match self.origin(path) {
            Home::Own(steps) => {
                needs.extend(steps.iter().map(|(scope, name)| Key::export(scope, name)))
            }
            // It may also be a module that a glob brings in.
            Home::Foreign(name) => {
                for glob in self.globs.iter().filter(|_| path.len() > 1) {
                    needs.push(Key::export(&glob.join(first), path[1]));
                }
                needs.push(Key::Package(name));
            }
            Home::Standard | Home::Unknown => {}
        }
        needs
    }
}

/// Empty for any item but a `use`.
pub(super) fn leaves(item: Node) -> Vec<Leaf> {
    let mut leaves = Vec::new();
    let mut pending = Vec::new();
    pending.extend(
        item.field("argument").filter(|_| item.is("use_declaration")).map(|it| (it, Vec::new())),
    );
    while let Some((node, start)) = pending.pop() {
        let inner =
            if node.is("use_wildcard") { node.children().next() } else { node.field("path") };
        let mut path = start.clone();
        match node.kind() {
            "use_list" => pending.extend(node.children().map(|child| (child, start.clone()))),
            "scoped_use_list" => {
                path.extend(inner.map(segments).unwrap_or_default());
                pending.extend(node.field("list").map(|list| (list, path)));
            }
            "use_wildcard" | "use_as_clause" => {
                path.extend(inner.map(segments).unwrap_or_default());
                if path.len() > 1 && path.last() == Some(&"self") {
                    path.pop();
                }
                leaves.push(Leaf { path, binding: node.field("alias").map_or("*", Node::text) });
            }
            _ => {
                path.extend(
                    segments(node).into_iter().filter(|it| *it != "self" || start.is_empty()),
                );
                leaves.extend(path.last().copied().map(|binding| Leaf { path, binding }));
            }
        }
    }
    leaves.retain(|leaf| !known::is_written_out(&leaf.path));
    leaves
}

/// The names of a path, without its type arguments.
pub(super) fn segments(path: Node<'_>) -> Vec<&str> {
    let mut names = Vec::new();
    path.walk(|node| {
        let is_name = node.is_any(&[
            "identifier",
            "type_identifier",
            "crate",
            "super",
            "self",
            "primitive_type",
        ]);
        names.extend(is_name.then(|| node.text()));
        !node.is_any(&["type_arguments", "bracketed_type"])
    });
    names
}
