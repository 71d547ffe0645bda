//! Lints many files, and joins what each came to.

use std::collections::HashSet;
use std::path::PathBuf;

use rayon::prelude::*;

use super::formats::has_default_name;
use super::input::InputFile;
use super::knowledge::Knowledge;
use super::linted::Linted;
use super::options::Options;
use super::places::{Definition, Definitions};
use super::render::render_all;
use super::walk;
use crate::files;
use crate::finding::{Finding, Subject};

pub(crate) fn lint(paths: &[PathBuf], options: &Options) -> Linted {
    let mut all =
        Linted { passed_over: options.lists_passed_over.then(Vec::new), ..Linted::default() };
    let inputs = walk::collect(paths, options, &mut all);
    let definitions = each(&inputs, definitions_in).into_iter().flatten().collect();
    let reread = |number: usize| {
        inputs[number].read().map(|it| it.decode().0.into_owned()).unwrap_or_default()
    };
    let definitions = Definitions::new(definitions, &reread);
    let known = Knowledge { options, definitions: &definitions };
    let results = each(&inputs, |_, input| input.lint(known));
    let merged: HashSet<PathBuf> =
        results.iter().flat_map(|it| &it.merged_with).map(|it| files::absolute(it)).collect();
    for (input, mut result) in inputs.iter().zip(results) {
        // A Compose file that another one draws on need not be sound alone.
        if result.of_project.is_empty()
            || (!has_default_name(&input.path) && merged.contains(&files::absolute(&input.path)))
        {
            all.add(result.linted);
            continue;
        }
        result.linted.findings.extend(result.of_project);
        result.linted.findings.sort_by(|a, b| a.location.cmp(&b.location));
        all.add(result.linted);
    }
    if options.render {
        let rendered = render_all(&inputs, known);
        // What rendering has settled takes the place of a doubt about the same value.
        let settled: HashSet<_> =
            rendered.findings.iter().filter(|it| it.is_error()).map(place_of).collect();
        all.findings.retain(|it| it.is_error() || !settled.contains(&place_of(it)));
        all.add(rendered);
        all.findings.sort_by(|a, b| a.location.cmp(&b.location));
    }
    // Files that are merged, and objects from one template, each find the same fault.
    let mut seen = HashSet::new();
    all.findings.retain(|it| seen.insert((place_of(it), it.message.clone())));
    all
}

/// One file is not worth starting threads for.
fn each<T: Send>(
    inputs: &[InputFile],
    work: impl Fn(usize, &InputFile) -> T + Send + Sync,
) -> Vec<T> {
    match inputs {
        [only] => vec![work(0, only)],
        _ => inputs.par_iter().enumerate().map(|(number, input)| work(number, input)).collect(),
    }
}

/// A file that cannot be read is reported when it is checked.
fn definitions_in(number: usize, input: &InputFile) -> Vec<Definition> {
    input.read().map(|bytes| Definition::all_in(number, &bytes.decode().0)).unwrap_or_default()
}

/// Its rule and where it is. One that has only a file's first byte is told apart by its object.
fn place_of(finding: &Finding) -> (String, Option<String>, usize, usize) {
    let (line, column) = finding.location.as_ref().map_or((0, 0), |at| (at.line, at.column));
    let object = match &finding.subject {
        Subject::File { object, .. } if (line, column) == (1, 1) => object.clone(),
        _ => None,
    };
    (
        format!("{} {}", finding.rule(), finding.file_from_top().unwrap_or_default()),
        object,
        line,
        column,
    )
}
