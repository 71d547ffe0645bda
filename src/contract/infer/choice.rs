//! Takes the best reading, settles what the scoring left open, and says how sure it is.

use std::cmp::Reverse;

use super::answers::Answers;
use super::clues::Clues;
use super::inference::{Doubt, Inference};
use super::score::Reading;
use crate::contract::judge::is_right;
use crate::contract::{Draft, FedBy, Number, Returns, Round, Settled, Term};
use crate::dialect::{Resource, Tier};

/// A reading with so many points rests on more than a likeness of numbers.
const WELL_FOUNDED: f64 = 100.0;
/// A reading that leads by so many points leaves no room for its rival.
const CLEAR_LEAD: f64 = 40.0;
const MOST_RIVALS: usize = 4;
/// How many readings are kept to show.
const MOST_SHOWN: usize = 5;

/// `stated` is the user's draft. `None` if there is no reading.
pub(super) fn choose(
    stated: &Draft,
    mut readings: Vec<Reading>,
    clues: &Clues,
    answers: &Answers,
) -> Option<Inference> {
    // The sort is stable, and the plainest readings were proposed first.
    readings.sort_by_key(|reading| Reverse((reading.points() * 1e6).round() as i64));
    let best = readings.first()?;
    let widened = widened(stated, &readings, clues, answers);
    let mut draft = with_rounding(stated, widened, clues, answers);
    draft.reads = Some(draft.settle().resource);

    let is_rival = |other: &&Reading| {
        let (ours, theirs) = (draft.settle(), other.draft.settle());
        if ours.resource != Resource::Any
            && ours.resource.has_memory() != theirs.resource.has_memory()
        {
            return clues.resource().is_none();
        }
        // A written quantity's units differ only in coarseness, so they always score alike.
        let has_other_unit = ours.writes.is_none() && ours.unit != theirs.unit;
        ours.resource != Resource::Any && (has_other_unit || ours.given != theirs.given)
    };
    let rival = readings.iter().find(is_rival);
    let closeness = rival.map_or(0.0, |rival| 1.0 - (best.points() - rival.points()) / CLEAR_LEAD);
    let close = readings.iter().filter(|other| best.points() - other.points() < CLEAR_LEAD);
    let rivals = close.filter(is_rival).take(MOST_RIVALS).map(|rival| {
        let settled = with_rounding(stated, rival.draft.clone(), clues, answers);
        Inference::between(stated, &settled).terms
    });
    let weakness = 1.0 - best.points() / WELL_FOUNDED;
    let doubt = Doubt {
        level: closeness.max(weakness).clamp(0.0, 1.0),
        weakness,
        rivals: rivals.collect(),
        rival: rival.and_then(|rival| {
            let given = rival.draft.given.filter(|given| Some(*given) != draft.given);
            given.map(Term::Given).or(rival.draft.returns.map(Term::Returns))
        }),
    };
    let scores = readings.iter().take(MOST_SHOWN).map(Reading::to_string).collect();
    Some(Inference {
        doubt,
        scores,
        known: best.known.clone(),
        ..Inference::between(stated, &draft)
    })
}

/// The best reading, held to more inputs if the handler shows that it is meant for them.
fn widened(stated: &Draft, readings: &[Reading], clues: &Clues, answers: &Answers) -> Draft {
    let best = readings[0].draft.clone();
    let has_nanocores = best.settle().dialect.suffixes(Resource::CpuUsage).contains(&"n");
    // It is held to `n` whether or not it gets that right.
    let is_for_usage = answers.knows("n") || clues.quotes("n") || clues.speaks_of_usage();
    if stated.reads.is_some() || !has_nanocores || !is_for_usage {
        return best;
    }
    let converts_to = |unit| {
        let is_it = |reading: &&Reading| {
            reading.draft.returns == Some(unit) && reading.draft.writes == best.writes
        };
        readings.iter().find(is_it).is_some_and(|reading| {
            reading.known.iter().any(|it| it != "m" || unit == Returns::Cores)
        })
    };
    let is_in_base_unit = matches!(best.returns, Some(Returns::Cores | Returns::Bytes));
    if clues.resource().is_none()
        && is_in_base_unit
        && converts_to(Returns::Cores)
        && converts_to(Returns::Bytes)
    {
        best.with_all([Term::Reads(Resource::Any), Term::Returns(Returns::Base)])
    } else if best.reads == Some(Resource::Cpu) {
        best.with_all([Term::Reads(Resource::CpuUsage)])
    } else {
        best
    }
}

/// The draft with the rounding that makes most answers right. Of equals the plainest is taken.
fn with_rounding(stated: &Draft, draft: Draft, clues: &Clues, answers: &Answers) -> Draft {
    if stated.round.is_some() || (draft.given.is_some() && stated.writes.is_some()) {
        return draft;
    }
    let plain = Draft { round: None, ..draft.clone() };
    let mut candidates = vec![plain.with_all([Term::Round(plain.settle().round)])];
    if draft.round == Some(Round::Shown) {
        candidates.push(draft);
    } else {
        candidates.extend(roundings(&plain, clues, answers));
        let shows_digits =
            stated.writes.is_none() && plain.writes.is_some() && plain.step.is_none();
        // A converter that writes only whole numbers and drops more than a MiB has a fault.
        let has_point = || {
            answers
                .to("1536Mi")
                .into_iter()
                .chain(answers.to("1Gi"))
                .any(|it| it.text.contains('.'))
        };
        candidates.extend(
            (shows_digits && has_point()).then(|| plain.with_all([Term::Round(Round::Shown)])),
        );
    }
    let everyday = plain.settle();
    let figures = answers.figures(&everyday, Tier::Everyday);
    let numbers: Vec<Number> = figures.filter_map(|(_, it)| Some(it?.number)).collect();
    for clamp in clamps(&plain, clues, &numbers) {
        let clamped = Vec::from_iter(candidates.iter().map(|it| it.with_all([clamp.clone()])));
        candidates.extend(clamped);
    }
    // The smallest answer may be a clamp's and not a rounding's, so it only breaks ties.
    let least = numbers.into_iter().min().filter(|least| *least != 0.into());
    let most_right = |draft: &Draft| {
        let right = right_answers(&draft.settle(), answers);
        let unclamped = right.iter().filter(|answer| Some(*answer) > least.as_ref()).count();
        Reverse((unclamped, right.len()))
    };
    candidates.into_iter().min_by_key(most_right).unwrap_or(plain)
}

fn roundings(draft: &Draft, clues: &Clues, answers: &Answers) -> Vec<Draft> {
    let figures = answers.figures(&draft.settle(), Tier::Everyday).collect::<Vec<_>>();
    let numbers: Vec<Number> = figures.into_iter().filter_map(|(_, it)| Some(it?.number)).collect();
    let are_multiples = |step: &Number| numbers.iter().all(|it| it.neighbours(step).below == *it);
    // Under `anyone`, a contract has only the leniency that the user states.
    let reads_source = draft.fed_by != FedBy::Anyone;

    // A handler that answers with fractions does not round to whole numbers.
    let mut rounded = draft.clone();
    if draft.writes.is_none() && draft.step.is_none() && !are_multiples(&1.into()) {
        let mut steps = (1..=4).map(|places| Number::from(1).shifted(-places, 0));
        let is_meant = reads_source && clues.rounds();
        let Some(step) = steps.find(are_multiples).filter(|_| is_meant) else { return Vec::new() };
        rounded.step = Some(step);
    }
    let rounds = [Round::Floor, Round::Ceil, Round::Trunc, Round::Nearest];
    rounds.map(|round| rounded.with_all([Term::Round(round)])).into()
}

/// The least and the greatest answer, where the source compares with them.
fn clamps(draft: &Draft, clues: &Clues, numbers: &[Number]) -> Vec<Term> {
    let is_spelt_out = |edge: &Number| draft.fed_by != FedBy::Anyone && clues.is_bound(edge);
    let least = numbers.iter().min().filter(|it| draft.min.is_none() && is_spelt_out(it));
    let most = numbers.iter().max().filter(|it| draft.max.is_none() && is_spelt_out(it));
    least.cloned().map(Term::Min).into_iter().chain(most.cloned().map(Term::Max)).collect()
}

fn right_answers(contract: &Settled, answers: &Answers) -> Vec<Number> {
    // The digits that a float loses are no rounding that anyone means.
    let fits_float =
        |text: &str| text.chars().filter(char::is_ascii_digit).count() <= f64::DIGITS as usize;
    let figures = answers.figures(contract, Tier::Legal);
    let right =
        figures.filter(|(input, _)| fits_float(&input.text)).filter_map(|(input, figure)| {
            figure.filter(|figure| is_right(contract, input, contract.tier(input), figure))
        });
    right.map(|figure| figure.number).collect()
}
