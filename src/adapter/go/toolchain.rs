//! The Go tool, for a build that is apart from the project.

use std::path::Path;

use super::stand_ins;
use crate::adapter::cache::Cache;
use crate::adapter::compiler;
use crate::adapter::setup::Setup;
use crate::error::Result;
use crate::vocabulary::GO_STAND_INS;
use crate::worker::{Launch, Question, Runtime, Tool};

pub(super) const GO: Tool = Tool {
    name: "go",
    advice: "install Go",
    question: Question {
        arguments: &["env", "GOROOT"],
        read: |printed| {
            let root = Path::new(printed.lines().next()?);
            Some(Runtime { program: root.join("bin/go"), folders: vec![root.to_owned()] })
        },
    },
};

/// With all that these import, they are what the driver and most handlers need.
const COMMON_PACKAGES: [&str; 5] = ["bufio", "encoding/json", "log", "math/big", "regexp"];

pub(super) fn version(setup: &Setup, go: &Runtime) -> Result<String> {
    compiler::ask(setup, &launch(setup, go).arg("version"))
}

fn launch(setup: &Setup, go: &Runtime) -> Launch {
    let mut launch = setup.launch(go).env("GOFLAGS", "").env("GOWORK", "off");
    launch = launch.env("GOTOOLCHAIN", "local").env("GOPROXY", "off");
    match go.folders.first().filter(|_| setup.place.is_scanned()) {
        // With a relative folder for its settings, Go starts no process for telemetry.
        Some(root) => {
            launch.env("GOROOT", root).env("CGO_ENABLED", "0").env("XDG_CONFIG_HOME", "-")
        }
        None => launch,
    }
}

/// A confined Go may not touch the user's build cache, and would compile the standard library for
/// each handler. So a run has a cache of its own, which starts with that library and the stand-ins.
pub(super) fn for_build(setup: &Setup, go: &Runtime, version: &str) -> Result<Launch> {
    let Some(sandbox) = &setup.place.sandbox else { return Ok(launch(setup, go)) };
    let with_cache = |folder: &Path| {
        // Otherwise a compiled stand-in is known by its folder, of which each worker has its own.
        let mut launch = launch(setup, go).env("GOCACHE", folder).env("GOFLAGS", "-trimpath");
        if let Some(confinement) = &mut launch.confinement {
            confinement.shared_folder = Some(folder.to_owned());
        }
        launch
    };
    let fill = |folder: &Path| {
        let (files, program) = (stand_ins::files(), go.program.to_string_lossy());
        let mut inputs = vec![version, &program];
        inputs.extend(COMMON_PACKAGES.into_iter().chain(files.iter().map(|(_, it)| it.as_str())));
        Cache::of_user(setup.place).fill(folder, &inputs, || {
            files.iter().try_for_each(|(name, text)| setup.write(name, text).map(drop))?;
            let manifest = format!("module common\ngo 1.18\n{}", stand_ins::requirements(""));
            let directory = setup.write("common/go.mod", &manifest)?.with_file_name("");
            let build =
                with_cache(folder).arg("build").args(COMMON_PACKAGES).args(GO_STAND_INS.iter());
            compiler::ask(setup, &Launch { directory, ..build }).map(drop)
        })
    };
    sandbox.shared_folder(fill).map(with_cache)
}
