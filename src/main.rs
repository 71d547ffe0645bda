//! The `millicore` command.

fn main() -> std::process::ExitCode {
    millicore::run_command()
}
