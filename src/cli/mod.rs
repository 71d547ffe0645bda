//! Arguments, configuration, exit status and all printing.

mod arguments;
mod commands;
mod config;
mod init;
mod printing;
mod selection;
mod setting_table;
mod settings;

use std::process::ExitCode;

use clap::CommandFactory;

use crate::adapter;
use crate::error::{Error, Result};
use crate::worker::STATUS_MISSING;
use crate::worker::lifetime::Lifetime;
use arguments::{Arguments, Command};
use printing::{complain, print};

const FINDINGS: u8 = 1;
const COULD_NOT_RUN: u8 = 2;
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Runs the command. This is not part of the library's interface.
pub fn main() -> ExitCode {
    let arguments = Arguments::from_command_line();
    if arguments.verbose {
        printing::start_log();
    }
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
            adapter::serve_helm(&helm, &chart, &settings).map(|()| true)
        }
    }
}
