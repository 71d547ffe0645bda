//! The other crates that a crate's code may name.

use std::collections::HashMap;

use super::known;
use super::layout::Crate;

#[derive(Default)]
pub(super) struct Dependencies {
    /// Those whose source is in the repository, and so is lifted too.
    pub libraries: HashMap<String, Crate>,
    /// The registry's name for each of the rest, if the compiler will not be given them.
    missing: HashMap<String, String>,
}

impl Dependencies {
    /// A manifest that cannot be read is left for the build to report.
    pub fn of(krate: &Crate, are_installed: bool) -> Self {
        let mut dependencies = Self::default();
        for dependency in krate.settings().map(|it| it.all_dependencies()).unwrap_or_default() {
            match Crate::library_of(&dependency) {
                Some((name, library)) => drop(dependencies.libraries.insert(name, library)),
                None if are_installed => {}
                None => {
                    let package = dependency.package().to_owned();
                    dependencies.missing.insert(dependency.name_in_code(), package);
                }
            }
        }
        dependencies
    }

    /// The package that code lacks if it uses this, where no stand-in makes up for it.
    pub fn absent(&self, used: &str) -> Option<&str> {
        let package = self.missing.get(used.split("::").next()?)?;
        known::stand_in(package, used).is_none().then_some(package)
    }
}
