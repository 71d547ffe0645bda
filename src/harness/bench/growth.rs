//! How a call's cost grows with its input's digits and exponent, and whether that has worsened.

use std::slice;

use super::sampling::{self, calibrated};
use crate::corpus::{Case, Value};
use crate::error::Result;
use crate::harness::run::Point;
use crate::harness::trial::Trial;

/// From so many digits on, or so large an exponent, a cost tells of growth and not of a fixed step.
const LONG: usize = 100;
/// Less than a doubling on a long input is a constant factor.
const LEAST_WORSENING: f64 = 2.0;

/// An input on which the later version has come to cost far more.
pub(super) struct Worsening {
    pub label: String,
    pub case: Case,
    /// `None` if it now runs over budget.
    pub ratio: Option<f64>,
}

pub(super) fn measure(sides: &mut [&mut Trial]) -> Result<Vec<Point>> {
    let counted =
        |count: usize, noun: &str| format!("{count} {noun}{}", if count > 1 { "s" } else { "" });
    let digits = [1, 10, 100, 1_000, 10_000].map(|it| (it, counted(it, "digit"), "1".repeat(it)));
    let places =
        [1, 100, 10_000].map(|it| (it, counted(it, "place"), format!("1.{}", "1".repeat(it))));
    let exponents = [1, 10, 100, 1_000, 10_000, 1_000_000, 999_999_999]
        .map(|it| (it, format!("1e{it}"), format!("1e{it}")));
    let mut points = Vec::new();
    for series in [&digits[..], &places, &exponents] {
        let mut is_over = vec![false; sides.len()];
        for (size, label, text) in series {
            let contract = &sides[0].contract;
            let case = contract.domain().admit(Value::string(text)).map(|it| contract.case_of(it));
            let Some(case) = case.filter(|case| sides[0].accepts(case)) else { continue };
            let mut costs = Vec::new();
            for (side, is_over) in sides.iter_mut().zip(&mut is_over) {
                *is_over = *is_over || !side.runner.call_patiently(&case, 1)?.has_survived();
                let timed =
                    if *is_over { None } else { calibrated(side, slice::from_ref(&case), 0.25)? };
                costs.push(timed.map(|(_, cost)| cost));
            }
            points.push(Point { label: label.clone(), case, is_long: *size >= LONG, costs });
        }
    }
    Ok(points)
}

/// The worst of them, once a full measurement bears it out. `everyday` is the later version's cost
/// on everyday inputs and its ratio there, of which the first is no growth and the second no news.
pub(super) fn worsening(
    [old, new]: [&mut Trial; 2],
    points: &[Point],
    everyday: [f64; 2],
    max_ratio: f64,
) -> Result<Option<Worsening>> {
    let [usual_cost, usual_ratio] = everyday;
    let most = max_ratio.max(LEAST_WORSENING) * usual_ratio.max(1.0);
    let mut suspects = Vec::new();
    for point in points.iter().filter(|point| point.is_long) {
        let found =
            |ratio| Worsening { label: point.label.clone(), case: point.case.clone(), ratio };
        match point.costs[..] {
            [Some(_), None] if is_far_slower(old, new, &point.case)? => {
                return Ok(Some(found(None)));
            }
            [Some(before), Some(now)] if now > before * most && now > usual_cost * most => {
                suspects.push((now / before, found(None)));
            }
            _ => {}
        }
    }
    suspects.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, suspect) in suspects {
        let ratio = sampling::ratio(old, new, slice::from_ref(&suspect.case))?;
        if ratio.is_above(most) {
            return Ok(Some(Worsening { ratio: Some(ratio.value), ..suspect }));
        }
    }
    Ok(None)
}

/// Two versions that are both near the budget fall on either side of it by chance.
fn is_far_slower(old: &mut Trial, new: &mut Trial, case: &Case) -> Result<bool> {
    let before = calibrated(old, slice::from_ref(case), 0.25)?.map_or(f64::MAX, |(_, cost)| cost);
    let had_room = before * LEAST_WORSENING < old.target.budgets.cpu.as_nanos() as f64;
    Ok(had_room && !new.runner.call_patiently(case, 1)?.has_survived())
}
