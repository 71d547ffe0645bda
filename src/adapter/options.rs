//! What may be said about loading a handler, beyond its spelling.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use crate::named::named_enum;
use crate::source::{Depth, Slice};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub python: Option<PathBuf>,
    pub expr: Option<String>,
    pub extract: bool,
    pub classpath: Vec<PathBuf>,
    pub args: Vec<Json>,
    pub kwargs: Map<String, Json>,
    pub var: Option<VariablePath>,
    pub vars: Option<PathBuf>,
    pub pick: Option<String>,
    /// The two ends of a slice.
    pub from: Option<String>,
    pub to: Option<String>,
    /// Set for the fuzzer's copy of lifted code, whose answers are never judged.
    pub probes: Option<Depth>,
}

named_enum! {
    /// The options that only some languages take.
    pub(super) enum LoadOption {
        Expr = "expr",
        Extract = "extract",
        Arg = "arg",
        Kwarg = "kwarg",
        Var = "var",
        Vars = "vars",
        Classpath = "classpath",
    }
}

/// The keys that lead to a template's input, from the outside in.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct VariablePath(Vec<String>);

impl Options {
    pub(super) fn of_slice(slice: Option<&Slice>) -> Self {
        let (from, to) = slice.map(|it| (it.from.clone(), it.to.clone())).unzip();
        Self { from, to, ..Self::default() }
    }

    pub fn slice(&self) -> Option<Slice> {
        Some(Slice { from: self.from.clone()?, to: self.to.clone()? })
    }

    pub(super) fn has(&self, option: LoadOption) -> bool {
        match option {
            LoadOption::Extract => self.extract,
            LoadOption::Arg => !self.args.is_empty(),
            LoadOption::Kwarg => !self.kwargs.is_empty(),
            LoadOption::Var => self.var.is_some(),
            LoadOption::Vars => self.vars.is_some(),
            LoadOption::Expr => self.expr.is_some(),
            LoadOption::Classpath => !self.classpath.is_empty(),
        }
    }
}

impl VariablePath {
    /// Reads `a.b.c`, or `.a.b.c` as Helm's users write it.
    pub fn parse(text: &str) -> Self {
        Self(text.strip_prefix('.').unwrap_or(text).split('.').map(String::from).collect())
    }
}

impl Default for VariablePath {
    fn default() -> Self {
        Self::parse("value")
    }
}
