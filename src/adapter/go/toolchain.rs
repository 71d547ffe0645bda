//! The Go tool, for a build that is apart from the project.

use std::path::Path;

use crate::adapter::cache::Cache;
use crate::adapter::compiler;
use crate::adapter::setup::Setup;
use crate::error::Result;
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

/// With all that these import, they are what the driver needs.
const DRIVERS_PACKAGES: [&str; 4] =
    ["encoding/json", "math/big", "testing", "testing/internal/testdeps"];

pub(super) fn launch(setup: &Setup, go: &Runtime) -> Launch {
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
/// each handler. So a run has a cache of its own, which starts with that library in it.
pub(super) fn for_build(setup: &Setup, go: &Runtime, version: &str) -> Result<Launch> {
    let Some(sandbox) = &setup.place.sandbox else { return Ok(launch(setup, go)) };
    let with_cache = |folder: &Path| {
        let mut launch = launch(setup, go).env("GOCACHE", folder);
        if let Some(confinement) = &mut launch.confinement {
            confinement.shared_folder = Some(folder.to_owned());
        }
        launch
    };
    let fill = |folder: &Path| {
        let build = with_cache(folder).arg("build").args(DRIVERS_PACKAGES);
        let inputs = ["the standard library", version, &go.program.to_string_lossy()];
        Cache::of_user(setup.place).fill(folder, &inputs, || compiler::ask(setup, &build).map(drop))
    };
    sandbox.shared_folder(fill).map(with_cache)
}
