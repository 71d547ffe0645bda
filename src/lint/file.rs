//! Checks one file, repairs it if that is asked for, and puts what it came to into findings.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::checked::Checked;
use super::fix::fix;
use super::input::{Bytes, InputFile};
use super::knowledge::Knowledge;
use super::kustomization::Kustomization;
use super::linted::Linted;
use super::options::Options;
use super::render::place_piped;
use super::surroundings::Surroundings;
use super::{locate, passed_over, text};
use crate::error::Result;
use crate::finding::Finding;

#[derive(Default)]
pub(super) struct FileResult {
    pub linted: Linted,
    /// The findings that hold only for a Compose file that is used alone, or last.
    pub of_project: Vec<Finding>,
    pub merged_with: Vec<PathBuf>,
}

impl InputFile {
    pub fn lint(&self, bytes: Result<Cow<Bytes>>, known: Knowledge) -> FileResult {
        match bytes {
            Ok(bytes) => self.check_and_fix(&bytes, known),
            Err(error) => {
                let linted = Linted { errors: vec![error], ..Linted::default() };
                FileResult { linted, ..FileResult::default() }
            }
        }
    }

    fn check_and_fix(&self, bytes: &Bytes, known: Knowledge) -> FileResult {
        let options = known.options;
        let (text, refusal) = bytes.decode();
        let path = (!self.is_stdin()).then(|| self.path.clone());
        let mut around = Surroundings { path, is_named: self.is_named, kustomized: None };
        if let Some(cause) = refusal {
            return self.result(&text, text::refuse(&text, cause, &around, known), options);
        }

        let mut checked = text::check(&text, &around, known);
        // kustomize is only more lenient than kubectl, so a sound file need not be looked for.
        if !checked.problems.is_empty() && !self.is_pipe() {
            around.kustomized = Kustomization::role_of(&self.path);
        }
        if around.kustomized.is_some() {
            checked = text::check(&text, &around, known);
        }
        let check = |text: &str| text::check(text, &around, known);
        let Some(repaired) = options.fix.then(|| fix(&text, &checked, &check)).flatten() else {
            return self.result(&text, checked, options);
        };
        match self.rewrite(bytes, &repaired.text) {
            Ok(()) => {
                let fixed = checked.problems.len().saturating_sub(repaired.checked.problems.len());
                let mut result = self.result(&repaired.text, repaired.checked, options);
                result.linted.fixed = fixed;
                result
            }
            Err(error) => {
                let mut result = self.result(&text, checked, options);
                result.linted.errors.push(error);
                result
            }
        }
    }

    fn result(&self, text: &str, mut checked: Checked, options: &Options) -> FileResult {
        let name = if self.is_stdin() { Path::new("<stdin>") } else { &self.path };
        let mut result = FileResult::default();
        if self.is_pipe() {
            result.linted.findings = place_piped(&mut checked.problems, text);
        }
        for problems in checked.problems.chunk_by(|a, b| a.problem.file == b.problem.file) {
            let (path, text) = match checked.other(problems[0].problem.file) {
                Some(other) if options.excludes(&other.path) => continue,
                Some(other) => (other.path.as_path(), other.text.as_str()),
                None => (name, text),
            };
            for (judged, finding) in problems.iter().zip(locate::findings(problems, path, text)) {
                let list = if judged.is_of_project {
                    &mut result.of_project
                } else {
                    &mut result.linted.findings
                };
                list.push(finding);
            }
        }
        result.linted.checked = checked.is_known.into();
        result.linted.quantities = checked.quantities.len();
        result.linted.templates = usize::from(!checked.templates.is_empty());
        result.linted.passed_over = options
            .lists_passed_over
            .then(|| passed_over::list(&name.to_string_lossy(), text, &checked));
        result.merged_with = checked.others.into_iter().map(|other| other.path).collect();
        result
    }
}
