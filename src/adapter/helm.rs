//! `helm:CHART:TEMPLATE`: a named template, in a scratch copy of its chart that renders nothing else.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use super::setup::{Setup, files_in};
use crate::error::{Context, Result};
use crate::worker::Launch;

/// Far above the CPU time that Helm takes to start and load a chart.
const OVERHEAD: Duration = Duration::from_millis(750);

pub(super) fn launch(setup: &mut Setup) -> Result<Launch> {
    let helm = setup.runtime("helm", "install Helm")?;
    let chart = setup.target()?;
    if !chart.join("Chart.yaml").is_file() {
        return Err(setup.missing("that folder has no Chart.yaml; name the chart's folder"));
    }
    let (copy, mut templates) = (setup.scratch.join("chart"), Vec::new());
    copy_chart(&chart, &copy, &mut templates)
        .context(format_args!("cannot copy {}", chart.display()))?;
    setup.find_definition(templates, r#"define\s+["`]NAME["`]"#);
    setup.write("chart/templates/millicore.yaml", include_str!("drivers/driver.tpl"))?;
    Ok(Launch {
        program: env::current_exe().context("cannot find the millicore program")?,
        arguments: vec!["helm-worker".into(), helm.into(), copy.into(), setup.settings("")],
        overhead: OVERHEAD,
        ..Launch::default()
    })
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
