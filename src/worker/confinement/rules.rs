//! The files and the environment of a confined program.

use std::env;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

pub(in crate::worker) const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// What any program needs in order to start. `/usr/src`, `/etc` and `/proc` are left out, since
/// they may hold a project or a secret.
const SYSTEM_FILES: [&str; 25] = [
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew/Cellar",
    "/opt/homebrew/Cellar",
    "/usr/local/Cellar",
    "/System/Library",
    "/System/Volumes/Preboot/Cryptexes",
    "/Library/Developer/CommandLineTools",
    "/Applications/Xcode.app",
];

/// Within the program's own folder, copies of the repository's files lie under this.
const COPIES: &str = "copies";

/// Only a `Sandbox` makes one, once its canary has shown that the system enforces it.
#[derive(Clone, Debug)]
pub(crate) struct Confinement {
    /// Its home, and all that it may write.
    pub(in crate::worker) own_folder: PathBuf,
    /// A scratch folder that it shares with the same tool's other runs.
    pub shared_folder: Option<PathBuf>,
    /// Its runtime, and whatever else it is to read.
    pub readable: Vec<PathBuf>,
    /// Folders for the end of its `PATH`.
    pub path: Vec<PathBuf>,
    pub(in crate::worker) enforcement: Enforcement,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Enforcement {
    BySystem,
    /// Under `--unconfined`. The program still gets none of the user's environment.
    Waived,
}

impl Confinement {
    /// Where to put the copy that the program reads in the place of an absolute path.
    pub fn place_for_copy(&self, original: &Path) -> PathBuf {
        let names = original.components().filter(|step| matches!(step, Component::Normal(_)));
        self.own_folder.join(COPIES).join(PathBuf::from_iter(names))
    }

    pub(in crate::worker) fn with_original_paths(&self, words: &str) -> String {
        words.replace(&*self.own_folder.join(COPIES).to_string_lossy(), "")
    }

    /// All of it.
    pub(in crate::worker) fn environment(&self) -> [(&str, OsString); 4] {
        let folders =
            SYSTEM_PATH.into_iter().map(Path::new).chain(self.path.iter().map(|it| &**it));
        [
            ("PATH", env::join_paths(folders).unwrap_or_else(|_| SYSTEM_PATH.join(":").into())),
            ("LANG", "C.UTF-8".into()),
            ("HOME", self.own_folder.clone().into()),
            ("TMPDIR", self.own_folder.clone().into()),
        ]
    }

    pub(super) fn all_readable(&self) -> impl Iterator<Item = &Path> {
        SYSTEM_FILES.into_iter().map(Path::new).chain(self.readable.iter().map(PathBuf::as_path))
    }

    pub(super) fn all_writable(&self) -> impl Iterator<Item = &Path> {
        [&self.own_folder].into_iter().chain(&self.shared_folder).map(PathBuf::as_path)
    }
}
