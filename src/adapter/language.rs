//! The languages, and how their handlers differ.

use super::shell;
use crate::corpus::{Takes, Value};
use crate::named::named_enum;

named_enum! {
    pub(crate) enum Language {
        Python = "python",
        Ansible = "ansible",
        Jinja = "jinja",
        Node = "node",
        Go = "go",
        Helm = "helm",
        Shell = "shell",
        Exec = "exec",
    }
}

impl Language {
    pub(super) fn form(self) -> &'static str {
        match self {
            Self::Python => "python:FILE_OR_MODULE:NAME",
            Self::Ansible => "ansible:FILE:FILTER",
            Self::Jinja => "jinja:FILE_OR_TEMPLATE",
            Self::Node => "node:FILE_OR_PACKAGE:NAME",
            Self::Go => "go:DIR:NAME",
            Self::Helm => "helm:CHART:TEMPLATE",
            Self::Shell => "shell:FILE:NAME",
            Self::Exec => "exec:COMMAND",
        }
    }

    /// Templates and filters are given whatever YAML holds.
    pub fn takes(self) -> Takes {
        if matches!(self, Self::Ansible | Self::Jinja | Self::Helm) {
            Takes::Any
        } else {
            Takes::String
        }
    }

    /// The only exception that is a refusal, where the language has one for the purpose.
    pub fn refusal_class(self) -> Option<&'static str> {
        (self == Self::Ansible).then_some("AnsibleError")
    }

    /// Whether a handler can answer with nothing but text.
    pub fn is_untyped(self) -> bool {
        matches!(self, Self::Helm | Self::Shell)
    }

    /// Whether a built-in or generated input can be put to a handler at all.
    pub fn can_carry(self, input: &Value) -> bool {
        self != Self::Shell || shell::can_carry(input)
    }

    /// The file of correct handlers in `examples/recipes/`.
    pub fn recipe(self) -> Option<&'static str> {
        match self {
            Self::Python | Self::Ansible => Some("python/quantities.py"),
            Self::Node => Some("javascript/quantities.mjs"),
            Self::Go => Some("go/quantities.go"),
            Self::Helm => Some("helm/templates/_quantities.tpl"),
            _ => None,
        }
    }
}
