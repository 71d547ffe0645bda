//! The Go module that a package is in, and what its import paths mean.

use std::fs;
use std::path::{Path, PathBuf};

use crate::boundary;
use crate::source::store;

pub(crate) struct GoModule {
    /// The folder of its `go.mod`, or else that of the package.
    pub root: PathBuf,
    pub path: String,
    /// The version of the language that it is written in.
    pub version: Option<String>,
}

pub(super) enum Import {
    Standard,
    Own(PathBuf),
    Foreign,
}

impl GoModule {
    pub fn around(folder: &Path) -> Self {
        let root =
            folder.ancestors().find(|it| boundary::has_file(&it.join("go.mod"))).unwrap_or(folder);
        let text = store::read(&root.join("go.mod")).unwrap_or_default();
        let directive = |name: &str| {
            let mut lines = text.lines().map(str::split_whitespace);
            let value =
                lines.find_map(|mut words| words.next().filter(|it| *it == name).and(words.next()));
            value.map(|value| value.trim_matches('"').to_owned())
        };
        Self {
            root: root.to_owned(),
            path: directive("module").unwrap_or("handler".to_owned()),
            // A `go.mod` that names none means this one.
            version: directive("go").or((!text.is_empty()).then(|| "1.16".to_owned())),
        }
    }

    pub(super) fn import(&self, path: &str) -> Import {
        let own = Path::new(path).strip_prefix(&self.path).ok().map(|rest| self.root.join(rest));
        let is_in_other_module = |folder: &Path| {
            folder
                .ancestors()
                .take_while(|it| *it != self.root)
                .any(|it| it.join("go.mod").exists())
        };
        match own {
            Some(folder) if folder.is_dir() && !is_in_other_module(&folder) => {
                Import::Own(folder.components().collect())
            }
            // Its files are not lifted, so it is built where they are.
            _ if path == "embed" || path == "C" => Import::Foreign,
            _ if path.split('/').next().is_some_and(|host| host.contains('.')) => Import::Foreign,
            _ => Import::Standard,
        }
    }

    /// `None` for a package that is not the module's own.
    pub(in crate::source) fn folder_of(&self, path: &str) -> Option<PathBuf> {
        if let Import::Own(folder) = self.import(path) { Some(folder) } else { None }
    }

    /// The names by which a file may call a package that it imports without an alias.
    pub(super) fn names_of(&self, path: &str) -> Vec<String> {
        let is_version =
            |it: &&str| it.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok());
        let last = path.rsplit('/').next().unwrap_or(path);
        let word = path.rsplit('/').find(|step| !is_version(step)).unwrap_or(last);
        let word = word
            .trim_start_matches("go-")
            .trim_end_matches("-go")
            .split('.')
            .next()
            .unwrap_or(word);
        let mut names = vec![last.to_owned(), word.replace('-', "")];
        if let Import::Own(folder) = self.import(path) {
            let texts =
                sources_in(&folder).into_iter().take(1).filter_map(|it| store::read(&it).ok());
            for text in texts {
                let clause = text.lines().find_map(|line| line.strip_prefix("package "));
                names = clause
                    .and_then(|it| it.split_whitespace().next())
                    .map_or(names, |it| vec![it.to_owned()]);
            }
        }
        names
    }
}

/// Without its tests.
pub(super) fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_source = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".go") && !name.ends_with("_test.go") && !name.starts_with(['.', '_'])
    };
    let mut sources: Vec<PathBuf> = entries.filter(is_source).collect();
    sources.sort();
    sources
}
