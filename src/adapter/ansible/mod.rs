//! `ansible:FILE:FILTER`: a filter plugin, called without the templar around it.

use super::language::Language;
use super::options::LoadOption::{Arg, Expr, Kwarg};
use super::python::{self, Module};
use super::setup::{NAMED_FUNCTION, Setup, Start};
use crate::contract::Habits;
use crate::corpus::Takes;
use crate::error::Result;

pub(super) static LANGUAGE: Language = Language {
    // A filter is given whatever YAML holds.
    habits: Habits { takes: Takes::Any, refusal_class: Some("AnsibleError"), ..python::HABITS },
    recipe: Some(RECIPE),
    options: &[Expr, Arg, Kwarg],
    lifted_as: Some(&python::LANGUAGE),
    phrasing: python::PHRASING,
    call_with_arguments: Some(|setup| setup.plain_call(NAMED_FUNCTION, None)),
    ..Language::plain("ansible", "ansible:FILE:FILTER", prepare)
};

/// Python's handlers as a file for `filter_plugins/`, which is also the way for a template.
pub(super) const RECIPE: &str = concat!(
    include_str!("../../../examples/recipes/python/quantities.py"),
    r#"

def as_filter(handler):
    """Ansible takes any exception but its own for a fault of the filter's."""
    from ansible.errors import AnsibleFilterError

    def refusing(value):
        try:
            return handler(value)
        except ValueError as error:
            raise AnsibleFilterError(str(error)) from error

    return refusing


class FilterModule:
    """Save this file in filter_plugins/, and write {{ limit | memory_bytes }}."""

    def filters(self) -> dict:
        return {
            "cpu_millicores": as_filter(cpu_millicores),
            "memory_bytes": as_filter(memory_bytes),
        }
"#
);

const LOADER: Module =
    Module { name: "millicore_ansible", source: include_str!("millicore_ansible.py") };

fn prepare(setup: &Setup) -> Result<Start> {
    python::start(setup, &LOADER, &setup.target_path()?.to_string_lossy(), None)
}
