//! Who reads a field, and how sure that is.

use crate::document::Schema;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::lint) enum Platform {
    Kubernetes,
    EcsApi,
    /// That of Batch or Lambda.
    AwsApi,
    CloudFormation,
    Ansible,
    Compose,
    Terraform,
    /// JSON that Terraform's provider decodes, with none of Terraform's conversions.
    TerraformJson,
    Nomad,
    /// A job as Nomad's API takes it.
    NomadApi,
    /// Whatever runs in a container, and has a dialect of its own.
    Program,
}

/// Why a fault may never reach the platform, and so is only a warning.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::lint) enum Doubt {
    /// It holds only while a variable or a parameter keeps its default.
    Default,
    /// Another Compose file gives the key a new value.
    Replaced,
    /// It holds only if the Compose files are merged as their names suggest.
    Merging,
    /// Only the names around it say that it is a quantity.
    ByName,
    /// It is in a template that was not rendered.
    InTemplate,
    /// It is in a document inside a string, whose reader is not known.
    InString,
    /// It is in a resource of a module, which a `count` or a `for_each` may leave out.
    Counted,
}

impl Platform {
    pub fn schema(self) -> Schema {
        match self {
            Self::Kubernetes => Schema::GoVersion2,
            Self::Compose
            | Self::Terraform
            | Self::TerraformJson
            | Self::Nomad
            | Self::NomadApi => Schema::GoVersion3,
            _ => Schema::Python,
        }
    }

    /// Whether a key of the facts is written so on this platform.
    pub fn spells(self, key: &str, written: &str) -> bool {
        match (self, key.as_bytes(), written.as_bytes()) {
            (Self::CloudFormation, [first, rest @ ..], [initial, tail @ ..]) => {
                *initial == first.to_ascii_uppercase() && rest == tail
            }
            (Self::AwsApi | Self::TerraformJson | Self::NomadApi, ..) => {
                key.eq_ignore_ascii_case(written)
            }
            (Self::Terraform, ..) => {
                let letters = written.bytes().filter(|letter| *letter != b'_');
                letters.eq(key.bytes().map(|letter| letter.to_ascii_lowercase()))
            }
            _ => key == written,
        }
    }

    /// Whether it takes a number and its text alike.
    pub fn converts(self) -> bool {
        matches!(self, Self::CloudFormation | Self::Terraform | Self::Nomad)
    }

    /// What happens to a faulty value, as a clause.
    pub fn refusal(self) -> &'static str {
        match self {
            Self::Kubernetes => "Kubernetes refuses the object.",
            Self::EcsApi => "the ECS API refuses the request.",
            Self::CloudFormation => "CloudFormation fails when it creates the resource.",
            Self::Ansible => "the task fails when it calls the ECS API.",
            Self::Compose => "Compose refuses the file.",
            Self::AwsApi => "AWS refuses the request.",
            Self::Terraform | Self::TerraformJson => {
                "Terraform fails when it plans or applies the resource."
            }
            Self::Nomad | Self::NomadApi => "Nomad refuses the job.",
            Self::Program => "the program that reads it refuses it.",
        }
    }

    /// What is said of a value that is out of range and passes all the same.
    pub fn lenience(self) -> &'static str {
        match self {
            Self::Compose => "Compose does not check it, and leaves it to the engine.",
            Self::Kubernetes => "Kubernetes does not check the sign here.",
            _ => "The platform does not check it here.",
        }
    }
}

impl Doubt {
    /// What is said before the platform's answer.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            Self::Default => None,
            Self::ByName => Some("By its name this is a quantity. If it is passed on as one,"),
            Self::InTemplate => Some("If the template renders it as it stands,"),
            Self::InString => Some("If the document in this string is applied,"),
            Self::Counted => Some("If the module makes this,"),
            Self::Replaced => Some("An override replaces this value. Without that,"),
            Self::Merging => Some("Unless it is merged with a file that settles this,"),
        }
    }
}
