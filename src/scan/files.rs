//! Which files are searched: a repository's own source, without what is ignored, vendored,
//! generated or only a test.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ignore::gitignore::Gitignore;
use regex::bytes::Regex;

use crate::error::Error;
use crate::exclusion::is_excluded;
use crate::files::shown;
use crate::git;
use crate::git::Ignoring;
use crate::pattern::pattern;
use crate::printable::printable;
use crate::source::Syntax;
use crate::vocabulary::FOLDERS_LEFT_OUT;

#[derive(Clone)]
pub(super) struct Listed {
    /// Absolute.
    pub path: PathBuf,
    pub syntax: Syntax,
    /// Whether the user gave this very file, which is then searched whatever it is.
    pub is_named: bool,
}

/// A file or folder that was not searched, or not all of it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Skipped {
    /// The end of a sentence that starts with the path.
    pub why: String,
    pub path: PathBuf,
    /// That of a statement which does not parse, and looks like a handler.
    pub line: Option<usize>,
}

impl Skipped {
    pub(super) fn new(path: &Path, why: impl Into<String>) -> Self {
        Self { why: why.into(), path: path.to_owned(), line: None }
    }

    pub fn place(&self) -> String {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        printable(&(shown(&self.path) + &line))
    }
}

/// Why a file was not searched.
pub(super) enum Unread {
    Skipped(Skipped),
    Failed(Error),
}

#[derive(Default)]
pub(super) struct Collected {
    /// Each once, in a fixed order.
    pub files: Vec<Listed>,
    pub skipped: Vec<Skipped>,
    pub errors: Vec<Error>,
    pub notes: Vec<String>,
}

/// `roots` are absolute.
pub(super) fn collect(roots: &[PathBuf], excluded: &[Gitignore], ignoring: Ignoring) -> Collected {
    let mut all = Collected::default();
    let source = |path: PathBuf, is_named| {
        Syntax::of_file(&path).map(|syntax| Listed { path, syntax, is_named })
    };
    for root in roots.iter().filter(|root| !excluded.iter().any(|globs| is_excluded(globs, root))) {
        if !root.is_dir() {
            all.files.extend(source(root.clone(), true).filter(|_| root.is_file()));
            continue;
        }
        let excluded = excluded.to_vec();
        let listing = git::list(root, ignoring, move |path: &Path, is_folder| {
            !is_left_out(&path.file_name().unwrap_or_default().to_string_lossy(), is_folder)
                && !excluded.iter().any(|globs| globs.matched(path, is_folder).is_ignore())
        });
        for file in listing.files {
            match file.is_link {
                true => all.skipped.extend(link(&file.path, root)),
                false => all.files.extend(source(file.path, false)),
            }
        }
        all.errors.extend(listing.errors);
        all.notes.extend(listing.notes);
    }
    all.files.sort_by(|a, b| (&a.path, !a.is_named).cmp(&(&b.path, !b.is_named)));
    all.files.dedup_by(|a, b| a.path == b.path);
    all
}

pub(super) fn is_left_out(name: &str, is_folder: bool) -> bool {
    static TEST_OR_GENERATED: LazyLock<Regex> = LazyLock::new(|| {
        let starts = r"^(test_|zz_generated|conftest\.|tests?\.|mocks?\.|jquery[.-])";
        let ends =
            r"([._-]tests?|\.(spec|e2e-spec|stories|cy|d|pb|gen)|_pb2?|[a-z](Test|Tests|IT))\.\w+$";
        // Elsewhere `pod_spec` is about a pod, and `code_gen` generates.
        let by_language = r"_spec\.(rb|lua)$|_gen\.go$";
        // A bundler names its output by a digest.
        pattern(&[starts, ends, by_language, "[0-9a-f]{16}"].join("|"))
    });
    match is_folder {
        true => FOLDERS_LEFT_OUT.contains(name),
        false => TEST_OR_GENERATED.is_match(name.as_bytes()),
    }
}

/// No link is followed. What one leads to within the same folder is searched in its own place.
fn link(path: &Path, root: &Path) -> Option<Skipped> {
    let why = match path.canonicalize() {
        Ok(target) if path.starts_with(&target) => "is a link that loops",
        Ok(target) if target.starts_with(root) => return None,
        Ok(target) if target.is_file() && Syntax::of_file(path).is_none() => return None,
        Ok(_) => "is a link to another place",
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return None,
        Err(_) => "is a link that loops",
    };
    Some(Skipped::new(path, why))
}
