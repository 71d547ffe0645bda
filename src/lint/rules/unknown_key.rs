//! `limit` for `limits`, `memroy`, and a resource that its owner cannot have.

use super::rule::Rule;
use crate::finding::RuleText;
use crate::lint::field::{Field, Held, Problem};
use crate::lint::found::{Found, Keys, KnownMap};
use crate::lint::places::{FACTS, Owner, is_huge_page};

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
    names.chain(found.maps.iter().flat_map(of_map)).collect()
}

fn of_map(map: &KnownMap) -> Vec<Problem> {
    if matches!(map.keys, Keys::ResourceNames) {
        return Vec::new();
    }
    let written = map.field.values_in_passing().filter(has_written_key);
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
        Keys::Foreign if field.node.has_any(&["cpu", "memory"]) => {
            let is_near = |known: &&str| strsim::damerau_levenshtein(known, name) == 1;
            let near = ["limits", "requests"].into_iter().find(is_near)?;
            Some(key.warning(
                format!("`{name}` is not a key of Kubernetes' `resources`"),
                "If this block is passed on to Kubernetes, it is refused or dropped.",
                format!("did you mean `{near}`?"),
            ))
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
    let (facts, name) = (&FACTS.kubernetes, field.name());
    let has_domain = name.contains('/');
    let (is_allowed, known, whose, advice): (_, &[_], _, _) = match owner {
        Owner::Container => (
            has_domain || is_huge_page(name),
            &[&facts.container_resources],
            "a container",
            "write cpu, memory, ephemeral-storage, or a name with a domain, such as nvidia.com/gpu",
        ),
        Owner::Pod => {
            (is_huge_page(name), &[&facts.pod_resources], "a pod", "move it to a container")
        }
        Owner::Quota => (
            has_domain || is_huge_page(name.trim_start_matches("requests.")),
            &[&facts.quota_resources, &facts.quota_counts],
            "a quota",
            "write a name such as requests.cpu, limits.memory or count/deployments.apps",
        ),
    };
    let known = known.iter().copied().flatten().map(String::as_str);
    if is_allowed || known.clone().any(|it| it == name) || !has_written_key(field) {
        return None;
    }
    let help = suggestion(name, known).filter(|_| name != "gpu").unwrap_or(advice.to_owned());
    Some(field.at_key().error(format!("{whose} has no resource `{name}`"), help))
}

fn has_written_key(field: &Field) -> bool {
    field.at_key().value() != Held::Unknown
}

fn suggestion<'a>(name: &str, mut known: impl Iterator<Item = &'a str>) -> Option<String> {
    let near = known.find(|known| strsim::damerau_levenshtein(known, &name.to_lowercase()) <= 2)?;
    Some(format!("did you mean `{near}`?"))
}
