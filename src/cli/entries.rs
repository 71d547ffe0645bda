//! Adds handlers to `millicore.toml`, leaving the rest of the file as it is.

use std::path::{Path, PathBuf};

use super::config::{Config, FILE_NAME, VERSION};
use super::setting_table::{SETTINGS, ValueForm};
use crate::adapter::{Handler, TargetKind};
use crate::contract::Term;
use crate::error::Result;
use crate::files;
use crate::finding::Flag;
use crate::printable::printable;
use crate::source::Slice;

/// A table of `[handlers]`, with its paths as the command line has them.
pub(super) struct NewEntry<'a> {
    pub handler: &'a Handler,
    pub flags: &'a [Flag],
    pub inferred: &'a [Term],
    pub doubt: Option<&'a str>,
    /// The other readings that fit, if the doubt is not about the whole contract.
    pub rivals: &'a [Vec<Term>],
    /// Whether `scan` found it, so that nobody has looked at its contract.
    pub is_scanned: bool,
}

/// The file that is added to, whether or not it exists.
pub(super) struct ConfigFile<'a> {
    pub path: PathBuf,
    /// Where the command line's paths start.
    here: &'a Path,
}

pub(super) fn ends_in(flags: &[Flag]) -> Option<Slice> {
    let value = |key| flags.iter().find(|flag| flag.key == key)?.value.clone();
    Some(Slice { from: value("from")?, to: value("to")? })
}

pub(super) fn default_name(handler: &Handler, flags: &[Flag]) -> String {
    let mut words = handler
        .target
        .split(' ')
        .filter(|word| word.contains('.') && handler.target_kind() != TargetKind::Source);
    let stem = words.next_back().and_then(|file| Path::new(file).file_stem()?.to_str());
    let name =
        if handler.name.is_empty() { stem.unwrap_or(handler.language.name) } else { &handler.name };
    let name = ends_in(flags).map_or(name.to_owned(), |slice| format!("{name} {}", slice.name("")));
    name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

impl<'a> ConfigFile<'a> {
    pub fn nearest(here: &'a Path) -> Result<Self> {
        Ok(Self { path: Config::find()?.unwrap_or_else(|| here.join(FILE_NAME)), here })
    }

    pub fn shown(&self) -> String {
        printable(&self.path.strip_prefix(self.here).unwrap_or(&self.path).to_string_lossy())
    }

    /// `sections` is given the file as it is once no other run can change it. It may change the
    /// text, and gives what is to be appended.
    pub fn edit(&self, sections: impl FnOnce(Config, &mut String) -> Result<String>) -> Result<()> {
        let path = &self.path;
        files::update(path, || {
            let mut text = match path.exists() {
                true => Config::text_of(path)?,
                false => format!(
                    "# The handlers that `millicore test`, `diff`, `fuzz` and `bench` run.\nversion = {VERSION}\n"
                ),
            };
            let sections = sections(Config::parse(path, &text)?, &mut text)?;
            if !sections.is_empty() {
                let addition =
                    format!("{}\n{sections}", if text.ends_with('\n') { "" } else { "\n" });
                text +=
                    &if text.contains("\r\n") { addition.replace('\n', "\r\n") } else { addition };
            }
            Config::parse(path, &text).map(|_| text)
        })
    }

    pub fn section(&self, name: &str, entry: &NewEntry) -> String {
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let key = if name.contains('.') { quoted(name) } else { name.to_owned() };
        let call = quoted(&self.respelt(entry.handler).to_string());
        let mut text = format!("[handlers.{key}]\ncall = {call}\n");
        for setting in SETTINGS {
            let mut values = Vec::new();
            for flag in entry.flags.iter().filter(|flag| flag.key == setting.key) {
                let given = flag.value.as_deref().unwrap_or_default();
                values.push(quoted(&match flag.key {
                    "python" | "vars" => self.path_of(given),
                    "classpath" => {
                        Vec::from_iter(given.split(':').map(|it| self.path_of(it))).join(":")
                    }
                    _ => given.to_owned(),
                }));
            }
            let found = entry
                .inferred
                .iter()
                .find(|term| term.key() == setting.key && !term.goes_without_saying());
            values.extend(found.map(|term| quoted(&term.text())));
            let value = match (setting.shape, &values[..]) {
                (_, []) => continue,
                (ValueForm::Switch, _) => "true".to_owned(),
                (ValueForm::Many(_), _) => format!("[{}]", values.join(", ")),
                _ => values.concat(),
            };
            let about = setting.help.split([':', '[']).next().unwrap_or_default().trim_end();
            let line = format!("{} = {value}", setting.key);
            text += &format!(
                "{line:<24} # {about}{}\n",
                if found.is_some() { " (inferred)" } else { "" }
            );
        }
        if !entry.is_scanned {
            text.extend(entry.doubt.map(|doubt| format!("# Check this: {}.\n", printable(doubt))));
            return text;
        }
        text +=
            &format!("{:<24} # Without this, `scan` is as strict as `test`\n", "lenient = true");
        text += &format!(
            "{:<24} # With this, `scan` takes its inputs from today's callers\n",
            "traced = true"
        );
        let Some(doubt) = entry.doubt else { return text };
        text += match entry.rivals {
            [] => "# Check the contract, then delete the next line. With it, `scan` only warns.\n",
            _ => {
                "# Check the contract, then delete these two keys. They excuse what a rival gets right.\n"
            }
        };
        text += &format!("doubt = {}\n", quoted(&printable(doubt)));
        let rivals = Vec::from_iter(entry.rivals.iter().map(|it| quoted(&Term::spell_all(it))));
        text.extend((!rivals.is_empty()).then(|| format!("rivals = [{}]\n", rivals.join(", "))));
        text
    }

    /// With its paths starting at the file's folder.
    pub fn respelt(&self, handler: &Handler) -> Handler {
        let target = match shlex::split(&handler.target)
            .filter(|_| handler.target_kind() == TargetKind::Command)
        {
            Some(words) => {
                let moved: Vec<_> = words.iter().map(|word| self.path_of(word)).collect();
                let joined = shlex::try_join(moved.iter().map(String::as_str)).ok();
                joined.filter(|_| moved != words).unwrap_or(handler.target.clone())
            }
            None => self.path_of(&handler.target),
        };
        Handler { target, ..handler.clone() }
    }

    fn path_of(&self, word: &str) -> String {
        let (full, root) = (self.here.join(word), self.path.with_file_name(""));
        let is_settled = self.here == root && Path::new(word).is_relative();
        // The last part is left unresolved, since a virtualenv's Python is a link.
        let resolved = || Some(full.parent()?.canonicalize().ok()?.join(full.file_name()?));
        match resolved().unwrap_or(full.clone()).strip_prefix(root).map(PathBuf::from) {
            Ok(relative) if full.exists() && !is_settled => match relative.to_string_lossy() {
                top if top.is_empty() => ".".to_owned(),
                bare if word.contains('/') && !bare.contains('/') => format!("./{bare}"),
                nested => nested.into_owned(),
            },
            _ => word.to_owned(),
        }
    }
}
