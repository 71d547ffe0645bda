//! `millicore.toml`.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::setting_table::{SETTINGS, Shape};
use super::settings::{Given, Settings};
use crate::adapter::Handler;
use crate::error::{Context, Error, Result};
use crate::{files, lint};

pub(super) const FILE_NAME: &str = "millicore.toml";
pub(super) const VERSION: u64 = 1;

pub(super) struct Config {
    /// The folder that holds the file. Its paths start here.
    pub root: PathBuf,
    pub snapshots: PathBuf,
    pub corpus: PathBuf,
    pub handlers: Vec<Configured>,
    pub rules: lint::Rules,
}

pub(super) struct Configured {
    pub name: String,
    pub line: usize,
    pub handler: Handler,
    pub settings: Settings,
}

type Item<'a> = Spanned<DeValue<'a>>;

struct Reader<'a> {
    path: &'a Path,
    text: &'a str,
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

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(
            path,
            &fs::read_to_string(path)
                .context(format_args!("cannot read {} as UTF-8", path.display()))?,
        )
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let reader = Reader { path, text };
        let table = DeTable::parse(text)
            .map_err(|error| reader.error(error.span().unwrap_or(0..0), error.message(), None))?;
        let root = path.with_file_name("").components().collect::<PathBuf>();
        let (snapshots, corpus) =
            (root.join(".millicore/snapshots"), root.join(".millicore/corpus"));
        let mut config =
            Self { root, snapshots, corpus, handlers: Vec::new(), rules: lint::Rules::default() };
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
        for (key, item) in table.get_ref() {
            match key.get_ref().as_ref() {
                "version" => {}
                "snapshots" => config.snapshots = config.root.join(reader.scalar(item)?),
                "corpus" => config.corpus = config.root.join(reader.scalar(item)?),
                "lint" => config.rules = reader.rules(item)?,
                "handlers" => {
                    let mut entries: Vec<_> = reader.table(item)?.iter().collect();
                    entries.sort_by_key(|(name, _)| name.span().start);
                    config.handlers = entries
                        .into_iter()
                        .map(|(name, item)| reader.handler(name, item))
                        .collect::<Result<_>>()?;
                }
                other => {
                    return Err(reader.unknown(
                        "key",
                        other,
                        key.span(),
                        &["version", "snapshots", "corpus", "handlers", "lint"],
                    ));
                }
            }
        }
        Ok(config)
    }
}

/// Names become file names, so they must be plain ones.
pub(super) fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

pub(super) const NAME_RULE: &str = "a name has only letters, digits, `-`, `_` and `.`";

/// `did you mean …?`, or the whole choice if nothing is near.
pub(super) fn suggestion(word: &str, known: &[&str]) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&word.to_lowercase(), &name.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) if likeness(name) > 0.75 => format!("did you mean `{name}`?"),
        _ => format!("write one of {}", known.join(", ")),
    }
}

impl Reader<'_> {
    fn handler(&self, name: &Spanned<DeString>, item: &Item) -> Result<Configured> {
        if !is_name(name.get_ref()) {
            return Err(self.error(name.span(), "this cannot name a handler", Some(NAME_RULE)));
        }
        let (mut handler, mut settings) = (None, Settings::default());
        for (key, item) in self.table(item)? {
            if key.get_ref() == "call" {
                let parsed = Handler::parse(&self.scalar(item)?);
                handler = Some(parsed.map_err(|why| {
                    self.error(item.span(), "this is not a handler", Some(&why.to_string()))
                })?);
                continue;
            }
            let Some(setting) = SETTINGS.iter().find(|setting| setting.key == key.get_ref()) else {
                let known: Vec<_> = ["call"]
                    .into_iter()
                    .chain(SETTINGS.iter().map(|setting| setting.key))
                    .collect();
                return Err(self.unknown("key", key.get_ref(), key.span(), &known));
            };
            let items = if let Shape::Many(_) = setting.shape {
                list(item)
            } else {
                std::slice::from_ref(item)
            };
            for item in items {
                let value = self.scalar(item)?;
                let given =
                    Given::parse(setting, &value).map_err(|wanted| match setting.shape {
                        Shape::Choice(names) => self.unknown(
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
        Ok(Configured { name: name.get_ref().to_string(), line, handler, settings })
    }

    fn rules(&self, item: &Item) -> Result<lint::Rules> {
        let mut rules = lint::Rules::default();
        for (key, item) in self.table(item)? {
            let name = key.get_ref().as_ref();
            if !matches!(name, "enable" | "disable") {
                return Err(self.unknown("key", name, key.span(), &["enable", "disable"]));
            }
            for item in list(item) {
                let word = self.scalar(item)?;
                let rule = lint::Rule::from_name(&word)
                    .ok_or_else(|| self.unknown("rule", &word, item.span(), lint::Rule::NAMES))?;
                rules.set(rule, name == "enable");
            }
        }
        Ok(rules)
    }

    fn table<'a, 'b>(&self, item: &'a Item<'b>) -> Result<&'a DeTable<'b>> {
        let help = Some("start it with a line such as [handlers.NAME] or [lint]");
        item.get_ref()
            .as_table()
            .ok_or_else(|| self.error(item.span(), "this must be a table", help))
    }

    /// A string, or a number or boolean as it is written.
    fn scalar(&self, item: &Item) -> Result<String> {
        match item.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Array(_) | DeValue::Table(_) => {
                Err(self.error(item.span(), "this must be a single value", None))
            }
            _ => Ok(self.text[item.span()].replace('_', "")),
        }
    }

    fn unknown(&self, what: &str, word: &str, span: Range<usize>, known: &[&str]) -> Error {
        self.error(span, &format!("unknown {what} `{word}`"), Some(&suggestion(word, known)))
    }

    fn error(&self, span: Range<usize>, message: &str, help: Option<&str>) -> Error {
        let source = Snippet::source(self.text)
            .path(self.path.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(span));
        let group = Level::ERROR.no_name().primary_title(message).element(source);
        Renderer::plain()
            .render(&[group.elements(help.map(|help| Level::HELP.message(help)))])
            .into()
    }
}

/// A list's items, or a single value as a list of one.
fn list<'a, 'b>(item: &'a Item<'b>) -> &'a [Item<'b>] {
    item.get_ref().as_array().map_or(std::slice::from_ref(item), |items| items)
}
