//! Nobody stated the contracts that `scan` judges by. This says whether a reading is to be trusted.

use super::candidate::Candidate;
use super::signs::Naming;
use crate::adapter::CallShape;
use crate::contract::Settled;
use crate::contract::infer::Inference;
use crate::words::Words;

pub(super) enum Opinion {
    /// With the reason.
    NoHandler(&'static str),
    /// With the reason, if its reading is in doubt.
    Handler(Option<String>),
}

pub(super) fn of_reading(
    candidate: &Candidate,
    shape: &CallShape,
    contract: &Settled,
    inference: &Inference,
) -> Opinion {
    let known = &inference.known;
    let file = candidate.function.file.file_stem().unwrap_or_default().to_string_lossy();
    let is_named = candidate.naming.has_measure || Naming::of(&file).has_measure;
    // `1.5k` and `2M` may count followers, and `5m` minutes.
    let knows_bytes = known.iter().any(|suffix| suffix.len() > 1);
    let knows_milli = candidate.signs.reads_milli() && known.iter().any(|it| it == "m");
    let has_other_sign = is_named || candidate.signs.has_constant || knows_milli;
    let doubt = if contract.does.gives_amount() && known.is_empty() {
        // Anything else only scales a number, from one unit that is unknown to another.
        if !candidate.naming.has_resource || !Words::of(&candidate.function.name).has("parse") {
            return Opinion::NoHandler("it only scales a number");
        }
        Some("it knows no suffix, so its units are a guess".to_owned())
    } else if !knows_bytes && (candidate.naming.counts || !has_other_sign) {
        return Opinion::NoHandler("nothing shows that its suffixes are those of sizes");
    } else if let Some(parameter) = &shape.guessed {
        Some(format!("the value of `{parameter}` is a guess"))
    } else if shape.resource.is_some_and(|named| {
        (named == "cpu") != contract.resource.has_cpu()
            && contract.resource.has_cpu() != contract.resource.has_memory()
    }) {
        return Opinion::NoHandler("it reads another resource than its argument names");
    } else {
        inference.doubt.note()
    };
    Opinion::Handler(doubt)
}
