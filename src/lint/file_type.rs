//! What a file's name says that it holds.

const TEMPLATE_EXTENSIONS: [&str; 6] = ["tpl", "tmpl", "gotmpl", "j2", "jinja", "jinja2"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FileType {
    Yaml,
    Json,
    /// Terraform's or Nomad's, or a template of that.
    Hcl,
    TerraformJson,
    /// Of YAML or JSON, or of something that its name does not say.
    Template,
    /// It has no extension, as a pipe has none.
    Unsaid,
    Other,
}

impl FileType {
    pub fn of(name: &str) -> Self {
        let Some((stem, extension)) = name.rsplit_once('.') else {
            return if name == "Kustomization" { Self::Yaml } else { Self::Unsaid };
        };
        match &*extension.to_ascii_lowercase() {
            // These are large, and speak of CPUs.
            _ if matches!(stem, "package-lock" | "npm-shrinkwrap" | "pnpm-lock") => Self::Other,
            "yaml" | "yml" => Self::Yaml,
            "json" if Self::is_terraform(stem) => Self::TerraformJson,
            "json" => Self::Json,
            "tf" | "tofu" | "hcl" | "nomad" | "job" => Self::Hcl,
            other if TEMPLATE_EXTENSIONS.contains(&other) && Self::of(stem) == Self::Hcl => {
                Self::Hcl
            }
            // CloudFormation's may be called anything, such as `app.prod.template`.
            "template" => Self::Template,
            other if TEMPLATE_EXTENSIONS.contains(&other) && Self::of(stem) != Self::Other => {
                Self::Template
            }
            _ => Self::Other,
        }
    }

    /// Whether a name is that of a file of a module of Terraform's or OpenTofu's.
    pub fn is_terraform(name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        let stem = name.strip_suffix(".json").unwrap_or(&name);
        stem.ends_with(".tf") || stem.ends_with(".tofu")
    }

    /// Whether a name ends as that of a template does.
    pub fn is_template(name: &str) -> bool {
        name.rsplit_once('.').is_some_and(|(_, extension)| TEMPLATE_EXTENSIONS.contains(&extension))
    }

    /// Whether such a file is read when its folder is named.
    pub fn is_looked_for(self) -> bool {
        !matches!(self, Self::Unsaid | Self::Other)
    }

    pub fn may_be_yaml(self) -> bool {
        matches!(self, Self::Yaml | Self::Unsaid)
    }
}
