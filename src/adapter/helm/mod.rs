//! `helm:CHART:TEMPLATE`: a named template, in a scratch copy of its chart that renders nothing else.

mod worker;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use super::language::Language;
use super::options::LoadOption::{Arg, Kwarg, Pick, Var, Vars};
use super::setup::{Definition, Setup, Start, files_in};
use crate::contract::Habits;
use crate::corpus::Takes;
use crate::error::{Context, Result};
use crate::worker::{Launch, PickSyntax};
pub(crate) use worker::serve;

pub(super) static LANGUAGE: Language = Language {
    // A template is given whatever YAML holds.
    habits: Habits { takes: Takes::Any, answers_in_text: true, ..Habits::PLAIN },
    is_slow: true,
    recipe: Some("helm/templates/_quantities.tpl"),
    options: &[Arg, Kwarg, Var, Vars, Pick],
    pick_syntax: PickSyntax::Go,
    ..Language::plain("helm", "helm:CHART:TEMPLATE", prepare)
};

const DEFINITION: &str = r#"define\s+["`]NAME["`]"#;
/// Far above the CPU time that Helm takes to start and load a chart.
const OVERHEAD: Duration = Duration::from_millis(750);

fn prepare(setup: &Setup) -> Result<Start> {
    let helm = setup.runtime("helm", "install Helm")?;
    let chart = setup.target_path()?;
    if !chart.join("Chart.yaml").is_file() {
        return Err(setup.missing("that folder has no Chart.yaml; name the chart's folder"));
    }
    let (copy, mut templates) = (setup.scratch.join("chart"), Vec::new());
    copy_chart(&chart, &copy, &mut templates)
        .context(format_args!("cannot copy {}", chart.display()))?;
    setup.write("chart/templates/millicore.yaml", include_str!("driver.tpl"))?;
    let launch = Launch {
        program: env::current_exe().context("cannot find the millicore program")?,
        arguments: vec!["helm-worker".into(), helm.into(), copy.into(), setup.driver_settings("")?],
        overhead: OVERHEAD,
        ..Launch::default()
    };
    Ok(Start { launch, definition: Definition::find(&templates, DEFINITION, setup.name) })
}

fn copy_chart(chart: &Path, copy: &Path, templates: &mut Vec<PathBuf>) -> io::Result<()> {
    fs::create_dir_all(copy.join("templates"))?;
    fs::create_dir_all(copy.join("charts"))?;
    // Helm refuses to render a library chart.
    let metadata = fs::read_to_string(chart.join("Chart.yaml"))?;
    let metadata: Vec<_> = metadata.lines().filter(|line| !line.starts_with("type:")).collect();
    fs::write(copy.join("Chart.yaml"), metadata.join("\n"))?;
    if chart.join("values.yaml").exists() {
        fs::copy(chart.join("values.yaml"), copy.join("values.yaml"))?;
    }
    for dependency in files_in(&chart.join("charts")) {
        let into = copy.join("charts").join(dependency.file_name().unwrap_or_default());
        if dependency.join("Chart.yaml").exists() {
            copy_chart(&dependency, &into, templates)?;
        } else if dependency.is_file() {
            fs::copy(&dependency, into)?;
        }
    }
    // Helm reads the definitions in a file whose name starts with `_`, and does not render it.
    let walk = ignore::WalkBuilder::new(chart.join("templates"))
        .standard_filters(false)
        .sort_by_file_name(Ord::cmp)
        .build();
    for file in walk.flatten().map(ignore::DirEntry::into_path).filter(|file| file.is_file()) {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if !name.starts_with('.') {
            fs::copy(&file, copy.join(format!("templates/_{}{name}", templates.len())))?;
            templates.push(file);
        }
    }
    Ok(())
}
