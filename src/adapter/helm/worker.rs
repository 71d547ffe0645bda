//! The worker for `helm:` handlers: this program again, speaking the protocol and running Helm.
//!
//! One `helm template` renders a whole batch, but the first error aborts it. `helm lint` logs
//! `fail` and `required` and goes on, so one run of it finds all the inputs that are refused on
//! purpose. Any that it misses are found by halving the batch.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::time::Duration;

use regex_lite::Regex;
use tempfile::NamedTempFile;

use crate::adapter::compiler::LONG_BUILD;
use crate::adapter::setup::DriverSettings;
use crate::contract::{Exception, Outcome};
use crate::corpus::{Case, Tag, Value};
use crate::error::{Context, Error, Result};
use crate::worker::{Launch, Output, output_of, output_within, protocol};

/// The driver logs this, with the input's index, before each call.
const MARK: &str = "millicore-input-";
/// A hang is for the judge to report, so the first rendering is not waited for beyond this.
const CHECK_TIME: Duration = Duration::from_millis(1500);
const DEBUG_ADVICE: &str = "Use --debug flag to render out invalid YAML";
const ANSWER: &str = "# millicore-answer:";

struct Helm<'a> {
    program: &'a Path,
    chart: &'a Path,
    settings: DriverSettings,
    /// The chart's dependencies that are not there.
    unfetched: &'a [String],
}

pub(crate) fn serve(
    program: &Path,
    chart: &Path,
    settings: &str,
    unfetched: &[String],
) -> Result<()> {
    let settings = serde_json::from_str(settings).context("bad settings")?;
    let helm = Helm { program, chart, settings, unfetched };
    let checked = chart.with_file_name("checked");
    if !checked.exists() {
        helm.check()?;
        fs::write(checked, "").context("cannot write the scratch folder")?;
    }
    let (mut stdin, mut stdout) = (BufReader::with_capacity(1 << 20, io::stdin()), io::stdout());
    writeln!(stdout, "{{\"millicore\":1,\"pairs\":true}}").context("cannot greet")?;
    loop {
        let mut inputs = Vec::new();
        while inputs.is_empty() || !stdin.buffer().is_empty() {
            let mut line = String::new();
            if stdin.read_line(&mut line).context("cannot read a request")? == 0 {
                return Ok(());
            }
            inputs.push(protocol::read_request(&line)?);
        }
        // Each reply renews the budget, which many runs of Helm for one batch would use up.
        let mut rest = &inputs[..];
        while !rest.is_empty() {
            let outcomes = helm.call_first(rest)?;
            rest = &rest[outcomes.len()..];
            for outcome in outcomes {
                writeln!(stdout, "{}", serde_json::json!(outcome)).context("cannot reply")?;
            }
        }
    }
}

impl Helm<'_> {
    /// Renders one input, to tell a chart that does not load from a template that refuses.
    fn check(&self) -> Result<()> {
        let case =
            if self.settings.is_paired { Case::text("1").twinned() } else { Case::text("1") };
        let (launch, _values) = self.launch("template", &[case])?;
        let Some(Output { status, stderr, .. }) = output_within(&launch, CHECK_TIME)? else {
            return Ok(());
        };
        let words = stderr.replace(DEBUG_ADVICE, "");
        match self.lacking_template(&words) {
            _ if status.success() => Ok(()),
            Some(lack) if words.contains(&format!("no template {:?}", self.settings.name)) => {
                Err(Error::Missing(lack))
            }
            Some(lack) => Err(lack.into()),
            None if words.contains("parse error") => {
                let words = words.replace("templates/_expr.tpl", "--expr");
                // In the copy, each template's name has gained an underscore.
                let renamed = Regex::new(r"/_([^/\s]+:\d)").expect("a valid pattern");
                Err(renamed.replace_all(&words, "/$1").into_owned().into())
            }
            None if words.contains("templates/millicore.yaml") => Ok(()),
            None => Err(words.into()),
        }
    }

    /// If Helm failed for want of the handler, or of what an unfetched subchart may define, why.
    fn lacking_template(&self, words: &str) -> Option<String> {
        let name = words.split_once("no template \"")?.1.split('"').next()?;
        let lack = format!("the chart defines no template {name:?}");
        if self.unfetched.is_empty() {
            let is_named = self.settings.expr.as_ref().is_some_and(|it| it.contains(name));
            return (name == self.settings.name || is_named).then_some(lack);
        }
        let charts = self.unfetched.join(", ");
        Some(format!("{lack}; fetch its subcharts ({charts}) with `helm dependency build`"))
    }

    fn failure(&self, words: &str) -> Outcome {
        match self.lacking_template(words) {
            Some(lack) => Outcome::Raised(Exception::panic(lack)),
            None => refusal(words),
        }
    }

    /// The outcomes of as many inputs as one `helm lint` reaches, which is at least one.
    fn call_first(&self, inputs: &[Case]) -> Result<Vec<Outcome>> {
        let mut refusals = vec![None; inputs.len()];
        if inputs.len() > 1 {
            let reached = self.screen(inputs, &mut refusals)?;
            refusals.truncate(reached);
        }
        let others = inputs.iter().zip(&refusals).filter(|(_, refusal)| refusal.is_none());
        let others: Vec<Case> = others.map(|(input, _)| input.clone()).collect();
        let mut answers = self.isolate(&others)?.into_iter();
        Ok(refusals.into_iter().filter_map(|refusal| refusal.or_else(|| answers.next())).collect())
    }

    /// Fills in the refusals that one `helm lint` shows, and tells how many inputs it reached.
    fn screen(&self, inputs: &[Case], refusals: &mut [Option<Outcome>]) -> Result<usize> {
        let output = self.run("lint", inputs)?;
        let mut current = None;
        for line in output.stderr.lines() {
            let message = ["message=", "Fail: ", "Missing required value: "]
                .iter()
                .find_map(|lead| Some(line.split_once(lead)?.1));
            let Some(message) = message else { continue };
            match message.strip_prefix(MARK).and_then(|index| index.parse::<usize>().ok()) {
                // Some versions render twice, and the first pass has told all.
                Some(index) if current.is_some_and(|current| index <= current) => break,
                Some(index) => current = Some(index),
                None => {
                    let message = serde_json::from_str(message).unwrap_or(message.to_owned());
                    let slot = current.and_then(|index| refusals.get_mut(index));
                    slot.map(|slot| slot.get_or_insert(refusal(&message)));
                }
            }
        }
        // The driver ends with one more mark, so an earlier one means that its input aborted the run.
        let Some(guilty) = current.filter(|index| *index < inputs.len()) else {
            return Ok(inputs.len());
        };
        let report = String::from_utf8_lossy(&output.stdout);
        if let Some((_, error)) = report.split_once("[ERROR] templates/") {
            refusals[guilty]
                .get_or_insert(self.failure(error.split("\n\n").next().unwrap_or(error)));
        }
        Ok(guilty + 1)
    }

    fn isolate(&self, inputs: &[Case]) -> Result<Vec<Outcome>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        Ok(match self.render(inputs)? {
            Ok(answers) => answers,
            Err(words) if inputs.len() == 1 => vec![self.failure(&words)],
            Err(_) => {
                let (first, second) = inputs.split_at(inputs.len() / 2);
                [self.isolate(first)?, self.isolate(second)?].concat()
            }
        })
    }

    /// Every answer, or Helm's words.
    fn render(&self, inputs: &[Case]) -> Result<Result<Vec<Outcome>, String>> {
        let output = self.run("template", inputs)?;
        let text = String::from_utf8_lossy(&output.stdout);
        let answers = text.lines().filter_map(|line| line.trim().strip_prefix(ANSWER));
        let answers: Vec<_> = answers.map(|digits| self.answer(digits)).collect();
        let words = || output.stderr.replace(DEBUG_ADVICE, "");
        Ok(if answers.len() == inputs.len() { Ok(answers) } else { Err(words()) })
    }

    fn answer(&self, hexadecimal: &str) -> Outcome {
        let bytes = hex::decode(hexadecimal).unwrap_or_default();
        let rendered = String::from_utf8_lossy(&bytes);
        Value::string(if self.settings.is_picked { &rendered } else { rendered.trim() }).into()
    }

    fn run(&self, verb: &str, inputs: &[Case]) -> Result<Output> {
        let (launch, _values) = self.launch(verb, inputs)?;
        output_of(&launch, LONG_BUILD)
    }

    /// Helm's launch, and the file of inputs that it reads.
    fn launch(&self, verb: &str, inputs: &[Case]) -> Result<(Launch, NamedTempFile)> {
        // A values file, so that numbers arrive as they do in a release: all as floats.
        let mut values = format!(
            "millicore:\n  marks: {}\n  settings: {}\n  inputs:\n",
            verb == "lint",
            serde_json::json!(self.settings)
        );
        for case in inputs {
            let _ =
                writeln!(values, "  - [{}]", Vec::from_iter(case.values().map(as_yaml)).join(", "));
        }
        let file =
            NamedTempFile::new_in(self.chart.with_file_name("")).context("cannot write values")?;
        fs::write(&file, values).context("cannot write values")?;
        let mut launch = Launch { is_part_of_worker: true, ..Launch::new(self.program, ".") };
        launch = launch.arg(verb).arg(self.chart).env("KUBECONFIG", "/dev/null");
        if let Some(vars) = &self.settings.vars {
            launch = launch.arg("--values").arg(vars);
        }
        Ok((launch.arg("--values").arg(file.path()), file))
    }
}

fn refusal(words: &str) -> Outcome {
    // The innermost cause comes last, after the places of all the templates that led to it.
    let last = words.trim().lines().next_back().unwrap_or_default();
    let cause = ["): ", ">: "]
        .iter()
        .filter_map(|lead| Some(last.rsplit_once(lead)?.1))
        .min_by_key(|c| c.len());
    let message: String = cause.unwrap_or(last).trim().chars().take(200).collect();
    let is_panic = words.contains("runtime error");
    Outcome::Raised(if is_panic { Exception::panic(message) } else { Exception::refusal(message) })
}

fn as_yaml(input: &Value) -> String {
    let escaped = |c: char| match c {
        ' '..='~' if c != '"' && c != '\\' => c.to_string(),
        _ => format!("\\U{:08x}", c as u32),
    };
    match (input.tag, input.text.as_str()) {
        (Tag::String, text) => format!("\"{}\"", text.chars().map(escaped).collect::<String>()),
        // Helm refuses a values file with one of these as a number, before any template runs.
        (_, text @ ("NaN" | "Infinity" | "-Infinity")) => format!("\"{text}\""),
        (_, text) => text.to_owned(),
    }
}
