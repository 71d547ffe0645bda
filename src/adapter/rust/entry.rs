//! The code that joins a Rust handler to the driver.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value as Json;

use super::wrapper::Wrapping;
use crate::adapter::setup::Setup;
use crate::error::{Error, Result};
use crate::source::{Declared, Function, Syntax, Type};

/// For the end of the crate's root.
pub(super) const MAIN: &str = "
mod millicore_driver;
fn main() { let _ = millicore_driver::serve::<millicore_driver::Handler>(); }
";

const INPUT_TYPES: [&str; 2] = ["&str", "f64"];
const ENTRY: &str = "
impl DRIVER::Entry for DRIVER::Handler {
    fn call(millicore_inputs: &[DRIVER::Value]) -> DRIVER::Outcome {
        use DRIVER::{AsFields as _, AsPlain as _, AsText as _, AsType as _, Bare as _};
        INPUTS
        let answer =
            CALL
        ;
        PEEL PEEL PEEL
        ::std::result::Result::Ok((&&&&DRIVER::Shown(&answer)).value())
    }
}
";
const PEEL: &str = "let answer = match DRIVER::Layer(answer).peel() { \
    ::std::result::Result::Ok(it) => it, \
    ::std::result::Result::Err(it) => return DRIVER::refusal((&&&&DRIVER::Shown(&it)).value()) };";

/// The user's expression, or else the plain call.
pub(super) fn call(setup: &Setup, function: &Function) -> Result<String> {
    if let Some(expression) = &setup.options.expr {
        return Ok(expression.clone());
    }
    if takes_input_as_receiver(setup, function) {
        return Ok(format!("value.{}()", function.own_name));
    } else if function.parameters.len() != setup.calling.inputs() + setup.options.args.len() {
        let why = "it must take the input and one --arg for each other parameter";
        return Err(Error::unsuited(why).of_handler(&setup.spelling));
    }
    let name = &function.own_name;
    let callee = match (&function.owner, &function.implements) {
        (None, _) => name.to_owned(),
        (Some(owner), _) if function.has_receiver => {
            format!("{}.{name}", instance(setup, owner, function)?)
        }
        (Some(owner), Some(implemented)) => format!("<{owner} as {implemented}>::{name}"),
        (Some(owner), None) => format!("{}::{name}", bare(owner)),
    };
    setup.plain_call(&callee, Some(function))
}

/// A method's full name, by which lifting finds a trait that the call itself does not name.
pub(super) fn path_through_trait(function: &Function) -> Option<String> {
    Some(format!("{}::{}", bare(function.implements.as_ref()?), function.own_name))
}

/// As in `impl Bytes for Quantity { fn bytes(&self) }`.
fn takes_input_as_receiver(setup: &Setup, function: &Function) -> bool {
    let is_plain = setup.options.expr.is_none() && setup.options.args.is_empty();
    is_plain
        && function.has_receiver
        && function.parameters.is_empty()
        && setup.calling.inputs() == 1
}

pub(super) fn literal(value: &Json, declared: &Declared) -> Option<String> {
    let is_borrowed = declared.written.contains('&');
    Some(match (value, &declared.meaning) {
        (Json::Array(_) | Json::Object(_), _) => return None,
        (Json::Null, _) => "None".to_owned(),
        (_, Type::Optional(inner)) => {
            format!(
                "Some({})",
                literal(value, &Declared { meaning: (**inner).clone(), ..declared.clone() })?
            )
        }
        (Json::String(text), Type::Named(name)) if name == "char" => {
            format!("{:?}", text.chars().next()?)
        }
        (Json::String(text), Type::Text) if is_borrowed && declared.written.contains("String") => {
            format!("&{text:?}.into()")
        }
        (Json::String(text), Type::Text) if is_borrowed => format!("{text:?}"),
        (Json::String(text), _) => format!("{text:?}.into()"),
        (Json::Number(_), Type::Float(bits)) => format!("{value}f{bits}"),
        _ => value.to_string(),
    })
}

/// Their names and types, as code outside the function's `impl` spells those.
pub(super) fn inputs_of(setup: &Setup, function: &Function) -> Vec<(&'static str, Declared)> {
    let mut inputs = setup.typed_inputs(Syntax::Rust, Some(function), INPUT_TYPES);
    let Some(owner) = &function.owner else { return inputs };
    for (_, declared) in &mut inputs {
        declared.written = match takes_input_as_receiver(setup, function) {
            true => owner.clone(),
            false => declared.written.replace("Self", owner),
        };
    }
    inputs
}

/// For the module that the function is in. `texts` is the code around it.
pub(super) fn code(
    setup: &Setup,
    function: &Function,
    call: &str,
    texts: &BTreeMap<PathBuf, String>,
) -> Result<String> {
    let mut inputs = String::new();
    for (index, (name, Declared { written: kind, .. })) in
        inputs_of(setup, function).into_iter().enumerate()
    {
        let given = format!("DRIVER::Given::of(&millicore_inputs[{index}])?");
        if let Some(wrapping) =
            Wrapping::of(&kind, texts).map_err(|it| it.of_handler(&setup.spelling))?
        {
            inputs += &wrapping.statements(name, &given);
            continue;
        }
        // The compiler works out any type but a text's, which may name a lifetime.
        let kind = if kind.ends_with("str") {
            "&str"
        } else if setup.options.expr.is_some() || function.parameters.is_empty() {
            &kind
        } else {
            "_"
        };
        inputs += &format!("let {name}: {kind} = {given}; ");
    }
    let code = ENTRY.replace("INPUTS", &inputs).replace("PEEL", PEEL);
    Ok(code.replace("DRIVER", concat!("crate", "::millicore_driver")).replace("CALL", call))
}

/// One that is made with no arguments.
fn instance(setup: &Setup, owner: &str, method: &Function) -> Result<String> {
    let owner = bare(owner);
    let file = setup.open(Syntax::Rust, &method.file)?;
    let is_plain_new = |other: &Function| {
        other.owner == method.owner && other.own_name == "new" && other.parameters.is_empty()
    };
    Ok(match () {
        () if file.model().functions.iter().any(is_plain_new) => format!("{owner}::new()"),
        () if file.model().types.iter().any(|unit| unit.name == owner && !unit.has_body) => {
            owner.to_owned()
        }
        () => format!("{owner}::default()"),
    })
}

/// Without its type arguments.
fn bare(owner: &str) -> &str {
    owner.split('<').next().unwrap_or(owner)
}
