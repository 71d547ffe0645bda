//! Where quantities live in each format, the rules for them, and their repairs.

mod field;
mod file;
mod formats;
mod found;
mod law;
mod lines;
mod linted;
mod locate;
mod places;
mod read;
mod rules;
mod text;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub(crate) use law::assert_fix_is_sound;
pub(crate) use linted::Linted;
use rayon::prelude::*;
pub(crate) use rules::{Level, Rule, Rules};

use crate::error::{Context, Error};

pub(crate) const RENDER_FIRST: &str = "render first, as in `helm template . | millicore lint -`";
const EXTENSIONS: [&str; 4] = ["yaml", "yml", "json", "template"];

pub(crate) fn lint(paths: &[PathBuf], rules: &Rules, fix: bool) -> Linted {
    let mut all = Linted::default();
    let files = collect(paths, &mut all.errors);
    let lint_one = |source: &file::InputFile| source.lint(rules, fix);
    // One file is not worth starting threads for.
    let results: Vec<_> = if files.len() == 1 {
        files.iter().map(lint_one).collect()
    } else {
        files.par_iter().map(lint_one).collect()
    };
    for result in results {
        match result {
            Ok(one) => {
                all.findings.extend(one.findings);
                all.checked += one.checked;
                all.templates += one.templates;
                all.fixed += one.fixed;
            }
            Err(error) => all.errors.push(error),
        }
    }
    all
}

/// The files that the paths stand for, each once, in a fixed order.
fn collect(paths: &[PathBuf], errors: &mut Vec<Error>) -> Vec<file::InputFile> {
    let mut files = Vec::new();
    for path in paths {
        // One that cannot be opened is reported when it is read, beside the others' findings.
        if path == Path::new("-") || !path.is_dir() {
            files.push(file::InputFile { path: path.clone(), is_named: true });
            continue;
        }
        let mut walk = ignore::WalkBuilder::new(path);
        walk.hidden(false)
            .require_git(false)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(|entry| entry.file_name() != ".git");
        for entry in walk.build() {
            match entry.context("cannot list a folder").map(ignore::DirEntry::into_path) {
                Ok(path)
                    if EXTENSIONS.iter().any(|known| {
                        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(known))
                    }) && path.is_file() =>
                {
                    files.push(file::InputFile {
                        path: path.strip_prefix(".").unwrap_or(&path).to_owned(),
                        is_named: false,
                    });
                }
                Ok(_) => {}
                Err(error) => errors.push(error),
            }
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.path.canonicalize().unwrap_or(file.path.clone())));
    files
}
