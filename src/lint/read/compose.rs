//! How Compose reads a field.

use super::place::{Flaw, Place};
use crate::dialect::{Dialect, Resource};
use crate::lint::field::Held;
use crate::lint::places::{Reads, Takes};
use crate::quantity::{ErrorKind, Quantity};

pub(super) fn read(place: &mut Place) -> Option<Quantity> {
    let (reads, takes) = (place.spec.reads, place.spec.takes);
    let wanted = match reads {
        Reads::Cpu => "a number",
        Reads::Integer => "an integer",
        _ => "a size",
    };
    let found = place.single(wanted)?;
    if takes == Takes::Text && found != Held::Boolean {
        place.want_string(&found);
    }
    match found {
        Held::Unknown if place.field.node.text().is_some_and(assigns_default) => {
            place.fail(Flaw::Assignment)
        }
        Held::Unknown => place.unknown(Dialect::Compose.grammar()),
        Held::Integer(integer) if takes == Takes::FloatDropped && integer > i64::MAX.into() => {
            place.fail(Flaw::Dropped)
        }
        Held::Integer(integer) => place.integer(integer),
        Held::Float(float) if float.is_finite() => match takes {
            Takes::FloatDropped => place.fail(Flaw::Dropped),
            Takes::NoFloat => place.want_integer(&found),
            _ if reads == Reads::Cpu || float.fract() == 0.0 => float.to_string().parse().ok(),
            Takes::Text => text(place, place.field.node.text()?),
            Takes::FractionCut => {
                place.flaws.push(Flaw::Fraction);
                float.trunc().to_string().parse().ok()
            }
            _ => place.fail(Flaw::NotA(wanted)),
        },
        Held::Text(written) if reads != Reads::Integer => text(place, &written),
        Held::Text(written) if written.parse::<i64>().is_ok() => written.parse().ok(),
        Held::Text(written) if takes == Takes::WholeFloatText => {
            let whole = written.parse::<f64>().ok().filter(|float| float.fract() == 0.0);
            whole.map(|float| (float as i64).into()).or_else(|| place.fail(Flaw::NotA(wanted)))
        }
        _ => place.fail(Flaw::NotA(wanted)),
    }
}

fn text(place: &mut Place, text: &str) -> Option<Quantity> {
    let resource = if place.resource == Resource::Cpu { Resource::Cpu } else { Resource::Memory };
    let error = match Dialect::Compose.parse(text, resource) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    let overflows = match (error.kind(), resource) {
        (ErrorKind::GoSpelling, _) => return place.fail(Flaw::Undocumented),
        (ErrorKind::OutOfRange, Resource::Cpu) => text.parse().is_ok_and(f32::is_finite),
        (ErrorKind::OutOfRange, _) => !text.parse::<f64>().is_ok_and(f64::is_infinite),
        (ErrorKind::NonFinite, Resource::Cpu) => place.field.keys().nth(3) == Some("deploy"),
        (ErrorKind::NonFinite, _) => text.contains(' ') && !text.starts_with('-'),
        _ => false,
    };
    if overflows {
        return place.fail(Flaw::Overflow);
    }
    place.misspelt(text, error, Dialect::Compose.grammar(), resource)
}

fn assigns_default(text: &str) -> bool {
    let name_and_rest = text.strip_prefix("${").unwrap_or_default();
    let rest = name_and_rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    rest.starts_with(":=") || rest.starts_with('=')
}
