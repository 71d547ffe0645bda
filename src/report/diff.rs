//! Patches as text: for git, for a terminal, and the sentences that go with them.

use anstyle::{AnsiColor, Style};

use super::scan_words::{self, place};
use super::section::of_repository;
use super::text::{self, BOLD, YELLOW, wrapped};
use super::{Examined, Results, patch_words};
use crate::patch::Patch;
use crate::printable::printable;

pub(crate) fn for_git(results: &Results) -> String {
    results.patches().iter().map(Patch::diff).collect()
}

pub(crate) fn for_terminal(results: &Results) -> String {
    results.patches().iter().flat_map(coloured).map(|line| line + "\n").collect()
}

pub(super) fn coloured(patch: &Patch) -> Vec<String> {
    let styled = |line: String| {
        let style = match line.chars().next() {
            _ if line.starts_with("--- ") || line.starts_with("+++ ") => BOLD,
            Some('+') => AnsiColor::Green.on_default(),
            Some('-') => AnsiColor::Red.on_default(),
            Some('@') => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        format!("{style}{line}{style:#}")
    };
    patch.shown_lines().into_iter().map(styled).collect()
}

pub(super) fn described(results: &Results, patch: &Patch) -> Vec<String> {
    let sentences = patch_words::sentences(patch, results.in_full);
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", patch_words::title(patch))];
    lines.extend(sentences.iter().flat_map(|sentence| wrapped("  ", sentence)));
    lines
}

/// What each patch does, which errors have none, and the verdict.
pub(crate) fn commentary(results: &Results) -> String {
    let Examined::Repository(scanned) = &results.examined else { return String::new() };
    let mut lines = Vec::from_iter(scanned.patches.iter().flat_map(|it| described(results, it)));
    for entry in &scanned.entries {
        if let Some(advice) = scan_words::without_patch(scanned, entry) {
            let lead = format!("{YELLOW}no patch{YELLOW:#}: ");
            lines.extend(wrapped(
                &lead,
                &format!("{} {}: {advice}", place(entry), printable(&entry.name)),
            ));
        }
    }
    let section = of_repository(results, scanned);
    lines.extend(section.notes.iter().flat_map(|note| wrapped("note: ", note)));
    lines.push(text::last_line(section.verdict, &section.summary));
    lines.join("\n") + "\n"
}
