//! Rules between requests and limits: of containers, pods and claims.

use std::collections::BTreeMap;

use super::quantity::{self, must_be_positive, resource_of, stored};
use crate::dialect::Resource;
use crate::lint::Rule;
use crate::lint::amount::Amount;
use crate::lint::field::Field;
use crate::lint::platforms::FACTS;
use crate::lint::value::Held;
use crate::quantity::{Quantity, Rounding, Unit};

/// By resource name. A value that is not known is there, as `None`.
type List<'a> = BTreeMap<&'a str, Option<Amount<'a>>>;

#[derive(Default)]
struct Block<'a> {
    limits: List<'a>,
    requests: List<'a>,
}

impl<'a> Block<'a> {
    fn read(resources: &Field<'a>, wanted: impl Fn(&Field) -> bool) -> Self {
        let list = |key| {
            let fields = resources.get(key).map(|list| list.values()).unwrap_or_default();
            let present =
                fields.into_iter().filter(|field| field.value() != Held::Null && wanted(field));
            present.map(|field| (field.name(), stored(&field))).collect()
        };
        Self { limits: list("limits"), requests: list("requests") }
    }

    /// Reads `owner.resources`, which may have only the keys given.
    fn of(owner: &Field<'a>, keys: &[&str]) -> Self {
        let Some(resources) = owner.get("resources") else { return Self::default() };
        resources.expect_map();
        for field in resources.values().iter().filter(|field| is_misnamed(field, keys)) {
            field.at_key().error(
                Rule::UnknownKey,
                format!("`resources` has no key `{}`", field.name()),
                key_help(field.name(), keys),
            );
        }
        Self::read(&resources, |_| true)
    }

    fn amounts(&self) -> impl Iterator<Item = &Amount<'a>> {
        self.limits.values().chain(self.requests.values()).flatten()
    }

    fn limit(&self, name: &str) -> Option<&Amount<'a>> {
        self.limits.get(name)?.as_ref()
    }

    fn pairs(&self) -> impl Iterator<Item = (&Amount<'a>, &Amount<'a>)> {
        self.requests
            .iter()
            .filter_map(|(name, request)| Some((request.as_ref()?, self.limit(name)?)))
    }

    fn check_order(&self) {
        self.pairs().for_each(|(request, limit)| {
            drop(request.must_not_exceed(limit, "the limit", Rule::RequestAboveLimit))
        });
    }
}

/// `copies_limits` says that a missing request becomes its limit, as in a Pod and not in a template.
pub(super) fn check_pod(spec: &Field, copies_limits: bool) {
    let read = |path| -> Vec<_> {
        spec.select(path)
            .into_iter()
            .map(|container| (check_container(&container), container))
            .collect()
    };
    let (containers, init_containers) = (read("containers[]"), read("initContainers[]"));
    spec.select("volumes[].ephemeral.volumeClaimTemplate.spec").iter().for_each(check_claim);

    let pod = Block::of(spec, &["limits", "requests"]);
    pod.check_order();
    for amount in pod.amounts().filter(|amount| !is_huge_page(amount.field.name())) {
        check_name(
            &amount.field,
            &FACTS.kubernetes.pod_resources,
            "a pod",
            "move it to a container",
        );
    }
    for (name, limit) in pod.limits.iter().filter_map(|(name, limit)| Some((name, limit.as_ref()?)))
    {
        let own_limits = containers.iter().filter_map(|(block, _)| block.limit(name));
        own_limits
            .for_each(|own| drop(own.must_not_exceed(limit, "the pod's limit", Rule::Conflict)));
    }
    // In a Pod, the containers' total stands in for a missing request, and must fit the limit.
    let mut ceilings: List = if copies_limits { pod.limits.clone() } else { List::new() };
    ceilings.extend(pod.requests);
    for (name, ceiling) in
        ceilings.iter().filter_map(|(name, ceiling)| Some((name, ceiling.as_ref()?)))
    {
        let request = |block: &Block| {
            let amount =
                block.requests.get(name).or(block.limits.get(name).filter(|_| copies_limits));
            amount
                .and_then(Option::as_ref)
                .filter(|amount| !amount.field.is_default())
                .map_or(Quantity::ZERO, |amount| amount.value)
        };
        // An init container runs beside the sidecars before it, and those run beside everything.
        let (mut sidecars, mut peak) = (Quantity::ZERO, Quantity::ZERO);
        for (block, container) in &init_containers {
            let during = sidecars.checked_add(request(block)).unwrap_or(sidecars);
            peak = peak.max(during);
            if container.get("restartPolicy").and_then(|policy| policy.text()) == Some("Always") {
                sidecars = during;
            }
        }
        let running = Quantity::checked_sum(
            containers.iter().map(|(block, _)| request(block)).chain([sidecars]),
        );
        let total = peak.max(running.unwrap_or(peak));
        if total > ceiling.value && ceiling.value >= Quantity::ZERO {
            let message = format!(
                "the containers request {total}, which is above the pod's {}",
                ceiling.field.shown()
            );
            ceiling.field.error(
                Rule::Conflict,
                message,
                format!("raise this to {total}, or lower the containers' requests"),
            );
        }
    }
}

/// A patch names no image, and what it leaves out may be in the object that it patches.
pub(super) fn is_patch(container: &Field) -> bool {
    container.node.get("image").is_none()
}

fn check_container<'a>(container: &Field<'a>) -> Block<'a> {
    let block = Block::of(container, &["limits", "requests", "claims"]);
    block.check_order();
    let is_complete = !is_patch(container);
    for amount in block.amounts() {
        let (field, name) = (&amount.field, amount.field.name());
        if let Some(page) = name.strip_prefix("hugepages-") {
            check_pages(amount, page);
        } else if is_extended(name) {
            must_be_whole(amount);
        } else if !name.contains('/') {
            check_name(
                field,
                &FACTS.kubernetes.container_resources,
                "a container",
                "write cpu, memory, ephemeral-storage, or a name with a domain, such as nvidia.com/gpu",
            );
        }
    }
    for (name, request) in
        block.requests.iter().filter(|(name, _)| is_extended(name) || is_huge_page(name))
    {
        let help =
            "this resource cannot be overcommitted: set only its limit, or both to the same value";
        match (request, block.limits.get(name)) {
            (Some(request), None) if is_complete => drop(request.field.error(
                Rule::MissingValue,
                format!("`{name}` has a request and no limit"),
                help,
            )),
            (Some(request), Some(Some(limit))) if request.value < limit.value => {
                let message = format!(
                    "{} must equal the limit of {}",
                    request.field.shown(),
                    limit.field.shown()
                );
                request
                    .field
                    .error(Rule::Conflict, message, help)
                    .assuming_default(limit.field.is_default());
            }
            _ => {}
        }
    }
    let names = || block.limits.keys().chain(block.requests.keys());
    if is_complete
        && names().any(|name| is_huge_page(name))
        && !names().any(|name| matches!(*name, "cpu" | "memory"))
    {
        let resources = container.get("resources").unwrap_or(container.clone());
        resources.at_key().error(
            Rule::MissingValue,
            "huge pages need `cpu` or `memory` beside them",
            "add a memory limit",
        );
    }
    block
}

pub(super) fn check_claim(spec: &Field) {
    let block = Block::of(spec, &["limits", "requests"]);
    if let Some(Some(storage)) = block.requests.get("storage") {
        must_be_positive(storage);
        storage.must_not_be_negative();
    }
    for (request, limit) in block.pairs() {
        let draft = request.must_not_exceed(limit, "the limit", Rule::RequestAboveLimit);
        draft.map(|draft| {
            draft.tolerated_if(true, "Kubernetes accepts the claim, and no volume can satisfy it.")
        });
    }
}

/// Checks a block whose schema is not known, and tells whether it looks like Kubernetes' own.
/// Only standard names and plain values are judged, since charts and operators add their own.
pub(super) fn check_foreign(resources: &Field) -> bool {
    if resources.node.get("reservations").is_some()
        || resources.node.get("limits").is_some_and(|limits| limits.get("cpus").is_some())
    {
        // These are Docker's keys, beside which `512m` is a sound size.
        return false;
    }
    let is_plain = |field: &Field| match field.value() {
        // Policy engines write patterns here, and charts leave values empty.
        Held::Text(text) => !text.is_empty() && !text.contains(['?', '*', '<', '>', '|', '!']),
        Held::List => field.node.items().len() == 1,
        other => other != Held::Map,
    };
    let is_known = |name: &str| resource_of(name) != Resource::Any || is_extended(name);
    let block = Block::read(resources, |field| is_known(field.name()) && is_plain(field));
    block.check_order();
    for field in block.amounts().map(|amount| &amount.field) {
        let resource = resource_of(field.name());
        let Some(amount) = quantity::read(field, resource) else { continue };
        if amount.must_not_be_negative().is_none() {
            quantity::check_sense(&amount, resource, true);
        }
    }
    let keys = ["limits", "requests"];
    for field in resources.values_in_passing() {
        let is_near = keys.iter().any(|key| strsim::damerau_levenshtein(key, field.name()) == 1);
        if is_near && ["cpu", "memory"].iter().any(|name| field.node.get(name).is_some()) {
            let why = "If this block is passed on to Kubernetes, it is refused or dropped.";
            field.at_key().warning(
                Rule::UnknownKey,
                format!("`{}` is not a key of Kubernetes' `resources`", field.name()),
                why,
                key_help(field.name(), &keys),
            );
        }
    }
    keys.iter().any(|key| resources.get(key).is_some_and(|list| list.is_map()))
}

fn check_pages(amount: &Amount, page: &str) {
    let size = page.parse::<Quantity>().ok().and_then(Quantity::whole).filter(|size| *size > 0);
    let bytes = amount.value.to_i128(Unit::One, Rounding::Ceil).unwrap_or(0);
    if size.is_none_or(|size| bytes % size != 0) {
        let message = format!("{} is not a whole number of {page} pages", amount.field.shown());
        amount.field.error(Rule::NotWhole, message, format!("write a multiple of {page}"));
    }
}

pub(super) fn must_be_whole(amount: &Amount) {
    if amount.value.whole().is_none() {
        let message = format!(
            "`{}` is counted in whole units, not {}",
            amount.field.name(),
            amount.field.shown()
        );
        amount.field.error(Rule::NotWhole, message, "write a whole number");
    }
}

pub(super) fn check_name(field: &Field, known: &[String], owner: &str, advice: &str) {
    let name = field.name();
    if !known.iter().any(|known| known == name) && field.at_key().value() != Held::Unknown {
        let near = known.iter().find(|known| {
            strsim::damerau_levenshtein(known, &name.to_lowercase()) <= 2 && name != "gpu"
        });
        let help = near.map_or(advice.to_owned(), |near| format!("did you mean `{near}`?"));
        field.at_key().error(Rule::UnknownKey, format!("{owner} has no resource `{name}`"), help);
    }
}

fn is_misnamed(field: &Field, keys: &[&str]) -> bool {
    // `$patch` and its kin are instructions to kubectl.
    !keys.contains(&field.name())
        && !field.name().starts_with('$')
        && field.at_key().value() != Held::Unknown
}

fn key_help(name: &str, keys: &[&str]) -> String {
    match keys.iter().find(|key| strsim::damerau_levenshtein(key, name) <= 2) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "put it under `limits` or `requests`".to_owned(),
    }
}

pub(super) fn is_huge_page(name: &str) -> bool {
    name.starts_with("hugepages-")
}

pub(super) fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/") && !name.starts_with("requests.")
}
