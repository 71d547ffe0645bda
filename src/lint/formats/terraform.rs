//! Terraform's resources for AWS and for Kubernetes.

use super::heap::find_heaps;
use super::scope::{Audience, Scope};
use super::search::search;
use super::{aws, foreign, kubernetes, recognise};
use crate::document::Node;
use crate::lint::field::{Doubt, Field, Platform};
use crate::lint::found::{Found, Judge};
use crate::lint::places::FACTS;

/// Tells whether a file has any.
pub(super) fn find(root: &Field, scope: Scope, is_called: bool, judge: Judge) -> bool {
    let is_map = |it: Node| it.is_map();
    let kinds = root.get_each("resource").into_iter().flat_map(|it| it.children_where(is_map));
    let mut has_any = false;
    for kind in kinds {
        for resource in kind.children_where(is_map) {
            // A `dynamic` block has a `for_each` too.
            let may_be_left_out = is_called
                && (resource.node.has("count") || resource.node.raw().contains("for_each"));
            let resource =
                if may_be_left_out { resource.doubted(Doubt::Counted) } else { resource };
            has_any |= find_in(
                &resource.naming(kind.name(), Some(resource.name())),
                kind.name(),
                scope,
                judge,
            );
        }
    }
    has_any
}

fn find_in(resource: &Field, kind: &str, scope: Scope, judge: Judge) -> bool {
    if let Some(facts) = FACTS.terraform.types.get(kind) {
        find_heaps(resource, judge);
        judge(aws::found_in(resource, facts));
        return true;
    }
    if !FACTS.terraform.kubernetes_prefixes.iter().any(|prefix| kind.starts_with(prefix)) {
        return false;
    }
    let (resource, scope) =
        (resource.on(Platform::Kubernetes), Scope { audience: Audience::Kubernetes, ..scope });
    if let Some(manifest) = resource.get("manifest") {
        recognise::find(&manifest, scope, judge);
    } else {
        let mut found = Found::default();
        found.add_places(&resource, &FACTS.terraform.kubernetes_fields, |it| it.is_null());
        let limits = resource.get("spec").into_iter().flat_map(|spec| spec.get_each("limit"));
        found.limit_ranges.extend(limits.map(kubernetes::limit_range));
        judge(found);
        find_heaps(&resource, judge);
        foreign::find(&resource, true, judge);
        search(&resource, scope, &[], recognise::find, judge);
    }
    true
}
