//! One file's text: its problems, and the text with those repaired that can be.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::field::{Edit, Problem};
use super::formats::{self, Setting};
use super::found::{Broken, Found};
use super::lines::{line_above, line_at};
use super::rules::{Rule, Rules};
use crate::contract::Severity;
use crate::document::{Unreadable, pieces, read};

/// A repair may uncover the next, as `[1GiB]` does.
const MOST_PASSES: usize = 4;
/// If the repairs do not hold together, this many are tried one by one.
const MOST_SINGLE_EDITS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileKind {
    Checked,
    Template,
    /// Not of any format that is checked.
    Other,
}

pub(super) struct Checked {
    pub kind: FileKind,
    /// In the order of the text.
    pub problems: Vec<(&'static Rule, Problem)>,
    pub parses: bool,
}

pub(super) fn check(text: &str, rules: &Rules) -> Checked {
    let template = Checked { kind: FileKind::Template, problems: Vec::new(), parses: false };
    let (mut problems, mut kind, mut parses) = (Vec::new(), FileKind::Other, true);
    let mut judge = |found: Found| problems.extend(rules.judge(&found));
    for document in pieces(text).into_iter().flat_map(|piece| read(text, piece)) {
        match document {
            Ok(document) if formats::find(document.root(), Setting::default(), &mut judge) => {
                kind = FileKind::Checked
            }
            Ok(_) => {}
            Err(Unreadable::Template) => return template,
            Err(Unreadable::Syntax { at, .. }) if is_template(text, at, parses) => return template,
            Err(cause) => {
                parses = false;
                judge(broken(text, cause));
            }
        }
    }
    // A value is found through every alias of it.
    problems.sort_by_key(|(_, it)| (it.span.start, it.severity));
    let mut seen = HashSet::new();
    problems.retain(|(rule, it)| seen.insert((it.span.start, rule.name, it.message.clone())));
    let has_comments = !problems.is_empty() && text.contains("millicore:");
    problems
        .retain(|(rule, problem)| !(has_comments && is_ignored(text, problem.span.start, rule)));
    Checked { kind, problems, parses }
}

pub(super) fn broken(text: &str, cause: Unreadable) -> Found<'_> {
    Found { broken: Some(Broken { text, cause, severity: Severity::Error }), ..Found::default() }
}

/// The repaired text, if anything can be repaired without bringing in a finding.
pub(super) fn fix(text: &str, rules: &Rules) -> Option<String> {
    let mut fixed = None::<String>;
    let mut before = check(text, rules);
    for _ in 0..MOST_PASSES {
        let text = fixed.as_deref().unwrap_or(text);
        let mut edits: Vec<Edit> =
            before.problems.iter().filter_map(|(_, problem)| problem.edit.clone()).collect();
        edits.sort_by_key(|edit| edit.span.start);
        let is_sound = |edits: &[Edit]| {
            let after = check(&edited(text, edits), rules);
            after.kind == before.kind && after.brings_nothing_new(&before)
        };
        if !edits.is_empty() && !is_sound(&edits) {
            let mut kept = Vec::new();
            for edit in edits.into_iter().take(MOST_SINGLE_EDITS) {
                kept.push(edit);
                if !is_sound(&kept) {
                    kept.pop();
                }
            }
            edits = kept;
        }
        if edits.is_empty() {
            break;
        }
        let next = edited(text, &edits);
        before = check(&next, rules);
        fixed = Some(next);
    }
    fixed
}

impl Checked {
    fn brings_nothing_new(&self, before: &Self) -> bool {
        let known: HashSet<_> =
            before.problems.iter().map(|(rule, problem)| (rule.name, &problem.path)).collect();
        (self.parses || !before.parses)
            && self
                .problems
                .iter()
                .all(|(rule, problem)| known.contains(&(rule.name, &problem.path)))
    }
}

/// `edits` are in order. One that overlaps an earlier one waits for the next pass.
fn edited(text: &str, edits: &[Edit]) -> String {
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        if let Some(unchanged) = text.get(done..edit.span.start) {
            result.extend([unchanged, &edit.text]);
            done = edit.span.end;
        }
    }
    result + &text[done..]
}

/// Whether a syntax error comes from a template's markers. The search is made once for a file.
fn is_template(text: &str, at: usize, is_first_error: bool) -> bool {
    static BARE_MARKER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)(^|[:,\[-])[ \t]*(\{\{|\{%|<%|%\{)").expect("a valid pattern")
    });
    let line = &text[line_at(text, at)];
    // In JSON or between braces, a variable without quotes ends the value that holds it.
    let is_json = text.trim_start().starts_with(['{', '[']);
    let has_bare_variable = line.match_indices("${").map(|(at, _)| &line[..at]).any(|before| {
        before.matches('"').count() % 2 == 0
            && (is_json || before.replace("${", "").contains(['{', '[']))
    });
    // Quotes inside a marker end the string that holds it.
    let has_quotes_in_marker = line
        .split("{{")
        .skip(1)
        .any(|rest| rest.split_once("}}").is_some_and(|(inside, _)| inside.contains(['"', ':'])));
    let has_marker = || ["{{", "{%", "<%", "%{"].iter().any(|marker| text.contains(marker));
    has_bare_variable
        || has_quotes_in_marker
        || (is_first_error && has_marker() && BARE_MARKER.is_match(text))
}

/// The comment may be on the problem's line, or alone on the line above.
fn is_ignored(text: &str, at: usize, rule: &Rule) -> bool {
    let line = line_at(text, at);
    let above = line_above(text, &line).filter(|it| text[it.clone()].trim_start().starts_with('#'));
    above.into_iter().chain([line]).any(|line| is_ignored_by(&text[line], rule))
}

/// Whether a line has `# millicore: ignore`, alone or before a list of rules that holds this one.
fn is_ignored_by(line: &str, rule: &Rule) -> bool {
    let comment =
        || line.split_once('#')?.1.split_once("millicore:")?.1.trim_start().strip_prefix("ignore");
    comment().is_some_and(|rest| match rest.trim_start().strip_prefix('[') {
        Some(list) => {
            list.split(']').next().unwrap_or(list).split(',').any(|name| name.trim() == rule.name)
        }
        None => true,
    })
}
