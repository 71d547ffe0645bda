//! Turns problems' bytes into lines, columns and excerpts.

use std::path::Path;

use super::checked::Judged;
use crate::files;
use crate::finding::{Excerpt, Finding, Location, RuleId, Subject, Trace};
use crate::lines::Positions;
use crate::printable::printable;

/// How many bytes of a long line are shown on each side of the value, and of the value itself.
const MARGIN: usize = 80;
/// No more characters than this are marked, so that many findings on one enormous line stay cheap.
const WIDEST: usize = 1000;

/// `problems` are in the order of the text, which is therefore read once.
pub(super) fn findings(problems: &[Judged], file: &Path, text: &str) -> Vec<Finding> {
    let (mut positions, from_top) = (Positions::new(text), from_top(file));
    let locate = |Judged { rule, problem, .. }: &Judged| {
        let start = text.floor_char_boundary(problem.span.start);
        let (line, column) = positions.of(start);
        let value = &text[start..text.floor_char_boundary(problem.span.end).max(start)];
        let width = value.chars().take_while(|c| !matches!(c, '\n' | '\r')).take(WIDEST).count();
        let (file, end_column) = (file.to_string_lossy().into_owned(), column + width.max(1));
        Finding {
            lowered: None,
            suspect: None,
            trace: Trace::default(),
            rule: RuleId::File(rule.name, &rule.text),
            severity: problem.severity,
            message: problem.message.clone(),
            why: problem.why.clone(),
            help: Some(problem.help.clone()),
            location: Some(Location { file, line, column, end_column }),
            subject: Subject::File {
                from_top: from_top.clone(),
                object: problem.object.as_deref().map(String::from),
                path: problem.path.clone(),
                names: problem.names.clone(),
                excerpt: excerpt(text, start, problem.span.end),
                is_fixable: problem.edit.is_some(),
            },
        }
    };
    problems.iter().map(locate).collect()
}

/// A file's path from the top of the repository that is being worked in, or else of its own.
fn from_top(file: &Path) -> String {
    let (here, absolute) = (files::absolute(Path::new(".")), files::absolute(file));
    let is_top = |folder: &&Path| folder.join(".git").exists();
    let tops = here.ancestors().find(is_top).into_iter().chain(absolute.ancestors().find(is_top));
    let within = tops.filter(|_| file.exists()).find_map(|top| absolute.strip_prefix(top).ok());
    within.map_or(files::tidy(file), Path::to_owned).to_string_lossy().into_owned()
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
