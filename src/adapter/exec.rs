//! `exec:COMMAND`: any program that speaks the protocol on its stdin and stdout.

use std::path::{Path, PathBuf};

use super::Setup;
use crate::error::{Result, bail};
use crate::printable::printable;
use crate::worker::Launch;

pub(super) fn launch(setup: &mut Setup) -> Result<Launch> {
    let words = shlex::split(&setup.handler.target).unwrap_or_default();
    let [program, arguments @ ..] = &words[..] else {
        bail!("cannot split `{}` into words: close its quotes", printable(&setup.handler.target));
    };
    let program = if program.contains('/') {
        let path = setup.place.resolve(program);
        if !path.exists() {
            return Err(setup.missing(&format!("there is no program {}", path.display())));
        }
        path
    } else {
        setup.runtime(program, "install it or give its path")?
    };
    let files = words.iter().rev().map(|word| setup.place.resolve(word));
    setup.find_definition(files.filter(|file| file.is_file()).collect::<Vec<PathBuf>>(), "");
    let in_place = |word: &String| match setup.place.resolve(word) {
        path if Path::new(word).is_absolute() => path.into(),
        _ => word.into(),
    };
    Ok(Launch { program, arguments: arguments.iter().map(in_place).collect(), ..Launch::default() })
}
