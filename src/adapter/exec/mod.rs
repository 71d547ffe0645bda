//! `exec:COMMAND`: any program that speaks the protocol on its stdin and stdout.

use std::fs;
use std::path::{Path, PathBuf};

use super::language::{Language, TargetKind};
use super::setup::{Definition, Setup, Start};
use super::{node, python};
use crate::contract::{Exception, Habits, Mishap};
use crate::corpus::Value;
use crate::error::{Result, bail};
use crate::printable::printable;
use crate::worker::Launch;

pub(super) static LANGUAGE: Language = Language {
    habits: Habits { mishap, ..Habits::PLAIN },
    split: |rest| Some((rest, "")),
    target_kind: |_| TargetKind::Command,
    ..Language::plain("exec", "exec:COMMAND", prepare)
};

/// The worker may be in any language, so the classes of each count.
fn mishap(exception: &Exception, input: &Value) -> Option<Mishap> {
    // Both have a TypeError. JavaScript's inherits from Error.
    if exception.is("TypeError") && exception.is("Error") {
        return node::mishap(exception, input);
    }
    python::mishap(exception, input).or(node::mishap(exception, input))
}

fn prepare(setup: &Setup) -> Result<Start> {
    let words = shlex::split(setup.target).unwrap_or_default();
    let [program, arguments @ ..] = &words[..] else {
        bail!("cannot split `{}` into words: close its quotes", printable(setup.target));
    };
    let program = if program.contains('/') {
        let path = setup.place.resolve(program);
        if !path.exists() {
            return Err(setup.missing(&format!("there is no program {}", path.display())));
        }
        path
    } else {
        setup.on_path(program, "install it or give its path")?
    };
    let in_place = |word: &String| match setup.place.resolve(word) {
        path if Path::new(word).is_absolute() => path.into(),
        _ => word.into(),
    };
    let arguments = arguments.iter().map(in_place).collect();
    // The last word that names a text file is likeliest to be the handler's source.
    let files = words.iter().rev().map(|word| setup.place.resolve(word));
    let is_text =
        |file: &PathBuf| file.is_file() && fs::read_to_string(file).is_ok_and(|it| !it.is_empty());
    let definition = files.into_iter().find(is_text).map(Definition::top_of);
    Ok(Start::new(Launch { program, arguments, ..Launch::default() }, definition))
}
