//! The functions of a file that have the form of a handler, and which of them are candidates.

use std::sync::Arc;

use super::candidate::Candidate;
use super::signs::Signs;
use crate::adapter::operation_of;
use crate::source::{CallSite, Function, SourceFile, Span};
use crate::vocabulary::QUANTITY_NUMBERS;

/// In lines of code. A longer function does more than handle a quantity.
const LONGEST_HANDLER: usize = 100;
/// A function with no better sign than a constant, or than the handler that it calls, is short.
const LONGEST_WRAPPER: usize = 20;
const MOST_PARAMETERS: usize = 4;

pub(super) struct Suspect {
    pub candidate: Candidate,
    /// Without those of the tables that it reads.
    pub own_signs: Signs,
    /// Its own, and those of its overloads.
    pub spans: Vec<Span>,
    lines: usize,
    pub wrapping: Wrapping,
    /// Whether it reads a table whose name is that of units.
    pub reads_units: bool,
}

/// What a function hands to a likely handler.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wrapping {
    None,
    /// A variable that it has made from its input, which may be only a small part of that.
    OfVariable,
    OfInput,
}

/// One suspect for each name, whatever its signs.
pub(super) fn suspects_in(file: &Arc<SourceFile>) -> Vec<Suspect> {
    let functions = file.model().functions.iter();
    let mut suspects: Vec<Suspect> =
        functions.filter_map(|function| Suspect::new(file, function)).collect();
    // Of overloads, the adapter takes the one for a text, which often leaves the work to the others.
    suspects.sort_by_cached_key(|Suspect { candidate: Candidate { function, .. }, .. }| {
        (function.name.clone(), function.parameters.len(), !function.takes_text_first())
    });
    suspects.dedup_by(|other, kept| {
        let is_overload = other.candidate.function.name == kept.candidate.function.name;
        if is_overload {
            kept.own_signs = kept.own_signs.and(other.own_signs);
            kept.spans.append(&mut other.spans);
        }
        is_overload
    });
    suspects
}

impl Suspect {
    fn new(file: &Arc<SourceFile>, function: &Function) -> Option<Self> {
        let has_input = (!function.parameters.is_empty() || function.is_method_of_quantity())
            && function.required_parameters() <= MOST_PARAMETERS
            && !matches!(function.own_name.as_str(), "constructor" | "__init__" | "main");
        if !has_input || !file.code_of(function).markup.is_empty() {
            return None;
        }
        let lines = Some(file.lines_of_code(function)).filter(|lines| *lines <= LONGEST_HANDLER)?;
        let candidate = Candidate::new(file, function);
        // Its `return` may be in what does not parse.
        let may_answer = !function.gives_nothing()
            || candidate.naming.validates
            || !candidate.code().gaps.is_empty();
        let own_signs = candidate.signs;
        let spans = vec![function.span.clone()];
        may_answer.then_some(Self {
            candidate,
            own_signs,
            spans,
            lines,
            wrapping: Wrapping::None,
            reads_units: false,
        })
    }

    pub fn is_likely(&self) -> bool {
        let Candidate { signs, naming, function, .. } = &self.candidate;
        let is_short = self.lines <= LONGEST_WRAPPER;
        let is_simple = function.required_parameters() <= 2 && self.lines <= 3 * LONGEST_WRAPPER;
        (naming.has_measure
            && naming.has_verb
            && (signs.has_any() || self.wrapping == Wrapping::OfInput))
            || (naming.has_resource && is_simple && signs.are_strong())
            || (naming.has_verb && is_simple && signs.suffixes > 2)
            || (is_short && is_simple && self.own_signs.suffixes > 2)
    }

    pub fn is_candidate(&self) -> bool {
        let Candidate { signs, naming, function, .. } = &self.candidate;
        let is_short = self.lines <= LONGEST_WRAPPER;
        let mut types = function.parameters.iter().map(|parameter| &parameter.declared);
        let takes_plain = types.any(|it| it.meaning.is_plain() || it.is_quantity());
        // A table may be a page's whole state, which says nothing of those that read it.
        let is_named = naming.has_measure || naming.has_verb;
        let signs = if is_named || self.reads_units { signs } else { &self.own_signs };
        let has_sign = signs.suffixes > 0
            || signs.reads_milli()
            || (signs.has_constant && (is_short || naming.has_measure))
            || (naming.has_resource && (signs.has_milli || signs.has_thousand || naming.has_verb))
            || (self.wrapping != Wrapping::None && (is_short || naming.has_measure));
        // What cannot be run has nothing but its signs to speak for it.
        self.is_likely()
            || (has_sign && takes_plain && self.candidate.language().is_some())
            || (is_short && self.works_on_quantity())
    }

    /// Whether it takes a library's quantities alone, and does more than leave the work to that library.
    fn works_on_quantity(&self) -> bool {
        let Candidate { naming, function, .. } = &self.candidate;
        let mut types = function.parameters.iter().map(|parameter| &parameter.declared);
        let mut calls = self.candidate.code().calls.iter();
        let is_own_work = |call: &CallSite| {
            call.callee.names() == ["reflect", "DeepEqual"]
                || call.name().is_some_and(|it| QUANTITY_NUMBERS.contains(it))
        };
        let is_named = match function.parameters.len() {
            1 => naming.has_measure,
            count => count == 2 && operation_of(function).is_some(),
        };
        is_named
            && types.all(|it| it.is_quantity() || it.holds_quantities())
            && calls.any(is_own_work)
    }
}
