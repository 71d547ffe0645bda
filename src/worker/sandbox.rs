//! What all the confined programs of one run share.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use tempfile::TempDir;

use super::confinement::{Confinement, Enforcement, SYSTEM_PATH};
use super::runtime::{Runtime, Tool};
use super::{canary, unix};
use crate::error::{Error, Result};
use crate::files;

const WHY_AWAY: &str = "millicore starts it away from the repository, whose files could name any \
    program in its place. Repair it, give its version manager a global default, or put the real \
    program first on the PATH";

#[derive(Debug)]
pub(crate) struct Sandbox {
    enforcement: Enforcement,
    proof: OnceLock<Result<()>>,
    /// By the name of the tool, each of which is asked once.
    runtimes: Mutex<BTreeMap<&'static str, Result<Runtime>>>,
    shared_folder: OnceLock<Result<TempDir>>,
}

impl Sandbox {
    pub fn new(enforcement: Enforcement) -> Self {
        Self {
            enforcement,
            proof: OnceLock::new(),
            runtimes: Mutex::default(),
            shared_folder: OnceLock::new(),
        }
    }

    pub fn is_enforced(&self) -> bool {
        self.enforcement == Enforcement::BySystem
    }

    /// For a program that may write only in `own_folder`. An error unless the canary was stopped.
    pub fn confinement(&self, own_folder: &Path) -> Result<Confinement> {
        let prove = || {
            unix::withhold_inherited_descriptors();
            if self.is_enforced() { canary::prove() } else { Ok(()) }
        };
        self.proof.get_or_init(prove).clone()?;
        Ok(Confinement {
            own_folder: own_folder.to_owned(),
            shared_folder: None,
            readable: Vec::new(),
            path: Vec::new(),
            enforcement: self.enforcement,
        })
    }

    /// The real program of a tool, which also starts when it is confined.
    pub fn runtime(&self, tool: &Tool) -> Result<Runtime> {
        let find = || {
            let found = on_path(tool.name, tool.advice)?;
            let asked = tool.ask(&found, Path::new("/"));
            asked.map_err(|error| error.reworded(|why| format!("{why}. {WHY_AWAY}")))
        };
        let mut known = self.runtimes.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(tool.name).or_insert_with(find).clone()
    }

    /// Lets a confined program start another by its name, as a compiler starts its linker.
    pub fn lend(&self, confinement: &mut Confinement, name: &str, advice: &str) -> Result<()> {
        if !SYSTEM_PATH.iter().any(|folder| Path::new(folder).join(name).is_file()) {
            let found = on_path(name, advice)?;
            confinement.path.push(found.with_file_name(""));
            confinement.readable.extend(Runtime::at(found).files());
        }
        Ok(())
    }

    /// A scratch folder that lasts for the run. The first caller fills it, and the others wait.
    pub fn shared_folder(&self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<&Path> {
        let make = || files::scratch_folder().and_then(|it| fill(it.path()).map(|()| it));
        self.shared_folder.get_or_init(make).as_ref().map(TempDir::path).map_err(Clone::clone)
    }
}

fn on_path(name: &str, advice: &str) -> Result<PathBuf> {
    let found = which::which(name).map(|found| files::absolute(&found));
    found.map_err(|_| Error::Message(format!("`{name}` is not installed; {advice}")))
}
