//! What a command found out about one handler. The renderers turn this into text.

use std::time::Duration;

use super::change::Row;
use crate::contract::{Grid, Term};
use crate::finding::Finding;

pub(crate) struct Run {
    pub label: String,
    /// The part of the contract that was inferred.
    pub inferred: Vec<Term>,
    /// Empty unless the built-in cases were judged.
    pub grid: Grid,
    pub findings: Vec<Finding>,
    /// Sentences for people.
    pub notes: Vec<String>,
    pub calls: u64,
    pub detail: Detail,
}

/// What only one command, or one way of running it, has to tell.
pub(crate) enum Detail {
    /// `test` on a handler that has no snapshot.
    Judged,
    HeldToSnapshot {
        changed: Vec<Row>,
        /// How many wrong answers the snapshot excuses.
        known_faults: usize,
    },
    Accepted {
        snapshot: String,
        known_faults: usize,
    },
    Compared {
        /// What the older side is.
        before: String,
        rows: Vec<Row>,
    },
    Fuzzed(Fuzzed),
    Benched(Benched),
    /// Nothing was checked, for the reason that its one finding gives.
    Unchecked,
    /// The same for a snapshot that has no handler.
    Orphan,
}

pub(crate) struct Fuzzed {
    pub seed: u64,
    pub elapsed: Duration,
}

pub(crate) struct Benched {
    /// Nanoseconds a call on everyday inputs.
    pub cost: Estimate,
    pub baseline: Option<Baseline>,
    pub growth: Vec<Point>,
}

/// What the base revision cost.
#[derive(Clone, Copy)]
pub(crate) struct Baseline {
    pub cost: Estimate,
    /// Today's cost over that one.
    pub ratio: Estimate,
}

/// A figure, and the share of it by which samples typically stray.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub value: f64,
    pub noise: f64,
}

pub(crate) struct Point {
    pub label: String,
    /// Nanoseconds a call for each side, or `None` if it gave no answer within the budget.
    pub costs: Vec<Option<f64>>,
}
