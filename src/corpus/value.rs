//! A value as it travels between languages: text with a tag, so that nothing rounds it.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value as Json;

use crate::named::named_enum;
use crate::quantity::Numeral;

/// Longer numbers are not made into inputs: runtimes differ on whether they can even be read.
const LONGEST_NUMBER: usize = 40;

named_enum! {
    pub(crate) enum Kind {
        String = "string",
        Integer = "integer",
        Float = "float",
        Decimal = "decimal",
        Boolean = "boolean",
        Null = "null",
        List = "list",
        Other = "other",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Value {
    pub kind: Kind,
    pub text: String,
}

impl Value {
    pub fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }

    pub fn string(text: impl Into<String>) -> Self {
        Self::new(Kind::String, text)
    }

    /// The number that a text spells in JSON, if every runtime reads it as that number.
    pub fn number(text: &str) -> Option<Self> {
        let float = serde_json::from_str::<f64>(text).ok()?;
        let underflows = float == 0.0 && (text.starts_with('-') || !Numeral::scan(text).is_zero());
        let is_plain = text.len() <= LONGEST_NUMBER && text.trim() == text && !underflows;
        match Self::from_json(text).ok().filter(|_| is_plain)? {
            Self { kind: Kind::Float, .. } => Some(Self::new(Kind::Float, format!("{float:?}"))),
            integer => Some(integer),
        }
    }

    /// A value from its protocol form, if the text suits the tag.
    pub fn tagged(tag: &str, text: String) -> Result<Self, String> {
        let kind = Kind::from_name(tag)
            .ok_or_else(|| format!("\"type\" must be one of {}", Kind::NAMES.join(", ")))?;
        let numeral = Numeral::scan(&text);
        let is_number = numeral.has_digits() && numeral.suffix.is_empty();
        let suits = match kind {
            Kind::Integer => is_number && !numeral.point && numeral.exponent.is_none(),
            Kind::Float | Kind::Decimal => {
                is_number || matches!(text.as_str(), "NaN" | "Infinity" | "-Infinity")
            }
            Kind::Boolean => matches!(text.as_str(), "true" | "false"),
            Kind::Null => text == "null",
            Kind::List => text.starts_with('['),
            Kind::String | Kind::Other => true,
        };
        if suits {
            Ok(Self { kind, text })
        } else {
            Err(format!("the value is not of type {kind}"))
        }
    }

    /// A value from one JSON text. An object must be a tagged value.
    pub fn from_json(json: &str) -> Result<Self, String> {
        let json = json.trim();
        // A number keeps its own digits, which a JSON library would round.
        serde_json::from_str::<&serde_json::value::RawValue>(json).map_err(|e| e.to_string())?;
        if json.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            let kind = if json.contains(['.', 'e', 'E']) { Kind::Float } else { Kind::Integer };
            return Ok(Self::new(kind, json));
        }
        match serde_json::from_str(json).map_err(|error| error.to_string())? {
            Json::String(text) => Ok(Self::string(text)),
            Json::Null => Ok(Self::new(Kind::Null, json)),
            Json::Bool(_) => Ok(Self::new(Kind::Boolean, json)),
            list @ Json::Array(_) => Ok(Self::new(Kind::List, list.to_string())),
            object => match (object["type"].as_str(), object["value"].as_str()) {
                (Some(tag @ ("decimal" | "other")), _) => Err(format!("{tag} is only for replies")),
                (Some(tag), Some(text)) => Self::tagged(tag, text.to_owned()),
                _ => Err("an input is a string, number, boolean, null or list".to_owned()),
            },
        }
    }

    /// The JSON text that [`from_json`](Self::from_json) reads back.
    pub fn to_json(&self) -> String {
        match self.kind {
            Kind::String => Json::from(self.text.as_str()).to_string(),
            _ if Self::from_json(&self.text).as_ref() == Ok(self) => self.text.clone(),
            _ => serde_json::json!(self).to_string(),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("type", self.kind.name())?;
        map.serialize_entry("value", &self.text)?;
        map.end()
    }
}
