//! The command line.

use std::convert::Infallible;
use std::env;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};

use super::dialect_name::DialectName;
use super::setting_table::{duration, ratio};
use super::settings::Settings;
use crate::adapter::{Fitting, LANGUAGES};
use crate::contract::{Returns, Round};
use crate::dialect::Resource;
use crate::lint::Rule;
use crate::report::Format;

/// A parser for one of the crate's named enums.
macro_rules! one_of {
    ($type:ty) => {
        one_of!($type, <$type>::NAMES)
    };
    ($type:ty, $names:expr) => {
        PossibleValuesParser::new($names).try_map(|name| <$type>::from_name(&name).ok_or("unknown"))
    };
}

/// The help's list of spellings, three to a line.
fn spellings() -> String {
    let forms = LANGUAGES.map(|language| format!("{:<28}", language.form));
    let lines = forms.chunks(3).map(|line| format!("  {}\n", line.join(" ").trim_end()));
    let lines: String = lines.collect();
    format!("Handlers:\n{lines}Without --returns, the contract is inferred and printed.")
}

fn languages_with_recipes() -> impl Iterator<Item = &'static str> {
    LANGUAGES.into_iter().filter(|language| language.recipe.is_some()).map(|language| language.name)
}

/// Regression and fuzz harness for CPU and memory quantities
#[derive(Parser)]
#[command(name = "millicore", version, max_term_width = 100, arg_required_else_help = true)]
#[command(after_help = "Examples:
  millicore scan
  millicore test python:limits.py:parse_cpu
  millicore diff python:limits.py:parse_cpu --base HEAD
  millicore lint deploy/

Exit status: 0 passed, 1 findings, 2 could not run.")]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Show each program that is run, and what is decided, on stderr
    #[arg(long, global = true)]
    pub verbose: bool,
}

/// No argument can hold this character, so it can mark one as a value.
const VALUE_MARK: char = '\0';

impl Arguments {
    /// Parses the process's arguments. To `explain`, `-1Gi` is a value and not a run of flags.
    pub fn from_command_line() -> Self {
        let is_explain = env::args_os().nth(1).is_some_and(|word| word == "explain");
        Self::parse_from(env::args_os().map(|word| match word.as_encoded_bytes() {
            [b'-', b'0'..=b'9' | b'.', ..] if is_explain => {
                format!("{VALUE_MARK}{}", word.display()).into()
            }
            _ => word,
        }))
    }
}

impl Command {
    /// A format that suits one command alone is refused before any work is done.
    pub fn check_formats(&self) -> Result<(), &'static str> {
        let output = match self {
            Self::Scan(Scan { output, .. }) | Self::Lint(Lint { output, .. }) => output,
            Self::Test(Test { handlers, .. })
            | Self::Diff(Diff { handlers, .. })
            | Self::Fuzz(Fuzz { handlers, .. }) => &handlers.output,
            _ => return Ok(()),
        };
        let mut formats = output.report.iter().map(|(format, _)| *format).chain([output.format]);
        match formats.any(|format| format == Format::Bencher) {
            true => Err("only `millicore bench` has figures for the format bencher; use json"),
            false => Ok(()),
        }
    }
}

fn unmarked(text: &str) -> Result<String, Infallible> {
    Ok(text.trim_start_matches(VALUE_MARK).to_owned())
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find a repository's handlers, and say which are wrong
    #[command(after_help = "Examples:
  millicore scan
  millicore scan --diff
  millicore scan --base origin/main
  millicore scan src --exclude legacy/ --write")]
    Scan(Scan),
    /// Show a value exactly, or what is wrong with it
    #[command(after_help = "Examples:
  millicore explain 1.5Gi 1GB
  millicore explain --dialect ecs-task --reads cpu '.25 vCPU'")]
    Explain(Explain),
    /// Judge handlers on the corpus, or compare them with their snapshots
    #[command(after_help = format!("{}

Examples:
  millicore test python:limits.py:parse_cpu --returns millicores --round ceil
  millicore test node:src/units.ts:toBytes --input 1.5Gi
  millicore test --accept", spellings()))]
    Test(Test),
    /// Show what a change fixed and what it broke
    #[command(after_help = format!("{}

Examples:
  millicore diff python:old.py:parse_cpu python:new.py:parse_cpu
  millicore diff --base origin/main --format markdown", spellings()))]
    Diff(Diff),
    /// Judge handlers on generated inputs, and shrink each fault
    #[command(after_help = format!("{}

Examples:
  millicore fuzz go:./pkg/limits:parseMemory --time 10s
  millicore fuzz --total-time 10m --jobs 0

With no handler and no millicore.toml, it fuzzes what `millicore scan` finds.", spellings()))]
    Fuzz(Fuzz),
    /// Measure the cost of a call, and its growth with digits and exponent
    #[command(after_help = format!("{}

Examples:
  millicore bench python:limits.py:parse_cpu
  millicore bench --base origin/main --max-ratio 1.5
  millicore bench --since v1.0 --report html=bench.html", spellings()))]
    Bench(Bench),
    /// Infer a handler's contract and add it to millicore.toml
    #[command(after_help = format!("{}

Examples:
  millicore init python:limits.py:parse_cpu
  millicore init helm:charts/app:app.heap --name heap --writes jvm --scale 70%", spellings()))]
    Init(Init),
    /// Print a table test for a handler, which needs nothing of millicore
    #[command(after_help = "Examples:
  millicore export python:limits.py:parse_cpu > test_parse_cpu.py
  millicore export go:./pkg/limits:parseMemory --extract --fed-by people

It writes for pytest, Jest or Vitest, Go's testing, JUnit 5 and Rust's #[test].")]
    Export(Export),
    /// Find faulty quantities in Kubernetes, AWS, Compose, Ansible, Terraform and Nomad files
    #[command(after_help = "Examples:
  millicore lint deploy/ --fix
  helm template . | millicore lint -")]
    Lint(Lint),
    /// Print correct CPU and memory handlers to copy
    #[command(after_help = "Examples:
  millicore recipe python > quantities.py
  millicore recipe go --returns MiB --round floor
  millicore recipe helm > templates/_quantities.tpl")]
    Recipe {
        /// The language, as a handler's spelling starts
        #[arg(value_parser = PossibleValuesParser::new(languages_with_recipes()))]
        language: String,
        /// Add a function that answers in this unit
        #[arg(long, value_name = "UNIT", value_parser = one_of!(Returns))]
        returns: Option<Returns>,
        /// Make that function give a whole number
        #[arg(long, value_name = "MODE", requires = "returns", value_parser = one_of!(Round, Fitting::ROUNDINGS.map(Round::name)))]
        round: Option<Round>,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Examples:
  source <(millicore completions bash)
  millicore completions fish > ~/.config/fish/completions/millicore.fish")]
    Completions { shell: clap_complete::Shell },
    #[command(hide = true)]
    Canary { outside: PathBuf },
    #[command(hide = true)]
    HelmWorker { helm: PathBuf, chart: PathBuf, settings: String, unfetched: Vec<String> },
}

#[derive(Args)]
pub(super) struct Explain {
    /// The texts to explain
    #[arg(value_name = "VALUE", required = true, value_parser = unmarked)]
    pub values: Vec<String>,
    /// The spelling: built in, or a table of millicore.toml
    #[arg(long, default_value = "kubernetes", value_parser = DialectName)]
    pub dialect: String,
    /// The resource that the values measure
    #[arg(long, value_name = "RESOURCE", default_value = "any", value_parser = one_of!(Resource))]
    pub reads: Resource,
    /// How to print the result
    #[arg(long, default_value = "text", value_parser = one_of!(Format, ["text", "json", "html"]))]
    pub format: Format,
}

#[derive(Args, Default)]
pub(super) struct Output {
    /// How to print the result
    #[arg(long, default_value = "text", value_parser = one_of!(Format))]
    pub format: Format,
    /// Also write the result to a file, such as sarif=millicore.sarif
    #[arg(long, value_name = "FORMAT=FILE", value_parser = report_file)]
    pub report: Vec<(Format, PathBuf)>,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Show every row, suffix and warning, not only what fits a screen
    #[arg(long)]
    pub all: bool,
}

/// What all the commands that run handlers take.
#[derive(Args)]
pub(super) struct Handlers {
    /// Handlers, or their names in millicore.toml [default: all that it has]
    #[arg(value_name = "HANDLER")]
    pub names: Vec<String>,
    /// Use this text instead of the corpus
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub input: Vec<String>,
    /// The same for a value of any type, such as 6 or null
    #[arg(long, value_name = "JSON", allow_hyphen_values = true)]
    pub input_json: Vec<String>,
    /// The second input for the --input at the same position
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub other: Vec<String>,
    /// The same for a value of any type
    #[arg(long, value_name = "JSON", allow_hyphen_values = true)]
    pub other_json: Vec<String>,
    /// Use the inputs of a file with one JSON value a line, or - for stdin
    #[arg(long, value_name = "FILE")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args, Default)]
pub(super) struct Parallel {
    /// How many handlers to run at once [default: one on each core]
    #[arg(long, value_name = "N", value_parser = jobs())]
    pub jobs: Option<u16>,
}

#[derive(Args, Default)]
pub(super) struct Scan {
    /// Files or folders
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Only name the candidates, and run nothing
    #[arg(long, conflicts_with_all = ["base", "write", "accept", "diff", "fix"])]
    pub list: bool,
    /// Fail only on what has changed since the history left this git revision
    #[arg(long, value_name = "REV")]
    pub base: Option<String>,
    /// Run as a git hook: leave out untracked files, and take pre-commit's range for `--base HEAD`
    #[arg(long)]
    pub hook: bool,
    /// Run the handlers with your own rights: only for code that you trust, or in a container
    #[arg(long, conflicts_with = "list")]
    pub unconfined: bool,
    /// Print the patches that mend the errors and have been verified, for `git apply`
    #[arg(long, conflicts_with_all = ["fix", "write", "accept"])]
    pub diff: bool,
    /// Apply those patches, and report what is left
    #[arg(long)]
    pub fix: bool,
    /// Do as --write, and record the handlers' answers, so that today's faults pass from now on
    #[arg(long, conflicts_with = "base")]
    pub accept: bool,
    /// Add the handlers that were judged to millicore.toml
    #[arg(long, conflicts_with = "base")]
    pub write: bool,
    /// Leave out the paths that match, as a line of .gitignore would
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    #[command(flatten)]
    pub parallel: Parallel,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub(super) struct Test {
    /// Record the answers as the handlers' snapshots
    #[arg(long, conflicts_with_all = ["input", "input_json", "other", "other_json", "inputs"])]
    pub accept: bool,
    #[command(flatten)]
    pub parallel: Parallel,
    #[command(flatten)]
    pub handlers: Handlers,
}

#[derive(Args)]
#[command(override_usage = "millicore diff [OPTIONS] OLD_HANDLER NEW_HANDLER
       millicore diff [OPTIONS] [HANDLER]... --base REV")]
pub(super) struct Diff {
    /// Compare the working tree with this git revision
    #[arg(long, value_name = "REV")]
    pub base: Option<String>,
    #[command(flatten)]
    pub parallel: Parallel,
    #[command(flatten)]
    pub handlers: Handlers,
}

#[derive(Args)]
pub(super) struct Fuzz {
    /// How long to fuzz each handler [default: 60s, unless --runs or --total-time is given]
    #[arg(long, value_parser = time)]
    pub time: Option<Duration>,
    /// How long to fuzz all the handlers, with most of it spent where coverage still grows
    #[arg(long, value_name = "TIME", value_parser = time)]
    pub total_time: Option<Duration>,
    /// How many inputs to try on each handler
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub runs: Option<u64>,
    /// With --runs, makes a run repeatable [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many workers to share among the handlers, or 0 for one on each core [default: one for
    /// each handler, as far as there are cores]
    #[arg(long, value_name = "N", value_parser = jobs())]
    pub jobs: Option<u16>,
    /// Neither replay nor mutate the built-in inputs, the saved faults and the seeds
    #[arg(long)]
    pub no_corpus: bool,
    /// With no millicore.toml, run the handlers that a scan finds with your own rights
    #[arg(long)]
    pub unconfined: bool,
    #[command(flatten)]
    pub handlers: Handlers,
}

#[derive(Args)]
pub(super) struct Bench {
    /// Compare the working tree with this git revision
    #[arg(long, value_name = "REV", group = "revision")]
    pub base: Option<String>,
    /// Measure each commit since this revision that changed the handler, and name any slowdown
    #[arg(long, value_name = "REV", group = "revision")]
    pub since: Option<String>,
    /// Fail if a call costs more than this many times the revision's, or its growth has worsened
    #[arg(long, value_name = "RATIO", requires = "revision", value_parser = max_ratio)]
    pub max_ratio: Option<f64>,
    #[command(flatten)]
    pub handlers: Handlers,
}

#[derive(Args)]
pub(super) struct Init {
    /// The handler to add
    pub handler: String,
    /// Its name in millicore.toml [default: the function's]
    #[arg(long)]
    pub name: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub(super) struct Export {
    /// A handler, or its name in millicore.toml
    pub handler: String,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub(super) struct Lint {
    /// Files, folders, or - for stdin
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Make the repairs that can have only one meaning
    #[arg(long)]
    pub fix: bool,
    /// Pass when no file is of a kind that is checked, as a pre-commit hook must
    #[arg(long)]
    pub allow_empty: bool,
    /// Also check what Helm makes of each chart and kustomize of each overlay, offline
    #[arg(long)]
    pub render: bool,
    /// Run those tools with your own rights: only for files that you trust, or in a container
    #[arg(long, requires = "render")]
    pub unconfined: bool,
    /// Report only the findings that have come in since this git revision
    #[arg(long, value_name = "REV", conflicts_with = "fix")]
    pub base: Option<String>,
    /// Leave out the paths that match, as a line of .gitignore would
    #[arg(long, value_name = "GLOB")]
    pub exclude: Vec<String>,
    /// Make all of a rule's findings errors
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule(), hide_possible_values = true)]
    pub deny: Vec<&'static Rule>,
    /// Make all of a rule's findings warnings
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule(), hide_possible_values = true)]
    pub warn: Vec<&'static Rule>,
    #[command(flatten)]
    pub output: Output,
}

fn report_file(text: &str) -> Result<(Format, PathBuf), String> {
    let (format, file) = text.split_once('=').unwrap_or_default();
    let format = Format::from_name(format).filter(|_| !file.is_empty());
    format
        .map(|format| (format, file.into()))
        .ok_or_else(|| format!("expected FORMAT=FILE, with one of {}", Format::NAMES.join(", ")))
}

fn time(text: &str) -> Result<Duration, String> {
    duration(text).map_err(|wanted| format!("expected {wanted}"))
}

fn rule() -> impl TypedValueParser<Value = &'static Rule> {
    PossibleValuesParser::new(Rule::names())
        .try_map(|name| Rule::named(&name).ok_or("no such rule"))
}

fn jobs() -> impl TypedValueParser<Value = u16> {
    clap::value_parser!(u16).range(..=256)
}

fn max_ratio(text: &str) -> Result<f64, String> {
    ratio(text).map_err(|wanted| format!("expected {wanted}"))
}
