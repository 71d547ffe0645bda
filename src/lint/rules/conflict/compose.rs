//! Conflicts in a Compose service.

use crate::lint::field::Problem;
use crate::lint::found::{Service, Size, Twin};

pub(super) fn in_service(service: &Service) -> Vec<Problem> {
    let with_ids = service.devices.iter().filter(|device| device.node.has("device_ids"));
    let counts = with_ids.filter_map(|device| device.get("count"));
    let counts = counts.map(|count| {
        count.at_key().error("`count` cannot go with `device_ids`", "remove one of them")
    });
    service.twins.iter().filter_map(between_twins).chain(counts).collect()
}

fn between_twins(Twin { own, path, other }: &Twin) -> Option<Problem> {
    match other {
        Size::Absent => {
            let mut keys = path.rsplit('.');
            let (key, block) = (keys.next()?, keys.next()?);
            let message = format!("`{}` is set, and `{block}` has no `{key}`", own.field.name());
            Some(own.field.error(message, format!("move it to `{path}`")))
        }
        Size::Known(other) if other.value != own.value => {
            let (shown, others) = (own.field.shown(), other.field.shown());
            let message = format!("{shown} differs from the {others} of `{path}`");
            Some(own.field.error(message, "keep only one of them").involving(&other.field))
        }
        _ => None,
    }
}
