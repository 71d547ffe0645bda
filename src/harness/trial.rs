//! A handler that has started, with its contract settled: the first step of every command.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use crate::adapter::{Handler, Options, Place, Prepared};
use crate::contract::cause::{self, Cause, Failure};
use crate::contract::infer::{self, Inference};
use crate::contract::{Contract, Outcome, Refusal, Severity};
use crate::corpus::{Kind, Takes, Value, cases};
use crate::error::{Result, bail};
use crate::finding::{Finding, Location, Subject};
use crate::printable::printable;
use crate::worker::{Budgets, Runner};

/// A handler and all that the user has said about it.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// Its name in `millicore.toml`, or else its spelling.
    pub label: String,
    pub handler: Handler,
    pub options: Options,
    pub place: Place,
    pub contract: Contract,
    pub budgets: Budgets,
    /// The command-line flags that a replay needs.
    pub flags: Vec<String>,
    /// Only a configured handler has these.
    pub store: Option<Store>,
}

#[derive(Clone, Debug)]
pub(crate) struct Store {
    pub snapshot: PathBuf,
    pub corpus: PathBuf,
}

/// What every command reports about a handler. `T` is what only that command has.
pub(crate) struct Run<T> {
    pub label: String,
    /// The inferred part of the contract, as flags.
    pub inferred: Vec<String>,
    pub findings: Vec<Finding>,
    pub notes: Vec<String>,
    pub calls: u64,
    pub detail: T,
}

pub(crate) struct Trial {
    pub target: Target,
    pub runner: Runner,
    pub contract: Contract,
    pub inference: Inference,
    pub prepared: Prepared,
}

impl Trial {
    /// Starts the handler and infers whatever the contract leaves open.
    pub fn open(target: &Target) -> Result<Self> {
        let mut trial = Self::start(target)?;
        if trial.contract.returns.is_none() {
            let probes = trial.usable(infer::probes(&trial.contract));
            let outcomes = trial.runner.call_all(&probes, true)?;
            let seen: Vec<_> = probes.into_iter().zip(outcomes).collect();
            // Folders are left out, since their names say little about one function.
            let spelling = target.handler.to_string();
            let name = spelling.rsplit('/').next().unwrap_or_default();
            let Some(inference) = infer::infer(&trial.contract, name, &seen) else {
                return Err(inscrutable(&target.label, &seen).into());
            };
            trial.adopt(inference);
            trial.runner.forget_calls();
        }
        if let Some(why) = trial.contract.contradiction() {
            bail!("{}: {why}", printable(&target.label));
        }
        Ok(trial)
    }

    /// Starts the handler, and leaves its contract as it was given.
    pub fn start(target: &Target) -> Result<Self> {
        let language = target.handler.language;
        let mut contract =
            Contract { is_untyped: language.is_untyped(), ..target.contract.clone() };
        contract.takes.get_or_insert(language.takes());
        if !contract.refusals.iter().any(|refusal| matches!(refusal, Refusal::Class(_))) {
            contract
                .refusals
                .extend(language.refusal_class().map(|class| Refusal::Class(class.into())));
        }
        let prepared = target.handler.prepare(&target.options, &target.place)?;
        let runner = Runner::start(&prepared.launch, target.budgets)?;
        Ok(Self {
            target: target.clone(),
            runner,
            contract,
            inference: Inference::default(),
            prepared,
        })
    }

    pub fn adopt(&mut self, inference: Inference) {
        inference.apply_to(&mut self.contract);
        self.inference = inference;
    }

    pub fn accepts(&self, input: &Value) -> bool {
        self.contract.lets_through(input) && self.target.handler.language.can_carry(input)
    }

    pub fn usable(&self, mut inputs: Vec<Value>) -> Vec<Value> {
        inputs.retain(|input| self.accepts(input));
        inputs
    }

    pub fn built_in(&self) -> Vec<Value> {
        self.usable(cases::built_in(self.contract.domain()))
    }

    /// The inputs that the user gave, or else the built-in cases followed by `more`.
    pub fn inputs(
        &self,
        given: Option<&[Value]>,
        more: impl IntoIterator<Item = Value>,
    ) -> Result<Vec<Value>> {
        let mut inputs = match given {
            Some(given) if self.contract.takes == Some(Takes::Number) => given
                .iter()
                .map(|input| self.contract.domain().admit(input.clone()).unwrap_or(input.clone()))
                .collect(),
            Some(given) => given.to_vec(),
            None => {
                let mut seen = HashSet::new();
                self.built_in()
                    .into_iter()
                    .chain(more)
                    .filter(|input| seen.insert(input.clone()))
                    .collect()
            }
        };
        inputs.retain(|input| self.contract.lets_through(input));
        if inputs.is_empty() {
            bail!("nothing to check: there is no input that --only lets through");
        }
        Ok(inputs)
    }

    /// The file that defines the handler, and the line.
    pub fn definition(&self) -> Option<(PathBuf, usize)> {
        let greeting = &self.runner.greeting;
        let told = greeting
            .file
            .as_ref()
            .map(|file| (self.target.place.resolve(file), greeting.line.unwrap_or(1)));
        told.or_else(|| self.prepared.definition.clone())
    }

    pub fn findings<'a>(
        &self,
        calls: impl IntoIterator<Item = (&'a Value, &'a Outcome)>,
    ) -> Vec<Finding> {
        let failures = calls
            .into_iter()
            .filter_map(|(input, outcome)| Failure::of(&self.contract, input, outcome));
        cause::group(failures.collect()).iter().map(|cause| self.finding(cause)).collect()
    }

    pub fn finding(&self, cause: &Cause) -> Finding {
        let recipe = self
            .target
            .handler
            .language
            .recipe()
            .filter(|_| self.contract.dialect == Default::default());
        let finding = Finding::of_cause(cause, &self.contract, &self.target.label);
        Finding {
            help: recipe.map(|file| {
                format!("millicore's examples/recipes/{file} has correct handlers to copy")
            }),
            location: self.location(),
            subject: self.subject(&cause.witness.input, cause.count),
            ..finding
        }
    }

    /// An error that is about the handler as a whole and not one of the judging table's.
    pub fn error(
        &self,
        rule: &'static str,
        message: String,
        why: &str,
        input: &Value,
        count: u64,
    ) -> Finding {
        let (location, subject) = (self.location(), self.subject(input, count));
        Finding {
            rule,
            severity: Severity::Error,
            message,
            why: why.into(),
            help: None,
            location,
            subject,
        }
    }

    pub fn finish<T>(&self, findings: Vec<Finding>, mut notes: Vec<String>, detail: T) -> Run<T> {
        notes.splice(0..0, self.inference.doubts.clone());
        if self.runner.has_given_up() {
            notes.push(
                "so many calls ran over budget that the remaining inputs were skipped".into(),
            );
        }
        let inferred = flags(self.inference.settings());
        Run {
            label: self.target.label.clone(),
            inferred,
            findings,
            notes,
            calls: self.runner.calls,
            detail,
        }
    }

    fn location(&self) -> Option<Location> {
        self.definition().map(|(file, line)| Location {
            file: shown(&file),
            line: line.max(1),
            column: 1,
        })
    }

    fn subject(&self, input: &Value, count: u64) -> Subject {
        let mut words = vec!["millicore".into(), "test".into(), self.target.label.clone()];
        words.extend(self.target.flags.iter().cloned());
        words.extend(flags(self.inference.needed_settings(&self.contract)));
        let is_plain =
            input.kind == Kind::String && input.to_string() == format!("\"{}\"", input.text);
        words.extend(if is_plain {
            ["--input".into(), input.text.clone()]
        } else {
            ["--input-json".into(), input.literal()]
        });
        Subject::Handler {
            handler: self.target.label.clone(),
            input: input.clone(),
            count,
            replay: Some(words),
        }
    }
}

/// Why no contract could be inferred, with the answers that say most about it.
fn inscrutable(label: &str, seen: &[(Value, Outcome)]) -> String {
    let mut examples: Vec<_> = seen.iter().collect();
    examples.sort_by_key(|(_, outcome)| !matches!(outcome, Outcome::Value(_)));
    let mut shown = HashSet::new();
    examples.retain(|(_, outcome)| shown.insert(outcome.stable()));
    let advice = if examples.len() > 2 {
        "Name the unit with --returns. Add --scale if it multiplies, or reads another unit than cores \
         or bytes, and --writes if its answers have a suffix."
    } else {
        "Its answers hardly vary, so the input may not reach it as it expects. See --takes, --dialect, \
         --arg and, for a template, --var (a chart's paths start with `Values.`). To judge it as it is, \
         name its unit with --returns."
    };
    let lines = examples
        .iter()
        .take(5)
        .map(|(input, outcome)| format!("\n    {input} {}", outcome.described()));
    format!(
        "cannot tell which unit {} answers in:{}\n{advice}",
        printable(label),
        lines.collect::<String>()
    )
}

fn flags(settings: Vec<(&str, String)>) -> Vec<String> {
    settings.into_iter().flat_map(|(key, value)| [format!("--{key}"), value]).collect()
}

/// A path from the top of the repository, as code-scanning services want it, or from here.
pub(crate) fn shown(file: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let top = here.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&here);
    let relative = file.strip_prefix(top).unwrap_or(file);
    relative.components().collect::<PathBuf>().to_string_lossy().into_owned()
}
