//! `helm:CHART:TEMPLATE`: a named template, in a scratch copy of its chart that renders nothing else.

mod chart;
mod guess;
mod worker;

use std::env;
use std::time::Duration;

use regex_lite::Regex;

use super::essence::{Essence, Subject};
use super::language::{Control, Language};
use super::options::LoadOption::{Arg, Expr, Kwarg, Var, Vars};
use super::phrasing::Phrasing;
use super::setup::{Definition, Setup, Start};
use crate::chart::{HELM, files_of};
use crate::contract::Habits;
use crate::corpus::Takes;
use crate::error::{Context, Result};
use crate::files;
use crate::source::Syntax;
use crate::worker::{Launch, Runtime};
pub(crate) use worker::serve;

pub(super) static LANGUAGE: Language = Language {
    // A template is given whatever YAML holds.
    habits: Habits { takes: Takes::Any, answers_in_text: true, ..Habits::PLAIN },
    is_slow: true,
    syntax: Some(Syntax::Helm),
    guess: guess::shapes,
    phrasing: Phrasing {
        call: |name, arguments| format!("include {name:?} ({})", arguments.join(" ")),
        inputs: ["$value", "$other"],
        list: |item| format!("list {item}"),
        record: |entries| {
            let entry = |(key, value): &(&str, String)| match value.contains(' ') {
                true => format!(" {key:?} ({value})"),
                false => format!(" {key:?} {value}"),
            };
            format!("dict{}", String::from_iter(entries.iter().map(entry)))
        },
        ..Phrasing::PLAIN
    },
    recipe: Some(include_str!("../../../examples/recipes/helm/templates/_quantities.tpl")),
    options: &[Expr, Arg, Kwarg, Var, Vars],
    control: Some(Control {
        files: &[
            ("Chart.yaml", "apiVersion: v2\nname: a\nversion: 1.0.0"),
            ("templates/_a.tpl", "{{ define \"f\" }}{{ . }}{{ end }}"),
        ],
        spelling: "helm:.:f",
    }),
    essence,
    // A template may read any file of its chart.
    settings_files: &[""],
    ..Language::plain("helm", "helm:CHART:TEMPLATE", prepare)
};

/// Far above the CPU time that Helm takes to start and load a chart.
const OVERHEAD: Duration = Duration::from_millis(750);

fn prepare(setup: &Setup) -> Result<Start> {
    let helm = setup.runtime(&HELM)?;
    let chart = setup.target_path()?;
    if !chart.join("Chart.yaml").is_file() {
        return Err(setup.missing("that folder has no Chart.yaml; name the chart's folder"));
    }
    let copy = chart::quiet_copy(setup, &helm, &chart)?;
    setup.write("chart/templates/millicore.yaml", include_str!("driver.tpl"))?;
    let mut defined =
        setup.place.sources.locate(Syntax::Helm, &copy.templates, setup.name).into_iter();
    let definition = defined
        .find(|template| template.name == setup.name)
        .map(|template| Definition::of(&template));
    if let Some(expression) = &setup.options.expr {
        setup.write("chart/templates/_expr.tpl", &expression_template(expression))?;
    }
    let settings = setup.driver_settings("", None)?;
    let fixed = ["helm-worker".into(), helm.program.clone().into(), copy.folder.into(), settings];
    let program = env::current_exe().context("cannot find the millicore program")?;
    let launch = setup.launch(&Runtime { program, folders: helm.files() });
    let launch = Launch { overhead: OVERHEAD, ..launch.args(fixed).args(copy.unfetched) };
    Ok(Start::new(launch, definition))
}

/// All the files of the chart, and of the subcharts that are folders of the project.
fn essence(setup: &Setup, subject: &Subject) -> Result<Essence> {
    let (chart, mut essence) = (setup.target_path()?, Essence::default());
    let mut folders = vec![chart.clone()];
    let address = Regex::new(r#"file://([^\s"',}]+)"#).expect("a valid pattern");
    for list in ["Chart.yaml", "requirements.yaml"] {
        let text = files::read_text(&chart.join(list)).unwrap_or_default();
        folders.extend(address.captures_iter(&text).map(|it| files::tidy(&chart.join(&it[1]))));
    }
    for folder in folders.iter().filter(|folder| folder.is_dir()) {
        let paths = files_of(folder)?.into_iter().map(|file| folder.join(file));
        for file in paths.filter(|file| !files::is_inert(file)) {
            essence.add(subject.name_of(&file), files::read(&file)?);
        }
    }
    Ok(essence)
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
