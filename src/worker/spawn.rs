//! Turns a `Launch` into a running program. Clippy keeps the rest of the crate from starting one.

#![expect(clippy::disallowed_methods, reason = "this is the one way to start a program")]

use std::ffi::OsString;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use super::confinement::{self, Confinement, Enforcement};
use super::launch::Launch;
use super::unix;

/// A process group that ends when this is dropped, and also if we are killed.
pub(super) struct Group {
    /// Leads the group, and kills it when its stdin closes.
    guardian: Child,
}

impl Group {
    fn new() -> io::Result<Self> {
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
}

impl Drop for Group {
    fn drop(&mut self) {
        unix::kill_group(self.id());
        let _ = self.guardian.wait();
        unix::wait_for_group(self.id());
    }
}

/// The program, with three pipes, and its group unless it stays in a worker's.
pub(super) fn spawn(launch: &Launch) -> io::Result<(Child, Option<Group>)> {
    log::debug!("starting {:?} {:?}", launch.program, launch.arguments);
    if launch.is_part_of_worker {
        return Ok((command(launch, Vec::new()).spawn()?, None));
    }
    let group = Group::new()?;
    let child = match &launch.confinement {
        Some(confinement) if confinement.enforcement == Enforcement::BySystem => {
            confined(launch, confinement, group.id())
        }
        _ => command(launch, Vec::new()).process_group(group.id() as i32).spawn(),
    }?;
    Ok((child, Some(group)))
}

#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn confined(launch: &Launch, confinement: &Confinement, group: u32) -> io::Result<Child> {
    let mut command = command(launch, Vec::new());
    confinement::linux::confined(confinement, group, || command.process_group(group as i32).spawn())
}

#[cfg(target_os = "macos")]
fn confined(launch: &Launch, confinement: &Confinement, group: u32) -> io::Result<Child> {
    command(launch, confinement::macos::wrapper(confinement)).process_group(group as i32).spawn()
}

#[cfg(not(any(all(target_os = "linux", target_pointer_width = "64"), target_os = "macos")))]
fn confined(_: &Launch, _: &Confinement, _: u32) -> io::Result<Child> {
    Err(io::Error::other("only 64-bit Linux and macOS can confine a program"))
}

/// `words` come before the program.
fn command(launch: &Launch, mut words: Vec<OsString>) -> Command {
    words.push(launch.program.clone().into());
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).args(&launch.arguments).current_dir(&launch.directory);
    if let Some(confinement) = &launch.confinement {
        command.env_clear().envs(confinement.environment());
    }
    for name in launch.unset {
        command.env_remove(name);
    }
    command.envs(launch.environment.iter().cloned());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}
