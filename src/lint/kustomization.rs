//! The files that a kustomization names.

use std::path::{Path, PathBuf};

use crate::document::{Node, read_all};
use crate::files;

const NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
const PATCH_LISTS: [&str; 2] = ["patches", "patchesStrategicMerge"];
/// Those that change others come first.
const LISTS: [&str; 13] = [
    "patches",
    "patchesJson6902",
    "patchesStrategicMerge",
    "transformers",
    "replacements",
    "components",
    "configMapGenerator",
    "secretGenerator",
    "generators",
    "validators",
    "crds",
    "resources",
    "bases",
];

pub(super) struct Kustomization {
    pub path: PathBuf,
    /// Whether it is a Component or is not kustomize's at all, so that it cannot be built.
    pub is_part: bool,
    /// Files and folders.
    pub local: Vec<PathBuf>,
    pub remote: Vec<String>,
    patches: Vec<PathBuf>,
}

impl Kustomization {
    pub fn in_folder(folder: &Path) -> Option<Self> {
        let path = NAMES.iter().map(|name| folder.join(name)).find(|path| path.is_file())?;
        let text = files::read_text(&path).unwrap_or_default();
        let documents = read_all(&text);
        let roots = || documents.iter().map(|document| document.root());
        let is_remote = |name: &&str| {
            name.contains("://") || name.starts_with("git@") || name.starts_with("github.com/")
        };
        let (remote, local): (Vec<_>, Vec<_>) = roots()
            .flat_map(|root| names_in(root, &LISTS))
            .filter(|it| !it.contains('\n'))
            .partition(is_remote);
        Some(Self {
            path,
            is_part: roots()
                .any(|root| root.text_of("kind").is_some_and(|kind| kind != "Kustomization")),
            local: local.into_iter().map(|name| files::tidy(&folder.join(name))).collect(),
            patches: roots()
                .flat_map(|root| names_in(root, &PATCH_LISTS))
                .map(|name| files::tidy(&folder.join(name)))
                .collect(),
            remote: remote.into_iter().map(String::from).collect(),
        })
    }

    /// What a file is to one in its folder, or in one above.
    pub fn role_of(file: &Path) -> Option<Role> {
        let file = files::absolute(file);
        let naming = file
            .ancestors()
            .skip(1)
            .filter_map(Self::in_folder)
            .find(|it| it.local.contains(&file))?;
        Some(if naming.patches.contains(&file) { Role::Patch } else { Role::Resource })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Resource,
    Patch,
}

/// An item of a list is a path, or has one under `path`, or several under `files`.
fn names_in<'a>(root: Node<'a>, lists: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let items = lists.iter().filter_map(move |key| root.get(key)).flat_map(Node::items);
    items.flat_map(|item| {
        let listed = item.get("files").into_iter().flat_map(Node::items).filter_map(Node::text);
        // A generator's file may be written `key=path`.
        let paths = listed.map(|file| file.split_once('=').map_or(file, |(_, path)| path));
        item.text().or(item.text_of("path")).into_iter().chain(paths)
    })
}
