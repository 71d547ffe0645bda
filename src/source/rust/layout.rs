//! The crate that a Rust file is in, and the file of each of its modules.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use super::manifest::{Dependency, Manifest};
use crate::boundary;
use crate::edit::Edit;
use crate::error::Result;
use crate::files;
use crate::source::program::Program;
use crate::source::store::{self, Store};
use crate::source::syntax::Syntax;

/// The modules whose `impl` lines have each word.
pub(super) type Implementers = HashMap<String, BTreeSet<PathBuf>>;

#[derive(Clone)]
pub(crate) struct Crate {
    /// Its `lib.rs` or `main.rs`, or a file that stands alone.
    pub root: PathBuf,
    pub manifest: Option<PathBuf>,
}

impl Crate {
    pub fn around(file: &Path) -> Self {
        let manifest =
            file.ancestors().map(|it| it.join("Cargo.toml")).find(|it| boundary::has_file(it));
        let top = manifest.as_deref().unwrap_or(file).parent().unwrap_or(file);
        let folders = file.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
        let mut roots = folders.flat_map(|folder| ["lib.rs", "main.rs"].map(|it| folder.join(it)));
        let root = roots.find(|root| root == file || declares_way_to(root, file));
        let is_own_root = file.ends_with("lib.rs") || file.ends_with("main.rs");
        Self { root: root.filter(|_| !is_own_root).unwrap_or(file.to_owned()), manifest }
    }

    /// The crate of a path dependency, and the name that code calls it by.
    pub fn library_of(dependency: &Dependency) -> Option<(String, Self)> {
        let folder = Path::new(dependency.entry.get("path")?.as_str()?);
        let manifest =
            Some(files::tidy(&folder.join("Cargo.toml"))).filter(|it| boundary::has_file(it));
        let (own_name, root) = Manifest::of(Some(manifest.as_ref()?), folder).ok()?.library()?;
        let is_renamed = dependency.entry.contains_key("package");
        Some((
            if is_renamed { dependency.name_in_code() } else { own_name },
            Self { root, manifest },
        ))
    }

    pub fn settings(&self) -> Result<Manifest> {
        Manifest::of(self.manifest.as_deref(), &self.root)
    }

    /// That of its root.
    pub fn folder(&self) -> &Path {
        self.root.parent().unwrap_or(&self.root)
    }

    /// Readies its root for a `main` of the driver's, and for the standard library.
    pub fn make_room_for_main(&self, sources: &Store, program: &mut Program) -> Result<()> {
        for item in sources.open(Syntax::Rust, &self.root)?.root().children() {
            let edit = match item.field("name") {
                Some(name) if item.is("function_item") && name.text() == "main" => {
                    Edit::new(name.span(), "millicore_unused_main")
                }
                _ if matches!(item.text(), "#![no_std]" | "#![no_main]") => {
                    Edit::new(item.span(), "")
                }
                _ => continue,
            };
            if program.keeps(&self.root, &edit.span) {
                program.edit(&self.root, edit);
            }
        }
        Ok(())
    }

    /// Scopes start at the root's own path, since a library and a program may share a folder.
    pub(super) fn scope_of(&self, file: &Path) -> PathBuf {
        let within = file.strip_prefix(self.folder()).unwrap_or(file);
        match within.parent() {
            _ if file == self.root => self.root.clone(),
            Some(folder) if file.ends_with("mod.rs") => self.root.join(folder),
            _ => self.root.join(within.with_extension("")),
        }
    }

    pub(super) fn implementers(&self, sources: &Store) -> Implementers {
        let mut implementers = Implementers::new();
        // A file that stands alone may be in any folder, however large.
        let has_modules = self.root.ends_with("lib.rs") || self.root.ends_with("main.rs");
        let entries = ignore::Walk::new(self.folder()).take_while(|_| has_modules).flatten();
        for file in entries
            .map(ignore::DirEntry::into_path)
            .filter(|it| it.extension().is_some_and(|it| it == "rs"))
            .filter(|it| *it == self.root || declares_way_to(&self.root, it))
        {
            let text = sources.text(Syntax::Rust, &file).unwrap_or_default();
            let heads = text.lines().filter(|line| line.starts_with("impl"));
            for word in
                heads.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'))
            {
                implementers.entry(word.to_owned()).or_default().insert(self.scope_of(&file));
            }
        }
        implementers
    }

    /// Where a module may be.
    pub(super) fn files_of(&self, scope: &Path) -> Vec<PathBuf> {
        match scope.strip_prefix(&self.root) {
            Ok(rest) if rest.as_os_str().is_empty() => vec![self.root.clone()],
            Ok(rest) => [rest.with_extension("rs"), rest.join("mod.rs")]
                .into_iter()
                .map(|it| self.folder().join(it))
                .filter(|it| *it != self.root)
                .collect(),
            Err(_) => Vec::new(),
        }
    }
}

fn declares_way_to(root: &Path, file: &Path) -> bool {
    let first = root.parent().and_then(|folder| file.strip_prefix(folder).ok()?.iter().next());
    let name = Path::new(first.unwrap_or_default()).with_extension("");
    let declaration =
        Regex::new(&format!(r"\bmod\s+{}\b", regex_lite::escape(&name.to_string_lossy())));
    store::read(root).is_ok_and(|text| declaration.is_ok_and(|it| it.is_match(&text)))
}
