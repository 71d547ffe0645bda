//! One file per language: how to start a worker for a handler. The drivers are in `drivers/`.
//! Adapters load, call and encode. All judging is in `contract`.

mod exec;
mod go;
mod helm;
pub(crate) mod helm_worker;
mod language;
mod node;
mod python;
mod setup;
mod shell;

use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) use language::Language;
use serde_json::{Map, Value as Json};
use setup::Setup;
use tempfile::TempDir;

use crate::error::{Context, Result, bail};
use crate::printable::printable;
use crate::worker::Launch;

/// A handler as it is spelt on the command line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Handler {
    pub language: Language,
    /// The file, module, folder, template or command.
    pub target: String,
    /// The function, filter or named template; empty for `jinja` and `exec`.
    pub name: String,
}

/// What may be said about a handler beyond its spelling.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub python: Option<PathBuf>,
    pub extract: bool,
    pub args: Vec<Json>,
    pub kwargs: Map<String, Json>,
    pub var: Option<String>,
    pub vars: Option<PathBuf>,
    pub pick: Option<String>,
}

/// Where a handler's relative paths start.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub directory: PathBuf,
    /// The top of a working tree and of the copy that stands in for it.
    pub moved: Option<(PathBuf, PathBuf)>,
}

/// A handler that is ready to start. Its scratch files last as long as this does.
pub(crate) struct Prepared {
    pub launch: Launch,
    /// The file and line of its definition, for drivers that do not tell them.
    pub definition: Option<(PathBuf, usize)>,
    _scratch: TempDir,
}

impl Handler {
    pub fn parse(spelling: &str) -> Result<Self> {
        let (prefix, rest) = spelling.split_once(':').unwrap_or((spelling, ""));
        let Some(language) = Language::from_name(prefix) else {
            let forms: Vec<_> = Language::ALL.iter().map(|language| language.form()).collect();
            bail!(
                "`{}` is not a handler. Write one of:\n    {}",
                printable(spelling),
                forms.join("\n    ")
            );
        };
        let parts = match language {
            Language::Jinja | Language::Exec => Some((rest, "")),
            // Shell functions are often named `library::function`.
            Language::Shell => rest.split_once(':').filter(|(_, name)| !name.is_empty()),
            _ => rest.rsplit_once(':').filter(|(_, name)| !name.is_empty()),
        };
        match parts.filter(|(target, _)| !target.trim().is_empty()) {
            Some((target, name)) => Ok(Self { language, target: target.into(), name: name.into() }),
            None => bail!("`{}` is incomplete: write {}", printable(spelling), language.form()),
        }
    }

    /// The template, if it is written in the spelling itself, and otherwise nothing.
    pub fn inline_source(&self) -> &str {
        let is_inline = self.language == Language::Jinja
            && (self.target.contains("{{") || self.target.contains("{%"));
        if is_inline { &self.target } else { "" }
    }

    /// Checks that the handler and its runtime exist, and builds whatever it needs.
    pub fn prepare(&self, options: &Options, place: &Place) -> Result<Prepared> {
        self.check(options)?;
        let scratch = tempfile::Builder::new().prefix("millicore-").tempdir();
        let scratch = scratch.context("cannot make a scratch folder")?;
        let mut setup =
            Setup { handler: self, options, place, scratch: scratch.path(), definition: None };
        let launch = match self.language {
            Language::Python | Language::Ansible | Language::Jinja => python::launch(&setup),
            Language::Node => node::launch(&mut setup),
            Language::Go => go::launch(&mut setup),
            Language::Helm => helm::launch(&mut setup),
            Language::Shell => shell::launch(&mut setup),
            Language::Exec => exec::launch(&mut setup),
        }?;
        let launch =
            Launch { name: self.to_string(), directory: place.directory.clone(), ..launch };
        Ok(Prepared { launch, definition: setup.definition, _scratch: scratch })
    }

    /// An option that would be ignored is more likely a mistake than a wish.
    fn check(&self, options: &Options) -> Result<()> {
        use Language::*;
        let uses: [(&str, bool, &[Language]); 6] = [
            ("extract", options.extract, &[Python, Shell]),
            ("arg", !options.args.is_empty(), &[Python, Ansible, Node, Go, Helm, Shell]),
            ("kwarg", !options.kwargs.is_empty(), &[Python, Ansible, Jinja, Node, Helm]),
            ("var", options.var.is_some(), &[Jinja, Helm]),
            ("vars", options.vars.is_some(), &[Jinja, Helm]),
            ("pick", options.pick.is_some(), &[Jinja, Helm]),
        ];
        match uses
            .iter()
            .find(|(_, is_given, takers)| *is_given && !takers.contains(&self.language))
        {
            Some((flag, ..)) => {
                bail!("--{flag} does not apply to {}: handlers; remove it", self.language)
            }
            None => Ok(()),
        }
    }
}

impl fmt::Display for Handler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.name.is_empty() { "" } else { ":" };
        write!(f, "{}:{}{colon}{}", self.language, self.target, self.name)
    }
}

impl Place {
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = path.as_ref();
        let in_copy =
            self.moved.as_ref().filter(|_| path.is_absolute()).and_then(|(tree, copy)| {
                Some(copy.join(path.canonicalize().ok()?.strip_prefix(tree).ok()?))
            });
        in_copy.unwrap_or_else(|| self.directory.join(path))
    }
}
