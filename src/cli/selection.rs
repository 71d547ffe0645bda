//! From the words on the command line to the handlers and inputs that they mean.

use std::env;
use std::io::{self, Read};
use std::path::Path;

use super::arguments::Handlers;
use super::config::{Config, Configured, FILE_NAME};
use super::setting_table::Parsed;
use super::settings::{Applied, Settings};
use super::suggestion::suggestion;
use crate::adapter::{Definition, Handler, Place};
use crate::contract::Draft;
use crate::corpus::{Case, Value};
use crate::dialect::Catalogue;
use crate::error::{Context, Result, bail};
use crate::files;
use crate::harness::saved;
use crate::harness::target::{Records, Target};

/// With no names, all that `millicore.toml` has.
pub(super) fn targets_named(names: &[String], settings: &Settings) -> Result<Vec<Target>> {
    let is_spelling = |word: &String| word.contains([':', '/']);
    let needs_config = names.is_empty() || !names.iter().all(is_spelling);
    let config = if needs_config { Config::nearest()? } else { None };
    let configured =
        config.iter().flat_map(|config| config.handlers.iter().map(move |entry| (config, entry)));
    if names.is_empty() {
        let targets: Vec<_> = configured
            .map(|(config, entry)| configured_target(config, entry, settings))
            .collect::<Result<_>>()?;
        if targets.is_empty() {
            bail!(
                "nothing to check: name a handler, such as python:limits.py:parse_cpu, or add one \
                     to {FILE_NAME} with `millicore init`"
            );
        }
        return Ok(targets);
    }
    let known: Vec<_> = configured.clone().map(|(_, entry)| entry.name.as_str()).collect();
    let target = |word: &String| match configured.clone().find(|(_, entry)| entry.name == *word) {
        Some((config, entry)) => configured_target(config, entry, settings),
        None if is_spelling(word) || known.is_empty() => spelt_target(word, settings),
        None => bail!("{FILE_NAME} has no handler `{word}`; {}", suggestion(word, &known)),
    };
    names.iter().map(target).collect()
}

impl Handlers {
    pub fn targets(&self) -> Result<Vec<Target>> {
        targets_named(&self.names, &self.settings)
    }

    /// The inputs that replace the corpus, if there are any.
    pub fn given(&self) -> Result<Option<Vec<Case>>> {
        let inputs = values("input", &self.input, &self.input_json)?;
        let others = values("other", &self.other, &self.other_json)?;
        let mut given: Vec<Case> = match (inputs.len(), others.len()) {
            (_, 0) => inputs.into_iter().map(Case::from).collect(),
            (first, second) if first == second => inputs
                .into_iter()
                .zip(others)
                .map(|(input, other)| Case::pair(input, other))
                .collect(),
            (first, second) => {
                bail!("there are {first} of --input and {second} of --other; give one for each")
            }
        };
        for path in &self.inputs {
            let text = if path == Path::new("-") {
                let mut bytes = Vec::new();
                io::stdin().read_to_end(&mut bytes).context("cannot read stdin")?;
                files::decode(path, &bytes)?
            } else {
                files::read_text(path)?
            };
            given.extend(saved::parse(path, &text)?);
        }
        if let ([], [path, ..]) = (&given[..], &self.inputs[..]) {
            bail!("nothing to check: {} has no inputs", path.display());
        }
        Ok(Some(given).filter(|given| !given.is_empty()))
    }
}

/// What a flag and its `-json` twin give, in that order.
fn values(flag: &str, texts: &[String], jsons: &[String]) -> Result<Vec<Value>> {
    let mut values: Vec<Value> = texts.iter().map(Value::string).collect();
    for json in jsons {
        let Some(value) = Value::from_literal(json) else {
            bail!("--{flag}-json {json} is not a JSON value; for a plain text, use --{flag}");
        };
        values.push(value);
    }
    Ok(values)
}

pub(super) fn spelt_target(spelling: &str, flags: &Settings) -> Result<Target> {
    let here = env::current_dir().context("cannot open the working directory")?;
    let (handler, dialects) =
        (Handler::parse(spelling)?, Config::dialects_for(flags.dialect_names())?);
    target(spelling, handler, &here, &Settings::default(), flags, dialects)
}

pub(super) fn configured_target(
    config: &Config,
    entry: &Configured,
    flags: &Settings,
) -> Result<Target> {
    let name = &entry.name;
    let records = Records {
        snapshot: config.snapshots.join(format!("{name}.md")),
        corpus: config.corpus.join(format!("{name}.jsonl")),
        entry: Definition { file: config.root.join(FILE_NAME), line: entry.line },
        draft: Draft {
            habits: entry.handler.language.habits,
            ..entry.settings.apply(&config.root, &Settings::default(), &config.dialects)?.draft
        },
        is_overridden: flags.0.iter().any(|given| matches!(given.parsed, Parsed::Term)),
        leniency: entry.leniency.clone(),
        max_ratio: entry.max_ratio.or(config.max_ratio),
    };
    let (handler, dialects) = (entry.handler.clone(), config.dialects.clone());
    let target = target(name, handler, &config.root, &entry.settings, flags, dialects)?;
    Ok(Target { records: Some(records), ..target })
}

fn target(
    label: &str,
    handler: Handler,
    home: &Path,
    settings: &Settings,
    flags: &Settings,
    dialects: Catalogue,
) -> Result<Target> {
    let Applied { draft, options, budgets } = settings.apply(home, flags, &dialects)?;
    Ok(Target {
        label: label.to_owned(),
        draft: Draft { habits: handler.language.habits, ..draft },
        handler,
        options,
        place: Place::at(home),
        dialects,
        budgets,
        flags: flags.to_flags(),
        records: None,
    })
}
