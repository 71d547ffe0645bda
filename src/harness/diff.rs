//! `diff`: what a change fixed and what it broke.

use super::change::{Change, Row, Side};
use super::opening::{open_both, side_by_side};
use super::run::{Detail, Run};
use super::target::Target;
use super::trial::Trial;
use super::{cases, findings, saved};
use crate::corpus::Case;
use crate::error::Result;
use crate::printable::printable;
use crate::worker::Skip;

pub(crate) fn diff(old: &Target, new: &Target, given: Option<&[Case]>) -> Result<Run> {
    let (mut old, mut new) = open_both(old, new)?;
    let mut cases = cases::choose(&new, given, &saved::of(&new.target)?)?;
    cases.retain(|case| given.is_some() || old.accepts(case));
    let skip = if given.is_some() { Skip::Nothing } else { Skip::LikelyHangs };
    let (before, after) =
        side_by_side(|| old.runner.call_all(&cases, skip), || new.runner.call_all(&cases, skip));

    let mut rows = Vec::with_capacity(cases.len());
    for (case, (before, after)) in cases.into_iter().zip(before?.into_iter().zip(after?)) {
        let before = Side::judged(&old.contract, &case, before);
        let after = Side::judged(&new.contract, &case, after);
        rows.push(Row::new(case, before, after));
    }
    let regressions = rows.iter().filter(|row| row.change == Change::Regressed);
    let findings = findings::of_calls(&new, regressions.map(|row| (&row.case, &row.after.outcome)));
    let calls = rows.iter().map(|row| (&row.case, &row.after.outcome));
    let mut notes = Vec::from_iter(findings::better_terms(&new, &findings, calls));
    notes.extend(same_file(&old, &new));
    Ok(new.finish(findings, notes, Detail::Compared { before: old.target.label, rows }))
}

fn same_file(old: &Trial, new: &Trial) -> Option<String> {
    old.target.place.mirror.as_ref()?;
    let file = new.runner.greeting().file.as_ref().filter(|file| file.is_absolute())?;
    (old.runner.greeting().file.as_ref() == Some(file)).then(|| {
        let file = printable(&file.to_string_lossy());
        format!("both sides ran {file}, which the revision does not hold; name the handler by its file in the repository")
    })
}
