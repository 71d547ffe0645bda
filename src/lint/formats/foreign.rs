//! Kubernetes' `resources` blocks in documents whose schema is not known, such as a chart's values.

use crate::dialect::Resource;
use crate::document::Node;
use crate::lint::field::{Field, Held};
use crate::lint::found::{Block, BlockOf, Found, Judge, Keys, KnownMap};
use crate::lint::places::{FACTS, is_extended, resource_of};
use crate::lint::read::read;

const BLOCK_ENDINGS: [&str; 4] =
    ["resources", "Resources", "resource_requirements", "resourceRequirements"];

/// Tells whether there is any. `is_for_kubernetes` says that the document is known to be.
pub(super) fn find(root: &Field, is_for_kubernetes: bool, judge: Judge) -> bool {
    root.node.raw().contains("esource") && find_under(root, is_for_kubernetes, judge)
}

fn find_under(field: &Field, is_for_kubernetes: bool, judge: Judge) -> bool {
    if BLOCK_ENDINGS.iter().any(|end| field.name().ends_with(end))
        && field.node.is_map()
        && !is_dockers(field, is_for_kubernetes)
        && find_block(field, judge)
    {
        return true;
    }
    let collections = field.children_where(|it| it.is_collection());
    collections.filter(|child| find_under(child, is_for_kubernetes, judge)).count() > 0
}

/// Compose has `resources` blocks too, in which `512m` and `1GB` are sound sizes.
fn is_dockers(resources: &Field, is_for_kubernetes: bool) -> bool {
    let limits_have = |key| resources.node.get("limits").is_some_and(|limits| limits.has(key));
    if resources.node.has("reservations") || limits_have("cpus") {
        return true;
    }
    let is_evident = resources.node.has("requests") || limits_have("cpu");
    let keys: Vec<_> = resources.keys().collect();
    let is_in_service = matches!(keys[..], [_, "deploy", _, "services", _, ..]);
    let may_be_compose = keys.iter().any(|key| *key == "deploy" || key.starts_with("x-"));
    !is_evident && (is_in_service || (may_be_compose && !is_for_kubernetes))
}

/// Only standard names and plain values are judged, since charts and operators add their own.
fn find_block(resources: &Field, judge: Judge) -> bool {
    let mut found = Found::default();
    let lists = ["limits", "requests"].into_iter().filter_map(|key| resources.get(key));
    let values = lists.flat_map(|list| list.values()).filter(is_judged);
    found.places.extend(values.map(|field| read(&field, &FACTS.kubernetes.foreign_field)));
    found.blocks.push(Block::read(resources, BlockOf::Foreign, is_judged));
    found.maps.push(KnownMap { field: resources.clone(), keys: Keys::Foreign });
    judge(found);
    ["limits", "requests"].iter().any(|key| resources.node.get(key).is_some_and(Node::is_map))
}

fn is_judged(field: &Field) -> bool {
    let is_standard = resource_of(field.name()) != Resource::Any || is_extended(field.name());
    is_standard
        && match field.value() {
            // Policy engines write patterns here, and charts leave values empty.
            // Where the block is in doubt, words are more likely code or prose than a slip.
            Held::Text(text) if field.doubt().is_some() || field.node.has_alternatives() => {
                text.starts_with(|c: char| c.is_ascii_digit()) && !text.contains(['?', '*', '|'])
            }
            Held::Text(text) => !text.is_empty() && !text.contains(['?', '*', '<', '>', '|', '!']),
            Held::List => field.node.items().count() == 1,
            Held::Map | Held::Null => false,
            _ => true,
        }
}
