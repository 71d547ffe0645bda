//! Output of `helm template` that comes through a pipe, and is placed by its `# Source:` lines.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;

use super::placing::{Placer, by_document};
use super::sources::{Sources, template_of};
use super::unit::chart_fact;
use crate::files;
use crate::finding::Finding;
use crate::lint::checked::Judged;
use crate::lint::locate;

/// How far below the working directory a chart is looked for.
const MOST_DEPTH: usize = 6;

/// Takes the problems whose documents name a template out of `problems`.
pub(in crate::lint) fn place_piped(problems: &mut Vec<Judged>, rendered: &str) -> Vec<Finding> {
    let (charts, mut findings) = (LazyCell::new(charts_here), Vec::new());
    if !rendered.contains("# Source: ") {
        return findings;
    }
    let mut placer = Placer::default();
    for (piece, mut own) in by_document(std::mem::take(problems), rendered) {
        let document = &rendered[piece.clone()];
        let Some(template) = template_of(document) else {
            problems.extend(own);
            continue;
        };
        let namesakes = charts.iter().filter(|(name, _)| template.split('/').next() == Some(name));
        if let Some(sources) =
            namesakes.map(|(_, it)| Sources::in_chart(it, template)).max_by_key(|it| it.is_template)
        {
            placer.place(own, rendered, &piece, || sources);
            continue;
        }
        // With no chart at hand, lines are counted from the one after `# Source:`.
        let after_name = document.split_once(template).map_or(document, |(_, rest)| rest);
        let body = after_name.split_once('\n').map_or(after_name, |(_, body)| body);
        let start = piece.end - body.len();
        for problem in own.iter_mut().map(|it| &mut it.problem) {
            problem.span =
                problem.span.start.saturating_sub(start)..problem.span.end.saturating_sub(start);
            problem.why += " The line is that of the template's output.";
            problem.edit = None;
        }
        findings.extend(locate::findings(&own, Path::new(template), body));
    }
    findings.extend(placer.findings());
    findings
}

/// Each with its name.
fn charts_here() -> Vec<(String, PathBuf)> {
    let mut walk = WalkBuilder::new(".");
    walk.ignore(false).parents(false).git_global(false);
    walk.max_depth(Some(MOST_DEPTH)).sort_by_file_name(Ord::cmp);
    let folders = walk
        .build()
        .flatten()
        .filter(|it| it.file_name() == "Chart.yaml")
        .map(|it| files::tidy(&it.path().with_file_name("")));
    folders.filter_map(|folder| Some((chart_fact(&folder, "name")?, folder))).collect()
}
