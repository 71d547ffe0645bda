//! Measures of how well a contract explains what a handler answered.

use std::collections::{BTreeMap, BTreeSet};

use crate::contract::answer::Meaning;
use crate::contract::judge::is_right;
use crate::contract::{Number, Outcome, Settled};
use crate::corpus::{Case, Feature, Features, Value};
use crate::dialect::{Resource, Tier};
use crate::quantity::Numeral;

/// Fewer distinct answers than this may match a unit by chance.
const LEAST_EVIDENCE: usize = 3;

pub(crate) type Observation = (Case, Outcome);

/// The numbers that a handler gave for everyday inputs, right or wrong.
pub(super) fn everyday_answers(contract: &Settled, seen: &[Observation]) -> Vec<Number> {
    let everyday = seen.iter().filter(|(case, _)| contract.tier(&case.input) == Tier::Everyday);
    let figures =
        everyday.filter_map(|(_, outcome)| Meaning::of(contract, outcome.value()?).figure());
    figures.map(|figure| figure.number).collect()
}

/// The valid inputs whose answers have the right value, with that value. Types do not count here.
pub(super) fn right_answers<'a>(
    contract: &Settled,
    seen: &'a [Observation],
) -> Vec<(&'a Value, Number)> {
    let if_right = |(case, outcome): &'a Observation| {
        let figure = Meaning::of(contract, outcome.value()?).figure()?;
        let tier = contract.tier(&case.input);
        let counts = tier <= Tier::Legal && is_right(contract, &case.input, tier, &figure);
        counts.then_some((&case.input, figure.number))
    };
    seen.iter().filter_map(if_right).collect()
}

/// How many shapes of everyday input are answered rightly, where a shape counts by the share of
/// its inputs. Otherwise the unit that suits the commonest suffix would win.
pub(super) fn score(contract: &Settled, seen: &[Observation]) -> f64 {
    let shape = |input: &Value| {
        (contract.tier(input) == Tier::Everyday).then(|| Features::of(input, contract.domain()))
    };
    let mut sizes = BTreeMap::<Features, f64>::new();
    for features in seen.iter().filter_map(|(case, _)| shape(&case.input)) {
        *sizes.entry(features).or_default() += 1.0;
    }
    let mut right = right_answers(contract, seen);
    // In a unit that is large enough, everything rounds to zero.
    right.retain(|(_, number)| *number != 0.into());
    if !is_enough(&right) {
        return 0.0;
    }
    right.iter().filter_map(|(input, _)| Some(1.0 / sizes[&shape(input)?])).sum()
}

/// Whether some right answers differ from the number that their input starts with. A handler
/// that only echoes numbers reads cores as well as it does bytes.
pub(super) fn converts(contract: &Settled, seen: &[Observation]) -> bool {
    let mut right = right_answers(contract, seen);
    right.retain(|(input, answer)| {
        let bare = Number::from(&Numeral::scan(&input.text)).to_f64();
        contract.tier(input) == Tier::Everyday
            // Any CPU handler gets these right.
            && !Features::of(input, contract.domain()).has(Feature::Millibytes)
            && (answer.to_f64() - bare).abs() >= 1.0
    });
    is_enough(&right)
}

/// Whether over three quarters of the inputs in nanocores are right, and not just rounded away.
pub(super) fn reads_usage(contract: &Settled, seen: &[Observation]) -> bool {
    let in_nanocores = |input: &Value| input.text.ends_with('n');
    let asked = seen.iter().filter(|(case, _)| in_nanocores(&case.input)).count();
    let mut right = right_answers(contract, seen);
    right.retain(|(input, _)| in_nanocores(input));
    contract.dialect.suffixes(Resource::CpuUsage).contains(&"n")
        && right.len() * 4 > asked * 3
        && right.iter().any(|(_, answer)| *answer > 1.into())
}

fn is_enough(right: &[(&Value, Number)]) -> bool {
    let distinct: BTreeSet<_> = right.iter().map(|(_, answer)| answer).collect();
    distinct.len() >= LEAST_EVIDENCE
}
