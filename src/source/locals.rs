//! The names that hide a file's own, each with the stretch of source in which it does.

use std::collections::HashMap;
use std::ops::Range;

use super::tree::Node;

#[derive(Default)]
pub(super) struct Locals<'a>(HashMap<&'a str, Vec<Range<usize>>>);

impl<'a> Locals<'a> {
    pub fn declare(&mut self, name: Node<'a>, visible: Range<usize>) {
        self.0.entry(name.text()).or_default().extend([name.span(), visible]);
    }

    pub fn has(&self, name: Node) -> bool {
        self.has_at(name.text(), name.start())
    }

    pub fn has_at(&self, name: &str, at: usize) -> bool {
        self.0.get(name).is_some_and(|spans| spans.iter().any(|span| span.contains(&at)))
    }
}
