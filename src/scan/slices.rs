//! Which slices are candidates, and what their source and their evidence state of their contract.

use std::sync::Arc;

use super::candidate::Candidate;
use super::evidence::Evidence;
use super::signs::{Naming, Signs};
use crate::adapter::CallShape;
use crate::contract::{Does, Draft, Number, Returns, Round, Term};
use crate::corpus::Case;
use crate::dialect::{Catalogue, Grammar, Resource, Tier};
use crate::flow::{Feeds, OriginKind, Reader};
use crate::source::{
    self, Expr, Function, Literal, Parameter, Proposal, Purpose, Slice, SourceFile,
};
use crate::vocabulary::{API_KEYS, DEVICES, FORM_STATES, RESOURCE_KEYS};
use crate::words::Words;

/// The words that say which unit a number is in. People mean either power by those of the second list.
const EXACT_UNITS: [(Returns, &str); 5] = [
    (Returns::Bytes, "bytes"),
    (Returns::Kibibytes, "ki kib"),
    (Returns::Mebibytes, "mi mib mebibytes"),
    (Returns::Gibibytes, "gi gib gibibytes"),
    (Returns::Millicores, "millicores millicpu millicpus"),
];
const LOOSE_UNITS: [(Returns, &str); 3] = [
    (Returns::Kibibytes, "kb"),
    (Returns::Mebibytes, "mb megabytes"),
    (Returns::Gibibytes, "gb gigabytes"),
];
/// In percent. It covers the gap between a power of 1000 and one of 1024.
const EITHER_POWER: i128 = 8;

/// How far it is shown that a slice is given a quantity.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Showing {
    /// By where its input comes from, or by that input's type.
    Certain,
    /// It must show so by its answers, as any function must.
    BySigns,
    /// It names one suffix, which may be all that it is ever given.
    Faint,
}

/// All that its source proposes, before any evidence.
pub(super) fn proposed_in(file: &Arc<SourceFile>) -> Vec<Candidate> {
    source::proposals(file).into_iter().map(|proposal| candidate(file, proposal)).collect()
}

/// One that an entry or another revision names, whatever it now looks like. One whose two ends
/// are no longer joined has gone.
pub(super) fn spelt_in(
    file: &Arc<SourceFile>,
    definition: &str,
    ends: &Slice,
) -> Option<Candidate> {
    let cut = source::cut(file, definition, ends)?;
    let at = file.text().find(&ends.from).unwrap_or_default();
    let (input, span) = match &cut {
        Ok(cut) => (cut.input.clone(), cut.span.clone()),
        Err(_) => ((Expr::NOTHING, at), at..at),
    };
    let definition = definition.to_owned();
    Some(candidate(file, Proposal { definition, slice: ends.clone(), input, span, cut }))
}

fn candidate(file: &Arc<SourceFile>, proposal: Proposal) -> Candidate {
    let span = proposal.cut.as_ref().map_or(proposal.span.clone(), |cut| cut.span.clone());
    let name = proposal.slice.name(&proposal.definition);
    let signs = match &proposal.cut {
        Ok(cut) => Signs::in_bytes(cut.code.as_bytes()),
        Err(_) => Signs::of(file.model().within(&span)),
    };
    let function = Function {
        name: proposal.definition.clone(),
        own_name: name.clone(),
        file: file.path.clone(),
        line: file.line_number(span.start),
        name_at: span.start,
        span,
        parameters: vec![Parameter::default()],
        ..Function::default()
    };
    let (naming, slice) = (Naming::of(&name), Some(Arc::new(proposal)));
    Candidate {
        file: file.clone(),
        function,
        signs,
        naming,
        is_likely: true,
        helpers: Vec::new(),
        slice,
    }
}

/// `None` if nothing shows that it has to do with a quantity.
pub(super) fn showing(candidate: &Candidate, evidence: &Evidence) -> Option<Showing> {
    let proposal = candidate.slice.as_ref()?;
    // A device's memory is a count of whatever its maker likes, as under `example.com/gpu-memory`.
    if proposal.slice.from.contains('/') || DEVICES.has_word_of(&Words::of(&proposal.slice.from)) {
        return None;
    }
    let is_named = resource_named_by(proposal).is_some();
    match proposal.cut.as_ref().map_or(&Purpose::ReadsText, |cut| &cut.purpose) {
        Purpose::ReadsText => of_text_reader(candidate, proposal, evidence),
        Purpose::ReadsQuantity => (is_named || evidence.origins().any(|it| it.resource.is_some()))
            .then_some(Showing::Certain),
        Purpose::Writes { .. } => {
            unit_of_number(proposal).and(dialect_written(evidence)).map(|_| Showing::Certain)
        }
        Purpose::Validates { offered } => {
            let code = candidate.wording();
            let has_sign = code.contains(r"\d") || code.contains("0-9") || !offered.is_empty();
            (is_named && has_sign).then_some(Showing::Certain)
        }
    }
}

fn of_text_reader(
    candidate: &Candidate,
    proposal: &Proposal,
    evidence: &Evidence,
) -> Option<Showing> {
    let signs = candidate.signs;
    let code = proposal.cut.as_ref().map_or("", |cut| &cut.code);
    let drops_letters = [r"\D", "[^0-9", r"[^\d"].iter().any(|it| code.contains(it));
    let drops_nanos = candidate.code().quotes("n");
    let expects_suffix = signs.suffixes > 0 || signs.has_milli || drops_nanos || drops_letters;
    let origins =
        Vec::from_iter(evidence.origins().filter(|it| !matches!(it.kind, OriginKind::Literal(_))));
    let rows = || origins.iter().filter_map(|origin| origin.row());
    let is_traced = !origins.is_empty() && rows().count() == origins.len();
    let is_named = resource_named_by(proposal).is_some();
    let has_resource = is_named || origins.iter().any(|it| it.resource.is_some());
    let is_field_of_api = is_named && API_KEYS.has_word_of(&Words::of(&proposal.slice.from));
    // A condition that is left out may keep one resource, or a plain count, away from it.
    let is_mixed = origins.iter().any(|it| it.resource != origins[0].resource);
    if is_mixed && proposal.cut.as_ref().is_ok_and(|cut| cut.is_conditional) && !signs.are_strong()
    {
        return None;
    }
    let is_certain = match expects_suffix {
        true => {
            has_resource
                && rows().any(|row| {
                    row.feeds == Feeds::Platform
                        || is_field_of_api
                        || !(row.is_guess || row.is_form)
                })
        }
        false => {
            let is_named_field = is_field_of_api && rows().all(|row| !row.is_guess);
            let is_setting = is_field_of_api && rows().all(|row| row.feeds == Feeds::Yaml);
            is_traced
                && !is_forms_copy(candidate, proposal)
                && (is_setting
                    || ((evidence.has_platforms_quantity() || is_named_field)
                        && rows().all(|row| row.feeds == Feeds::Platform)))
        }
    };
    match () {
        () if is_certain => Some(Showing::Certain),
        () if signs.are_strong() => Some(Showing::BySigns),
        () => (has_resource && signs.suffixes > 0).then_some(Showing::Faint),
    }
}

/// A form may edit an object of the API, and keep plain numbers in its fields meanwhile.
fn is_forms_copy(candidate: &Candidate, proposal: &Proposal) -> bool {
    if FORM_STATES.has_word_of(&Words::of(&proposal.slice.from)) {
        return true;
    }
    let own = proposal.input.0.keys().pop();
    candidate.file.model().bindings.iter().any(|binding| match binding.target.keys()[..] {
        [_, .., outer, last] => Some(last) == own && API_KEYS.contains(outer),
        _ => false,
    })
}

/// By the names at its two ends.
pub(super) fn resource_named_by(proposal: &Proposal) -> Option<Resource> {
    let name = proposal.slice.name(&proposal.definition);
    let named_by = |word: &String| match word.as_str() {
        "cpu" | "cpus" | "cores" | "millicores" => Some(Resource::Cpu),
        word => RESOURCE_KEYS.contains(word).then_some(Resource::Memory),
    };
    Words::of(&name).0.iter().find_map(named_by)
}

/// The one way to call it.
pub(super) fn shape(proposal: &Proposal, evidence: &Evidence) -> CallShape {
    let mut shape = CallShape::plain();
    match proposal.cut.as_ref().map(|cut| &cut.purpose) {
        Ok(Purpose::Writes { suffix, may_be_fraction }) => {
            shape.terms =
                writers_terms(proposal, evidence, suffix, *may_be_fraction).unwrap_or_default();
        }
        Ok(Purpose::Validates { offered }) => {
            let resource = resource_named_by(proposal).unwrap_or(Resource::Memory);
            let contract = Draft::default().with(Term::Reads(resource)).settle();
            let is_everyday =
                |text: &&String| contract.tier_of(&Case::text(*text)) == Tier::Everyday;
            shape.does = Some(Does::Validate);
            shape.terms.push(Term::Reads(resource));
            shape.terms.extend(offered.iter().filter(is_everyday).cloned().map(Term::Literal));
        }
        _ => {}
    }
    shape
}

fn writers_terms(
    proposal: &Proposal,
    evidence: &Evidence,
    suffix: &str,
    is_float: bool,
) -> Option<Vec<Term>> {
    let ((given, is_loose), dialect) = (unit_of_number(proposal)?, dialect_written(evidence)?);
    let mut terms = vec![Term::Given(given), Term::Writes(dialect)];
    // It may round to the unit that it writes.
    let contract = Draft::default().with_all(terms.clone()).settle();
    terms.extend(contract.unit_before(suffix, dialect).or(Some(given)).map(Term::Returns));
    terms.push(Term::Round(Round::Any));
    terms.extend(is_loose.then(|| Term::Within(Number::from(EITHER_POWER).shifted(-2, 0))));
    let is_fraction = |kind: &OriginKind| matches!(kind, OriginKind::Literal(Literal::Number(it)) if it.contains('.'));
    let has_fractions = given == Returns::Gibibytes
        && (is_float || evidence.origins().any(|it| is_fraction(&it.kind)));
    let digits = match given {
        Returns::Bytes => "[1-9][0-9]{6,11}",
        _ if has_fractions => r"[1-9][0-9]{0,3}|[0-9]{1,2}\.[0-9]?[1-9]",
        _ => "[1-9][0-9]{0,5}",
    };
    terms.extend(Term::parse("only", digits, &Catalogue::default()).ok());
    Some(terms)
}

/// With whether the name leaves open which power it means.
fn unit_of_number(proposal: &Proposal) -> Option<(Returns, bool)> {
    let last_key = proposal.slice.from.rsplit(['.', '[']).next().map(Words::of)?;
    let among = |units: &[(Returns, &str)]| {
        units.iter().find(|(_, words)| last_key.ends_with_word(words)).map(|(unit, _)| *unit)
    };
    among(&EXACT_UNITS).map(|unit| (unit, false)).or(among(&LOOSE_UNITS).map(|unit| (unit, true)))
}

fn dialect_written(evidence: &Evidence) -> Option<Grammar> {
    let platforms = evidence.destinations().filter(|it| it.reader == Some(Reader::Platform));
    let mut dialects = platforms.filter_map(|it| it.row?.dialect());
    dialects.next().filter(|first| dialects.all(|other| other == *first))
}
