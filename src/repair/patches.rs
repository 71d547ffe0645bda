//! A patch for each set of files whose handlers can be mended.

use std::collections::HashSet;
use std::path::PathBuf;

use rayon::prelude::*;

use super::examiner::{Examination, Examiner};
use super::leeway::Leeway;
use super::patient::Patient;
use super::pruning::pruned;
use super::search::{self, Progress, Search};
use super::suspects;
use super::version::Version;
use crate::error::{Error, Result};
use crate::finding::Finding;
use crate::patch::{FileChange, Mend, Patch};
use crate::printable::printable;
use crate::scan::{Entry, Judged, Scanned};
use crate::source::Extent;

/// How often a search may begin again with the inputs that have refuted its patch.
const MOST_ROUNDS: u64 = 3;

/// Searches for each handler that has an error, if `is_wanted` says so of one of its files.
pub(crate) fn find_patches(
    scanned: &mut Scanned,
    is_wanted: impl Fn(&PathBuf) -> bool + Sync,
) -> Result<()> {
    scanned.has_searched = true;
    let Some(leeway) = Leeway::of(scanned) else { return Ok(()) };
    let patients: Vec<Patient> = scanned.entries.par_iter().filter_map(Patient::of).collect();
    let mut wards = by_shared_files(patients);
    wards.retain(|ward| ward.iter().flat_map(|it| &it.files).any(&is_wanted));
    let found: Vec<_> = wards.par_iter().map(|ward| patch_for(ward, &leeway)).collect();
    drop(wards);
    for result in found {
        match result {
            Ok(patch) => scanned.patches.extend(patch),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            Err(error) => scanned.errors.push(error),
        }
    }
    scanned.entries.iter_mut().for_each(|entry| advise(entry, &scanned.patches));
    Ok(())
}

fn by_shared_files(patients: Vec<Patient>) -> Vec<Vec<Patient>> {
    let mut wards: Vec<Vec<Patient>> = Vec::new();
    for patient in patients {
        let shares_file = |ward: &mut Vec<Patient>| {
            ward.iter().flat_map(|it| &it.files).any(|file| patient.files.contains(file))
        };
        let mut joined = Vec::from_iter(wards.extract_if(.., shares_file).flatten());
        joined.push(patient);
        wards.push(joined);
    }
    wards
}

/// Each handler is mended on top of those before it.
fn patch_for(ward: &[Patient], leeway: &Leeway) -> Result<Option<Patch>> {
    let (mut version, mut mends, mut files) = (Version::default(), Vec::new(), Vec::new());
    for patient in ward.iter().filter(|it| it.entry.has_fault_to_mend()) {
        log::debug!("searching for a patch for {}", patient.entry.name);
        let Some((progress, examination)) = mended(patient, &version, leeway)? else { continue };
        let Some(changes) = on_disk(&progress.version, ward)? else { continue };
        if !spares_others(ward, patient, [&version, &progress.version])? {
            continue;
        }
        let mut moves = Vec::from_iter(progress.moves.iter().map(|it| it.words()));
        let mut seen = HashSet::new();
        moves.retain(|words| seen.insert(words.clone()));
        let Entry { name, file, line, .. } = patient.entry;
        let Examination { newly_refused, inputs, .. } = examination;
        mends.push(Mend {
            name: name.clone(),
            file: file.clone(),
            line: *line,
            moves,
            newly_refused,
            inputs,
        });
        (version, files) = (progress.version, changes);
    }
    Ok((!files.is_empty()).then_some(Patch { files, mends, is_applied: false }))
}

/// The smallest version that has been verified. It is `start` itself if an earlier patch was enough.
fn mended(
    patient: &Patient,
    start: &Version,
    leeway: &Leeway,
) -> Result<Option<(Progress, Examination)>> {
    let Some(mut examiner) = unless_obstructed(Examiner::start(patient, start))? else {
        return Ok(None);
    };
    let mut runs_left = search::budget(&examiner);
    let untouched = Progress { version: start.clone(), moves: Vec::new() };
    let (mut from, mut open) = (untouched.clone(), examiner.first_examination().open);
    if open.is_empty() && start.0.is_empty() {
        return Ok(None);
    }
    for seed in 0..MOST_ROUNDS {
        let search = Search::new(&examiner, leeway, &mut runs_left);
        let Some(mut found) = search.run(from, open)? else { break };
        found.version = pruned(&examiner, start, found.version)?;
        let Some(examination) = examiner.verify(&found.version, seed)? else { break };
        if examination.is_clean() {
            return Ok(Some((found, examination)));
        }
        (from, open) = match examination.harmed.is_empty() {
            true => (found, examination.open),
            false => (untouched.clone(), examiner.first_examination().open),
        };
    }
    Ok(None)
}

/// Only the machine's failure is an error.
fn unless_obstructed(started: Result<Examiner>) -> Result<Option<Examiner>> {
    match started {
        Err(Error::Obstructed(..) | Error::Missing(_)) => Ok(None),
        started => started.map(Some),
    }
}

/// Whether each other handler that uses the edited code is no worse for it.
fn spares_others(
    ward: &[Patient],
    patient: &Patient,
    [before, after]: [&Version; 2],
) -> Result<bool> {
    for other in ward.iter().filter(|it| !std::ptr::eq(*it, patient)) {
        let wording = |version| Vec::from_iter(other.extents(version).iter().map(Extent::wording));
        if wording(before) == wording(after) {
            continue;
        }
        let Some(examiner) = unless_obstructed(Examiner::start_beside(other, before))? else {
            return Ok(false);
        };
        let had: HashSet<_> =
            examiner.first_examination().open.into_iter().map(|it| it.case).collect();
        let is_no_worse = |it: Examination| {
            it.harmed.is_empty() && it.open.iter().all(|it| had.contains(&it.case))
        };
        if !examiner.examine(after)?.is_some_and(is_no_worse) {
            log::debug!("the patch is dropped, since {} is the worse for it", other.entry.name);
            return Ok(false);
        }
    }
    Ok(true)
}

/// `None` if an edit has no place in the file as it is saved.
fn on_disk(version: &Version, ward: &[Patient]) -> Result<Option<Vec<FileChange>>> {
    let mut changes = Vec::new();
    for (path, edited) in &version.0 {
        let Some(scanned) = ward[0].open(&Version::default(), path) else { return Ok(None) };
        if scanned.text() != edited.text() {
            let Some(change) = scanned.saved_as(edited)? else { return Ok(None) };
            changes.push(change);
        }
    }
    Ok(Some(changes))
}

/// Says in each error's help what came of the search.
fn advise(entry: &mut Entry, patches: &[Patch]) {
    let patch =
        patches.iter().find(|patch| patch.mends.iter().any(|mend| entry.is_mended_by(mend)));
    let recipe = entry.judged().and_then(Judged::recipe);
    let is_of_answer = |it: &&mut Finding| it.is_error() && it.case().is_some();
    for finding in entry.findings_mut().iter_mut().filter(is_of_answer) {
        if let Some(patch) = patch {
            suspects::follow(patch, finding);
            finding.help =
                Some("`millicore scan --fix` applies a patch that has been verified".to_owned());
        } else if let Some(recipe) = &recipe {
            finding.help = Some(format!(
                "no small patch mends it; `{}` prints a correct handler",
                printable(recipe)
            ));
        }
    }
}
