//! A change to some source files that has been verified, and its diff.

use std::ops::Range;
use std::path::{Path, PathBuf};

use similar::{Algorithm, DiffTag, TextDiff};

use crate::boundary::repository_of;
use crate::corpus::Case;
use crate::edit::Edit;
use crate::error::{Error, Result};
use crate::files::{self, shown};
use crate::printable::printable;

/// Handlers that share a file share a patch, so that each patch applies by itself.
pub(crate) struct Patch {
    pub files: Vec<FileChange>,
    pub mends: Vec<Mend>,
    pub is_applied: bool,
}

pub(crate) struct FileChange {
    pub path: PathBuf,
    /// As it is on the disk, with any byte order mark.
    pub before: String,
    pub after: String,
}

/// What a patch does for one handler.
pub(crate) struct Mend {
    pub name: String,
    /// Where the handler is before the patch.
    pub file: String,
    pub line: usize,
    /// Each is the end of a sentence that starts with "It now".
    pub moves: Vec<String>,
    /// The inputs that had an answer, and are now refused.
    pub newly_refused: Vec<Case>,
    /// On how many inputs it was verified.
    pub inputs: usize,
}

/// Some whole lines, counted from 0, and the text that takes their place.
pub(crate) struct Hunk {
    pub lines: Range<usize>,
    pub edit: Edit,
}

impl Patch {
    /// For `git apply`.
    pub fn diff(&self) -> String {
        self.files.iter().map(FileChange::diff).collect()
    }

    /// The same for people: without git's own line, and with nothing for a terminal to obey.
    pub fn shown_lines(&self) -> Vec<String> {
        let diff = self.diff();
        let lines = diff.lines().filter(|line| !line.starts_with("diff --git "));
        lines
            .map(|line| {
                Vec::from_iter(line.trim_end_matches('\t').split('\t').map(printable)).join("\t")
            })
            .collect()
    }

    /// Writes no file unless each is still as it was read.
    pub fn apply(&mut self) -> Result<()> {
        for FileChange { path, before, .. } in &self.files {
            if files::read(path)? != before.as_bytes() {
                return Err(changed_meanwhile(path));
            }
        }
        for (done, file) in self.files.iter().enumerate() {
            if let Err(error) = files::rewrite(&file.path, file.after.as_bytes()) {
                // Only the whole patch has been verified.
                for written in &self.files[..done] {
                    files::rewrite(&written.path, written.before.as_bytes())?;
                }
                return Err(error);
            }
        }
        self.is_applied = true;
        Ok(())
    }
}

pub(crate) fn changed_meanwhile(path: &Path) -> Error {
    let file = printable(&shown(path));
    format!("{file} changed while millicore ran, and is left alone; run the command again").into()
}

impl FileChange {
    /// From the top of its repository.
    pub fn name(&self) -> String {
        let within = repository_of(&self.path).and_then(|top| self.path.strip_prefix(top).ok());
        let name = within.map_or_else(|| shown(&self.path), |it| it.to_string_lossy().into_owned());
        name.trim_start_matches('/').to_owned()
    }

    fn diff(&self) -> String {
        let [old, new] = ["a", "b"].map(|side| as_git_names(&format!("{side}/{}", self.name())));
        // Without a tab, the name would end at its first space.
        let end = if old.contains(' ') { "\t" } else { "" };
        let (before, after) = (lines_of(&self.before), lines_of(&self.after));
        let diff = TextDiff::configure().diff_slices(&before, &after);
        let mut text = format!("diff --git {old} {new}\n--- {old}{end}\n+++ {new}{end}\n");
        for hunk in diff.unified_diff().iter_hunks() {
            text += &format!("{}\n", hunk.header());
            for change in hunk.iter_changes() {
                let is_ended = change.value().ends_with('\n');
                let end = if is_ended { "" } else { "\n\\ No newline at end of file\n" };
                text += &format!("{}{}{end}", change.tag(), change.value());
            }
        }
        text
    }
}

fn as_git_names(path: &str) -> String {
    let is_plain = |it: char| {
        !"\"\\".contains(it) && printable(&it.to_string()).len() == it.len_utf8() && it != '\n'
    };
    let escaped = |it: char| match is_plain(it) {
        true => it.to_string(),
        false => it.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
    };
    match path.chars().all(is_plain) {
        true => path.to_owned(),
        false => format!("\"{}\"", path.chars().map(escaped).collect::<String>()),
    }
}

/// As git takes them, to which a carriage return is no ending.
pub(crate) fn lines_of(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// The smallest changes of whole lines that make one text of another, in order.
pub(crate) fn hunks(before: &str, after: &str) -> Vec<Hunk> {
    let (old, new) = (lines_of(before), lines_of(after));
    let start_of = |line: usize| old[..line].iter().map(|it| it.len()).sum::<usize>();
    let mut hunks = Vec::new();
    let mut add = |lines: Range<usize>, text: String| {
        hunks.push(Hunk {
            edit: Edit::new(start_of(lines.start)..start_of(lines.end), text),
            lines,
        });
    };
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, gone, mut come) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            continue;
        } else if gone.len() > come.len() {
            add(gone, new[come].concat());
            continue;
        }
        // Each old line has become the new one that is most like it, and the rest are added.
        for line in gone.clone() {
            let choices = come.start..=come.end - (gone.end - line);
            let distance = |other: &usize| changed_bytes(old[line], new[*other]);
            let other = choices.min_by_key(distance).unwrap_or(come.start);
            add(line..line, new[come.start..other].concat());
            add(line..line + 1, new[other].to_owned());
            come.start = other + 1;
        }
        add(gone.end..gone.end, new[come].concat());
    }
    hunks.retain(|hunk| !hunk.lines.is_empty() || !hunk.edit.text.is_empty());
    hunks
}

/// How much of the longer line is between what both start with and what both end with.
fn changed_bytes(old: &str, new: &str) -> usize {
    let start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let end = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
    old.len().max(new.len()).saturating_sub(start + end)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn no_file_is_written_if_one_has_changed_since_it_was_read() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["a.py", "b.py"].map(|name| folder.path().join(name));
        fs::write(&first, "old\n").unwrap();
        fs::write(&second, "edited meanwhile\n").unwrap();
        let change = |path: &PathBuf| FileChange {
            path: path.clone(),
            before: "old\n".into(),
            after: "new\n".into(),
        };
        let mut patch = Patch {
            files: vec![change(&first), change(&second)],
            mends: Vec::new(),
            is_applied: false,
        };

        let error = patch.apply().unwrap_err().to_string();
        assert!(error.contains("b.py changed while millicore ran"), "{error}");
        assert_eq!(
            [first, second].map(|it| fs::read_to_string(it).unwrap()),
            ["old\n", "edited meanwhile\n"]
        );
        assert!(!patch.is_applied);
    }
}
