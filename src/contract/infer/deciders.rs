//! Reads a validator or a comparison, whose answers have no unit: what is open is the resource,
//! the dialect and the way of saying no.

use std::collections::BTreeSet;

use super::answers::Answers;
use super::clues::{Clues, End};
use super::inference::{Doubt, Inference};
use super::probes::{self, Ask, JUNK};
use crate::contract::{AnswerRule, Does, Draft, Refusal, Settled, Term, judge};
use crate::corpus::built_in::EDITION;
use crate::corpus::{Case, Tag};
use crate::dialect::{Catalogue, Dialect, Grammar, Resource, Tier};
use crate::quantity::Numeral;

/// How many of a contract's everyday cases are asked, at most.
const MOST_PROBES: usize = 120;
/// A dialect other than the default is taken only if it makes this share of the answers right.
const CONVINCING: f64 = 0.9;
/// The other resource is named in a note if the handler gets this share of it right.
const WORTH_NAMING: f64 = 0.3;

/// `None` if the answers do not vary, or if a validator's do and none of them is a no.
pub(super) fn infer<E>(
    stated: &Draft,
    clues: &Clues,
    catalogue: &Catalogue,
    answers: &mut Answers,
    mut ask: impl Ask<E>,
) -> Result<Option<Inference>, E> {
    let resources = match (probes::possible_resources(stated), clues.resource()) {
        (open, Some(named)) if open.len() > 1 => vec![named],
        (resources, _) => resources,
    };
    let mut drafts: Vec<Draft> =
        resources.iter().map(|resource| stated.with_all([Term::Reads(*resource)])).collect();
    let junk = JUNK.map(|text| stated.settle().case_of(Case::text(text).input));
    let everyday = drafts.iter().flat_map(|draft| everyday_probes(&draft.settle()));
    let plainest = stated.settle().case_of(Case::text("2").input);
    ask(everyday.chain(junk.clone()).chain([plainest]).collect(), answers)?;
    let kinds: BTreeSet<String> = answers.0.values().map(|outcome| outcome.stable()).collect();
    if kinds.len() < 2 && stated.reads.is_none() {
        return Ok(None);
    }

    let refusal = way_of_saying_no(stated, &junk, answers).map(Term::RefusesWith);
    drafts = drafts.iter().map(|draft| draft.with_all(refusal.clone())).collect();
    let is_accepted = |case: &Case| {
        let fault = answers.0.get(case).and_then(|it| judge(&drafts[0].settle(), case, it));
        fault.is_some_and(|fault| fault.rule == AnswerRule::AcceptsInvalid)
    };
    if kinds.len() > 1 && stated.refusals.is_empty() && junk.iter().all(is_accepted) {
        return Ok(None);
    }
    drafts.sort_by(|a, b| share_right(a, answers).total_cmp(&share_right(b, answers)));
    let Some(mut best) = drafts.pop() else { return Ok(None) };
    let mut rival = drafts.pop().filter(|other| {
        share_right(other, answers) >= WORTH_NAMING.min(share_right(&best, answers))
    });
    if stated.dialect.is_none() && resources.contains(&Resource::Memory) {
        let memory = best.with_all([Term::Reads(Resource::Memory)]);
        if let Some(other) = in_other_dialect(&memory, clues, catalogue, answers, &mut ask)? {
            (best, rival) = (other, None);
        }
    }
    let rival = rival.and_then(|rival| rival.reads).map(Term::Reads);
    let rivals = Vec::from_iter(rival.iter().map(|term| vec![term.clone()]));
    let doubt =
        Doubt { level: if rival.is_some() { 1.0 } else { 0.0 }, weakness: 0.0, rivals, rival };
    Ok(Some(Inference { doubt, ..Inference::between(stated, &best) }))
}

/// For a handler that gives no answer about `Mi` and `Gi`, the dialect that it gets right.
fn in_other_dialect<E>(
    draft: &Draft,
    clues: &Clues,
    catalogue: &Catalogue,
    answers: &mut Answers,
    ask: &mut impl Ask<E>,
) -> Result<Option<Draft>, E> {
    let contract = draft.settle();
    let is_binary = |case: &Case| case.values().all(|it| it.text.ends_with('i'));
    let mut binary = answers.0.iter().filter(|(case, _)| is_binary(case));
    if binary.any(|(case, outcome)| judge(&contract, case, outcome).is_none()) {
        return Ok(None);
    }
    let built_in = [Dialect::Compose, Dialect::Jvm, Dialect::Human, Dialect::Spark, Dialect::Slurm];
    let mut dialects: Vec<Grammar> = catalogue.declared.clone();
    dialects.extend(built_in.map(Dialect::grammar));
    dialects.sort_by_key(|dialect| !clues.names_dialect(End::Input, *dialect));
    for dialect in dialects {
        let other = draft.with_all([Term::Dialect(dialect)]);
        ask(everyday_probes(&other.settle()), answers)?;
        if share_right(&other, answers) >= CONVINCING {
            return Ok(Some(other));
        }
    }
    Ok(None)
}

/// A validator's null is a no if it also returns something else, as a match does.
fn way_of_saying_no(stated: &Draft, junk: &[Case], answers: &Answers) -> Option<Refusal> {
    let is_null = |case: &Case| {
        let answer = answers.0.get(case).and_then(|outcome| outcome.value());
        answer.map(|answer| answer.tag == Tag::Null || answer.text.trim().is_empty())
    };
    let is_zero = |case: &Case| answers.0.get(case).is_some_and(|outcome| outcome.stable() == "0");
    let refuses_with_null = junk.iter().all(|case| is_null(case) == Some(true))
        && answers.0.keys().any(|case| is_null(case) == Some(false));
    match stated.does.unwrap_or_default() {
        _ if stated.refusals.iter().any(|refusal| refusal.class().is_none()) => None,
        _ if refuses_with_null => Some(Refusal::Null),
        Does::Validate if junk.iter().all(is_zero) => Some(Refusal::Number(0.into())),
        // It is stated, so that a snapshot has a reading to keep.
        Does::Validate => Some(Refusal::False),
        _ => None,
    }
}

/// Bare numbers are left out, since every resource has them.
fn everyday_probes(contract: &Settled) -> Vec<Case> {
    let mut cases = contract.built_in_cases(EDITION);
    cases.retain(|case| contract.tier_of(case) == Tier::Everyday);
    let has_suffix =
        |case: &Case| case.values().any(|it| !Numeral::scan(&it.text).suffix.is_empty());
    if cases.iter().any(has_suffix) {
        cases.retain(has_suffix);
    }
    let stride = cases.len().div_ceil(MOST_PROBES).max(1);
    cases.into_iter().step_by(stride).collect()
}

fn share_right(draft: &Draft, answers: &Answers) -> f64 {
    let (contract, mut right, mut asked) = (draft.settle(), 0, 0);
    for case in everyday_probes(&contract) {
        let Some(outcome) = answers.0.get(&case) else { continue };
        asked += 1;
        right += i32::from(judge(&contract, &case, outcome).is_none());
    }
    f64::from(right) / f64::from(asked.max(1))
}
