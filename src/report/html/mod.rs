//! One page with no script and no outside resource. The template escapes all that it is given.

mod cards;
mod chart;
mod listing;
mod page;

use minijinja::value::Serde;
use minijinja::{Environment, context};

use super::section::{Section, Verdict, sections, whole_run};
use super::{Examined, Results};
use crate::printable::printable;
pub(super) use page::{Card, Fault, Page};

pub(super) fn render(results: &Results) -> String {
    let sections = sections(results);
    let own = |section: &Section| (section.verdict, section.summary.clone());
    let (verdict, summary) = whole_run(results, &sections)
        .or(sections.first().map(own))
        .unwrap_or((Verdict::Unchecked, String::new()));
    let cards = match &results.examined {
        Examined::Handlers(runs) => cards::of_runs(results, runs, &sections),
        Examined::Files(_) => cards::of_files(results, &sections[0]),
        Examined::Repository(scanned) => cards::of_repository(results, scanned, &sections[0]),
    };
    let errors = results
        .errors
        .iter()
        .map(|error| Vec::from_iter(error.to_string().lines().map(printable)).join("\n"));
    let is_listing = matches!(&results.examined, Examined::Repository(it) if it.is_listing());
    let verdict = if is_listing && results.errors.is_empty() { "listed" } else { verdict.name() };
    filled(&Page {
        command: results.command.name(),
        verdict,
        summary,
        errors: errors.collect(),
        cards,
    })
}

pub(super) fn filled(page: &Page) -> String {
    let mut environment = Environment::new();
    // The name's ending is what turns escaping on.
    let added = environment.add_template("page.html", include_str!("page.html"));
    let template = added.and_then(|()| environment.get_template("page.html"));
    let values = context! { page => Serde(page), style => include_str!("style.css") };
    template.and_then(|it| it.render(values)).expect("the template is valid") + "\n"
}
