//! A field that a program reads in a dialect of its own.

use super::place::{Flaw, Place};
use crate::dialect::Grammar;
use crate::lint::field::Held;
use crate::quantity::Quantity;

pub(super) fn read(place: &mut Place, dialect: Grammar) -> Option<Quantity> {
    let text = match place.single("a quantity")? {
        Held::Text(text) => text,
        Held::Integer(_) | Held::Float(_) => place.field.node.text()?.into(),
        Held::Unknown => return place.unknown(dialect),
        Held::Boolean => return place.fail(Flaw::NotA("a quantity")),
        _ => return None,
    };
    match dialect.parse(&text, place.resource) {
        Ok(value) => Some(value),
        Err(error) => place.misspelt(&text, error, dialect, place.resource),
    }
}
