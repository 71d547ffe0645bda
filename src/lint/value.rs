//! What a field holds once its platform has read it, and the checks of type that all share.

use super::Rule;
use super::field::{Field, Platform};
use super::problem::Edit;
use crate::corpus;
use crate::document::{Content, Node, Plain, Style};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Held<'a> {
    /// A reference, a variable or a placeholder.
    Unknown,
    Null,
    Boolean,
    Integer(i128),
    Float(f64),
    Text(&'a str),
    List,
    Map,
}

/// How a replacement is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    Number,
    Text,
}

impl Held<'_> {
    pub fn described(self) -> &'static str {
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
    /// A variable or parameter with a default is read as that default.
    pub fn value(&self) -> Held<'a> {
        self.default().unwrap_or_else(|| self.read(self.node))
    }

    pub fn is_default(&self) -> bool {
        self.default().is_some()
    }

    pub fn text(&self) -> Option<&'a str> {
        if let Held::Text(text) = self.value() { Some(text) } else { None }
    }

    /// The value as messages quote it.
    pub fn shown(&self) -> String {
        match self.value() {
            Held::Text(text) => corpus::Value::string(text).to_string(),
            Held::Integer(integer) if self.is_default() => integer.to_string(),
            Held::Float(float) if self.is_default() => float.to_string(),
            Held::Integer(_) | Held::Float(_) | Held::Boolean => {
                self.node.text().unwrap_or_default().chars().take(40).collect()
            }
            other => other.described().to_owned(),
        }
    }

    /// The field as a single value. A list or a map is reported. A list of one is then read as its
    /// item, which is what `--fix` leaves, so that a repair brings no new finding to light.
    pub fn single(&self, wanted: &str) -> Option<Self> {
        let found = self.value();
        if !matches!(found, Held::List | Held::Map) {
            return Some(self.clone());
        }
        let item = match self.node.items() {
            [item] if !matches!(self.read(item), Held::List | Held::Map | Held::Null) => {
                Some(self.with_node(item))
            }
            _ => None,
        };
        let help = if item.is_some() {
            "write the item itself, without the list".to_owned()
        } else {
            format!("write {wanted}")
        };
        let message = format!("`{}` must be {wanted}, not {}", self.name(), found.described());
        self.error(Rule::WrongType, message, help)
            .fix(item.as_ref().and_then(|item| self.unlisted(item.node)));
        item
    }

    /// Reports anything but a map, null or a value that is not known yet.
    pub fn expect_map(&self) {
        let found = self.value();
        if !matches!(found, Held::Map | Held::Null | Held::Unknown) {
            let message = format!("`{}` must be a map, not {}", self.name(), found.described());
            self.error(
                Rule::WrongType,
                message,
                "write `name: value` lines, with no dash before them",
            );
        }
    }

    /// Reports a number or a boolean where the platform wants a string.
    pub fn expect_string(&self) {
        let found = self.value();
        if let (Held::Integer(_) | Held::Float(_) | Held::Boolean, Some(text)) =
            (found, self.node.text())
        {
            let message = format!(
                "`{}` must be a string, and {} is {}",
                self.name(),
                self.shown(),
                found.described()
            );
            // Quoting 0100 or 0x10 would change what it means, and ECS has no use for "0.5".
            let is_as_read = match found {
                Held::Integer(integer) => integer.to_string() == text,
                _ => self.platform == Platform::Kubernetes,
            };
            self.error(Rule::WrongType, message, format!("write \"{text}\", in quotes")).fix(
                self.replacement(text, Quoting::Text).filter(|_| is_as_read && !self.is_shared),
            );
        }
    }

    /// Reports a value that is not an integer, and gives the integer that it plainly stands for.
    pub fn expect_integer(&self) -> Option<i128> {
        let found = self.value();
        let meant = match found {
            Held::Integer(integer) => return Some(self.warn_if_octal(integer)),
            Held::Unknown => return None,
            Held::Text(text) => text.trim().parse::<i64>().ok(),
            Held::Float(float) => {
                (float.fract() == 0.0 && float.abs() < 1e15).then_some(float as i64)
            }
            _ => None,
        };
        let message = match found {
            Held::Null => format!("`{}` must be an integer, not null", self.name()),
            Held::Float(_) => {
                format!("`{}` must be an integer, not {}", self.name(), self.shown())
            }
            _ => format!(
                "`{}` must be an integer, and {} is {}",
                self.name(),
                self.shown(),
                found.described()
            ),
        };
        let help = match (meant, found) {
            (Some(integer), Held::Text(_)) => format!("write {integer}, without quotes"),
            (Some(integer), _) => format!("write {integer}"),
            (_, Held::Null) => "give it a value, or remove the key".to_owned(),
            _ => "write a whole number, with no unit".to_owned(),
        };
        self.error(Rule::WrongType, message, help).fix(
            meant
                .filter(|_| !self.is_shared)
                .and_then(|integer| self.replacement(&integer.to_string(), Quoting::Number)),
        );
        meant.map(i128::from)
    }

    pub fn warn_if_octal(&self, integer: i128) -> i128 {
        let as_decimal = self.node.text().and_then(|text| text.parse::<i128>().ok());
        if let Some(meant) = as_decimal.filter(|decimal| *decimal != integer) {
            let why = "YAML reads an unquoted number with a leading zero as octal.";
            self.warning(
                Rule::Octal,
                format!("{} is {integer}, not {meant}", self.shown()),
                why,
                format!("write {meant} or {integer}"),
            );
        }
        integer
    }

    /// An edit that puts another scalar in this one's place. There is none if the value may be
    /// used elsewhere through an alias, where it could mean something else.
    pub fn replacement(&self, text: &str, quoting: Quoting) -> Option<Edit> {
        let Content::Scalar { style, .. } = self.node.content else { return None };
        if self.node.has_anchor || self.node.tag.is_some() || style == Style::Block {
            return None;
        }
        let quote = match (quoting, style) {
            (Quoting::Number, _) => "",
            (_, Style::Quoted) => self.source.get(self.node.span.start..=self.node.span.start)?,
            _ if self.platform.schema().resolve(text) == Plain::Text => "",
            _ => "\"",
        };
        Some(Edit { span: self.node.span.clone(), text: format!("{quote}{text}{quote}") })
    }

    /// An edit that leaves a list's only item in its place, and keeps any comment.
    fn unlisted(&self, item: &Node) -> Option<Edit> {
        let (list, key) = (self.node, self.key?);
        let is_bare = |node: &Node| !node.has_anchor && node.tag.is_none();
        let lead = self
            .source
            .get(key.span.end..item.span.start)
            .filter(|_| is_bare(list) && is_bare(item))?;
        if self.source.get(list.span.clone())?.starts_with('[') {
            let tail = self.source.get(item.span.end..list.span.end)?;
            let text = self.source.get(item.span.clone())?.to_owned();
            return (!lead.contains('#') && !tail.contains('#'))
                .then(|| Edit { span: list.span.clone(), text });
        }
        if lead.contains('#') {
            let dash = key.span.end + lead.rfind('-')?;
            return Some(Edit { span: dash..dash + 1, text: " ".into() });
        }
        Some(Edit { span: key.span.end + lead.find(':')? + 1..item.span.start, text: " ".into() })
    }

    fn read(&self, node: &'a Node<'a>) -> Held<'a> {
        let tag = node.tag.as_deref().filter(|tag| *tag != "!override");
        let is_intrinsic = |key: &str| key == "Ref" || key.contains("::");
        match &node.content {
            _ if tag.is_some_and(|tag| !tag.starts_with("!!")) => Held::Unknown,
            Content::Map(entries)
                if entries.iter().any(|entry| entry.key.text().is_some_and(is_intrinsic)) =>
            {
                Held::Unknown
            }
            Content::Map(_) => Held::Map,
            Content::List(_) => Held::List,
            Content::Scalar { text, .. } if is_placeholder(text) => Held::Unknown,
            Content::Scalar { text, style }
                if tag == Some("!!str") || (*style != Style::Plain && tag.is_none()) =>
            {
                Held::Text(text)
            }
            Content::Scalar { text, .. } => match self.platform.schema().resolve(text) {
                Plain::Null => Held::Null,
                Plain::Boolean => Held::Boolean,
                Plain::Integer(integer) => Held::Integer(integer),
                Plain::Float(float) => Held::Float(float),
                Plain::Text => Held::Text(text),
            },
        }
    }

    fn default(&self) -> Option<Held<'a>> {
        let value = match self.platform {
            Platform::CloudFormation => {
                let name = if self.node.tag.as_deref() == Some("!Ref") {
                    self.node
                } else {
                    self.node.get("Ref")?
                };
                let parameter = self.root.get("Parameters")?.get(name.text()?)?;
                // Other types' defaults are lists, or the names of things to look up.
                matches!(parameter.get("Type")?.text()?, "String" | "Number").then_some(())?;
                self.read(parameter.get("Default")?)
            }
            // Only Compose is known to leave the result a string.
            Platform::EcsApi | Platform::Ansible => return None,
            Platform::Compose | Platform::Kubernetes => {
                let inside = self.node.text()?.strip_prefix("${")?.strip_suffix('}')?;
                let rest =
                    inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
                let default = rest.strip_prefix(':').unwrap_or(rest).strip_prefix(['-', '='])?;
                Held::Text(Some(default).filter(|default| !is_placeholder(default))?)
            }
        };
        Some(value).filter(|value| !matches!(value, Held::Text("") | Held::Null | Held::Unknown))
    }
}

/// Whether a text is waiting for some tool to fill it in.
fn is_placeholder(text: &str) -> bool {
    let has_variable = text
        .split('$')
        .skip(1)
        .any(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic() || "{(_[".contains(c)));
    let pairs = [
        ("{{", "}}"),
        ("{%", "%}"),
        ("<", ">"),
        ("#{", "}"),
        ("%{", "}"),
        ("((", "))"),
        ("[[", "]]"),
        ("__", "__"),
        ("%", "%"),
        ("@", "@"),
    ];
    let is_enclosed = |(open, close): &(&str, &str)| {
        text.split_once(open).is_some_and(|(_, rest)| rest.contains(close))
    };
    let is_constant = text.len() > 3
        && text.starts_with(|c: char| c.is_ascii_uppercase() || c == '_')
        && text.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || "_-".contains(c))
        && text != "INFINITY";
    let is_plain = || text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.');
    is_constant
        || (!is_plain()
            && (has_variable
                || pairs.iter().any(is_enclosed)
                || (text.starts_with('{') && text.ends_with('}'))))
}
