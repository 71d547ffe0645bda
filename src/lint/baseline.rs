//! Leaves out the findings that an older copy of the files has too.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::linted::Linted;
use super::options::Options;
use super::places::{Declared, Files};
use super::run::lint;
use super::walk;
use crate::files;
use crate::finding::{Finding, Subject};
use crate::git::Ignoring;

/// The top of the working tree, and of a copy of it as it was.
pub(crate) struct Baseline<'a> {
    pub tree: &'a Path,
    pub copy: &'a Path,
}

/// What stays the same when lines, list items or whole objects move.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    /// In the working tree. It is left out to find what has moved to another file.
    file: Option<PathBuf>,
    words: String,
}

impl Baseline<'_> {
    /// `linted` is what `paths` come to in the working tree.
    pub fn subtract(&self, linted: &mut Linted, paths: &[PathBuf], options: &Options) {
        if linted.findings.is_empty() {
            return;
        }
        let old_options = Options {
            rules: options.rules.clone(),
            fields: self.moved(&options.fields),
            render: options.render.clone(),
            ignoring: Ignoring::Nothing,
            ..Options::default()
        };
        let mut old = lint(&self.old_paths(paths, &old_options), &old_options).findings;
        old.retain(|finding| !options.excludes(&self.file_of(finding)));
        let count = linted.findings.len();
        // Those that are most alike are paired first.
        for (minds_file, minds_names) in [(true, true), (false, true), (true, false)] {
            let identity = |finding: &Finding| Identity {
                file: minds_file.then(|| self.file_of(finding)),
                words: words(finding, minds_names),
            };
            let mut unmatched = HashMap::<_, Vec<Finding>>::new();
            old.drain(..).for_each(|it| unmatched.entry(identity(&it)).or_default().push(it));
            // Of several that are alike, each old one answers for one.
            linted
                .findings
                .retain(|it| unmatched.get_mut(&identity(it)).and_then(Vec::pop).is_none());
            old.extend(unmatched.into_values().flatten());
        }
        linted.inherited = count - linted.findings.len();
    }

    /// The same fields, for the files of the copy.
    fn moved(&self, fields: &[Declared]) -> Vec<Declared> {
        let moved = |files: &Files| {
            let root = files
                .root
                .strip_prefix(self.tree)
                .map_or(files.root.clone(), |it| self.copy.join(it));
            Files::new(files.globs.clone(), root).unwrap_or_else(|_| files.clone())
        };
        fields
            .iter()
            .map(|it| Declared { files: it.files.as_ref().map(moved), ..it.clone() })
            .collect()
    }

    /// The same paths in the copy, and the files that are gone, which may have been renamed.
    fn old_paths(&self, paths: &[PathBuf], options: &Options) -> Vec<PathBuf> {
        let in_copy = |path: &PathBuf| {
            Some(self.copy.join(path.canonicalize().ok()?.strip_prefix(self.tree).ok()?))
        };
        let same: Vec<_> = paths.iter().filter_map(in_copy).filter(|path| path.exists()).collect();
        let all = walk::collect(&[self.copy.to_owned()], options, &mut Linted::default());
        let gone =
            all.into_iter().map(|input| input.path).filter(|path| !self.in_tree(path).exists());
        same.into_iter().chain(gone).collect()
    }

    fn file_of(&self, finding: &Finding) -> PathBuf {
        self.in_tree(&files::absolute(Path::new(
            finding.location.as_ref().map_or("", |at| &at.file),
        )))
    }

    fn in_tree(&self, path: &Path) -> PathBuf {
        path.strip_prefix(self.copy).map_or(path.to_owned(), |within| self.tree.join(within))
    }
}

fn words(finding: &Finding, minds_names: bool) -> String {
    let Subject::File { object, path, names, .. } = &finding.subject else { return String::new() };
    let without_index = |part: &str| {
        part.split_once(']')
            .filter(|(it, _)| it.parse::<usize>().is_ok())
            .map_or(part, |(_, rest)| rest)
            .to_owned()
    };
    let path: String = path.split('[').map(without_index).collect();
    let names = if minds_names { names } else { "" };
    format!("{} {} {object:?} {path} {names} {}", finding.rule(), finding.severity, finding.message)
}
