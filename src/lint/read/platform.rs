//! Hands a field to its platform's reader.

use super::place::Place;
use super::{aws, compose, kubernetes, spelt};
use crate::lint::field::{Field, Platform};
use crate::lint::places::Spec;

pub(in crate::lint) fn read<'a>(field: &Field<'a>, spec: &'a Spec) -> Place<'a> {
    let mut place = Place::unread(field, spec);
    if let Some(dialect) = spec.dialect {
        place.field.platform = Platform::Program;
        place.value = spelt::read(&mut place, dialect);
        return place;
    }
    place.value = match field.platform {
        Platform::Kubernetes | Platform::Program => kubernetes::read(&mut place),
        Platform::Compose => compose::read(&mut place),
        _ => aws::read(&mut place),
    };
    place
}
