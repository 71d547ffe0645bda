//! Runs a program to its end, for all that it prints.

use std::process::ExitStatus;
use std::time::{Duration, Instant};

use super::launch::Launch;
use super::lifetime::check_interrupt;
use super::process::Process;
use super::unix;
use crate::error::{Context, Result, bail};

const MOST_PRINTED_MEBIBYTES: usize = 256;
/// For a confined program, over its process tree.
const MOST_MEMORY_GIBIBYTES: u64 = 4;
const MEMORY_CHECK: Duration = Duration::from_millis(100);
/// How the system says that it has run out of something, in small letters.
pub(super) const FULL_DISK: [&str; 2] = ["no space left on device", "disk quota exceeded"];
const SHORTAGES: [&str; 5] = [
    "file too large",
    "too many open files",
    "cannot allocate memory",
    "resource temporarily unavailable",
    "input/output error",
];

pub(crate) struct Output {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Output {
    /// Its stdout, without the space around it.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).trim().to_owned()
    }

    /// What it said on stderr, or else how it ended.
    pub fn complaint(&self) -> String {
        if self.stderr.is_empty() { unix::ending(self.status) } else { self.stderr.clone() }
    }

    /// Whether it failed for want of something, whatever it was given to work on.
    pub fn shows_shortage(&self) -> bool {
        shows_shortage(self.status, &self.stderr)
    }
}

pub(super) fn shows_shortage(status: ExitStatus, words: &str) -> bool {
    let words = words.to_lowercase();
    unix::was_ended_by_limit(status)
        || FULL_DISK.iter().chain(&SHORTAGES).any(|it| words.contains(it))
}

/// To fail is no error, but to outlast `patience` is.
pub(crate) fn output_of(launch: &Launch, patience: Duration) -> Result<Output> {
    match output_within(launch, patience)? {
        Some(output) => Ok(output),
        None => bail!("{} did not finish in {patience:?}", launch.name),
    }
}

/// `None` if it had to be ended after `patience`.
pub(crate) fn output_within(launch: &Launch, patience: Duration) -> Result<Option<Output>> {
    let name = &launch.name;
    let mut process =
        Process::spawn(launch, usize::MAX).context(format_args!("cannot start {name}"))?;
    let (start, mut sampled, mut unsent) = (Instant::now(), Instant::now(), &launch.input[..]);
    let status = loop {
        check_interrupt()?;
        if unsent.is_empty() {
            process.close_stdin();
        }
        process.pump(&mut unsent);
        if let Some(status) = process.exit_status() {
            break status;
        } else if process.printed() > MOST_PRINTED_MEBIBYTES << 20 {
            bail!("{name} printed more than {MOST_PRINTED_MEBIBYTES} MiB");
        } else if start.elapsed() > patience {
            return Ok(None);
        } else if launch.confinement.is_some() && sampled.elapsed() > MEMORY_CHECK {
            sampled = Instant::now();
            if process.tree.sample().memory > MOST_MEMORY_GIBIBYTES << 30 {
                bail!("{name} took more than {MOST_MEMORY_GIBIBYTES} GiB of memory");
            }
        }
    };
    let stderr = launch.with_original_paths(String::from_utf8_lossy(&process.stderr_so_far).trim());
    Ok(Some(Output { status, stdout: std::mem::take(&mut process.received), stderr }))
}
