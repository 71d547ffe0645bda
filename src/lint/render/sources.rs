//! The files that a rendered document may have its values from.

use std::path::{Path, PathBuf};

use super::unit::Unit;
use crate::files;

/// The first is named where no line holds the value. Of two that fit as well, the earlier counts.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sources {
    pub files: Vec<PathBuf>,
    /// Whether the first is a chart's template, and the rest are its values.
    pub is_template: bool,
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
                }
            }
        }
    }

    /// `template` starts with the chart's name, as Helm prints it.
    pub fn in_chart(folder: &Path, template: &str) -> Self {
        let path = folder.join(template.split_once('/').map_or("", |(_, within)| within));
        // A subchart may be an archive, and then has no files to point at.
        let is_template = path.is_file() && !template.contains("..");
        let charts = [folder].into_iter().chain(files::chart_of(&path).filter(|it| *it != folder));
        let values = charts.map(|chart| chart.join("values.yaml")).filter(|it| it.is_file());
        let first = if is_template { path.clone() } else { folder.join("Chart.yaml") };
        Self { files: [first].into_iter().chain(values).collect(), is_template }
    }
}

/// What a document's `# Source:` line names.
pub(super) fn template_of(document: &str) -> Option<&str> {
    document.lines().take(3).find_map(|line| line.strip_prefix("# Source: ")).map(str::trim)
}
