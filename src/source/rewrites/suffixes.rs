//! The rewrites that are about one suffix: to add it, and to correct its factor.

use super::cases::{Form, SuffixCase, cases_in};
use super::copying::Family;
use super::extent::Extent;
use super::nodes::holds;
use super::rewrite::{Forms, Rewrite, Worths};
use super::scaling::{Scaling, scalings_in};
use super::{casts, patterns};
use crate::source::tree::Node;

/// How many ways to do one thing are offered.
const MOST_WAYS: usize = 3;
/// How many numbers are tried as the factor, where a large table has thousands.
const MOST_PLACES: usize = 50;

impl Extent {
    /// Adds a suffix wherever its like are named: in tables, branches, lists and patterns.
    pub fn with_suffix(&self, suffix: &str, worths: &Worths) -> Vec<Rewrite> {
        let mut families: Vec<Family> = Vec::new();
        for case in cases_in(self, worths) {
            match families.iter_mut().find(|it| it.cases[0].family == case.family) {
                Some(family) => family.cases.push(case),
                None => families.push(Family { extent: self, worths, cases: vec![case] }),
            }
        }
        // Binary suffixes often have one table, and decimal ones another.
        let has_like = |it: &Family| it.cases.iter().any(|case| case.suffix.len() == suffix.len());
        if families.iter().any(has_like) {
            families.retain(has_like);
        }
        let ways = Vec::from_iter(families.iter().map(|family| family.additions(suffix)));
        let in_patterns = patterns::with_suffix(self, suffix, worths);
        let rewrite = |way: usize| {
            let chosen = ways.iter().filter_map(|all| all.get(way).or(all.last())).flatten();
            self.rewrite(chosen.chain(&in_patterns).cloned().collect())
        };
        // The code may know the suffix already, as it does `k` where it turns that to `K`.
        let only_in_patterns = self.with_suffix_in_patterns(suffix, worths);
        (0..MOST_WAYS).filter_map(rewrite).chain(only_in_patterns).collect()
    }

    /// Makes the answers for a suffix so many times as large. Where rounding has hidden that ratio,
    /// the factor in the suffix's own case is taken to be the only one.
    pub fn rescaled(&self, suffix: &str, ratio: Option<f64>, worths: &Worths) -> Vec<Rewrite> {
        let has_case = self.case_for(suffix, worths).is_some();
        let rewrite = |scaling: &Scaling| {
            let by_ratio = ratio.and_then(|ratio| scaling.edit_to(self, scaling.constant * ratio));
            let by_worth = || scaling.edit_to(self, worths.of(suffix).filter(|_| has_case)?);
            self.rewrite(vec![by_ratio.or_else(by_worth)?])
        };
        let cases = cases_in(self, worths);
        let own = Vec::from_iter(cases.iter().filter(|it| is_for(it, suffix)));
        let roots = Vec::from_iter(own.iter().flat_map(|case| case.nodes.clone()));
        let mut scalings = scalings_in(self, &roots);
        // A name for a factor is as likely to be wrong as the branch that uses it.
        if own.is_empty() || scalings.iter().all(Scaling::has_names) {
            let mut common = scalings_in(self, &self.roots());
            common.retain(|it| !is_in_any(&cases, it.node) && (own.is_empty() || it.is_value()));
            // What is for a bare number comes last in most code.
            if suffix.is_empty() {
                common.sort_by_key(|it| usize::MAX - it.node.start());
            }
            scalings.splice(..0, common);
        }
        let family = Family { extent: self, worths, cases: cases.clone() };
        let splits = own.iter().filter_map(|case| self.rewrite(family.split(case)?));
        splits
            .chain(scalings.iter().take(MOST_PLACES).filter_map(rewrite))
            .take(2 * MOST_WAYS)
            .collect()
    }

    /// The byte of the case for a suffix.
    pub fn case_for(&self, suffix: &str, worths: &Worths) -> Option<usize> {
        cases_in(self, worths).iter().find(|it| is_for(it, suffix)).map(|case| case.span.start)
    }

    /// The byte of the code that reads the number before a suffix, and is likeliest not to take
    /// these forms of it.
    pub fn reader_of(&self, suffix: &str, forms: Forms, worths: &Worths) -> Option<usize> {
        if let Some(edit) = patterns::widened(self, forms).first() {
            return Some(edit.span.start);
        }
        let cases = cases_in(self, worths);
        let rank = |cast: &Node| {
            let own = cases.iter().find(|case| holds(&case.span, &cast.span()));
            (
                own.map_or(1, |case| if is_for(case, suffix) { 0 } else { 2 }),
                casts::keeps_fraction(self, *cast),
            )
        };
        let readers = self.nodes().filter(|node| casts::gives_number(self, *node));
        // Where a loop reads the numbers that have a suffix, a bare one is left to the last.
        let place =
            |cast: &Node| if suffix.is_empty() { usize::MAX - cast.start() } else { cast.start() };
        readers.min_by_key(|cast| (rank(cast), place(cast))).map(Node::start)
    }
}

fn is_for(case: &SuffixCase, suffix: &str) -> bool {
    let is_folded = suffix.len() > 1 && case.suffix.eq_ignore_ascii_case(suffix);
    case.form != Form::Element && (case.suffix == suffix || is_folded)
}

fn is_in_any(cases: &[SuffixCase], node: Node) -> bool {
    cases.iter().any(|case| holds(&case.span, &node.span()))
}
