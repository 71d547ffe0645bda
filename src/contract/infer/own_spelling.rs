//! Learns a handler's own spelling from its answers.

use super::answers::Answers;
use crate::contract::answer::text_of;
use crate::contract::{Number, Settled};
use crate::dialect::{Grammar, Tier, own};
use crate::quantity::Numeral;

/// A suffix as it came, and what the other end of the call says that it is worth in nano-units.
type Sighting<'a> = (&'a str, f64);

/// The spelling that a handler reads. `None` if it has no suffix of a size.
pub(super) fn read_by(contract: &Settled, answers: &Answers) -> Option<Grammar> {
    let contract = Settled { dialect: own::unlearnt(), ..contract.clone() };
    let is_size = |suffix: &&str| own::order(suffix) > Some(0);
    let known: Vec<&str> = own::SUFFIXES.into_iter().filter(|it| answers.knows(it)).collect();
    known.iter().copied().find(is_size)?;
    // One who writes `M` and `G` will write `T`, so it must not be dropped in silence.
    let is_like_a_known = |suffix: &str| {
        is_size(&suffix)
            && known.iter().copied().filter(is_size).any(|it| style(it) == style(suffix))
    };
    let is_its = |suffix: &&str| {
        (suffix.is_empty() || known.contains(suffix) || is_like_a_known(suffix))
            && answers.accepts(&contract, &format!("64{suffix}"))
    };
    let usual: Vec<&str> = own::SUFFIXES.into_iter().filter(is_its).collect();
    usual.iter().copied().find(is_size)?;

    let per_byte = contract.in_answer_unit(1.into(), contract.dialect);
    let per_nano = per_byte.times(&contract.scale.clone().unwrap_or(1.into())).to_f64() / 1e9;
    let mut sightings = Vec::new();
    for (input, figure) in answers.figures(&contract, Tier::Legal) {
        let numeral = Numeral::scan(&input.text);
        if let Some(figure) = figure.filter(|_| usual.contains(&numeral.suffix) && !numeral.point) {
            let number = Number::from(&numeral).to_f64();
            sightings.push((numeral.suffix, figure.number.to_f64() / number / per_nano));
        }
    }
    Some(own::learnt(usual, |suffix, worths| likeliest(suffix, worths, &sightings)))
}

/// The spelling that a handler writes.
pub(super) fn written_by(contract: &Settled, answers: &Answers) -> Grammar {
    let scale = contract.scale.as_ref().map_or(1.0, Number::to_f64);
    let base = 2_f64.powi(contract.dialect.base_power(contract.measured()));
    let mut sightings = Vec::new();
    for (case, outcome) in &answers.0 {
        let reading = contract.domain().read(&case.input);
        if let (Some(answer), Some(value), Tier::Everyday) =
            (outcome.value(), reading.value, reading.tier)
        {
            let numeral = Numeral::scan(text_of(contract, answer));
            let worth = value.nanos() as f64 * base * scale / Number::from(&numeral).to_f64();
            sightings.push((numeral.suffix.trim(), worth));
        }
    }
    own::learnt(own::SUFFIXES.to_vec(), |suffix, worths| likeliest(suffix, worths, &sightings))
}

/// The worth that is nearest to what was seen. A suffix that was never seen right follows the
/// others in being a power of 1000 or of 1024.
fn likeliest(suffix: &str, worths: &[u128], sightings: &[Sighting]) -> u128 {
    let is_it = |seen: &str| seen.eq_ignore_ascii_case(suffix);
    let own: Vec<f64> = sightings.iter().filter(|it| is_it(it.0)).map(|it| it.1).collect();
    let support = |worth: u128| own.iter().map(|seen| closeness(*seen, worth as f64)).sum::<f64>();
    let best = worths.iter().rev().copied().max_by(|a, b| support(*a).total_cmp(&support(*b)));
    match (best.filter(|best| support(*best) > 0.0), worths) {
        (Some(best), _) => best,
        (None, [_, decimal]) if is_mostly_decimal(sightings) => *decimal,
        (None, _) => worths[0],
    }
}

fn is_mostly_decimal(sightings: &[Sighting]) -> bool {
    let support = |base: f64| {
        let of_one = |(suffix, seen): &Sighting| {
            let order = own::order(suffix).filter(|order| *order > 0)?;
            Some(closeness(*seen, 1e9 * base.powi(order as i32)))
        };
        sightings.iter().filter_map(of_one).sum::<f64>()
    };
    support(1000.0) > support(1024.0)
}

/// From 1 for the very worth down to 0 for one that is a fifth off.
fn closeness(seen: f64, worth: f64) -> f64 {
    (1.0 - 5.0 * (seen / worth - 1.0).abs()).max(0.0)
}

/// Whether a size's letter is small, and what follows it.
fn style(suffix: &str) -> (bool, &str) {
    (suffix.starts_with(char::is_lowercase), &suffix[1..])
}
