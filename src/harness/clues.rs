//! What the model of a handler's source tells inference and the fuzzer.

use std::path::Path;
use std::sync::Arc;

use super::trial::Trial;
use crate::adapter::TargetKind;
use crate::contract::infer::{Clues, OwnCode};
use crate::source::{Code, Literal, SourceFile, Syntax};

pub(super) fn of(trial: &Trial) -> Clues {
    let handler = &trial.target.handler;
    let file = file_of(trial);
    // Folders are left out, since their names say little about one function.
    let stem = Path::new(&handler.target).file_stem().unwrap_or_default().to_string_lossy();
    if handler.name.is_empty() {
        // A template or a program is named by its file, if it has one.
        let name =
            if handler.target_kind() == TargetKind::Source { &handler.target } else { &*stem };
        return Clues::new(
            name,
            "",
            file.map(|file| own_code(file.model().whole())).unwrap_or_default(),
        );
    }
    let own = |file: Arc<SourceFile>| {
        Some(own_code(file.model().within(file.definition_from(trial.definition()?.line)?)))
    };
    Clues::new(&handler.name, &stem, file.and_then(own).unwrap_or_default())
}

/// Those of the whole file that defines the handler.
pub(super) fn literals(trial: &Trial) -> Vec<String> {
    let OwnCode { texts, numbers, .. } =
        file_of(trial).map(|file| own_code(file.model().whole())).unwrap_or_default();
    [texts, numbers].concat()
}

fn file_of(trial: &Trial) -> Option<Arc<SourceFile>> {
    let handler = &trial.target.handler;
    if handler.target_kind() == TargetKind::Source {
        return SourceFile::parse(Syntax::LOOSE, Path::new(""), &handler.target).ok().map(Arc::new);
    }
    let path = trial.definition()?.file;
    let syntax = Syntax::of_file(&path).or(handler.language.syntax).unwrap_or(Syntax::LOOSE);
    trial.target.place.sources.open(syntax, &path).ok()
}

fn own_code(code: Code) -> OwnCode {
    let mut own = OwnCode { names: code.names().map(String::from).collect(), ..OwnCode::default() };
    for constant in code.constants {
        match constant.literal.clone() {
            Literal::Text(text) => own.texts.push(text),
            Literal::Number(number) => own.numbers.push(number),
        }
    }
    own
}
