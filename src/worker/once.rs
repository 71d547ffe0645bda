//! Runs a program to its end, for all that it prints.

use std::time::{Duration, Instant};

use super::launch::Launch;
use super::lifetime::check_interrupt;
use super::process::Process;
use super::unix;
use crate::error::{Context, Result, bail};

/// Its output, or an error with its last words.
pub(crate) fn output_of(
    launch: &Launch,
    patience: Duration,
    most_mebibytes: usize,
) -> Result<Vec<u8>> {
    let mut process =
        Process::spawn(launch).context(format_args!("cannot start {}", launch.name))?;
    let start = Instant::now();
    loop {
        check_interrupt()?;
        let known = process.received.len();
        process.pump(&mut &[][..]);
        if process.received.len() > most_mebibytes << 20 {
            bail!("{} printed more than {most_mebibytes} MiB", launch.name);
        }
        if start.elapsed() > patience {
            bail!("{} did not finish in {} s", launch.name, patience.as_secs());
        }
        // One that has ended may have left more in the pipe.
        match process.exit_status().filter(|_| process.received.len() == known) {
            Some(status) if status.success() => return Ok(std::mem::take(&mut process.received)),
            Some(status) if process.last_words().is_empty() => {
                bail!("{} {}", launch.name, unix::ending(status))
            }
            Some(_) => bail!("{}", process.last_words().join(" ")),
            None => {}
        }
    }
}
