//! What a crate's `Cargo.toml` says that a copy of the crate needs too.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::known;
use crate::boundary;
use crate::error::{Error, Result};
use crate::files;

/// For a file that is in no package.
const LATEST_EDITION: &str = "2024";

#[derive(Default)]
pub(crate) struct Manifest {
    own: Table,
    folder: PathBuf,
    /// That of the crate which it was read for.
    root: PathBuf,
    /// The nearest manifest with a `[workspace]`, or else its own.
    top: Table,
    top_folder: PathBuf,
}

/// An entry of `[dependencies]`, which stands without its workspace or its folder.
pub(crate) struct Dependency {
    pub key: String,
    pub entry: Table,
    is_optional: bool,
}

impl Dependency {
    pub fn name_in_code(&self) -> String {
        self.key.replace('-', "_")
    }

    /// Its name in the registry.
    pub fn package(&self) -> &str {
        self.entry.get("package").and_then(Value::as_str).unwrap_or(&self.key)
    }

    /// The one that covers all that lifted code uses of it.
    pub fn stand_in(&self, used: &BTreeSet<String>) -> Option<&'static str> {
        let name = self.name_in_code();
        let own = used.iter().filter(|it| it.split("::").next() == Some(&name));
        own.map(|it| known::stand_in(self.package(), it)).reduce(Option::and)?
    }
}

impl Manifest {
    /// An empty one for a file that is in no package.
    pub(super) fn of(file: Option<&Path>, root: &Path) -> Result<Self> {
        let Some(file) = file else { return Ok(Self::default()) };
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
        Ok(Self { own, folder, root: root.to_owned(), top, top_folder })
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

    /// The name and the root of its library, if that can be lifted.
    pub(super) fn library(&self) -> Option<(String, PathBuf)> {
        let setting = |key: &str| self.own.get("lib")?.get(key);
        let name = setting("name").or(self.own.get("package")?.get("name"))?.as_str()?;
        let root =
            self.folder.join(setting("path").and_then(Value::as_str).unwrap_or("src/lib.rs"));
        let is_macro = setting("proc-macro").and_then(Value::as_bool) == Some(true);
        (!is_macro && boundary::has_file(&root))
            .then(|| (name.replace('-', "_"), files::tidy(&root)))
    }

    /// Those that are asked for, and all that they imply.
    pub fn features(&self, mut pending: Vec<String>) -> BTreeSet<String> {
        let mut features = BTreeSet::new();
        while let Some(feature) = pending.pop() {
            if !feature.contains([':', '/']) && features.insert(feature.clone()) {
                pending.extend(self.implied_by(&feature).map(str::to_owned));
            }
        }
        features
    }

    /// The features that it asks of a dependency, while its own `features` are on.
    pub fn asks_of(&self, dependency: &Dependency, features: &BTreeSet<String>) -> Vec<String> {
        let Dependency { key, entry, .. } = dependency;
        let switches = features.iter().flat_map(|feature| self.implied_by(feature));
        let switched = switches.filter_map(|it| it.split_once('/'));
        let switched =
            switched.filter(|(name, _)| name.trim_end_matches('?') == key).map(|it| it.1);
        let has_defaults = entry.get("default-features").and_then(Value::as_bool) != Some(false);
        let asked = texts(entry.get("features")).chain(switched);
        asked.chain(has_defaults.then_some("default")).map(str::to_owned).collect()
    }

    /// Whether a build with the default features has it.
    pub fn is_on(&self, dependency: &Dependency) -> bool {
        let features = self.features(vec!["default".to_owned()]);
        let mut switches = features.iter().flat_map(|feature| self.implied_by(feature));
        !dependency.is_optional
            || switches
                .any(|it| it.trim_start_matches("dep:").split('/').next() == Some(&dependency.key))
    }

    pub fn all_dependencies(&self) -> Vec<Dependency> {
        let listed = self.own.get("dependencies").and_then(Value::as_table).into_iter().flatten();
        let mut dependencies =
            Vec::from_iter(listed.map(|(key, value)| self.dependency(key, value)));
        // A program or an example may use its own package's library.
        let name = self.own.get("package").and_then(|package| package.get("name")?.as_str());
        if let Some(name) = name.filter(|_| self.library().is_some_and(|it| it.1 != self.root)) {
            dependencies.push(self.dependency(name, &toml::toml! { path = "." }.into()));
        }
        dependencies
    }

    fn dependency(&self, key: &str, value: &Value) -> Dependency {
        let mut entry = standing_alone(value, &self.folder);
        if entry.remove("workspace").is_some() {
            let shared = self.top.get("workspace").and_then(|it| it.get("dependencies")?.get(key));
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
        Dependency { key: key.to_owned(), entry, is_optional }
    }

    fn implied_by(&self, feature: &str) -> impl Iterator<Item = &str> {
        texts(self.own.get("features").and_then(|it| it.get(feature)))
    }
}

fn texts(list: Option<&Value>) -> impl Iterator<Item = &str> {
    list.and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
}

fn standing_alone(dependency: &Value, folder: &Path) -> Table {
    let version = || Table::from_iter([("version".to_owned(), dependency.clone())]);
    let mut entry = dependency.as_table().cloned().unwrap_or_else(version);
    if let Some(Value::String(path)) = entry.get_mut("path") {
        *path = folder.join(&*path).to_string_lossy().into_owned();
    }
    entry
}
