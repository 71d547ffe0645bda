//! What checking one text came to.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::field::{FileNumber, Held, Problem};
use super::formats::ProjectFile;
use super::found::{Found, Rank};
use super::ignoring::silences_at;
use super::read::Place;
use super::rules::{Rule, Rules};
use crate::silence::{HOW_TO_IGNORE, Silence};

#[derive(Default)]
pub(super) struct Checked {
    /// Whether any of its documents is of a format that is checked.
    pub is_known: bool,
    /// By file, in the order of the text.
    pub problems: Vec<Judged>,
    /// The first byte of each quantity that was judged, in order.
    pub quantities: Vec<usize>,
    /// The quantities whose values are not known yet.
    pub unknown: Vec<Range<usize>>,
    /// Documents that wait to be rendered.
    pub templates: Vec<Range<usize>>,
    pub unreadable: Vec<Range<usize>>,
    /// The Compose files that it was merged with.
    pub others: Vec<ProjectFile>,
    /// How the quantity at each byte was found.
    ranks: BTreeMap<usize, Rank>,
}

pub(super) struct Judged {
    pub rule: &'static Rule,
    pub problem: Problem,
    /// Whether it holds only for a Compose file that is used alone, or last.
    pub is_of_project: bool,
}

impl Checked {
    pub fn judge(&mut self, mut found: Found, rules: &Rules) {
        let origins = std::mem::take(&mut found.origins);
        let in_file =
            |span: Range<usize>| origins.iter().fold(span, |span, origin| origin.span(&span));
        // Kubernetes' reading of such a value would be no amount to compare.
        let is_respelt = |it: &Place| {
            self.ranks.get(&in_file(it.field.node.span()).start) == Some(&Rank::Respelt)
        };
        if found.places.iter().any(is_respelt) {
            found.blocks.clear();
        }
        let rank = found.rank;
        found.places.retain(|place| self.claim(place, in_file(place.field.node.span()), rank));
        for (rule, mut problem) in rules.judge(&found) {
            problem.span = in_file(problem.span);
            problem.other_start.take_if(|_| !origins.is_empty());
            problem.edit.take_if(|_| !origins.is_empty());
            self.problems.push(Judged { rule, problem, is_of_project: found.is_of_project });
        }
    }

    /// No later place is in the documents that have been judged so far.
    pub fn end_document(&mut self) {
        self.ranks.clear();
    }

    /// Counts a place, and tells whether it is this format's to judge.
    fn claim(&mut self, place: &Place, span: Range<usize>, rank: Rank) -> bool {
        if !place.spec.reads.is_quantity() {
            return true;
        }
        // Two known places may share a value through an alias, and then each has its say.
        if self.ranks.get(&span.start).is_some_and(|it| *it > rank || *it >= Rank::Declared) {
            return false;
        }
        self.ranks.insert(span.start, rank);
        match place.field.value() {
            Held::Unknown => self.unknown.push(span),
            Held::Null => {}
            _ => self.quantities.push(span.start),
        }
        true
    }

    /// `is_incomplete` is asked of a byte, where something else may supply what seems to be missing.
    pub fn excuse_missing(&mut self, is_incomplete: impl Fn(usize) -> bool) {
        self.problems
            .retain(|it| it.rule.name != "missing-value" || !is_incomplete(it.problem.span.start));
    }

    /// Puts the problems in order, each once, and heeds the comments beside them.
    pub fn settle(&mut self, text: &str) {
        self.quantities.sort_unstable();
        self.quantities.dedup();
        let mut problems = std::mem::take(&mut self.problems);
        problems.sort_by_key(|it| (it.problem.file, it.problem.span.start, it.problem.severity));
        // One value is found through each alias of it, and in each branch around it.
        let mut seen = HashSet::new();
        problems.retain(|Judged { rule, problem, .. }| {
            seen.insert((problem.file, problem.span.start, rule.name, problem.message.clone()))
        });
        problems.retain_mut(|Judged { rule, problem, .. }| {
            let said = silences_at(self.text_of(problem.file, text), problem.span.start);
            if said.contains(&Silence::Misspelt) {
                problem.help += &format!("; {HOW_TO_IGNORE}");
            }
            !said.iter().any(|silence| silence.covers(rule.name))
        });
        self.problems = problems;
    }

    pub fn other(&self, file: FileNumber) -> Option<&ProjectFile> {
        self.others.get(file.0.checked_sub(1)?)
    }

    pub fn text_of<'a>(&'a self, file: FileNumber, own: &'a str) -> &'a str {
        self.other(file).map_or(own, |other| &other.text)
    }
}
