//! The names that hide a file's own, each with the stretch of source in which it does.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::tree::Node;

/// Each name with the start and the end of its stretches, which do not overlap.
#[derive(Default)]
pub(super) struct Locals<'a>(HashMap<&'a str, BTreeMap<usize, usize>>);

impl<'a> Locals<'a> {
    pub fn declare(&mut self, name: Node<'a>, visible: Range<usize>) {
        let stretches = self.0.entry(name.text()).or_default();
        for Range { mut start, mut end } in [name.span(), visible] {
            while let Some((&from, &to)) =
                stretches.range(..=end).next_back().filter(|(_, to)| **to >= start)
            {
                stretches.remove(&from);
                (start, end) = (start.min(from), end.max(to));
            }
            stretches.insert(start, end);
        }
    }

    pub fn has(&self, name: Node) -> bool {
        self.has_at(name.text(), name.start())
    }

    pub fn has_at(&self, name: &str, at: usize) -> bool {
        let last_before = self.0.get(name).and_then(|stretches| stretches.range(..=at).next_back());
        last_before.is_some_and(|(_, end)| at < *end)
    }
}
