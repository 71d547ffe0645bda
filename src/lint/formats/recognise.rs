//! Hands a document to the formats that it may be of.

use super::{ansible, cloudformation, ecs, foreign, kubernetes};
use crate::lint::field::Field;
use crate::lint::found::Judge;

/// Tells whether the document is of any format. `is_values` says that it holds a chart's values.
pub(in crate::lint) fn find(root: &Field, is_values: bool, judge: Judge) -> bool {
    if kubernetes::find(root, judge) || cloudformation::find(root, judge) {
        return true;
    }
    // A chart's values may resemble any of these, so none rules out the next.
    ecs::find_payload(root, judge)
        | ansible::find(root, judge)
        | foreign::find(root, is_values, judge)
}
