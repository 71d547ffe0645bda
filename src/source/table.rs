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
pub(super) enum Child {
    First,
    Last,
    /// The one in this field.
    In(&'static str),
}

pub(super) struct Resolved {
    pub kinds: Vec<(String, Role)>,
    pub fields: Vec<String>,
}

impl LanguageTable {
    pub fn role(&self, kind: u16) -> Role {
        self.resolved().kinds.get(usize::from(kind)).map_or(Role::Other, |(_, role)| *role)
    }

    pub fn resolved(&self) -> &Resolved {
        self.resolved.get_or_init(|| {
            let grammar = (self.grammar)();
            let kind = |id| {
                let name = grammar.node_kind_for_id(id).unwrap_or_default();
                let row = self.roles.iter().find(|(_, kinds)| WordList(kinds).contains(name));
                // A keyword may be spelt as a kind is.
                let row = row.filter(|_| grammar.node_kind_is_named(id));
                (name.to_owned(), row.map_or(Role::Other, |(role, _)| *role))
            };
            let field = |id| grammar.field_name_for_id(id).unwrap_or_default().to_owned();
            Resolved {
                kinds: (0..grammar.node_kind_count() as u16).map(kind).collect(),
                fields: (0..=grammar.field_count() as u16).map(field).collect(),
            }
        })
    }
}
