//! All that the workers need of the operating system.

use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs, io};

use nix::fcntl::{FcntlArg, FdFlag, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::signal::{self, SaFlags, SigAction, SigHandler, SigSet, Signal};
use nix::sys::time::TimeValLike;
use nix::sys::wait::waitpid;
use nix::unistd::{Pid, getpgid, getpgrp};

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

pub(super) fn kill_group(group: u32) {
    let _ = signal::killpg(native(group), Signal::SIGKILL);
}

/// On Linux a group's orphans have become our children.
pub(super) fn wait_for_group(group: u32) {
    while waitpid(Pid::from_raw(-(group as i32)), None).is_ok() {}
}

pub(super) fn wait_for(child: u32) {
    let _ = waitpid(native(child), None);
}

/// Where the system can, makes orphans our children instead of init's, so that they can be found.
pub(super) fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = nix::sys::prctl::set_child_subreaper(true);
}

/// Keeps the files and sockets that we were started with from the programs that we start.
#[expect(unsafe_code, reason = "nothing owns an inherited descriptor")]
pub(super) fn withhold_inherited_descriptors() {
    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok());
    for number in numbers.filter(|number| *number > 2) {
        // SAFETY: it takes no pointer. Each descriptor that we open has this flag already.
        unsafe { nix::libc::fcntl(number, nix::libc::F_SETFD, FdFlag::FD_CLOEXEC.bits()) };
    }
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

/// Whether the system ended it, for its memory, its time or the size of a file.
pub(super) fn was_ended_by_limit(status: ExitStatus) -> bool {
    let signal = status.signal().map(Signal::try_from);
    matches!(signal, Some(Ok(Signal::SIGKILL | Signal::SIGXCPU | Signal::SIGXFSZ)))
}

fn native(process: u32) -> Pid {
    Pid::from_raw(process as i32)
}
