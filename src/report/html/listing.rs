//! A handler's source, with each line that starts a branch marked as reached or not.

use serde::Serialize;

use crate::harness::coverage::{Coverage, Listing};
use crate::printable::printable;

/// In characters. A longer line is generated.
const LONGEST_LINE: usize = 200;

#[derive(Serialize)]
pub(in crate::report) struct Source {
    file: String,
    lines: Vec<Line>,
}

#[derive(Serialize)]
struct Line {
    number: usize,
    text: String,
    /// `None` if no branch starts on it.
    sign: Option<Sign>,
}

#[derive(Serialize)]
struct Sign {
    glyph: char,
    meaning: &'static str,
    /// A class of the style sheet.
    look: &'static str,
}

pub(super) fn of(coverage: &Coverage) -> Vec<Source> {
    let source = |Listing { file, first_line, lines }: &Listing| {
        let line = |(text, number): (&String, usize)| {
            let own = coverage.branches.iter().filter(|it| it.file == *file && it.line == number);
            let text = printable(&text.replace('\t', "    ")).chars().take(LONGEST_LINE).collect();
            Line { number, text, sign: sign(&Vec::from_iter(own.map(|branch| branch.is_reached))) }
        };
        Source { file: printable(file), lines: lines.iter().zip(*first_line..).map(line).collect() }
    };
    coverage.listings.iter().map(source).collect()
}

fn sign(reached: &[bool]) -> Option<Sign> {
    match (reached.contains(&true), reached.contains(&false)) {
        (true, false) => Some(Sign { glyph: '✓', meaning: "reached", look: "good" }),
        (true, true) => Some(Sign { glyph: '~', meaning: "partly reached", look: "doubtful" }),
        (false, true) => Some(Sign { glyph: '✗', meaning: "not reached", look: "bad" }),
        (false, false) => None,
    }
}
