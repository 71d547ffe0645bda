//! What a field holds once its platform has read it.

use std::borrow::Cow;

use super::cursor::Field;
use super::placeholder::{is_placeholder, with_defaults};
use super::platform::{Doubt, Platform};
use crate::corpus;
use crate::document::{Plain, Shape, Standing, Style};

#[derive(Clone, PartialEq)]
pub(in crate::lint) enum Held<'a> {
    /// A reference, a variable or a placeholder.
    Unknown,
    Null,
    Boolean,
    Integer(i128),
    Float(f64),
    Text(Cow<'a, str>),
    List,
    Map,
}

impl Held<'_> {
    pub fn described(&self) -> &'static str {
        match self {
            Self::Unknown => "a reference",
            Self::Null => "null",
            Self::Boolean => "a boolean",
            Self::Integer(_) | Self::Float(_) => "a number",
            Self::Text(_) => "a string",
            Self::List => "a list",
            Self::Map => "a map",
        }
    }
}

impl<'a> Field<'a> {
    /// A variable with a default is read as that default.
    pub fn value(&self) -> Held<'a> {
        let tag = self.node.tag().filter(|tag| *tag != "!override");
        let is_function = |key: &str| key == "Ref" || key.contains("::");
        match self.node.shape() {
            _ if tag.is_some_and(|tag| !tag.starts_with("!!")) => Held::Unknown,
            Shape::Map if self.node.entries().any(|it| is_function(it.name())) => Held::Unknown,
            Shape::Map => Held::Map,
            Shape::List => Held::List,
            Shape::Scalar(style) => self.scalar(style, tag),
        }
    }

    pub fn text(&self) -> Option<Cow<'a, str>> {
        if let Held::Text(text) = self.value() { Some(text) } else { None }
    }

    pub fn is_null(&self) -> bool {
        self.value() == Held::Null
    }

    pub fn is_default(&self) -> bool {
        self.node.standing() == Standing::Default || self.default_text().is_some()
    }

    pub fn doubt(&self) -> Option<Doubt> {
        if self.is_default() { Some(Doubt::Default) } else { self.doubt }
    }

    /// The value as messages quote it.
    pub fn shown(&self) -> String {
        match self.value() {
            Held::Text(text) => corpus::Value::string(&*text).to_string(),
            Held::Integer(_) | Held::Float(_) | Held::Boolean => {
                self.node.text().unwrap_or_default().chars().take(40).collect()
            }
            other => other.described().to_owned(),
        }
    }

    fn scalar(&self, style: Style, tag: Option<&str>) -> Held<'a> {
        let text = self.node.text().unwrap_or_default();
        if is_placeholder(text) {
            return self.default_text().map_or(Held::Unknown, |text| Held::Text(text.into()));
        }
        if tag == Some("!!str") || (style != Style::Plain && tag.is_none()) {
            return Held::Text(text.into());
        }
        match self.schema.resolve(text) {
            Plain::Null => Held::Null,
            Plain::Boolean => Held::Boolean,
            Plain::Integer(integer) => Held::Integer(integer),
            Plain::Float(float) => Held::Float(float),
            Plain::Text => Held::Text(text.into()),
        }
    }

    fn default_text(&self) -> Option<String> {
        match self.platform {
            Platform::Compose | Platform::Kubernetes => with_defaults(self.node.text()?),
            // Nothing says whether the result would be a string or a number.
            _ => None,
        }
    }
}
