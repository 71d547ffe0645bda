//! One file's bytes: read within a limit, checked, and written back as they were encoded.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::checked::Checked;
use super::fix::fix;
use super::linted::Linted;
use super::options::Options;
use super::surroundings::Surroundings;
use super::{locate, passed_over, text};
use crate::document::Unreadable;
use crate::error::{Context, Result, bail};
use crate::files;
use crate::finding::Finding;

const LARGEST_MEBIBYTES: u64 = 64;

pub(super) struct InputFile {
    pub path: PathBuf,
    /// Whether the user named it, and not a folder that holds it.
    pub is_named: bool,
}

#[derive(Default)]
pub(super) struct FileResult {
    pub linted: Linted,
    /// The findings that hold only for a Compose file that is used alone, or last.
    pub of_project: Vec<Finding>,
    pub merged_with: Vec<PathBuf>,
}

impl InputFile {
    pub fn lint(&self, options: &Options) -> FileResult {
        self.read_and_lint(options).unwrap_or_else(|error| FileResult {
            linted: Linted { errors: vec![error], ..Linted::default() },
            ..FileResult::default()
        })
    }

    fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    fn read_and_lint(&self, options: &Options) -> Result<FileResult> {
        if self.is_stdin() && options.fix {
            bail!("--fix cannot write to stdin; name the files to repair");
        }
        let (bytes, is_too_large) =
            self.read().context(format_args!("cannot read {}", self.path.display()))?;
        let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
        let path = (!self.is_stdin()).then(|| self.path.clone());
        let mut around = Surroundings { path, is_named: self.is_named, is_kustomized: false };
        let refusal = if is_too_large {
            let words = format!("the file is larger than {LARGEST_MEBIBYTES} MiB");
            Some(Unreadable::Limit { at: 0, words })
        } else {
            is_malformed.then(|| Unreadable::Syntax {
                at: text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0),
                words: format!("this is not valid {}; save the file as UTF-8", encoding.name()),
            })
        };
        if let Some(cause) = refusal {
            return Ok(self.result(
                &text,
                text::refuse(&text, cause, &around, &options.rules),
                options,
            ));
        }

        let mut checked = text::check(&text, &around, &options.rules);
        // kustomize is only more lenient than kubectl, so a sound file need not be looked for.
        if !checked.problems.is_empty() && around.is_in_kustomization() {
            around.is_kustomized = true;
            checked = text::check(&text, &around, &options.rules);
        }
        let check = |text: &str| text::check(text, &around, &options.rules);
        let Some(repaired) = options.fix.then(|| fix(&text, &checked, &check)).flatten() else {
            return Ok(self.result(&text, checked, options));
        };
        Ok(match files::rewrite(&self.path, &encoded_like(&bytes, &repaired.text)) {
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
        })
    }

    fn result(&self, text: &str, checked: Checked, options: &Options) -> FileResult {
        let name = if self.is_stdin() { Path::new("<stdin>") } else { &self.path };
        let mut result = FileResult::default();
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

    /// The bytes, or only the first few if there are too many.
    fn read(&self) -> io::Result<(Vec<u8>, bool)> {
        let limit = LARGEST_MEBIBYTES << 20;
        let mut bytes = Vec::new();
        let size = if self.is_stdin() {
            io::stdin().take(limit + 1).read_to_end(&mut bytes)? as u64
        } else {
            let file = File::open(&self.path)?;
            let size = file.metadata()?.len();
            bytes.reserve(size.min(limit) as usize + 1);
            size.max(
                file.take(if size > limit { 4096 } else { limit + 1 }).read_to_end(&mut bytes)?
                    as u64,
            )
        };
        Ok((bytes, size > limit))
    }
}

fn encoded_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(original).unwrap_or((UTF_8, 0));
    let mut bytes = original[..mark].to_vec();
    match encoding {
        _ if encoding == UTF_16LE => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
        _ if encoding == UTF_16BE => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        _ => bytes.extend(text.bytes()),
    }
    bytes
}
