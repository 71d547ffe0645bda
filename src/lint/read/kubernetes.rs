//! How kubectl and the API server read a field.

use std::sync::LazyLock;

use super::place::{Flaw, Oddity, Place};
use crate::contract::Number;
use crate::dialect::{Dialect, Resource, hint};
use crate::lint::field::{Amount, Field, Held};
use crate::lint::places::{Reads, Spec, Takes};
use crate::quantity::{ErrorKind, Numeral, Quantity, Rounding, Unit};

pub(super) fn read(place: &mut Place) -> Option<Quantity> {
    match place.spec.reads {
        // A default is spliced in as text, and may come out as any type.
        Reads::Integer | Reads::String if place.field.is_default() => None,
        Reads::Integer => integer(place),
        Reads::String => {
            match place.field.value() {
                // A list here may be meant as JSON text or as its item, so it has no repair.
                Held::List | Held::Map => place.flaws.push(Flaw::NotString),
                other => place.want_string(&other),
            }
            None
        }
        _ => {
            let value = quantity(place)?;
            place.flaws.extend(oddity(place, value).map(Flaw::Odd));
            Some(value)
        }
    }
}

/// A value of a resource list as the server validates it: rounded up to a thousandth.
pub(in crate::lint) fn stored<'a>(field: &Field<'a>) -> Option<Amount<'a>> {
    static BY_KEY: LazyLock<Spec> =
        LazyLock::new(|| Spec { reads: Reads::ByKey, ..Spec::default() });
    let mut place = Place::unread(field, &BY_KEY);
    let value = rounded(quantity(&mut place)?)?;
    Some(Amount { value, field: place.field })
}

fn rounded(value: Quantity) -> Option<Quantity> {
    let thousandths = value.to_i128(Unit::Milli, Rounding::AwayFromZero).ok()?;
    Some(Quantity::from_nanos(thousandths * 1_000_000)?.with_format(value.format()))
}

fn integer(place: &mut Place) -> Option<Quantity> {
    match place.single("an integer")? {
        Held::Null => None,
        // kubectl writes 2.0 as 2.
        Held::Float(float) if float.fract() == 0.0 => Some((float as i64).into()),
        other => place.want_integer(&other),
    }
}

fn quantity(place: &mut Place) -> Option<Quantity> {
    match place.single("a quantity")? {
        Held::Integer(integer) => place.integer(integer),
        Held::Float(float) if float.is_finite() => {
            // A custom resource takes an integer or a string, where a built-in kind takes any number.
            match place.spec.takes {
                _ if float.fract() == 0.0 => {}
                Takes::NoFloat => place.flaws.push(Flaw::NotString),
                Takes::NoFloatAsSent => place.flaws.push(Flaw::NotStringAsSent),
                _ => {}
            }
            let (written, sent) = (place.field.node.text()?.replace('_', ""), float.to_string());
            if Number::parse(&written) != Number::parse(&sent) {
                place.flaws.push(Flaw::Imprecise(float));
            }
            text(place, &sent)
        }
        Held::Float(_) => place.fail(Flaw::NotFinite),
        Held::Text(_) if place.spec.takes == Takes::Number => place.fail(Flaw::NotA("a number")),
        Held::Text(written) => text(place, &written),
        Held::Unknown => place.unknown(Dialect::Kubernetes.grammar()),
        Held::Boolean => place.fail(Flaw::NotA("a quantity")),
        Held::Null if place.spec.reads == Reads::ByKey => place.fail(Flaw::Null),
        _ => None,
    }
}

fn text(place: &mut Place, text: &str) -> Option<Quantity> {
    // The server trims the JSON text, in which control characters are escaped.
    let text = text.trim_matches(|c: char| {
        c.is_whitespace() && !c.is_ascii_control() && !matches!(c, '\u{2028}' | '\u{2029}')
    });
    let error = match text.parse() {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    let numeral = Numeral::scan(text);
    let reads_as_zero = !matches!(numeral.suffix, "Pi" | "Ei")
        && numeral.exponent.is_none_or(|exponent| exponent >= -9);
    match error.kind() {
        ErrorKind::NoDigits if reads_as_zero => {
            place.flaws.push(Flaw::NoDigits);
            Some(Quantity::ZERO)
        }
        ErrorKind::OutOfRange => place.fail(Flaw::Overflow),
        _ => place.misspelt(text, error, Dialect::Kubernetes.grammar(), place.resource),
    }
}

fn oddity(place: &Place, value: Quantity) -> Option<Oddity> {
    if value < Quantity::ZERO {
        return None;
    }
    let text = place.field.text().unwrap_or_default();
    let text = text.trim();
    let resource = if place.spec.reads == Reads::Divisor { Resource::Any } else { place.resource };
    let stored = rounded(value).filter(|_| place.spec.reads == Reads::ByKey).unwrap_or(value);
    let is_huge_cpu = resource == Resource::Cpu
        && value > Quantity::ZERO
        && text.ends_with(['i', 'M', 'G', 'T', 'P', 'E']);
    let has_suffix = text.ends_with(char::is_alphabetic);
    if is_huge_cpu || !hint::for_wrong_unit(text, resource).spellings.is_empty() {
        Some(Oddity::WrongUnit)
    } else if text.ends_with('i') && value == i64::MAX.into() {
        Some(Oddity::Capped)
    } else if resource == Resource::Memory && value.whole().is_none() && has_suffix {
        Some(Oddity::FractionalBytes { stored })
    } else {
        (stored != value).then_some(Oddity::Rounded { stored })
    }
}
