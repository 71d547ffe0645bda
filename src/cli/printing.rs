//! All writing to stdout and stderr.

use std::io::{ErrorKind, Write};
use std::time::Instant;

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;

use crate::error::{Context, Result};
use crate::printable::printable;
use crate::report::Format;

/// Writes styled text to stdout, without its styles unless that is a terminal.
pub(super) fn print(text: &str) -> Result<()> {
    print_as(Format::Text, text)
}

/// Other formats are written byte for byte.
pub(super) fn print_as(format: Format, text: &str) -> Result<()> {
    if format == Format::Text { write(ColorChoice::Auto, text) } else { print_bytes(text) }
}

pub(super) fn print_bytes(text: &str) -> Result<()> {
    write(ColorChoice::AlwaysAnsi, text)
}

/// Writes styled text to stderr, when stdout is for a program.
pub(super) fn tell_aside(text: &str) {
    let _ = write!(anstream::stderr(), "{text}");
}

/// A reader that has left is no error.
fn write(choice: ColorChoice, text: &str) -> Result<()> {
    let mut stdout = AutoStream::new(std::io::stdout().lock(), choice);
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

pub(super) fn complain(message: &str) {
    let red = AnsiColor::Red.on_default().bold();
    tell(&format!("{red}error{red:#}: "), message);
}

pub(super) fn note(message: &str) {
    tell("note: ", message);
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

/// Sends this program's log to stderr, with the seconds since now.
pub(super) fn start_log() {
    let start = Instant::now();
    env_logger::Builder::new()
        .filter_module("millicore", log::LevelFilter::Debug)
        .format(move |stderr, record| {
            let seconds = start.elapsed().as_secs_f64();
            writeln!(stderr, "[{seconds:6.3}] {}", printable(&record.args().to_string()))
        })
        .init();
}
