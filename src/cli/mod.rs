//! Arguments, configuration, exit status and all printing.

mod arguments;
mod commands;
mod config;
mod declared_dialects;
mod delivery;
mod dialect_name;
mod entries;
mod fixing;
mod fuzz;
mod init;
mod lint;
mod lint_table;
mod printing;
mod repository;
mod revision;
mod running;
mod scan;
mod scanned_entries;
mod selection;
mod setting_table;
mod settings;
mod status;
mod stored_pick;
mod suggestion;
mod toml_reader;

use std::process::ExitCode;

use clap::CommandFactory;

use crate::adapter;
use crate::error::{Error, Result};
use crate::worker::{canary, lifetime};
use arguments::{Arguments, Command};
use printing::{complain, print};
use status::Status;

/// Runs the command. This is not part of the library's interface.
pub fn main() -> ExitCode {
    let arguments = Arguments::from_command_line();
    if arguments.verbose {
        printing::start_log();
    }
    let status = run(arguments.command).unwrap_or_else(|error| {
        complain(&error.to_string());
        Status::of_error(&error)
    });
    status.code().into()
}

fn run(command: Command) -> Result<Status> {
    use Command::{Canary, Completions, Explain, HelmWorker, Recipe};
    command.check_formats().map_err(String::from)?;
    if !matches!(
        command,
        Explain(_) | Recipe { .. } | Completions { .. } | Canary { .. } | HelmWorker { .. }
    ) {
        lifetime::listen_for_signals();
    }
    match command {
        Command::Scan(arguments) => scan::scan(&arguments),
        Command::Explain(arguments) => commands::explain(&arguments),
        Command::Test(arguments) => commands::test(&arguments),
        Command::Diff(arguments) => commands::diff(&arguments),
        Command::Fuzz(arguments) => fuzz::fuzz(&arguments),
        Command::Bench(arguments) => commands::bench(&arguments),
        Command::Export(arguments) => commands::export(&arguments),
        Command::Lint(arguments) => lint::lint(&arguments),
        Command::Init(arguments) => init::init(&arguments).map(|()| Status::Passed),
        Command::Recipe { language, returns, round } => commands::recipe(&language, returns, round),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "millicore", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| Status::Passed)
        }
        Command::Canary { outside } => print(&canary::sing(&outside)?).map(|()| Status::Passed),
        Command::HelmWorker { helm, chart, settings, unfetched } => {
            match adapter::serve_helm(&helm, &chart, &settings, &unfetched) {
                Err(Error::Missing(message)) => {
                    complain(&message);
                    Ok(Status::HandlerMissing)
                }
                served => served.map(|()| Status::Passed),
            }
        }
    }
}
