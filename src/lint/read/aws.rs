//! How AWS reads a field, and Nomad, whose sizes are integers of MiB too. The APIs take each field in
//! one type, and their clients differ in what they convert.

use super::place::{Flaw, Place};
use crate::dialect::{Dialect, Resource, Tier};
use crate::lint::field::{Held, Platform};
use crate::lint::places::{Reads, Takes};
use crate::quantity::Quantity;

pub(super) fn read(place: &mut Place) -> Option<Quantity> {
    match (place.spec.reads, place.spec.takes) {
        (Reads::String, _) => string(place).and(None),
        (_, Takes::Text) => task_size(place),
        (_, Takes::NumberAsText) => number_as_text(place),
        _ => integer(place),
    }
}

fn string<'a>(place: &mut Place<'a>) -> Option<Held<'a>> {
    let found = place.single("a string")?;
    // Ansible converts a module's own options to the types that they need.
    let is_option = place.field.platform == Platform::Ansible
        && place.spec.takes == Takes::Text
        && place.field.keys().nth(1) != Some("overrides");
    if !place.field.platform.converts() && !is_option {
        place.want_string(&found);
        if found == Held::Null {
            return place.fail(Flaw::NotA("a string"));
        }
    }
    Some(found)
}

/// The `cpu` or `memory` of a task.
fn task_size(place: &mut Place) -> Option<Quantity> {
    let text = match string(place)? {
        Held::Text(text) => text.into_owned(),
        Held::Integer(integer) => place.integer(integer)?.to_plain_string(),
        Held::Float(_) | Held::Boolean => place.field.shown(),
        Held::Unknown => return place.unknown(Dialect::EcsTask.grammar()),
        _ => return None,
    };
    let (dialect, resource) = (Dialect::EcsTask.grammar(), place.resource);
    let value = match dialect.parse(&text, resource) {
        Ok(value) => value,
        Err(error) => return place.misspelt(&text, error, dialect, resource),
    };
    if dialect.read(&text, resource).tier == Tier::Extreme {
        place.flaws.push(Flaw::Undocumented);
    }
    Some(value)
}

/// A requirement of a Batch job, in which only vCPUs have fractions.
fn number_as_text(place: &mut Place) -> Option<Quantity> {
    let text = match string(place)? {
        Held::Text(text) => text,
        Held::Integer(_) | Held::Float(_) | Held::Boolean => place.field.node.text()?.into(),
        _ => return None,
    };
    let is_plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte));
    let value = text
        .parse::<Quantity>()
        .ok()
        .filter(|it| is_plain && (place.resource == Resource::Cpu || it.whole().is_some()));
    value.or_else(|| {
        place.fail(Flaw::NotOfForm(match place.resource {
            Resource::Cpu => "a number of vCPUs, such as \"0.25\"",
            Resource::Memory => "a whole number of MiB, such as \"2048\"",
            _ => "a whole number",
        }))
    })
}

fn integer(place: &mut Place) -> Option<Quantity> {
    let (found, platform) = (place.single("an integer")?, place.field.platform);
    let converts = platform.converts()
        || (platform == Platform::Ansible && place.spec.takes == Takes::Converted);
    let as_digits = |text: &str| text.trim().replace('_', "").parse::<i128>().ok();
    let has_unit = |text: &str| as_digits(text).is_none() && text.parse::<f64>().is_err();
    let is_templated = place.field.node.text().is_some_and(|text| text.contains("{{"));
    let value = match &found {
        Held::Unknown if platform == Platform::Ansible && !converts && is_templated => {
            return place.fail(Flaw::Templated);
        }
        Held::Unknown => return place.unknown(Dialect::EcsContainer.grammar()),
        Held::Null if platform.converts() => return None,
        Held::Text(text) if converts && as_digits(text).is_some() => {
            as_digits(text)?.to_string().parse().ok().or_else(|| place.fail(Flaw::Overflow))
        }
        Held::Text(text) if place.resource != Resource::Any && has_unit(text) => {
            let dialect = Dialect::EcsContainer.grammar();
            let error = dialect.parse(text, place.resource).err()?;
            place.misspelt(text, error, dialect, place.resource)
        }
        Held::Float(float) if converts && float.fract() == 0.0 => Some((*float as i64).into()),
        Held::Float(float)
            if converts
                && float.is_finite()
                && !matches!(platform, Platform::Terraform | Platform::Nomad) =>
        {
            return place.fail(Flaw::Fraction);
        }
        other => place.want_integer(other),
    }?;
    if value > i64::from(i32::MAX).into() {
        place.flaws.push(Flaw::Overflow);
    }
    Some(value)
}
