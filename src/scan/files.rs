//! Which files are searched: a repository's own source, without what is ignored, vendored,
//! generated or only a test.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ignore::gitignore::Gitignore;
use regex::bytes::Regex;

use super::foreign::{self, Foreign};
use crate::adapter::{LANGUAGES, Language};
use crate::chart::chart_of;
use crate::error::Error;
use crate::exclusion::is_excluded;
use crate::files::shown;
use crate::git::Ignoring;
use crate::pattern::pattern;
use crate::printable::printable;
use crate::{boundary, git, source};

const FOLDERS_LEFT_OUT: &str = ".git .hg .next .tox .venv .yarn __fixtures__ __generated__ \
    __mocks__ __tests__ _static bower_components cypress dist e2e e2e-tests fixtures generated \
    integration-tests mock mocks node_modules site-packages test testdata tests third-party third_party \
    thirdparty vendor vendored venv";
/// In MiB. Nobody writes more by hand.
const LARGEST_FILE: u64 = 1;
/// In bytes, on average.
const LONGEST_LINES: usize = 400;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Runnable(&'static Language),
    Foreign(&'static Foreign),
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Runnable(language) => language.name,
            Self::Foreign(language) => language.name,
        }
    }
}

pub(super) struct SourceFile {
    /// Absolute.
    pub path: PathBuf,
    pub kind: Kind,
    /// Whether the user gave this very file, which is then searched whatever it is.
    pub is_named: bool,
}

/// A file or folder that was not searched, or not all of it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Skipped {
    /// The end of a sentence that starts with the path.
    pub why: String,
    pub path: PathBuf,
    pub line: Option<usize>,
    /// Whether what surrounds that line looks like a handler, and is no candidate.
    pub(super) may_hide_handler: bool,
}

impl Skipped {
    pub(super) fn new(path: &Path, why: impl Into<String>) -> Self {
        Self { why: why.into(), path: path.to_owned(), line: None, may_hide_handler: false }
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
    pub files: Vec<SourceFile>,
    pub skipped: Vec<Skipped>,
    pub errors: Vec<Error>,
    pub notes: Vec<String>,
}

/// `roots` are absolute.
pub(super) fn collect(roots: &[PathBuf], excluded: &Gitignore, ignoring: Ignoring) -> Collected {
    let mut all = Collected::default();
    let source =
        |path: PathBuf, is_named| kind_of(&path).map(|kind| SourceFile { path, kind, is_named });
    for root in roots.iter().filter(|root| !is_excluded(excluded, root)) {
        if !root.is_dir() {
            all.files.extend(source(root.clone(), true).filter(|_| root.is_file()));
            continue;
        }
        let excluded = excluded.clone();
        let listing = git::list(root, ignoring, move |path: &Path, is_folder| {
            !is_left_out(&path.file_name().unwrap_or_default().to_string_lossy(), is_folder)
                && !excluded.matched(path, is_folder).is_ignore()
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

impl SourceFile {
    /// `None` for a file that says it is generated.
    pub fn read(&self) -> Result<Option<String>, Unread> {
        static GENERATED: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"@generated|(?i:generated.*do not (edit|modify))"));
        let skipped = |why: String| Unread::Skipped(Skipped::new(&self.path, why));
        let size = fs::metadata(&self.path).map_or(0, |about| about.len());
        if size > LARGEST_FILE << 20 && !self.is_named {
            return Err(skipped(format!("is larger than {LARGEST_FILE} MiB")));
        }
        let text = source::read(&self.path).map_err(Unread::Failed)?;
        if self.is_named {
            Ok(Some(text))
        } else if GENERATED.is_match(&text.as_bytes()[..text.len().min(2000)]) {
            Ok(None)
        } else if text.len() > LONGEST_LINES * (text.lines().count() + 4) {
            Err(skipped("is minified".to_owned()))
        } else {
            Ok(Some(text))
        }
    }
}

fn is_left_out(name: &str, is_folder: bool) -> bool {
    static TEST_OR_GENERATED: LazyLock<Regex> = LazyLock::new(|| {
        let starts = r"^(test_|zz_generated|conftest\.|tests?\.|jquery[.-])";
        let ends = r"([._-](test|tests|spec|stories|cy|d|pb|pb2|gen)|[a-z](Test|Tests|IT))\.\w+$";
        // A bundler names its output by a digest.
        pattern(&[starts, ends, "[0-9a-f]{16}"].join("|"))
    });
    match is_folder {
        true => FOLDERS_LEFT_OUT.split(' ').any(|folder| folder == name),
        false => TEST_OR_GENERATED.is_match(name.as_bytes()),
    }
}

/// No link is followed. What one leads to within the same folder is searched in its own place.
fn link(path: &Path, root: &Path) -> Option<Skipped> {
    let why = match path.canonicalize() {
        Ok(target) if path.starts_with(&target) => "is a link that loops",
        Ok(target) if target.starts_with(root) => return None,
        Ok(target) if target.is_file() && kind_of(path).is_none() => return None,
        Ok(_) => "is a link to another place",
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return None,
        Err(_) => "is a link that loops",
    };
    Some(Skipped::new(path, why))
}

pub(super) fn kind_of(path: &Path) -> Option<Kind> {
    let extension = match path.extension() {
        Some(extension) => extension.to_str()?,
        None => extension_for_script(path)?,
    };
    match LANGUAGES.into_iter().find(|language| language.extensions.contains(&extension)) {
        Some(language) if language.syntax.is_none() => {
            chart_of(path).map(|_| Kind::Runnable(language))
        }
        Some(language) => Some(Kind::Runnable(language)),
        None => foreign::of_extension(extension).map(Kind::Foreign),
    }
}

/// What a file with no extension would have, by its `#!` line.
fn extension_for_script(path: &Path) -> Option<&'static str> {
    let mut start = [0; 64];
    boundary::has_file(path).then_some(())?;
    let length = File::open(path).ok()?.read(&mut start).ok()?;
    let line = String::from_utf8_lossy(start[..length].strip_prefix(b"#!")?).into_owned();
    line.lines().next()?.split(['/', ' ']).find_map(|word| {
        match word.trim_end_matches(|c: char| c == '.' || c.is_numeric()) {
            "bash" | "sh" => Some("sh"),
            "python" => Some("py"),
            "ruby" => Some("rb"),
            "perl" => Some("pl"),
            _ => None,
        }
    })
}
