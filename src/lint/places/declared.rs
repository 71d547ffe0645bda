//! Places that are declared for a kind of object or for some files: the built-in ones and the user's.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ignore::gitignore::Gitignore;
use serde::Deserialize;

use super::spec::Spec;
use crate::exclusion::{excluded, is_excluded};
use crate::files;
use crate::lint::field::Selector;

#[derive(Clone)]
pub(crate) struct Declared {
    pub spec: Spec,
    pub kind: Option<Kinds>,
    pub files: Option<Files>,
}

/// Some kinds of object. What is `None` may be anything.
#[derive(Clone, Deserialize)]
#[serde(from = "String")]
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

    pub(in crate::lint) fn has(&self, identity: Identity) -> bool {
        let fits = |wanted: &Option<String>, own: &str| wanted.as_ref().is_none_or(|it| it == own);
        fits(&self.kind, identity.kind) && fits(&self.group, identity.group)
    }
}

impl From<String> for Kinds {
    fn from(text: String) -> Self {
        Self::new(&text)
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

/// Two lists of resources, of which the one may not be above the other.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::lint) struct Bounds {
    pub kind: Kinds,
    pub path: Selector,
    pub least: String,
    pub most: String,
}

#[derive(Deserialize)]
struct Custom {
    fields: Vec<toml::Table>,
    bounds: Vec<Bounds>,
}

static CUSTOM: LazyLock<Custom> =
    LazyLock::new(|| toml::from_str(include_str!("custom.toml")).expect("custom.toml is valid"));

pub(in crate::lint) static BOUNDS: LazyLock<&[Bounds]> = LazyLock::new(|| &CUSTOM.bounds);

pub(in crate::lint) static BUILT_IN: LazyLock<Vec<Declared>> = LazyLock::new(|| {
    let declared = |mut table: toml::Table| {
        let kind = table.remove("kind").and_then(|kind| kind.as_str().map(Kinds::new));
        let options = table.remove("options");
        let mut spec: Spec = table.try_into().expect("a sound field");
        if let Some(options) = options {
            spec.path = spec.path.then_options(options.try_into().expect("a list of texts"));
        }
        Declared { spec, kind, files: None }
    };
    CUSTOM.fields.iter().cloned().map(declared).collect()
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
        self.kind.as_ref().is_none_or(|kinds| identity.is_some_and(|it| kinds.has(it)))
    }
}
