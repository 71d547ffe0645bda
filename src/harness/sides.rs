//! The two sides of a comparison. The old one must really be the old code.

use std::path::PathBuf;
use std::thread;

use super::base::Checkout;
use super::opening::settle;
use super::run::Run;
use super::target::Target;
use super::trial::Trial;
use super::unchecked::not_compared;
use crate::adapter::TargetKind;
use crate::error::{Error, Result, bail};
use crate::files;
use crate::finding::Against;
use crate::printable::printable;

/// What is to be compared.
pub(crate) struct Pairing<'a> {
    /// Ways to load the old side, of which the first that works is taken.
    pub old: Vec<Target>,
    pub new: Target,
    /// Under `--base`, where the old side is.
    pub checkout: Option<&'a Checkout>,
    /// The keys of the contract that the revision's configuration has otherwise.
    pub changed_keys: Vec<&'static str>,
}

pub(super) struct Sides {
    pub old: Trial,
    pub new: Trial,
}

impl Pairing<'_> {
    /// Starts both sides and gives them to `compare`, unless there is no old one. The contract is
    /// inferred from the old one alone, so that a change of unit is a regression.
    pub(super) fn compare(&self, compare: impl FnOnce(Sides) -> Result<Run>) -> Result<Run> {
        let (old, new) =
            side_by_side(|| self.start_old().and_then(settle), || Trial::start(&self.new));
        // A fault in the new side matters more than an old side that is merely missing.
        let mut new = new.map_err(|error| self.blame_new(error))?;
        let old = match (old, self.checkout) {
            (Err(Error::Missing(_)), Some(checkout)) => return self.without_old(&new, checkout),
            (old, _) => old.map_err(|error| self.blame_old(error))?,
        };
        new.adopt(old.inference.clone());
        compare(Sides { old, new })
    }

    /// The result instead of a comparison, if both sides run one installed file.
    pub(super) fn unless_installed(&self, old: &Trial, new: &Trial) -> Result<Option<Run>> {
        let Some(checkout) = self.checkout else { return Ok(None) };
        let (Some(old), Some(new)) = (main_file(old), main_file(new)) else {
            return Ok(None);
        };
        if old != new {
            return Ok(None);
        }
        let (label, file) = (printable(&self.new.label), printable(&files::shown(&new)));
        if let Some(source) = checkout.source_like(&new) {
            bail!(
                "{label}: both sides ran {file}, so the old code was not run. Name the handler by \
                 its file in the repository, such as {}",
                printable(&source.to_string_lossy())
            );
        }
        let why = format!("is not in the repository (both sides ran {file})");
        let help = "hold it to a snapshot with `millicore test`, which sees a change of version";
        Ok(Some(not_compared(&self.new, &why, help)))
    }

    pub(super) fn against(&self) -> Against {
        match self.checkout {
            Some(checkout) => Against::Revision(checkout.revision().to_owned()),
            None => Against::Handler(self.old[0].label.clone()),
        }
    }

    pub(super) fn blame_old(&self, error: Error) -> Error {
        let Some(mirror) = self.old[0].place.old_mirror() else {
            return error.reworded(|message| format!("the old side: {message}"));
        };
        let (copy, revision) = (mirror.copy.display(), &mirror.revision);
        error.reworded(|message| {
            let message = message.replace(&format!("{copy}/"), &format!("{revision}:"));
            format!("the old side, at {revision}: {message}")
        })
    }

    pub(super) fn blame_new(&self, error: Error) -> Error {
        let place = if self.checkout.is_some() { ", in the working tree" } else { "" };
        error.reworded(|message| format!("the new side{place}: {message}"))
    }

    pub(super) fn start_old(&self) -> Result<Trial> {
        let mut first_error = None;
        for target in &self.old {
            match Trial::start(target) {
                Ok(trial) => return Ok(trial),
                Err(error @ (Error::Message(_) | Error::Obstructed(..))) => {
                    first_error = first_error.or(Some(error));
                }
                Err(error) => return Err(first_error.unwrap_or(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| "there is no old side".to_owned().into()))
    }

    /// A change that adds a handler must not fail for that. Build output is another matter.
    fn without_old(&self, new: &Trial, checkout: &Checkout) -> Result<Run> {
        let revision = checkout.revision();
        let files = [new.definition().map(|it| it.file), Some(new.prepared.launch.program.clone())];
        for file in files.into_iter().flatten() {
            if checkout.ignores(&file)? {
                bail!(
                    "the old side, at {revision}: git ignores {}, so the old code cannot be run. Name \
                     the handler's source, or a command that builds it",
                    printable(&files::shown(&file))
                );
            }
        }
        let help =
            "judge it with `millicore test`; if it was renamed, keep its name in millicore.toml";
        Ok(not_compared(&self.new, &format!("did not exist at {revision}"), help))
    }
}

/// For a configured handler that the change has taken out of `millicore.toml`.
pub(crate) fn removed(old: &Target, checkout: &Checkout) -> Run {
    let why = format!("was configured at {} and is not now", checkout.revision());
    not_compared(old, &why, "if it was renamed, keep its name in millicore.toml")
}

/// The file that decides whose code a side runs: the one that is named, or else the one that the
/// worker found.
fn main_file(trial: &Trial) -> Option<PathBuf> {
    let (handler, launch) = (&trial.target.handler, &trial.prepared.launch);
    let named = trial.target.place.resolve(&handler.target);
    let defined = trial.definition().map(|definition| definition.file);
    let file = match handler.target_kind() {
        TargetKind::Path if named.exists() => Some(named),
        // With arguments, an installed program is likely an interpreter.
        TargetKind::Command if launch.arguments.is_empty() => {
            defined.or(Some(launch.program.clone()))
        }
        _ => defined,
    };
    file?.canonicalize().ok()
}

pub(super) fn side_by_side<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}
