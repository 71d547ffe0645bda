//! One kind of place, in terms that suit every platform. `platforms.toml` explains the keys.

use regex_lite::Regex;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::dialects::dialect;
use crate::dialect::Grammar;
use crate::lint::field::Selector;

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields, default)]
pub(crate) struct Spec {
    pub path: Selector,
    pub reads: Reads,
    /// Where it is not the platform's own.
    #[serde(deserialize_with = "dialect_by_name")]
    pub dialect: Option<Grammar>,
    pub counts_bytes: bool,
    pub takes: Takes,
    pub least: i64,
    pub most: Option<i64>,
    pub above_zero: bool,
    pub zero_is_unset: bool,
    pub usually: Option<UsualMost>,
    pub form: Option<Form>,
    pub version_key: Option<String>,
    pub unchecked: bool,
    pub of: Option<Owner>,
}

/// The most that is allowed `unless` its object has some key.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct UsualMost {
    pub most: i64,
    pub unless: String,
}

/// Those of its dialect's spellings that a field takes.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Form {
    #[serde(deserialize_with = "compiled")]
    pub pattern: Regex,
    /// The end of a sentence that starts with "write".
    pub words: String,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Reads {
    Cpu,
    Memory,
    /// A quantity of no known resource, which is not checked for sense.
    #[default]
    Any,
    /// A value of a resource list, whose key says what it measures.
    ByKey,
    /// A quantity of the resource that a `name` near it says.
    ByName,
    Divisor,
    Integer,
    String,
}

/// What becomes of a value that is not of the field's own type.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Takes {
    /// What is usual on its platform.
    #[default]
    Usual,
    /// The field is a string, and a number is refused.
    Text,
    /// The field is a string that holds a number with no unit.
    NumberAsText,
    /// Ansible's module passes it through `int()`.
    Converted,
    FloatDropped,
    FractionCut,
    /// Not even `2.0`.
    NoFloat,
    /// The same, unless a mutating webhook has written it anew.
    NoFloatAsSent,
    /// It is read as Kubernetes reads a quantity, on another platform.
    Quantity,
    /// The field is a number, and a string is refused.
    Number,
    /// Even `"2.0"`.
    WholeFloatText,
}

/// Whose resource list it is, which decides the names that it may have.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Owner {
    Container,
    Pod,
    Quota,
    LimitRange,
    Volume,
}

impl Reads {
    pub fn is_quantity(self) -> bool {
        !matches!(self, Self::Integer | Self::String)
    }
}

fn dialect_by_name<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Grammar>, D::Error> {
    dialect(&String::deserialize(from)?)
        .map(Some)
        .ok_or_else(|| D::Error::custom("no such dialect"))
}

fn compiled<'de, D: Deserializer<'de>>(from: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(from)?).map_err(D::Error::custom)
}
