//! What a call may cost before it counts as a fault.

use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budgets {
    /// CPU time for one call.
    pub cpu: Duration,
    /// Resident bytes over the process tree.
    pub memory: u64,
    /// Wall time from starting a worker to its greeting.
    pub startup: Duration,
}

impl Default for Budgets {
    fn default() -> Self {
        Self {
            cpu: Duration::from_millis(250),
            memory: 512 << 20,
            startup: Duration::from_secs(20),
        }
    }
}

impl Budgets {
    /// The backstop for a call that sleeps.
    pub(super) fn wall(&self) -> Duration {
        Duration::from_secs(5).max(self.cpu * 4)
    }
}
