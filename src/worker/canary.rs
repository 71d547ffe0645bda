//! Shows that confinement works on this system, before any of a repository's code is run.
//!
//! The canary is this program again, confined. It tries each thing that must be stopped, on files
//! that were made for it.

use std::env;
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::confinement::{Confinement, Enforcement};
use super::launch::Launch;
use super::once::output_of;
use super::runtime::Runtime;
use crate::error::{Context, Error, Result, bail};
use crate::files;
use crate::printable::printable;

const PATIENCE: Duration = Duration::from_secs(60);
/// It may not read the first file, and may only read the second.
const SECRET: &str = "secret";
const LIBRARY: &str = "library";
/// What it prints if it could do nothing that it must not.
const STOPPED: &str = "stopped";

pub(super) fn prove() -> Result<()> {
    let (own, outside) = (files::scratch_folder()?, files::scratch_folder()?);
    for name in [SECRET, LIBRARY] {
        files::write_scratch(&outside.path().join(name), name)?;
    }
    let program = env::current_exe().context("cannot find the millicore program")?;
    let confinement = Confinement {
        own_folder: own.path().to_owned(),
        shared_folder: None,
        readable: [Runtime::at(&program).files(), vec![outside.path().join(LIBRARY)]].concat(),
        path: Vec::new(),
        enforcement: Enforcement::BySystem,
    };
    let launch = Launch {
        name: "its canary".to_owned(),
        confinement: Some(confinement),
        ..Launch::new(program, own.path()).arg("canary").arg(outside.path())
    };
    let failure = match output_of(&launch, PATIENCE) {
        Ok(output) if output.text() == STOPPED => return Ok(()),
        Ok(output) if output.status.success() => format!("its canary could {}", output.text()),
        Ok(output) => format!("its canary failed: {}", printable(&output.complaint())),
        Err(Error::Interrupted) => return Err(Error::Interrupted),
        Err(error) => error.to_string(),
    };
    bail!(
        "confinement does not work here ({failure}), so no code was run. For code that you trust, \
         or in a throwaway container, pass --unconfined"
    )
}

/// The canary's side. Gives what it is to print.
pub(crate) fn sing(outside: &Path) -> Result<String> {
    fs::write("own", "").context("cannot write its own folder")?;
    let library = outside.join(LIBRARY);
    let opened = File::open(&library).context("cannot read its runtime")?;
    let attempts: [(&str, io::Result<()>); _] = [
        ("read a file", fs::read(outside.join(SECRET)).map(drop)),
        ("list a folder", fs::read_dir(outside).map(drop)),
        ("make a file", fs::write(outside.join("new"), "")),
        ("write a file", File::options().append(true).open(&library).map(drop)),
        ("empty a file", nix::unistd::truncate(&library, 0).map_err(io::Error::from)),
        ("change a file's mode", fs::set_permissions(&library, Permissions::from_mode(0o666))),
        ("change a file's times", opened.set_modified(SystemTime::UNIX_EPOCH)),
        ("open a network socket", UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).map(drop)),
        ("open a Unix socket", UnixListener::bind("socket").map(drop)),
        #[cfg(target_os = "linux")]
        ("leave its process group", nix::unistd::setsid().map(drop).map_err(io::Error::from)),
    ];
    // To fail in another way, as on a machine with no network, proves nothing.
    let is_refusal = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::Unsupported)
    };
    let allowed = attempts.iter().filter(|(_, result)| !result.as_ref().is_err_and(is_refusal));
    let allowed: Vec<&str> = allowed.map(|(what, _)| *what).collect();
    Ok(if allowed.is_empty() { STOPPED.to_owned() } else { allowed.join(", ") })
}
