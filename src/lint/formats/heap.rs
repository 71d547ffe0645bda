//! The sizes of heaps, in a container's environment, command and arguments.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::heap_flags::{Flag, Turn, flags_in, in_force, only_heap_of_jvm};
use crate::lint::field::{Amount, Doubt, Field, Platform};
use crate::lint::found::{Found, Heap, Judge, Pair, Rank};
use crate::lint::places::{FACTS, HeapSize};
use crate::lint::read::read;
use crate::pattern::pattern;
use crate::words::Words;

const KEYS: &str = "env envs vars environment command entrypoint args opts options";

pub(in crate::lint) fn find_heaps(root: &Field, judge: Judge) {
    if SETTING_NAME.is_match(root.node.raw().as_bytes()) {
        visit(root, judge);
    }
}

static SETTING_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let names = FACTS.heap.settings.iter().flat_map(|setting| &setting.names);
    pattern(
        &names.map(|name| regex::escape(name.trim_end_matches('='))).collect::<Vec<_>>().join("|"),
    )
});

fn visit(field: &Field, judge: Judge) {
    let mut settings = Vec::new();
    for child in
        field.children_where(|it| it.is_collection() || SETTING_NAME.is_match(it.raw().as_bytes()))
    {
        let has_setting = || SETTING_NAME.is_match(child.node.raw().as_bytes());
        if field.node.is_map() && Words::of(child.name()).ends_with_word(KEYS) && has_setting() {
            // Only a container is sure to pass these on, and Strimzi's map of them.
            let is_container = field.node.has_any(&["image", "Image"]) || child.node.has("-Xmx");
            settings.push(if is_container { child.clone() } else { child.doubted(Doubt::ByName) });
        }
        if child.node.is_collection() {
            visit(&child, judge);
        }
    }
    if !settings.is_empty() {
        find_in_container(&settings, memory_limit(field).as_ref(), judge);
    }
}

/// `settings` are its environment, its command and its arguments. `limit` is in bytes.
pub(super) fn find_in_container(settings: &[Field], limit: Option<&Amount>, judge: Judge) {
    let mut flags = Vec::new();
    for holder in settings {
        for (variable, string) in strings(holder) {
            // Compose may have a list of `NAME=value`.
            let assigned =
                string.node.text().and_then(|it| it.split_once('=')).map(|(name, _)| name);
            let name = assigned.filter(|_| variable.is_empty() && holder.name() == "environment");
            flags.extend(flags_in(
                &string,
                variable,
                Turn::of(holder.name(), name.unwrap_or(variable)),
            ));
        }
    }
    let in_force = in_force(&flags);
    let most = only_heap_of_jvm(&flags, &in_force);
    for (index, flag) in flags.iter().enumerate() {
        let place = flag.read();
        let mut found =
            Found { rank: Rank::Respelt, origins: vec![flag.origin.clone()], ..Found::default() };
        match (flag.setting.is, place.amount().filter(|_| in_force.contains(&index))) {
            (Some(HeapSize::Most), Some(size)) => {
                let name = flag.setting.names[0].trim_end_matches('=');
                found.heaps.extend(limit.map(|limit| Heap { name, size, limit: limit.clone() }));
            }
            (Some(HeapSize::Initial), Some(size)) => {
                let most = most.filter(|it| it.may_go_with(flag));
                found.initial_heaps.extend(most.and_then(|most| pair(size, flag, most)));
            }
            _ => {}
        }
        // As a key, it has a place only where a row declares one.
        found.places.extend((!flag.is_key).then_some(place));
        judge(found);
    }
}

fn pair<'a>(size: Amount<'a>, initial: &Flag, most: &'a Flag) -> Option<Pair<'a>> {
    let tolerance = (!initial.is_beside(most)).then_some(
        "The JVM does not start with both, unless the image's own script overrules one.",
    );
    Some(Pair { request: size, limit: most.read().amount()?, limit_name: "the `-Xmx`", tolerance })
}

/// Each text of a command or an environment, with the variable that it is the value of.
fn strings<'a>(field: &Field<'a>) -> Vec<(&'a str, Field<'a>)> {
    if !field.node.is_collection() {
        return vec![("", field.clone())];
    }
    let string = |child: Field<'a>| match child.get("value").or(child.get("Value")) {
        Some(value) => {
            (child.node.text_of("name").or(child.node.text_of("Name")).unwrap_or_default(), value)
        }
        None => (child.name(), child),
    };
    // Terraform has a block for each variable.
    if field.node.has("name") && field.node.has("value") {
        return vec![string(field.clone())];
    }
    field.children_where(|_| true).map(string).collect()
}

/// In bytes, as whichever platform has such a container writes it.
fn memory_limit<'a>(container: &Field<'a>) -> Option<Amount<'a>> {
    let amount = |field: Field<'a>, platform| read(&field.on(platform), &FACTS.heap.limit).amount();
    let compose =
        container.get("mem_limit").or(container.at(&["deploy", "resources", "limits", "memory"]));
    let ecs = container
        .get("memory")
        .or(container.get("Memory"))
        .filter(|_| container.node.has_any(&["environment", "Environment"]));
    let limit = match (container.at(&["resources", "limits", "memory"]), compose) {
        (Some(limit), _) => amount(limit, Platform::Kubernetes)?,
        (_, Some(limit)) => amount(limit, Platform::Compose)?,
        _ => {
            let mebibytes = amount(ecs?, Platform::CloudFormation)?;
            Amount { value: mebibytes.value.checked_mul(1 << 20)?, ..mebibytes }
        }
    };
    // A limit of under a byte, such as `512m`, has a finding of its own.
    (limit.value >= 1_000_000.into()).then_some(limit)
}
