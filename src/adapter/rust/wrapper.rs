//! Inputs for a parameter that wraps its text or number, as `Quantity(String)` does.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::pattern::pattern;

/// A parameter's type that takes some steps to make, such as `Option<&Quantity>`.
pub(super) struct Wrapping<'a> {
    is_borrowed: bool,
    pub is_optional: bool,
    is_inner_borrowed: bool,
    /// The tuple struct, if it has one.
    wrapper: Option<&'a str>,
}

impl<'a> Wrapping<'a> {
    /// `None` for a type that the driver makes as it is. `texts` is the code that may define it.
    pub fn of(written: &'a str, texts: &BTreeMap<PathBuf, String>) -> Result<Option<Self>> {
        let (is_borrowed, outer) = without_reference(written);
        let optional = outer.strip_prefix("Option<").and_then(|it| it.strip_suffix('>'));
        let (is_inner_borrowed, kind) = optional.map_or((false, outer), without_reference);
        let (wrapper, is_optional) = (is_wrapper(kind, texts)?.then_some(kind), optional.is_some());
        // The driver lends only texts.
        let is_text = kind.ends_with("str") || kind.ends_with("String") || kind == "[u8]";
        let is_inner_borrowed = is_inner_borrowed && (wrapper.is_some() || !is_text);
        let has_steps =
            wrapper.is_some() || is_inner_borrowed || (is_borrowed && (is_optional || !is_text));
        Ok(has_steps.then_some(Self { is_borrowed, is_optional, is_inner_borrowed, wrapper }))
    }

    /// The statements that make the variable `name` from the text or number that `given` gives.
    /// That is in an `Option` if this type is.
    pub fn statements(&self, name: &str, given: &str) -> String {
        let mut steps = vec![match (self.wrapper, self.is_optional) {
            (Some(wrapper), true) => format!("Option::map({given}, {wrapper})"),
            (Some(wrapper), false) => format!("{wrapper}({given})"),
            (None, _) => given.to_owned(),
        }];
        steps.extend(self.is_inner_borrowed.then(|| format!("Option::as_ref(&{name})")));
        steps.extend(self.is_borrowed.then(|| format!("&{name}")));
        steps.iter().map(|step| format!("let {name} = {step}; ")).collect()
    }
}

fn without_reference(written: &str) -> (bool, &str) {
    match written.trim().strip_prefix('&') {
        Some(rest) if rest.starts_with('\'') => {
            (true, rest.split_once(' ').map_or(rest, |it| it.1))
        }
        Some(rest) => (true, rest),
        None => (false, written.trim()),
    }
}

/// A type of another crate is taken for one, and left for the compiler to judge.
fn is_wrapper(kind: &str, texts: &BTreeMap<PathBuf, String>) -> Result<bool> {
    let name = kind.rsplit("::").next().unwrap_or(kind);
    let is_path = kind.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '_' | ':'));
    if !is_path || !name.starts_with(char::is_uppercase) || name == "String" {
        return Ok(false);
    }
    let defines = |head: &str| {
        let definition =
            pattern(&format!(r"(?m)^[ \t]*(?:pub[^ ]* )?{}", head.replace("NAME", name)));
        texts.values().any(|text| definition.is_match(text.as_bytes()))
    };
    if defines(r"struct NAME\(") {
        Ok(true)
    } else if defines(r"(?:struct|enum) NAME\s*[{;]") {
        Err(Error::unsuited(format!("it takes a {name}, which is no plain text or number")))
    } else {
        Ok(!defines(r"type NAME\s*="))
    }
}
