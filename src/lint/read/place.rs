//! A field that has been read, and the steps of reading that all platforms share.

use crate::dialect::hint::Hint;
use crate::dialect::{Grammar, Resource, repair};
use crate::document::Node;
use crate::lint::field::{Amount, Field, Held};
use crate::lint::places::{Reads, Spec, resource_of};
use crate::quantity::{ParseError, Quantity};

pub(in crate::lint) struct Place<'a> {
    /// For a list of one, this is its item.
    pub field: Field<'a>,
    pub spec: &'a Spec,
    pub resource: Resource,
    /// Where a flaw has only one repair, this is the value after it. The rules thus see the file
    /// as it will be, and a repair brings no new finding to light.
    pub value: Option<Quantity>,
    pub flaws: Vec<Flaw<'a>>,
}

pub(in crate::lint) enum Flaw<'a> {
    /// A list or a map where one value belongs. `item` is that of a list of one.
    Collection {
        whole: Field<'a>,
        wanted: &'static str,
        item: Option<Node<'a>>,
    },
    NotString,
    /// The same, unless a mutating webhook writes it anew.
    NotStringAsSent,
    /// `meant` is the integer that it plainly stands for.
    NotInteger {
        meant: Option<i64>,
    },
    /// Any other value of the wrong type.
    NotA(&'static str),
    NotFinite,
    /// A spelling that this field does not take. It says what is wanted.
    NotOfForm(&'a str),
    /// A suffix that the dialect's platform has only from this release on.
    Recent {
        dialect: Grammar,
        release: &'static str,
    },
    Null,
    Misspelt {
        dialect: Grammar,
        error: ParseError,
        hint: Hint,
    },
    /// No value of the variable before it makes a quantity with this suffix.
    Suffix {
        dialect: Grammar,
        suffix: &'a str,
    },
    /// `${NAME:=default}`, which Compose does not have.
    Assignment,
    NoDigits,
    Octal {
        read: i128,
        meant: i128,
    },
    /// A fraction that is accepted where an integer belongs.
    Fraction,
    /// The reader has no room for it.
    Overflow,
    /// It is accepted by chance.
    Undocumented,
    /// A template that may give text where an integer belongs.
    Templated,
    /// It loses digits as a 64-bit float.
    Imprecise(f64),
    Dropped,
    /// It is valid, and was hardly meant.
    Odd(Oddity),
}

/// A value has at most one of these, the first that applies.
pub(in crate::lint) enum Oddity {
    WrongUnit,
    Capped,
    FractionalBytes { stored: Quantity },
    Rounded { stored: Quantity },
}

impl<'a> Place<'a> {
    pub(super) fn unread(field: &Field<'a>, spec: &'a Spec) -> Self {
        let resource = match spec.reads {
            Reads::Cpu => Resource::Cpu,
            Reads::Memory => Resource::Memory,
            Reads::ByKey => resource_of(field.name()),
            Reads::ByName => named_nearby(field, "name"),
            Reads::Divisor => named_nearby(field, "resource"),
            _ => Resource::Any,
        };
        Self { field: field.clone(), spec, resource, value: None, flaws: Vec::new() }
    }

    /// A field that its format has found to be none of what it may be.
    pub fn of_wrong_type(field: &Field<'a>, spec: &'a Spec, wanted: &'static str) -> Self {
        Self { flaws: vec![Flaw::NotA(wanted)], ..Self::unread(field, spec) }
    }

    pub fn amount(&self) -> Option<Amount<'a>> {
        Some(Amount { value: self.value?, field: self.field.clone() })
    }

    pub fn oddity(&self) -> Option<&Oddity> {
        self.flaws.iter().find_map(|flaw| if let Flaw::Odd(it) = flaw { Some(it) } else { None })
    }

    /// Notes a flaw that leaves no value to read.
    pub(super) fn fail<T>(&mut self, flaw: Flaw<'a>) -> Option<T> {
        self.flaws.push(flaw);
        None
    }

    /// The field's one value. A list of one is a flaw, and is then read as its item.
    pub(super) fn single(&mut self, wanted: &'static str) -> Option<Held<'a>> {
        let found = self.field.value();
        if !matches!(found, Held::List | Held::Map) {
            return Some(found);
        }
        let whole = self.field.clone();
        let mut items = whole.node.items();
        let is_single = |item: &Node| {
            !matches!(whole.with_node(*item).value(), Held::List | Held::Map | Held::Null)
        };
        let item = items.next().filter(|item| items.next().is_none() && is_single(item));
        self.flaws.push(Flaw::Collection { whole: whole.clone(), wanted, item });
        self.field = whole.with_node(item?);
        Some(self.field.value())
    }

    pub(super) fn want_string(&mut self, found: &Held) {
        if matches!(found, Held::Integer(_) | Held::Float(_) | Held::Boolean) {
            self.flaws.push(Flaw::NotString);
        }
    }

    /// The integer that a value is, or plainly stands for.
    pub(super) fn want_integer(&mut self, found: &Held) -> Option<Quantity> {
        let meant = match found {
            Held::Integer(integer) => return self.integer(*integer),
            Held::Unknown => return None,
            Held::Text(text) => text.trim().parse::<i64>().ok(),
            Held::Float(float) if float.fract() == 0.0 && float.abs() < 1e15 => Some(*float as i64),
            _ => None,
        };
        self.flaws.push(Flaw::NotInteger { meant });
        meant.map(Quantity::from)
    }

    /// An unquoted integer.
    pub(super) fn integer(&mut self, read: i128) -> Option<Quantity> {
        let as_decimal = self.field.node.text().and_then(|text| text.parse::<i128>().ok());
        if let Some(meant) = as_decimal.filter(|decimal| *decimal != read) {
            self.flaws.push(Flaw::Octal { read, meant });
        }
        read.to_string().parse().ok()
    }

    /// A value that is not known yet may still have a suffix that the dialect does not know.
    pub(super) fn unknown(&mut self, dialect: Grammar) -> Option<Quantity> {
        let suffix =
            self.field.suffix_after_variable().filter(|_| self.spec.reads.is_quantity())?;
        dialect.parse(&format!("1{suffix}"), self.resource).err()?;
        self.fail(Flaw::Suffix { dialect, suffix })
    }

    /// Notes a text that the dialect refuses, and gives its value if it can mean only one thing.
    pub(super) fn misspelt(
        &mut self,
        text: &str,
        error: ParseError,
        dialect: Grammar,
        resource: Resource,
    ) -> Option<Quantity> {
        let hint = repair::for_invalid(dialect, text, resource);
        let repair = hint.spellings.first().filter(|_| hint.is_certain);
        let value = repair.and_then(|repair| dialect.parse(repair, resource).ok());
        self.flaws.push(Flaw::Misspelt { dialect, error, hint });
        value
    }
}

/// The resource that a key names, beside a field or beside the map that holds it.
fn named_nearby(field: &Field, key: &str) -> Resource {
    resource_of(field.holders().take(2).find_map(|map| map.text_of(key)).unwrap_or_default())
}
