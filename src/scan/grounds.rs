//! What the severity of a fault is settled by.

use std::collections::HashSet;

use super::doubt::Doubt;
use super::evidence::Evidence;
use super::manner::Manner;
use crate::contract::{Failure, Outcome, Settled};
use crate::corpus::Case;

/// All that bears on the faults of one handler.
#[derive(Clone, Copy)]
pub(super) struct Grounds<'a> {
    pub contract: &'a Settled,
    pub evidence: &'a Evidence,
    pub manner: &'a Manner,
    pub doubt: Option<&'a Doubt>,
    pub standing: Standing,
    /// What came of each case.
    pub calls: &'a [(Case, Outcome)],
    /// The cases whose wrong answers its snapshot records.
    pub accepted: &'a HashSet<Case>,
    pub neighbours: &'a dyn Neighbours,
}

/// What the other handlers of a scan say about a case of one.
pub(super) trait Neighbours {
    /// Whether its callers keep the case from doing harm.
    fn shield(&self, _: &Case) -> bool {
        false
    }

    /// What is wrong with the answer of a helper that it calls.
    fn failure_of_helper(&self, _: &Case) -> Option<&Failure> {
        None
    }
}

/// For a handler that is looked at by itself.
pub(super) struct Alone;

impl Neighbours for Alone {}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    /// Nobody has stated its contract.
    Inferred,
    Stated,
    /// The faults are those that are new since the base.
    Regressed,
}
