//! `jinja:FILE_OR_TEMPLATE`: a template, under Ansible where that is installed.

use super::ansible;
use super::language::{Language, TargetKind};
use super::options::LoadOption::{Expr, Kwarg, Var, Vars};
use super::python::{self, Module};
use super::setup::{Setup, Start};
use crate::contract::Habits;
use crate::corpus::Takes;
use crate::error::Result;

pub(super) static LANGUAGE: Language = Language {
    // A template is given whatever YAML holds.
    habits: Habits { takes: Takes::Any, ..python::HABITS },
    split: |rest| Some((rest, "")),
    recipe: Some(ansible::RECIPE),
    target_kind,
    options: &[Expr, Kwarg, Var, Vars],
    ..Language::plain("jinja", "jinja:FILE_OR_TEMPLATE", prepare)
};

const LOADER: Module =
    Module { name: "millicore_jinja", source: include_str!("millicore_jinja.py") };

fn target_kind(target: &str) -> TargetKind {
    let is_inline = target.contains("{{") || target.contains("{%");
    if is_inline { TargetKind::Source } else { TargetKind::Path }
}

fn prepare(setup: &Setup) -> Result<Start> {
    setup.write("millicore_templar.py", include_str!("millicore_templar.py"))?;
    match target_kind(setup.target) {
        TargetKind::Source => python::start(setup, &LOADER, setup.target, None),
        _ => python::start(setup, &LOADER, &setup.target_path()?.to_string_lossy(), None),
    }
}
