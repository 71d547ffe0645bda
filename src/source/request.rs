//! What is to be lifted, and what comes of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::outline::{Key, Part};
use super::tree;
use crate::error::Result;

pub(crate) struct Request<'a> {
    pub file: &'a Path,
    /// That file's source.
    pub text: &'a str,
    /// The function, with its class or type.
    pub name: &'a str,
    /// Code that will run in the file's scope, so that all it mentions is needed too.
    pub expression: Option<&'a str>,
    /// Where the worker runs, which is one place that imports start from.
    pub directory: &'a Path,
    /// Whether the compiler will be given other projects' classes.
    pub has_libraries: bool,
}

pub(crate) struct Lifted {
    /// The handler's own file, and all the others that were read for it.
    pub files: Vec<LiftedFile>,
    /// What the kept code imports from outside the repository.
    pub packages: BTreeSet<String>,
    /// Why an answer might differ from that of the whole program.
    pub doubts: Vec<String>,
}

pub(crate) struct LiftedFile {
    pub original: PathBuf,
    /// The source with blanks for whatever is not needed.
    pub text: String,
    /// Whether nothing that it defines is needed.
    pub is_empty: bool,
}

impl Request<'_> {
    pub(super) fn read(&self, path: &Path) -> Result<String> {
        if path == self.file { Ok(self.text.to_owned()) } else { tree::read(path) }
    }

    pub(super) fn has(&self, path: &Path) -> bool {
        path == self.file || path.is_file()
    }

    /// The names that lead to the function.
    pub(super) fn route(&self) -> Vec<&str> {
        split(self.name)
    }

    pub(super) fn function(&self) -> &str {
        self.route().pop().unwrap_or_default()
    }

    /// The dotted names in the expression. One that follows a call starts with an empty name.
    pub(super) fn mentions(&self) -> Vec<Vec<&str>> {
        // A quoted text is passed over, unless it may have code in it.
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            let word = r"[A-Za-z_$#][\w$]*";
            let pattern = format!(r#""[^"{{$]*"|'[^'{{$]*'|\.?{word}(?:(?:\.|::){word})*"#);
            Regex::new(&pattern).expect("a valid pattern")
        });
        let tokens = TOKEN.find_iter(self.expression.unwrap_or_default()).map(|it| it.as_str());
        let chains = tokens.filter(|token| !token.starts_with(['"', '\''])).map(split);
        let is_input = |name: &str| name == "value" || name == "other";
        let without_input = |mut chain: Vec<_>| {
            chain[0] = if is_input(chain[0]) { "" } else { chain[0] };
            chain
        };
        chains.map(without_input).collect()
    }

    /// The part for the call. `resolve` gives the keys for a dotted name in the file's scope.
    pub(super) fn call(&self, scope: &Path, resolve: impl Fn(&[&str]) -> Vec<Key>) -> Part {
        let mut roots = Vec::new();
        for chain in [self.route()].into_iter().chain(self.mentions()) {
            if !chain[0].is_empty() {
                roots.extend(resolve(&chain));
            }
            roots.extend(chain.iter().map(|name| Key::member(name)));
            let is_constructed = |name: &&&str| {
                let code = self.expression.unwrap_or_default();
                ["(", "{", " {", "<"].iter().any(|next| code.contains(&format!("{name}{next}")))
            };
            roots.extend(chain.iter().filter(is_constructed).map(|name| Key::constructed(name)));
        }
        Part::link(vec![Key::Scope(scope.to_owned())], roots)
    }
}

fn split(dotted: &str) -> Vec<&str> {
    dotted.split("::").flat_map(|part| part.split('.')).collect()
}
