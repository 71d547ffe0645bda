//! `limit` for `limits`, `memroy`, and a resource that its owner cannot have.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::{Field, Held, Problem};
use crate::lint::found::{Found, Keys, KnownMap, LimitRange};
use crate::lint::places::{FACTS, Owner, is_extended, is_huge_page, is_well_formed};

pub(super) static RULE: Rule = Rule {
    name: "unknown-key",
    text: RuleText {
        summary: "A key among the resources is unknown",
        why: "The platform refuses or drops it, so the amount is not applied.",
        help: "Correct the spelling of the key, or move it to where it belongs.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    let names = found.places.iter().filter_map(|place| of_resource(&place.field, place.spec.of?));
    let types = found.limit_ranges.iter().filter_map(of_limit_type);
    names.chain(types).chain(found.maps.iter().flat_map(of_map)).collect()
}

fn of_map(map: &KnownMap) -> Vec<Problem> {
    if matches!(map.keys, Keys::Any) || !map.field.node.is_map() {
        return Vec::new();
    }
    let is_container = matches!(map.keys, Keys::Container);
    let written =
        map.field.children_where(|it| it.is_map() || !is_container).filter(has_written_key);
    written.filter_map(|field| of_key(&field, &map.keys)).collect()
}

fn of_key(field: &Field, keys: &Keys) -> Option<Problem> {
    let (name, key) = (field.name(), field.at_key());
    match keys {
        // `$patch` and its kin are instructions to kubectl.
        Keys::Kubernetes(known) if !known.contains(&name) && !name.starts_with('$') => {
            let help = suggestion(name, known.iter().copied());
            let help = help.unwrap_or("put it under `limits` or `requests`".to_owned());
            Some(key.error(format!("`resources` has no key `{name}`"), help))
        }
        Keys::Container if matches!(name, "limits" | "requests") => Some(
            key.error(format!("a container has no key `{name}`"), "indent it under `resources`"),
        ),
        Keys::Container if name != "resources" && field.node.has_any(&["limits", "requests"]) => {
            let help = suggestion(name, ["resources"].into_iter())?;
            Some(key.error(format!("a container has no key `{name}`"), help))
        }
        Keys::Foreign if field.node.has_any(&["cpu", "memory"]) => {
            let is_near = |known: &&str| strsim::damerau_levenshtein(known, name) == 1;
            let near = ["limits", "requests"].into_iter().find(is_near)?;
            Some(key.warning(
                format!("`{name}` is not a key of Kubernetes' `resources`"),
                "If this block is passed on to Kubernetes, it is refused or dropped.",
                format!("did you mean `{near}`?"),
            ))
        }
        // In JSON, `//` is the key of a comment.
        Keys::Nomad(keys) if !keys.iter().any(|it| it == name) && name != "//" => {
            let help = suggestion(name, keys.iter().map(String::as_str));
            let help = help.unwrap_or_else(|| format!("write one of {}", keys.join(", ")));
            Some(key.error(format!("`{}` has no key `{name}`", field.keys().nth(1)?), help))
        }
        Keys::Compose { path, keys }
            if !keys.iter().any(|it| it == name) && !name.starts_with("x-") =>
        {
            let help = format!("write one of {}", keys.join(", "));
            Some(key.error(format!("`{path}` has no key `{name}`"), help))
        }
        _ => None,
    }
}

fn of_resource(field: &Field, owner: Owner) -> Option<Problem> {
    let name = field.name();
    let names = Names::of(owner, field)?;
    let is_allowed = names.standard.contains(&name) || (is_well_formed(name) && (names.also)(name));
    if is_allowed || !has_written_key(field) {
        return None;
    }
    let near = suggestion(name, names.standard.into_iter()).filter(|_| name != "gpu");
    let message = format!("{} has no resource `{name}`", names.owner);
    Some(field.at_key().error(message, near.unwrap_or(names.advice.to_owned())))
}

/// The resources that something may have.
struct Names {
    owner: &'static str,
    standard: Vec<&'static str>,
    also: fn(&str) -> bool,
    advice: &'static str,
}

impl Names {
    fn of(owner: Owner, field: &Field) -> Option<Self> {
        let facts = &FACTS.kubernetes;
        let list =
            |names: &'static [String]| -> Vec<_> { names.iter().map(String::as_str).collect() };
        Some(match owner {
            Owner::Container => Self {
                owner: "a container",
                standard: list(&facts.container_resources),
                also: |name| {
                    is_huge_page(name) || is_extended(name) || name.contains("kubernetes.io/")
                },
                advice: "write cpu, memory, ephemeral-storage, or a name with a domain, such as nvidia.com/gpu",
            },
            Owner::Pod => Self {
                owner: "a pod",
                standard: list(&facts.pod_resources),
                also: is_huge_page,
                advice: "move it to a container",
            },
            Owner::Quota => Self {
                owner: "a quota",
                standard: [list(&facts.quota_resources), list(&facts.quota_counts)].concat(),
                also: |name| {
                    name.contains('/') || is_huge_page(name.trim_start_matches("requests."))
                },
                advice: "write a name such as requests.cpu, limits.memory or count/deployments.apps",
            },
            Owner::Volume => Self {
                owner: "a volume",
                standard: vec!["storage"],
                also: |_| false,
                advice: "its capacity has only `storage`",
            },
            Owner::LimitRange => match field.holders().nth(1)?.text_of("type")? {
                "Container" | "Pod" => Self::of(Owner::Container, field)?,
                _ => {
                    let mut names = Self::of(Owner::Quota, field)?;
                    names.standard.insert(0, "storage");
                    Self { owner: "a LimitRange", advice: "write storage", ..names }
                }
            },
        })
    }
}

fn of_limit_type(range: &LimitRange) -> Option<Problem> {
    let (kind, known) = (range.kind?, &FACTS.kubernetes.limit_types);
    let field = range
        .field
        .get("type")
        .filter(|_| !kind.contains('/') && !known.iter().any(|it| it == kind))?;
    Some(field.error(
        format!("a LimitRange has no type `{kind}`"),
        format!("write one of {}", known.join(", ")),
    ))
}

/// `CPU` and `memory_limit` are placeholders for a value, and slips in a key.
fn has_written_key(field: &Field) -> bool {
    let name = field.name();
    ["CPU", "MEM", "MEMORY", "RAM", "GPU"].contains(&name)
        || (name.starts_with(char::is_lowercase)
            && name.chars().all(|c| c.is_alphabetic() || c == '_'))
        || field.at_key().value() != Held::Unknown
}

fn suggestion<'a>(name: &str, mut known: impl Iterator<Item = &'a str>) -> Option<String> {
    let near = known.find(|known| strsim::damerau_levenshtein(known, &name.to_lowercase()) <= 2)?;
    Some(format!("did you mean `{near}`?"))
}
