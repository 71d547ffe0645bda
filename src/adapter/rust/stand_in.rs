//! Small crates that take the place of those that are not installed. What one of them does not
//! know fails to compile, or halts the worker.

use std::path::Path;

use super::toolchain::FLAGS;
use super::units::Sources;
use crate::adapter::cache::Cache;
use crate::adapter::compiler;
use crate::adapter::setup::Setup;
use crate::error::Result;
use crate::worker::Runtime;

/// A path below `stand_ins`, and its text.
type File = (&'static str, &'static str);

pub(super) struct StandIn {
    pub name: &'static str,
    root: File,
    modules: &'static [File],
    /// Whether an answer may depend on it.
    computes: bool,
}

macro_rules! file_at {
    ($path:literal) => {
        ($path, include_str!(concat!("stand_ins/", $path)))
    };
}

const ENGINE: &[File] = &[
    file_at!("regex/api.rs"),
    file_at!("regex/classes.rs"),
    file_at!("regex/machine.rs"),
    file_at!("regex/syntax.rs"),
];

static ALL: [StandIn; 9] = [
    StandIn::plain("reports", file_at!("reports.rs")),
    StandIn::plain("snafu", file_at!("snafu.rs")),
    StandIn::plain("tonic", file_at!("tonic.rs")),
    StandIn::plain("once_cell", file_at!("once_cell.rs")),
    StandIn::plain("lazy_static", file_at!("lazy_static.rs")),
    StandIn::plain("k8s_openapi", file_at!("k8s_openapi.rs")),
    StandIn::with_engine("regex", file_at!("regex/full.rs")),
    StandIn::with_engine("regex_lite", file_at!("regex/lite.rs")),
    StandIn::with_engine("fancy_regex", file_at!("regex/fancy.rs")),
];

impl StandIn {
    const fn plain(name: &'static str, root: File) -> Self {
        Self { name, root, modules: &[], computes: false }
    }

    const fn with_engine(name: &'static str, root: File) -> Self {
        Self { name, root, modules: ENGINE, computes: true }
    }

    pub fn all_in(sources: &Sources) -> Vec<&'static Self> {
        ALL.iter()
            .filter(|own| sources.packages().any(|it| it.stand_in == Some(own.name)))
            .collect()
    }

    pub fn doubt(&self) -> Option<String> {
        let package = self.name.replace('_', "-");
        self.computes.then(|| format!("millicore's own engine stood in for {package}"))
    }

    pub fn crate_name(&self) -> String {
        format!("millicore_{}", self.name)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.files().map(|(_, text)| *text)
    }

    /// Puts its library in `output`. `version` is that of rustc.
    pub fn build(
        &self,
        setup: &Setup,
        rustc: &Runtime,
        version: &str,
        output: &Path,
    ) -> Result<()> {
        let inputs = Vec::from_iter([version].into_iter().chain(FLAGS).chain(self.texts()));
        Cache::of_user(setup.place).fill(output, &inputs, || {
            let folder = Path::new("stand_ins");
            for (path, text) in self.files() {
                setup.write(folder.join(path), text)?;
            }
            let launch = setup.launch(rustc).arg(folder.join(self.root.0)).args(FLAGS);
            let launch = launch.args(["--edition=2021", "--crate-type=rlib", "--crate-name"]);
            compiler::ask(setup, &launch.arg(self.crate_name()).arg("--out-dir").arg(output))
                .map(drop)
        })
    }

    fn files(&self) -> impl Iterator<Item = &File> {
        [&self.root].into_iter().chain(self.modules)
    }
}
