//! Comments such as `# millicore: ignore[wrong-unit]`.

use super::lines::{line_above, line_at};
use super::rules::Rule;

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Ignoring {
    No,
    /// A comment speaks to millicore, which cannot tell what it means.
    Misspelt,
    Yes,
}

pub(super) const HOW_TO_IGNORE: &str = "the comment here is not understood: write `# millicore: ignore` or `# millicore: ignore[RULE]`";

/// What the comments say of a finding at a byte. They are on its line, or alone on the one above.
pub(super) fn ignoring(text: &str, at: usize, rule: &Rule) -> Ignoring {
    let line = line_at(text, at);
    let above =
        line_above(text, &line).map(|it| &text[it]).filter(|it| it.trim_start().starts_with('#'));
    above
        .into_iter()
        .chain([&text[line]])
        .map(|line| in_line(line, rule))
        .max()
        .unwrap_or(Ignoring::No)
}

fn in_line(line: &str, rule: &Rule) -> Ignoring {
    let Some((_, order)) = line.split_once('#').and_then(|(_, it)| it.split_once("millicore:"))
    else {
        return Ignoring::No;
    };
    let Some(rest) = order.trim_start().strip_prefix("ignore") else { return Ignoring::Misspelt };
    let Some(list) = rest.trim_start().strip_prefix('[') else {
        // A reason is set off, so that it cannot be a rule's name without its brackets.
        let is_reason =
            rest.starts_with([' ', '\t']) && rest.trim_start().starts_with(['-', '#', '–', '—']);
        return if rest.trim().is_empty() || is_reason {
            Ignoring::Yes
        } else {
            Ignoring::Misspelt
        };
    };
    let Some((list, _)) = list.split_once(']') else { return Ignoring::Misspelt };
    let names = || list.split(',').map(str::trim);
    if names().any(|name| name == rule.name) {
        Ignoring::Yes
    } else if names().all(|name| Rule::named(name).is_some()) {
        Ignoring::No
    } else {
        Ignoring::Misspelt
    }
}
