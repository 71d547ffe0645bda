//! Lints many files, and joins what each came to.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::LazyLock;

use rayon::prelude::*;

use super::file::FileResult;
use super::formats::has_default_name;
use super::input::InputFile;
use super::knowledge::Knowledge;
use super::linted::Linted;
use super::modules::Modules;
use super::options::Options;
use super::places::{BUILT_IN, Definitions, FACTS, Teachings};
use super::render::render_all;
use super::{signs, walk};
use crate::files;
use crate::finding::Finding;

pub(crate) fn lint(paths: &[PathBuf], options: &Options) -> Linted {
    let mut all =
        Linted { passed_over: options.lists_passed_over.then(Vec::new), ..Linted::default() };
    let inputs = match paths.iter().any(|path| path.is_dir()) {
        // A folder's files are not known until git has answered.
        true => rayon::join(|| walk::collect(paths, options, &mut all), prepare).0,
        false => walk::collect(paths, options, &mut all),
    };
    let reread = |number: usize| {
        inputs[number].read().map(|it| it.decode().0.into_owned()).unwrap_or_default()
    };
    let modules = &Modules::default();
    let none = Definitions::new(Vec::new(), &reread);
    let early = each(&inputs, |number, input| {
        first_look(number, input, Knowledge { options, definitions: &none, modules })
    });
    let (teachings, results): (Vec<_>, Vec<_>) = early.into_iter().unzip();
    let definitions = Definitions::new(teachings, &reread);
    let known = Knowledge { options, definitions: &definitions, modules };
    let late = each(&inputs, |number, input| {
        results[number].is_none().then(|| input.lint(input.read(), known))
    });
    let results: Vec<_> =
        results.into_iter().zip(late).filter_map(|(early, late)| early.or(late)).collect();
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
    if let Some(sandbox) = &options.render {
        let rendered = render_all(&inputs, known, sandbox);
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

/// Builds the tables and the patterns that nearly every run needs.
fn prepare() {
    LazyLock::force(&FACTS);
    LazyLock::force(&BUILT_IN);
    signs::may_matter("");
}

/// One file is not worth starting threads for.
fn each<T: Send>(
    inputs: &[InputFile],
    work: impl Fn(usize, &InputFile) -> T + Send + Sync,
) -> Vec<T> {
    match inputs {
        [only] => vec![work(0, only)],
        _ => inputs
            .par_iter()
            .with_max_len(8)
            .enumerate()
            .map(|(number, input)| work(number, input))
            .collect(),
    }
}

/// What a file teaches, and its result unless that must wait for what other files do.
fn first_look(
    number: usize,
    input: &InputFile,
    known: Knowledge,
) -> (Teachings, Option<FileResult>) {
    let bytes = input.read();
    let text = bytes.as_ref().map(|bytes| bytes.decode().0).unwrap_or_default();
    let (teachings, waits) = (Teachings::of(number, &text), signs::has_custom_object(&text));
    drop(text);
    (teachings, (!waits).then(|| input.lint(bytes, known)))
}

/// Its rule and where it is.
fn place_of(finding: &Finding) -> (String, usize, usize) {
    let (line, column) = finding.location.as_ref().map_or((0, 0), |at| (at.line, at.column));
    (format!("{} {}", finding.rule(), finding.file_from_top().unwrap_or_default()), line, column)
}
