//! The way from a request to its language's lifter, and to the reading of what that made.

use std::collections::BTreeSet;

use super::file::SourceFile;
use super::program::Program;
use super::request::Request;
use super::syntax::Syntax;
use super::{go, java, javascript, purity, python, rust, shell};
use crate::error::{Error, Obstacle, Result};
use crate::printable::printable;

pub(crate) fn lift(request: &Request) -> Result<Program> {
    // A statement that does not parse is mostly kept as it is written, for the language itself to judge.
    let reach = match request.file.syntax {
        Syntax::Python => python::reach(request)?,
        Syntax::Go => go::reach(request)?,
        Syntax::Java => java::reach(request)?,
        Syntax::Rust => rust::reach(request)?,
        Syntax::Shell => shell::reach(request)?,
        Syntax::JavaScript => {
            // Types cannot be erased from code that is not understood.
            let reach = javascript::reach(request)?;
            reach.check_syntax()?;
            reach
        }
        Syntax::Helm | Syntax::Foreign(_) => return Err(Error::unsuited("it cannot be lifted")),
    };
    reach.program()
}

/// Refuses lifted code if it or its call reaches anything that is more than computation.
pub(crate) fn check_purity(request: &Request, program: &Program) -> Result<()> {
    let lifted = parsed_again(request, program)?;
    let files = Vec::from_iter(lifted.iter().chain(&request.expressions));
    let effect = match request.file.syntax {
        Syntax::Python => purity::in_python(program, &files),
        Syntax::JavaScript => purity::in_javascript(program, &files),
        Syntax::Go => {
            purity::in_go(&files, &go::GoModule::around(Syntax::Go.home(&request.file.path)).path)
        }
        Syntax::Java => purity::in_java(&files),
        Syntax::Rust => purity::in_rust(&files),
        Syntax::Shell => purity::in_shell(&files, request.name)?,
        Syntax::Helm | Syntax::Foreign(_) => None,
    };
    let refusal = |effect: String| {
        Error::Obstructed(format!("it reaches {}", printable(&effect)), Obstacle::Effect(effect))
    };
    effect.map(refusal).map_or(Ok(()), Err)
}

/// The programs that a lifted shell function or its call starts.
pub(crate) fn shell_filters(request: &Request, program: &Program) -> Result<BTreeSet<String>> {
    let lifted = parsed_again(request, program)?;
    Ok(purity::shell_filters(
        &Vec::from_iter(lifted.iter().chain(&request.expressions)),
        request.name,
    ))
}

/// The very text that would run is read, and not what lifting meant it to be.
fn parsed_again(request: &Request, program: &Program) -> Result<Vec<SourceFile>> {
    let texts = program.texts()?;
    texts.iter().map(|(path, text)| SourceFile::parse(request.file.syntax, path, text)).collect()
}
