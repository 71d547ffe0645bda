//! The system calls of a confined program. Whatever is not listed fails, so a call that Linux gains
//! later opens no way out.
//!
//! Left out on purpose: `socket`, `io_uring_setup`, `setsid`, `truncate`, and all that changes a
//! file's mode, owner, times or attributes.

use std::collections::BTreeMap;

use nix::libc::*;
use seccompiler::SeccompCmpOp::{Eq, Le, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Descriptors that it has.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fcntl, SYS_flock,
    SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_fallocate, SYS_getdents64, SYS_copy_file_range,
    SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getpeername, SYS_getsockopt,
    // Paths, where Landlock decides.
    SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat, SYS_execve,
    // Whether a path is there.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_mincore, SYS_msync,
    SYS_membarrier,
    // Threads and children.
    SYS_clone, SYS_clone3, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_rseq,
    SYS_set_tid_address, SYS_set_robust_list, SYS_prctl, SYS_sched_yield, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler,
    // Signals.
    SYS_sigaltstack, SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_restart_syscall,
    // Time and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_nanosleep, SYS_clock_nanosleep,
    SYS_getitimer, SYS_setitimer, SYS_ppoll, SYS_pselect6, SYS_eventfd2, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait,
    // Facts about itself and the machine.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getresuid,
    SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage, SYS_times,
    SYS_getcpu, SYS_getrandom, SYS_sysinfo, SYS_uname,
];

/// Older forms of the same calls.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const ALSO_ALLOWED: &[c_long] = &[
    SYS_dup2, SYS_pipe, SYS_getdents, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename, SYS_renameat,
    SYS_link, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_fork, SYS_vfork, SYS_arch_prctl,
    SYS_time, SYS_alarm, SYS_pause, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait,
    SYS_getpgrp, SYS_getrlimit,
];
/// `renameat` and `getrlimit`, for which the libc crate has no names here.
#[cfg(not(target_arch = "x86_64"))]
const ALSO_ALLOWED: &[c_long] = &[38, 163];

/// Binds this thread and all that it starts, which may join the process group `group` and no other.
pub(super) fn restrict(group: u32) -> Result<(), seccompiler::Error> {
    let always = ALLOWED.iter().chain(ALSO_ALLOWED).map(|call| (*call, Vec::new()));
    let mut calls: BTreeMap<c_long, Vec<SeccompRule>> = always.collect();
    calls.insert(SYS_openat, opening(2)?);
    #[cfg(target_arch = "x86_64")]
    calls.insert(SYS_open, opening(1)?);
    calls.insert(SYS_setpgid, vec![rule(1, Eq, group.into())?]);
    for call in [SYS_kill, SYS_tkill, SYS_tgkill] {
        calls.insert(call, signalling(group)?);
    }
    // Its own limits, and no other process's.
    calls.insert(SYS_prlimit64, vec![rule(0, Eq, 0)?]);
    // Runtimes use such a pair as a pipe. A pair for datagrams could send to any address.
    let pair = |kind: c_int| rule(1, MaskedEq(0xf), kind as u64);
    calls.insert(SYS_socketpair, vec![pair(SOCK_STREAM)?, pair(SOCK_SEQPACKET)?]);
    // Others can change the attributes of a file that is open only for reading.
    let requests = [FIONBIO, FIONREAD, FIOCLEX, FIONCLEX].map(|it| rule(1, Eq, it as u32 as u64));
    calls.insert(SYS_ioctl, requests.into_iter().collect::<Result<_, _>>()?);

    // Runtimes fall back on an older call when they are told that a newer one does not exist.
    let refusal = SeccompAction::Errno(ENOSYS as u32);
    let machine = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(calls, refusal, SeccompAction::Allow, machine)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

/// Before Linux 6.2, Landlock lets a file be emptied as it is opened for reading.
fn opening(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    Ok(vec![
        rule(flags, MaskedEq(O_TRUNC as u64), 0)?,
        rule(flags, MaskedEq((O_WRONLY | O_RDWR) as u64), O_WRONLY as u64)?,
        rule(flags, MaskedEq((O_WRONLY | O_RDWR) as u64), O_RDWR as u64)?,
    ])
}

/// Before Linux 6.12, Landlock lets any process be signalled. The leader of the group must live to
/// end it, so a signal goes to one process, and not to that one.
fn signalling(group: u32) -> Result<Vec<SeccompRule>, BackendError> {
    let tests = [(Ne, 0), (Le, i32::MAX as u64), (Ne, group.into())];
    let conditions =
        tests.map(|(test, it)| SeccompCondition::new(0, SeccompCmpArgLen::Dword, test, it));
    Ok(vec![SeccompRule::new(conditions.into_iter().collect::<Result<_, _>>()?)?])
}

fn rule(argument: u8, test: SeccompCmpOp, value: u64) -> Result<SeccompRule, BackendError> {
    SeccompRule::new(vec![SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?])
}
