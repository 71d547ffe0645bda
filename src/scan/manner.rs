//! The choices that a candidate's source spells out.

use super::candidate::Candidate;
use crate::silence::Silence;
use crate::source::{Purpose, Type};
use crate::vocabulary::{CASE_FOLDING, PEOPLES_SUFFIXES, PLATFORMS, ROUNDING};
use crate::words::Words;

#[derive(Clone, Default)]
pub(super) struct Manner {
    /// It names a rounding, or leaves its work to a helper that may.
    pub rounds: bool,
    /// It means `m` and `M` alike: it names both, and `g` beside `G`, or it reads `MB` in any case.
    pub ignores_case: bool,
    /// It names a suffix such as `MB`, which Kubernetes lacks.
    pub has_peoples_suffix: bool,
    /// It names `K`, `M` and `G`, and no longer suffix.
    pub has_only_letters: bool,
    /// Its first parameter is declared to be a whole number.
    pub takes_whole_number: bool,
    /// Its name has a platform's in it.
    pub names_platform: bool,
    /// It is the pattern of a field.
    pub is_pattern: bool,
    /// It is cut from the midst of other work.
    pub is_slice: bool,
    /// It asks a library for whole millicores.
    pub counts_millicores: bool,
    pub silences: Vec<Silence>,
}

impl Manner {
    pub fn of(candidate: &Candidate) -> Self {
        let (own, with_tables) =
            (candidate.code(), candidate.file.with_tables(&candidate.function));
        let quotes = |text| with_tables.iter().any(|code| code.quotes(text));
        let has_peoples_suffix = PEOPLES_SUFFIXES.iter().any(quotes);
        let folds_case = own.names().any(|name| CASE_FOLDING.has_word_of(&Words::of(name)));
        Self {
            rounds: own.names().any(|name| ROUNDING.has_word_of(&Words::of(name)))
                || !candidate.helpers.is_empty(),
            ignores_case: ["m", "M", "g", "G"].into_iter().all(|suffix| own.quotes(suffix))
                || (folds_case && has_peoples_suffix),
            has_peoples_suffix,
            has_only_letters: ["K", "M", "G"].into_iter().all(quotes)
                && !has_peoples_suffix
                && !["i", "Ki", "Mi", "Gi"].into_iter().any(quotes),
            takes_whole_number: candidate
                .function
                .parameters
                .first()
                .is_some_and(|it| matches!(it.declared.meaning, Type::Integer(_))),
            names_platform: PLATFORMS.has_word_of(&Words::of(&candidate.function.name)),
            is_pattern: candidate
                .cut()
                .is_some_and(|it| matches!(it.purpose, Purpose::Validates { .. })),
            is_slice: candidate.slice.is_some(),
            counts_millicores: own.names().any(|name| name == "MilliValue"),
            silences: candidate.silences(),
        }
    }
}
