//! Inputs that a search has not seen, by which its patch is shown to be no fit to the built-in ones.

use std::collections::HashSet;

use arbitrary::Unstructured;

use crate::corpus::generate::Generator;
use crate::corpus::{Case, Value, pair};
use crate::scan::Pinned;

const INPUTS: usize = 3000;
/// Behind a narrow pattern, few of the inputs that are made can be used.
const MOST_TRIES: usize = 20 * INPUTS;

/// Junk that no platform sends is asked too, since the way to refuse it must be kept.
pub(super) fn is_worth_asking(pinned: &Pinned, case: &Case) -> bool {
    let Pinned { contract, target, .. } = pinned;
    (contract.lets_through(case) || contract.passes_validator(case))
        && target.handler.can_carry(case)
}

pub(super) fn generate(pinned: &Pinned, seen: &[Case], seed: u64) -> Vec<Case> {
    let (contract, domain) = (pinned.contract, pinned.contract.domain());
    let (generator, mut random) = (Generator::new(domain, seen), fastrand::Rng::with_seed(seed));
    // Chance seldom spells an amount as the platform does.
    let canonical = |input: &Value| {
        let text =
            domain.read(input).value.and_then(|it| contract.dialect.print(it, contract.measured()));
        text.and_then(|text| domain.admit(Value::string(text))).unwrap_or(input.clone())
    };
    let one = |count: usize| {
        let bytes: [u8; 128] = std::array::from_fn(|_| random.u8(..));
        let source = &mut Unstructured::new(&bytes);
        let case = match contract.does.takes_pair() {
            true => pair::generate(&generator, domain, source)?,
            false => generator.generate(source)?,
        };
        Some(if count.is_multiple_of(4) { case.with_each(canonical) } else { case })
    };
    let mut known: HashSet<Case> = seen.iter().cloned().collect();
    let usable = (0..MOST_TRIES).filter_map(one).filter(|case| is_worth_asking(pinned, case));
    usable.filter(|case| known.insert(case.clone())).take(INPUTS).collect()
}
