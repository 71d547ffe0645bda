//! What a field holds once its platform has read it.

use std::borrow::Cow;

use super::cursor::Field;
use super::defaults::{Substituter, with_defaults};
use super::placeholder::{is_placeholder, suffix_after_variable};
use super::platform::{Doubt, Platform};
use crate::corpus;
use crate::document::{Plain, Shape, Standing, Style, UNKNOWN};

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
        let is_function = |key: &str| key == "Ref" || key.contains("::");
        match self.node.shape() {
            _ if self.has_tag_of_unknown_meaning() => Held::Unknown,
            Shape::Map if self.node.entries().any(|it| is_function(it.name())) => Held::Unknown,
            Shape::Map if self.is_name_in_braces() => Held::Unknown,
            Shape::Map => Held::Map,
            Shape::List => Held::List,
            Shape::Scalar(style) => self.scalar(style),
        }
    }

    /// The letters after a variable whose value is not known.
    pub fn suffix_after_variable(&self) -> Option<&'a str> {
        suffix_after_variable(self.node.text()?).filter(|_| self.value() == Held::Unknown)
    }

    pub fn text(&self) -> Option<Cow<'a, str>> {
        if let Held::Text(text) = self.value() { Some(text) } else { None }
    }

    pub fn is_null(&self) -> bool {
        let may_be = |text: &str| !text.starts_with(|c: char| c.is_ascii_digit());
        self.node.text().is_some_and(may_be) && self.value() == Held::Null
    }

    pub fn is_default(&self) -> bool {
        self.node.standing() == Standing::Default || self.default_text().is_some()
    }

    pub fn doubt(&self) -> Option<Doubt> {
        self.doubt.or(self.is_default().then_some(Doubt::Default))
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

    fn has_tag_of_unknown_meaning(&self) -> bool {
        let Some(tag) = self.node.tag().filter(|tag| !tag.starts_with("!!")) else { return false };
        let is_numeral =
            self.node.text().is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
        match self.platform {
            _ if tag == UNKNOWN => true,
            Platform::Compose => tag == "!reset",
            // kubectl drops the tag. One on a name, as in `!Var memory`, is for an earlier tool.
            Platform::Kubernetes => !is_numeral,
            _ => true,
        }
    }

    /// An unquoted `{name}` is a map to YAML, and a placeholder to whoever wrote it.
    fn is_name_in_braces(&self) -> bool {
        let name = self.node.raw().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        name.is_some_and(|name| !name.trim().is_empty() && !name.contains([':', ',']))
    }

    fn scalar(&self, style: Style) -> Held<'a> {
        let text = self.node.text().unwrap_or_default();
        if is_placeholder(text) {
            return self.default_text().map_or(Held::Unknown, |text| Held::Text(text.into()));
        }
        let is_resolved = match self.node.tag() {
            Some(tag) => matches!(tag, "!!int" | "!!float" | "!!bool" | "!!null"),
            None => style == Style::Plain,
        };
        if !is_resolved {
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
            Platform::Compose => with_defaults(self.node.text()?, Substituter::Compose),
            Platform::Kubernetes => with_defaults(self.node.text()?, Substituter::Flux),
            // Nothing says whether the result would be a string or a number.
            _ => None,
        }
    }
}
