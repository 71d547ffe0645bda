//! Hands a file of HCL to the formats that it may be of.

use super::scope::Scope;
use super::{declared, nomad, terraform};
use crate::document::Node;
use crate::lint::field::{Field, Platform};
use crate::lint::found::Judge;

/// Tells whether the file is of any format.
pub(in crate::lint) fn find_in_hcl(root: Node, scope: Scope, judge: Judge) -> bool {
    declared::find_declared(&Field::root(root, Platform::Kubernetes), None, scope, judge)
        | terraform::find(&Field::root(root, Platform::Terraform), scope, false, judge)
        | nomad::find(&Field::root(root, Platform::Nomad), judge)
}

/// The same for a file of a Terraform module, with the inputs of one call.
pub(in crate::lint) fn find_in_called(root: Node, scope: Scope, judge: Judge) -> bool {
    terraform::find(&Field::root(root, Platform::Terraform), scope, true, judge)
}
