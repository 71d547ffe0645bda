//! Here-documents, whose ends the grammar does not always find where Bash does.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::pattern::pattern;

struct Heredoc {
    /// The byte of its `<<`.
    operator: usize,
    /// From the line break before it to the end of its last line.
    body: Range<usize>,
    is_misread: bool,
}

pub(super) fn bodies(text: &str) -> Vec<Range<usize>> {
    heredocs(text).into_iter().map(|heredoc| heredoc.body).collect()
}

/// The grammar would take such a one's end to be elsewhere and say nothing, so it is shown
/// something that it refuses.
pub(super) fn with_misread_ones_spoilt(text: &str) -> String {
    let mut spoilt = text.to_owned();
    for Heredoc { operator, .. } in heredocs(text).into_iter().filter(|heredoc| heredoc.is_misread)
    {
        spoilt.replace_range(operator..operator + 2, "<)");
    }
    spoilt
}

fn heredocs(text: &str) -> Vec<Heredoc> {
    static START: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?m)^[^#\n]*?[^<#\n](<<)-?[ \t]*['"\\]?(\w+)(.?).*"#));
    let mut line_ends: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut end = 0;
    for line in text.split('\n') {
        line_ends.entry(line.trim()).or_default().push(end + line.len());
        end += line.len() + 1;
    }
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(start) = START.captures_at(text.as_bytes(), at) {
        let (Some(operator), Some(word)) = (start.get(1), start.get(2)) else { break };
        let delimiter = &text[word.range()];
        at = start.get_match().end();
        let before = &text[start.get_match().start()..operator.start()];
        let is_shift = before.rfind("((") > before.rfind("))");
        // With no line to end it, it is a shift too.
        let ends = line_ends.get(delimiter).filter(|_| !is_shift).map_or(&[][..], Vec::as_slice);
        let Some(&end) = ends.get(ends.partition_point(|end| *end <= at)) else { continue };
        // The grammar reads a delimiter up to a blank, and ends at any line that starts with it.
        let false_ends =
            text[at..end].lines().filter(|line| line.trim_start().starts_with(delimiter));
        let is_misread =
            matches!(start[3], [b';' | b'|' | b'&' | b'<' | b'>' | b')']) || false_ends.count() > 1;
        found.push(Heredoc { operator: operator.start(), body: at..end, is_misread });
        at = end;
    }
    found
}
