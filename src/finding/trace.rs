//! Where a handler's inputs come from and its answers go, as a report shows it.

use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Trace {
    pub sources: Vec<Waypoint>,
    pub sinks: Vec<Waypoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Waypoint {
    pub file: String,
    pub line: usize,
    /// As in `a pod's resources`.
    pub what: String,
}
