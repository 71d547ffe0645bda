//! The names that a trace has passed, and the patterns that rows match them with.

use super::index::Spot;
use crate::dialect::Resource;
use crate::source::{Access, Expr};
use crate::vocabulary::ACCESSORS;
use crate::words::Words;

/// A trace goes from a value outwards, so the innermost step is first.
#[derive(Clone, Default)]
pub(super) struct Path<'a>(pub Vec<Step<'a>>);

#[derive(Clone)]
pub(super) struct Step<'a> {
    /// In small letters and digits. A flag keeps one dash.
    pub word: String,
    /// A pattern may pass over one that is not, such as a variable or the name of a call.
    pub is_key: bool,
    pub spot: Spot<'a>,
}

impl<'a> Path<'a> {
    /// A key with dots in it is several.
    pub fn add_key(&mut self, key: &str, spot: Spot<'a>) {
        self.0.extend(key.rsplit('.').map(|key| Step { word: word(key), is_key: true, spot }));
    }

    pub fn add_name(&mut self, name: &str, spot: Spot<'a>) {
        self.0.push(Step { word: word(name), is_key: false, spot });
    }

    /// The words of a command or of an address, such as `kubectl top pods`.
    pub fn add_text(&mut self, text: &str, spot: Spot<'a>) {
        /// Any more are prose.
        const MOST_WORDS: usize = 30;
        let words = text.rsplit(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
        words.filter(|it| !it.is_empty()).take(MOST_WORDS).for_each(|it| self.add_name(it, spot));
    }

    /// Where the outermost step of a pattern is, if the path has them all. `sources.toml` says how
    /// a pattern is written.
    pub fn find(&self, pattern: &str) -> Option<Spot<'a>> {
        let wanted: Vec<&str> = pattern.rsplit(' ').collect();
        let (wanted, starts) = match &wanted[..] {
            ["$", rest @ ..] => (rest, 1),
            all => (all, self.0.len()),
        };
        (0..starts).find_map(|start| matched(wanted, &self.0[start..], None))
    }

    /// What the innermost step that names a resource says.
    pub fn resource(&self) -> Option<Resource> {
        let keys = self.0.iter().filter(|step| step.is_key).take(1);
        keys.chain(self.0.first()).find_map(|Step { word, .. }| {
            let has = |parts: &[&str]| parts.iter().any(|part| word.contains(part));
            match (has(&["cpu"]), has(&["mem", "storage", "xmx", "xms"])) {
                (true, false) => Some(Resource::Cpu),
                (false, true) => Some(Resource::Memory),
                _ => None,
            }
        })
    }
}

/// Both are from the inside out. `last` is where the step before was found.
fn matched<'a>(wanted: &[&str], steps: &[Step<'a>], last: Option<Spot<'a>>) -> Option<Spot<'a>> {
    match (wanted, steps) {
        ([], _) | (["^"], []) => last,
        (_, []) => None,
        (["..", rest @ ..], _) => (0..steps.len()).find_map(|at| matched(rest, &steps[at..], last)),
        ([next, rest @ ..], [step, outer @ ..]) => {
            let choices = next.strip_prefix('.');
            let is_it =
                (step.is_key || choices.is_none()) && fits(choices.unwrap_or(next), &step.word);
            let here = is_it.then(|| matched(rest, outer, Some(step.spot)));
            let may_pass = !step.is_key && *next != "^";
            here.flatten().or_else(|| may_pass.then(|| matched(wanted, outer, last)).flatten())
        }
    }
}

fn fits(choices: &str, word: &str) -> bool {
    choices.split('|').any(|choice| match (choice.starts_with('*'), choice.ends_with('*')) {
        (true, true) => word.contains(choice.trim_matches('*')),
        (true, false) => word.ends_with(&choice[1..]),
        (false, true) => word.starts_with(choice.trim_end_matches('*')),
        (false, false) => word == choice,
    })
}

pub(super) fn word(name: &str) -> String {
    let letters = name.chars().filter(char::is_ascii_alphanumeric).take(100);
    let dash = if name.starts_with('-') { "-" } else { "" };
    match name {
        "." => "dot".to_owned(),
        _ => dash.to_owned() + &letters.collect::<String>().to_ascii_lowercase(),
    }
}

pub(super) fn key_of<'a>(step: &'a Access, spot: Spot<'a>) -> Option<&'a str> {
    match step {
        Access::Field(name) => Some(name),
        Access::Element(key) => key_in(key, spot),
    }
}

/// A constant stands for its text, or else for itself, as `ResourceMemory` does.
pub(super) fn key_in<'a>(key: &'a Expr, spot: Spot<'a>) -> Option<&'a str> {
    let constant = || {
        let name = key.names().pop().filter(|name| name.starts_with(char::is_uppercase))?;
        let binding = spot.file.setters(name).first().map(|place| &spot.model().bindings[*place]);
        binding.and_then(|binding| binding.value.text()).or(Some(name))
    };
    key.text().or_else(constant)
}

/// The field that a method such as `getLimits` or `withMemory` stands for.
pub(super) fn field_of_accessor(method: &str) -> Option<String> {
    let words = Words::of(method).0;
    let (first, rest) = words.split_first()?;
    (ACCESSORS.contains(first) && !rest.is_empty()).then(|| rest.concat())
}
