//! How a call is written in a language.

use serde_json::{Map, Value as Json};

use super::call::{AnswerPart, Argument, Call};
use crate::source::{Declared, Function, Type};

type PartOfInput = fn(&Declared) -> String;

#[derive(Clone, Copy, Debug)]
pub(super) struct Phrasing {
    /// What a call of a function starts with, up to its arguments.
    pub callee: fn(&Function) -> String,
    /// The same on an instance that was never constructed, where the language allows one.
    pub bare_callee: Option<fn(&str, &str) -> String>,
    /// Puts a callee and its arguments together.
    pub call: fn(&str, &[String]) -> String,
    pub inputs: [&'static str; 2],
    /// A value for a parameter of a declared type, if the language can spell it.
    pub literal: fn(&Json, &Declared) -> Option<String>,
    pub list: fn(&str) -> String,
    pub record: fn(&[(&str, String)]) -> String,
    /// The number of the input for a parameter of a declared type, and its suffix for another.
    pub parts: Option<[PartOfInput; 2]>,
    /// The last arguments, for all the `--kwarg` values.
    pub named: fn(&Map<String, Json>) -> String,
    /// An argument for a parameter of which nothing is known.
    pub nothing: &'static str,
    /// Takes a member from what a call gives. The third is the name of that thing's type.
    pub member: fn(&str, &str, &str, &Function) -> String,
    /// Joins two members of what a call gives, a number and its unit, into one text.
    pub joined: Option<fn(&str, &[String; 2]) -> String>,
    /// The same for a function that is declared to give those two.
    pub paired: Option<fn(&str) -> String>,
}

impl Phrasing {
    pub const PLAIN: Self = Self {
        callee: |function| function.name.clone(),
        bare_callee: None,
        call: |callee, arguments| format!("{callee}({})", arguments.join(", ")),
        inputs: ["value", "other"],
        literal: |value, _| Some(value.to_string()),
        list: |item| format!("[{item}]"),
        record: |entries| {
            let entries = entries.iter().map(|(key, value)| format!("{key:?}: {value}"));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        },
        parts: None,
        named: |values| Json::from(values.clone()).to_string(),
        nothing: "null",
        member: |call, member, _, _| format!("{call}.{member}"),
        joined: None,
        paired: None,
    };

    /// `None` if the language has no way to write it.
    pub fn print(&self, function: &Function, call: &Call) -> Option<String> {
        let callee = match function.name.rsplit_once('.').filter(|_| function.has_receiver) {
            _ if !call.is_on_bare_instance => (self.callee)(function),
            method => {
                self.bare_callee.zip(method).map(|(callee, (class, name))| callee(class, name))?
            }
        };
        let whole = (self.call)(&callee, &self.arguments(Some(function), call)?);
        call.picks.iter().try_fold(whole, |code, part| self.part(function, &code, part))
    }

    pub fn part(&self, function: &Function, code: &str, part: &AnswerPart) -> Option<String> {
        Some(match part {
            AnswerPart::Item(place) => format!("{code}[{place}]"),
            AnswerPart::Member { name, of } => (self.member)(code, name, of, function),
            AnswerPart::Paired => self.paired?(code),
            AnswerPart::Joined(members) => self.joined?(code, members),
        })
    }

    pub fn arguments(&self, function: Option<&Function>, call: &Call) -> Option<Vec<String>> {
        let declared = |place: usize| Some(function?.parameters.get(place)?.declared.clone());
        let arguments = call.arguments.iter().enumerate();
        arguments
            .map(|(place, argument)| self.argument(argument, &declared(place).unwrap_or_default()))
            .collect()
    }

    fn argument(&self, argument: &Argument, declared: &Declared) -> Option<String> {
        let literal = |value: Json| (self.literal)(&value, declared);
        match (argument, &declared.meaning) {
            (Argument::Input, _) => Some(self.inputs[0].to_owned()),
            (Argument::Other, _) => Some(self.inputs[1].to_owned()),
            (Argument::Literal(value), _) => literal(value.clone()),
            (Argument::Empty, Type::Text) => literal("".into()),
            (Argument::Empty, Type::Integer(_) | Type::Float(_)) => literal(0.into()),
            (Argument::Empty, Type::Boolean) => literal(false.into()),
            (Argument::Empty, _) => Some(self.nothing.to_owned()),
            (Argument::List(item), _) => Some((self.list)(&self.argument(item, declared)?)),
            (Argument::Record(entries), _) => {
                let mut written = Vec::new();
                for (key, value) in entries {
                    written.push((key.as_str(), self.argument(value, declared)?));
                }
                Some((self.record)(&written))
            }
            (Argument::Path(steps), _) => {
                Some(steps.iter().fold("$".to_owned(), |path, step| format!("{path}.{step}")))
            }
            (Argument::Number, _) => Some(self.parts?[0](declared)),
            (Argument::Suffix, _) => Some(self.parts?[1](declared)),
        }
    }
}
