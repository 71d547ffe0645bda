//! What a crate's `Cargo.toml` says that a copy of the crate needs too.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use crate::error::{Error, Result};
use crate::files;
use crate::source::Crate;

/// For a file that is in no package.
const LATEST_EDITION: &str = "2024";

#[derive(Default)]
pub(super) struct Manifest {
    own: Table,
    folder: PathBuf,
    /// The nearest manifest with a `[workspace]`, or else its own.
    top: Table,
    top_folder: PathBuf,
}

impl Manifest {
    /// An empty one for a file that is in no package.
    pub fn of(krate: &Crate) -> Result<Self> {
        let Some(file) = &krate.manifest else { return Ok(Self::default()) };
        let read = |file: &Path| {
            let parsed = files::read_text(file)?.parse::<Table>();
            parsed.map_err(|error| Error::unsuited(format!("{}: {error}", file.display())))
        };
        let (own, folder) = (read(file)?, file.with_file_name(""));
        let around = folder
            .ancestors()
            .filter_map(|it| Some((read(&it.join("Cargo.toml")).ok()?, it.to_owned())));
        let workspace = around.into_iter().find(|(table, _)| table.contains_key("workspace"));
        let (top, top_folder) = workspace.unwrap_or((own.clone(), folder.clone()));
        Ok(Self { own, folder, top, top_folder })
    }

    pub fn edition(&self) -> &str {
        let shared = || self.top.get("workspace")?.get("package")?.get("edition")?.as_str();
        match self.own.get("package").map(|package| package.get("edition")) {
            // The driver is not written in that of 2015, and code that is mostly compiles as 2018.
            Some(edition) => edition
                .and_then(|it| it.as_str().or_else(shared))
                .map_or("2018", |it| it.max("2018")),
            None => LATEST_EDITION,
        }
    }

    pub fn lock_file(&self) -> PathBuf {
        self.top_folder.join("Cargo.lock")
    }

    /// Those that are on unless a build says otherwise.
    pub fn default_features(&self) -> BTreeSet<&str> {
        let (mut features, mut pending) = (BTreeSet::new(), vec!["default"]);
        while let Some(feature) = pending.pop() {
            let implied = self.own.get("features").and_then(|it| it.get(feature)?.as_array());
            if !feature.contains([':', '/']) && features.insert(feature) {
                pending.extend(implied.into_iter().flatten().filter_map(Value::as_str));
            }
        }
        features
    }

    /// Those that code names by one of `used`, or all that are on. Each stands without its
    /// workspace or its folder.
    pub fn dependencies(&self, used: Option<&BTreeSet<String>>, root: &Path) -> Table {
        let (mut dependencies, features) = (Table::new(), self.default_features());
        let switches = features
            .iter()
            .filter_map(|it| self.own.get("features")?.get(it)?.as_array())
            .flatten();
        let switches: Vec<&str> =
            switches.filter_map(Value::as_str).map(|it| it.trim_start_matches("dep:")).collect();
        for (name, value) in
            self.own.get("dependencies").and_then(Value::as_table).into_iter().flatten()
        {
            let mut entry = standing_alone(value, &self.folder);
            if entry.remove("workspace").is_some() {
                let shared =
                    self.top.get("workspace").and_then(|it| it.get("dependencies")?.get(name));
                for (key, value) in
                    shared.map(|it| standing_alone(it, &self.top_folder)).unwrap_or_default()
                {
                    match (entry.get_mut(&key), value) {
                        (Some(Value::Array(own)), Value::Array(more)) => own.extend(more),
                        (_, value) => drop(entry.insert(key, value)),
                    }
                }
            }
            let is_optional = entry.remove("optional").is_some_and(|it| it.as_bool() == Some(true));
            let is_on =
                !is_optional || switches.iter().any(|it| it.split('/').next() == Some(name));
            if used.map_or(is_on, |used| used.contains(&name.replace('-', "_"))) {
                dependencies.insert(name.clone(), entry.into());
            }
        }
        // A program or an example may use its own package's library.
        let library = self.folder.join("src/lib.rs");
        let name = self.own.get("package").and_then(|package| package.get("name")?.as_str());
        let is_used = |name: &&str| used.is_none_or(|used| used.contains(&name.replace('-', "_")));
        if let Some(name) = name.filter(is_used).filter(|_| library.is_file() && library != root) {
            let path = self.folder.to_string_lossy().into_owned();
            dependencies.insert(name.to_owned(), toml::toml! { path = path }.into());
        }
        dependencies
    }
}

fn standing_alone(dependency: &Value, folder: &Path) -> Table {
    let version = || Table::from_iter([("version".to_owned(), dependency.clone())]);
    let mut entry = dependency.as_table().cloned().unwrap_or_else(version);
    if let Some(Value::String(path)) = entry.get_mut("path") {
        *path = folder.join(&*path).to_string_lossy().into_owned();
    }
    entry
}
