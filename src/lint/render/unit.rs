//! The charts and overlays among a run's files, and the commands that render them.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::document::read_all;
use crate::error::{Context, Result, bail};
use crate::files;
use crate::lint::input::InputFile;
use crate::lint::kustomization::Kustomization;
use crate::worker::{Launch, output_of};

const PATIENCE: Duration = Duration::from_secs(120);
const MOST_MEBIBYTES: usize = 64;

pub(super) enum Unit {
    /// Its folder.
    Chart(PathBuf),
    /// It, and then each one that it builds on.
    Overlay(Vec<Kustomization>),
}

/// A subchart or a base is rendered as a part of what uses it.
pub(super) fn units(inputs: &[InputFile]) -> Vec<Unit> {
    let folder_of = |input: &InputFile| {
        let chart = files::chart_of(&input.path).filter(|_| input.is_named);
        chart.map_or(input.path.with_file_name(""), Path::to_owned)
    };
    let folders: BTreeSet<PathBuf> =
        inputs.iter().filter(|it| !it.is_pipe()).map(folder_of).collect();
    let is_subchart = |folder: &Path| {
        let parent = folder.parent().filter(|it| it.ends_with("charts")).and_then(Path::parent);
        parent.is_some_and(|it| folders.contains(it) && it.join("Chart.yaml").is_file())
    };
    let is_installable = |folder: &&PathBuf| {
        folder.join("Chart.yaml").is_file()
            && !is_subchart(folder)
            && chart_fact(folder, "type").as_deref() != Some("library")
    };
    let charts = folders.iter().filter(is_installable).cloned().map(Unit::Chart);

    let all: Vec<_> =
        folders.iter().filter_map(|folder| Kustomization::in_folder(folder)).collect();
    let used: HashSet<PathBuf> =
        all.iter().flat_map(|it| &it.local).map(|it| files::absolute(it)).collect();
    let is_top = |it: &Kustomization| {
        !it.is_part && !used.contains(&files::absolute(&it.path.with_file_name(".")))
    };
    charts.chain(all.into_iter().filter(is_top).map(with_bases)).collect()
}

/// A text at the top of a chart's `Chart.yaml`.
pub(super) fn chart_fact(folder: &Path, key: &str) -> Option<String> {
    let text = files::read_text(&folder.join("Chart.yaml")).ok()?;
    read_all(&text).iter().find_map(|it| it.root().text_of(key)).map(String::from)
}

fn with_bases(top: Kustomization) -> Unit {
    let mut seen = HashSet::from([top.path.canonicalize().ok()]);
    let (mut all, mut done) = (vec![top], 0);
    while let Some(next) = all.get(done) {
        let bases: Vec<_> =
            next.local.iter().filter_map(|it| Kustomization::in_folder(it)).collect();
        all.extend(bases.into_iter().filter(|it| seen.insert(it.path.canonicalize().ok())));
        done += 1;
    }
    Unit::Overlay(all)
}

impl Unit {
    /// The file that stands for it.
    pub fn file(&self) -> PathBuf {
        match self {
            Self::Chart(folder) => folder.join("Chart.yaml"),
            Self::Overlay(all) => all[0].path.clone(),
        }
    }

    /// The program that renders it, and that program's first arguments.
    pub fn tool(&self) -> Result<(PathBuf, &'static [&'static str])> {
        let (choices, name): (&[(_, &'static [_])], _) = match self {
            // A schema may refer to others on the network.
            Self::Chart(_) => {
                (&[("helm", &["template", "release", "--skip-schema-validation"])], "helm")
            }
            Self::Overlay(_) => {
                (&[("kustomize", &["build"]), ("kubectl", &["kustomize"])], "kustomize or kubectl")
            }
        };
        match choices
            .iter()
            .find_map(|(program, arguments)| Some((which::which(program).ok()?, *arguments)))
        {
            Some(tool) => Ok(tool),
            None => bail!("--render needs {name} on the PATH; install it, or leave --render out"),
        }
    }

    /// The tool gets none of the user's environment, so it knows of no cluster.
    pub fn render(&self) -> Result<String> {
        if let Self::Overlay(all) = self
            && let Some(address) = all.iter().flat_map(|it| &it.remote).next()
        {
            bail!("it needs {address}, and --render stays offline");
        }
        let (program, arguments) = self.tool()?;
        let scratch = tempfile::Builder::new().prefix("millicore-render-").tempdir();
        let scratch = scratch.context("cannot make a scratch folder")?;
        let folder = files::absolute(&self.file().with_file_name("."));
        let launch = Launch {
            name: program.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            arguments: arguments.iter().map(OsString::from).chain([folder.into()]).collect(),
            program: files::absolute(&program),
            environment: vec![("GIT_ALLOW_PROTOCOL".into(), "none".into())],
            directory: scratch.path().to_owned(),
            confined_to: Some(scratch.path().to_owned()),
            ..Launch::default()
        };
        files::decode(&self.file(), &output_of(&launch, PATIENCE, MOST_MEBIBYTES)?)
    }
}
