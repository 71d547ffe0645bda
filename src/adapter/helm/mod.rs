//! `helm:CHART:TEMPLATE`: a named template, in a scratch copy of its chart that renders nothing else.

mod chart;
mod worker;

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use super::language::Language;
use super::options::LoadOption::{Arg, Expr, Kwarg, Var, Vars};
use super::setup::{Definition, Setup, Start};
use crate::contract::Habits;
use crate::corpus::Takes;
use crate::error::{Context, Result};
use crate::source::{self, Survey};
use crate::worker::{Launch, PickSyntax};
pub(crate) use worker::serve;

pub(super) static LANGUAGE: Language = Language {
    // A template is given whatever YAML holds.
    habits: Habits { takes: Takes::Any, answers_in_text: true, ..Habits::PLAIN },
    is_slow: true,
    extensions: &["tpl", "yaml", "yml"],
    recipe: Some(include_str!("../../../examples/recipes/helm/templates/_quantities.tpl")),
    options: &[Expr, Arg, Kwarg, Var, Vars],
    pick_syntax: PickSyntax::Go,
    ..Language::plain("helm", "helm:CHART:TEMPLATE", prepare)
};

/// Far above the CPU time that Helm takes to start and load a chart.
const OVERHEAD: Duration = Duration::from_millis(750);

fn prepare(setup: &Setup) -> Result<Start> {
    let helm = setup.runtime("helm", "install Helm")?;
    let chart = setup.target_path()?;
    if !chart.join("Chart.yaml").is_file() {
        return Err(setup.missing("that folder has no Chart.yaml; name the chart's folder"));
    }
    let copy = chart::quiet_copy(setup, &helm, &chart)?;
    setup.write("chart/templates/millicore.yaml", include_str!("driver.tpl"))?;
    let definition = definition(&copy.templates, setup.name);
    if let Some(expression) = &setup.options.expr {
        setup.write("chart/templates/_expr.tpl", &expression_template(expression))?;
    }
    let settings = setup.driver_settings("", None)?;
    let fixed = ["helm-worker".into(), helm.into(), copy.folder.into(), settings];
    let unfetched = copy.unfetched.into_iter().map(Into::into);
    let launch = Launch {
        program: env::current_exe().context("cannot find the millicore program")?,
        arguments: fixed.into_iter().chain(unfetched).collect(),
        overhead: OVERHEAD,
        ..Launch::default()
    };
    Ok(Start::new(launch, definition))
}

/// A pipeline, or a whole template if it has braces of its own.
fn expression_template(expression: &str) -> String {
    let body = if expression.contains("{{") {
        expression.to_owned()
    } else {
        format!("{{{{ {expression} }}}}")
    };
    let inputs = "{{ $value := .millicoreValue }}{{ $other := .millicoreOther }}";
    format!("{{{{ define \"millicore.expr\" }}}}{inputs}{body}{{{{ end }}}}")
}

fn definition(templates: &[PathBuf], name: &str) -> Option<Definition> {
    templates.iter().find_map(|file| {
        let text = source::read(file).ok().filter(|text| text.contains(name))?;
        let defined = Survey::of_templates(file, &text).functions;
        defined.iter().find(|template| template.name == name).map(Definition::of)
    })
}
