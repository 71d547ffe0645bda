//! Conflicts in a Compose service.

use crate::lint::field::{Amount, Field, Problem};
use crate::lint::found::{Service, Size, Twin};

pub(super) fn in_service(service: &Service) -> Vec<Problem> {
    let twins = service.twins.iter().filter_map(between_twins);
    twins.chain(service.named_replicas.as_ref().and_then(sharing_a_name)).collect()
}

fn between_twins(Twin { own, path, other, latest }: &Twin) -> Option<Problem> {
    let (name, shown) = (own.field.name(), own.field.shown());
    let problem = match other {
        Size::Absent => {
            let mut keys = path.rsplit('.');
            let (key, block) = (keys.next()?, keys.next()?);
            let at = latest.as_ref().map_or(own.field.clone(), Field::at_key);
            let message = format!("`{name}` is set, and `{block}` has no `{key}`");
            at.error(message, format!("move `{name}` to `{path}`"))
        }
        Size::Known(other) if other.value != own.value => {
            let message = match latest {
                Some(_) => format!("{} differs from the {shown} of `{name}`", other.field.shown()),
                None => format!("{shown} differs from the {} of `{path}`", other.field.shown()),
            };
            let at = latest.as_ref().unwrap_or(&own.field);
            at.error(message, "keep only one of them").involving(&other.field)
        }
        _ => return None,
    };
    Some(problem.involving(&own.field))
}

fn sharing_a_name(Amount { value, field }: &Amount) -> Option<Problem> {
    let message = format!("{value} containers cannot share one `container_name`");
    (*value > 1.into())
        .then(|| field.error(message, "remove `container_name`, or run one container"))
}
