//! Looks for a mistake in the contract, where the handler seems to be wrong.

use super::evidence::{self, Observation};
use super::fit::possible_units;
use crate::contract::{AnswerRule, Number, Returns, Round, Settled, Term, judge};
use crate::dialect::Tier;

/// A change of unit, rounding, step or clamp under which no everyday value would be wrong.
pub(crate) fn better_terms(contract: &Settled, seen: &[Observation]) -> Option<Vec<Term>> {
    let is_better = |candidate: &Settled| {
        !has_wrong_value(candidate, seen) && evidence::score(candidate, seen) > 0.0
    };
    let better = alternatives(contract, seen).into_iter().find(is_better)?;
    let terms = differences(contract, better);
    (!terms.is_empty()).then_some(terms)
}

/// The smallest changes come first.
fn alternatives(contract: &Settled, seen: &[Observation]) -> Vec<Settled> {
    let roundings = [contract.round, Round::Exact, Round::Floor, Round::Ceil, Round::Nearest];
    let in_unit =
        |unit: Returns| roundings.map(|round| Settled { unit, round, ..contract.clone() });

    let mut alternatives = Vec::from(in_unit(contract.unit));
    for unit in possible_units(contract.writes, contract.measured()) {
        alternatives.extend(in_unit(unit));
    }
    for places in 1..=3 {
        let step = Some(Number::from(1).shifted(-places, 0));
        alternatives.extend(in_unit(contract.unit).map(|it| Settled { step: step.clone(), ..it }));
    }
    let answers = evidence::everyday_answers(contract, seen);
    let (least, most) = (answers.iter().min().cloned(), answers.iter().max().cloned());
    for (min, max) in [(least.clone(), None), (None, most.clone()), (least, most)] {
        alternatives.push(Settled { min, max, ..contract.clone() });
    }
    alternatives
}

fn has_wrong_value(contract: &Settled, seen: &[Observation]) -> bool {
    let everyday = seen.iter().filter(|(case, _)| contract.tier(&case.input) == Tier::Everyday);
    let mut faults = everyday.filter_map(|(case, outcome)| judge(contract, case, outcome));
    faults.any(|fault| fault.rule == AnswerRule::WrongValue)
}

fn differences(before: &Settled, after: Settled) -> Vec<Term> {
    let changed =
        |old: &Option<Number>, new: Option<Number>| new.filter(|new| Some(new) != old.as_ref());
    let terms = [
        (after.unit != before.unit).then_some(Term::Returns(after.unit)),
        (after.round != before.round).then_some(Term::Round(after.round)),
        changed(&before.step, after.step).map(Term::Step),
        changed(&before.min, after.min).map(Term::Min),
        changed(&before.max, after.max).map(Term::Max),
    ];
    terms.into_iter().flatten().collect()
}
