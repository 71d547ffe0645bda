//! `millicore.toml`.

use std::env;
use std::ops::Range;
use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;
use toml::Spanned;
use toml::de::{DeString, DeTable};

use super::setting_table::{SETTINGS, ValueForm, ratio};
use super::settings::{Given, Settings};
use super::toml_reader::{Item, NAME_RULE, Reader, is_name, list};
use super::{declared_dialects, lint_table, stored_pick};
use crate::adapter::Handler;
use crate::contract::Term;
use crate::dialect::Catalogue;
use crate::error::{Context, Result};
use crate::exclusion::excluded;
use crate::harness::target::{CONFIGURATION_FILE, Leniency};
use crate::{files, lint};

pub(super) const FILE_NAME: &str = CONFIGURATION_FILE;
pub(super) const VERSION: u64 = 1;

pub(super) struct Config {
    /// The folder that holds the file. Its paths start here.
    pub root: PathBuf,
    pub snapshots: PathBuf,
    pub corpus: PathBuf,
    /// For each handler that has none of its own.
    pub max_ratio: Option<f64>,
    pub handlers: Vec<Configured>,
    pub dialects: Catalogue,
    pub lint: lint::Options,
    /// What `[scan]` leaves out.
    pub not_scanned: Option<Gitignore>,
}

pub(super) struct Configured {
    pub name: String,
    pub line: usize,
    pub handler: Handler,
    pub settings: Settings,
    pub leniency: Leniency,
    pub max_ratio: Option<f64>,
    /// The bytes from its name to its last value, and those of the value of `call`.
    pub span: Range<usize>,
    pub call: Range<usize>,
}

impl Config {
    /// The nearest file, from the working directory up to the top of its repository.
    pub fn find() -> Result<Option<PathBuf>> {
        let here = env::current_dir().context("cannot open the working directory")?;
        let top = here.ancestors().position(|folder| folder.join(".git").exists());
        let folders = here.ancestors().take(top.map_or(usize::MAX, |top| top + 1));
        Ok(folders.map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file()))
    }

    pub fn nearest() -> Result<Option<Self>> {
        Self::find()?.map(|path| Self::read(&path)).transpose()
    }

    /// The nearest file's dialects, for handlers that are not in it. A broken file is an error only
    /// if one of `names` can come from nowhere else.
    pub fn dialects_for<'a>(mut names: impl Iterator<Item = &'a str>) -> Result<Catalogue> {
        let built_in = Catalogue::default();
        match Self::nearest() {
            Ok(Some(config)) => Ok(config.dialects),
            Err(error) if names.any(|name| built_in.find(name).is_none()) => Err(error),
            _ => Ok(built_in),
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path, &Self::text_of(path)?)
    }

    /// With its byte order mark, so that it can be written back as it was.
    pub fn text_of(path: &Path) -> Result<String> {
        String::from_utf8(files::read(path)?)
            .context(format_args!("cannot read {} as UTF-8", path.display()))
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let reader = Reader { path, text };
        let table = DeTable::parse(text)
            .map_err(|error| reader.error(error.span().unwrap_or(0..0), error.message(), None))?;
        let root = path.with_file_name("").components().collect::<PathBuf>();
        let (snapshots, corpus) =
            (root.join(".millicore/snapshots"), root.join(".millicore/corpus"));
        let mut config = Self {
            root,
            snapshots,
            corpus,
            max_ratio: None,
            handlers: Vec::new(),
            dialects: Catalogue::default(),
            lint: lint::Options::default(),
            not_scanned: None,
        };
        // First, since a newer file may have keys that this version would call mistakes.
        if let Some(version) = table.get_ref().get("version") {
            match reader.scalar(version)?.parse() {
                Ok(1..=VERSION) => {}
                Ok(newer @ 1..) => return Err(files::too_new(path, newer, VERSION)),
                _ => {
                    return Err(reader.error(
                        version.span(),
                        "this is not a format version",
                        Some("write version = 1"),
                    ));
                }
            }
        }
        // Before the handlers, which may name them.
        if let Some(tables) = table.get_ref().get("dialects") {
            config.dialects = declared_dialects::read(&reader, tables)?;
        }
        for (key, item) in table.get_ref() {
            match key.get_ref().as_ref() {
                "version" | "dialects" => {}
                "snapshots" => config.snapshots = config.root.join(reader.scalar(item)?),
                "corpus" => config.corpus = config.root.join(reader.scalar(item)?),
                "max-ratio" => config.max_ratio = Some(reader.max_ratio(item)?),
                "lint" => {
                    config.lint = lint_table::read(&reader, item, &config.root, &config.dialects)?
                }
                "scan" => config.not_scanned = reader.scan_table(item, &config.root)?,
                "handlers" => {
                    let mut entries: Vec<_> = reader.table(item)?.iter().collect();
                    entries.sort_by_key(|(name, _)| name.span().start);
                    config.handlers = entries
                        .into_iter()
                        .map(|(name, item)| reader.handler(name, item, &config.dialects))
                        .collect::<Result<_>>()?;
                }
                other => {
                    return Err(reader.unknown(
                        "key",
                        other,
                        key.span(),
                        &[
                            "version",
                            "snapshots",
                            "corpus",
                            "max-ratio",
                            "dialects",
                            "handlers",
                            "scan",
                            "lint",
                        ],
                    ));
                }
            }
        }
        Ok(config)
    }
}

impl Reader<'_> {
    fn scan_table(&self, item: &Item, root: &Path) -> Result<Option<Gitignore>> {
        let table = self.table(item)?;
        if let Some(key) = table.keys().find(|key| key.get_ref() != "exclude") {
            return Err(self.unknown("key", key.get_ref(), key.span(), &["exclude"]));
        }
        let globs = lint_table::globs(self, table.get("exclude").map(list).unwrap_or_default())?;
        Ok(excluded(&globs, &files::absolute(root)).ok())
    }

    fn max_ratio(&self, item: &Item) -> Result<f64> {
        let why = |wanted| self.error(item.span(), &format!("`max-ratio` must be {wanted}"), None);
        ratio(&self.scalar(item)?).map_err(why)
    }

    /// Whether the key is one of those that `scan --write` adds for `scan` alone.
    fn read_leniency(
        &self,
        key: &str,
        item: &Item,
        dialects: &Catalogue,
        leniency: &mut Leniency,
    ) -> Result<bool> {
        let switch = || {
            let why = format!("`{key}` must be true or false");
            self.scalar(item)?.parse().map_err(|_| self.error(item.span(), &why, None))
        };
        match key {
            "lenient" => leniency.is_granted = switch()?,
            "traced" => leniency.is_traced = switch()?,
            "doubt" => leniency.doubt = Some(self.scalar(item)?),
            "rivals" => {
                for rival in list(item) {
                    let flags = self.scalar(rival)?;
                    let why = "a rival must be flags of a contract, such as \"--returns MiB\"";
                    let terms = Term::parse_all(&flags, dialects);
                    leniency.rivals.push(terms.ok_or_else(|| self.error(rival.span(), why, None))?);
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn handler(
        &self,
        name: &Spanned<DeString>,
        item: &Item,
        dialects: &Catalogue,
    ) -> Result<Configured> {
        if !is_name(name.get_ref()) {
            return Err(self.error(name.span(), "this cannot name a handler", Some(NAME_RULE)));
        }
        let (mut handler, mut max_ratio, mut settings) = (None, None, Settings::default());
        let (mut span, mut call, mut leniency) = (name.span(), 0..0, Leniency::default());
        for (key, item) in self.table(item)? {
            span.end = span.end.max(item.span().end);
            if self.read_leniency(key.get_ref(), item, dialects, &mut leniency)? {
                continue;
            } else if key.get_ref() == "max-ratio" {
                max_ratio = Some(self.max_ratio(item)?);
                continue;
            } else if key.get_ref() == "call" {
                call = item.span();
                let parsed = Handler::parse(&self.scalar(item)?);
                handler = Some(parsed.map_err(|why| {
                    self.error(item.span(), "this is not a handler", Some(&why.to_string()))
                })?);
                continue;
            }
            let Some(setting) = SETTINGS.iter().find(|setting| setting.key == key.get_ref()) else {
                let known: Vec<_> = ["call", "max-ratio", "lenient", "traced", "doubt", "rivals"]
                    .into_iter()
                    .chain(SETTINGS.iter().map(|setting| setting.key))
                    .collect();
                return Err(self.unknown("key", key.get_ref(), key.span(), &known));
            };
            let items = if let ValueForm::Many(_) = setting.shape {
                list(item)
            } else {
                std::slice::from_ref(item)
            };
            for item in items {
                let value = self.scalar(item)?;
                let value =
                    if setting.key == "pick" { stored_pick::migrated(&value) } else { value };
                if setting.shape == ValueForm::Dialect && dialects.find(&value).is_none() {
                    let what = format!("value of `{}`:", setting.key);
                    return Err(self.unknown(&what, &value, item.span(), &dialects.names()));
                }
                let given =
                    Given::parse(setting, &value).map_err(|wanted| match setting.shape {
                        ValueForm::Choice(names) => self.unknown(
                            &format!("value of `{}`:", setting.key),
                            &value,
                            item.span(),
                            names,
                        ),
                        _ => self.error(
                            item.span(),
                            &format!("`{}` must be {wanted}", setting.key),
                            None,
                        ),
                    })?;
                settings.0.push(given);
            }
        }
        let help = Some("add a line such as call = \"python:limits.py:parse_cpu\"");
        let handler =
            handler.ok_or_else(|| self.error(name.span(), "this handler has no `call`", help))?;
        let line = 1 + self.text[..name.span().start].matches('\n').count();
        Ok(Configured {
            name: name.get_ref().to_string(),
            line,
            handler,
            settings,
            leniency,
            max_ratio,
            span,
            call,
        })
    }
}
