//! Asks a handler as much as it takes to read it.

use super::answers::Answers;
use super::choice::choose;
use super::clues::Clues;
use super::inference::Inference;
use super::probes::Ask;
use super::refusal::refusal_value;
use super::score::Reading;
use super::{deciders, formatters, parsers, probes};
use crate::contract::{Does, Draft, Returns, Round, Term};
use crate::corpus::{Case, Takes};
use crate::dialect::{Catalogue, own};

/// `None` if no reading explains the answers, which are left in `answers`.
pub(crate) fn infer<E>(
    stated: &Draft,
    clues: &Clues,
    catalogue: &Catalogue,
    answers: &mut Answers,
    mut ask: impl Ask<E>,
) -> Result<Option<Inference>, E> {
    match stated.does.unwrap_or_default() {
        Does::Convert => infer_conversion(stated, clues, catalogue, answers, ask),
        Does::Add => {
            // To add an amount to itself is to convert it at twice the scale.
            let scale = stated.scale.clone().unwrap_or(1.into()).times(&2.into());
            let mut doubler = stated.with_all([Term::Does(Does::Convert), Term::Scale(scale)]);
            // A sum that is wrong for CPU may well be right for memory.
            let named =
                clues.resource().filter(|_| stated.reads.is_none() && stated.given.is_none());
            doubler.reads = doubler.reads.or(named);
            let ask_twinned = |cases: Vec<Case>, singles: &mut Answers| {
                ask(cases.iter().cloned().map(Case::twinned).collect(), answers)?;
                for case in cases {
                    let outcome = answers.0.get(&case.clone().twinned()).cloned();
                    singles.0.extend(outcome.map(|outcome| (case, outcome)));
                }
                Ok(())
            };
            let singles = &mut Answers::default();
            let mut inference = infer_conversion(&doubler, clues, catalogue, singles, ask_twinned)?;
            if let Some((inference, resource)) = inference.as_mut().zip(named) {
                inference.terms.insert(0, Term::Reads(resource));
            }
            Ok(inference)
        }
        _ => deciders::infer(stated, clues, catalogue, answers, ask),
    }
}

fn infer_conversion<E>(
    stated: &Draft,
    clues: &Clues,
    catalogue: &Catalogue,
    answers: &mut Answers,
    mut ask: impl Ask<E>,
) -> Result<Option<Inference>, E> {
    let mut readings = Vec::new();
    let is_for_numbers =
        clues.declares_number() && stated.dialect.is_none() && stated.takes.is_none();
    if stated.given.is_none() && !is_for_numbers {
        let mut first = probes::of_draft(stated);
        first.extend(probes::of_suffixes(&stated.settle()));
        for declared in &catalogue.declared {
            first.extend(probes::of_draft(&stated.with_all([Term::Dialect(*declared)])));
        }
        ask(first, answers)?;

        let others = parsers::other_dialects(stated, clues, catalogue, answers);
        let in_other = |dialect: &_| probes::of_draft(&stated.with_all([Term::Dialect(*dialect)]));
        let mut second: Vec<Case> = others.iter().flat_map(in_other).collect();
        let fractions = own::SUFFIXES.iter().map(|suffix| Case::text(format!("1.5{suffix}")));
        second.extend(fractions.filter(|_| !others.is_empty()));
        ask(second, answers)?;

        let draft = stated.with_all(refusal_value(stated, answers).map(Term::RefusesWith));
        readings = parsers::readings(&draft, &others, clues, catalogue, answers);
    }

    let is_convincing = |reading: &Reading| {
        !reading.known.is_empty() || (stated.writes.is_some() && reading.share >= 0.5)
    };
    if stated.dialect.is_none() || stated.given.is_some() {
        for takes in types_for_counts(stated) {
            if readings.iter().any(is_convincing) {
                break;
            }
            let draft = Draft { takes, ..stated.clone() };
            let counts = |unit| {
                probes::of_draft(&draft.with_all([Term::Given(stated.given.unwrap_or(unit))]))
            };
            ask([counts(Returns::Bytes), counts(Returns::Cores)].concat(), answers)?;
            let mut found = formatters::writing(&draft, clues, catalogue, answers);
            // A parser that knows no suffix converts numbers too, and has a fault.
            if readings.is_empty() && stated.writes.is_none() {
                found.extend(formatters::converting(&draft, clues, answers));
            }
            readings.extend(found);
        }
    }
    Ok(choose(stated, readings, clues, answers))
}

/// For a handler so wrong that no reading fits its answers: the unit that its name promises.
pub(crate) fn by_name(stated: &Draft, clues: &Clues) -> Option<Inference> {
    let named = stated.with_all([Term::Returns(clues.unit()?), Term::Round(Round::Any)]);
    named.settle().contradiction().is_none().then(|| Inference::between(stated, &named))
}

/// The inference with any `own` spelling learnt, for a contract that is otherwise whole.
/// `None` if the handler shows no such spelling.
pub(crate) fn learn_own_spelling<E>(
    stated: &Draft,
    inference: Inference,
    mut ask: impl Ask<E>,
) -> Result<Option<Inference>, E> {
    let draft = inference.applied_to(stated);
    if !draft.dialect.iter().chain(&draft.writes).any(|it| it.facts().is_handlers_own) {
        return Ok(Some(inference));
    }
    // A suffix's worth is learnt from what it is converted to.
    if draft.does.unwrap_or_default() != Does::Convert {
        return Ok(None);
    }
    let mut answers = Answers::default();
    ask([probes::of_draft(&draft), probes::of_suffixes(&draft.settle())].concat(), &mut answers)?;
    Ok(parsers::with_own_learnt(draft, &answers).map(|full| Inference::between(stated, &full)))
}

/// A count comes as a number, or else as its digits. `None` stands for the default.
fn types_for_counts(stated: &Draft) -> Vec<Option<Takes>> {
    match stated.takes {
        None => vec![None, Some(Takes::String)],
        takes => vec![takes],
    }
}
