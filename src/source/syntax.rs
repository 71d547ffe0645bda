//! The languages whose source can be read, and the facts of each that hold for any file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::component::is_component;
use super::foreign::{self, Foreign};
use super::modelling::Describe;
use super::table::LanguageTable;
use super::{go, java, javascript, python, rust, shell};
use crate::boundary;
use crate::chart::chart_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Syntax {
    Python,
    /// With TypeScript and JSX.
    JavaScript,
    Go,
    Java,
    Rust,
    Shell,
    Helm,
    Foreign(&'static Foreign),
}

impl Syntax {
    /// For a template or a program in any other language, of which only words and literals are read.
    pub const LOOSE: Self = Self::Foreign(&foreign::JINJA);

    pub fn of_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "py" => Self::Python,
            "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" | "vue" | "svelte" => {
                Self::JavaScript
            }
            "go" => Self::Go,
            "java" => Self::Java,
            "rs" => Self::Rust,
            "sh" | "bash" => Self::Shell,
            "tpl" | "yaml" | "yml" => Self::Helm,
            _ => Self::Foreign(foreign::of_extension(extension)?),
        })
    }

    /// By its extension, or else by its `#!` line. A template counts only in a chart.
    pub fn of_file(path: &Path) -> Option<Self> {
        let extension =
            path.extension().map_or_else(|| extension_for_script(path), |own| own.to_str());
        Self::of_extension(extension?).filter(|own| *own != Self::Helm || chart_of(path).is_some())
    }

    /// What a file's functions belong to, and what a handler's spelling names: the file, its Go
    /// package or its chart.
    pub fn home(self, file: &Path) -> &Path {
        match self {
            Self::Go => file.parent().unwrap_or(file),
            Self::Helm => chart_of(file).unwrap_or(file),
            _ => file,
        }
    }

    /// All the files that have the same one know each other's names without an import.
    pub fn namespace(self, file: &Path) -> &Path {
        if self == Self::Java { file.parent().unwrap_or(file) } else { self.home(file) }
    }

    /// The name by which others import a file. `None` if they cannot.
    pub fn module_name(self, file: &Path) -> Option<&str> {
        let stem = file.file_stem()?.to_str()?;
        match (self, stem) {
            (Self::Helm | Self::Foreign(_), _) => None,
            (Self::Go, _) | (_, "index" | "__init__" | "mod" | "lib") => {
                file.parent()?.file_name()?.to_str()
            }
            _ => Some(stem),
        }
    }

    /// Whether another file's class or module may be named without an import.
    pub fn names_neighbours(self) -> bool {
        matches!(self, Self::Java | Self::Rust)
    }

    /// The language whose functions its code may call. `None` if millicore runs none such.
    pub fn callable(self) -> Option<Self> {
        match self {
            Self::Foreign(language) => language.is_on_jvm.then_some(Self::Java),
            _ => Some(self),
        }
    }

    /// Whether a function may be given a number where it was written for a text.
    pub fn mixes_types(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript | Self::Helm)
    }

    pub fn takes_patches(self) -> bool {
        matches!(self, Self::Python | Self::JavaScript | Self::Go | Self::Java | Self::Rust)
    }

    /// A function's full name as the language writes it.
    pub fn spelt(self, name: &str) -> String {
        if self == Self::Rust { name.replace('.', "::") } else { name.to_owned() }
    }

    /// What of that name is about the function. A chart's name comes before its templates'.
    pub fn telling_part(self, name: &str) -> &str {
        name.split_once('.').filter(|_| self == Self::Helm).map_or(name, |(_, rest)| rest)
    }

    /// For one that cannot be run from its source: its name, and whether `java:` runs it once built.
    pub fn foreign_name(self) -> Option<(&'static str, bool)> {
        if let Self::Foreign(language) = self {
            Some((language.name, language.is_on_jvm))
        } else {
            None
        }
    }

    pub(super) fn table(self, file: &Path) -> Option<(&'static LanguageTable, Describe)> {
        let is_typescript =
            file.extension().is_some_and(|own| own == "ts" || own == "mts" || own == "cts");
        Some(match self {
            Self::Python => (&python::TABLE, python::describe),
            Self::JavaScript if is_typescript || is_component(file) => {
                (&javascript::WITHOUT_JSX, javascript::describe)
            }
            Self::JavaScript => (&javascript::WITH_JSX, javascript::describe),
            Self::Go => (&go::TABLE, go::describe),
            Self::Java => (&java::TABLE, java::describe),
            Self::Rust => (&rust::TABLE, rust::describe),
            Self::Shell => (&shell::TABLE, shell::describe),
            Self::Helm | Self::Foreign(_) => return None,
        })
    }
}

/// What a file with no extension would have, by its `#!` line.
fn extension_for_script(path: &Path) -> Option<&'static str> {
    let mut start = [0; 64];
    if !boundary::has_file(path) {
        return None;
    }
    let length = File::open(path).ok()?.read(&mut start).ok()?;
    let line = String::from_utf8_lossy(start[..length].strip_prefix(b"#!")?).into_owned();
    line.lines().next()?.split(['/', ' ']).find_map(|word| {
        match word.trim_end_matches(|c: char| c == '.' || c.is_numeric()) {
            "bash" | "sh" => Some("sh"),
            "python" => Some("py"),
            "ruby" => Some("rb"),
            "perl" => Some("pl"),
            _ => None,
        }
    })
}
