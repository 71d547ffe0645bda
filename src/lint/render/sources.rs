//! The files that a rendered document may have its values from.

use std::path::{Path, PathBuf};

use super::unit::Unit;
use crate::chart::chart_of;
use crate::files;

/// The first is named where no line holds the value. Of two that fit as well, the earlier counts.
pub(super) struct Sources {
    pub files: Vec<PathBuf>,
    /// Whether the first is a chart's template, and the rest are its values.
    pub is_template: bool,
    /// The name of the template's chart, if that is inside another. The outer one's values come first.
    pub subchart: Option<String>,
    /// The kustomization that was built.
    pub overlay: Option<PathBuf>,
}

impl Sources {
    pub fn of(unit: &Unit, document: &str) -> Self {
        match unit {
            Unit::Chart(folder) => {
                Self::in_chart(folder, template_of(document).unwrap_or_default())
            }
            Unit::Overlay(all) => {
                let files = all.iter().flat_map(|it| [&it.path].into_iter().chain(&it.local));
                Self {
                    files: files.filter(|it| it.is_file()).cloned().collect(),
                    is_template: false,
                    subchart: None,
                    overlay: Some(files::tidy(&unit.file())),
                }
            }
        }
    }

    /// `template` starts with the chart's name, as Helm prints it.
    pub fn in_chart(folder: &Path, template: &str) -> Self {
        let path = folder.join(template.split_once('/').map_or("", |(_, within)| within));
        // A subchart may be an archive, and then has no files to point at.
        let is_template = path.is_file() && !template.contains("..");
        let inner = chart_of(&path).filter(|it| *it != folder);
        let values = [folder].into_iter().chain(inner).map(|chart| chart.join("values.yaml"));
        let first = if is_template { path.clone() } else { folder.join("Chart.yaml") };
        let subchart = inner.and_then(Path::file_name).map(|it| it.to_string_lossy().into_owned());
        Self {
            files: [first].into_iter().chain(values).collect(),
            is_template,
            subchart,
            overlay: None,
        }
    }
}

/// What a document's `# Source:` line names.
pub(super) fn template_of(document: &str) -> Option<&str> {
    document.lines().take(3).find_map(|line| line.strip_prefix("# Source: ")).map(str::trim)
}
