//! `shell:FILE:NAME`: a Bash function.

use std::ffi::OsString;

use serde_json::Value as Json;

use super::setup::{Setup, driver};
use crate::corpus::{Kind, Value};
use crate::error::Result;
use crate::worker::Launch;

/// Bash's own pattern matching is quadratic, so longer inputs would hang every handler.
const LONGEST_INPUT: usize = 1000;

pub(super) fn can_carry(input: &Value) -> bool {
    input.text.len() <= LONGEST_INPUT && !input.text.contains('\0') && input.kind != Kind::List
}

pub(super) fn launch(setup: &mut Setup) -> Result<Launch> {
    let bash = setup.runtime("bash", "install Bash")?;
    let file = setup.target()?;
    let script = setup.write("driver.bash", include_str!("drivers/driver.bash"))?;
    setup.find_definition([file.clone()], r"^\s*(function\s+NAME\b|NAME\s*\(\s*\))");
    let mode = if setup.options.extract { "extract" } else { "source" };
    let fixed = [script.into(), mode.into(), file.into(), OsString::from(&setup.handler.name)];
    let extra = setup.options.args.iter().map(|argument| match argument {
        Json::String(text) => text.into(),
        other => other.to_string().into(),
    });
    Ok(driver(bash, fixed.into_iter().chain(extra)))
}
