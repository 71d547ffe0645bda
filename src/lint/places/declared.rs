//! Places that are declared for a kind of object or for some files: the built-in ones and the user's.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ignore::gitignore::Gitignore;
use serde::Deserialize;

use super::spec::Spec;
use crate::exclusion::{excluded, is_excluded};
use crate::files;

#[derive(Clone)]
pub(crate) struct Declared {
    pub spec: Spec,
    pub kind: Option<Kinds>,
    pub files: Option<Files>,
}

/// Some kinds of object. What is `None` may be anything.
#[derive(Clone)]
pub(crate) struct Kinds {
    group: Option<String>,
    kind: Option<String>,
}

impl Kinds {
    /// From `Kind`, `group/Kind` or `group/*`.
    pub fn new(text: &str) -> Self {
        let (group, kind) =
            text.rsplit_once('/').map_or((None, text), |(group, kind)| (Some(group), kind));
        Self { group: group.map(String::from), kind: (kind != "*").then(|| kind.to_owned()) }
    }
}

/// The files that globs match, as lines of a `.gitignore` in `root` would.
#[derive(Clone)]
pub(crate) struct Files {
    pub globs: Vec<String>,
    pub root: PathBuf,
    matcher: Gitignore,
}

impl Files {
    pub fn new(globs: Vec<String>, root: PathBuf) -> Result<Self, ignore::Error> {
        Ok(Self { matcher: excluded(&globs, &root)?, globs, root })
    }
}

pub(in crate::lint) static BUILT_IN: LazyLock<Vec<Declared>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        fields: Vec<toml::Table>,
    }
    let file: File = toml::from_str(include_str!("custom.toml")).expect("custom.toml is valid");
    let declared = |mut table: toml::Table| {
        let kind = table.remove("kind").and_then(|kind| kind.as_str().map(Kinds::new));
        Declared { spec: table.try_into().expect("a sound field"), kind, files: None }
    };
    file.fields.into_iter().map(declared).collect()
});

/// What an object says that it is.
#[derive(Clone, Copy)]
pub(in crate::lint) struct Identity<'a> {
    pub group: &'a str,
    pub version: &'a str,
    pub kind: &'a str,
}

impl<'a> Identity<'a> {
    pub fn new(api_version: &'a str, kind: &'a str) -> Self {
        let (group, version) = api_version.rsplit_once('/').unwrap_or(("", api_version));
        Self { group, version, kind }
    }
}

impl Declared {
    pub(in crate::lint) fn is_for_file(&self, path: Option<&Path>) -> bool {
        let matches =
            |it: &Files| path.is_some_and(|path| is_excluded(&it.matcher, &files::absolute(path)));
        self.files.as_ref().is_none_or(matches)
    }

    /// A document that is no Kubernetes object has no identity.
    pub(in crate::lint) fn is_for(&self, identity: Option<Identity>) -> bool {
        let Some(Kinds { group, kind }) = &self.kind else { return true };
        let fits = |wanted: &Option<String>, own: &str| wanted.as_ref().is_none_or(|it| it == own);
        identity.is_some_and(|it| fits(kind, it.kind) && fits(group, it.group))
    }
}
