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
    members: HashMap<Pid, Member>,
    scanned: Instant,
}

#[derive(Default)]
struct Member {
    /// Tells it from a stranger who is given its number after it has ended.
    start_time: Option<u64>,
    /// Its CPU milliseconds when it was first seen during this call.
    cpu_before: Option<u64>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// Since the first sample after [`Tree::restart_clock`], so never more than was really used.
    pub cpu: Duration,
    pub memory: u64,
}

impl Tree {
    pub fn new(worker: u32, group: u32) -> Self {
        let members = HashMap::from([(Pid::from_u32(worker), Member::default())]);
        Self { system: None, group, members, scanned: Instant::now() }
    }

    pub fn restart_clock(&mut self) {
        self.members.values_mut().for_each(|member| member.cpu_before = None);
    }

    pub fn sample(&mut self) -> Usage {
        let Some(mut system) = self.system.take().or_else(|| System::new().ok()) else {
            return Usage::default();
        };
        self.forget_ended(&mut system);
        if self.scanned.elapsed() > RESCAN {
            self.rescan(&mut system);
            self.forget_ended(&mut system);
        }
        let mut usage = Usage::default();
        for (pid, member) in &mut self.members {
            let Some(process) = system.process(*pid) else { continue };
            let now = process.accumulated_cpu_time();
            let before = *member.cpu_before.get_or_insert(now);
            usage.cpu += Duration::from_millis(now.saturating_sub(before));
            usage.memory += process.memory();
        }
        self.system = Some(system);
        usage
    }

    /// Members that were seen, still live, and have left the process group.
    pub fn strays(&mut self) -> Vec<u32> {
        let Some(mut system) = self.system.take() else { return Vec::new() };
        self.forget_ended(&mut system);
        let has_left = |pid: &u32| unix::group_of(*pid).is_some_and(|group| group != self.group);
        self.members.keys().map(|pid| pid.as_u32()).filter(has_left).collect()
    }

    /// Reads each member anew.
    fn forget_ended(&mut self, system: &mut System) {
        let pids: Vec<Pid> = self.members.keys().copied().collect();
        let wanted = bare().with_memory().with_cpu();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&pids), true, wanted);
        self.members.retain(|pid, member| {
            let Some(process) = system.process(*pid) else { return false };
            *member.start_time.get_or_insert(process.start_time()) == process.start_time()
        });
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
            self.members.insert(*pid, Member::default());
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stranger_with_the_number_of_an_ended_member_is_no_stray() {
        let (own, other_group) = (std::process::id(), unix::own_group() + 1);
        let strays = |seen_starting_at| {
            let mut tree = Tree::new(own, other_group);
            tree.system = System::new().ok();
            tree.members.values_mut().for_each(|member| member.start_time = seen_starting_at);
            tree.strays()
        };
        assert_eq!(strays(None), [own]);
        assert!(strays(Some(1)).is_empty());
    }
}
