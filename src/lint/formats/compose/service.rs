//! The places of one service, and the settings that must agree once it is merged.

use super::layers::Layers;
use crate::lint::field::{Amount, Doubt, Field, Held};
use crate::lint::found::{Found, Judge, Keys, KnownMap, Pair, Service, Size, Twin};
use crate::lint::places::FACTS;
use crate::lint::read::{Flaw, Place, read};
use crate::quantity::Quantity;

pub(super) struct Merged<'a> {
    pub layers: Layers<'a>,
    /// What the file that is being checked writes under the service's name.
    pub own: Vec<Field<'a>>,
    /// Whether more of it is in a file that was not found.
    pub is_partial: bool,
    pub doubt: Option<Doubt>,
}

pub(super) fn find(merged: &Merged, judge: Judge) {
    let mut written = Found::default();
    merged.own.iter().for_each(|layer| add_written(&mut written, layer));
    written.places.retain(|place| merged.counts(&place.field));
    written.maps.retain(|map| merged.counts(&map.field));
    for place in &mut written.places {
        if merged.replaces(place) {
            place.field = place.field.doubted(Doubt::Replaced);
        }
    }
    judge(written);

    let mut read = Found::default();
    merged
        .layers
        .fields()
        .for_each(|it| read.add_places(it, &FACTS.compose.service_fields, |_| false));
    let amounts = Amounts { merged, read };
    let (pairs, services) = (amounts.pairs(), vec![amounts.service()]);
    judge(Found { is_of_project: true, pairs, services, ..Found::default() });
}

fn add_written<'a>(found: &mut Found<'a>, service: &Field<'a>) {
    let facts = &FACTS.compose;
    found.add_places(service, &facts.service_fields, |_| false);
    let deploy = service.get("deploy").map(|field| KnownMap { field, keys: Keys::Any });
    found.maps.extend(deploy);
    for (path, keys) in &facts.resource_keys {
        let field = service.at(&path.split('.').collect::<Vec<_>>());
        found
            .maps
            .extend(field.map(|field| KnownMap { field, keys: Keys::Compose { path, keys } }));
    }

    found
        .rivals
        .extend(devices(service).filter_map(|it| Some([it.get("count")?, it.get("device_ids")?])));
    let is_all = |it: &Field| it.text().is_some_and(|text| text.eq_ignore_ascii_case("all"));
    let counts = devices(service).filter_map(|device| device.get("count"));
    found.places.extend(counts.filter(|it| !is_all(it)).map(|it| read(&it, &facts.device_count)));
    let is_taken = |it: &Field| {
        matches!(it.value(), Held::List | Held::Unknown) || it.text().as_deref() == Some("all")
    };
    if let Some(gpus) = service.get("gpus").filter(|it| !is_taken(it)) {
        found.places.push(Place::of_wrong_type(
            &gpus,
            &facts.device_count,
            "`all` or a list of devices",
        ));
    }
    for ulimit in service.get("ulimits").iter().flat_map(Field::values) {
        let ends = ["soft", "hard"].into_iter().filter_map(|key| ulimit.get(key));
        let values = ends.chain(Some(ulimit.clone()).filter(|it| !it.node.is_map()));
        found.places.extend(values.map(|value| read(&value, &facts.ulimit)));
    }
}

fn devices<'a>(service: &Field<'a>) -> impl Iterator<Item = Field<'a>> + use<'a> {
    let reserved = service.at(&["deploy", "resources", "reservations", "devices"]);
    reserved.into_iter().flat_map(|list| list.items()).chain(service.list("gpus"))
}

impl<'a> Merged<'a> {
    /// What the merged service has where one of its layers has a field.
    fn in_place_of(&self, field: &Field) -> Layers<'a> {
        let keys: Vec<_> = field.keys().collect();
        // The first two are `services` and the service's name.
        keys.iter().rev().skip(2).fold(self.layers.clone(), |layers, key| layers.get(key))
    }

    /// Nothing under `!reset` counts, and null keeps the value of an earlier file.
    fn counts(&self, field: &Field) -> bool {
        let keeps_another = || self.is_partial || self.in_place_of(field).top().is_some();
        let is_reset = field.holders().chain([field.node]).any(|it| it.tag() == Some("!reset"));
        !(is_reset || (field.is_null() && keeps_another()))
    }

    /// Compose checks each file's types, and the spelling only of the values that win.
    fn replaces(&self, place: &Place) -> bool {
        let field = &place.field;
        matches!(place.flaws[..], [Flaw::Misspelt { .. }])
            && field.holders().all(|holder| holder.is_map())
            && self.in_place_of(field).top().is_none_or(|top| top.node != field.node)
    }
}

struct Amounts<'m, 'a> {
    merged: &'m Merged<'a>,
    /// The places of all its layers.
    read: Found<'a>,
}

impl<'a> Amounts<'_, 'a> {
    fn size(&self, path: &str) -> Size<'a> {
        let size = self.read.size_at(self.merged.layers.at(path).top().cloned(), 0);
        match (size, self.merged.doubt) {
            (Size::Known(it), Some(doubt)) => {
                Size::Known(Amount { field: it.field.doubted(doubt), ..it })
            }
            (size, _) => size,
        }
    }

    /// Compose takes zero to mean that a limit is not set.
    fn limit(&self, path: &str) -> Option<Amount<'a>> {
        self.size(path).known().filter(|amount| amount.value != Quantity::ZERO).cloned()
    }

    fn service(&self) -> Service<'a> {
        let layers = &self.merged.layers;
        let mut twins = Vec::new();
        for [key, block, twin] in &FACTS.compose.same_settings {
            let block = format!("deploy.resources.{block}");
            let has_block = layers.at(&block).top().is_some_and(|it| it.node.is_map());
            if let Some(own) = self.limit(key).filter(|_| has_block) {
                twins.push(self.twin(own, &block, twin));
            }
        }
        let (scale, replicas) = (self.size("scale"), self.size("deploy.replicas"));
        if let (Size::Known(own), Size::Known(_)) = (&scale, &replicas) {
            twins.push(self.twin(own.clone(), "deploy", "replicas"));
        }
        let is_named = layers
            .get("container_name")
            .top()
            .is_some_and(|it| it.text().is_some_and(|name| !name.is_empty()));
        let count = if scale.is_absent() { replicas } else { scale };
        Service { twins, named_replicas: count.known().filter(|_| is_named).cloned() }
    }

    fn twin(&self, mut own: Amount<'a>, block: &str, key: &str) -> Twin<'a> {
        let (layers, path) = (&self.merged.layers, format!("{block}.{key}"));
        let other = self.size(&path);
        if other.is_absent() && self.merged.is_partial {
            own.field = own.field.doubted(Doubt::Merging);
        }
        let opposite = layers.at(if other.is_absent() { block } else { &path });
        let is_later = opposite.rank() > layers.get(own.field.name()).rank();
        Twin { latest: opposite.top().filter(|_| is_later).cloned(), own, other, path }
    }

    fn pairs(&self) -> Vec<Pair<'a>> {
        let either =
            |key, path| self.limit(key).or_else(|| self.limit(&format!("deploy.resources.{path}")));
        let (memory, cpus) = (either("mem_limit", "limits.memory"), either("cpus", "limits.cpus"));
        let swap = self.limit("memswap_limit").filter(|it| it.value > Quantity::ZERO);
        let orders = [
            (either("mem_reservation", "reservations.memory"), memory.clone(), "the limit"),
            (self.limit("deploy.resources.reservations.cpus"), cpus, "the limit"),
            (memory, swap, "the memswap_limit"),
        ];
        let tolerance = Some("Compose accepts it and leaves it to the engine.");
        let pair = |(request, limit, limit_name): (Option<_>, Option<_>, _)| {
            Some(Pair { request: request?, limit: limit?, limit_name, tolerance })
        };
        orders.into_iter().filter_map(pair).collect()
    }
}
