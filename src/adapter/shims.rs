//! Finds the real program behind a version manager's shim, which needs the user's environment.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use super::setup::Setup;

/// How to have a runtime tell where it is.
pub(super) struct Question {
    pub arguments: &'static [&'static str],
    /// Gives the program from what it printed, on stdout and stderr.
    pub read: fn(&str) -> Option<PathBuf>,
}

pub(super) fn first_line(printed: &str) -> Option<PathBuf> {
    printed.lines().next().map(PathBuf::from)
}

impl Setup<'_> {
    /// A runtime that also starts in a confined worker. Each is asked once in a run.
    pub fn without_shim(&self, program: PathBuf, question: &Question) -> PathBuf {
        static KNOWN: Mutex<BTreeMap<PathBuf, PathBuf>> = Mutex::new(BTreeMap::new());
        if !self.place.is_confined {
            return program;
        }
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let real = |program: &PathBuf| ask(program, question).unwrap_or(program.clone());
        known.entry(program).or_insert_with_key(real).clone()
    }
}

fn ask(program: &Path, question: &Question) -> Option<PathBuf> {
    // Away from the project, whose files may name any program as its runtime.
    let mut command = Command::new(program);
    command.args(question.arguments).current_dir(env::temp_dir()).stdin(Stdio::null());
    let output = command.output().ok()?;
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    (question.read)(&printed).filter(|real| real.is_file())
}
