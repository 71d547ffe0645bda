//! The charts and overlays among a run's files.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use crate::chart::chart_of;
use crate::document::read_all;
use crate::files;
use crate::lint::input::InputFile;
use crate::lint::kustomization::Kustomization;

pub(super) enum Unit {
    /// Its folder.
    Chart(PathBuf),
    /// It, and then each one that it builds on.
    Overlay(Vec<Kustomization>),
}

/// A subchart or a base is rendered as a part of what uses it.
pub(super) fn units(inputs: &[InputFile]) -> Vec<Unit> {
    let folder_of = |input: &InputFile| {
        let chart = chart_of(&input.path).filter(|_| input.is_named);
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
}
