//! Runs a language's grammar, and lays its tree out as a list.

use tree_sitter::Parser;

use super::table::LanguageTable;
use super::tree::NodeEntry;

/// Each operator of a chain such as `a + b + c` is a level.
pub(super) const DEEPEST_NESTING: u32 = 1000;

pub(super) struct GrammarRun(Parser);

impl GrammarRun {
    pub fn new(table: &LanguageTable) -> Self {
        let mut parser = Parser::new();
        parser.set_language(&(table.grammar)()).expect("the grammars suit this tree-sitter");
        Self(parser)
    }

    /// The nodes of a text, with their depths and as yet without their parents.
    pub fn nodes_of(&mut self, text: &str) -> Vec<NodeEntry> {
        // Go's grammar wants the last declaration ended.
        let tree = self.0.parse(format!("{text}\n"), None).expect("the parser has a language");
        let mut cursor = tree.walk();
        let mut entries = Vec::new();
        let mut depth = 0;
        loop {
            let node = cursor.node();
            let field = cursor.field_id().map_or(0, u16::from);
            let goes_in = depth <= DEEPEST_NESTING && cursor.goto_first_child();
            entries.push(NodeEntry {
                kind: node.kind_id(),
                field,
                is_named: node.is_named(),
                is_faulty: node.is_error() || (!goes_in && node.has_error()),
                span: node.byte_range(),
                depth,
                ..NodeEntry::default()
            });
            if goes_in {
                depth += 1;
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    // A token that is missing may be one that has no node.
                    entries[0].is_faulty =
                        tree.root_node().has_error() && !has_fault(&entries[1..]);
                    return entries;
                }
                depth -= 1;
            }
        }
    }
}

pub(super) fn has_fault(entries: &[NodeEntry]) -> bool {
    entries.iter().any(|entry| entry.is_faulty)
}
