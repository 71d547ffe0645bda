//! Writes a call of a function in its own language, as an `--expr`.

use super::language::Language;
use crate::source::{Function, Parameter};

/// A parameter whose name has one of these is likelier to be the input than one that has a later one.
const INPUT_WORDS: [&str; 10] =
    ["quantity", "mem", "cpu", "size", "bytes", "amount", "val", "text", "input", "str"];
const RESOURCE_WORDS: [&str; 3] = ["type", "kind", "resource"];

#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub language: &'static Language,
    pub function: &'a Function,
}

impl Call<'_> {
    /// The places of its first `count` parameters, the likeliest to take the input first.
    pub fn likeliest_inputs(self, count: usize) -> Vec<usize> {
        let parameters = &self.function.parameters;
        let rank = |index: &usize| {
            let name = parameters[*index].name.to_lowercase();
            (
                names_resource(&parameters[*index]),
                INPUT_WORDS.iter().position(|word| name.contains(word)).unwrap_or(usize::MAX),
                !parameters[*index].declared_type.to_lowercase().contains("str"),
            )
        };
        let mut places: Vec<usize> = (0..count.min(parameters.len())).collect();
        places.sort_by_key(rank);
        places
    }

    /// The plainest value of a parameter's type.
    pub fn filler(self, parameter: &Parameter) -> &'static str {
        let (declared, nothing) =
            (parameter.declared_type.to_lowercase(), self.language.phrasing.nothing);
        let starts = |words: &[&str]| words.iter().any(|word| declared.starts_with(word));
        if matches!(&*declared, "str" | "string" | "&str") {
            "\"\""
        } else if starts(&["int", "uint", "long", "float", "double", "number"])
            && !starts(&["interface"])
        {
            "0"
        } else if starts(&["bool"]) && nothing != "None" {
            "false"
        } else {
            nothing
        }
    }

    pub(super) fn callee(self) -> String {
        (self.language.phrasing.callee)(self.function)
    }

    pub fn with(self, arguments: &[&str]) -> String {
        format!("{}({})", self.callee(), arguments.join(", "))
    }

    /// The same on an instance that was never constructed. `None` if there can be no such thing.
    pub fn on_bare_instance(self, arguments: &[&str]) -> Option<String> {
        let (class, method) = self.function.name.rsplit_once('.')?;
        let callee = self.language.phrasing.bare_callee.filter(|_| self.function.has_receiver)?;
        Some(format!("{}({})", callee(class, method), arguments.join(", ")))
    }

    /// One member of what `call` gives, whose type is named `kind`.
    pub fn member(self, call: &str, member: &str, kind: &str) -> String {
        (self.language.phrasing.member)(call, member, kind, self.function)
    }

    /// A number and its unit, from two members of what `call` gives.
    pub fn joined(self, call: &str, members: [&str; 2]) -> Option<String> {
        self.language.phrasing.joined.map(|joined| joined(call, members))
    }
}

/// Whether a parameter may say which resource the input measures.
pub(crate) fn names_resource(parameter: &Parameter) -> bool {
    let (name, declared) = (parameter.name.to_lowercase(), parameter.declared_type.to_lowercase());
    RESOURCE_WORDS.iter().any(|word| name.ends_with(word))
        && (declared.is_empty() || declared.contains("str"))
}
