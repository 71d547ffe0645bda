//! CPU time and resident memory over a worker's process tree.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::unix;

/// Listing every process is a hundred times the cost of reading one, so it is done less often.
const RESCAN: Duration = Duration::from_millis(60);

pub(super) struct Tree {
    /// Most programs end before they are sampled, so this is made on first use.
    system: Option<System>,
    group: u32,
    /// Each live member, with its CPU milliseconds when it was first seen during this call.
    members: HashMap<Pid, Option<u64>>,
    scanned: Instant,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// Since the first sample after [`Tree::restart_clock`], so never more than was really used.
    pub cpu: Duration,
    pub memory: u64,
}

impl Tree {
    pub fn new(worker: u32, group: u32) -> Self {
        let members = HashMap::from([(Pid::from_u32(worker), None)]);
        Self { system: None, group, members, scanned: Instant::now() }
    }

    pub fn restart_clock(&mut self) {
        self.members.values_mut().for_each(|start| *start = None);
    }

    pub fn sample(&mut self) -> Usage {
        let Some(mut system) = self.system.take().or_else(|| System::new().ok()) else {
            return Usage::default();
        };
        if self.scanned.elapsed() > RESCAN {
            self.rescan(&mut system);
        }
        let pids: Vec<Pid> = self.members.keys().copied().collect();
        let wanted = bare().with_memory().with_cpu();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, wanted);
        let mut usage = Usage::default();
        self.members.retain(|pid, start| {
            let Some(process) = system.process(*pid) else { return false };
            let now = process.accumulated_cpu_time();
            usage.cpu += Duration::from_millis(now.saturating_sub(*start.get_or_insert(now)));
            usage.memory += process.memory();
            true
        });
        self.system = Some(system);
        usage
    }

    /// Members that were seen and have left the process group.
    pub fn strays(&self) -> impl Iterator<Item = u32> {
        let has_left = |pid: &u32| unix::group_of(*pid).is_some_and(|group| group != self.group);
        self.members.keys().map(|pid| pid.as_u32()).filter(has_left)
    }

    fn rescan(&mut self, system: &mut System) {
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, bare());
        loop {
            let newcomer = system.processes().iter().find(|(pid, process)| {
                !self.members.contains_key(pid)
                    && (process.parent().is_some_and(|parent| self.members.contains_key(&parent))
                        || unix::group_of(pid.as_u32()) == Some(self.group))
            });
            let Some((pid, _)) = newcomer else { break };
            self.members.insert(*pid, None);
        }
        self.scanned = Instant::now();
    }
}

pub(super) fn own_children() -> Vec<u32> {
    let Ok(mut system) = System::new() else { return Vec::new() };
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, bare());
    let own = Some(Pid::from_u32(std::process::id()));
    system
        .processes()
        .iter()
        .filter(|(_, p)| p.parent() == own)
        .map(|(pid, _)| pid.as_u32())
        .collect()
}

fn bare() -> ProcessRefreshKind {
    ProcessRefreshKind::nothing().without_tasks()
}
