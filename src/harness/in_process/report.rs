//! The public result of a check.

use std::fmt::{self, Display};

use crate::finding::Finding;

/// What a check found. It displays as one paragraph for each finding, worst first.
#[derive(Clone, Debug)]
#[must_use = "a report fails no test until `assert_passed` is called"]
pub struct Report {
    pub(super) findings: Vec<Finding>,
}

impl Report {
    /// Errors and warnings, worst first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether there is no error. There may be warnings.
    pub fn passed(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }

    /// # Panics
    /// With the findings, if one is an error.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed(), "the handler breaks its contract:\n{self}");
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings.iter().try_for_each(|finding| {
            writeln!(
                f,
                "{}[{}]: {}\n  {}",
                finding.severity,
                finding.rule(),
                finding.headline(),
                finding.why
            )
        })
    }
}
