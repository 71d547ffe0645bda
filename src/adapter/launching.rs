//! How adapters find their tools and start them, confined where the code is scanned.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::setup::Setup;
use crate::error::Result;
use crate::worker::{Launch, Runtime, Tool};

impl Setup<'_> {
    /// For a tool that a named handler runs in its project, where any shim works.
    pub fn runtime(&self, tool: &Tool) -> Result<Runtime> {
        match &self.place.sandbox {
            Some(sandbox) => sandbox.runtime(tool),
            None => self.on_path(tool.name, tool.advice).map(Runtime::at),
        }
    }

    /// For a tool that always runs in the scratch folder, where a shim may know of no version.
    pub fn runtime_for_scratch(&self, tool: &Tool) -> Result<Runtime> {
        if let Some(sandbox) = &self.place.sandbox {
            return sandbox.runtime(tool);
        }
        let found = self.on_path(tool.name, tool.advice)?;
        let asked =
            tool.ask(&found, self.scratch).or_else(|_| tool.ask(&found, &self.place.directory));
        asked.map_err(|error| error.of_handler(&self.spelling))
    }

    pub fn on_path(&self, program: impl AsRef<Path>, advice: &str) -> Result<PathBuf> {
        let program = program.as_ref();
        which::which(program).map_err(|_| {
            let (handler, program) = (&self.spelling, program.display());
            format!("{handler} needs `{program}`, which was not found; {advice}").into()
        })
    }

    /// The program, in the scratch folder.
    pub fn launch(&self, runtime: &Runtime) -> Launch {
        let mut confinement = self.confinement.clone();
        if let Some(confinement) = &mut confinement {
            confinement.readable.extend(runtime.files());
        }
        Launch { confinement, ..Launch::new(&runtime.program, self.scratch) }
    }

    /// Starts a driver with the protocol on descriptors 3 and 4, so that nothing that the handler,
    /// its imports or its children read or print can reach it.
    pub fn driver(
        &self,
        runtime: &Runtime,
        arguments: impl IntoIterator<Item = OsString>,
    ) -> Launch {
        let shell = Launch { program: "/bin/sh".into(), ..self.launch(runtime) };
        let wrapper = shell.args(["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#, "sh"]);
        wrapper.arg(&runtime.program).args(arguments)
    }

    /// Lets a confined program start another by its name.
    pub fn lend(&self, launch: &mut Launch, name: &str, advice: &str) -> Result<()> {
        match (&self.place.sandbox, &mut launch.confinement) {
            (Some(sandbox), Some(confinement)) => sandbox.lend(confinement, name, advice),
            _ => Ok(()),
        }
    }
}
