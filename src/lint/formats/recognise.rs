//! Hands a document to the formats that it may be of.

use super::scope::{Audience, Scope};
use super::search::search;
use super::{ansible, aws, cloudformation, declared, ecs, foreign, heap, kubernetes, nomad};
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
        let known = noting_places(judge, |judge| {
            declared::find_declared(object, Some(identity), scope, judge);
            kubernetes::find(object, identity, scope, judge);
        });
        heap::find_heaps(object, judge);
        search(object, Scope { audience: Audience::Kubernetes, ..scope }, &known, find, judge);
    });
    if is_object || kubernetes::is_object(root.node) {
        return true;
    }
    let has_declared = declared::find_declared(root, None, scope, judge);
    let is_job = nomad::find_in_json(root, judge);
    heap::find_heaps(root, judge);
    if cloudformation::find(root, judge) {
        return true;
    }
    let mut is_known = has_declared || is_job;
    let known = noting_places(judge, |judge| {
        // A chart's values may resemble any of these, so none rules out the next.
        is_known |= ecs::find_payload(root, judge)
            | aws::find_payload(root, judge)
            | ansible::find(root, judge)
            | foreign::find(root, scope.audience == Audience::Kubernetes, judge);
    });
    is_known | search(root, scope, &known, find, judge)
}

/// The first byte of each quantity that `find` finds, in order.
fn noting_places(judge: Judge, find: impl FnOnce(Judge)) -> Vec<usize> {
    let mut starts = Vec::new();
    find(&mut |found| {
        let quantities = found.places.iter().filter(|it| it.spec.reads.is_quantity());
        starts.extend(quantities.map(|place| place.field.node.span().start));
        judge(found);
    });
    starts.sort_unstable();
    starts
}
