//! The settings that were given for a handler, on the command line or in `millicore.toml`.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use super::dialect_name::{self, DialectName};
use super::setting_table::{Parsed, SETTINGS, Setting, ValueForm};
use crate::adapter::Options;
use crate::contract::{Draft, Term};
use crate::dialect::Catalogue;
use crate::error::Result;
use crate::finding::Flag;
use crate::worker::Budgets;

/// One value of one setting.
#[derive(Clone)]
pub(super) struct Given {
    pub setting: &'static Setting,
    /// As it was written, which is how it is shown and stored.
    pub text: String,
    pub parsed: Parsed,
}

#[derive(Clone, Default)]
pub(super) struct Settings(pub Vec<Given>);

/// What settings come to.
#[derive(Default)]
pub(super) struct Applied {
    pub draft: Draft,
    pub options: Options,
    pub budgets: Budgets,
}

impl Given {
    /// Gives what was expected if the text will not do.
    pub fn parse(setting: &'static Setting, text: &str) -> Result<Self, String> {
        let parsed = match setting.parse {
            Some(parse) => parse(text)?,
            None if setting.shape == ValueForm::Dialect => Parsed::Term,
            None => Term::parse(setting.key, text, &Catalogue::default()).map(|_| Parsed::Term)?,
        };
        Ok(Self { setting, text: text.to_owned(), parsed })
    }
}

impl Settings {
    /// These settings of a file in the folder `home`, with `flags` in place of the same keys.
    pub fn apply(&self, home: &Path, flags: &Self, dialects: &Catalogue) -> Result<Applied> {
        let mut applied = Applied::default();
        for given in &self.0 {
            if !flags.0.iter().any(|flag| flag.setting.key == given.setting.key) {
                applied = applied.with(
                    given,
                    dialects,
                    match given.parsed.clone() {
                        // A bare name is looked for on the PATH.
                        Parsed::Python(path) if path.components().count() > 1 => {
                            Parsed::Python(home.join(path))
                        }
                        other => other,
                    },
                )?;
            }
        }
        let absolute = |path: PathBuf| std::path::absolute(&path).unwrap_or(path);
        for flag in &flags.0 {
            applied = applied.with(
                flag,
                dialects,
                match flag.parsed.clone() {
                    // The worker runs in `home`, and a flag's path starts here.
                    Parsed::Vars(path) => Parsed::Vars(absolute(path)),
                    Parsed::Classpath(paths) => {
                        Parsed::Classpath(paths.into_iter().map(absolute).collect())
                    }
                    other => other,
                },
            )?;
        }
        Ok(applied)
    }

    /// The dialects that they name.
    pub fn dialect_names(&self) -> impl Iterator<Item = &str> {
        let dialects = self.0.iter().filter(|given| given.setting.shape == ValueForm::Dialect);
        dialects.map(|given| given.text.as_str())
    }

    pub fn to_flags(&self) -> Vec<Flag> {
        let flag = |Given { setting, text, .. }: &Given| Flag {
            key: setting.key,
            value: (setting.shape != ValueForm::Switch).then(|| text.clone()),
        };
        self.0.iter().map(flag).collect()
    }
}

impl Applied {
    fn with(mut self, given: &Given, dialects: &Catalogue, value: Parsed) -> Result<Self> {
        match value {
            Parsed::Term => {
                // Nothing but a dialect's name can be wrong by now.
                let term = Term::parse(given.setting.key, &given.text, dialects);
                self.draft = self
                    .draft
                    .with(term.map_err(|_| dialect_name::unknown(&given.text, dialects))?);
            }
            Parsed::Python(program) => self.options.python = Some(program),
            Parsed::Expr(code) => self.options.expr = Some(code),
            Parsed::Classpath(entries) => self.options.classpath = entries,
            Parsed::Extract(extract) => self.options.extract = extract,
            Parsed::Arg(value) => self.options.args.push(value),
            Parsed::Kwarg(name, value) => drop(self.options.kwargs.insert(name, value)),
            Parsed::Var(path) => self.options.var = Some(path),
            Parsed::Vars(file) => self.options.vars = Some(file),
            Parsed::Pick(pattern) => self.options.pick = Some(pattern),
            Parsed::From(code) => self.options.from = Some(code),
            Parsed::To(name) => self.options.to = Some(name),
            Parsed::CpuLimit(time) => self.budgets.cpu = time,
            Parsed::MemoryLimit(bytes) => self.budgets.memory = bytes,
            Parsed::StartupLimit(time) => self.budgets.startup = time,
        }
        Ok(self)
    }
}

fn argument(setting: &'static Setting) -> Arg {
    let flag =
        Arg::new(setting.key).long(setting.key).help(setting.help).help_heading(setting.heading);
    let parse = move |text: &str| {
        Given::parse(setting, text).map_err(|wanted| format!("expected {wanted}"))
    };
    match setting.shape {
        ValueForm::Switch => flag
            .num_args(0)
            .value_parser(parse)
            .action(ArgAction::Set)
            .default_missing_value("true"),
        ValueForm::Choice(names) => flag
            .value_name("NAME")
            .value_parser(PossibleValuesParser::new(names).try_map(move |name| parse(&name))),
        ValueForm::Dialect => {
            flag.value_name("NAME").value_parser(DialectName.try_map(move |name| parse(&name)))
        }
        ValueForm::One(name) => {
            flag.value_name(name).value_parser(parse).allow_negative_numbers(true)
        }
        ValueForm::Many(name) => flag
            .value_name(name)
            .value_parser(parse)
            .allow_negative_numbers(true)
            .action(ArgAction::Append),
    }
}

impl Args for Settings {
    fn augment_args(command: Command) -> Command {
        command.args(SETTINGS.iter().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Settings {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = SETTINGS.iter().filter_map(|setting| matches.get_many::<Given>(setting.key));
        Ok(Self(given.flatten().cloned().collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|settings| *self = settings)
    }
}
