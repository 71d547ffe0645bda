//! A field that a program reads in a dialect of its own.

use super::place::{Flaw, Place};
use crate::dialect::Grammar;
use crate::lint::field::{Held, Platform};
use crate::lint::places::Takes;
use crate::quantity::{Numeral, Quantity};

pub(super) fn read(place: &mut Place, dialect: Grammar) -> Option<Quantity> {
    place.field.platform = Platform::Program;
    let found = place.single("a quantity")?;
    if place.spec.takes == Takes::Text {
        place.want_string(&found);
    }
    let text = match found {
        Held::Text(text) => text,
        Held::Integer(_) | Held::Float(_) => place.field.node.text()?.into(),
        Held::Unknown => return place.unknown(dialect),
        Held::Boolean => return place.fail(Flaw::NotA("a quantity")),
        _ => return None,
    };
    match dialect.parse(&text, place.resource) {
        Ok(value) => {
            let release = dialect.first_release(Numeral::scan(&text).suffix);
            place.flaws.extend(release.map(|release| Flaw::Recent { dialect, release }));
            Some(value)
        }
        Err(error) => place.misspelt(&text, error, dialect, place.resource),
    }
}
