//! Lends the copy of a revision the dependencies that are installed in the working tree, but never
//! the project's own code: that would make both sides run the same.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde_json::Value as Json;

use crate::adapter::Mirror;

const NODE_MODULES: &str = "node_modules";
/// Installed dependencies, which git ignores and a handler needs.
const FOLDERS: [&str; 5] = [NODE_MODULES, ".venv", "venv", "vendor", "charts"];
/// How a `package.json` names a dependency that is a folder of the project.
const LOCAL_PREFIXES: [&str; 3] = ["file:", "link:", "workspace:"];

pub(super) fn share(mirror: &Mirror, sources: &[PathBuf], untracked: &[PathBuf]) -> io::Result<()> {
    let own_packages = own_packages(mirror, sources);
    for entry in untracked {
        // Collecting drops the slash that git puts after a folder.
        let entry: PathBuf = entry.components().collect();
        let (from, to) = (mirror.tree.join(&entry), mirror.copy.join(&entry));
        // The revision has no use for it, or has its own.
        if !to.parent().is_some_and(Path::is_dir) || to.symlink_metadata().is_ok() {
            continue;
        }
        let is_packed_chart =
            entry.extension() == Some("tgz".as_ref()) && entry.parent().is_some_and(is_named);
        if entry.ends_with(NODE_MODULES) && from.is_dir() {
            share_packages(mirror, &own_packages, &from, &to, "")?;
        } else if is_named(&entry) || is_packed_chart {
            symlink(from, to)?;
        }
    }
    Ok(())
}

fn is_named(path: &Path) -> bool {
    FOLDERS.iter().any(|name| path.file_name() == Some(OsStr::new(name)))
}

/// Links each package singly, so that those of the project can lead into the copy.
fn share_packages(
    mirror: &Mirror,
    own_packages: &HashMap<String, PathBuf>,
    from: &Path,
    to: &Path,
    scope: &str,
) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let name = format!("{scope}{}", entry.file_name().to_string_lossy());
        let (installed, link) = (entry.path(), to.join(entry.file_name()));
        if scope.is_empty() && name.starts_with('@') && installed.is_dir() {
            share_packages(mirror, own_packages, &installed, &link, &format!("{name}/"))?;
            continue;
        }
        let is_source = |path: &PathBuf| !path.iter().any(|part| part == NODE_MODULES);
        let linked_source = mirror.counterpart(&installed).filter(is_source);
        symlink(own_packages.get(&name).cloned().or(linked_source).unwrap_or(installed), link)?;
    }
    Ok(())
}

/// The revision's packages that its others depend on, by name. An installer may have copied them.
fn own_packages(mirror: &Mirror, sources: &[PathBuf]) -> HashMap<String, PathBuf> {
    let (mut folders, mut local) = (HashMap::new(), HashSet::new());
    let manifests = sources.iter().filter(|source| source.ends_with("package.json"));
    for file in manifests.map(|source| mirror.copy.join(source)).filter(|it| !it.is_symlink()) {
        let Ok(manifest) = serde_json::from_slice::<Json>(&fs::read(&file).unwrap_or_default())
        else {
            continue;
        };
        if let Some(name) = manifest["name"].as_str() {
            folders.entry(name.to_owned()).or_insert(file.with_file_name(""));
        }
        let lists = ["dependencies", "devDependencies"].map(|key| manifest[key].as_object());
        for (name, version) in lists.into_iter().flatten().flatten() {
            let version = version.as_str().unwrap_or_default();
            if LOCAL_PREFIXES.iter().any(|prefix| version.starts_with(prefix)) {
                local.insert(name.clone());
            }
        }
    }
    folders.retain(|name, _| local.contains(name));
    folders
}
