//! Inputs: the built-in cases, generators and shrinking.

pub(crate) mod cases;
mod feature;
pub(crate) mod generate;
mod literal;
pub(crate) mod shrink;
mod value;

pub(crate) use feature::{Family, Feature, Features, is_costly};
pub(crate) use value::{Kind, Value};

use crate::dialect::{Dialect, Reading, Resource, Tier};
use crate::named::named_enum;

named_enum! {
    /// The types of input that a handler is given.
    pub(crate) enum Takes {
        String = "string",
        Number = "number",
        Any = "any",
    }
}

/// The inputs that a handler is meant for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Domain {
    pub dialect: Dialect,
    pub resource: Resource,
    pub takes: Takes,
}

impl Domain {
    pub fn read(self, input: &Value) -> Reading {
        let reading = match input.kind {
            Kind::String | Kind::Integer | Kind::Float => {
                self.dialect.read(&input.text, self.resource)
            }
            _ => Reading::INVALID,
        };
        // Numbers are everyday inputs only where they are the usual ones.
        let expects_numbers =
            self.takes == Takes::Number || self.dialect.facts().is_written_as_number;
        if input.kind == Kind::String || expects_numbers {
            reading
        } else {
            Reading { tier: reading.tier.max(Tier::Legal), ..reading }
        }
    }

    /// The input in a type that the handler takes, if it has one.
    pub fn admit(self, input: Value) -> Option<Value> {
        match (self.takes, input.kind) {
            (Takes::Any, _) | (Takes::String, Kind::String) => Some(input),
            (Takes::Number, Kind::Integer | Kind::Float) => Some(input),
            (Takes::Number, Kind::String) => Value::number(&input.text),
            _ => None,
        }
    }
}
