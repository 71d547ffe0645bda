//! Makes a copy of a chart that has all its definitions, values and files, and renders nothing.
//!
//! `helm package` decides what the chart consists of, so `.helmignore`, links and packed subcharts
//! mean exactly what they do to Helm.

use std::io::{self, Read};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use flate2::read::GzDecoder;

use crate::adapter::compiler::{self, LONG_BUILD};
use crate::adapter::setup::{Setup, files_in};
use crate::chart::copy;
use crate::error::{Context, Error, Obstacle, Result};
use crate::files::stays_within;
use crate::printable::printable;
use crate::worker::Runtime;

/// The scratch folder that looks like the chart, with all its dependencies.
const COMPLETE: &str = "complete";

pub(super) struct QuietCopy {
    pub folder: PathBuf,
    /// The chart's own template files. Of two that define one name, Helm uses the earlier.
    pub templates: Vec<PathBuf>,
    /// The dependencies that are not there, for which empty charts stand in.
    pub unfetched: Vec<String>,
}

/// A line of `helm dependency list`.
struct Dependency {
    name: String,
    repository: String,
    is_missing: bool,
}

pub(super) fn quiet_copy(setup: &Setup, helm: &Runtime, chart: &Path) -> Result<QuietCopy> {
    let [complete, packed, folder] = [COMPLETE, "packed", "chart"].map(|it| setup.scratch.join(it));
    let copying = || format!("cannot copy {}", chart.display());
    if setup.place.is_scanned() {
        copy(chart, &complete)?;
        fs::create_dir_all(complete.join("charts")).context(copying())?;
    } else {
        link_entries(chart, &complete).context(copying())?;
    }
    let mut unfetched = Vec::new();
    for dependency in dependencies(setup, helm, &complete)? {
        // What was packed from a folder of the project is today's code, on both sides of --base.
        let is_compared = setup.place.mirror.is_some();
        let own = dependency.repository.strip_prefix("file://").map(|path| chart.join(path));
        let own = own.filter(|path| path.join("Chart.yaml").is_file());
        match own {
            Some(source) if dependency.is_missing || is_compared => {
                use_folder(setup, [chart, &complete], &dependency.name, &source)?;
            }
            None if dependency.is_missing => {
                stand_in(&complete, &dependency.name).context(copying())?;
                unfetched.push(dependency.name);
            }
            _ => {}
        }
    }
    run(setup, helm, &["package".as_ref(), &complete, "--destination".as_ref(), &packed])?;
    let mut templates = Vec::new();
    for archive in files_in(&packed) {
        templates = unpack_quietly(&archive, &folder).context(copying())?;
    }
    // Helm reads deep files first and then goes backwards by name, and the last definition stays.
    templates.sort_by_key(|path| (path.components().count(), path.to_string_lossy().into_owned()));
    let way_back = if setup.place.is_scanned() { chart } else { &complete };
    let originals = templates.iter().filter_map(|path| way_back.join(path).canonicalize().ok());
    let templates = originals.collect();
    Ok(QuietCopy { folder, templates, unfetched })
}

/// Makes a folder that looks like the chart, and in whose `charts` we may write.
fn link_entries(chart: &Path, complete: &Path) -> io::Result<()> {
    fs::create_dir_all(complete.join("charts"))?;
    for entry in files_in(chart).into_iter().chain(files_in(&chart.join("charts"))) {
        let relative = entry.strip_prefix(chart).unwrap_or(&entry);
        if relative != Path::new("charts") && relative != Path::new(".git") {
            symlink(&entry, complete.join(relative))?;
        }
    }
    Ok(())
}

fn dependencies(setup: &Setup, helm: &Runtime, chart: &Path) -> Result<Vec<Dependency>> {
    let declares =
        |file| fs::read_to_string(chart.join(file)).is_ok_and(|it| it.contains("dependencies"));
    if !declares("Chart.yaml") && !declares("requirements.yaml") {
        return Ok(Vec::new());
    }
    let [verb, list, width] = ["dependency", "list", "--max-col-width=9999"].map(Path::new);
    let table = run(setup, helm, &[verb, list, width, chart])?;
    let dependency = |line: &str| match line.split('\t').map(str::trim).collect::<Vec<_>>()[..] {
        [name, _, repository, status] if !name.contains('/') => Some(Dependency {
            name: name.to_owned(),
            repository: repository.to_owned(),
            is_missing: status == "missing",
        }),
        _ => None,
    };
    Ok(table.lines().skip(1).filter_map(dependency).collect())
}

/// Puts a dependency's own folder in place of its archives.
fn use_folder(
    setup: &Setup,
    [chart, complete]: [&Path; 2],
    name: &str,
    source: &Path,
) -> Result<()> {
    let copying = format!("cannot copy {}", source.display());
    let charts = complete.join("charts");
    for entry in files_in(&charts) {
        let file = entry.file_name().unwrap_or_default().to_string_lossy();
        let version =
            file.strip_prefix(name).and_then(|it| it.strip_prefix('-')?.strip_suffix(".tgz"));
        if version.is_some_and(|it| it.trim_start_matches('v').starts_with(char::is_numeric)) {
            fs::remove_file(&entry).context(&copying)?;
        }
    }
    let source = source.canonicalize().context(&copying)?;
    let is_it = |path: &PathBuf| path.canonicalize().is_ok_and(|it| it == source);
    if files_in(&chart.join("charts")).iter().any(is_it) || charts.join(name).exists() {
        Ok(())
    } else if setup.place.is_scanned() {
        copy(&source, &charts.join(name))
    } else {
        symlink(source, charts.join(name)).context(copying)
    }
}

/// Helm refuses a chart that lacks a dependency, even one that the template does not use.
fn stand_in(complete: &Path, name: &str) -> io::Result<()> {
    let folder = complete.join("charts").join(name);
    // Under two aliases it is listed twice. Anything else there is a link to the user's files.
    if folder.symlink_metadata().is_ok() {
        return Ok(());
    }
    fs::create_dir(&folder)?;
    let metadata = serde_json::json!({"apiVersion": "v2", "name": name, "version": "0.0.0"});
    fs::write(folder.join("Chart.yaml"), metadata.to_string())
}

/// Writes out a packed chart, and gives the paths that its templates had.
fn unpack_quietly(archive: &Path, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut templates, mut libraries) = (Vec::new(), Vec::new());
    let mut old_names = String::new();
    fs::create_dir_all(folder.join("templates"))?;
    for entry in tar::Archive::new(GzDecoder::new(fs::File::open(archive)?)).entries()? {
        let (mut entry, mut bytes) = (entry?, Vec::new());
        let packed = entry.path()?.into_owned();
        let mut path: PathBuf = packed.components().skip(1).collect();
        if !stays_within(&path) {
            return Err(io::Error::other("its name leads out of its archive"));
        }
        entry.read_to_end(&mut bytes)?;
        let (chart, inside) = split_at_subchart(&path);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if inside == Path::new("values.schema.json") {
            // It would refuse the driver's own values.
            continue;
        } else if inside == Path::new("Chart.yaml") {
            // Helm has written it, with each top-level key at the start of a line.
            let text = String::from_utf8_lossy(&bytes).into_owned();
            if chart.as_os_str().is_empty() {
                // Helm renders no library, and no chart for a Kubernetes other than its own.
                let is_kept =
                    |line: &&str| !line.starts_with("type:") && !line.starts_with("kubeVersion:");
                bytes = text.lines().filter(is_kept).collect::<Vec<_>>().join("\n").into();
            } else if text.lines().any(|line| line == "type: library") {
                libraries.push(chart);
            }
        } else if inside.starts_with("templates") {
            if libraries.contains(&chart) && !name.starts_with('_') {
                continue;
            }
            templates.push(path.clone());
            // Helm does not render a file whose name starts so. All get it, to keep their order.
            path.set_file_name(format!("_{name}"));
            // A file can be included by its path.
            let [old, new] = [packed.clone(), packed.with_file_name(format!("_{name}"))]
                .map(|it| serde_json::Value::from(it.to_string_lossy()));
            if !name.starts_with('_') {
                old_names +=
                    &format!("{{{{ define {old} }}}}{{{{ include {new} . }}}}{{{{ end }}}}\n");
            }
        }
        let file = folder.join(path);
        fs::create_dir_all(file.with_file_name(""))?;
        fs::write(file, bytes)?;
    }
    fs::write(folder.join("templates/_millicore.tpl"), old_names)?;
    Ok(templates)
}

/// The innermost chart that a path is in, and the rest of the path.
fn split_at_subchart(path: &Path) -> (PathBuf, PathBuf) {
    let parts: Vec<_> = path.iter().collect();
    let starts = iter::successors(Some(0), |at| {
        (parts.len() > at + 2 && parts[*at] == "charts").then_some(at + 2)
    });
    let (chart, inside) = parts.split_at(starts.last().unwrap_or(0));
    (chart.iter().collect(), inside.iter().collect())
}

fn run(setup: &Setup, helm: &Runtime, arguments: &[&Path]) -> Result<String> {
    let mut launch = setup.launch(helm).args(arguments).env("KUBECONFIG", "/dev/null");
    if !setup.place.is_scanned() {
        // A shim picks the same version there as it does for the worker.
        launch.directory = setup.place.directory.clone();
    }
    compiler::run(setup, &launch, LONG_BUILD)?.map_err(|words| {
        let words = words.rsplit_once("Error: ").map_or(&*words, |(_, error)| error);
        let words = words.replace(&*setup.scratch.join(COMPLETE).to_string_lossy(), setup.target);
        let message = format!("{} did not load: {}", setup.spelling, printable(&words));
        Error::Obstructed(message, Obstacle::DoesNotLoad(words))
    })
}
