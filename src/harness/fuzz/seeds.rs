//! `NAME.seeds.jsonl`: the inputs from which the next run starts. Nothing depends on them but
//! speed, so whatever is wrong with the file costs a note and no more.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::corpus::generate::is_inert;
use crate::corpus::{Case, Tag};
use crate::error::Result;
use crate::files::{self, shown};
use crate::harness::saved;
use crate::printable::printable;

const VERSION: u64 = 1;
const KIND: &str = "seeds";

#[derive(Deserialize)]
struct Header {
    millicore: String,
    version: u64,
}

pub(super) struct SeedFile {
    path: PathBuf,
    /// Those that this run has started from.
    pub cases: Vec<Case>,
    pub notes: Vec<String>,
    /// Whether it is a file that this release must not write over.
    is_foreign: bool,
}

#[derive(Default)]
struct Contents {
    cases: Vec<Case>,
    damaged_lines: usize,
    is_foreign: bool,
}

impl SeedFile {
    pub fn beside(corpus: &Path, is_usable: impl Fn(&Case) -> bool) -> Self {
        let path = corpus.with_extension("seeds.jsonl");
        let (name, read) = (printable(&shown(&path)), read(&path));
        let note = match &read {
            Err(error) => Some(format!("its seeds are found anew: {error}")),
            Ok(Contents { is_foreign: true, .. }) => Some(format!(
                "{name} is no file of seeds that this release reads, so it is left alone; upgrade \
                 millicore, or delete the file"
            )),
            Ok(Contents { damaged_lines: count @ 1.., .. }) => {
                Some(format!("{name} is damaged, so {count} of its lines are dropped"))
            }
            Ok(_) => None,
        };
        let Contents { mut cases, is_foreign, .. } = read.unwrap_or_default();
        cases.retain(is_usable);
        Self { path, cases, notes: Vec::from_iter(note), is_foreign }
    }

    /// Those that it started from give way to `found`. What another run has added meanwhile stays.
    pub fn replace_with(&mut self, found: &[&Case]) {
        let is_empty = found.is_empty() && !self.path.exists();
        if self.is_foreign || is_empty {
            return;
        }
        let text = || {
            let present = read(&self.path).unwrap_or_default().cases;
            let others = present.iter().filter(|case| !self.cases.contains(case));
            let mut seen = HashSet::new();
            let all = found.iter().copied().chain(others).filter(|case| seen.insert(*case));
            let lines = String::from_iter(all.map(|case| saved::to_json(case) + "\n"));
            Ok(format!("{{\"millicore\":\"{KIND}\",\"version\":{VERSION}}}\n{lines}"))
        };
        let written =
            files::update(&self.path, text).and_then(|()| saved::let_git_merge(&self.path));
        self.notes.extend(written.err().map(|error| format!("its seeds are not saved: {error}")));
    }
}

fn read(path: &Path) -> Result<Contents> {
    let mut contents = Contents::default();
    let text = files::read_text_if_any(path)?.unwrap_or_default();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        // It may come from a cache that others can write, so it gets no more trust than a generator.
        let is_safe = |case: &Case| {
            case.after.is_empty()
                && case.values().all(|it| it.tag != Tag::String || is_inert(&it.text))
        };
        match (serde_json::from_str::<Header>(line), saved::from_json(line)) {
            // A handler may be named `a.seeds`, and then this is its corpus.
            (Ok(header), _) if header.millicore == "corpus" || header.version > VERSION => {
                return Ok(Contents { is_foreign: true, ..Contents::default() });
            }
            (Ok(header), _) if header.millicore == KIND => {}
            (_, Ok(case)) if is_safe(&case) => contents.cases.push(case),
            _ => contents.damaged_lines += 1,
        }
    }
    Ok(contents)
}
