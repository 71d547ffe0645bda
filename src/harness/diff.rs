//! `diff`: what a change fixed and what it broke.

use super::change::{Change, Row, Side};
use super::run::{Detail, Run};
use super::sides::{Pairing, Sides, side_by_side};
use super::{cases, findings, saved};
use crate::corpus::Case;
use crate::error::Result;
use crate::finding::{Finding, GateRule, Subject};
use crate::worker::Skip;

pub(crate) fn diff(pairing: &Pairing, given: Option<&[Case]>) -> Result<Run> {
    pairing.compare(|mut sides| {
        let rows = ask_both(pairing, &mut sides, given)?;
        // Any difference shows that the sides ran different code, wherever that is.
        let is_same = |row: &Row| row.before.outcome.stable() == row.after.outcome.stable();
        if rows.iter().all(is_same)
            && let Some(run) = pairing.unless_installed(&sides)?
        {
            return Ok(run);
        }
        Ok(conclude(pairing, sides, rows))
    })
}

fn ask_both(pairing: &Pairing, sides: &mut Sides, given: Option<&[Case]>) -> Result<Vec<Row>> {
    let Sides { old, new, .. } = sides;
    let mut cases = cases::choose(new, given, &saved::of(&new.target)?)?;
    cases.retain(|case| given.is_some() || old.accepts(case));
    let skip = if given.is_some() { Skip::Nothing } else { Skip::LikelyHangs };
    let (before, after) =
        side_by_side(|| old.runner.call_all(&cases, skip), || new.runner.call_all(&cases, skip));
    let before = before.map_err(|error| pairing.blame_old(error))?;
    let after = after.map_err(|error| pairing.blame_new(error))?;

    let mut rows = Vec::with_capacity(cases.len());
    for (case, (before, after)) in cases.into_iter().zip(before.into_iter().zip(after)) {
        let before = Side::judged(&old.contract, &case, before);
        let after = Side::judged(&new.contract, &case, after);
        rows.push(Row::new(case, before, after));
    }
    Ok(rows)
}

fn conclude(pairing: &Pairing, Sides { old, new, mut notes }: Sides, rows: Vec<Row>) -> Run {
    let regressions = rows.iter().filter(|row| row.change == Change::Regressed);
    let mut findings =
        findings::of_calls(&new, regressions.map(|row| (&row.case, &row.after.outcome)));
    let calls = rows.iter().map(|row| (&row.case, &row.after.outcome));
    notes.extend(findings::better_terms(&new, &findings, calls));
    if new.target.store.as_ref().is_some_and(|store| store.snapshot.exists()) {
        for finding in &mut findings {
            if let Subject::Handler { against, .. } = &mut finding.subject {
                *against = Some(pairing.against());
            }
        }
    }
    findings.extend(changed_contract(pairing));
    new.finish(findings, notes, Detail::Compared { before: old.target.label, rows })
}

/// A contract that is changed along with the code can make a regression look like a fix.
fn changed_contract(pairing: &Pairing) -> Option<Finding> {
    let store = pairing.new.store.as_ref().filter(|_| !pairing.changed_keys.is_empty())?;
    let (revision, keys) = (pairing.checkout?.revision(), pairing.changed_keys.join(", "));
    let message =
        format!("the contract has changed since {revision} ({keys}), and only today's was checked");
    let help = "make sure that the handler's callers have changed with it".to_owned();
    let finding = Finding::of_run(GateRule::NotCompared, &pairing.new.label, message, help);
    Some(Finding { location: Some(findings::whole_line(&store.entry)), ..finding })
}
