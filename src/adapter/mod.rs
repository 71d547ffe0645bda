//! One file per language: how to start a worker for a handler. The drivers are in `drivers/`.
//! Adapters load, call and encode. All judging is in `contract`.

mod exec;
mod go;
mod helm;
pub(crate) mod helm_worker;
mod node;
mod python;
mod shell;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use regex_lite::Regex;
use serde_json::{Map, Value as Json, json};
use tempfile::TempDir;

use crate::corpus::{Takes, Value, printable};
use crate::error::{Context, Error, Result, bail};
use crate::named::named_enum;
use crate::worker::Launch;

named_enum! {
    pub(crate) enum Language {
        Python = "python",
        Ansible = "ansible",
        Jinja = "jinja",
        Node = "node",
        Go = "go",
        Helm = "helm",
        Shell = "shell",
        Exec = "exec",
    }
}

impl Language {
    fn form(self) -> &'static str {
        match self {
            Self::Python => "python:FILE_OR_MODULE:NAME",
            Self::Ansible => "ansible:FILE:FILTER",
            Self::Jinja => "jinja:FILE_OR_TEMPLATE",
            Self::Node => "node:FILE_OR_PACKAGE:NAME",
            Self::Go => "go:DIR:NAME",
            Self::Helm => "helm:CHART:TEMPLATE",
            Self::Shell => "shell:FILE:NAME",
            Self::Exec => "exec:COMMAND",
        }
    }

    /// Templates and filters are given whatever YAML holds.
    pub fn takes(self) -> Takes {
        if matches!(self, Self::Ansible | Self::Jinja | Self::Helm) {
            Takes::Any
        } else {
            Takes::String
        }
    }

    /// The only exception that is a refusal, where the language has one for the purpose.
    pub fn refusal_class(self) -> Option<&'static str> {
        (self == Self::Ansible).then_some("AnsibleError")
    }

    /// Whether a handler can answer with nothing but text.
    pub fn is_untyped(self) -> bool {
        matches!(self, Self::Helm | Self::Shell)
    }

    /// Whether a built-in or generated input can be put to a handler at all.
    pub fn can_carry(self, input: &Value) -> bool {
        self != Self::Shell || shell::can_carry(input)
    }

    /// The folder and extension of the correct handlers in `examples/recipes/`.
    pub fn recipe(self) -> Option<&'static str> {
        match self {
            Self::Python | Self::Ansible => Some("python/quantities.py"),
            Self::Node => Some("javascript/quantities.mjs"),
            Self::Go => Some("go/quantities.go"),
            Self::Helm => Some("helm/templates/_quantities.tpl"),
            _ => None,
        }
    }
}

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

/// What an adapter works from, and the plumbing that adapters share.
struct Setup<'a> {
    handler: &'a Handler,
    options: &'a Options,
    place: &'a Place,
    scratch: &'a Path,
    definition: Option<(PathBuf, usize)>,
}

impl Setup<'_> {
    /// The handler's file or folder, which must exist.
    fn target(&self) -> Result<PathBuf> {
        let path = self.place.resolve(&self.handler.target);
        path.canonicalize()
            .map_err(|error| self.missing(&format!("cannot open {}: {error}", path.display())))
    }

    fn missing(&self, why: &str) -> Error {
        Error::Missing(printable(&format!("{}: {why}", self.handler)))
    }

    fn runtime(&self, program: impl AsRef<Path>, advice: &str) -> Result<PathBuf> {
        let program = program.as_ref();
        which::which(program).map_err(|_| {
            let (handler, program) = (printable(&self.handler.to_string()), program.display());
            format!("{handler} needs `{program}`, which was not found; {advice}").into()
        })
    }

    fn write(&self, name: &str, contents: &str) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        fs::write(&path, contents).context(format_args!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Records the first line in these files that matches `pattern`, with `NAME` in it standing for
    /// the last part of the handler's name.
    fn find_definition(&mut self, files: impl IntoIterator<Item = PathBuf>, pattern: &str) {
        let name = self.handler.name.as_str();
        let is_path = !matches!(self.handler.language, Language::Helm | Language::Shell);
        let name = name.rsplit('.').next().filter(|_| is_path).unwrap_or(name);
        let Ok(pattern) = Regex::new(&pattern.replace("NAME", &regex_lite::escape(name))) else {
            return;
        };
        self.definition = files.into_iter().find_map(|file| {
            let line =
                fs::read_to_string(&file).ok()?.lines().position(|line| pattern.is_match(line))?;
            Some((file, line + 1))
        });
    }

    /// The handler and its options, as the one argument of a driver.
    fn settings(&self, target: &str) -> OsString {
        let options = self.options;
        let text = |path: &PathBuf| path.to_string_lossy().into_owned();
        let settings = json!({
            "language": self.handler.language.name(),
            "target": target,
            "name": self.handler.name,
            "extract": options.extract,
            "args": options.args,
            "kwargs": options.kwargs,
            "var": options.var,
            "vars": options.vars.as_ref().map(|file| text(&self.place.resolve(file))),
            "pick": options.pick,
            "moved": self.place.moved.as_ref().map(|(tree, copy)| [text(tree), text(copy)]),
        });
        settings.to_string().into()
    }
}

/// Starts a driver with the protocol on descriptors 3 and 4, so that nothing that the handler, its
/// imports or its children read or print can reach it.
fn driver(program: PathBuf, arguments: impl IntoIterator<Item = OsString>) -> Launch {
    let wrapper = ["-c", r#"exec "$@" 3<&0 4>&1 </dev/null >&2"#, "sh"].map(OsString::from);
    let arguments = wrapper.into_iter().chain([program.into()]).chain(arguments).collect();
    Launch { program: "/bin/sh".into(), arguments, ..Launch::default() }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.sort();
    files
}
