//! The source files of a run, each of which is read and parsed once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::{fmt, fs};

use super::component::as_parsed;
use super::file::SourceFile;
use super::model::Function;
use super::syntax::Syntax;
use crate::error::{Context, Error, Result};
use crate::files::{self, shown};
use crate::printable::printable;

/// In MiB.
const LARGEST_FILE: u64 = 4;

type Slot = Arc<OnceLock<Result<Arc<SourceFile>>>>;

/// Its clones share what has been parsed.
#[derive(Clone, Default)]
pub(crate) struct Store {
    parsed: Arc<Mutex<HashMap<(PathBuf, Syntax), Slot>>>,
    /// The files that stand in for those on the disk, for this clone alone.
    overlay: HashMap<PathBuf, Arc<SourceFile>>,
}

impl Store {
    #[must_use]
    pub fn with_overlay(mut self, file: impl Into<Arc<SourceFile>>) -> Self {
        let file = file.into();
        self.overlay.insert(file.path.clone(), file);
        self
    }

    pub fn open(&self, syntax: Syntax, path: &Path) -> Result<Arc<SourceFile>> {
        self.open_with(syntax, path, || read(path))
    }

    /// The same for a caller that may have its text already.
    pub fn open_with(
        &self,
        syntax: Syntax,
        path: &Path,
        text: impl FnOnce() -> Result<String>,
    ) -> Result<Arc<SourceFile>> {
        if let Some(file) = self.overlay.get(path) {
            return Ok(file.clone());
        }
        let parse = || SourceFile::parse(syntax, path, &text()?).map(Arc::new);
        self.slot(syntax, path).get_or_init(parse).clone()
    }

    /// A file's text, without parsing it.
    pub fn text(&self, syntax: Syntax, path: &Path) -> Result<Arc<str>> {
        let parsed = self.slot(syntax, path).get().cloned().and_then(Result::ok);
        match self.overlay.get(path).or(parsed.as_ref()) {
            Some(file) => Ok(file.text.clone()),
            None => read(path).map(Arc::from),
        }
    }

    pub fn has(&self, path: &Path) -> bool {
        self.overlay.contains_key(path) || path.is_file()
    }

    /// A file, unless a search of its bytes, which is far quicker, shows that it lacks a name.
    pub fn open_if_it_has(
        &self,
        syntax: Syntax,
        path: &Path,
        name: &str,
    ) -> Option<Arc<SourceFile>> {
        let text = self.text(syntax, path).ok().filter(|text| text.contains(name))?;
        self.open_with(syntax, path, || Ok(text.to_string())).ok()
    }

    /// The functions of some files that a name may mean: those that have just that name, or else
    /// those whose name ends with it.
    pub fn locate(&self, syntax: Syntax, paths: &[impl AsRef<Path>], name: &str) -> Vec<Function> {
        let own_name = name.rsplit(['.', ':']).next().unwrap_or_default();
        let ending = syntax.spelt(".") + name;
        let files =
            paths.iter().filter_map(|path| self.open_if_it_has(syntax, path.as_ref(), own_name));
        let files: Vec<Arc<SourceFile>> = files.collect();
        let all = || files.iter().flat_map(|file| &file.model().functions);
        let is_exact = |function: &&Function| syntax.spelt(&function.name) == syntax.spelt(name);
        match all().any(|function| is_exact(&function)) {
            true => all().filter(is_exact).cloned().collect(),
            false => all()
                .filter(|function| syntax.spelt(&function.name).ends_with(&ending))
                .cloned()
                .collect(),
        }
    }

    fn slot(&self, syntax: Syntax, path: &Path) -> Slot {
        let mut parsed = self.parsed.lock().unwrap_or_else(PoisonError::into_inner);
        parsed.entry((path.to_owned(), syntax)).or_default().clone()
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Store")
    }
}

/// For a search of bytes, and for the settings of a project.
pub(crate) fn read(path: &Path) -> Result<String> {
    let reading = || format!("cannot read {}", printable(&shown(path)));
    let found = fs::metadata(path).context(reading())?;
    if !found.is_file() || found.len() > LARGEST_FILE << 20 {
        let why = format!("{}: it must be a source file of at most {LARGEST_FILE} MiB", reading());
        return Err(Error::unsuited(why));
    }
    Ok(as_parsed(path, &files::read(path)?))
}
