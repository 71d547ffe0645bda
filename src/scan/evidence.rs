//! What the uses of a candidate show: where its input comes from, and where its answer goes.

use std::collections::{BTreeSet, HashSet};

use super::candidate::Identity;
use crate::adapter::{Argument, CallShape};
use crate::contract::Settled;
use crate::corpus::Case;
use crate::files;
use crate::finding::{Trace, Waypoint};
use crate::flow::{
    Destination, Feeds, Input, Origin, OriginKind, Reader, Site, SourceRow, Whereabouts,
};
use crate::source::Usage;

#[derive(Clone, Default)]
pub(super) struct Evidence {
    pub sites: Vec<Site>,
    /// Whether any file of the repository names a cluster, a container or a scheduler.
    pub has_cluster: bool,
    /// For a slice, what its own statement does with the answer.
    pub usage: Option<Usage>,
}

/// The parameter that a call gives its input to, and the field of that.
pub(super) fn input_of(shape: &CallShape) -> Input {
    fn fields(argument: &Argument) -> Option<Vec<String>> {
        match argument {
            Argument::Input | Argument::Number => Some(Vec::new()),
            Argument::Record(entries) => entries
                .iter()
                .find_map(|(key, inner)| Some([vec![key.clone()], fields(inner)?].concat())),
            Argument::List(inner) => fields(inner),
            _ => None,
        }
    }
    let mut arguments = shape.call.arguments.iter().enumerate();
    let found =
        arguments.find_map(|(parameter, it)| Some(Input { parameter, fields: fields(it)? }));
    let mut input = found.unwrap_or_default();
    input.fields.extend(shape.var.iter().flat_map(|path| path.split('.')).map(String::from));
    input
}

impl Evidence {
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.sites.iter().flat_map(|site| &site.origins)
    }

    pub fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.sites.iter().flat_map(|site| &site.destinations)
    }

    pub fn goes_to(&self, reader: Reader) -> bool {
        self.destinations().any(|it| it.reader == Some(reader))
    }

    /// Those at which a platform's text certainly arrives.
    pub fn platform_origins(&self) -> impl Iterator<Item = (&Origin, &'static SourceRow)> {
        let known = self.origins().filter_map(|origin| Some((origin, origin.row()?)));
        known.filter(|(_, row)| row.feeds == Feeds::Platform && !row.is_guess)
    }

    /// Whether it is certainly given a platform's text for CPU or memory.
    pub fn has_platforms_quantity(&self) -> bool {
        self.platform_origins().any(|(origin, _)| origin.resource.is_some())
    }

    /// Whether anything shows that the function has to do with CPU or memory.
    pub fn shows_quantity(&self) -> bool {
        let is_quantity = |origin: &Origin| {
            origin.row().is_some_and(|row| {
                row.feeds == Feeds::Platform || (origin.resource.is_some() && !row.is_guess)
            })
        };
        self.origins().any(is_quantity) || self.goes_to(Reader::Platform)
    }

    pub fn is_fed_only_by_platform(&self) -> bool {
        let is_platform = |origin: &Origin| {
            origin.row().is_some_and(|row| row.feeds == Feeds::Platform && !row.is_guess)
        };
        !self.sites.is_empty() && self.origins().all(is_platform)
    }

    /// Whether every origin is known, and none is a platform.
    pub fn is_fed_only_by_people(&self) -> bool {
        let is_of_people = |origin: &Origin| match origin.kind {
            OriginKind::Row(row) => row.feeds != Feeds::Platform,
            OriginKind::Literal(_) => true,
            OriginKind::Unknown => false,
        };
        !self.sites.is_empty() && self.origins().all(is_of_people)
    }

    /// Whether each use that may give it a case is in a caller that is known to cope with that.
    pub fn is_shielded(
        &self,
        contract: &Settled,
        case: &Case,
        copes: impl Fn(&Identity) -> bool,
    ) -> bool {
        let mut open = Vec::new();
        for site in &self.sites {
            let origins = site.origins.iter().filter(|origin| may_give(origin, contract, case));
            open.extend(origins.map(|origin| (site, origin)));
        }
        let is_passed_on = |origin: &Origin| origin.is_passed_on || origin.row().is_none();
        // A caller is not held to the platform that it writes a helper's text for.
        let is_for_platform = |site: &Site| {
            contract.writes.is_some()
                && site.destinations.iter().any(|it| it.reader == Some(Reader::Platform))
        };
        let shields =
            |site: &Site| !is_for_platform(site) && site.caller.as_ref().is_some_and(&copes);
        !open.is_empty() && open.iter().all(|(site, it)| is_passed_on(it) && shields(site))
    }

    /// All that may bear on a verdict, without the places. Two revisions are compared by it.
    pub fn gist(&self) -> BTreeSet<String> {
        let of_origin = |Origin { kind, resource, guard, is_text, .. }: &Origin| {
            format!("{kind:?} {resource:?} {guard:?} {is_text}")
        };
        let of_destination = |Destination { reader, row, resource, suffix, .. }: &Destination| {
            format!("{reader:?} {row:?} {resource:?} {suffix}")
        };
        let mut gist = BTreeSet::new();
        for site in &self.sites {
            let ends = BTreeSet::from_iter(site.destinations.iter().map(of_destination));
            gist.extend(
                site.origins.iter().map(|origin| format!("{} {ends:?}", of_origin(origin))),
            );
        }
        gist
    }

    /// What is unknown is named only beside what is known, where it explains the wider inputs.
    pub fn trace(&self) -> Trace {
        self.trace_of(|_| true)
    }

    /// The same, with only the origins that may give a case.
    pub fn trace_for(&self, contract: &Settled, case: &Case) -> Trace {
        self.trace_of(|origin| may_give(origin, contract, case))
    }

    fn trace_of(&self, counts: impl Fn(&Origin) -> bool) -> Trace {
        let is_literal = |origin: &Origin| matches!(origin.kind, OriginKind::Literal(_));
        let has_known = self.origins().any(|it| it.row().is_some() || it.guard.is_some())
            || self.origins().all(is_literal);
        let mut origins = Vec::from_iter(self.origins().filter(|it| has_known && counts(it)));
        origins.sort_by_key(|origin| match origin.kind {
            OriginKind::Row(row) => (usize::from(row.is_guess), &origin.at),
            OriginKind::Literal(_) => (2, &origin.at),
            OriginKind::Unknown => (3, &origin.at),
        });
        let mut destinations = Vec::from_iter(self.destinations().filter(|it| it.reader.is_some()));
        destinations.sort_by_key(|it| (it.reader != Some(Reader::Platform), &it.at));

        Trace {
            sources: waypoints(origins.into_iter().map(|it| (&it.at, source_words(it)))),
            sinks: waypoints(destinations.into_iter().map(|it| (&it.at, sink_words(it)))),
        }
    }
}

fn may_give(origin: &Origin, contract: &Settled, case: &Case) -> bool {
    match &origin.kind {
        OriginKind::Row(row) if row.dialect() == Some(contract.dialect) => {
            contract.is_from_platform(case) && !case.input.is_number()
        }
        OriginKind::Literal(literal) => literal.text() == case.input.text,
        _ => true,
    }
}

fn source_words(origin: &Origin) -> String {
    let what = match &origin.kind {
        OriginKind::Row(row) => &row.what,
        OriginKind::Literal(_) => "a literal",
        OriginKind::Unknown => "somewhere unknown",
    };
    if origin.guard.is_some() { format!("{what}, past a pattern") } else { what.to_owned() }
}

fn sink_words(destination: &Destination) -> String {
    let otherwise =
        if destination.reader == Some(Reader::Comparison) { "a comparison" } else { "a sum" };
    destination.row.map_or(otherwise, |row| &row.what).to_owned()
}

/// Each once, in the order given.
fn waypoints<'a>(places: impl Iterator<Item = (&'a Whereabouts, String)>) -> Vec<Waypoint> {
    let mut seen = HashSet::new();
    places
        .filter(|(at, what)| seen.insert((&at.file, at.line, what.clone())))
        .map(|(at, what)| Waypoint { file: files::shown(&at.file), line: at.line, what })
        .collect()
}
