//! All that the workers need of the operating system.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{self, SaFlags, SigAction, SigHandler, SigSet, Signal};
use nix::sys::time::TimeValLike;
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, getpgid, getpgrp};

/// A process group that ends when this is dropped, and also if we are killed.
pub(super) struct Group {
    /// Leads the group, and kills it when its stdin closes.
    guardian: Child,
}

impl Group {
    pub fn new() -> io::Result<Self> {
        let guardian = Command::new("/bin/sh")
            .args(["-c", "read -r _; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        Ok(Self { guardian })
    }

    pub fn id(&self) -> u32 {
        self.guardian.id()
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        command.process_group(self.id() as i32).spawn()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = signal::killpg(native(self.id()), Signal::SIGKILL);
        let _ = self.guardian.wait();
        // On Linux the group's orphans have become our children.
        while waitpid(Pid::from_raw(-(self.id() as i32)), None).is_ok() {}
    }
}

/// Calls `handler` on Ctrl-C, SIGTERM and SIGHUP. Under `nohup`, SIGHUP stays ignored.
#[expect(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
pub(super) fn on_interrupt(handler: extern "C" fn(i32)) {
    let action = |handler| SigAction::new(handler, SaFlags::SA_RESTART, SigSet::empty());
    // SAFETY: the handler only uses atomics and `exit_at_once`, which a signal handler may.
    let set = |signal, handler| unsafe { signal::sigaction(signal, &action(handler)) };
    let before = set(Signal::SIGHUP, SigHandler::SigIgn);
    if !before.is_ok_and(|before| matches!(before.handler(), SigHandler::SigIgn)) {
        let _ = set(Signal::SIGHUP, SigHandler::Handler(handler));
    }
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let _ = set(signal, SigHandler::Handler(handler));
    }
}

/// Ends the process without running anything more, as a signal handler must.
#[expect(unsafe_code, reason = "the standard library's exit runs hooks")]
pub(super) fn exit_at_once(status: u8) -> ! {
    // SAFETY: `_exit` takes no pointer and does not return.
    unsafe { nix::libc::_exit(status.into()) }
}

/// `None` if there is no such process.
pub(super) fn group_of(process: u32) -> Option<u32> {
    getpgid(Some(native(process))).ok().map(|group| group.as_raw() as u32)
}

pub(super) fn own_group() -> u32 {
    getpgrp().as_raw() as u32
}

/// Whether there was such a process to kill.
pub(super) fn kill(process: u32) -> bool {
    signal::kill(native(process), Signal::SIGKILL).is_ok()
}

pub(super) fn wait_for(child: u32) {
    let _ = waitpid(native(child), None);
}

/// Where the system can, makes orphans our children instead of init's, so that they can be found.
pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
}

pub(super) fn set_nonblocking(pipe: impl AsFd) -> io::Result<()> {
    fcntl(pipe, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    Ok(())
}

/// Returns when one of the pipes can be read or written, or after `patience` of under 256 ms.
pub(super) fn wait_for_pipes<'a>(
    to_read: impl Iterator<Item = BorrowedFd<'a>>,
    to_write: Option<BorrowedFd<'a>>,
    patience: Duration,
) {
    let mut pipes: Vec<_> = to_read.map(|pipe| PollFd::new(pipe, PollFlags::POLLIN)).collect();
    pipes.extend(to_write.map(|pipe| PollFd::new(pipe, PollFlags::POLLOUT)));
    let _ = poll(&mut pipes, patience.as_millis() as u8);
}

/// The CPU time of every child that has ended, with its descendants.
pub(super) fn cpu_of_ended_children() -> Duration {
    let micros = getrusage(UsageWho::RUSAGE_CHILDREN)
        .map_or(0, |usage| (usage.user_time() + usage.system_time()).num_microseconds());
    Duration::from_micros(micros as u64)
}

/// How a process ended, such as `SIGSEGV` or `exit status 3`.
pub(super) fn ending(status: ExitStatus) -> String {
    match status.signal().map(Signal::try_from) {
        Some(Ok(signal)) => signal.to_string(),
        _ => format!("exit status {}", status.code().unwrap_or(-1)),
    }
}

fn native(process: u32) -> Pid {
    Pid::from_raw(process as i32)
}
