//! The code that joins a Rust handler to the driver.

use serde_json::Value as Json;

use crate::adapter::setup::Setup;
use crate::error::{Error, Result};
use crate::source::{self, Function, Syntax};

/// For the end of the crate's root.
pub(super) const MAIN: &str = "
mod millicore_driver;
fn main() { let _ = millicore_driver::serve::<millicore_driver::Handler>(); }
";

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
    if function.parameters.len() != setup.calling.inputs() + setup.options.args.len() {
        let why = "it must take the input and one --arg for each other parameter";
        return Err(Error::unsuited(why).of_handler(&setup.spelling));
    }
    let name = function.own_name();
    let callee = match (&function.owner, &function.implements) {
        (None, _) => name.to_owned(),
        (Some(owner), _) if function.has_receiver => {
            format!("{}.{name}", instance(owner, function)?)
        }
        (Some(owner), Some(implemented)) => format!("<{owner} as {implemented}>::{name}"),
        (Some(owner), None) => format!("{}::{name}", bare(owner)),
    };
    setup.plain_call(&callee, Some(function))
}

pub(super) fn literal(value: &Json, declared: &str) -> Option<String> {
    let inner = declared.strip_prefix("Option<").and_then(|rest| rest.strip_suffix('>'));
    Some(match (value, inner) {
        (Json::Array(_) | Json::Object(_), _) => return None,
        (Json::Null, _) => "None".to_owned(),
        (_, Some(inner)) => format!("Some({})", literal(value, inner)?),
        (Json::String(text), _) if declared == "char" => format!("{:?}", text.chars().next()?),
        (Json::String(text), _) if declared == "&String" => format!("&{text:?}.into()"),
        (Json::String(text), _) => format!("{text:?}.into()"),
        (Json::Number(_), _) if matches!(declared, "f32" | "f64") => format!("{value}{declared}"),
        _ => value.to_string(),
    })
}

/// For the module that the function is in.
pub(super) fn code(setup: &Setup, function: &Function, call: &str) -> String {
    let types: Vec<String> = match setup.options.expr {
        Some(_) => {
            setup.typed_inputs(Some(function), "&str", "f64").into_iter().map(|it| it.1).collect()
        }
        None => function.parameters.iter().map(|it| it.declared_type.clone()).collect(),
    };
    let mut inputs = String::new();
    let names = ["value", "other"].into_iter().take(setup.calling.inputs());
    for (index, (name, kind)) in names.zip(types).enumerate() {
        // The compiler works out any type but a text's, which may name a lifetime.
        let kind = if kind.ends_with("str") {
            "&str"
        } else if setup.options.expr.is_some() {
            &kind
        } else {
            "_"
        };
        inputs += &format!("let {name}: {kind} = DRIVER::Given::of(&millicore_inputs[{index}])?; ");
    }
    let code = ENTRY.replace("INPUTS", &inputs).replace("PEEL", PEEL);
    code.replace("DRIVER", concat!("crate", "::millicore_driver")).replace("CALL", call)
}

/// One that is made with no arguments.
fn instance(owner: &str, method: &Function) -> Result<String> {
    let (owner, text) = (bare(owner), source::read(&method.file)?);
    let functions = Syntax::Rust.functions(&method.file, &text);
    let is_plain_new = |it: &Function| {
        it.owner == method.owner && it.own_name() == "new" && it.parameters.is_empty()
    };
    Ok(match () {
        () if functions.iter().any(is_plain_new) => format!("{owner}::new()"),
        () if text.contains(&format!("struct {owner};")) => owner.to_owned(),
        () => format!("{owner}::default()"),
    })
}

/// Without its type arguments.
fn bare(owner: &str) -> &str {
    owner.split('<').next().unwrap_or(owner)
}
