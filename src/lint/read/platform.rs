//! Hands a field to its platform's reader.

use super::place::{Flaw, Place};
use super::{aws, compose, kubernetes, spelt};
use crate::lint::field::{Field, Held, Platform};
use crate::lint::places::{Form, Spec, Takes};

pub(in crate::lint) fn read<'a>(field: &Field<'a>, spec: &'a Spec) -> Place<'a> {
    let mut place = Place::unread(field, spec);
    place.value = match (spec.dialect, field.platform) {
        (Some(dialect), _) => spelt::read(&mut place, dialect),
        (_, Platform::Kubernetes | Platform::Program) => kubernetes::read(&mut place),
        (_, Platform::Compose) => compose::read(&mut place),
        _ if spec.takes == Takes::Quantity => kubernetes::read(&mut place),
        _ => aws::read(&mut place),
    };
    if let Some(form) = &spec.form {
        hold_to(&mut place, form, field.platform);
    }
    place
}

/// `platform` checks the form, whichever program then reads the value.
fn hold_to<'a>(place: &mut Place<'a>, form: &'a Form, platform: Platform) {
    place.field.platform = platform;
    let fits = |text: &str| form.pattern.is_match(text);
    let has_repair_that_fits = place.flaws.iter().any(|flaw| {
        matches!(flaw, Flaw::Misspelt { hint, .. } if hint.spellings.first().is_some_and(|it| fits(it)))
    });
    let written = match place.field.value() {
        Held::Text(text) => text,
        Held::Integer(_) | Held::Float(_) => place.field.shown().into(),
        _ => return,
    };
    if !fits(&written) && !has_repair_that_fits {
        place.flaws.retain(|flaw| matches!(flaw, Flaw::Collection { .. }));
        place.value = place.fail(Flaw::NotOfForm(&form.words));
    }
}
