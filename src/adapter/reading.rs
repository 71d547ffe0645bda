//! What adapters ask about a handler's source.

use std::path::Path;
use std::slice;

use super::setup::Setup;
use crate::error::{Error, Obstacle, Result};
use crate::printable::printable;
use crate::source::{self, Function, Lifted, Request, Syntax};

/// What stands where lifting has dropped something.
pub(super) const FILLERS: [&str; 4] = ["", ";", ":", "pass"];
const MOST_LISTED: usize = 12;

impl Setup<'_> {
    /// At least one. Several are overloads.
    pub fn functions_named(&self, syntax: Syntax, file: &Path) -> Result<Vec<Function>> {
        let text = source::read(file)?;
        let found = source::locate(syntax, slice::from_ref(&file.to_owned()), self.name);
        if !found.is_empty() {
            return Ok(found);
        }
        syntax.check(file, &text)?;
        let separator = if syntax == Syntax::Rust { "::" } else { "." };
        let functions = syntax.functions(file, &text).into_iter().take(MOST_LISTED);
        let known: Vec<String> = functions.map(|it| it.name.replace('.', separator)).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        Err(self.missing(&format!("there is no function {}; it has: {known}", self.name)))
    }

    pub fn request<'a>(&'a self, file: &'a Path, text: &'a str, name: &'a str) -> Request<'a> {
        Request {
            file,
            text,
            name,
            expression: self.options.expr.as_deref(),
            directory: &self.place.directory,
            has_libraries: !self.options.classpath.is_empty(),
        }
    }

    pub fn lift(&self, syntax: Syntax, file: &Path, name: &str) -> Result<Lifted> {
        self.lift_with(syntax, file, name, self.options.expr.as_deref())
    }

    /// The same for a call that the adapter has written itself.
    pub fn lift_with(
        &self,
        syntax: Syntax,
        file: &Path,
        name: &str,
        expression: Option<&str>,
    ) -> Result<Lifted> {
        let text = source::read(file)?;
        let lifted = syntax.lift(&Request { expression, ..self.request(file, &text, name) });
        let lifted = lifted.map_err(|error| error.of_handler(&self.spelling))?;
        if self.place.is_scanned()
            && let Some(effect) = syntax.effect_of(&lifted, name, expression)
        {
            let message = format!("{} reaches {}", self.spelling, printable(&effect));
            return Err(Error::Obstructed(message, Obstacle::Effect(effect)));
        }
        for file in lifted.files.iter().filter(|file| !file.is_empty) {
            log::debug!("lifted from {}:", file.original.display());
            let lines = file.text.lines().filter(|line| !FILLERS.contains(&line.trim()));
            lines.for_each(|line| log::debug!("    {line}"));
        }
        Ok(lifted)
    }

    /// A file's text, lifted or whole, with code put where it sees all that the function does.
    pub fn with_added_code(
        &self,
        syntax: Syntax,
        text: &str,
        function: &Function,
        code: &str,
    ) -> Result<String> {
        let mut functions = syntax.functions(&function.file, text).into_iter();
        match functions.find(|it| it.name == function.name).and_then(|it| it.scope_end) {
            Some(end) => Ok([&text[..end], code, &text[end..]].concat()),
            None => Err(Error::unsuited("it cannot be lifted; leave out --extract")
                .of_handler(&self.spelling)),
        }
    }

    /// The names of an expression's inputs, each with its type. That is the parameter's, where the
    /// input is given to the function as it is.
    pub fn typed_inputs(
        &self,
        function: Option<&Function>,
        text: &str,
        number: &str,
    ) -> Vec<(&'static str, String)> {
        let expression = self.options.expr.as_deref().unwrap_or_default();
        let declared = |name: &str| {
            let function = function?;
            let mut calls = expression
                .split(&format!("{}(", function.own_name()))
                .skip(1)
                .collect::<Vec<_>>()
                .into_iter();
            let place = calls.find_map(|rest| arguments(rest).iter().position(|it| *it == name))?;
            Some(function.parameters.get(place)?.declared_type.clone()).filter(|it| !it.is_empty())
        };
        let otherwise = if self.calling.takes_number { number } else { text };
        let names = ["value", "other"].into_iter().take(self.calling.inputs());
        names.map(|name| (name, declared(name).unwrap_or(otherwise.to_owned()))).collect()
    }
}

/// Those of a call, from the text that follows its opening bracket.
fn arguments(text: &str) -> Vec<&str> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, letter) in text.char_indices() {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ',' | ')' if depth == 0 => {
                arguments.push(text[start..at].trim());
                start = at + 1;
                if letter == ')' {
                    break;
                }
            }
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
    }
    arguments
}
