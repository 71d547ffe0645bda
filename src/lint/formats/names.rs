//! Tells from the names around a value whether it is a Kubernetes quantity.
//!
//! Programs have sizes of their own, in which `512m` and `1GB` are right. So a name counts only if
//! it is Kubernetes' way of speaking, or if what stands beside it shows the dialect.

use super::scope::Audience;
use crate::dialect::Resource;
use crate::document::{Entry, Node};
use crate::lint::field::Field;
use crate::lint::places::resource_of;
use crate::words::Words;

const MEMORY: &str = "memory mem storage";
const BOUNDS: &str = "limit limits request requests reserved allocatable capacity";
/// Maps whose keys are the names of resources.
const LISTS: &str =
    "limits requests limit request reserved hard capacity allocatable allowed overhead capability";
const CLAIMS: &str = "persistence persistent pvc pv claim claims";
/// Clouds and machines have these too.
const VOLUMES: &str = "volume volumes disk ephemeral";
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
const PROGRAMS: &str = "env envs environment vars ini php spark dask flink jvm lxd";
/// Under these, a chart's values are passed on to a program.
const SETTINGS: &str = "config configs conf configuration settings env environment";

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
    let resource = resource_of(names.first()?);
    if is_patch_of_block(field, &names) {
        return Some(Guess::InBlock(resource));
    }
    let beside = field.holders().next()?;
    let context = Context {
        words: names.iter().take(4).map(|name| Words::of(name)).collect(),
        has_millicores: has_millicores(beside),
        beside,
        audience,
    };
    if (audience == Audience::Unknown && !context.has_millicores) || is_dockers(&names, beside) {
        return None;
    }
    let parent = names.get(1).copied().unwrap_or_default();
    if names[0] == "divisor" && parent == "resourceFieldRef" {
        Some(Guess::Sure(Resource::Any))
    } else if names[0] == "nominalQuota" {
        Some(Guess::Likely)
    } else if resource != Resource::Any && (is_resources(parent) || is_in_block(&names)) {
        Some(Guess::Sure(resource))
    } else if context.is_volume_size() {
        Some(Guess::Likely)
    } else {
        context.bound(resource)
    }
}

struct Context<'a> {
    /// Those of the value's own name, and of the names above it.
    words: Vec<Words>,
    /// The map that holds the value.
    beside: Node<'a>,
    has_millicores: bool,
    audience: Audience,
}

impl Context<'_> {
    fn parent_is(&self, test: impl Fn(&Words) -> bool) -> bool {
        self.words.get(1).is_some_and(test)
    }

    /// A limit or a request, in a list of them or under a key such as `memoryLimits`.
    fn bound(&self, resource: Resource) -> Option<Guess> {
        let own = &self.words[0];
        if !self.has_millicores && self.words.iter().any(|it| it.has(PROGRAMS)) {
            return None;
        }
        if resource != Resource::Any && self.parent_is(|it| it.ends_with(LISTS)) {
            return Some(Guess::Sure(resource));
        }
        if own.has_pair("cpu", BOUNDS) || (own.ends_with_word("cpu") && self.has_millicores) {
            return Some(Guess::Sure(Resource::Cpu));
        }
        if own.has(PROGRAMS_SIZES) {
            return None;
        }
        if !own.has_pair(MEMORY, BOUNDS) {
            return (own.has("memory") && self.has_millicores).then_some(Guess::Likely);
        }
        // Many programs have a `memory_limit`, and none has requests.
        if self.has_millicores || own.has("request requests limits") {
            return Some(Guess::Sure(Resource::Memory));
        }
        let has_twin = neighbours(self.beside).any(|it| Words::of(it.name()).has("cpu"));
        let is_in_settings = self.words[1..].iter().any(|it| it.has(SETTINGS));
        (has_twin || (self.audience == Audience::Kubernetes && !is_in_settings))
            .then_some(Guess::Likely)
    }

    fn is_volume_size(&self) -> bool {
        let own = &self.words[0];
        let is_size = own.ends_with("size capacity storage") || own.has_pair("size", "limit");
        let is_for_program = self.parent_is(|it| it.ends_with_word("env environment vars"));
        if !is_size
            || is_for_program
            || own.has(PROGRAMS_SIZES)
            || self.parent_is(|it| it.has(PROGRAMS_SIZES))
        {
            return false;
        }
        let is_cache = own.has("cache") || self.parent_is(|it| it.has("cache"));
        let is_beside_volume =
            neighbours(self.beside).any(|it| BESIDE_VOLUMES.contains(&it.name()));
        let names_volume = |it: &Words| {
            it.has(CLAIMS)
                || it.has_pair("empty", "dir")
                || (self.audience == Audience::Kubernetes && it.has(VOLUMES))
        };
        if is_beside_volume || self.words.iter().any(names_volume) {
            return !own.has("cache") || names_volume(own);
        }
        let is_of_storage = own.is(&["size"]) && self.parent_is(|it| it.ends_with("storage"));
        self.audience == Audience::Kubernetes
            && !is_cache
            && !self.words[1..].iter().any(|it| it.has(SETTINGS))
            && (own.has("storage capacity dir") || own.is(&["size", "limit"]) || is_of_storage)
    }
}

/// Compose has `limits` too, in which `512m` and `1GB` are sound sizes.
fn is_dockers(names: &[&str], beside: Node) -> bool {
    matches!(names, [_, "reservations", ..] | [_, _, "resources", "deploy", ..] | ["mem_limit", ..])
        || neighbours(beside).any(|it| it.name() == "cpus")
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
