//! A source file as lifting sees it: parts that provide things and need things.

use std::mem;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::chain::names_in_head;
use super::file::SourceFile;
use super::loose;
use super::model::Model;
use super::table::Role;
use super::tree::Node;
use crate::edit::Edit;
use crate::vocabulary::REFLECTORS;

/// Something that code may need. A scope is a file, or in Go and Rust a package or a module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// A scope, read and lifted, with whatever is always kept in it.
    Scope(PathBuf),
    /// A name as a scope's own code sees it.
    Name(PathBuf, String),
    /// A name as other scopes see it.
    Export(PathBuf, String),
    /// All that a scope defines, for code that picks from it at run time.
    Everything(PathBuf),
    /// Whatever may set any of a scope's names at run time, as `globals().update(...)` does.
    AnyName(PathBuf),
    /// Every field and method of this name, in any type that is kept.
    Member(String),
    /// All of them, for code that picks one at run time.
    EveryMember,
    /// The same for the class of this name, or of the instance that has it.
    MembersOf(String),
    /// A variable of a constructor whose statements are parts.
    Local(String),
    /// The whole construction of the types of this name.
    Constructed(String),
    /// The inside of the kept part that starts at this byte of a file.
    Inside(PathBuf, usize),
    /// A package from outside the repository.
    Package(String),
    /// Whatever fills a variable of this name from afar, or calls a function of this name that
    /// fills something needed. It has no scope, since a name may pass through several.
    Filler(String),
    /// The loading of a file that thereby changes something which is needed.
    Effect(PathBuf),
}

/// A stretch of source that is kept or dropped whole, but for the parts inside it.
#[derive(Default)]
pub(super) struct Part {
    pub span: Range<usize>,
    /// It is kept if one of these is needed,
    pub provides: Vec<Key>,
    /// and all of these are.
    pub only_with: Vec<Key>,
    pub needs: Vec<Key>,
    /// Made if it is kept.
    pub edits: Vec<Edit>,
    /// The same, unless all their keys are needed anyway. Any edit inside one goes with it.
    pub cuts: Vec<(Edit, Vec<Key>)>,
    /// What stands in its place if it is dropped, where the file's own filler will not do.
    pub filler: Option<&'static str>,
    /// Said if it is kept.
    pub remark: Option<Remark>,
}

pub(super) enum Remark {
    /// An answer might differ, for this reason.
    Doubt(String),
    /// An answer would differ, unless that is needed too.
    Objection { why: String, unless: Key },
}

pub(super) struct Outline {
    pub file: Arc<SourceFile>,
    pub parts: Vec<Part>,
    /// What stands in the place of a dropped part.
    pub filler: &'static str,
    /// Whatever is needed of the first scope is also looked for in the second.
    pub forwards: Vec<(PathBuf, PathBuf)>,
    /// The files that are loaded with this one, and so may fill its tables.
    pub imports: Vec<PathBuf>,
}

impl Key {
    pub fn name(scope: &Path, name: &str) -> Self {
        Self::Name(scope.to_owned(), name.to_owned())
    }

    pub fn export(scope: &Path, name: &str) -> Self {
        Self::Export(scope.to_owned(), name.to_owned())
    }

    pub fn member(name: &str) -> Self {
        Self::Member(name.to_owned())
    }

    pub fn filler(name: &str) -> Self {
        Self::Filler(name.to_owned())
    }

    pub fn constructed(name: &str) -> Self {
        Self::Constructed(name.to_owned())
    }

    /// What a name such as `attrgetter` picks at run time. Empty for most names.
    pub fn picked_by(name: Node) -> Vec<Self> {
        if !REFLECTORS.contains(name.text()) {
            return Vec::new();
        }
        let call = name.ancestors().take(2).find(|outer| outer.is_call());
        let arguments: Vec<Node> =
            call.into_iter().flat_map(|call| call.within("arguments")).collect();
        let is_literal =
            |argument: &Node| argument.role() == Role::Text && !argument.text().contains('{');
        if arguments.is_empty() || !arguments.iter().all(is_literal) {
            return vec![Self::EveryMember];
        }
        arguments
            .iter()
            .flat_map(|text| text.text().split(['.', '"', '\'', '`']))
            .map(Self::member)
            .collect()
    }

    /// What a statement may provide if it does not parse, as `key` makes that of a name.
    pub fn of_unparsed(statement: Node, key: impl Fn(&str) -> Self) -> Vec<Self> {
        names_in_head(statement).into_iter().map(|name| key(name.text())).collect()
    }

    /// The scope that must be read to find it.
    pub fn scope(&self) -> Option<&Path> {
        match self {
            Self::Scope(scope)
            | Self::Name(scope, _)
            | Self::Export(scope, _)
            | Self::Everything(scope) => Some(scope),
            _ => None,
        }
    }
}

impl Part {
    /// One that is dropped, unless it is given something to provide.
    pub fn at(span: Range<usize>) -> Self {
        Self { span, ..Self::default() }
    }

    /// One with no source of its own, by which each of some needs brings others.
    pub fn link(provides: Vec<Key>, needs: Vec<Key>) -> Self {
        Self { provides, needs, ..Self::default() }
    }

    /// A text that is put in if it is needed, such as one name out of a longer import.
    pub fn insertion(at: usize, text: String, provides: Vec<Key>, needs: Vec<Key>) -> Self {
        Self { span: at..at, edits: vec![Edit::insertion(at, text)], ..Self::link(provides, needs) }
    }

    pub fn edit(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.edits.push(Edit::new(span, text));
    }

    /// An edit that leaves the lines after the node where they were.
    pub fn replace(&mut self, node: Node, text: &str) {
        self.edit(node.span(), text.to_owned() + &line_breaks(node.text()));
    }

    pub fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.edit(at..at, text);
    }
}

impl Outline {
    /// The tree of a statement that does not parse may lack any of its names, so its part needs them
    /// all. `resolve` gives the keys for a dotted name.
    pub fn with_needs_of_gaps(mut self, resolve: impl Fn(&[&str]) -> Vec<Key>) -> Self {
        let gaps = self.file.gaps();
        // Each gap goes to the innermost part around it.
        let mut places = Vec::from_iter(0..self.parts.len());
        let mut is_taken = vec![false; gaps.len()];
        places.sort_by_key(|place| self.parts[*place].span.len());
        for place in places {
            let part = &mut self.parts[place];
            let mut loosely = Model::default();
            let first_from = |at| gaps.partition_point(|gap| gap.start < at);
            for gap in first_from(part.span.start)..first_from(part.span.end) {
                if !mem::replace(&mut is_taken[gap], true) {
                    loose::read(&self.file.text[gaps[gap].clone()], 0, &mut loosely);
                }
            }
            for mention in &loosely.mentions {
                part.needs.extend(resolve(&Vec::from_iter(mention.names())));
                part.needs.extend(mention.names().map(Key::member));
            }
        }
        self
    }

    pub fn new(file: Arc<SourceFile>, parts: Vec<Part>, filler: &'static str) -> Self {
        Self { file, parts, filler, forwards: Vec::new(), imports: Vec::new() }
    }
}

pub(super) fn line_breaks(text: &str) -> String {
    "\n".repeat(text.matches('\n').count())
}
