//! Puts a value of one document into another.

use std::ops::Range;

use super::node::Node;
use super::tape::{Builder, Shape, Standing};

impl Builder<'_> {
    /// `placed` gives the bytes in this source for those in the node's own.
    pub(super) fn copy(&mut self, node: Node, placed: &dyn Fn(Range<usize>) -> Range<usize>) {
        let span = placed(node.span());
        match node.shape() {
            // An alias may stand for very much, and is not worth it here.
            _ if node.standing() == Standing::Anchored => return self.unknown(span),
            Shape::Scalar(style) => {
                self.scalar(span, node.text().unwrap_or_default(), style).tagged(node.tag());
                return;
            }
            Shape::List => self.open_list(span.start),
            Shape::Map => self.open_map(span.start),
        };
        let written = node.entries().filter(|entry| entry.merges == 0);
        node.items()
            .chain(written.flat_map(|it| [it.key, it.value]))
            .for_each(|it| self.copy(it, placed));
        self.close(span.end);
    }
}
