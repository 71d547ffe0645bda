//! `diff`: what a change fixed and what it broke.

use super::change::{Change, Row, Side};
use super::run::{Detail, Run};
use super::sides::{Pairing, Sides, side_by_side};
use super::target::Target;
use super::{cases, findings, saved};
use crate::contract::{Grid, Settled, Severity, has_number, is_refused};
use crate::corpus::Case;
use crate::dialect::Tier;
use crate::error::Result;
use crate::finding::{Finding, GateRule, Subject};
use crate::worker::Skip;

pub(crate) fn diff(pairing: &Pairing, given: Option<&[Case]>) -> Result<Run> {
    pairing.compare(|mut sides| {
        let rows = ask_both(pairing, &mut sides, given)?;
        // Any difference shows that the sides ran different code, wherever that is.
        let is_same = |row: &Row| row.before.outcome.stable() == row.after.outcome.stable();
        if rows.iter().all(is_same)
            && let Some(run) = pairing.unless_installed(&sides.old, &sides.new)?
        {
            return Ok(run);
        }
        let calls = rows.iter().map(|row| (&row.case, &row.after.outcome));
        let grid = Grid::of(&sides.new.contract, calls.filter(|_| given.is_none()));
        conclude(pairing, sides, rows, grid)
    })
}

fn ask_both(pairing: &Pairing, sides: &mut Sides, given: Option<&[Case]>) -> Result<Vec<Row>> {
    let Sides { old, new } = sides;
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
        rows.push(Row::new(&new.contract, case, before, after));
    }
    Ok(rows)
}

fn conclude(
    pairing: &Pairing,
    Sides { old, new }: Sides,
    rows: Vec<Row>,
    grid: Grid,
) -> Result<Run> {
    // Since a revision, to lose an everyday input fails, however little its absence would weigh.
    let is_raised = |row: &&Row| {
        pairing.checkout.is_some()
            && row.before.fault.is_none()
            && row.after.fault.is_some_and(|fault| fault.severity == Severity::Warning)
            && new.contract.tier_of(&row.case) == Tier::Everyday
    };
    let regressions = rows.iter().filter(|row| row.change == Change::Regressed);
    let (raised, others): (Vec<&Row>, Vec<&Row>) = regressions.partition(is_raised);
    let of_rows = |rows: &[&Row]| {
        findings::of_calls(&new, &grid, rows.iter().map(|row| (&row.case, &row.after.outcome)))
    };
    let (mut raised, mut findings) = (of_rows(&raised)?, of_rows(&others)?);
    // `test` would pass these, so their replay is a `diff`.
    let has_snapshot = new.target.records.as_ref().is_some_and(|records| records.snapshot.exists());
    for finding in raised.iter_mut().chain(findings.iter_mut().filter(|_| has_snapshot)) {
        if let Subject::Handler { against, .. } = &mut finding.subject {
            *against = Some(pairing.against());
        }
    }
    findings.extend(raised.into_iter().map(|it| Finding { severity: Severity::Error, ..it }));
    findings.sort_by_key(|finding| finding.severity);

    let calls = rows.iter().map(|row| (&row.case, &row.after.outcome));
    let mut notes = Vec::from_iter(findings::better_terms(&new, &findings, calls));
    notes.extend(newly_refused(&new.contract, &rows));
    if let Some(checkout) = pairing.checkout {
        findings.extend(changed_contract(&pairing.new, checkout.revision(), &pairing.changed_keys));
    }
    let detail = Detail::Compared { before: old.target.label, rows };
    Ok(Run { grid, ..new.finish(findings, notes, detail) })
}

/// To refuse an invalid text is right, and still breaks whoever relied on its number.
fn newly_refused(contract: &Settled, rows: &[Row]) -> Option<String> {
    let is_newly_refused = |row: &&Row| {
        has_number(contract, &row.case.input, &row.before.outcome)
            && is_refused(contract, &row.case.input, &row.after.outcome)
    };
    let refused: Vec<&Row> = rows.iter().filter(is_newly_refused).collect();
    let first = &refused.first()?.case;
    Some(match refused.len() {
        1 => format!("1 input that used to get a number is now refused: {first}"),
        count => {
            format!("{count} inputs that used to get a number are now refused, such as {first}")
        }
    })
}

/// A contract that is changed along with the code can make a regression look like a fix.
pub(crate) fn changed_contract(new: &Target, revision: &str, keys: &[&str]) -> Option<Finding> {
    let records = new.records.as_ref().filter(|_| !keys.is_empty())?;
    let keys = keys.join(", ");
    let message =
        format!("the contract has changed since {revision} ({keys}), and only today's was checked");
    let help = "make sure that the handler's callers have changed with it".to_owned();
    let finding = Finding::of_run(GateRule::NotCompared, &new.label, message, help);
    Some(Finding { location: Some(findings::whole_line(&records.entry)), ..finding })
}
