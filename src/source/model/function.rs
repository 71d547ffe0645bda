//! Where a function is defined, what it takes and what it gives.

use std::ops::Range;
use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub(crate) struct Function {
    /// With the classes or the type that it is in, joined by dots.
    pub name: String,
    /// The name by which a call knows it.
    pub own_name: String,
    pub file: PathBuf,
    /// The line and the byte of its name.
    pub line: usize,
    pub name_at: usize,
    /// The bytes of its whole definition.
    pub span: Range<usize>,
    /// Without the receiver.
    pub parameters: Vec<Parameter>,
    /// Whether it is called on an instance.
    pub has_receiver: bool,
    pub is_async: bool,
    /// Whether no code outside its file or its package is meant to call it.
    pub is_private: bool,
    pub result: Declared,
    /// In Go, the last of several results, which says whether the first is good.
    pub status: Option<Declared>,
    /// Whether it returns a value anywhere.
    pub has_answer: bool,
    /// The byte at which code can be added that sees what the function sees, unless that is the
    /// end of its file.
    pub scope_end: Option<usize>,
    /// In Rust, the type of its `impl` block and that block's trait, as they are written.
    pub owner: Option<String>,
    pub implements: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Parameter {
    pub name: String,
    pub declared: Declared,
    pub is_optional: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Declared {
    /// For printing alone. Empty if no type is written.
    pub written: String,
    pub meaning: Type,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Type {
    /// None is written, or one that admits anything.
    #[default]
    Unknown,
    Nothing,
    Boolean,
    Text,
    /// With its bits.
    Integer(u32),
    Float(u32),
    /// A number of any size or precision.
    Decimal,
    Optional(Box<Type>),
    /// This, or an error.
    Fallible(Box<Type>),
    List(Box<Type>),
    /// A mapping, a tuple, a pointer, a function or a record that is written out.
    Compound,
    /// The project's own or a package's, which may well stand for a text.
    Named(String),
}

impl Function {
    /// `route` has the names of what it is in, and then its own.
    pub fn new(route: &[&str], name_at: usize, span: Range<usize>) -> Self {
        let own_name = route.last().copied().unwrap_or_default().to_owned();
        Self { name: route.join("."), own_name, name_at, span, ..Self::default() }
    }

    pub fn required_parameters(&self) -> usize {
        self.parameters.iter().filter(|parameter| !parameter.is_optional).count()
    }

    /// The promise of an answer counts as none.
    pub fn gives_nothing(&self) -> bool {
        match self.result.meaning {
            Type::Unknown => self.is_async || !self.has_answer,
            ref declared => self.is_async || *declared == Type::Nothing,
        }
    }

    /// As Go's `(float64, string)` and Rust's `(f64, &str)` are.
    pub fn gives_number_and_text(&self) -> bool {
        let is_number = matches!(&self.result.meaning, Type::Fallible(first) if first.is_number());
        let members = self.result.written.strip_prefix('(').and_then(|it| it.split_once(','));
        let is_tuple = members.is_some_and(|(first, rest)| {
            first.starts_with(['f', 'i', 'u'])
                && rest.to_lowercase().contains("str")
                && !rest.contains(',')
        });
        is_tuple || (is_number && self.status.as_ref().is_some_and(|it| it.meaning == Type::Text))
    }

    /// In Rust, one whose receiver is all its input.
    pub fn is_method_of_quantity(&self) -> bool {
        self.has_receiver && self.parameters.is_empty() && self.owner.as_deref() == Some("Quantity")
    }

    pub fn takes_text_first(&self) -> bool {
        self.parameters.first().is_some_and(|first| first.declared.meaning == Type::Text)
    }
}

impl Parameter {
    pub fn new(name: &str, declared: Declared, is_optional: bool) -> Self {
        Self { name: name.to_owned(), declared, is_optional }
    }
}

impl Declared {
    /// Whether it is a library's `Quantity`, which a driver makes of a text.
    pub fn is_quantity(&self) -> bool {
        let name = self.written.trim_end_matches('>').rsplit(|c: char| !c.is_alphanumeric()).next();
        name == Some("Quantity") && !self.written.contains(['[', ','])
    }

    pub fn holds_quantities(&self) -> bool {
        self.written.ends_with(".ResourceList") || self.written.ends_with(".ResourceRequirements")
    }
}

impl From<Type> for Declared {
    fn from(meaning: Type) -> Self {
        Self { written: String::new(), meaning }
    }
}

impl Type {
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Float(_) | Self::Decimal)
    }

    pub fn is_text(&self) -> bool {
        *self == Self::Text || matches!(self, Self::Optional(inner) if inner.is_text())
    }

    pub fn is_bytes(&self) -> bool {
        matches!(self, Self::List(element) if **element == Self::Integer(8))
    }

    /// Whether it can be given a text or a number.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Optional(inner) => inner.is_plain(),
            _ => matches!(self, Self::Unknown | Self::Text) || self.is_number() || self.is_bytes(),
        }
    }

    /// Whether it is one value, and no collection or function.
    pub fn is_single(&self) -> bool {
        match self {
            Self::Optional(inner) => inner.is_single(),
            _ => self.is_plain() || matches!(self, Self::Boolean | Self::Named(_)),
        }
    }
}
