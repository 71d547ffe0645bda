//! The folders of Terraform files, each of which is read once in a run.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::file_type::FileType;
use super::signs;
use crate::document::{HclFile, Names, Unreadable};
use crate::files;

const LARGEST_FILE_BYTES: u64 = 4 << 20;

#[derive(Default)]
pub(super) struct Modules(Mutex<HashMap<PathBuf, Arc<Module>>>);

pub(super) struct Module {
    pub folder: PathBuf,
    contents: OnceLock<Contents>,
}

#[derive(Default)]
struct Contents {
    names: Names,
    files: Vec<ModuleFile>,
}

pub(super) struct ModuleFile {
    pub path: PathBuf,
    pub text: String,
    pub parsed: HclFile,
}

impl Modules {
    pub fn at(&self, folder: &Path) -> Arc<Module> {
        let folder = files::absolute(folder);
        let unread = || Module { folder: folder.clone(), contents: OnceLock::new() };
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.entry(folder.clone()).or_insert_with(|| Arc::new(unread())).clone()
    }
}

impl Module {
    pub fn names(&self) -> &Names {
        &self.contents.get_or_init(|| self.read()).names
    }

    /// Those that have something to check.
    pub fn files(&self) -> &[ModuleFile] {
        &self.contents.get_or_init(|| self.read()).files
    }

    fn read(&self) -> Contents {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
        paths.retain(|path| {
            FileType::is_terraform(&path.to_string_lossy())
                && fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_FILE_BYTES)
        });
        paths.sort();
        let mut contents = Contents::default();
        for path in paths {
            let text = files::read_text(&path).unwrap_or_default();
            let (may_define, may_matter) = (
                text.contains("variable") || text.contains("locals"),
                signs::hcl_may_matter(&text),
            );
            let Some(Ok(mut parsed)) = (may_define || may_matter).then(|| parse(&text, &path))
            else {
                continue;
            };
            contents.names.add(std::mem::take(&mut parsed.names));
            contents.files.extend(may_matter.then_some(ModuleFile { path, text, parsed }));
        }
        contents
    }
}

pub(super) fn parse(text: &str, path: &Path) -> Result<HclFile, Unreadable> {
    match FileType::of(&path.to_string_lossy()) {
        FileType::TerraformJson => HclFile::parse_json(text),
        _ => HclFile::parse(text),
    }
}
