//! Which file of the repository a Python import may mean. A wrong guess is harmless, since a
//! lifted file is used only if Python itself picks the original.

use std::path::{Path, PathBuf};

use crate::source::namespace::Imported;
use crate::source::outline::{Key, Part};
use crate::source::tree::Node;
use crate::vocabulary::REFLECTORS;

const INIT: &str = "__init__.py";

/// The folders that an absolute import may start from, likeliest first.
pub(in crate::source) struct Finder(Vec<PathBuf>);

/// One name of an import statement.
pub(super) struct Import<'a> {
    /// `None` for a star.
    pub binding: Option<&'a str>,
    pub origin: Imported,
    /// A statement that imports this name alone.
    statement: String,
    /// The module that it loads, as it is written.
    module: String,
    /// What must be lifted for it to succeed.
    pub needs: Vec<Key>,
}

/// The same folders, for Python's own path.
pub(crate) fn import_roots(file: &Path, directory: &Path) -> Vec<PathBuf> {
    let is_package = |folder: &&Path| folder.join(INIT).is_file();
    let mut roots = Vec::from_iter(file.ancestors().skip(1).find(|it| !is_package(it)));
    roots.push(directory);
    let top = file.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(directory);
    roots.extend(
        file.ancestors().skip(1).take_while(|it| it.starts_with(top)).filter(|it| !is_package(it)),
    );
    let sources = [top.join("src")].into_iter().filter(|folder| folder.is_dir());
    roots.into_iter().map(Path::to_owned).chain(sources).collect()
}

impl Finder {
    /// `directory` is where the program is started.
    pub fn new(file: &Path, directory: &Path) -> Self {
        let mut roots = import_roots(file, directory);
        // The driver's last resort.
        roots.extend(file.parent().map(Path::to_owned));
        Self(roots)
    }

    /// The files of each step of a dotted name, such as `..units.table`.
    pub fn files(&self, importer: &Path, module: &str) -> Option<Vec<PathBuf>> {
        let dotted = module.trim_start_matches('.');
        let names: Vec<&str> =
            dotted.split('.').map(str::trim).filter(|it| !it.is_empty()).collect();
        let from = |folder: &Path| {
            let mut files = vec![folder.join(INIT)];
            for name in &names {
                files.push(submodule(files.last()?, name)?);
            }
            Some(files)
        };
        match module.len() - dotted.len() {
            0 => {
                let found = self.0.iter().filter_map(|root| Some(from(root)?.split_off(1)));
                let found: Vec<_> = found.filter(|files| *files != [importer]).collect();
                // A mere folder of that name is Python's last choice too.
                let real = found.iter().find(|files| files.iter().any(|file| file.is_file()));
                real.or(found.first()).cloned()
            }
            dots => from(importer.ancestors().nth(dots)?),
        }
    }
}

/// A folder counts as its `__init__.py`, even if it has none.
pub(in crate::source) fn submodule(package: &Path, name: &str) -> Option<PathBuf> {
    let folder = package.ends_with(INIT).then(|| package.with_file_name(name))?;
    let init = folder.join(INIT);
    let file = folder.with_extension("py");
    if init.is_file() || (folder.is_dir() && !file.is_file()) {
        Some(init)
    } else {
        file.is_file().then_some(file)
    }
}

/// The `__init__.py` of each package that a file may be imported through.
pub(super) fn packages_around(file: &Path) -> impl Iterator<Item = PathBuf> {
    file.ancestors().skip(1).map(|folder| folder.join(INIT)).filter(|init| init.is_file())
}

/// Empty for any node but an import statement.
pub(super) fn read<'a>(statement: Node<'a>, importer: &Path, finder: &Finder) -> Vec<Import<'a>> {
    if !statement.is_any(&["import_statement", "import_from_statement"]) {
        return Vec::new();
    }
    let from = statement.field("module_name").map(Node::text);
    let mut imports = Vec::new();
    for item in statement.fields("name").chain(statement.child("wildcard_import")) {
        let name = item.field("name").unwrap_or(item).text();
        let alias = item.field("alias").map(Node::text);
        let module = from.unwrap_or(name);
        let files = finder.files(importer, module).unwrap_or_default();
        let mut needs: Vec<Key> = files.iter().cloned().map(Key::Scope).collect();
        let mut loaded = module.to_owned();
        let origin = match (files.first(), files.last()) {
            (_, Some(file)) if name == "*" || (from.is_none() && alias.is_some()) => {
                Imported::Module(file.clone())
            }
            (Some(top), _) if from.is_none() => Imported::Module(top.clone()),
            (_, Some(file)) => {
                needs.push(Key::export(file, name));
                let inner = submodule(file, name);
                if inner.is_some() {
                    loaded += &format!("{}{name}", if module.ends_with('.') { "" } else { "." });
                }
                needs.extend(inner.clone().map(Key::Scope));
                inner.map_or(Imported::Item(file.clone(), name.to_owned()), Imported::Module)
            }
            _ => {
                let package = module.split('.').next().unwrap_or_default();
                needs.push(Key::Package(package.to_owned()));
                Imported::Package(package.to_owned())
            }
        };
        // Under another name, nobody can tell what it picks.
        needs.extend((alias.is_some() && REFLECTORS.contains(name)).then_some(Key::EveryMember));
        let lead = from.map(|from| format!("from {from} ")).unwrap_or_default();
        let tail = alias.map(|alias| format!(" as {alias}")).unwrap_or_default();
        imports.push(Import {
            binding: alias.or(name.split('.').next()).filter(|name| *name != "*"),
            origin,
            statement: format!("{lead}import {name}{tail}; "),
            module: loaded,
            needs,
        });
    }
    imports
}

/// A top-level import gives way to one statement for each of its names that is needed.
pub(super) fn parts(statement: Node, path: &Path, finder: &Finder) -> Vec<Part> {
    let mut parts = vec![Part::at(statement.span())];
    let at = statement.start();
    for import in read(statement, path, finder) {
        let loaded = import.needs.iter().filter(|key| matches!(key, Key::Scope(_)));
        let loaded: Vec<Key> = loaded.cloned().collect();
        let effects = loaded.iter().filter_map(|key| Some(Key::Effect(key.scope()?.to_owned())));
        let load =
            format!("__import__('importlib').import_module('{}', __package__); ", import.module);
        parts.push(Part::insertion(at, load, effects.collect(), loaded));

        // Nobody can tell what a star brings in.
        let provides = import.binding.map_or(Key::Scope(path.to_owned()), |it| Key::name(path, it));
        if let (Some(alias), Imported::Item(_, name)) = (import.binding, &import.origin) {
            parts.push(Part::link(vec![Key::constructed(alias)], vec![Key::constructed(name)]));
        }
        parts.push(Part::insertion(at, import.statement, vec![provides], import.needs));
    }
    parts
}
