//! The readings in which a handler is given a plain number.

use super::answers::Answers;
use super::clues::{Clues, End};
use super::own_spelling;
use super::score::Reading;
use crate::contract::answer::text_of;
use crate::contract::{Draft, Returns, Round, Term};
use crate::dialect::{Catalogue, Dialect, Grammar, Resource, own};
use crate::quantity::Numeral;

/// Of those that fit equally well, the first is taken.
const WRITTEN: [Dialect; 8] = [
    Dialect::Kubernetes,
    Dialect::Human,
    Dialect::Compose,
    Dialect::Jvm,
    Dialect::Spark,
    Dialect::Slurm,
    Dialect::Go,
    Dialect::EcsTask,
];

/// The dialects that can read a suffix in the handler's answers.
pub(super) fn dialects_written(
    draft: &Draft,
    catalogue: &Catalogue,
    answers: &Answers,
) -> Vec<Grammar> {
    let contract = draft.settle();
    let of_its_type =
        answers.0.iter().filter(|(case, _)| contract.domain().takes_type_of(&case.input));
    let texts = of_its_type.filter_map(|(_, outcome)| Some(text_of(&contract, outcome.value()?)));
    let with_suffix: Vec<&str> =
        texts.filter(|text| !Numeral::scan(text).suffix.is_empty()).collect();
    let mut dialects = catalogue.declared.clone();
    dialects.extend(WRITTEN.map(Dialect::grammar));
    dialects.push(own::unlearnt());
    dialects.retain(|dialect| {
        // Spark has lately come to read `Gi`, and one who writes that still means Kubernetes.
        let is_recent = |text: &&str| dialect.first_release(Numeral::scan(text).suffix).is_some();
        with_suffix.iter().any(|text| dialect.parse(text, Resource::Any).is_ok())
            && !with_suffix.iter().any(is_recent)
    });
    dialects
}

/// Those in which it writes a quantity.
pub(super) fn writing(
    draft: &Draft,
    clues: &Clues,
    catalogue: &Catalogue,
    answers: &Answers,
) -> Vec<Reading> {
    let mut readings = Vec::new();
    for given in possible_givens(draft) {
        let counting = draft.with_all([Term::Given(given)]);
        let dialects = match draft.writes {
            Some(named) => vec![named],
            None => dialects_written(&counting, catalogue, answers),
        };
        for dialect in dialects {
            let mut candidate = counting.with_all([Term::Writes(dialect)]);
            // One who names the dialect means that a platform will read the answer.
            if draft.writes.is_none() && draft.step.is_none() {
                candidate.round.get_or_insert(Round::Shown);
            }
            if candidate.settle().contradiction().is_some() {
                continue;
            }
            let is_own = dialect.facts().is_handlers_own;
            if is_own && clues.names_dialect(End::Answer, Grammar::default()) {
                continue;
            }
            if is_own {
                candidate.writes = Some(own_spelling::written_by(&candidate.settle(), answers));
            }
            let Some(mut reading) = Reading::of(candidate, clues, answers) else { continue };
            // `250m` is Docker's MiB too, and far more often Kubernetes' millicores.
            if dialect != Grammar::default() {
                reading = reading.assuming("another dialect than Kubernetes'");
            }
            readings.push(if is_own { reading.assuming("a spelling of its own") } else { reading });
        }
    }
    // To give the number back is to format nothing.
    readings.retain(|reading| !reading.known.is_empty());
    readings
}

/// Those in which it gives the number in another unit. The answers alone cannot tell bytes to MiB
/// from KiB to GiB, so the input is in bytes or cores unless the name says otherwise.
pub(super) fn converting(draft: &Draft, clues: &Clues, answers: &Answers) -> Vec<Reading> {
    let is_likely = |given: &Returns| {
        draft.given.is_some()
            || matches!(given, Returns::Bytes | Returns::Cores | Returns::Millicores)
            || clues.names_unit(End::Input, *given)
    };
    let mut readings = Vec::new();
    for given in possible_givens(draft).into_iter().filter(is_likely) {
        let counting = draft.with_all([Term::Given(given)]);
        let units = Returns::of_resource(counting.settle().resource).into_iter();
        for unit in units.filter(|unit| *unit != given || draft.given.is_some()) {
            readings.extend(Reading::of(counting.with_all([Term::Returns(unit)]), clues, answers));
        }
    }
    readings
}

fn possible_givens(draft: &Draft) -> Vec<Returns> {
    match (draft.given, draft.reads) {
        (Some(given), _) => vec![given],
        (None, Some(resource)) if resource != Resource::Any => Returns::of_resource(resource),
        (None, _) => {
            [Resource::Memory, Resource::Cpu].into_iter().flat_map(Returns::of_resource).collect()
        }
    }
}
