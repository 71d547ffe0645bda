//! The packages of a monorepo, which import each other by name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use serde_json::Value as Json;

use crate::source::store;

/// How many folders below the top a package may lie.
const DEEPEST: usize = 4;

/// Each package's folder and `package.json`, by its name.
pub(super) struct Workspace(HashMap<String, (PathBuf, Json)>);

/// The top of the workspace that a file is in, as npm, Yarn or pnpm declare it.
pub(super) fn top_of(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|folder| {
        folder.join("pnpm-workspace.yaml").is_file()
            || manifest_in(folder).is_some_and(|it| it.get("workspaces").is_some())
    })
}

impl Workspace {
    pub fn at(top: &Path) -> Self {
        let mut walk = WalkBuilder::new(top);
        walk.ignore(false).parents(false).git_global(false);
        walk.max_depth(Some(DEEPEST)).sort_by_file_name(Ord::cmp).filter_entry(|entry| {
            entry.file_type().is_some_and(|it| it.is_dir()) && entry.file_name() != "node_modules"
        });
        let package = |folder: PathBuf| {
            let manifest = manifest_in(&folder)?;
            Some((manifest["name"].as_str()?.to_owned(), (folder, manifest)))
        };
        Self(walk.build().flatten().filter_map(|entry| package(entry.into_path())).collect())
    }

    /// Where a specifier such as `@app/shared/units` may lead, the likeliest first.
    pub fn places(&self, specifier: &str) -> Vec<PathBuf> {
        let steps_of_name = if specifier.starts_with('@') { 2 } else { 1 };
        let slash = specifier.match_indices('/').nth(steps_of_name - 1);
        let (name, rest) = specifier.split_at(slash.map_or(specifier.len(), |(at, _)| at));
        let Some((folder, manifest)) = self.0.get(name) else { return Vec::new() };

        let inner = format!(".{rest}");
        let exported = &manifest["exports"][&inner];
        let mut stated = vec![exported, &exported["import"], &exported["default"]];
        if rest.is_empty() {
            stated.extend([&manifest["exports"], &manifest["main"]]);
        }
        let paths = stated.into_iter().filter_map(Json::as_str).chain([inner.as_str()]);
        paths.map(|path| folder.join(path)).collect()
    }
}

fn manifest_in(folder: &Path) -> Option<Json> {
    serde_json::from_str(&store::read(&folder.join("package.json")).ok()?).ok()
}
