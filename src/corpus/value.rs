//! A value as it travels between languages: text with a tag, so that nothing rounds it.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value as Json;

use crate::named::named_enum;
use crate::quantity::Numeral;

/// Longer numbers are not made into inputs: runtimes differ on whether they can even be read.
const LONGEST_NUMBER: usize = 40;

named_enum! {
    /// The type of a value, as the protocol names it.
    pub(crate) enum Tag {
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
    pub tag: Tag,
    pub text: String,
}

impl Value {
    pub fn new(tag: Tag, text: impl Into<String>) -> Self {
        Self { tag, text: text.into() }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.tag, Tag::Integer | Tag::Float | Tag::Decimal)
    }

    pub fn string(text: impl Into<String>) -> Self {
        Self::new(Tag::String, text)
    }

    /// The number that a text spells in JSON, if every runtime reads it as that number.
    pub fn number(text: &str) -> Option<Self> {
        let float = serde_json::from_str::<f64>(text).ok()?;
        let underflows = float == 0.0 && (text.starts_with('-') || !Numeral::scan(text).is_zero());
        let is_plain = text.len() <= LONGEST_NUMBER && text.trim() == text && !underflows;
        match Self::from_json(text).ok().filter(|_| is_plain)? {
            Self { tag: Tag::Float, .. } => Some(Self::new(Tag::Float, format!("{float:?}"))),
            integer => Some(integer),
        }
    }

    /// A value from its protocol form, if the text suits the tag.
    pub fn tagged(tag_name: &str, text: String) -> Result<Self, String> {
        let tag = Tag::from_name(tag_name)
            .ok_or_else(|| format!("\"type\" must be one of {}", Tag::NAMES.join(", ")))?;
        let numeral = Numeral::scan(&text);
        let is_number = numeral.has_digits() && numeral.suffix.is_empty();
        let suits = match tag {
            Tag::Integer => is_number && !numeral.point && numeral.exponent.is_none(),
            Tag::Float | Tag::Decimal => {
                is_number || matches!(text.as_str(), "NaN" | "Infinity" | "-Infinity")
            }
            Tag::Boolean => matches!(text.as_str(), "true" | "false"),
            Tag::Null => text == "null",
            Tag::List => text.starts_with('['),
            Tag::String | Tag::Other => true,
        };
        if suits { Ok(Self { tag, text }) } else { Err(format!("the value is not of type {tag}")) }
    }

    /// A value from one JSON text. An object must be a tagged value.
    pub fn from_json(json: &str) -> Result<Self, String> {
        let json = json.trim();
        // A number keeps its own digits, which a JSON library would round.
        serde_json::from_str::<&serde_json::value::RawValue>(json).map_err(|e| e.to_string())?;
        if json.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            let tag = if json.contains(['.', 'e', 'E']) { Tag::Float } else { Tag::Integer };
            return Ok(Self::new(tag, json));
        }
        match serde_json::from_str(json).map_err(|error| error.to_string())? {
            Json::String(text) => Ok(Self::string(text)),
            Json::Null => Ok(Self::new(Tag::Null, json)),
            Json::Bool(_) => Ok(Self::new(Tag::Boolean, json)),
            list @ Json::Array(_) => Ok(Self::new(Tag::List, list.to_string())),
            object => match (object["type"].as_str(), object["value"].as_str()) {
                (Some(tag @ ("decimal" | "other")), _) => Err(format!("{tag} is only for replies")),
                (Some(tag), Some(text)) => Self::tagged(tag, text.to_owned()),
                _ => Err("an input is a string, number, boolean, null or list".to_owned()),
            },
        }
    }

    /// The JSON text that [`from_json`](Self::from_json) reads back.
    pub fn to_json(&self) -> String {
        match self.tag {
            Tag::String => Json::from(self.text.as_str()).to_string(),
            _ if Self::from_json(&self.text).as_ref() == Ok(self) => self.text.clone(),
            _ => serde_json::json!(self).to_string(),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("type", self.tag.name())?;
        map.serialize_entry("value", &self.text)?;
        map.end()
    }
}
