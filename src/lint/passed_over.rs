//! The values that look like quantities and were not judged.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::checked::Checked;
use super::linted::{PassedOver, Reason};
use crate::lines::{Positions, line_at};
use crate::pattern::pattern;
use crate::printable::printable;

const LONGEST_SHOWN: usize = 60;

pub(super) fn list(file: &str, text: &str, checked: &Checked) -> Vec<PassedOver> {
    let mut values: Vec<_> =
        checked.unknown.iter().map(|it| (it.clone(), Reason::NotKnown)).collect();
    let is_judged = |span: &Range<usize>| {
        // A value's span starts at its quote.
        let next = checked.quantities.partition_point(|start| start + 1 < span.start);
        checked.quantities.get(next).is_some_and(|start| *start < span.end)
    };
    for span in lookalikes(text).filter(|span| !is_judged(span)) {
        let is_in = |pieces: &[Range<usize>]| {
            pieces
                .get(pieces.partition_point(|it| it.end <= span.start))
                .is_some_and(|it| it.contains(&span.start))
        };
        let reason = if is_in(&checked.unreadable) {
            Reason::Unreadable
        } else if is_in(&checked.templates) {
            Reason::Template
        } else {
            Reason::NoKnownPlace
        };
        values.push((span, reason));
    }
    values.retain(|(span, _)| !span.is_empty());
    values.sort_by_key(|(span, _)| span.start);
    values.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    let mut positions = Positions::new(text);
    let entry = |(span, reason): (Range<usize>, Reason)| {
        let (line, column) = positions.of(span.start);
        let value: String = text[span].chars().take(LONGEST_SHOWN).collect();
        PassedOver { file: file.to_owned(), line, column, value: printable(&value), reason }
    };
    values.into_iter().map(entry).collect()
}

/// Values with a suffix of size, and any number under a key that speaks of CPU or memory.
fn lookalikes(text: &str) -> impl Iterator<Item = Range<usize>> {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        let sized = r#"(?:[:=\[,]|-\s)[ \t]*\\?["']?([0-9][0-9.]* ?(?:[KMGTP]i?B|[KMGTP]i|[MGT]))"#;
        let keyed =
            r#"(?i:cpu|mem)[\w.-]*\\?["']?[ \t]*[:=][ \t]*\\?["']?([0-9][0-9.]*[a-zA-Z]{0,3})"#;
        pattern(&format!(r#"(?mR)(?:{sized}|{keyed})(?:["'\\\]}}]|,\s|,?[ \t]*$|[ \t]+[#}}])"#))
    });
    let values = VALUE.captures_iter(text.as_bytes()).filter_map(|it| it.get(1).or(it.get(2)));
    values.map(|value| value.range()).filter(|span| {
        let before = &text[line_at(text, span.start).start..span.start];
        !before.trim_start().starts_with('#') && !before.contains(" #")
    })
}
