//! `bench --since`: finds the commits that changed a handler, and those among them that slowed it.

use std::fs;
use std::path::{Path, PathBuf};

use super::sampling::{self, Samples, estimate};
use crate::corpus::Case;
use crate::error::{Error, Result, bail};
use crate::git::{Commit, History};
use crate::harness::base::Checkout;
use crate::harness::run::Version;
use crate::harness::sides::Pairing;
use crate::harness::trial::Trial;
use crate::printable::printable;

/// Each is copied to the disk, and takes about a second to measure.
const MOST_COMMITS: usize = 100;
/// A commit that seems so much slower than the one before is measured again, beside that one alone.
const SUSPECT_STEP: f64 = 1.06;
/// It is named if it is then so much slower, beyond the noise.
const LEAST_STEP: f64 = 1.1;

/// The handler as a commit had it. The working tree has no commit.
pub(super) struct Edition<'a> {
    pub commit: Option<&'a Commit>,
    pub trial: Trial,
}

/// The editions, oldest first.
#[derive(Default)]
pub(super) struct Editions<'a> {
    pub all: Vec<Edition<'a>>,
    pub notes: Vec<String>,
    /// Whether the working tree has other code for it than the last of them.
    pub is_edited: bool,
}

/// `pair` copies the commit at a place in the history, and says how to load the handler there.
pub(super) fn editions<'a>(
    history: &'a History,
    pair: impl Fn(usize) -> Result<Pairing<'a>>,
) -> Result<Editions<'a>> {
    let mut editions = Editions::default();
    // The paths in the working tree that the latest edition is made of. Until one loads, any counts.
    let mut latest: Option<(Vec<PathBuf>, &Checkout)> = None;
    for (place, commit) in history.commits.iter().enumerate() {
        if latest.as_ref().is_some_and(|(own, _)| !commit.changed.iter().any(|it| touches(it, own)))
        {
            continue;
        } else if editions.all.len() + editions.notes.len() == MOST_COMMITS {
            bail!(
                "over {MOST_COMMITS} commits would have to be measured; name a later one with --since"
            );
        }
        let pairing = pair(place)?;
        match (pairing.start_old(), pairing.checkout) {
            (Ok(mut trial), Some(checkout)) => {
                trial.runner.rest();
                editions.is_edited = false;
                latest = Some((paths_of(&trial, checkout), checkout));
                editions.all.push(Edition { commit: Some(commit), trial });
            }
            (Err(Error::Interrupted), _) => return Err(Error::Interrupted),
            (Err(error), _) if place == 0 && !matches!(error, Error::Missing(_)) => {
                return Err(pairing.blame_old(error));
            }
            _ => {
                editions.notes.push(left_out(commit, "the handler does not load there"));
                editions.is_edited = true;
            }
        }
    }
    editions.is_edited |= latest.is_none_or(|(own, checkout)| {
        let differs = |path: &Path| {
            fs::read(path).ok() != checkout.in_copy(path).and_then(|it| fs::read(it).ok())
        };
        history.uncommitted.iter().any(|path| touches(path, &own) && differs(path))
    });
    Ok(editions)
}

pub(super) fn left_out(commit: &Commit, why: &str) -> String {
    printable(&format!("{} is not measured, since {why}", commit.title()))
}

/// Where reading cannot follow a handler's code, its whole folder counts, or the whole repository.
fn paths_of(trial: &Trial, checkout: &Checkout) -> Vec<PathBuf> {
    let target = &trial.target;
    let paths = match trial.definition() {
        Some(it) if target.handler.liftable(&target.place, &it).is_some() => trial.files(),
        Some(it) => [trial.files(), vec![it.file.with_file_name("")]].concat(),
        None => Vec::new(),
    };
    let mut own = Vec::from_iter(paths.iter().filter_map(|path| checkout.in_tree(path)));
    own.extend(own.is_empty().then(|| checkout.tree().to_owned()));
    // Its entry may come to name other code.
    own.extend(target.records.iter().map(|records| records.entry.file.clone()));
    own
}

/// A submodule is changed as one path.
fn touches(changed: &Path, own: &[PathBuf]) -> bool {
    own.iter().any(|path| path.starts_with(changed) || changed.starts_with(path))
}

/// `samples` are those of `editions`.
pub(super) fn versions(
    editions: &mut [Edition],
    samples: &[Samples],
    cases: &[Case],
) -> Result<Vec<Version>> {
    let mut versions: Vec<Version> = Vec::new();
    for place in 0..editions.len() {
        let ratio = estimate(&samples[place].ratios);
        let mut slowdown = None;
        if let [.., earlier, later] = &mut editions[..=place]
            && ratio.value > versions[place - 1].ratio.value * SUSPECT_STEP
        {
            let step = sampling::ratio(&mut earlier.trial, &mut later.trial, cases)?;
            slowdown = step.is_above(LEAST_STEP).then_some(step.value);
        }
        versions.push(Version { commit: editions[place].commit.cloned(), ratio, slowdown });
    }
    Ok(versions)
}
