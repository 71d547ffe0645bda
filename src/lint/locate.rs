//! Turns problems' bytes into lines, columns and excerpts.

use super::field::Problem;
use super::rules::Rule;
use crate::finding::{Excerpt, Finding, Location, RuleId, Subject};
use crate::printable::printable;

/// How many bytes of a long line are shown on each side of the value, and of the value itself.
const MARGIN: usize = 80;
/// No more characters than this are marked, so that many findings on one enormous line stay cheap.
const WIDEST: usize = 1000;

/// `problems` are in the order of the text, which is therefore read once.
pub(super) fn findings(
    problems: Vec<(&'static Rule, Problem)>,
    file: &str,
    text: &str,
) -> Vec<Finding> {
    let (mut done, mut line, mut column) = (0, 1, 1);
    let locate = |(rule, problem): (&'static Rule, Problem)| {
        let start = text.floor_char_boundary(problem.span.start);
        for (at, c) in text[done..start].char_indices() {
            let ends_line = c == '\n' || (c == '\r' && !text[done + at..].starts_with("\r\n"));
            (line, column) = if ends_line { (line + 1, 1) } else { (line, column + 1) };
        }
        done = start;
        let excerpt = excerpt(text, start, problem.span.end);
        let value = &text[start..text.floor_char_boundary(problem.span.end).max(start)];
        let width = value.chars().take_while(|c| !matches!(c, '\n' | '\r')).take(WIDEST).count();
        let end_column = column + width.max(1);
        Finding {
            rule: RuleId::File(rule.name, &rule.text),
            severity: problem.severity,
            message: problem.message,
            why: problem.why,
            help: Some(problem.help),
            location: Some(Location { file: file.to_owned(), line, column, end_column }),
            subject: Subject::File {
                object: problem.object.map(|name| name.to_string()),
                path: problem.path,
                excerpt,
                is_fixable: problem.edit.is_some(),
            },
        }
    };
    problems.into_iter().map(locate).collect()
}

fn excerpt(text: &str, start: usize, end: usize) -> Excerpt {
    let before = text[text.floor_char_boundary(start.saturating_sub(MARGIN))..start]
        .rsplit(['\n', '\r'])
        .next();
    let rest = text[start..text.floor_char_boundary(start + 2 * MARGIN)]
        .split(['\n', '\r'])
        .next()
        .unwrap_or_default();
    let (value, after) = rest.split_at(rest.floor_char_boundary(end.saturating_sub(start)));
    // A tab stays one column wide, so that the column shown is the column counted.
    let [before, value, after] =
        [before.unwrap_or_default(), value, after].map(|part| printable(&part.replace('\t', " ")));
    Excerpt {
        underlined: before.len()..before.len() + value.len(),
        text: [before, value, after].concat(),
    }
}
