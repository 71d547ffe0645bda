//! Which of a handler's branches the fuzzer's inputs have reached.

use std::collections::BTreeSet;

pub(crate) struct Coverage {
    pub branches: Vec<Branch>,
    /// The functions that they are in.
    pub listings: Vec<Listing>,
}

pub(crate) struct Branch {
    pub file: String,
    pub line: usize,
    pub is_reached: bool,
}

pub(crate) struct Listing {
    pub file: String,
    pub first_line: usize,
    pub lines: Vec<String>,
}

impl Coverage {
    pub fn reached(&self) -> usize {
        self.branches.iter().filter(|branch| branch.is_reached).count()
    }

    /// Each file and line once, in order.
    pub fn unreached(&self) -> BTreeSet<(&str, usize)> {
        let unreached = self.branches.iter().filter(|branch| !branch.is_reached);
        unreached.map(|branch| (branch.file.as_str(), branch.line)).collect()
    }
}
