//! A program may have its own units, but what it writes into a form it must read back alike.

use super::entry::{Entry, Judged, Status};
use super::grounds::Standing;
use crate::contract::{Failure, Settled, Term};
use crate::dialect::{Dialect, Grammar, Resource};
use crate::finding::Flag;
use crate::flow::Reader;
use crate::harness::run::Detail;

/// Holds each parser to the `MB` of the formatter beside it, where the two share a form.
pub(super) fn hold_to_formatters(entries: &mut [Entry]) {
    let fills_form =
        |it: &Judged| it.contract.given.is_some() && it.basis.evidence.goes_to(Reader::Form);
    let writers = Vec::from_iter(entries.iter().filter(|it| it.judged().is_some_and(fills_form)));
    let dialect_for = |entry: &Entry| {
        let mut beside = writers.iter().filter(|it| it.identity.0 == entry.identity.0);
        beside.find_map(|writer| dialect_to_read(entry.judged()?, writer.judged()?))
    };
    let dialects: Vec<Option<Grammar>> = entries.iter().map(dialect_for).collect();
    for (entry, dialect) in entries.iter_mut().zip(dialects) {
        if let (Status::Judged(parser), Some(dialect)) = (&mut entry.status, dialect) {
            hold(parser, dialect);
        }
    }
}

/// The one with the formatter's `MB`, if the parser has another.
fn dialect_to_read(parser: &Judged, formatter: &Judged) -> Option<Grammar> {
    let megabyte = |dialect: Grammar| dialect.worth("MB", Resource::Memory);
    let (read, written) =
        (megabyte(parser.contract.dialect)?, megabyte(formatter.contract.writes?)?);
    let mut fields =
        formatter.basis.evidence.destinations().filter(|it| it.reader == Some(Reader::Form));
    let is_read_back = fields.any(|field| {
        let mut origins = parser.basis.evidence.origins();
        origins.any(|it| it.at.file == field.at.file && it.row().is_some_and(|row| row.is_form))
    });
    let is_open = parser.basis.standing == Standing::Inferred
        && matches!(parser.run.detail, Detail::Judged)
        && formatter.doubt.is_none();
    let mut named = [Dialect::Human, Dialect::Compose].map(Dialect::grammar).into_iter();
    named.find(|it| is_read_back && is_open && read != written && megabyte(*it) == Some(written))
}

fn hold(parser: &mut Judged, dialect: Grammar) {
    let (contract, term) = (Settled { dialect, ..parser.contract.clone() }, Term::Dialect(dialect));
    let basis = &mut parser.basis;
    let calls = basis.calls.iter().filter(|(case, _)| contract.lets_through(case));
    basis.failures = calls.filter_map(|(case, it)| Failure::of(&contract, case, it)).collect();
    basis.reporter.restate(contract.clone(), &term);

    parser.run.inferred.retain(|own| own.key() != term.key());
    parser.run.inferred.push(term);
    parser.pinned = parser.run.inferred.iter().map(Flag::from).collect();
    parser.contract = contract;
}
