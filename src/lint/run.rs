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
use super::walk;
use crate::files;
use crate::finding::{Finding, Subject};

pub(crate) fn lint(paths: &[PathBuf], options: &Options) -> Linted {
    let mut all =
        Linted { passed_over: options.lists_passed_over.then(Vec::new), ..Linted::default() };
    let inputs = walk::collect(paths, options, &mut all);
    let definitions =
        Definitions::new(each(&inputs, definitions_in).into_iter().flatten().collect());
    let known = Knowledge { options, definitions: &definitions };
    let results = each(&inputs, |input| input.lint(known));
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
    // Each of the Compose files that are merged finds the conflicts between them.
    let mut seen = HashSet::new();
    all.findings.retain(|finding| seen.insert(identity(finding)));
    all
}

/// One file is not worth starting threads for.
fn each<T: Send>(inputs: &[InputFile], work: impl Fn(&InputFile) -> T + Send + Sync) -> Vec<T> {
    match inputs {
        [only] => vec![work(only)],
        _ => inputs.par_iter().map(work).collect(),
    }
}

/// A file that cannot be read is reported when it is checked.
fn definitions_in(input: &InputFile) -> Vec<Definition> {
    input.read().map(|bytes| Definition::all_in(&bytes.decode().0)).unwrap_or_default()
}

fn identity(finding: &Finding) -> (String, usize, usize, String) {
    let file = match &finding.subject {
        Subject::File { from_top, .. } => from_top.clone(),
        _ => String::new(),
    };
    let (line, column) = finding.location.as_ref().map_or((0, 0), |at| (at.line, at.column));
    (file, line, column, format!("{} {}", finding.rule(), finding.message))
}
