//! lint's rules for values that some code gives to a constructor.

use std::ops::Range;
use std::path::Path;

use super::knowledge::Knowledge;
use super::modules::Modules;
use super::options::Options;
use super::places::Definitions;
use super::surroundings::Surroundings;
use super::{locate, text};
use crate::finding::Finding;

/// A literal of some source file, with the marker that stands for it in a document.
pub(crate) struct Quoted {
    pub marker: String,
    /// As JSON.
    pub value: String,
    pub span: Range<usize>,
}

/// The errors of the document that the code amounts to, each at its literal in `source`.
pub(crate) fn check_quoted(
    document: &str,
    literals: &[Quoted],
    file: &Path,
    source: &str,
) -> Vec<Finding> {
    let mut in_order =
        Vec::from_iter(literals.iter().filter_map(|it| Some((document.find(&it.marker)?, it))));
    in_order.sort_by_key(|(at, _)| *at);
    in_order.dedup_by_key(|(at, _)| *at);
    let (mut filled, mut places, mut done) = (String::new(), Vec::new(), 0);
    for (at, literal) in in_order {
        filled += &document[done..at];
        places.push((filled.len()..filled.len() + literal.value.len(), &literal.span));
        filled += &literal.value;
        done = at + literal.marker.len();
    }
    filled += &document[done..];
    let (options, reread) = (Options::default(), |_| String::new());
    let known = Knowledge {
        options: &options,
        definitions: &Definitions::new(Vec::new(), &reread),
        modules: &Modules::default(),
    };
    let around =
        Surroundings { path: Some("quoted.yaml".into()), is_named: true, kustomized: None };
    let mut problems = text::check(&filled, &around, known).problems;
    problems.retain_mut(|judged| {
        let problem = &mut judged.problem;
        let Some((_, span)) = places.iter().find(|(own, _)| own.contains(&problem.span.start))
        else {
            return false;
        };
        (problem.span, problem.path, problem.object, problem.edit) =
            ((*span).clone(), String::new(), None, None);
        true
    });
    problems.sort_by_key(|judged| judged.problem.span.start);
    locate::findings(&problems, file, source)
}
