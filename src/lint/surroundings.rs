//! What a file's name and its neighbours say of it.

use std::path::{Path, PathBuf};

use super::file_type::FileType;
use super::formats::Audience;
use super::kustomization::Role;
use super::signs;
use crate::chart::chart_of;
use crate::contract::Severity;
use crate::files;

#[derive(Clone, Default)]
pub(super) struct Surroundings {
    /// `None` for a text that comes from no file.
    pub path: Option<PathBuf>,
    /// Whether the user named it, and not a folder that holds it.
    pub is_named: bool,
    /// If kustomize reads it before kubectl does.
    pub kustomized: Option<Role>,
}

impl Surroundings {
    /// Whether it is among a chart's templates.
    pub fn is_in_chart(&self) -> bool {
        self.path.as_ref().is_some_and(|path| chart_of(&files::absolute(path)).is_some())
    }

    pub fn is_values(&self) -> bool {
        let name = self.name();
        name.starts_with("values") || name.contains("values.")
    }

    pub fn audience(&self, text: &str) -> Audience {
        let path = self.path.as_deref().unwrap_or(Path::new(""));
        // A chart keeps values for its tests in folders such as `ci`.
        let is_charts = || {
            files::absolute(path)
                .ancestors()
                .skip(1)
                .take(4)
                .any(|it| it.join("Chart.yaml").is_file())
        };
        if self.is_values() || (self.path.is_some() && is_charts()) {
            Audience::Kubernetes
        } else if signs::mentions_kubernetes(text) {
            Audience::Nearby
        } else {
            Audience::Unknown
        }
    }

    pub fn has_compose_name(&self) -> bool {
        let name = self.name();
        self.file_type().may_be_yaml()
            && (name.starts_with("compose.") || name.starts_with("docker-compose"))
    }

    /// Whether it is parsed even with no sign of a quantity.
    pub fn is_always_read(&self) -> bool {
        self.has_compose_name() || (self.is_named && self.file_type().may_be_yaml())
    }

    /// How bad it is that the file does not parse. `None` means that it is some other tool's.
    pub fn severity_if_broken(&self, text: &str) -> Option<Severity> {
        let is_charts_own = || {
            self.is_values()
                && self.path.as_ref().is_some_and(|it| it.with_file_name("Chart.yaml").is_file())
        };
        let is_manifest = match self.file_type() {
            _ if self.name() == "Chart.yaml" => false,
            FileType::Template | FileType::Hcl | FileType::TerraformJson | FileType::Other => {
                signs::is_cloudformation(text)
            }
            _ => signs::is_manifest(text) || self.has_compose_name() || is_charts_own(),
        };
        if is_manifest {
            Some(Severity::Error)
        } else {
            (self.file_type().may_be_yaml() && signs::has_resources(text))
                .then_some(Severity::Warning)
        }
    }

    fn name(&self) -> &str {
        self.path
            .as_deref()
            .and_then(Path::file_name)
            .and_then(|it| it.to_str())
            .unwrap_or_default()
    }

    pub fn file_type(&self) -> FileType {
        FileType::of(self.name())
    }
}
