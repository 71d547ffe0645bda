//! Kubernetes objects, and lists of them.

use super::foreign;
use super::scope::Scope;
use crate::document::Node;
use crate::lint::field::{Field, Selector};
use crate::lint::found::{
    Block, BlockOf, Found, InitContainer, Judge, Keys, KnownMap, LimitRange, Pod,
};
use crate::lint::places::{FACTS, Identity, ObjectKind};

pub(super) type Visit<'v> = &'v mut dyn FnMut(&Field, Identity);

pub(in crate::lint) fn is_object(node: Node) -> bool {
    node.text_of("apiVersion").is_some() && node.text_of("kind").is_some()
}

/// Visits a document if it is an object, or the objects that it lists.
pub(super) fn each_object(document: &Field, visit: Visit) {
    if document.node.is_map() {
        return visit_object(document, None, visit);
    }
    document.children_where(is_object).for_each(|item| visit_object(&item, None, visit));
}

/// The items of a typed list may leave out what is `implied`.
fn visit_object(object: &Field, implied: Option<Identity>, visit: Visit) {
    let stated = object.node.text_of("apiVersion").zip(object.node.text_of("kind"));
    let Some(identity) = stated.map(|(version, kind)| Identity::new(version, kind)).or(implied)
    else {
        return;
    };
    if let Some(kind) = identity.kind.strip_suffix("List").filter(|_| object.node.has("items")) {
        let implied = Some(Identity { kind, ..identity });
        return object.list("items").for_each(|item| visit_object(&item, implied, visit));
    }
    let metadata = object.node.get("metadata");
    let name = metadata.and_then(|it| it.text_of("name").or(it.text_of("generateName")));
    visit(&object.naming(identity.kind, name), identity);
}

pub(super) fn find(
    object: &Field,
    Identity { group, kind, .. }: Identity,
    scope: Scope,
    judge: Judge,
) {
    let is_built_in = !group.contains('.')
        || matches!(group, "node.k8s.io" | "resource.k8s.io" | "storage.k8s.io");
    match FACTS.kubernetes.kinds.get(kind).filter(|_| is_built_in) {
        Some(facts) => find_built_in(object, kind, facts, scope.is_patch, judge),
        None => drop(foreign::find(object, true, judge)),
    }
}

fn find_built_in(object: &Field, kind: &str, facts: &ObjectKind, is_patch: bool, judge: Judge) {
    let select = |path: &Option<Selector>| path.as_ref().map(|it| it.select(object).fields);
    for spec in select(&facts.pod_spec).unwrap_or_default() {
        find_pod(&spec, kind == "Pod", is_patch, judge);
    }
    let mut found = Found::default();
    found.add_places(object, &facts.fields, |_| false);
    for spec in select(&facts.claim_spec).unwrap_or_default() {
        add_claim(&mut found, &spec, is_patch);
    }
    match (kind, object.get("spec")) {
        ("LimitRange", Some(spec)) => {
            found.limit_ranges.extend(spec.list("limits").map(limit_range))
        }
        ("ResourceQuota", spec) => found.quotas.extend(spec),
        ("HorizontalPodAutoscaler", spec) => found.autoscalers.extend(spec),
        _ => {}
    }
    judge(found);
}

pub(super) fn limit_range(field: Field) -> LimitRange {
    let kind = field.get("type").filter(|it| it.text().is_some()).and_then(|it| it.node.text());
    LimitRange { field, kind }
}

fn find_pod(spec: &Field, copies_limits: bool, is_in_patch: bool, judge: Judge) {
    // A container with no image is a patch of one.
    let is_patch = |container: &Field| is_in_patch || !container.node.has("image");
    // In a patch, null deletes a key.
    let is_left_out: fn(&Field) -> bool = match spec.list("containers").any(|it| is_patch(&it)) {
        true => |field| field.is_null(),
        false => |_| false,
    };
    let mut found = Found::default();
    found.add_places(spec, &FACTS.kubernetes.pod_spec_fields, is_left_out);
    let claim_path = ["ephemeral", "volumeClaimTemplate", "spec"];
    for claim in spec.list("volumes").filter_map(|volume| volume.at(&claim_path)) {
        add_claim(&mut found, &claim, is_in_patch);
    }
    let own = add_block(&mut found, spec, BlockOf::Pod);
    let mut pod = own.map(|own| Pod {
        own,
        containers: Vec::new(),
        init_containers: Vec::new(),
        copies_limits,
    });
    for list in ["containers", "initContainers", "ephemeralContainers"] {
        for container in spec.list(list) {
            let mut found = Found::default();
            found.maps.push(KnownMap { field: container.clone(), keys: Keys::Container });
            found.add_places(&container, &FACTS.kubernetes.container_fields, is_left_out);
            let block = add_block(
                &mut found,
                &container,
                BlockOf::Container { is_patch: is_patch(&container) },
            );
            judge(found);
            let is_sidecar = container.node.text_of("restartPolicy") == Some("Always");
            match (list, pod.as_mut().zip(block)) {
                ("containers", Some((pod, block))) => pod.containers.push(block),
                ("initContainers", Some((pod, block))) => {
                    pod.init_containers.push(InitContainer { block, is_sidecar })
                }
                _ => {}
            }
        }
    }
    found.pods.extend(pod);
    judge(found);
}

fn add_claim<'a>(found: &mut Found<'a>, spec: &Field<'a>, is_patch: bool) {
    found.add_places(spec, &FACTS.kubernetes.claim_spec_fields, |_| false);
    add_block(found, spec, BlockOf::Claim { is_patch: is_patch || !spec.node.has("accessModes") });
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
