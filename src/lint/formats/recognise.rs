//! Hands a document to the formats that it may be of.

use super::{ansible, cloudformation, compose, ecs, foreign, kubernetes};
use crate::document::Node;
use crate::lint::field::{Field, Platform};
use crate::lint::found::{Found, Judge};

/// What the file around a document says of it.
#[derive(Clone, Copy, Default)]
pub(in crate::lint) struct Setting {
    /// Whether it holds a chart's values.
    pub is_values: bool,
}

/// Tells whether the document is of any format.
pub(in crate::lint) fn find(root: Node, setting: Setting, judge: Judge) -> bool {
    let root = Field::root(root, Platform::Kubernetes);
    if kubernetes::find(&root, judge) || cloudformation::find(&root, judge) {
        return true;
    }
    let mut found = Found::default();
    if !setting.is_values && compose::add(&mut found, &root) {
        judge(found);
        return true;
    }
    // A chart's values may resemble any of these, so none rules out the next.
    let is_known = ecs::add_payload(&mut found, &root)
        | ansible::add(&mut found, &root)
        | foreign::add(&mut found, &root, setting.is_values);
    judge(found);
    is_known
}
