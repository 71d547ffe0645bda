//! What a command found out about one handler. The renderers turn this into text.

use std::time::Duration;

use super::change::Row;
use super::coverage::Coverage;
use crate::contract::{Grid, Term};
use crate::corpus::Case;
use crate::finding::Finding;
use crate::git::Commit;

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
    /// The error says why there is none.
    pub coverage: Result<Coverage, String>,
}

pub(crate) struct Benched {
    /// Nanoseconds a call on everyday inputs.
    pub cost: Estimate,
    pub baseline: Option<Baseline>,
    pub growth: Vec<Point>,
    /// Under `--since`, the oldest first.
    pub history: Vec<Version>,
}

/// The handler as one commit had it.
pub(crate) struct Version {
    /// `None` for changes that are only in the working tree.
    pub commit: Option<Commit>,
    /// Its cost over the oldest version's.
    pub ratio: Estimate,
    /// Its cost over that of the version before, if it is clearly higher.
    pub slowdown: Option<f64>,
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
    pub case: Case,
    /// Whether its cost tells of growth, and not of a step that every call takes.
    pub is_long: bool,
    /// Nanoseconds a call for each side, or `None` if it gave no answer within the budget.
    pub costs: Vec<Option<f64>>,
}

impl Version {
    pub fn title(&self) -> String {
        self.commit.as_ref().map_or("the working tree".to_owned(), Commit::title)
    }
}

impl Estimate {
    /// Beyond its noise.
    pub fn is_above(self, limit: f64) -> bool {
        self.value * (1.0 - self.noise) > limit
    }
}
