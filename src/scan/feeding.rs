//! From the origins of a handler's input to the terms that say what it is tried on.

use std::collections::BTreeSet;

use super::evidence::Evidence;
use crate::contract::{Draft, FedBy, Settled, Term};
use crate::corpus::built_in::EDITION;
use crate::corpus::{Case, Takes};
use crate::dialect::{Catalogue, Resource, Tier};
use crate::flow::{Feeds, Origin, OriginKind};
use crate::source::{Literal, Syntax};

/// A function with more is tried on what people write.
const MOST_LITERALS: usize = 50;

/// The origins of a handler's input, by who writes it.
#[derive(Default)]
struct Feeders<'a> {
    platform: Vec<&'a Origin>,
    /// With those that are unknown.
    people: Vec<&'a Origin>,
    literals: BTreeSet<&'a str>,
}

/// `draft` has the handler's reading, and people feed it.
pub(super) fn terms(evidence: &Evidence, draft: &Draft, syntax: Syntax) -> Vec<Term> {
    let contract = draft.settle();
    // A pair's second input is not traced.
    if contract.does.takes_pair() {
        return Vec::new();
    }
    let feeders = Feeders::of(evidence, &contract);
    let Feeders { platform, people, literals } = &feeders;
    let mut terms = Vec::new();
    match (platform.is_empty(), people.is_empty()) {
        (true, true) if literals.is_empty() || literals.len() > MOST_LITERALS => return terms,
        (true, true) => terms.push(Term::FedBy(FedBy::Literals)),
        _ if contract.given.is_some() => return terms,
        (false, true) => {
            terms.push(Term::FedBy(FedBy::Platform));
            terms.extend(pattern_for(platform));
        }
        (true, false) => terms.extend(pattern_for(people)),
        (false, false) => match pattern_for(&[&platform[..], people].concat()) {
            Some(only) => terms.push(only),
            None => terms.extend([Term::FedBy(FedBy::Both)].into_iter().chain(pattern_for(people))),
        },
    }
    if !terms.contains(&Term::FedBy(FedBy::Literals))
        && !lets_any_through(&draft.with_all(terms.clone()))
    {
        terms.retain(|term| !matches!(term, Term::Only(_)));
    }

    let narrowed = draft.with_all(terms.clone()).settle();
    let is_left_out = |text: &&&str| {
        let case = Case::text(**text);
        let is_valid =
            narrowed.tier_of(&case) == Tier::Everyday || narrowed.fed_by == FedBy::Literals;
        is_valid && !narrowed.lets_through(&case)
    };
    let left_out = literals.iter().filter(is_left_out).take(MOST_LITERALS);
    terms.extend(left_out.map(|text| Term::Literal((*text).to_owned())));

    let gives_numbers = |origin: &&Origin| {
        origin.row().is_some_and(|row| row.feeds == Feeds::Yaml)
            && !origin.is_text
            && origin.guard.is_none()
    };
    if syntax.mixes_types() && people.iter().any(gives_numbers) {
        terms.push(Term::Takes(Takes::Yaml));
    }
    terms
}

/// Only the metrics API writes `n` and `u`.
pub(super) fn resource(evidence: &Evidence, contract: &Settled) -> Option<Term> {
    let Feeders { platform, people, .. } = Feeders::of(evidence, contract);
    let has_usage = platform.iter().filter_map(|origin| origin.row()).any(|row| row.is_usage);
    let is_known = !platform.is_empty() && people.iter().all(|origin| origin.row().is_some());
    match contract.resource {
        _ if contract.given.is_some() => None,
        Resource::Cpu if has_usage => Some(Term::Reads(Resource::CpuUsage)),
        Resource::CpuUsage if is_known && !has_usage => Some(Term::Reads(Resource::Cpu)),
        _ => None,
    }
}

/// What a platform's text certainly is, where a reading says otherwise or there is none.
pub(super) fn corrections(evidence: &Evidence, reading: Option<&Settled>) -> Vec<Term> {
    // Once it has a reading, a platform's text need not name a resource to be that one's.
    let is_sure = |(origin, _): &(&Origin, _)| reading.is_some() || origin.resource.is_some();
    let sure = Vec::from_iter(evidence.platform_origins().filter(is_sure));
    let Some((_, row)) = sure.first() else { return Vec::new() };
    let mut terms = Vec::new();
    if let Some(dialect) = row.dialect()
        && sure.iter().all(|(_, other)| other.dialect() == Some(dialect))
        && reading.is_none_or(|it| it.dialect != dialect)
    {
        terms.push(Term::Dialect(dialect));
    }
    if let Some(resource) = sure.iter().find_map(|(origin, _)| origin.resource)
        && evidence.origins().all(|it| it.resource.is_none_or(|other| other == resource))
        && reading.is_none_or(|it| !measures(it, resource))
    {
        terms.push(Term::Reads(resource));
    }
    terms
}

pub(super) fn measures(contract: &Settled, resource: Resource) -> bool {
    if resource.has_cpu() { contract.resource.has_cpu() } else { contract.resource.has_memory() }
}

impl<'a> Feeders<'a> {
    fn of(evidence: &'a Evidence, contract: &Settled) -> Self {
        // Where an argument chooses the resource, the other one's origins are another handler's.
        let is_its = |origin: &&Origin| origin.resource.is_none_or(|it| measures(contract, it));
        let has_own = evidence.origins().any(|origin| is_its(&origin) && origin.row().is_some());
        let mut own = Self::default();
        for origin in evidence.origins().filter(|origin| !has_own || is_its(origin)) {
            match &origin.kind {
                OriginKind::Row(row) if row.dialect() == Some(contract.dialect) && has_own => {
                    own.platform.push(origin);
                }
                OriginKind::Literal(Literal::Number(number)) if contract.given.is_some() => {
                    own.literals.extend(
                        contract.domain().admit(Case::text(number).input).map(|_| &**number),
                    );
                }
                // A default of 0 stands for a size that is not set.
                OriginKind::Literal(Literal::Number(number)) if number == "0" => {}
                OriginKind::Literal(Literal::Text(text)) if contract.given.is_none() => {
                    own.literals.insert(text);
                }
                _ => own.people.push(origin),
            }
        }
        own
    }
}

/// `None` unless each origin has a pattern.
fn pattern_for(origins: &[&Origin]) -> Option<Term> {
    let of_origin = |origin: &&Origin| {
        let of_row = || Some(format!("^(?:{})$", origin.row()?.only.as_ref()?));
        origin.guard.clone().or_else(of_row)
    };
    let patterns: BTreeSet<String> = origins.iter().map(of_origin).collect::<Option<_>>()?;
    Term::parse("only", &Vec::from_iter(patterns).join("|"), &Catalogue::default()).ok()
}

/// A pattern that lets no quantity through has been misread, or is about something else.
fn lets_any_through(draft: &Draft) -> bool {
    let contract = draft.settle();
    let is_tried =
        |case: &Case| contract.lets_through(case) && contract.tier_of(case) == Tier::Everyday;
    contract.only.is_none() || contract.built_in_cases(EDITION).iter().any(is_tried)
}
