//! The files that Compose reads together with one of them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::document::{Document, Node, read_all};
use crate::files;
use crate::lint::field::FileNumber;

/// In the order in which Compose looks for them.
const BASES: [&str; 4] =
    ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];
const OVERRIDES: [&str; 4] = [
    "compose.override.yml",
    "compose.override.yaml",
    "docker-compose.override.yml",
    "docker-compose.override.yaml",
];
const MOST_FILES: usize = 256;
const LARGEST_BYTES: u64 = 4 << 20;

pub(in crate::lint) struct Project {
    /// Of the file that is being checked.
    own_path: Option<PathBuf>,
    /// File 1 and those after it.
    pub others: Vec<ProjectFile>,
    /// The files that are merged, weakest first. They may draw on the rest.
    pub(super) stack: Vec<FileNumber>,
    /// Whether that rests on a habit of naming, and not on Compose's own rule.
    pub(super) is_guessed: bool,
}

pub(in crate::lint) struct ProjectFile {
    pub path: PathBuf,
    pub text: String,
}

/// Whether Compose reads it when it is told of no file.
pub(in crate::lint) fn has_default_name(path: &Path) -> bool {
    BASES.iter().chain(&OVERRIDES).any(|name| path.ends_with(name))
}

impl Project {
    /// Reads the files beside a Compose file, and those that any of them names.
    pub fn around(path: Option<&Path>, documents: &[Document]) -> Self {
        let own = FileNumber::default();
        let own_path = path.map(files::tidy);
        let mut project = Self {
            own_path: own_path.clone(),
            others: Vec::new(),
            stack: vec![own],
            is_guessed: false,
        };
        let Some(path) = own_path else { return project };
        let first_of = |names: [&str; 4]| {
            names.into_iter().map(|it| path.with_file_name(it)).find(|it| it.is_file())
        };
        match (first_of(BASES), first_of(OVERRIDES)) {
            (Some(base), later) if base == path => {
                let later = later.and_then(|it| project.open(it));
                project.stack.extend(later);
            }
            (Some(base), later)
                if later.as_ref() == Some(&path) || adds_to_a_service(documents) =>
            {
                project.is_guessed = later != Some(path);
                project.stack = project.open(base).into_iter().chain([own]).collect();
            }
            _ => {}
        }
        project.open_named(own, named_in(documents));
        let mut done = 0;
        while let Some(file) = project.others.get(done) {
            done += 1;
            let names = named_in(&read_all(&file.text));
            project.open_named(FileNumber(done), names);
        }
        project
    }

    /// The file that another one names.
    pub(super) fn named(&self, by: FileNumber, name: &str) -> Option<FileNumber> {
        self.number_of(&self.path_named(by, name)?)
    }

    fn path_named(&self, by: FileNumber, name: &str) -> Option<PathBuf> {
        let path = match by.0.checked_sub(1) {
            Some(index) => &self.others[index].path,
            None => self.own_path.as_ref()?,
        };
        Some(files::tidy(&path.with_file_name("").join(name)))
    }

    fn number_of(&self, path: &Path) -> Option<FileNumber> {
        let mut paths = self.own_path.iter().chain(self.others.iter().map(|file| &file.path));
        paths.position(|known| known == path).map(FileNumber)
    }

    fn open_named(&mut self, by: FileNumber, names: Vec<String>) {
        for name in names {
            self.path_named(by, &name).map(|path| self.open(path));
        }
    }

    /// A file that cannot be read leaves its services unknown. Its own check says what is wrong.
    fn open(&mut self, path: PathBuf) -> Option<FileNumber> {
        if let Some(known) = self.number_of(&path) {
            return Some(known);
        }
        let is_small =
            fs::metadata(&path).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_BYTES);
        if !is_small || self.others.len() >= MOST_FILES {
            return None;
        }
        self.others.push(ProjectFile { text: files::read_text(&path).ok()?, path });
        Some(FileNumber(self.others.len()))
    }
}

fn services<'a>(documents: &'a [Document]) -> impl Iterator<Item = Node<'a>> {
    let sections = documents.iter().filter_map(|document| document.root().get("services"));
    sections.flat_map(Node::entries).map(|entry| entry.value)
}

/// A service with nothing to run is meant to be merged with one that has.
fn adds_to_a_service(documents: &[Document]) -> bool {
    services(documents).any(|service| !service.has_any(&["image", "build", "extends", "provider"]))
}

fn named_in(documents: &[Document]) -> Vec<String> {
    let extended = services(documents).filter_map(|it| it.get("extends")?.text_of("file"));
    let included = documents.iter().flat_map(|document| included(document.root()));
    extended.chain(included).map(String::from).collect()
}

/// An item of `include` is a path, or has one or several under `path`.
pub(super) fn included(root: Node<'_>) -> impl Iterator<Item = &str> {
    let items = root.get("include").into_iter().flat_map(Node::items);
    let paths = items.map(|item| item.get("path").unwrap_or(item));
    paths.flat_map(|path| path.items().chain([path])).filter_map(Node::text)
}
