//! Makes sure that no process outlives the run, however the run ends.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{unix, usage};
use crate::error::{Error, Result};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// While this lives, Ctrl-C only sets a flag, so that workers and scratch folders are cleaned up.
/// Dropping it ends whatever left its worker's process group.
pub(crate) struct Lifetime(());

impl Lifetime {
    pub fn begin() -> Self {
        // Without a handler the signal ends us at once, and each group's guardian cleans up.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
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
    }
}

pub(crate) fn check_interrupt() -> Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}
