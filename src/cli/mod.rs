//! Arguments, configuration, exit status and all printing.

mod arguments;
mod commands;
mod config;
mod init;
mod selection;
mod settings;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use clap::CommandFactory;

use crate::adapter::helm_worker;
use crate::error::{Context, Error, Result};
use crate::printable::printable;
use crate::report::Format;
use crate::worker::STATUS_MISSING;
use crate::worker::lifetime::Lifetime;
use arguments::{Arguments, Command};

const FINDINGS: u8 = 1;
const COULD_NOT_RUN: u8 = 2;
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Runs the command. This is not part of the library's interface.
pub fn main() -> ExitCode {
    let arguments = Arguments::from_command_line();
    let is_worker = matches!(arguments.command, Command::HelmWorker { .. });
    let error = match run(arguments.command) {
        Ok(true) => return ExitCode::SUCCESS,
        Ok(false) => return FINDINGS.into(),
        Err(error) => error,
    };
    complain(&error.to_string());
    match error {
        Error::Interrupted => INTERRUPTED,
        Error::Missing(_) if is_worker => STATUS_MISSING as u8,
        _ => COULD_NOT_RUN,
    }
    .into()
}

/// Whether the command passed.
fn run(command: Command) -> Result<bool> {
    use Command::{Bench, Diff, Fuzz, Init, Test};
    let _lifetime =
        matches!(command, Test(_) | Diff(_) | Fuzz(_) | Bench(_) | Init(_)).then(Lifetime::begin);
    match command {
        Command::Explain(arguments) => commands::explain(&arguments),
        Command::Test(arguments) => commands::test(&arguments),
        Command::Diff(arguments) => commands::diff(&arguments),
        Command::Fuzz(arguments) => commands::fuzz(&arguments),
        Command::Bench(arguments) => commands::bench(&arguments),
        Command::Lint(arguments) => commands::lint(&arguments),
        Command::Init(arguments) => init::init(&arguments).map(|()| true),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "millicore", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| true)
        }
        Command::HelmWorker { helm, chart, settings } => {
            helm_worker::serve(&helm, &chart, &settings).map(|()| true)
        }
    }
}

/// Writes styled text to stdout, without its styles unless that is a terminal.
fn print(text: &str) -> Result<()> {
    print_as(Format::Text, text)
}

/// Other formats are written byte for byte. A reader that has left is no error.
fn print_as(format: Format, text: &str) -> Result<()> {
    let choice = if format == Format::Text { ColorChoice::Auto } else { ColorChoice::AlwaysAnsi };
    let mut stdout = AutoStream::new(std::io::stdout().lock(), choice);
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

fn complain(message: &str) {
    let red = AnsiColor::Red.on_default().bold();
    tell(&format!("{red}error{red:#}: "), message);
}

/// Writes to stderr. Messages quote paths and users' words, so each line is made safe here.
fn tell(lead: &str, message: &str) {
    let lines = message.lines().map(printable).enumerate().map(|(index, line)| {
        let (text, indent) = (line.trim_start(), " ".repeat(line.len() - line.trim_start().len()));
        let options =
            textwrap::Options::new(100).initial_indent(if index == 0 { lead } else { &indent });
        let options =
            options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false);
        textwrap::fill(text, options.subsequent_indent(&indent))
    });
    let _ = writeln!(anstream::stderr(), "{}", lines.collect::<Vec<_>>().join("\n"));
}
