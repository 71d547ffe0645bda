//! The rewrites that put one name or literal in the place of another.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::extent::Extent;
use super::factor::value_of;
use super::nodes::{arguments, callee, operation};
use super::rewrite::Rewrite;
use crate::edit::Edit;
use crate::source::syntax::Syntax;
use crate::source::table::Role;
use crate::source::tree::Node;

impl Extent {
    /// Within a class, Python takes `__NAME` for `_Class__NAME`, and so misses a module's constant.
    pub fn unmangled(&self) -> Option<Rewrite> {
        let is_mangled = |it: &Node| {
            it.is_variable()
                && it.text().starts_with("__")
                && !it.text().ends_with("__")
                && it.ancestors().any(|outer| outer.role() == Role::Type)
        };
        let used = self.nodes().find(is_mangled).filter(|_| self.syntax() == Syntax::Python)?;
        let names = || self.file.root().descendants().filter(|it| it.is_variable());
        let others = names().filter(|it| it.text() == used.text() && *it != used);
        let is_free = names().all(|it| it.text() != &used.text()[1..]);
        let shortened = |it: Node| Edit::new(it.start()..it.start() + 1, "");
        self.rewrite([used].into_iter().chain(others).map(shortened).collect()).filter(|_| is_free)
    }

    /// Puts 1024 for each 1000, or the reverse.
    pub fn rebased(&self) -> Vec<Rewrite> {
        let swapped = |[old, new]: [&str; 2]| {
            let is_base =
                |it: &Node| it.role() == Role::Number && value_of(*it) == old.parse().ok();
            let swap = |it: Node| Edit::new(it.span(), it.text().replace(old, new));
            self.rewrite(self.nodes().filter(is_base).map(swap).collect())
        };
        [["1000", "1024"], ["1024", "1000"]].into_iter().filter_map(swapped).collect()
    }

    /// Makes each suffix that it writes a binary one, or each a decimal one.
    pub fn respelt(&self) -> Vec<Rewrite> {
        static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?:^["'`]|\}|%[.0-9]*[dfsv])( ?([kKMGTP])i?[Bb]?)["'`]$"#)
                .expect("a valid pattern")
        });
        let respelt = |is_binary: bool| {
            let edit = |text: Node| {
                let found = SUFFIX.captures(text.text())?;
                let (old, letter) = (found.get(1)?, found[2].to_uppercase());
                let new = if is_binary { letter + "i" } else { letter.replace('K', "k") };
                Some(Edit::new(text.start() + old.start()..text.start() + old.end(), new))
            };
            self.rewrite(
                self.nodes().filter(|it| it.role() == Role::Text).filter_map(edit).collect(),
            )
        };
        [true, false].into_iter().filter_map(respelt).collect()
    }

    /// Reads and multiplies in 64 bits, where Go or Java has 32.
    pub fn lengthened(&self) -> Option<Rewrite> {
        let mut edits = Vec::new();
        for node in self.nodes() {
            match (callee(node), &arguments(node)[..]) {
                (Some("strconv.ParseInt" | "strconv.ParseUint"), [_, _, bits])
                    if bits.text() == "32" =>
                {
                    edits.push(Edit::new(bits.span(), "64"));
                }
                (Some(name @ "Integer.parseInt"), _) => {
                    edits
                        .push(Edit::new(node.start()..node.start() + name.len(), "Long.parseLong"));
                    let written =
                        node.parent().parent().field("type").filter(|it| it.text() == "int");
                    edits.extend(written.map(|it| Edit::new(it.span(), "long")));
                }
                _ => {}
            }
            let is_int =
                |it: &Node| it.is("decimal_integer_literal") && !it.text().ends_with(['l', 'L']);
            let first = operation(node, &["*", "<<"]).map(|(_, left, _)| left).filter(is_int);
            edits.extend(first.map(|it| Edit::insertion(it.end(), "L")));
        }
        self.rewrite(edits)
    }
}
