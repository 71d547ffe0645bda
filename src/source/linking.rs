//! A file's imports, and which files of the repository they lead to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::file::SourceFile;
use super::model::Import;
use super::store::Store;
use super::syntax::Syntax;
use super::{go, java, javascript, python, rust, shell};

/// Where an import leads.
#[derive(Clone)]
pub(crate) enum Linked {
    /// A file or a Go package, and how many of the names after the module led to it.
    Own(PathBuf, usize),
    Foreign,
    /// Only a build would tell. The names of the files may still show it.
    Unknown,
}

pub(crate) struct Linker {
    /// Where a Python program is started.
    directory: PathBuf,
    scripts: javascript::Resolver,
    /// By the importer's folder and the module.
    known: Mutex<HashMap<(PathBuf, Syntax, String), Linked>>,
}

pub(crate) fn imports_of(file: &SourceFile) -> Vec<Import> {
    let read = match file.syntax {
        Syntax::Python => python::imports,
        Syntax::JavaScript => javascript::imports,
        Syntax::Go => go::imports,
        Syntax::Java => java::imports,
        Syntax::Rust => rust::imports,
        Syntax::Shell => shell::imports,
        Syntax::Helm | Syntax::Foreign(_) => return Vec::new(),
    };
    file.root().descendants().flat_map(read).collect()
}

/// The name of what a file exports as a whole, which its importers may call anything.
pub(crate) fn default_export(file: &SourceFile) -> Option<&str> {
    (file.syntax == Syntax::JavaScript).then(|| javascript::whole_export(file)).flatten()
}

/// The names that a statement of their own exports, which their definitions do not show. Each
/// comes with the name that it has outside.
pub(crate) fn exported_apart(file: &SourceFile) -> Vec<(&str, &str)> {
    if file.syntax == Syntax::JavaScript { javascript::exported_apart(file) } else { Vec::new() }
}

impl Linker {
    pub fn new(sources: &Store, directory: &Path) -> Self {
        let scripts = javascript::Resolver::new(sources);
        Self { directory: directory.to_owned(), scripts, known: Mutex::default() }
    }

    /// `inner` has the names that follow the module's, of which some may be modules too.
    pub fn link(&self, importer: &SourceFile, module: &str, inner: &[&str]) -> Linked {
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (importer.path.with_file_name(""), importer.syntax, module.to_owned());
        let remembered = known().get(&key).cloned();
        let mut linked = remembered.unwrap_or_else(|| self.find(importer, module));
        known().insert(key, linked.clone());
        if let (Syntax::Python, Linked::Own(file, used)) = (importer.syntax, &mut linked) {
            while let Some(deeper) = inner.get(*used).and_then(|it| python::submodule(file, it)) {
                (*file, *used) = (deeper, *used + 1);
            }
        }
        linked
    }

    fn find(&self, importer: &SourceFile, module: &str) -> Linked {
        let path = &importer.path;
        let (found, otherwise) = match importer.syntax {
            Syntax::Python => {
                let files = python::Finder::new(path, &self.directory).files(path, module);
                (files.and_then(|mut files| files.pop()), Linked::Unknown)
            }
            Syntax::JavaScript => (self.scripts.file(path, module), Linked::Unknown),
            Syntax::Go => {
                let own = go::GoModule::around(Syntax::Go.home(path));
                (own.folder_of(module), Linked::Foreign)
            }
            _ => (None, Linked::Unknown),
        };
        found.map_or(otherwise, |home| Linked::Own(home, 0))
    }
}
