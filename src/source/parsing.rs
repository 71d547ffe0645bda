//! Makes a tree of a text.

use std::sync::Arc;

use super::gaps::Mending;
use super::grammar::{DEEPEST_NESTING, GrammarRun, has_fault};
use super::table::LanguageTable;
use super::tree::{NodeEntry, Tree};

/// The byte at which the code is nested too deeply.
pub(super) struct TooDeep(pub usize);

pub(super) fn parse(text: Arc<str>, table: &'static LanguageTable) -> Result<Tree, TooDeep> {
    let readable = (table.readable)(&text);
    let mut entries = GrammarRun::new(table).nodes_of(&readable);
    let mut gaps = Vec::new();
    if has_fault(&entries) {
        (entries, gaps) = Mending::new(&readable, table).mend(&text, &entries);
    }
    link(&mut entries, &text)?;
    // Statements that parse apart may still not fit together.
    gaps.extend(entries.iter().filter(|entry| entry.is_faulty).map(|entry| entry.span.clone()));
    gaps.sort_by_key(|gap| gap.start);
    gaps.dedup_by(|inner, outer| inner.start <= outer.end);
    Ok(Tree { text, table, entries, gaps })
}

/// Gives each node its parent and its end, and makes it span all its children.
fn link(entries: &mut [NodeEntry], text: &str) -> Result<(), TooDeep> {
    let mut open: Vec<u32> = Vec::new();
    for (index, entry) in (0..).zip(entries.iter_mut()) {
        entry.span =
            text.floor_char_boundary(entry.span.start)..text.ceil_char_boundary(entry.span.end);
        if entry.depth > DEEPEST_NESTING {
            return Err(TooDeep(entry.span.start));
        }
        open.truncate(entry.depth as usize);
        (entry.parent, entry.end) = (open.last().copied().unwrap_or(0), index + 1);
        open.push(index);
    }
    for index in (1..entries.len()).rev() {
        let child = entries[index].clone();
        let parent = &mut entries[child.parent as usize];
        parent.end = parent.end.max(child.end);
        parent.span.end = parent.span.end.max(child.span.end);
    }
    Ok(())
}
