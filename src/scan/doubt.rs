//! Nobody stated the contracts that `scan` judges by. This says whether a reading is to be trusted.

use super::candidate::Candidate;
use super::evidence::Evidence;
use super::feeding::measures;
use super::signs::Naming;
use crate::adapter::CallShape;
use crate::contract::infer::Inference;
use crate::contract::{Draft, Settled, Term};
use crate::words::Words;

pub(super) enum Opinion {
    /// With the reason.
    NoHandler(&'static str),
    Handler(Option<Suspicion>),
}

/// Why a reading may be wrong.
#[derive(Clone, Debug)]
pub(crate) struct Suspicion {
    pub words: String,
    /// The other readings that fit. With none, nothing of the contract is sure.
    pub rivals: Vec<Vec<Term>>,
}

/// The same, for a contract that is settled.
pub(crate) struct Doubt {
    pub suspicion: Suspicion,
    pub(super) rivals: Vec<Settled>,
}

impl Doubt {
    /// `stated` is the contract without its reading.
    pub(super) fn new(suspicion: Suspicion, stated: &Draft) -> Self {
        let (round, step, scale, min, max) = (None, None, None, None, None);
        let open =
            Draft { given: None, writes: None, round, step, scale, min, max, ..stated.clone() };
        let settle = |terms: &Vec<Term>| open.with_all(terms.iter().cloned()).settle();
        Self { rivals: suspicion.rivals.iter().map(settle).collect(), suspicion }
    }
}

/// `is_shown` says whether its name or its callers show it to be a handler, whatever it answers.
pub(super) fn of_reading(
    candidate: &Candidate,
    shape: &CallShape,
    contract: &Settled,
    inference: &Inference,
    is_shown: bool,
) -> Opinion {
    let known = &inference.known;
    let file = candidate.function.file.file_stem().unwrap_or_default().to_string_lossy();
    let is_named = candidate.naming.has_measure || Naming::of(&file).has_measure;
    // `1.5k` and `2M` may count followers, and `5m` minutes.
    let knows_bytes = known.iter().any(|suffix| suffix.len() > 1);
    let knows_milli = candidate.signs.reads_milli() && known.iter().any(|it| it == "m");
    let has_other_sign = is_named || candidate.signs.has_constant || knows_milli;
    let wholly = |words: String| Some(Suspicion { words, rivals: Vec::new() });
    let doubt = if contract.does.gives_amount() && known.is_empty() && !is_shown {
        // Anything else only scales a number, from one unit that is unknown to another.
        if !candidate.naming.has_resource || !Words::of(&candidate.function.name).has("parse") {
            return Opinion::NoHandler("it only scales a number");
        }
        wholly("it knows no suffix, so its units are a guess".to_owned())
    } else if !knows_bytes && (candidate.naming.counts || !has_other_sign) && !is_shown {
        return Opinion::NoHandler("nothing shows that its suffixes are those of sizes");
    } else if let Some(parameter) = &shape.guessed {
        wholly(format!("the value of `{parameter}` is a guess"))
    } else if is_named_for_cpu(candidate) && !contract.measured().has_cpu() {
        wholly("it is named for CPU, and its answers read as memory".to_owned())
    } else if shape.resource.is_some_and(|named| {
        (named == "cpu") != contract.resource.has_cpu()
            && contract.resource.has_cpu() != contract.resource.has_memory()
    }) {
        return Opinion::NoHandler("it reads another resource than its argument names");
    } else {
        of_inference(inference, is_shown)
    };
    Opinion::Handler(doubt)
}

fn is_named_for_cpu(candidate: &Candidate) -> bool {
    let words = Words::of(&candidate.function.own_name);
    words.has("cpu") && !words.has("mem memory")
}

pub(super) fn of_resource(
    shape: &CallShape,
    contract: &Settled,
    evidence: &Evidence,
) -> Option<Suspicion> {
    let mut given = evidence.origins().filter_map(|origin| origin.resource);
    let is_misread = evidence.has_platforms_quantity()
        && shape.resource.is_none()
        && !given.any(|resource| measures(contract, resource));
    let words = "its callers give it another resource than it seems to read".to_owned();
    is_misread.then_some(Suspicion { words, rivals: Vec::new() })
}

pub(super) fn of_inference(inference: &Inference, is_shown: bool) -> Option<Suspicion> {
    let words = inference.doubt.note()?;
    if inference.doubt.lacks_evidence() && !is_shown {
        return Some(Suspicion { words, rivals: Vec::new() });
    }
    let rivals = inference.doubt.rivals.clone();
    (!rivals.is_empty()).then_some(Suspicion { words, rivals })
}
