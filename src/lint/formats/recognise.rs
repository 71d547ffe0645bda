//! Hands a document to the formats that it may be of.

use super::scope::{Audience, Scope};
use super::search::search;
use super::{ansible, aws, cloudformation, declared, ecs, foreign, heap, kubernetes};
use crate::lint::field::Field;
use crate::lint::found::Judge;

/// Tells whether the document is of any format.
pub(in crate::lint) fn find(root: &Field, scope: Scope, judge: Judge) -> bool {
    if !root.node.is_collection() {
        return false;
    }
    let mut is_object = false;
    kubernetes::each_object(root, &mut |object, identity| {
        is_object = true;
        declared::find_declared(object, Some(identity), scope, judge);
        heap::find_heaps(object, judge);
        kubernetes::find(object, identity, scope, judge);
        search(object, Scope { audience: Audience::Kubernetes, ..scope }, find, judge);
    });
    if is_object || kubernetes::is_object(root.node) {
        return true;
    }
    let has_declared = declared::find_declared(root, None, scope, judge);
    heap::find_heaps(root, judge);
    if cloudformation::find(root, judge) {
        return true;
    }
    // A chart's values may resemble any of these, so none rules out the next.
    has_declared
        | ecs::find_payload(root, judge)
        | aws::find_payload(root, judge)
        | ansible::find(root, judge)
        | foreign::find(root, scope.audience == Audience::Kubernetes, judge)
        | search(root, scope, find, judge)
}
