//! The line that is likeliest to be at fault for each error. It is where the first move for that
//! error would go, so to name it runs nothing.

use std::path::Path;

use rayon::prelude::*;

use super::moves::{Ailment, Move, Repertoire, forms_of};
use super::patient::Patient;
use super::version::Version;
use crate::contract::Failure;
use crate::files::shown;
use crate::finding::{Finding, Suspect};
use crate::patch::{FileChange, Patch, hunks};
use crate::quantity::Numeral;
use crate::scan::{Entry, Scanned};
use crate::source::{Extent, Rewrite, SourceFile, as_written};

pub(crate) fn name_suspects(scanned: &mut Scanned) {
    let named: Vec<_> = scanned.entries.par_iter().map(suspects_of).collect();
    for (entry, suspects) in scanned.entries.iter_mut().zip(named) {
        for (finding, suspect) in entry.findings_mut().iter_mut().zip(suspects.unwrap_or_default())
        {
            finding.suspect = suspect;
        }
    }
}

/// One for each finding.
fn suspects_of(entry: &Entry) -> Option<Vec<Option<Suspect>>> {
    entry.findings().iter().find(|finding| finding.is_error())?;
    let patient = Patient::of(entry)?;
    let (contract, extents) = (patient.pinned.contract, patient.extents(&Version::default()));
    let (repertoire, failures) = (Repertoire::new(contract), patient.pinned.errors());
    let ailments = repertoire.ailments(&failures);
    let suspect = |finding: &Finding| {
        let case = finding.case().filter(|_| finding.is_error())?;
        let (ailment, alike) =
            ailments.iter().find(|(_, alike)| alike.iter().any(|it| it.case == *case))?;
        let witness = alike.iter().find(|it| it.case == *case)?;
        let is_of_place =
            |it: &Move| !matches!(it, Move::Widen(_) | Move::Shortcut(_) | Move::Lengthen);
        let moves = repertoire.moves(ailment, alike, &extents).into_iter().filter(is_of_place);
        let rewrite = moves.flat_map(|one| repertoire.rewrites(&one, &extents)).next();
        let of_rewrite = |it: Rewrite| suspect_at(&it.file, it.at());
        rewrite.map(of_rewrite).or_else(|| reader(&repertoire, &extents, ailment, witness))
    };
    Some(entry.findings().iter().map(suspect).collect())
}

/// The case for the input's suffix, or what reads its number.
fn reader(
    repertoire: &Repertoire,
    extents: &[Extent],
    ailment: &Ailment,
    witness: &Failure,
) -> Option<Suspect> {
    let (suffix, worths) = (Numeral::scan(&witness.case.input.text).suffix, &repertoire.worths);
    extents.iter().find_map(|extent| {
        let case = extent.case_for(suffix, worths).filter(|_| *ailment != Ailment::Form);
        let at = case.or_else(|| extent.reader_of(suffix, forms_of([witness]), worths))?;
        Some(suspect_at(&extent.file, at))
    })
}

fn suspect_at(file: &SourceFile, at: usize) -> Suspect {
    in_text(&file.path, file.text(), file.line_number(at))
}

/// A line that only closes a block stands for the last one in it.
fn in_text(path: &Path, text: &str, line: usize) -> Suspect {
    let lines = Vec::from_iter(text.lines().take(line));
    let place = lines.iter().rposition(|it| it.contains(char::is_alphanumeric)).unwrap_or_default();
    let source = as_written(lines.get(place).map_or("", |it| it.trim())).to_owned();
    Suspect { file: shown(path), line: place + 1, source }
}

/// A patch knows better: the suspect becomes the nearest line that it changes, or adds lines after.
pub(super) fn follow(patch: &Patch, finding: &mut Finding) {
    let own = finding.suspect.as_ref().map(|it| (&it.file, it.line));
    let Some((file, line)) = own.or(finding.location.as_ref().map(|it| (&it.file, it.line))) else {
        return;
    };
    let changed = patch.files.iter().flat_map(|change @ FileChange { before, after, .. }| {
        let lines = hunks(before, after)
            .into_iter()
            .flat_map(|it| it.lines.end.min(it.lines.start + 1)..=it.lines.end);
        lines.map(move |line| (change, line.max(1)))
    });
    let is_other = |path: &Path| shown(path) != *file;
    if let Some((change, line)) =
        changed.min_by_key(|(change, own)| (is_other(&change.path), own.abs_diff(line)))
    {
        finding.suspect = Some(in_text(&change.path, &change.before, line));
    }
}
