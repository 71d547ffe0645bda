//! The commits from a revision to HEAD, for `bench --since`.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::base::Base;
use crate::error::{Result, bail};

/// No path starts with this byte, so it marks the line of a commit among those of its files.
const MARK: u8 = b'/';
/// In characters.
const SHORT_ID: usize = 10;
const LONGEST_SUBJECT: usize = 50;

/// Its paths are absolute.
pub(crate) struct History {
    /// The revision, and then the line of first parents up to HEAD. A merge stands for its branch.
    pub commits: Vec<Commit>,
    /// What may have been changed since HEAD.
    pub uncommitted: Vec<PathBuf>,
}

#[derive(Clone)]
pub(crate) struct Commit {
    pub id: String,
    pub subject: String,
    pub changed: Vec<PathBuf>,
}

impl History {
    pub fn since(directory: &Path, revision: &str) -> Result<Self> {
        let base = Base::find(directory, revision)?;
        let Some(start) = &base.commit else {
            bail!("--since needs a commit, and this repository has none yet");
        };
        let log = ["log", "-z", "--no-show-signature", "--format=/%H %s", "--reverse"];
        let mut lines = base.repository.paths(&[&log[..], &["-1", start, "--"]].concat())?;
        let range = format!("{start}..HEAD");
        let later = ["--first-parent", "-m", "--name-only", "--no-renames", &range, "--"];
        lines.extend(base.repository.paths(&[&log[..], &later].concat())?);

        let mut commits: Vec<Commit> = Vec::new();
        for line in lines.iter().map(|line| line.as_os_str().as_bytes()) {
            match (line.strip_prefix(b"\n").unwrap_or(line), commits.last_mut()) {
                ([MARK, head @ ..], _) => {
                    let head = String::from_utf8_lossy(head);
                    let (id, subject) = head.split_once(' ').unwrap_or((&head, ""));
                    commits.push(Commit {
                        id: id.into(),
                        subject: subject.into(),
                        changed: Vec::new(),
                    });
                }
                (path, Some(last)) => {
                    last.changed.push(base.repository.top.join(OsStr::from_bytes(path)))
                }
                (_, None) => {}
            }
        }
        Ok(Self { commits, uncommitted: Base::find(directory, "HEAD")?.changes()?.paths })
    }
}

impl Commit {
    pub fn short_id(&self) -> &str {
        self.id.get(..SHORT_ID).unwrap_or(&self.id)
    }

    pub fn short_subject(&self) -> String {
        match self.subject.char_indices().nth(LONGEST_SUBJECT) {
            Some((end, _)) => format!("{}...", &self.subject[..end]),
            None => self.subject.clone(),
        }
    }

    pub fn title(&self) -> String {
        format!("commit {} ({})", self.short_id(), self.short_subject())
    }
}
