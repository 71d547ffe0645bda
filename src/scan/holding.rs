//! From the destinations of a handler's answer to the terms that it is held to.

use std::collections::HashMap;

use super::evidence::Evidence;
use super::feeding::measures;
use crate::contract::{Does, Draft, GoesTo, Returns, Round, Settled, Term};
use crate::dialect::Grammar;
use crate::flow::{Destination, Feeds, Reader, Site};
use crate::source::Usage;
use crate::words::Words;

/// The dialect that its text must be in, where it was read as writing another.
pub(super) fn correction(evidence: &Evidence, contract: &Settled) -> Option<Grammar> {
    let written = contract.writes?;
    let whole = platforms(evidence, contract).filter(|(it, _)| it.suffix.is_empty());
    only_one(whole.map(|(_, dialect)| dialect)).filter(|dialect| *dialect != written)
}

/// `rounds` says whether its source spells out a rounding.
pub(super) fn screen(evidence: &Evidence, contract: &Settled, rounds: bool) -> Option<Term> {
    let is_only_shown = match contract.writes {
        Some(_) => !evidence.goes_to(Reader::Platform),
        None => {
            rounds
                && evidence.destinations().all(|it| it.reader.is_none_or(|it| it == Reader::Screen))
        }
    };
    let has_amounts = contract.does.gives_amount();
    (has_amounts && is_only_shown && evidence.goes_to(Reader::Screen))
        .then_some(Term::GoesTo(GoesTo::Screen))
}

/// A reading, with the unit that a platform takes its number in, and with no rounding that does harm.
pub(super) fn held(evidence: &Evidence, mut draft: Draft) -> Draft {
    let contract = draft.settle();
    if contract.does != Does::Convert || contract.unit == Returns::Base && contract.writes.is_none()
    {
        return draft;
    }
    let sure =
        platforms(evidence, &contract).filter(|(it, _)| it.row.is_some_and(|row| !row.is_guess));
    let units = sure.filter_map(|(it, dialect)| contract.unit_before(&it.suffix, dialect));
    if let Some(unit) =
        only_one(units).filter(|unit| contract.writes.is_none() && *unit != contract.unit)
    {
        let (round, step, min, max) = (Some(Round::Any), None, None, None);
        draft = Draft { returns: Some(unit), round, step, min, max, ..draft };
    }
    if must_be_exact(evidence, &draft.settle()) {
        let finest = if contract.resource.has_cpu() { Returns::Millicores } else { Returns::Bytes };
        let returns = if contract.writes.is_some() { Some(finest) } else { draft.returns };
        draft = Draft { returns, round: None, step: None, ..draft };
        draft.round = Some(draft.settle().round);
    }
    draft
}

/// Whether a rounding would change a setting that is written back, make two sizes compare equal,
/// or add up.
pub(super) fn must_be_exact(evidence: &Evidence, contract: &Settled) -> bool {
    use Returns::{Cores, Gibibytes, Gigabytes, Tebibytes, Terabytes};
    // Nobody sets two sizes that are less than a MiB or a millicore apart.
    let is_coarse = matches!(contract.unit, Cores | Gibibytes | Gigabytes | Tebibytes | Terabytes);
    let is_whole = contract.given.is_none() && contract.scale.is_none();
    let is_compared = compares_answers(evidence) || evidence.usage == Some(Usage::Compares);
    // Most containers ask for less than a core, and a node for many.
    let is_of_nodes = evidence.origins().any(|it| {
        it.row().is_some_and(|row| row.feeds == Feeds::Platform && !row.is_setting && !row.is_usage)
    });
    let adds_cores =
        contract.unit == Cores && evidence.usage == Some(Usage::AddsUp) && !is_of_nodes;
    is_whole && (evidence.sites.iter().any(writes_back) || (is_coarse && is_compared) || adds_cores)
}

/// A reading in `MB` becomes one in `MiB` if the name says so, since nobody means the first by the second.
pub(super) fn as_named(name: &str, draft: Draft) -> Draft {
    let (contract, words) = (draft.settle(), Words::of(name));
    let binary = match contract.unit {
        Returns::Kilobytes if words.ends_with_word("kib") => Returns::Kibibytes,
        Returns::Megabytes if words.ends_with_word("mi mib mebibytes") => Returns::Mebibytes,
        Returns::Gigabytes if words.ends_with_word("gi gib gibibytes") => Returns::Gibibytes,
        _ => return draft,
    };
    if contract.given.is_some() || contract.writes.is_some() {
        return draft;
    }
    Draft { returns: Some(binary), ..draft }
}

fn writes_back(site: &Site) -> bool {
    let settings = site.origins.iter().filter_map(|it| it.row()).filter(|row| row.is_setting);
    let sinks = || site.destinations.iter().filter_map(|it| it.row).filter(|row| !row.is_guess);
    settings.into_iter().any(|setting| sinks().any(|sink| sink.dialect() == setting.dialect()))
}

/// Whether both sides of one comparison are its answers.
fn compares_answers(evidence: &Evidence) -> bool {
    let mut first_sides = HashMap::new();
    let mut operands = evidence.destinations().filter_map(|it| Some((&it.at.file, it.comparison?)));
    operands
        .any(|(file, own)| *first_sides.entry((file, own.call)).or_insert(own.place) != own.place)
}

/// The places at which a platform reads its resource, each with that platform's dialect.
fn platforms<'a>(
    evidence: &'a Evidence,
    contract: &'a Settled,
) -> impl Iterator<Item = (&'a Destination, Grammar)> {
    // A bare number that takes the place of the text which it was read from is on its way to a form.
    let is_in_place = |site: &Site, it: &Destination| {
        contract.writes.is_none() && it.suffix.is_empty() && writes_back(site)
    };
    let of_site =
        move |site: &'a Site| site.destinations.iter().filter(move |it| !is_in_place(site, it));
    let all = evidence.sites.iter().flat_map(of_site);
    let own = all.filter(|it| it.resource.is_none_or(|it| measures(contract, it)));
    let read = own.filter_map(|destination| Some((destination, destination.row?.dialect()?)));
    read.filter(|(_, dialect)| {
        contract.resource.has_memory() || !dialect.facts().measures_only_memory
    })
}

/// `None` if there is none, or if they differ.
fn only_one<T: PartialEq>(mut all: impl Iterator<Item = T>) -> Option<T> {
    let first = all.next()?;
    all.all(|other| other == first).then_some(first)
}
