//! Docker Compose files.

use crate::lint::field::{Field, Platform};
use crate::lint::found::{Found, Keys, KnownMap, Pair, Service, Size, Twin};
use crate::lint::places::FACTS;
use crate::lint::read::read;
use crate::quantity::Quantity;

const SIGNS: [&str; 8] = [
    "build",
    "extends",
    "deploy",
    "mem_limit",
    "mem_reservation",
    "memswap_limit",
    "shm_size",
    "cpus",
];

/// Tells whether a document is a Compose file.
pub(super) fn add<'a>(found: &mut Found<'a>, document: &Field<'a>) -> bool {
    let all = document.on(Platform::Compose).get("services");
    let services: Vec<_> = all.iter().flat_map(Field::values_in_passing).collect();
    // A chart's values may have `services` too, with `resources` in them or a map for `image`.
    let is_service = |it: &Field| it.node.text_of("image").is_some() || it.node.has_any(&SIGNS);
    let is_compose =
        services.iter().any(is_service) && !services.iter().any(|it| it.node.has("resources"));
    for service in services.iter().filter(|_| is_compose) {
        add_service(found, &service.naming("service", Some(service.name())));
    }
    is_compose
}

fn add_service<'a>(found: &mut Found<'a>, service: &Field<'a>) {
    let since = found.places.len();
    found.add_places(service, &FACTS.compose.service_fields, |_| false);
    let at = |path: &str| service.at(&path.split('.').collect::<Vec<_>>());
    for (path, keys) in &FACTS.compose.resource_keys {
        let field = at(path).filter(|it| it.node.is_map());
        found
            .maps
            .extend(field.map(|field| KnownMap { field, keys: Keys::Compose { path, keys } }));
    }
    let devices: Vec<_> =
        at("deploy.resources.reservations.devices").iter().flat_map(Field::items).collect();
    let counts = devices.iter().filter_map(|device| device.get("count"));
    let counts =
        counts.filter(|it| !it.text().is_some_and(|text| text.eq_ignore_ascii_case("all")));
    found.places.extend(counts.map(|count| read(&count, &FACTS.compose.device_count)));

    // Compose takes zero to mean that a value is not set.
    let size = |path: &str| match found.size_at(at(path), since) {
        Size::Known(amount) if amount.value == Quantity::ZERO => Size::Unknown,
        other => other,
    };
    let amount = |path: &str| size(path).known().cloned();
    let mut twins = Vec::new();
    for [key, block, twin] in &FACTS.compose.same_settings {
        let block = format!("deploy.resources.{block}");
        if let Some(own) = amount(key).filter(|_| at(&block).is_some_and(|it| it.node.is_map())) {
            let path = format!("{block}.{twin}");
            twins.push(Twin { own, other: size(&path), path });
        }
    }
    if let (Some(own), Some(other)) = (amount("scale"), amount("deploy.replicas")) {
        twins.push(Twin { own, other: Size::Known(other), path: "deploy.replicas".to_owned() });
    }
    let either = |key, path| amount(key).or_else(|| amount(&format!("deploy.resources.{path}")));
    let (memory, cpus) = (either("mem_limit", "limits.memory"), either("cpus", "limits.cpus"));
    let orders = [
        (either("mem_reservation", "reservations.memory"), memory.clone(), "the limit"),
        (amount("deploy.resources.reservations.cpus"), cpus, "the limit"),
        (
            memory,
            amount("memswap_limit").filter(|it| it.value > Quantity::ZERO),
            "the memswap_limit",
        ),
    ];
    let tolerance = Some("Compose accepts it and leaves it to the engine.");
    for (request, limit, limit_name) in orders {
        found.pairs.extend(request.zip(limit).map(|(request, limit)| Pair {
            request,
            limit,
            limit_name,
            tolerance,
        }));
    }
    found.services.push(Service { twins, devices });
}
