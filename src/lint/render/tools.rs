//! Runs Helm or kustomize, confined. It gets none of the user's environment, so it knows of no cluster.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::unit::Unit;
use crate::chart::{self, HELM};
use crate::error::{Error, Result, bail};
use crate::lint::kustomization::Kustomization;
use crate::printable::printable;
use crate::worker::{Launch, Question, Sandbox, Tool, output_of};
use crate::{boundary, files};

const PATIENCE: Duration = Duration::from_secs(120);
const MOST_MEBIBYTES: usize = 64;

const KUSTOMIZE: Tool = Tool {
    name: "kustomize",
    advice: "install it or kubectl, or leave --render out",
    question: Question::whether_it_works(&["version"]),
};
const KUBECTL: Tool = Tool {
    name: "kubectl",
    question: Question::whether_it_works(&["version", "--client"]),
    ..KUSTOMIZE
};

impl Unit {
    /// An obstacle is the unit's own fault, and any other error the machine's.
    pub fn render(&self, sandbox: &Sandbox) -> Result<String> {
        let has = |tool: &Tool| which::which(tool.name).is_ok();
        let (tool, arguments): (_, &[&str]) = match self {
            // A schema may refer to others on the network.
            Self::Chart(_) => (&HELM, &["template", "release", "--skip-schema-validation"]),
            Self::Overlay(_) if !has(&KUSTOMIZE) && has(&KUBECTL) => (&KUBECTL, &["kustomize"]),
            Self::Overlay(_) => (&KUSTOMIZE, &["build"]),
        };
        let (runtime, scratch) = (sandbox.runtime(tool)?, files::scratch_folder()?);
        let mut confinement = sandbox.confinement(scratch.path())?;
        confinement.readable.extend(runtime.files());
        let launch = Launch::new(runtime.program, scratch.path()).env("GIT_ALLOW_PROTOCOL", "none");
        let control = Launch { confinement: Some(confinement.clone()), ..launch.clone() };

        let mut folder = files::absolute(&self.file().with_file_name("."));
        match self {
            Self::Chart(_) => {
                let copy = confinement.place_for_copy(&folder);
                chart::copy(&folder, &copy)?;
                folder = copy;
            }
            Self::Overlay(all) => confinement.readable.extend(files_of_overlay(all)?),
        }
        let launch =
            Launch { confinement: Some(confinement), ..launch.args(arguments).arg(folder) };
        let named = |error: Error| {
            error.of_handler(&printable(&files::tidy(&self.file()).to_string_lossy()))
        };
        let output = output_of(&launch, PATIENCE).map_err(named)?;
        if output.stdout.len() > MOST_MEBIBYTES << 20 {
            return Err(Error::unsuited(format!("it comes to more than {MOST_MEBIBYTES} MiB")));
        } else if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
        }

        // A tool that does not work says much the same as one that refuses its input.
        let words = printable(&Vec::from_iter(output.complaint().lines()).join(" "));
        if output.shows_shortage()
            || !output_of(&control.args(tool.question.arguments), PATIENCE)?.status.success()
        {
            bail!(
                "{} does not work here ({words}); put the real program first on the PATH",
                tool.name
            );
        }
        Err(Error::unsuited(words))
    }
}

/// The folders of the kustomizations, and whatever else they name.
fn files_of_overlay(all: &[Kustomization]) -> Result<Vec<PathBuf>> {
    if let Some(address) = all.iter().flat_map(|it| &it.remote).next() {
        return Err(Error::unsuited(format!("it needs {address}, and --render stays offline")));
    }
    let mut readable = Vec::new();
    for kustomization in all {
        let folder = kustomization.path.with_file_name(".");
        for path in [&folder].into_iter().chain(&kustomization.local) {
            boundary::check(path)?;
        }
        readable.extend(open_parts(&folder));
    }
    Ok(readable)
}

/// A folder, or its parts where git's own or what is withheld is somewhere in it. A link is then
/// left out, since the system would grant what it leads to.
fn open_parts(folder: &Path) -> Vec<PathBuf> {
    let (mut parts, mut is_whole) = (Vec::new(), true);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if path.ends_with(".git") || boundary::is_withheld(&path) {
            is_whole = false;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            let inner = open_parts(&path);
            is_whole &= inner == [path];
            parts.extend(inner);
        } else if entry.file_type().is_ok_and(|kind| kind.is_file()) {
            parts.push(path);
        }
    }
    if is_whole { vec![folder.to_owned()] } else { parts }
}
