//! Kubernetes objects, and `resources` blocks wherever else they are.

mod policy;
mod quantity;
mod resources;

use super::Rule;
use super::field::Field;
use super::platforms::{FACTS, Holds, Spec};
use super::value::Held;
use crate::document::Content;

/// Checks a document if it is an object or a list of them, and tells whether it was.
pub(super) fn check(object: &Field) -> bool {
    let text = |key| object.node.get(key).and_then(|node| node.text());
    let (Some(version), Some(kind)) = (text("apiVersion"), text("kind")) else { return false };
    check_object(object, version, kind);
    true
}

fn check_object(object: &Field, version: &str, kind: &str) {
    if let Some(item_kind) =
        kind.strip_suffix("List").filter(|_| object.node.get("items").is_some())
    {
        // The items of a typed list may leave out their own version and kind.
        let untyped = object.select("items[]").into_iter().filter(|item| !check(item));
        return untyped.for_each(|item| check_object(&item, version, item_kind));
    }
    let group = version.rsplit_once('/').map_or("", |(group, _)| group);
    let is_built_in = !group.contains('.')
        || matches!(group, "node.k8s.io" | "resource.k8s.io" | "storage.k8s.io");
    let Some(facts) = FACTS.kubernetes.kinds.get(kind).filter(|_| is_built_in) else {
        search(object);
        return;
    };
    check_fields(object, &facts.fields, false);
    for spec in facts.pod_spec.iter().flat_map(|path| object.select(path)) {
        let is_patch = spec.select("containers[]").iter().any(resources::is_patch);
        check_fields(&spec, &FACTS.kubernetes.pod_spec_fields, is_patch);
        resources::check_pod(&spec, kind == "Pod");
        policy::check_divisors(&spec);
    }
    facts
        .claim_spec
        .iter()
        .flat_map(|path| object.select(path))
        .for_each(|spec| resources::check_claim(&spec));
    match kind {
        "LimitRange" => object.select("spec.limits[]").iter().for_each(policy::check_limit_range),
        "ResourceQuota" => object.select("spec.hard.*").iter().for_each(policy::check_quota),
        "HorizontalPodAutoscaler" => object
            .select("spec.metrics[].{resource,containerResource}")
            .iter()
            .for_each(policy::check_metric),
        _ => {}
    }
}

fn check_fields(parent: &Field, specs: &[Spec], is_patch: bool) {
    for spec in specs {
        for field in parent.select(&spec.path) {
            match spec.holds {
                // In a patch, null deletes a key.
                _ if is_patch && field.value() == Held::Null => {}
                // A default is spliced in as text, and may come out as any type.
                Holds::Integer | Holds::String if field.is_default() => {}
                Holds::Integer => check_integer(&field),
                // A list here may be meant as JSON text or as its item, so it has no repair.
                Holds::String if matches!(field.value(), Held::List | Held::Map) => {
                    let message = format!(
                        "`{}` must be a string, not {}",
                        field.name(),
                        field.value().described()
                    );
                    field.error(Rule::WrongType, message, "put all of it in quotes");
                }
                Holds::String => field.expect_string(),
                _ => quantity::check(&field, spec),
            }
        }
    }
}

fn check_integer(field: &Field) {
    let Some(field) = field.single("an integer") else { return };
    let integer = match field.value() {
        Held::Null => None,
        // kubectl writes 2.0 as 2.
        Held::Float(float) if float.fract() == 0.0 => Some(float as i128),
        _ => field.expect_integer(),
    };
    if integer.is_some_and(i128::is_negative) {
        field.negative(field.shown());
    }
}

/// Checks the `resources` blocks of a custom resource or a values file, and tells if it has any.
pub(super) fn search(field: &Field) -> bool {
    let name = field.name();
    // Compose has `resources` blocks under these keys, in another dialect.
    if name == "deploy" || name.starts_with("x-") {
        return false;
    }
    let is_block = ["resources", "Resources", "resource_requirements", "resourceRequirements"]
        .iter()
        .any(|end| name.ends_with(end));
    if is_block && resources::check_foreign(field) {
        return true;
    }
    let mut children = field.values_in_passing();
    children.extend(field.items());
    let collections =
        children.iter().filter(|child| !matches!(child.node.content, Content::Scalar { .. }));
    collections.filter(|child| search(child)).count() > 0
}
