//! Hands a file of HCL to the formats that it may be of.

use super::scope::Scope;
use super::{declared, nomad, terraform};
use crate::document::Node;
use crate::lint::field::{Doubt, Field, Platform};
use crate::lint::found::Judge;

/// Tells whether the file is of any format.
pub(in crate::lint) fn find_in_hcl(root: Node, scope: Scope, judge: Judge) -> bool {
    declared::find_declared(&Field::root(root, Platform::Kubernetes), None, scope, judge)
        | terraform::find(&Field::root(root, Platform::Terraform), scope, false, judge)
        | nomad::find(&Field::root(root, Platform::Nomad), judge)
}

/// The same for a file of a Terraform module, with the inputs of one call. `is_counted` if that
/// call may not be made.
pub(in crate::lint) fn find_in_called(
    root: Node,
    scope: Scope,
    is_counted: bool,
    judge: Judge,
) -> bool {
    let root = Field::root(root, Platform::Terraform);
    let root = if is_counted { root.doubted(Doubt::Counted) } else { root };
    terraform::find(&root, scope, true, judge)
}
