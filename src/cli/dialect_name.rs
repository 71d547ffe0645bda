//! A dialect as a flag names it, before `millicore.toml` has been read.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};

use super::suggestion::suggestion;
use crate::dialect::Catalogue;
use crate::error::Error;
use crate::printable::printable;

/// Offers the built-in names in help and completions, and takes any.
#[derive(Clone)]
pub(super) struct DialectName;

impl TypedValueParser for DialectName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Catalogue::default().names().into_iter().map(PossibleValue::new)))
    }
}

pub(super) fn unknown(name: &str, dialects: &Catalogue) -> Error {
    let (advice, name) = (suggestion(name, &dialects.names()), printable(name));
    format!("there is no dialect `{name}`; {advice}\nTo add one, write [dialects.{name}] in millicore.toml").into()
}
