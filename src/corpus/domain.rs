//! The inputs that a handler is meant for.

use super::{Tag, Value};
use crate::dialect::{Grammar, Reading, Resource, Tier};
use crate::named::named_enum;

/// In bytes. Nobody writes a smaller size as a bare number in YAML.
const LEAST_MEMORY: i64 = 1 << 20;

named_enum! {
    /// The types of input that a handler is given.
    pub(crate) enum Takes {
        String = "string",
        Number = "number",
        /// Texts and numbers, which are both everyday inputs.
        Yaml = "yaml",
        Any = "any",
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Domain {
    pub dialect: Grammar,
    pub resource: Resource,
    pub takes: Takes,
}

impl Domain {
    pub fn read(self, input: &Value) -> Reading {
        let reading = match input.tag {
            Tag::String | Tag::Integer | Tag::Float => {
                self.dialect.read(&input.text, self.resource)
            }
            _ => Reading::INVALID,
        };
        // Numbers are everyday inputs only where they are the usual ones.
        let is_plausible = self.resource.has_cpu()
            || reading.value.is_some_and(|value| value >= LEAST_MEMORY.into());
        let expects_numbers = self.takes == Takes::Number
            || (self.takes == Takes::Yaml && is_plausible)
            || self.dialect.facts().is_written_as_number;
        if input.tag == Tag::String || expects_numbers {
            reading
        } else {
            Reading { tier: reading.tier.max(Tier::Legal), ..reading }
        }
    }

    pub fn takes_type_of(self, input: &Value) -> bool {
        match self.takes {
            Takes::Any => true,
            Takes::String => input.tag == Tag::String,
            Takes::Yaml => matches!(input.tag, Tag::String | Tag::Integer | Tag::Float),
            Takes::Number => matches!(input.tag, Tag::Integer | Tag::Float),
        }
    }

    /// The input in a type that the handler takes, if it has one.
    pub fn admit(self, input: Value) -> Option<Value> {
        match (self.takes, input.tag) {
            _ if self.takes_type_of(&input) => Some(input),
            (Takes::Number, Tag::String) => Value::number(&input.text),
            _ => None,
        }
    }
}
