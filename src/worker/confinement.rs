//! Limits on a worker whose code nobody named: none of the user's environment, and where the
//! kernel has Landlock, no writing outside one folder and no TCP.

use std::path::Path;
use std::process::{Child, Command};
use std::{io, panic, thread};

/// For the filters that shell functions call.
const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// Replaces the whole environment. The worker's own folder stands for its home.
pub(super) fn clear_environment(command: &mut Command, home: &Path) {
    command.env_clear().env("PATH", SYSTEM_PATH).env("LANG", "C.UTF-8");
    command.env("HOME", home).env("TMPDIR", home);
}

/// A rule binds the thread that takes it on and all that this starts, so the thread is a new one.
pub(super) fn spawn(
    writable: &Path,
    spawn: impl FnOnce() -> io::Result<Child> + Send,
) -> io::Result<Child> {
    thread::scope(|scope| {
        let confined = scope.spawn(|| kernel::restrict_thread(writable).and_then(|()| spawn()));
        confined.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

/// What this system cannot keep a confined worker from doing.
pub(crate) fn gap() -> Option<&'static str> {
    match (kernel::can_forbid_writes(), kernel::can_forbid_tcp()) {
        (true, true) => None,
        (true, false) => Some("using the network"),
        (false, _) => Some("writing files or using the network"),
    }
}

#[cfg(target_os = "linux")]
mod kernel {
    use std::io;
    use std::path::Path;

    use landlock::{
        ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
        RulesetCreatedAttr, Scope, path_beneath_rules,
    };

    /// An older kernel enforces as much of it as it knows.
    const WANTED: ABI = ABI::V6;

    pub fn restrict_thread(writable: &Path) -> io::Result<()> {
        let writes = AccessFs::from_write(WANTED);
        let restrict = || {
            Ruleset::default()
                .handle_access(writes)?
                .handle_access(AccessNet::from_all(WANTED))?
                .scope(Scope::from_all(WANTED))?
                .create()?
                .add_rules(path_beneath_rules([writable, Path::new("/dev/null")], writes))?
                .restrict_self()
        };
        restrict().map(drop).map_err(io::Error::other)
    }

    pub fn can_forbid_writes() -> bool {
        strict().handle_access(AccessFs::WriteFile).is_ok()
    }

    pub fn can_forbid_tcp() -> bool {
        strict().handle_access(AccessNet::ConnectTcp).is_ok()
    }

    fn strict() -> Ruleset {
        Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
    }
}

#[cfg(not(target_os = "linux"))]
mod kernel {
    pub fn restrict_thread(_writable: &std::path::Path) -> std::io::Result<()> {
        Ok(())
    }

    pub fn can_forbid_writes() -> bool {
        false
    }

    pub fn can_forbid_tcp() -> bool {
        false
    }
}
