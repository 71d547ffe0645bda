//! The crates that a worker is compiled from: the handler's own, and the libraries lifted with it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use toml::Table;

use crate::error::{Error, Result};
use crate::source::Crate;

pub(super) struct Sources {
    /// The text to compile in the place of each of some files.
    pub texts: BTreeMap<PathBuf, String>,
    /// Each comes after those that it uses, so the handler's own is the last.
    pub units: Vec<Unit>,
    /// If not, the rest of the crate's files are compiled as they are.
    pub is_lifted: bool,
}

pub(super) struct Unit {
    pub krate: Crate,
    pub edition: String,
    pub features: BTreeSet<String>,
    /// The earlier units that it uses.
    pub libraries: Vec<Library>,
    pub packages: Vec<Package>,
}

pub(super) struct Library {
    pub name_in_code: String,
    pub unit: usize,
}

/// A dependency that is not lifted.
pub(super) struct Package {
    /// As in the manifest.
    pub key: String,
    pub entry: Table,
    pub stand_in: Option<&'static str>,
}

impl Sources {
    /// `lifted` has the other projects' crates that lifted code may name.
    pub fn new(
        krate: &Crate,
        texts: BTreeMap<PathBuf, String>,
        lifted: Option<BTreeSet<String>>,
    ) -> Result<Self> {
        let mut sources = Self { texts, units: Vec::new(), is_lifted: lifted.is_some() };
        let used = lifted.or_else(|| sources.named_if_alone(krate));
        sources.add(krate, used.as_ref(), &[])?;
        sources.switch_features_on()?;
        Ok(sources)
    }

    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        self.units.iter().flat_map(|unit| &unit.packages)
    }

    /// Whether the unit at a place is the handler's own.
    pub fn is_own(&self, place: usize) -> bool {
        place + 1 == self.units.len()
    }

    /// The folder that has all its packages.
    pub fn top(&self) -> &Path {
        let folders = self.units.iter().map(|Unit { krate, .. }| {
            krate.manifest.as_deref().and_then(Path::parent).unwrap_or(krate.folder())
        });
        let shared = folders
            .reduce(|top, folder| top.ancestors().find(|it| folder.starts_with(it)).unwrap_or(top));
        shared.expect("the handler's own crate")
    }

    /// Whether its texts are all that the compiler reads of the project.
    pub fn is_self_contained(&self) -> bool {
        let includes = |text: &str| {
            ["include!", "include_str!", "include_bytes!"].iter().any(|it| text.contains(it))
        };
        self.is_lifted && !self.texts.values().any(|text| includes(text))
    }

    /// A file that stands alone needs only the crates that it names.
    fn named_if_alone(&self, krate: &Crate) -> Option<BTreeSet<String>> {
        let stands_alone = self.texts.iter().all(|(path, text)| {
            let mut modules =
                text.lines().filter(|line| line.contains("mod ") && line.trim_end().ends_with(';'));
            *path == krate.root && modules.all(|line| line.contains("millicore_driver"))
        });
        let code = self.texts.values().flat_map(|text| text.lines());
        let code = code.filter(|line| !line.trim_start().starts_with("//"));
        let words = code
            .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':'));
        let first_steps = words
            .filter_map(|path| Some(path.trim_start_matches(':').split_once("::")?.0.to_owned()));
        stands_alone.then(|| first_steps.collect())
    }

    /// Gives its place. `used` is `None` if any dependency may be needed, and `users` has the roots
    /// of the crates that led to it.
    fn add(
        &mut self,
        krate: &Crate,
        used: Option<&BTreeSet<String>>,
        users: &[&Path],
    ) -> Result<usize> {
        if let Some(place) = self.units.iter().position(|unit| unit.krate.root == krate.root) {
            return Ok(place);
        } else if users.contains(&&*krate.root) {
            return Err(Error::unsuited("its crates depend on each other in a circle"));
        }
        let (manifest, users) = (krate.settings()?, [users, &[&krate.root]].concat());
        let (mut libraries, mut packages) = (Vec::new(), Vec::new());
        for dependency in manifest.all_dependencies() {
            let name = dependency.name_in_code();
            let is_named = |it: &String| it.split("::").next() == Some(&name);
            if let Some((name_in_code, library)) =
                Crate::library_of(&dependency).filter(|_| self.is_lifted)
            {
                if self.texts.contains_key(&library.root) {
                    libraries
                        .push(Library { name_in_code, unit: self.add(&library, used, &users)? });
                }
            } else if used.map_or(manifest.is_on(&dependency), |used| used.iter().any(is_named)) {
                let stand_in =
                    used.filter(|_| self.is_lifted).and_then(|it| dependency.stand_in(it));
                packages.push(Package { key: dependency.key, entry: dependency.entry, stand_in });
            }
        }
        let (edition, features) = (manifest.edition().to_owned(), BTreeSet::new());
        self.units.push(Unit { krate: krate.clone(), edition, features, libraries, packages });
        Ok(self.units.len() - 1)
    }

    /// The handler's crate has its defaults, and a library all that its users ask for.
    fn switch_features_on(&mut self) -> Result<()> {
        let mut asked: BTreeMap<PathBuf, Vec<String>> = BTreeMap::new();
        for unit in self.units.iter_mut().rev() {
            let manifest = unit.krate.settings()?;
            let own = asked.remove(&unit.krate.root).unwrap_or(vec!["default".to_owned()]);
            unit.features = manifest.features(own);
            for dependency in manifest.all_dependencies() {
                if let Some((_, library)) = Crate::library_of(&dependency) {
                    let features = manifest.asks_of(&dependency, &unit.features);
                    asked.entry(library.root).or_default().extend(features);
                }
            }
        }
        Ok(())
    }
}
