//! A function that may be a handler.

use std::path::{Path, PathBuf};

use super::files::Kind;
use super::signs::{Naming, Signs};
use super::silence::Silence;
use crate::adapter::{Handler, Language};
use crate::chart::chart_of;
use crate::source::{Function, Parameter, Syntax};

/// How a type that a quantity can have starts, in any of the languages and in small letters.
const PLAIN_TYPES: &str = "str string charsequence number int integer long float double decimal \
    bigdecimal bigint biginteger uint u i f usize any unknown object interface byte";

#[derive(Clone)]
pub(super) struct Candidate {
    pub function: Function,
    pub kind: Kind,
    /// Its definition, without comments.
    pub code: String,
    /// The line that defines it, as it is written.
    pub first_line: String,
    pub silence: Silence,
    /// With those of the tables that it reads.
    pub signs: Signs,
    pub naming: Naming,
    /// Whether it is worth naming even if it cannot be run.
    pub is_likely: bool,
    /// The other candidates that it calls.
    pub helpers: Vec<Identity>,
}

/// A function's file and name.
pub(super) type Identity = (PathBuf, String);

impl Candidate {
    pub fn identity(&self) -> Identity {
        (self.function.file.clone(), self.function.name.clone())
    }

    /// The file, the Go package or the chart that its spelling names.
    pub fn home(&self) -> &Path {
        let file = &self.function.file;
        match self.kind {
            Kind::Runnable(language) if language.syntax == Some(Syntax::Go) => file.parent(),
            Kind::Runnable(language) if language.syntax.is_none() => chart_of(file),
            _ => None,
        }
        .unwrap_or(file)
    }

    /// `directory` is where a relative path starts.
    pub fn handler(&self, language: &'static Language, directory: &Path) -> Handler {
        let home = self.home().strip_prefix(directory).unwrap_or(self.home()).to_string_lossy();
        let target = if home.is_empty() { ".".to_owned() } else { home.into_owned() };
        Handler { language, target, name: self.name() }
    }

    /// As its language writes it.
    pub fn name(&self) -> String {
        match self.kind {
            Kind::Runnable(language) if language.syntax == Some(Syntax::Rust) => {
                self.function.name.replace('.', "::")
            }
            _ => self.function.name.clone(),
        }
    }
}

/// Whether a parameter can be given a text or a number.
pub(super) fn is_plain(parameter: &Parameter) -> bool {
    let is_plain_name = |name: &str| {
        PLAIN_TYPES.split(' ').any(|known| known == name.trim_end_matches(char::is_numeric))
    };
    single_types(parameter).iter().any(|declared| {
        declared.is_empty() || declared.split(|c: char| !c.is_alphanumeric()).any(is_plain_name)
    })
}

/// Whether a parameter is neither taken apart nor declared as a collection or a function.
pub(super) fn is_single(parameter: &Parameter) -> bool {
    !single_types(parameter).is_empty()
}

/// Those of a union's types that are no collection, in small letters.
fn single_types(parameter: &Parameter) -> Vec<String> {
    let declared = parameter.declared_type.to_lowercase().replace("[]byte", "byte");
    if parameter.name.starts_with(['{', '[', '(']) || declared.contains("=>") {
        return Vec::new();
    }
    let mut depth = 0;
    let types = declared.split(|c| {
        depth += i32::from("<[{(".contains(c)) - i32::from(">]})".contains(c));
        c == '|' && depth == 0
    });
    let signs = ["[]", "list", "map", "dict", "array", "record", "vec<", "func", "*", ":"];
    let is_absent = |name: &str| matches!(name, "none" | "null" | "undefined");
    let is_single = |name: &&str| !is_absent(name) && !signs.iter().any(|it| name.contains(it));
    // A union may start with a bar.
    let skipped = usize::from(declared.trim_start().starts_with('|'));
    types.skip(skipped).map(str::trim).filter(is_single).map(String::from).collect()
}
