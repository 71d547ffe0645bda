//! What `scan` and `lint` both know of Helm: where it is, and which files a chart has.

use std::fs;
use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;

use crate::error::{Context, Error, Result};
use crate::exclusion::excluded;
use crate::worker::{Question, Runtime, Tool};
use crate::{boundary, files};

pub(crate) const HELM: Tool = Tool {
    name: "helm",
    advice: "install Helm",
    question: Question { arguments: &["env", "HELM_BIN"], read: Runtime::on_first_line },
};

/// Helm's own limit on an unpacked chart.
const MOST_MEBIBYTES: u64 = 100;
/// Links can make a folder endless.
const MOST_ENTRIES: usize = 50_000;

/// The chart among whose templates a file is.
pub(crate) fn chart_of(file: &Path) -> Option<&Path> {
    let mut templates = file.ancestors().filter(|folder| folder.ends_with("templates"));
    templates.find_map(|folder| folder.parent().filter(|it| it.join("Chart.yaml").is_file()))
}

/// Whether a path is among the subcharts of some chart, which are often fetched and not tracked.
pub(crate) fn is_dependency(path: &Path) -> bool {
    let mut folders = path.ancestors().filter(|folder| folder.ends_with("charts"));
    folders.any(|folder| folder.with_file_name("Chart.yaml").is_file())
}

/// For a confined Helm, which may not read the repository.
pub(crate) fn copy(chart: &Path, to: &Path) -> Result<()> {
    for file in files_of(chart)? {
        files::write_scratch(&to.join(&file), files::read(&chart.join(&file))?)?;
    }
    Ok(())
}

/// From the chart's folder, in order. Links are followed as Helm follows them, up to the boundary.
pub(crate) fn files_of(chart: &Path) -> Result<Vec<PathBuf>> {
    boundary::check(chart)?;
    let (left_out, reading) = (helmignore(chart), format!("cannot read {}", chart.display()));
    let (mut found, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    let (mut entries, mut bytes) = (0, 0);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(chart.join(&folder)).context(&reading)? {
            let name = folder.join(entry.context(&reading)?.file_name());
            let path = chart.join(&name);
            let Ok(about) = fs::metadata(&path) else { continue };
            if name.ends_with(".git")
                || boundary::is_withheld(&path)
                || left_out.matched(&name, about.is_dir()).is_ignore()
            {
                continue;
            }
            boundary::check(&path)?;
            (entries, bytes) = (entries + 1, bytes + about.len());
            if entries > MOST_ENTRIES || bytes > MOST_MEBIBYTES << 20 {
                return Err(Error::unsuited(format!(
                    "the chart has more than {MOST_ENTRIES} files or {MOST_MEBIBYTES} MiB; add \
                     what Helm does not need to .helmignore"
                )));
            } else if about.is_dir() {
                folders.push(name);
            } else if about.is_file() {
                found.push(name);
            }
        }
    }
    found.sort();
    Ok(found)
}

/// Helm applies it again to the copy, so a line that cannot be read here costs only time.
fn helmignore(chart: &Path) -> Gitignore {
    let text = files::read_text(&chart.join(".helmignore")).unwrap_or_default();
    let lines: Vec<String> = text.lines().map(String::from).collect();
    excluded(&lines, chart).unwrap_or_else(|_| Gitignore::empty())
}
