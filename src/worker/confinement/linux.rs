//! Linux: Landlock for files, and seccomp for all that Landlock does not see.

use std::{io, panic, thread};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, RulesetStatus,
    Scope, make_bitflags, path_beneath_rules,
};

use super::rules::Confinement;
use super::system_calls;

/// An older kernel enforces as much of it as it knows, and `system_calls` narrows the gaps.
const WANTED: ABI = ABI::V6;

/// Runs `spawn` so that what it starts is confined, and cannot leave the process group `group`.
pub(in crate::worker) fn confined<T: Send>(
    confinement: &Confinement,
    group: u32,
    spawn: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    let restrict_and_spawn = || {
        if restrict_files(confinement).map_err(io::Error::other)? == RulesetStatus::NotEnforced {
            return Err(io::Error::other("this system has no Landlock, which came in Linux 5.13"));
        }
        system_calls::restrict(group).map_err(io::Error::other)?;
        spawn()
    };
    // A rule binds the thread that takes it on and all that this starts, so the thread is a new one.
    thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, restrict_and_spawn)?;
        thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

fn restrict_files(confinement: &Confinement) -> Result<RulesetStatus, RulesetError> {
    let reading = AccessFs::from_read(WANTED);
    // No device, which would be a way to the disk, and no link, which millicore might follow.
    let writing = reading
        | make_bitflags!(AccessFs::{
            WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer
        });
    let restricted = Ruleset::default()
        .handle_access(AccessFs::from_all(WANTED))?
        .scope(Scope::from_all(WANTED))?
        .create()?
        .add_rules(path_beneath_rules(confinement.all_readable(), reading))?
        .add_rules(path_beneath_rules(confinement.all_writable(), writing))?
        .add_rules(path_beneath_rules(["/dev/null"], writing))?
        .restrict_self()?;
    Ok(restricted.ruleset)
}
