//! What the model of a handler's source tells inference and the fuzzer.

use std::path::Path;
use std::sync::Arc;

use super::trial::Trial;
use crate::adapter::TargetKind;
use crate::contract::infer::{Clues, OwnCode};
use crate::source::{
    Binding, Code, Expr, Function, Literal, Model, Purpose, SourceFile, Syntax, Type,
};
use crate::vocabulary::BOUNDING;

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
    if let Some((slice, cut)) = trial.target.options.slice().zip(trial.prepared.cut.as_ref()) {
        let declares_number = matches!(cut.purpose, Purpose::Writes { .. });
        let code = file.map(|file| own_code(file.model().within(&cut.span))).unwrap_or_default();
        return Clues::new(&slice.name(&handler.name), &stem, OwnCode { declares_number, ..code });
    }
    let own = |file: Arc<SourceFile>| {
        let span = file.definition_from(trial.definition()?.line)?;
        let function = file.model().functions.iter().find(|function| function.span == *span);
        let is_plain_call = trial.target.options.expr.is_none();
        let declares_number = function.is_some_and(|it| declares_number(it, is_plain_call));
        Some(OwnCode { declares_number, ..own_code(file.model().within(span)) })
    };
    Clues::new(&handler.name, &stem, file.and_then(own).unwrap_or_default())
}

/// Those of each file that holds some of the handler's code.
pub(super) fn literals(trial: &Trial) -> Vec<String> {
    let others = trial.files().into_iter().skip(1).filter_map(|path| open(trial, &path));
    let mut literals = Vec::new();
    for file in file_of(trial).into_iter().chain(others) {
        let OwnCode { texts, numbers, .. } = own_code(file.model().whole());
        literals.extend(texts.into_iter().chain(numbers));
    }
    literals
}

fn file_of(trial: &Trial) -> Option<Arc<SourceFile>> {
    let handler = &trial.target.handler;
    if handler.target_kind() == TargetKind::Source {
        return SourceFile::parse(Syntax::LOOSE, Path::new(""), &handler.target).ok().map(Arc::new);
    }
    open(trial, &trial.definition()?.file)
}

fn open(trial: &Trial, path: &Path) -> Option<Arc<SourceFile>> {
    let syntax = Syntax::of_file(path).or(trial.target.handler.language.syntax);
    trial.target.place.sources.open(syntax.unwrap_or(Syntax::LOOSE), path).ok()
}

fn own_code(code: Code) -> OwnCode {
    let mut own = OwnCode { names: code.names().map(String::from).collect(), ..OwnCode::default() };
    for constant in code.constants {
        match constant.literal.clone() {
            Literal::Text(text) => own.texts.push(text),
            Literal::Number(number) => own.numbers.push(number),
        }
    }
    let comparisons =
        code.calls.iter().filter(|it| it.name().is_some_and(|it| BOUNDING.contains(it)));
    let operands = comparisons.flat_map(|call| &call.arguments);
    own.bounds = operands.filter_map(|operand| number_in(code.model, operand)).collect();
    own
}

/// A number that is written out, or a constant that is set to one.
fn number_in(model: &Model, value: &Expr) -> Option<String> {
    let is_it = |binding: &&Binding| {
        value.names().last().is_some_and(|name| binding.target.variable() == Some(name))
    };
    let named = || model.bindings.iter().find(is_it).map(|binding| &binding.value);
    match if value.names().is_empty() { value } else { named()? } {
        Expr::Literal(Literal::Number(number)) => Some(number.clone()),
        _ => None,
    }
}

/// A plain call gives its input to the first parameter, and any other may give it to any.
fn declares_number(function: &Function, is_plain_call: bool) -> bool {
    let count = if is_plain_call { 1 } else { function.required_parameters().max(1) };
    let is_number = |meaning: &Type| match meaning {
        Type::Optional(inner) => inner.is_number(),
        _ => meaning.is_number(),
    };
    let mut types =
        function.parameters.iter().take(count).map(|it| &it.declared.meaning).peekable();
    types.peek().is_some() && types.all(is_number)
}
