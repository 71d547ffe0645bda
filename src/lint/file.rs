//! One file's bytes: read within a limit, checked, and written back as they were encoded.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::text::{self, Checked, FileKind};
use super::{Linted, Rules, locate};
use crate::contract::Severity;
use crate::document::Unreadable;
use crate::error::{Context, Result, bail};
use crate::files;

const LARGEST_MEBIBYTES: u64 = 64;
/// A file with none of these is no business of ours, even if it is broken.
const SIGNS: [&str; 7] = [
    "apiVersion",
    "containerDefinitions",
    "taskDefinition",
    "AWS::",
    "services:",
    "resources:",
    "ecs_",
];

pub(super) struct InputFile {
    pub path: PathBuf,
    /// Whether the user named it, and not a folder that holds it.
    pub is_named: bool,
}

impl InputFile {
    pub fn lint(&self, rules: &Rules, fix: bool) -> Result<Linted> {
        let is_stdin = self.path == Path::new("-");
        if is_stdin && fix {
            bail!("--fix cannot write to stdin; name the files to repair");
        }
        let (bytes, is_too_large) =
            self.read(is_stdin).context(format_args!("cannot read {}", self.path.display()))?;
        let (mut text, encoding, is_malformed) = UTF_8.decode(&bytes);
        let refused = |cause| {
            let problems = rules.judge(&text::broken(&text, cause));
            Checked { kind: FileKind::Other, problems, parses: false }
        };
        let mut checked = if is_too_large {
            refused(Unreadable::Limit {
                at: 0,
                words: format!("the file is larger than {LARGEST_MEBIBYTES} MiB"),
            })
        } else if is_malformed {
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let words = format!("this is not valid {}; save the file as UTF-8", encoding.name());
            refused(Unreadable::Syntax { at, words })
        } else {
            text::check(&text, rules)
        };

        let found = checked.problems.len();
        let is_fixable = fix && checked.problems.iter().any(|(_, problem)| problem.edit.is_some());
        if let Some(repaired) = is_fixable.then(|| text::fix(&text, rules)).flatten() {
            files::replace(&self.path, &encoded_like(&bytes, &repaired))?;
            checked = text::check(&repaired, rules);
            text = repaired.into();
        }
        let fixed = found.saturating_sub(checked.problems.len());

        if !self.is_named
            && !checked.parses
            && checked.kind == FileKind::Other
            && !SIGNS.iter().any(|sign| text.contains(sign))
        {
            // Many tools' JSON files have comments.
            let has_comments = text.lines().any(|line| line.trim_start().starts_with('/'));
            checked.problems.retain(|_| !has_comments);
            checked
                .problems
                .iter_mut()
                .for_each(|(_, problem)| problem.severity = Severity::Warning);
        }
        let is_values_file =
            self.path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("values"));
        let name = if is_stdin { "<stdin>".into() } else { self.path.to_string_lossy() };
        Ok(Linted {
            checked: usize::from(
                checked.kind == FileKind::Checked || (checked.parses && is_values_file),
            ),
            templates: usize::from(checked.kind == FileKind::Template),
            findings: locate::findings(checked.problems, &name, &text),
            fixed,
            errors: Vec::new(),
        })
    }

    /// The bytes, or only the first few if there are too many.
    fn read(&self, is_stdin: bool) -> io::Result<(Vec<u8>, bool)> {
        let limit = LARGEST_MEBIBYTES << 20;
        let mut bytes = Vec::new();
        let size = if is_stdin {
            io::stdin().take(limit + 1).read_to_end(&mut bytes)? as u64
        } else {
            let file = File::open(&self.path)?;
            let size = file.metadata()?.len();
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
