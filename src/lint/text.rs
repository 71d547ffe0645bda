//! One file's text: its problems, and the text with those repaired that can be.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::field::Field;
use super::problem::{Edit, Problem};
use super::rule::is_ignored_by;
use super::{Rule, Rules, compose, ecs, kubernetes};
use crate::contract::Severity;
use crate::document::{Documents, Unreadable};
use crate::printable::printable;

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
    pub problems: Vec<Problem>,
    pub parses: bool,
}

pub(super) fn check(text: &str, rules: &Rules) -> Checked {
    let template = Checked { kind: FileKind::Template, problems: Vec::new(), parses: false };
    let (sink, mut kind, mut parses) = (RefCell::new(Vec::new()), FileKind::Other, true);
    for document in Documents::new(text) {
        let (rule, at, words) = match document {
            Ok(root) => {
                if check_document(&Field::root(&root, text, &sink)) {
                    kind = FileKind::Checked;
                }
                continue;
            }
            Err(Unreadable::Template) => return template,
            Err(Unreadable::Syntax { at, .. }) if is_template(text, at, parses) => return template,
            Err(Unreadable::Syntax { at, words }) => (Rule::Syntax, at, words),
            Err(Unreadable::Limit { at, words }) => (Rule::OverLimit, at, words),
        };
        parses = false;
        sink.borrow_mut().push(unreadable(rule, text, at, &words));
    }
    let mut problems = sink.into_inner();
    // A value is read by several rules, and through every alias of it.
    problems.sort_by_key(|problem| (problem.span.start, problem.rule, problem.severity));
    problems.dedup_by_key(|problem| (problem.span.start, problem.rule));
    let has_comments = !problems.is_empty() && text.contains("millicore:");
    problems.retain(|problem| {
        rules.is_on(problem.rule) && !(has_comments && is_ignored(text, problem))
    });
    Checked { kind, problems, parses }
}

fn check_document(root: &Field) -> bool {
    if kubernetes::check(root) || ecs::check_template(root) {
        return true;
    }
    if root.items().filter(kubernetes::check).count() > 0 {
        return true;
    }
    // A chart's values may resemble any of these, so none rules out the next.
    compose::check(root)
        | ecs::check_payload(root)
        | ecs::check_ansible(root)
        | kubernetes::search(root)
}

/// The repaired text, if anything can be repaired without bringing in a finding.
pub(super) fn fix(text: &str, rules: &Rules) -> Option<String> {
    let mut fixed = None::<String>;
    let mut before = check(text, rules);
    for _ in 0..MOST_PASSES {
        let text = fixed.as_deref().unwrap_or(text);
        let mut edits: Vec<Edit> =
            before.problems.iter().filter_map(|problem| problem.edit.clone()).collect();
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
            before.problems.iter().map(|problem| (problem.rule, &problem.path)).collect();
        (self.parses || !before.parses)
            && self.problems.iter().all(|problem| known.contains(&(problem.rule, &problem.path)))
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

pub(super) fn unreadable(rule: Rule, text: &str, at: usize, words: &str) -> Problem {
    let at = text.floor_char_boundary(at);
    let nearby =
        &text[text.floor_char_boundary(at.saturating_sub(200))..text.ceil_char_boundary(at + 40)];
    let help = match (rule, text[at..].chars().next()) {
        (Rule::OverLimit, _) => "split or simplify the file, or add it to .gitignore or .ignore",
        (_, Some('\u{feff}')) => {
            "remove the byte order mark, which joining files has left inside this one"
        }
        (_, Some('\0')) => "save the file as UTF-8, or as UTF-16 with a byte order mark",
        _ if line_at(text, at).starts_with('\t') => "indent YAML with spaces, not tabs",
        _ if nearby.contains('\u{a0}') => {
            "replace the no-break spaces near here with ordinary ones"
        }
        _ if nearby.lines().any(|line| line.trim_start().starts_with("//")) => {
            "remove the `//` comment, which JSON and YAML do not have"
        }
        _ => "repair the file here; the cause may be on an earlier line",
    };
    let why = "The rest of this document was not checked.".to_owned();
    let (message, help) = (printable(words), help.to_owned());
    Problem {
        rule,
        severity: Severity::Error,
        span: at..at,
        path: String::new(),
        message,
        why,
        help,
        edit: None,
    }
}

/// Whether a syntax error comes from a template's markers. The search is made once for a file.
fn is_template(text: &str, at: usize, is_first_error: bool) -> bool {
    static BARE_MARKER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)(^|[:,\[-])[ \t]*(\{\{|\{%|<%|%\{)").expect("a valid pattern")
    });
    let line = line_at(text, at);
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

fn line_at(text: &str, at: usize) -> &str {
    // Bounded, so that many findings on one enormous line stay cheap.
    let (from, to) =
        (text.floor_char_boundary(at.saturating_sub(1000)), text.ceil_char_boundary(at + 1000));
    let at = text.floor_char_boundary(at);
    let start = text[from..at].rfind('\n').map_or(from, |newline| from + newline + 1);
    &text[start..text[at..to].find('\n').map_or(to, |newline| at + newline)]
}

/// The comment may be on the problem's line, or alone on the line above.
fn is_ignored(text: &str, problem: &Problem) -> bool {
    let line = line_at(text, problem.span.start);
    let start = line.as_ptr().addr() - text.as_ptr().addr();
    let above = start
        .checked_sub(1)
        .map(|end| line_at(text, end))
        .filter(|above| above.trim_start().starts_with('#'));
    [Some(line), above].into_iter().flatten().any(|line| is_ignored_by(line, problem.rule))
}
