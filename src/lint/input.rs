//! One file's bytes: read within a limit, and written back as they were encoded.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::document::Unreadable;
use crate::error::{Context, Result};
use crate::files;

const LARGEST_MEBIBYTES: u64 = 64;

pub(super) struct InputFile {
    pub path: PathBuf,
    /// Whether the user named it, and not a folder that holds it.
    pub is_named: bool,
    /// What came through a pipe, which can be read only once.
    piped: OnceLock<Result<Bytes>>,
}

#[derive(Clone)]
pub(super) struct Bytes {
    /// Only the first few, if there are too many.
    bytes: Vec<u8>,
    is_too_large: bool,
}

impl InputFile {
    pub fn new(path: PathBuf, is_named: bool) -> Self {
        Self { path, is_named, piped: OnceLock::new() }
    }

    pub fn is_stdin(&self) -> bool {
        self.path == Path::new("-")
    }

    pub fn is_pipe(&self) -> bool {
        self.is_stdin() || (self.is_named && !self.path.is_file())
    }

    pub fn read(&self) -> Result<Cow<'_, Bytes>> {
        let read = || self.read_now().context(format_args!("cannot read {}", self.path.display()));
        if self.is_pipe() {
            self.piped.get_or_init(read).as_ref().map(Cow::Borrowed).map_err(Clone::clone)
        } else {
            read().map(Cow::Owned)
        }
    }

    fn read_now(&self) -> io::Result<Bytes> {
        let (limit, mut bytes) = (LARGEST_MEBIBYTES << 20, Vec::new());
        let mut size = 0;
        if self.is_stdin() {
            io::stdin().take(limit + 1).read_to_end(&mut bytes)?;
        } else {
            let file = File::open(&self.path)?;
            size = file.metadata()?.len();
            let wanted = if size > limit { 4096 } else { limit + 1 };
            bytes.reserve(wanted.min(size) as usize + 1);
            file.take(wanted).read_to_end(&mut bytes)?;
        }
        Ok(Bytes { is_too_large: size.max(bytes.len() as u64) > limit, bytes })
    }

    /// Replaces the file, which held `old`.
    pub fn rewrite(&self, old: &Bytes, text: &str) -> Result<()> {
        let (encoding, mark) = Encoding::for_bom(&old.bytes).unwrap_or((UTF_8, 0));
        let mut bytes = old.bytes[..mark].to_vec();
        match encoding {
            _ if encoding == UTF_16LE => {
                bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes))
            }
            _ if encoding == UTF_16BE => {
                bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes))
            }
            _ => bytes.extend(text.bytes()),
        }
        files::rewrite(&self.path, &bytes)
    }
}

impl Bytes {
    /// The text, and why it is not all of the file's if it is not.
    pub fn decode(&self) -> (Cow<'_, str>, Option<Unreadable>) {
        let (text, encoding, is_malformed) = UTF_8.decode(&self.bytes);
        let refusal = if self.is_too_large {
            let words = format!("the file is larger than {LARGEST_MEBIBYTES} MiB");
            Some(Unreadable::Limit { at: 0, words })
        } else {
            is_malformed.then(|| Unreadable::Syntax {
                at: text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0),
                words: format!("this is not valid {}; save the file as UTF-8", encoding.name()),
            })
        };
        (text, refusal)
    }
}
