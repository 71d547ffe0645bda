//! Signals, and the end of every process that a run has started.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{unix, usage};
use crate::error::{Error, Result};

/// What a shell reports for a program that Ctrl-C ended.
pub(crate) const STATUS_INTERRUPTED: u8 = 130;

static HAS_WORKERS: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on a signal ends the command at once, even while it waits on a pipe, unless a
/// [`Lifetime`] has begun.
pub(crate) fn listen_for_signals() {
    extern "C" fn interrupt(_: i32) {
        if !HAS_WORKERS.load(Ordering::Relaxed) {
            unix::exit_at_once(STATUS_INTERRUPTED);
        }
        INTERRUPTED.store(true, Ordering::Relaxed);
    }
    unix::on_interrupt(interrupt);
}

/// While this lives, a signal only sets a flag, so that workers and scratch folders are cleaned up.
/// Dropping it ends whatever left its worker's process group.
pub(crate) struct Lifetime(());

impl Lifetime {
    pub fn begin() -> Self {
        HAS_WORKERS.store(true, Ordering::Relaxed);
        unix::adopt_orphans();
        Self(())
    }
}

impl Drop for Lifetime {
    fn drop(&mut self) {
        // Each round's orphans are the next round's children.
        for _ in 0..100 {
            let mut children = usage::own_children();
            // A child in our own group is the shell's, as in `millicore test > >(tee log)`.
            children.retain(|child| unix::group_of(*child) != Some(unix::own_group()));
            children.retain(|child| unix::kill(*child));
            if children.is_empty() {
                break;
            }
            children.into_iter().for_each(unix::wait_for);
        }
        HAS_WORKERS.store(false, Ordering::Relaxed);
    }
}

pub(crate) fn check_interrupt() -> Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}
