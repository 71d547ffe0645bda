//! Kubernetes objects, and lists of them.

use super::foreign;
use crate::lint::field::{Field, Selector};
use crate::lint::found::{
    Block, BlockOf, Found, InitContainer, Judge, Keys, KnownMap, LimitRange, Pod,
};
use crate::lint::places::{FACTS, ObjectKind};

/// Tells whether a document is an object or holds some. Each is judged alone, as a list may be vast.
pub(super) fn find(document: &Field, judge: Judge) -> bool {
    find_object(document, judge) || document.items().filter(|it| find_object(it, judge)).count() > 0
}

fn find_object(object: &Field, judge: Judge) -> bool {
    let identity = object.node.text_of("apiVersion").zip(object.node.text_of("kind"));
    identity.inspect(|(version, kind)| find_as(object, version, kind, judge)).is_some()
}

fn find_as(object: &Field, version: &str, kind: &str, judge: Judge) {
    if let Some(item_kind) = kind.strip_suffix("List").filter(|_| object.node.has("items")) {
        for item in object.list("items") {
            // The items of a typed list may leave out their own version and kind.
            if !find_object(&item, judge) {
                find_as(&item, version, item_kind, judge);
            }
        }
        return;
    }
    let name = object
        .node
        .get("metadata")
        .and_then(|it| it.text_of("name").or(it.text_of("generateName")));
    let object = object.naming(kind, name);
    let group = version.rsplit_once('/').map_or("", |(group, _)| group);
    let is_built_in = !group.contains('.')
        || matches!(group, "node.k8s.io" | "resource.k8s.io" | "storage.k8s.io");
    let mut found = Found::default();
    match FACTS.kubernetes.kinds.get(kind).filter(|_| is_built_in) {
        Some(facts) => add_built_in(&mut found, &object, kind, facts),
        None => drop(foreign::add(&mut found, &object, true)),
    }
    judge(found);
}

fn add_built_in<'a>(found: &mut Found<'a>, object: &Field<'a>, kind: &str, facts: &'a ObjectKind) {
    let select = |path: &Option<Selector>| path.as_ref().map(|it| it.select(object).fields);
    found.add_places(object, &facts.fields, |_| false);
    for spec in select(&facts.pod_spec).unwrap_or_default() {
        add_pod(found, &spec, kind == "Pod");
    }
    for spec in select(&facts.claim_spec).unwrap_or_default() {
        add_claim(found, &spec);
    }
    if kind == "LimitRange" {
        let items = object.get("spec").into_iter().flat_map(|spec| spec.list("limits"));
        found.limit_ranges.extend(items.map(|field| LimitRange { field }));
    }
}

/// A patch names no image.
fn is_patch(container: &Field) -> bool {
    !container.node.has("image")
}

fn add_pod<'a>(found: &mut Found<'a>, spec: &Field<'a>, copies_limits: bool) {
    // In a patch, null deletes a key.
    let is_left_out: fn(&Field) -> bool = match spec.list("containers").any(|it| is_patch(&it)) {
        true => |field| field.is_null(),
        false => |_| false,
    };
    found.add_places(spec, &FACTS.kubernetes.pod_spec_fields, is_left_out);
    let claim_path = ["ephemeral", "volumeClaimTemplate", "spec"];
    for claim in spec.list("volumes").filter_map(|volume| volume.at(&claim_path)) {
        add_claim(found, &claim);
    }

    let mut block_of = |container: &Field<'a>| {
        add_block(found, container, BlockOf::Container { is_patch: is_patch(container) })
    };
    let containers = spec.list("containers").filter_map(|it| block_of(&it)).collect();
    let init_containers = spec.list("initContainers").filter_map(|container| {
        let is_sidecar = container.node.text_of("restartPolicy") == Some("Always");
        Some(InitContainer { block: block_of(&container)?, is_sidecar })
    });
    let init_containers = init_containers.collect();
    if let Some(own) = add_block(found, spec, BlockOf::Pod) {
        found.pods.push(Pod { own, containers, init_containers, copies_limits });
    }
}

fn add_claim<'a>(found: &mut Found<'a>, spec: &Field<'a>) {
    found.add_places(spec, &FACTS.kubernetes.claim_spec_fields, |_| false);
    add_block(found, spec, BlockOf::Claim);
}

fn add_block<'a>(found: &mut Found<'a>, owner: &Field<'a>, of: BlockOf) -> Option<Block<'a>> {
    let field = owner.get("resources")?;
    let keys: &[_] = match of {
        BlockOf::Container { .. } => &["limits", "requests", "claims"],
        _ => &["limits", "requests"],
    };
    let block = Block::read(&field, of, |_| true);
    found.maps.push(KnownMap { field, keys: Keys::Kubernetes(keys) });
    found.blocks.push(block.clone());
    Some(block)
}
