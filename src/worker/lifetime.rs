//! Makes sure that no process outlives the run, however the run ends.

use std::sync::atomic::{AtomicBool, Ordering};

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::waitpid;
use nix::unistd::{getpgid, getpgrp};

use super::usage;
use crate::error::{Error, Result};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// While this lives, Ctrl-C only sets a flag, so that workers and scratch folders are cleaned up.
/// Dropping it ends whatever left its worker's process group.
pub(crate) struct Lifetime(());

impl Lifetime {
    pub fn begin() -> Self {
        // Without a handler the signal ends us at once, and each group's guardian cleans up.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
        // Orphans become our children instead of init's, so that they can still be found.
        #[cfg(target_os = "linux")]
        let _ = nix::sys::prctl::set_child_subreaper(true);
        Self(())
    }
}

impl Drop for Lifetime {
    fn drop(&mut self) {
        // Each round's orphans are the next round's children.
        for _ in 0..100 {
            let mut children = usage::own_children();
            // A child in our own group is the shell's, as in `millicore test > >(tee log)`.
            children.retain(|child| getpgid(Some(*child)) != Ok(getpgrp()));
            children.retain(|child| kill(*child, Signal::SIGKILL).is_ok());
            if children.is_empty() {
                break;
            }
            for child in children {
                let _ = waitpid(child, None);
            }
        }
    }
}

pub(crate) fn check_interrupt() -> Result<()> {
    if INTERRUPTED.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}
