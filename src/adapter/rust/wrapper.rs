//! Inputs for a parameter that wraps its text or number, as `Quantity(String)` does.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::pattern::pattern;

/// Those with a capital that the driver makes itself.
const MADE_BY_DRIVER: [&str; 1] = ["String"];

/// The statements that make the variable `name`, of the type `written`, from the input that `given`
/// reads. `None` if the type is no wrapper. `texts` is the code that may define it.
pub(super) fn making(
    name: &str,
    written: &str,
    given: &str,
    texts: &BTreeMap<PathBuf, String>,
) -> Result<Option<String>> {
    let (is_borrowed, outer) = without_reference(written);
    let optional = outer.strip_prefix("Option<").and_then(|it| it.strip_suffix('>'));
    let (is_inner_borrowed, kind) = optional.map_or((false, outer), without_reference);
    if !is_wrapper(kind, texts)? {
        return Ok(None);
    }
    let mut code = match optional {
        Some(_) => format!(
            "let {name}: ::std::option::Option<_> = {given}; let {name} = {name}.map({kind}); "
        ),
        None => format!("let {name} = {kind}({given}); "),
    };
    code.extend(is_inner_borrowed.then(|| format!("let {name} = {name}.as_ref(); ")));
    code.extend(is_borrowed.then(|| format!("let {name} = &{name}; ")));
    Ok(Some(code))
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
    if !is_path || !name.starts_with(char::is_uppercase) || MADE_BY_DRIVER.contains(&name) {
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
