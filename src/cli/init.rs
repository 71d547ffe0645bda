//! `init`: infers a contract and appends it to `millicore.toml`, leaving the rest as it is.

use std::fs;
use std::path::{Path, PathBuf};

use super::arguments::Init;
use super::config::{Config, FILE_NAME, VERSION};
use super::printing::print;
use super::selection::spelt_target;
use super::setting_table::{Parsed, SETTINGS, Shape};
use super::toml_reader::{NAME_RULE, is_name};
use crate::adapter::{Handler, TargetKind};
use crate::error::{Context, Result, bail};
use crate::files;
use crate::harness::opening::open;
use crate::harness::trial::Trial;
use crate::printable::printable;
use crate::worker::lifetime::Lifetime;

pub(super) fn init(arguments: &Init) -> Result<()> {
    let target = spelt_target(&arguments.handler, &arguments.settings)?;
    let name = arguments.name.clone().unwrap_or_else(|| default_name(&target.handler));
    if !is_name(&name) {
        bail!("`{name}` cannot name a handler: {NAME_RULE}. Choose another with --name");
    }
    let here = &target.place.directory;
    let path = Config::find()?.unwrap_or_else(|| here.join(FILE_NAME));
    let paths = Paths { here, root: &path.with_file_name("") };
    let handler = paths.handler(&target.handler);
    let is_present = |config: Config| match config.handlers.iter().find(|entry| entry.name == name)
    {
        Some(entry) if entry.handler != handler => {
            bail!(
                "{FILE_NAME} already has `{name}`, for {}. Choose another name with --name",
                entry.handler
            )
        }
        entry => Ok(entry.is_some()),
    };
    if path.exists() && is_present(Config::read(&path)?)? {
        return print(&format!("{FILE_NAME} already has `{name}`; edit its contract there.\n"));
    }

    let _lifetime = Lifetime::begin();
    let trial = open(&target)?;
    let section = section(&name, &handler, arguments, &trial, &paths);
    files::update(&path, || {
        let mut text = match path.exists() {
            true => {
                fs::read_to_string(&path).context(format_args!("cannot read {}", path.display()))?
            }
            false => format!(
                "# The handlers that `millicore test`, `diff`, `fuzz` and `bench` run.\nversion = {VERSION}\n"
            ),
        };
        if !is_present(Config::parse(&path, &text)?)? {
            let addition = format!("{}\n{section}", if text.ends_with('\n') { "" } else { "\n" });
            text += &if text.contains("\r\n") { addition.replace('\n', "\r\n") } else { addition };
        }
        Config::parse(&path, &text).map(|_| text)
    })?;
    print(&format!(
        "Added to {}:\n\n{section}\nNext: `millicore test` judges it, and `millicore test --accept` records its answers as they are.\n",
        printable(&path.strip_prefix(here).unwrap_or(&path).to_string_lossy())
    ))
}

fn section(
    name: &str,
    handler: &Handler,
    arguments: &Init,
    trial: &Trial,
    paths: &Paths,
) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let key = if name.contains('.') { quoted(name) } else { name.to_owned() };
    let mut text = format!("[handlers.{key}]\ncall = {}\n", quoted(&handler.to_string()));
    let mut inferred = trial.inference.terms(&trial.target.draft);
    inferred.retain(|term| !term.goes_without_saying());
    for setting in SETTINGS {
        let mut values = Vec::new();
        for given in arguments.settings.0.iter().filter(|given| given.setting.key == setting.key) {
            values.push(match given.parsed {
                Parsed::Python(_) | Parsed::Vars(_) => quoted(&paths.path(&given.text)),
                Parsed::Classpath(_) => quoted(
                    &Vec::from_iter(given.text.split(':').map(|it| paths.path(it))).join(":"),
                ),
                _ => quoted(&given.text),
            });
        }
        let found = inferred.iter().find(|term| term.key() == setting.key);
        values.extend(found.map(|term| quoted(&term.text())));
        let value = match (setting.shape, &values[..]) {
            (_, []) => continue,
            (Shape::Switch, _) => "true".to_owned(),
            (Shape::Many(_), _) => format!("[{}]", values.join(", ")),
            _ => values.concat(),
        };
        let about = setting.help.split([':', '[']).next().unwrap_or_default().trim_end();
        let line = format!("{} = {value}", setting.key);
        text +=
            &format!("{line:<24} # {about}{}\n", if found.is_some() { " (inferred)" } else { "" });
    }
    text.extend(trial.inference.doubt.note().map(|doubt| format!("# Check this: {doubt}.\n")));
    text
}

fn default_name(handler: &Handler) -> String {
    let mut words = handler
        .target
        .split(' ')
        .filter(|word| word.contains('.') && handler.target_kind() != TargetKind::Source);
    let stem = words.next_back().and_then(|file| Path::new(file).file_stem()?.to_str());
    let name =
        if handler.name.is_empty() { stem.unwrap_or(handler.language.name) } else { &handler.name };
    name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

/// Respells paths that start at the working directory so that they start at the file's folder.
struct Paths<'a> {
    here: &'a Path,
    root: &'a Path,
}

impl Paths<'_> {
    fn handler(&self, handler: &Handler) -> Handler {
        let target = match shlex::split(&handler.target)
            .filter(|_| handler.target_kind() == TargetKind::Command)
        {
            Some(words) => {
                let moved: Vec<_> = words.iter().map(|word| self.path(word)).collect();
                let joined = shlex::try_join(moved.iter().map(String::as_str)).ok();
                joined.filter(|_| moved != words).unwrap_or(handler.target.clone())
            }
            None => self.path(&handler.target),
        };
        Handler { target, ..handler.clone() }
    }

    fn path(&self, word: &str) -> String {
        let full = self.here.join(word);
        let is_settled = self.here == self.root && Path::new(word).is_relative();
        // The last part is left unresolved, since a virtualenv's Python is a link.
        let resolved = || Some(full.parent()?.canonicalize().ok()?.join(full.file_name()?));
        match resolved().unwrap_or(full.clone()).strip_prefix(self.root).map(PathBuf::from) {
            Ok(relative) if full.exists() && !is_settled => match relative.to_string_lossy() {
                bare if word.contains('/') && !bare.contains('/') => format!("./{bare}"),
                nested => nested.into_owned(),
            },
            _ => word.to_owned(),
        }
    }
}
