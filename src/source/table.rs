//! The table that each language has: what the kinds of its grammar's nodes mean.

use std::ops::Range;
use std::sync::OnceLock;

use tree_sitter::Language;

use super::model::Type;
use crate::words::WordList;

pub(super) struct LanguageTable {
    pub grammar: fn() -> Language,
    /// Each role with its kinds of node, which have spaces between them.
    pub roles: &'static [(Role, &'static str)],
    /// The kinds that pass a value on, or end a path, in a way that their role does not tell.
    pub passages: &'static [(Passage, &'static str)],
    /// Each built-in type with its names.
    pub types: &'static [(Type, &'static str)],
    pub line_comment: &'static str,
    /// What opens and what closes each kind of text or comment that may have several lines.
    pub long_quotes: &'static [[&'static str; 2]],
    /// The bodies of here-documents, each from the line break before it.
    pub heredocs: fn(&str) -> Vec<Range<usize>>,
    /// A whole statement of one letter, to stand in for one that does not parse.
    pub placeholder: &'static str,
    /// What makes a file of an `--expr`, before it and after.
    pub around_expression: [&'static str; 2],
    /// The text as the grammar is shown it. Each byte stays where it was.
    pub readable: fn(&str) -> String,
    /// The same as `roles`, by the grammar's numbers.
    pub resolved: OnceLock<Resolved>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    Function,
    Type,
    Enum,
    /// With its callee.
    Call(Child),
    /// A member and its call in one node, with the object and the name.
    Method(Child, Child),
    /// A literal that names its type.
    Construct(Child),
    Operator,
    /// With the object and the name.
    Member(Child, Child),
    Index,
    /// A declaration, with its target and its value.
    Bind(Child, Child),
    Assign(Child, Child),
    /// A loop, with its variable and what it goes through.
    Each(Child, Child),
    /// An increment or a deletion.
    Change,
    Return,
    /// With its subject.
    Branch(Child),
    /// A list or a mapping that is written out.
    Container,
    /// An entry of a mapping, with its key.
    Pair(Child),
    Name,
    /// A name that is no variable, such as a member's.
    Label,
    Text,
    /// An expression inside a text.
    Hole,
    Number,
    Markup,
    Comment,
    Decorator,
    /// An expression that stands alone.
    Statement,
    /// Statements, as in the body of a function.
    Block,
    /// What means the same as one child does, such as brackets or a cast.
    Wrapper(Child),
    /// Several targets, values or types side by side.
    Group,
    /// Brackets whose inside the grammar leaves unparsed, as it does a macro's.
    Tokens,
    /// With the type of its elements.
    ListType(Child),
    GenericType,
    CompoundType,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Passage {
    /// Its last child is under a key. One with no children is both.
    Entry,
    /// It is one of two values, by this condition.
    Choice(Child),
    /// `and` or `or`, where those are no operators.
    Logic,
    /// Each command reads what the one before it wrote.
    Pipe,
    /// A shell's `${size}`, which may cut or replace part of the text.
    Expansion,
    /// What follows it in its block is not reached.
    Exit,
    /// What follows it is reached only if its first child is true.
    Assertion,
    /// It may catch an exception.
    Attempt,
    /// An assignment that declares its variable too, or a statement of such assignments.
    Declaration,
    /// Its variables are those of the code around the function, as after Python's `global`.
    Sharing,
    /// Its children are statements.
    Statements,
    Loop,
    /// One case of a `switch` or a `match`.
    Arm,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Child {
    First,
    Second,
    Last,
    /// The one in this field.
    In(&'static str),
}

pub(super) struct Resolved {
    pub kinds: Vec<(String, Role)>,
    pub passages: Vec<Passage>,
    pub fields: Vec<String>,
}

impl LanguageTable {
    pub fn role(&self, kind: u16) -> Role {
        self.resolved().kinds.get(usize::from(kind)).map_or(Role::Other, |(_, role)| *role)
    }

    pub fn passage(&self, kind: u16) -> Passage {
        self.resolved().passages.get(usize::from(kind)).copied().unwrap_or(Passage::None)
    }

    pub fn resolved(&self) -> &Resolved {
        self.resolved.get_or_init(|| {
            let grammar = (self.grammar)();
            let ids = || 0..grammar.node_kind_count() as u16;
            let name = |id| grammar.node_kind_for_id(id).unwrap_or_default();
            // A keyword may be spelt as a kind is.
            let is_among =
                |id, kinds| grammar.node_kind_is_named(id) && WordList(kinds).contains(name(id));
            let kind = |id| {
                let row = self.roles.iter().find(|(_, kinds)| is_among(id, kinds));
                (name(id).to_owned(), row.map_or(Role::Other, |(role, _)| *role))
            };
            let passage = |id| {
                let row = self.passages.iter().find(|(_, kinds)| is_among(id, kinds));
                row.map_or(Passage::None, |(passage, _)| *passage)
            };
            let field = |id| grammar.field_name_for_id(id).unwrap_or_default().to_owned();
            Resolved {
                kinds: ids().map(kind).collect(),
                passages: ids().map(passage).collect(),
                fields: (0..=grammar.field_count() as u16).map(field).collect(),
            }
        })
    }
}
