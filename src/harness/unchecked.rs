//! The results that say what was not checked, so that no report passes over it in silence.

use std::fs;
use std::path::Path;

use super::findings::whole_line;
use super::run::{Detail, Run};
use super::snapshot;
use super::target::Target;
use crate::adapter::Definition;
use crate::contract::Grid;
use crate::error::Error;
use crate::files;
use crate::finding::{Finding, GateRule};
use crate::printable::printable;

/// In characters. Stderr has the whole of a longer error.
const LONGEST_REASON: usize = 1000;

/// For a handler that an error stopped.
pub(crate) fn not_run(target: &Target, error: &Error) -> Run {
    if matches!(error, Error::Interrupted) {
        let message = "the run was interrupted before this handler was checked".to_owned();
        return unchecked(target, GateRule::Interrupted, message, "run it again");
    }
    // A traceback's marks point at nothing once its lines are joined.
    let text = error.to_string();
    let words = text.split_whitespace().filter(|word| !word.chars().all(|c| "^~".contains(c)));
    let message = printable(&words.collect::<Vec<_>>().join(" "));
    let message = message.chars().take(LONGEST_REASON).collect();
    unchecked(target, GateRule::NotRun, message, "--verbose shows what was run, and what it said")
}

/// For a handler of which there are not two versions to run.
pub(super) fn not_compared(target: &Target, why: &str, help: &str) -> Run {
    let message = printable(&format!("{} {why}, so it is not compared", target.label));
    unchecked(target, GateRule::NotCompared, message, help)
}

/// One for each other snapshot in the folder of those that handlers own.
pub(crate) fn orphans(owned: &[&Path]) -> Vec<Run> {
    let Some(folder) = owned.first().and_then(|file| file.parent()) else { return Vec::new() };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.retain(|file| !owned.contains(&file.as_path()) && snapshot::is_one(file));
    files.sort();
    let orphan = |file: std::path::PathBuf| {
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let message = printable(&format!("no handler owns {}", files::shown(&file)));
        let help = "rename the file after its handler in millicore.toml, or delete it".to_owned();
        let finding = Finding::of_run(GateRule::SnapshotOrphaned, &name, message, help);
        let location = Some(whole_line(&Definition { file, line: 1 }));
        with_only(name, Finding { location, ..finding }, Detail::Orphan)
    };
    files.into_iter().map(orphan).collect()
}

fn unchecked(target: &Target, rule: GateRule, message: String, help: &str) -> Run {
    let file = target.place.resolve(&target.handler.target);
    let place = match &target.records {
        Some(records) => Some(records.entry.clone()),
        None => file.is_file().then_some(Definition { file, line: 1 }),
    };
    let finding = Finding::of_run(rule, &target.label, message, help.to_owned());
    let finding = Finding { location: place.as_ref().map(whole_line), ..finding };
    with_only(target.label.clone(), finding, Detail::Unchecked)
}

pub(crate) fn with_only(label: String, finding: Finding, detail: Detail) -> Run {
    Run {
        label,
        inferred: Vec::new(),
        grid: Grid::default(),
        findings: vec![finding],
        notes: Vec::new(),
        calls: 0,
        detail,
    }
}
