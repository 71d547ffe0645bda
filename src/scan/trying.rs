//! Tries a candidate's shapes until it behaves as a handler.

use std::cell::LazyCell;
use std::collections::VecDeque;

use super::behaviour::{self, Behaviour};
use super::blind;
use super::candidate::Candidate;
use super::control::reason_for;
use super::doubt::{self, Opinion, Suspicion};
use super::evidence::{Evidence, input_of};
use super::not_run::NotRun;
use super::parts::parts;
use super::plan::Plan;
use super::reading::{self, Reading};
use super::signs::Signs;
use super::slices::{self, Showing};
use crate::adapter::{AnswerPart, Argument, CallShape, Language};
use crate::contract::infer::Answers;
use crate::contract::{Does, Outcome};
use crate::corpus::Case;
use crate::dialect::Resource;
use crate::error::Result;
use crate::harness::opening;
use crate::harness::trial::Trial;
use crate::words::Words;

/// With those that its answers suggest.
const MOST_SHAPES: usize = 6;

pub(super) enum Tried {
    Handler(Box<Reached>),
    NotRun(NotRun),
    /// No call of it worked, and nothing shows that it is a handler.
    Unconfirmed,
    Dismissed,
}

/// A running handler, with its reading.
pub(super) struct Reached {
    pub trial: Trial,
    pub doubt: Option<Suspicion>,
    pub evidence: Evidence,
    /// Whether `test` would infer another contract, or none, so that its command must state it.
    pub is_pinned: bool,
    /// The keys of its entry that its callers no longer bear out.
    pub stale_keys: Vec<&'static str>,
}

enum Step {
    Done(Tried),
    /// Try these next, and then the rest.
    Instead(Vec<CallShape>),
    /// It ran as it was meant to, and does something else. Another shape may still be a handler.
    Unrelated(&'static str),
}

/// Only an interruption is an error.
pub(super) fn try_shapes(
    plan: &Plan,
    candidate: &Candidate,
    language: &'static Language,
    shapes: Vec<CallShape>,
) -> Result<Tried> {
    let mut reason = if shapes.is_empty() { NotRun::TakesNoPlainInput } else { NotRun::NoCallFits };
    if let Some(Err(why)) = candidate.slice.as_ref().map(|proposal| &proposal.cut) {
        log::debug!("{} cannot be cut out, since {why}", candidate.identity().1);
        return Ok(Tried::Unconfirmed);
    }
    let evidence = LazyCell::new(|| plan.evidence_for_any_input(candidate));
    let showing = candidate.slice.as_ref().and_then(|_| slices::showing(candidate, &evidence));
    if showing == Some(Showing::Faint) {
        return Ok(Tried::Unconfirmed);
    }
    let mut pending = VecDeque::from(shapes);
    let mut doubtful = None;
    let mut is_likely = candidate.is_likely;
    let mut dismissal = None;
    for count in 0..MOST_SHAPES {
        let Some(shape) = pending.pop_front() else { break };
        match try_shape(plan, candidate, language, shape) {
            Ok(Step::Done(Tried::Handler(reached))) if reached.doubt.is_some() => {
                doubtful = doubtful.or(Some(reached));
            }
            Ok(Step::Done(tried)) => return Ok(tried),
            Ok(Step::Unrelated(why)) => (is_likely, dismissal) = (false, Some(why)),
            Ok(Step::Instead(shapes)) => {
                shapes.into_iter().rev().for_each(|it| pending.push_front(it))
            }
            Err(error) => {
                log::debug!("{error}");
                let why = reason_for(error, language, plan)?;
                if why.is_of_machine() {
                    return Ok(Tried::NotRun(why));
                } else if count == 0 {
                    // What keeps the first shape from running keeps the others too.
                    let may_be_broken =
                        candidate.signs.are_strong() && !candidate.code().gaps.is_empty();
                    is_likely |= candidate.naming.parses_quantity || may_be_broken;
                    reason = why;
                    break;
                }
            }
        }
    }
    if let Some(reached) = doubtful {
        return Ok(Tried::Handler(reached));
    }
    // What was never run has not been shown to be no handler.
    let is_untried = matches!(reason, NotRun::Obstacle(_)) && dismissal.is_none();
    let has_row = match showing {
        Some(Showing::Certain) => {
            is_untried || (dismissal.is_none() && evidence.has_platforms_quantity())
        }
        Some(_) => is_untried && candidate.naming.has_resource,
        None => {
            (candidate.naming.promises_amount() && evidence.has_platforms_quantity())
                || (is_likely && is_worth_a_row(candidate, &evidence, &reason))
                || (is_untried && candidate.signs.suffixes > 0 && evidence.shows_quantity())
        }
    };
    Ok(if has_row {
        Tried::NotRun(reason)
    } else if is_likely || is_untried {
        Tried::Unconfirmed
    } else {
        let why = dismissal.unwrap_or("its signs are weak, and no likely call of it worked");
        dismissed(candidate, why)
    })
}

/// By its callers, or by its name and signs. One that has run, and did not behave as a handler,
/// needs both of those.
fn is_worth_a_row(candidate: &Candidate, evidence: &Evidence, reason: &NotRun) -> bool {
    let Candidate { naming, signs, .. } = candidate;
    evidence.shows_quantity()
        || match reason {
            NotRun::NotFound => signs.are_strong(),
            NotRun::NoCallFits => naming.parses_quantity && signs.are_strong(),
            _ if naming.has_measure => naming.has_resource || signs.are_strong(),
            // The signs of the tables that it reads may be about any part of its work.
            _ => Signs::of(candidate.code()).are_strong(),
        }
}

fn try_shape(
    plan: &Plan,
    candidate: &Candidate,
    language: &'static Language,
    shape: CallShape,
) -> Result<Step> {
    let mut trial = Trial::start(&plan.target(candidate, language, &shape))?;
    if !trial.target.draft.needs_inference() || trial.target.draft.reads.is_some() {
        return as_stated(plan, candidate, trial);
    }
    let mut answers = Answers::default();
    for probes in behaviour::rounds_of_probes() {
        let is_paired = trial.contract.does.takes_pair();
        let probes = probes.into_iter().map(|case| if is_paired { case.twinned() } else { case });
        opening::ask(&mut trial, probes.collect(), &mut answers)?;
        let hangs = |outcome: &Outcome| matches!(outcome, Outcome::OverBudget(_));
        if !answers.0.is_empty() && answers.0.values().all(hangs) {
            return Ok(Step::Done(Tried::NotRun(NotRun::AlwaysHangs)));
        }
        if let Some(answer) = behaviour::for_numbers_alone(&answers) {
            return Ok(if answer.is_number() {
                Step::Unrelated("it only scales a number")
            } else {
                Step::Instead(Vec::new())
            });
        }
    }

    // With a guessed argument, or of one part of an answer, it shows nothing about the whole.
    let is_whole_call =
        shape.guessed.is_none() && shape.call.picks.iter().all(|it| *it == AnswerPart::Paired);
    let unrelated =
        |why| if is_whole_call { Step::Unrelated(why) } else { Step::Instead(Vec::new()) };
    let evidence = plan.evidence(candidate, &input_of(&shape));
    let is_shown = is_whole_call && is_shown_to_be_handler(candidate, &evidence, &answers);
    let is_of_memory =
        candidate.slice.as_deref().and_then(slices::resource_named_by) == Some(Resource::Memory);
    match behaviour::of(&answers) {
        _ if shape.does.is_some() => {}
        _ if is_of_memory
            && behaviour::passes_sizes_on(&answers)
            && candidate.signs.suffixes == 0 =>
        {
            return Ok(unrelated("it leaves a size as it is, for other code to read"));
        }
        Behaviour::Flat | Behaviour::Unrelated if is_shown => {}
        // `int(cpu)` gives back what it does not refuse.
        Behaviour::Deciding if is_shown && candidate.slice.is_some() => {}
        Behaviour::Measuring => {}
        Behaviour::Timing => {
            return Ok(Step::Done(dismissed(candidate, "it reads or writes spans of time")));
        }
        Behaviour::Deciding if validates(candidate, &answers) => {
            return Ok(Step::Instead(vec![CallShape { does: Some(Does::Validate), ..shape }]));
        }
        Behaviour::Deciding => {
            return Ok(unrelated("it says yes or no, and is not named as a validator is"));
        }
        Behaviour::Unrelated => {
            return Ok(unrelated("its answers do not follow the number in its input"));
        }
        Behaviour::Structured(reply) => {
            let mut shapes = parts(&shape, reply, &answers);
            shapes.retain(|shape| language.print(&candidate.function, &shape.call).is_some());
            return Ok(Step::Instead(shapes));
        }
        Behaviour::Framed(lead) if shape.pick.is_none() => {
            let pick =
                format!(r"{}([0-9.]+(?:e[-+]?[0-9]+)? ?[A-Za-z]*)", regex_lite::escape(&lead));
            return Ok(Step::Instead(vec![CallShape { pick: Some(pick), ..shape }]));
        }
        Behaviour::Flat | Behaviour::Framed(_) => return Ok(Step::Instead(Vec::new())),
    }

    read(trial, candidate, &shape, evidence, is_shown).map(|step| match step {
        Step::Unrelated(why) => unrelated(why),
        step => step,
    })
}

/// For a candidate whose source and evidence say all of its contract.
fn as_stated(plan: &Plan, candidate: &Candidate, trial: Trial) -> Result<Step> {
    let (trial, evidence) = (opening::settle(trial)?, plan.evidence_for_any_input(candidate));
    let reached =
        Reached { trial, doubt: None, evidence, is_pinned: false, stale_keys: Vec::new() };
    Ok(Step::Done(Tried::Handler(Box::new(reached))))
}

/// The last step for a call that behaves as a handler's: its contract, and any doubt about that.
fn read(
    mut trial: Trial,
    candidate: &Candidate,
    shape: &CallShape,
    evidence: Evidence,
    is_shown: bool,
) -> Result<Step> {
    let named = candidate.slice.as_deref().and_then(slices::resource_named_by);
    let inferred = reading::infer(&mut trial, &evidence, shape.resource.is_some(), named)?;
    let is_blind = inferred.as_ref().is_none_or(|it| blind::fits(candidate, &it.inference.known));
    let inferred = match candidate
        .slice
        .as_deref()
        .filter(|_| is_blind && (is_shown || evidence.has_platforms_quantity()))
    {
        Some(proposal) => blind::reading(&mut trial, proposal, &evidence)?.or(inferred),
        None => inferred,
    };
    let by_name = || {
        let inference = opening::read_name(&trial).filter(|_| is_shown)?;
        Some(Reading { inference, is_corrected: true })
    };
    let Some(Reading { inference, is_corrected }) = inferred.or_else(by_name) else {
        return Ok(Step::Instead(Vec::new()));
    };
    // A unit beside a number may also be that of the answer, which makes one suffix right by chance.
    if shape.call.arguments.contains(&Argument::Suffix) && inference.known.len() < 2 {
        return Ok(Step::Instead(Vec::new()));
    }
    trial.adopt(inference);
    // One that respells a quantity gives no bare number.
    let respells = trial.contract.writes.is_some() && trial.contract.given.is_none();
    let is_shown = is_shown
        || (respells && candidate.naming.promises_amount() && evidence.has_platforms_quantity());
    let doubt =
        match doubt::of_reading(candidate, shape, &trial.contract, &trial.inference, is_shown) {
            Opinion::NoHandler(why) => return Ok(Step::Unrelated(why)),
            Opinion::Handler(doubt) => {
                doubt::of_resource(shape, &trial.contract, &evidence).or(doubt)
            }
        };
    let is_pinned = reading::apply(&mut trial, candidate, &evidence) || is_corrected;
    let reached = Reached { trial, doubt, evidence, is_pinned, stale_keys: Vec::new() };
    Ok(Step::Done(Tried::Handler(Box::new(reached))))
}

/// By its name, together with a platform's text that it is given or a suffix that it tells from junk.
fn is_shown_to_be_handler(candidate: &Candidate, evidence: &Evidence, answers: &Answers) -> bool {
    if candidate.slice.is_some() {
        return slices::showing(candidate, evidence) == Some(Showing::Certain);
    }
    if candidate.function.parameters.iter().any(|it| it.declared.is_quantity())
        && candidate.naming.has_measure
    {
        return behaviour::gives_numbers(answers);
    }
    let naming = candidate.naming;
    let has_text = evidence.has_platforms_quantity();
    let is_named = naming.promises_amount() || (naming.has_verb && !naming.splits && has_text);
    is_named
        && behaviour::gives_numbers(answers)
        && (has_text || behaviour::knows_a_suffix(answers))
}

fn dismissed(candidate: &Candidate, why: &str) -> Tried {
    log::debug!("{} is dismissed: {why}", candidate.name());
    Tried::Dismissed
}

/// A validator says so in its name, and a test for one suffix does not.
fn validates(candidate: &Candidate, answers: &Answers) -> bool {
    let stable = |text| answers.0.get(&Case::text(text)).map(Outcome::stable);

    let is_named =
        candidate.naming.validates || Words::of(&candidate.function.own_name).has("quantity");
    let is_about_size = candidate.naming.has_measure || candidate.signs.suffixes > 1;
    is_named
        && is_about_size
        && ["64Mi", "250m", "5G", "7GB"].into_iter().any(|text| stable(text) != stable("abc"))
}
