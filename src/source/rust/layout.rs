//! The crate that a Rust file is in, and the file of each of its modules.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::source::tree;

pub(crate) struct Crate {
    /// Its `lib.rs` or `main.rs`, or a file that stands alone.
    pub root: PathBuf,
    pub manifest: Option<PathBuf>,
}

impl Crate {
    pub fn around(file: &Path) -> Self {
        let manifest = file.ancestors().map(|it| it.join("Cargo.toml")).find(|it| it.is_file());
        let top = manifest.as_deref().unwrap_or(file).parent().unwrap_or(file);
        let folders = file.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
        let mut roots = folders.flat_map(|folder| ["lib.rs", "main.rs"].map(|it| folder.join(it)));
        let root = roots.find(|root| root == file || declares_way_to(root, file));
        let is_own_root = file.ends_with("lib.rs") || file.ends_with("main.rs");
        Self { root: root.filter(|_| !is_own_root).unwrap_or(file.to_owned()), manifest }
    }

    /// That of its root, which is also the scope of the crate itself.
    pub fn folder(&self) -> &Path {
        self.root.parent().unwrap_or(&self.root)
    }

    pub(super) fn scope_of(&self, file: &Path) -> PathBuf {
        match file.parent() {
            Some(folder) if file == self.root || file.ends_with("mod.rs") => folder.to_owned(),
            _ => file.with_extension(""),
        }
    }

    /// Where a module may be.
    pub(super) fn files_of(&self, scope: &Path) -> Vec<PathBuf> {
        match scope.strip_prefix(self.folder()) {
            Ok(rest) if rest.as_os_str().is_empty() => vec![self.root.clone()],
            Ok(_) => [scope.with_extension("rs"), scope.join("mod.rs")]
                .into_iter()
                .filter(|it| *it != self.root)
                .collect(),
            Err(_) => Vec::new(),
        }
    }
}

fn declares_way_to(root: &Path, file: &Path) -> bool {
    let first = root.parent().and_then(|folder| file.strip_prefix(folder).ok()?.iter().next());
    let name = Path::new(first.unwrap_or_default()).with_extension("");
    let declaration =
        Regex::new(&format!(r"\bmod\s+{}\b", regex_lite::escape(&name.to_string_lossy())));
    tree::read(root).is_ok_and(|text| declaration.is_ok_and(|it| it.is_match(&text)))
}
