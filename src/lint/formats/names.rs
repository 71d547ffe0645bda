//! Tells from the names around a value whether it is a Kubernetes quantity.
//!
//! Programs have sizes of their own, in which `512m` and `1GB` are right. So a name counts only if
//! it is Kubernetes' way of speaking, or if what stands beside it shows the dialect.

use super::scope::Audience;
use crate::dialect::Resource;
use crate::document::{Entry, Node};
use crate::lint::field::Field;
use crate::lint::places::{Words, resource_of};

const MEMORY: &str = "memory mem storage";
const BOUNDS: &str = "limit limits request requests reserved allocatable capacity";
/// Maps whose keys are the names of resources.
const LISTS: &str =
    "limits requests limit request reserved hard capacity allocatable allowed overhead";
const VOLUMES: &str = "persistence persistent pvc pv volume volumes claim claims disk ephemeral";
const BESIDE_VOLUMES: [&str; 7] = [
    "storageClass",
    "storageClassName",
    "storage_class",
    "accessMode",
    "accessModes",
    "existingClaim",
    "medium",
];
/// A size with one of these in or just above its name is some program's own.
const PROGRAMS_SIZES: &str =
    "max min retention chunk buffer buf block segment body page batch message msg upload heap part";
/// Under these, a program reads the value.
const PROGRAMS: &str =
    "env envs environment vars ini php spark dask flink jvm ray redis loki tempo mimir lxd";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guess {
    /// Its names are those of a `resources` block, as in a patch's path.
    InBlock(Resource),
    /// They are Kubernetes' words, so even `512m` is a slip.
    Sure(Resource),
    /// Only `1GB` and its like are slips.
    Likely,
}

pub(super) fn guess(field: &Field, audience: Audience) -> Option<Guess> {
    let names = names_of(field);
    let name = |index: usize| names.get(index).copied().unwrap_or_default();
    if is_in_block(&names) && audience > Audience::Unknown || is_patch_of_block(field, &names) {
        return Some(Guess::InBlock(resource_of(name(0))));
    }
    let around: Vec<_> = names.iter().take(4).map(|name| Words::of(name)).collect();
    let (own, above) = around.split_first()?;
    let beside = field.holders().next()?;
    let has_millicores = has_millicores(beside);
    if (audience == Audience::Unknown && !has_millicores)
        || neighbours(beside).any(|it| it.name() == "cpus")
    {
        return None;
    }
    let parent_ends_with = |words| above.first().is_some_and(|it| it.ends_with(words));
    let is_a_programs = !has_millicores && around.iter().any(|it| it.has(PROGRAMS));
    let resource = resource_of(name(0));
    if is_a_programs {
        None
    } else if name(0) == "divisor" && name(1) == "resourceFieldRef" {
        Some(Guess::Sure(Resource::Any))
    } else if resource != Resource::Any && (parent_ends_with(LISTS) || is_resources(name(1))) {
        Some(Guess::Sure(resource))
    } else if own.has_pair("cpu", BOUNDS)
        || (own.has("cpu") && own.ends_with("cpu") && has_millicores)
    {
        Some(Guess::Sure(Resource::Cpu))
    } else if own.has(PROGRAMS_SIZES) {
        None
    } else if own.has_pair(MEMORY, BOUNDS) {
        let is_evident = has_millicores || own.has("request requests limits");
        let has_twin = neighbours(beside).any(|it| Words::of(it.name()).has("cpu"));
        if is_evident {
            Some(Guess::Sure(Resource::Memory))
        } else {
            (has_twin || audience == Audience::Kubernetes).then_some(Guess::Likely)
        }
    } else if own.has("memory") && has_millicores {
        Some(Guess::Likely)
    } else {
        is_volume_size(own, above, beside, audience).then_some(Guess::Likely)
    }
}

/// The keys that lead to a value, its own first. One under `value` or `default` is named by what
/// stands beside or above it, as in a patch, a list of parameters or a schema.
fn names_of<'a>(field: &Field<'a>) -> Vec<&'a str> {
    let mut names = Vec::new();
    for (key, holder) in field.steps() {
        let described =
            (key == "value").then(|| holder.text_of("path").or(holder.text_of("name"))).flatten();
        match described.unwrap_or(key) {
            "properties" => {}
            "default" if names.is_empty() => {}
            name if described.is_some() => names.extend(name.rsplit(['/', '.'])),
            // The domain of an annotation says nothing.
            name => names.extend(name.rsplit('/').take(1).flat_map(|it| it.rsplit('.'))),
        }
        if names.len() >= 4 {
            break;
        }
    }
    names
}

fn is_in_block(names: &[&str]) -> bool {
    matches!(names, [own, "limits" | "requests", "resources", ..] if resource_of(own) != Resource::Any)
}

/// Only Kubernetes' tools take a JSON patch with such a path.
fn is_patch_of_block(field: &Field, names: &[&str]) -> bool {
    is_in_block(names) && field.steps().any(|(key, holder)| key == "value" && holder.has("op"))
}

/// Not `default_resources` and its like, which programs have in their own settings.
fn is_resources(name: &str) -> bool {
    name == "resources" || name.ends_with("Resources")
}

/// Only Kubernetes counts CPU in thousandths.
fn has_millicores(map: Node) -> bool {
    let is_millicores =
        |text: &str| text.strip_suffix('m').is_some_and(|it| it.parse::<u32>().is_ok());
    neighbours(map)
        .any(|it| it.value.text().is_some_and(is_millicores) && Words::of(it.name()).has("cpu"))
}

/// Only so many, so that a vast map costs no more for each of its values than a usual one.
fn neighbours(map: Node<'_>) -> impl Iterator<Item = Entry<'_>> {
    map.entries().take(300)
}

fn is_volume_size(own: &Words, above: &[Words], beside: Node, audience: Audience) -> bool {
    let is_size = own.ends_with("size capacity storage") || own.has_pair("size", "limit");
    let parent_has = |words| above.first().is_some_and(|it| it.has(words));
    let is_beside_volume = neighbours(beside).any(|it| BESIDE_VOLUMES.contains(&it.name()));
    if !is_size || parent_has(PROGRAMS_SIZES) {
        return false;
    }
    if is_beside_volume
        || own.has(VOLUMES)
        || above.iter().any(|it| it.has(VOLUMES))
        || above.first().is_some_and(|it| it.has_pair("empty", "dir"))
    {
        return true;
    }
    let is_cache = own.has("cache") || parent_has("cache");
    audience == Audience::Kubernetes
        && !is_cache
        && (own.has("storage capacity dir")
            || own.is(&["size", "limit"])
            || (own.is(&["size"]) && above.first().is_some_and(|it| it.ends_with("storage"))))
}
