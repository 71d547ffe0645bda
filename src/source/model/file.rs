//! The model of one file, and the part of it that lies in some stretch of the source.

use std::collections::HashSet;
use std::ops::Range;

use super::expr::{Access, Expr, Literal, Root, Route};
use super::function::Function;
use crate::vocabulary::MUTATORS;

pub(crate) type Span = Range<usize>;

/// Each list is in the order of the source.
#[derive(Default)]
pub(crate) struct Model {
    pub functions: Vec<Function>,
    pub scopes: Vec<Scope>,
    pub types: Vec<TypeDefinition>,
    pub bindings: Vec<Binding>,
    pub calls: Vec<CallSite>,
    pub branches: Vec<Branch>,
    pub checks: Vec<Check>,
    /// The statements that may catch an exception.
    pub attempts: Vec<Span>,
    pub constants: Vec<Constant>,
    pub mentions: Vec<Mention>,
    /// With Python's documentation strings.
    pub comments: Vec<Span>,
    pub markup: Vec<Span>,
    /// The statements that the grammar cannot parse.
    pub gaps: Vec<Span>,
    /// Those, and what is nested too deeply to be read.
    pub unread: Vec<Span>,
}

/// Any function, even one that is nested or has no name.
#[derive(Default)]
pub(crate) struct Scope {
    pub span: Span,
    pub parent: Option<usize>,
    /// With the classes that it is in, joined by dots.
    pub name: Option<String>,
    /// The name by which a call knows it.
    pub own_name: Option<String>,
    /// Whether no code outside its file, package or function can name it.
    pub is_private: bool,
    /// Each is a name, or a pattern that takes the argument apart.
    pub parameters: Vec<Expr>,
    pub returned: Vec<Expr>,
    pub first_return_at: Option<usize>,
    /// The names in its decorators.
    pub decorators: Vec<String>,
}

pub(crate) struct TypeDefinition {
    pub span: Span,
    pub name: String,
    pub is_enum: bool,
    pub has_body: bool,
}

/// A declaration, an assignment, or the variable of a loop with what that goes through.
pub(crate) struct Binding {
    pub span: Span,
    pub target: Expr,
    pub value: Expr,
    /// Whether it is in one of the model's functions.
    pub is_local: bool,
    pub setting: Setting,
}

/// How a binding sets its variable.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Setting {
    Constant,
    /// It makes a variable of the function that it is in.
    Declared,
    /// Its span is that of a loop, inside which its variable has no other value.
    Looped,
    /// The variable is declared elsewhere, or nowhere.
    Assigned,
}

/// An operator is a call too, of a name such as `<<`.
pub(crate) struct CallSite {
    pub span: Span,
    pub callee: Expr,
    pub arguments: Vec<Expr>,
    /// Whether it comes straight after a `!`.
    pub is_negated: bool,
    pub is_local: bool,
}

/// An `if` or a `switch`, with all its arms.
pub(crate) struct Branch {
    pub span: Span,
    pub subject: Expr,
}

/// A condition, and a stretch of code that is reached only if it is true.
pub(crate) struct Check {
    pub condition: Span,
    pub guarded: Span,
    /// Whether the other way ends in an exception or an exit, and not in a return or a branch.
    pub fails_otherwise: bool,
}

pub(crate) struct Constant {
    pub at: usize,
    pub literal: Literal,
}

/// A name with the members that follow it, as in `math.floor`.
pub(crate) struct Mention {
    pub at: usize,
    /// `None` where the members are those of a call's result, or are keys.
    pub root: Option<String>,
    pub members: Vec<String>,
}

/// All that starts in some stretch of a file, such as a function.
#[derive(Clone, Copy)]
pub(crate) struct Code<'a> {
    pub model: &'a Model,
    pub bindings: &'a [Binding],
    pub calls: &'a [CallSite],
    pub branches: &'a [Branch],
    pub constants: &'a [Constant],
    pub mentions: &'a [Mention],
    pub comments: &'a [Span],
    pub markup: &'a [Span],
    pub gaps: &'a [Span],
}

impl Model {
    pub fn within(&self, span: &Span) -> Code<'_> {
        Code {
            model: self,
            bindings: starting_in(span, &self.bindings, |binding| binding.span.start),
            calls: starting_in(span, &self.calls, |call| call.span.start),
            branches: starting_in(span, &self.branches, |branch| branch.span.start),
            constants: starting_in(span, &self.constants, |constant| constant.at),
            mentions: starting_in(span, &self.mentions, |mention| mention.at),
            comments: starting_in(span, &self.comments, |comment| comment.start),
            markup: starting_in(span, &self.markup, |markup| markup.start),
            gaps: starting_in(span, &self.gaps, |gap| gap.start),
        }
    }

    pub fn whole(&self) -> Code<'_> {
        self.within(&(0..usize::MAX))
    }

    /// Whether a name is in code of which only the words are known.
    pub fn is_unread(&self, name: &str) -> bool {
        self.unread.iter().any(|span| self.within(span).names().any(|own| own == name))
    }

    /// The innermost scope that a byte is in.
    pub fn scope_at(&self, at: usize) -> Option<usize> {
        let last = self.scopes.partition_point(|scope| scope.span.start <= at).checked_sub(1);
        self.scopes_around(last).find(|scope| self.scopes[*scope].span.contains(&at))
    }

    /// A scope, and those that it is in.
    pub fn scopes_around(&self, scope: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(scope, |inner| self.scopes[*inner].parent)
    }

    /// Each constant, variable, field or enum that outlasts a call and holds no function, with
    /// a statement that fills it.
    pub fn tables(&self) -> Vec<(&str, &Span)> {
        let holds_function = |span| {
            let inner = starting_in(span, &self.functions, |function| function.span.start);
            inner.first().is_some_and(|function| !function.parameters.is_empty())
        };
        let set = self.bindings.iter().map(|it| (it.target.names(), &it.span, it.is_local));
        // As in `FACTORS.put("Mi", 1 << 20)`.
        let filling = self
            .calls
            .iter()
            .filter(|call| call.name().is_some_and(|name| MUTATORS.contains(name)));
        let called_on = filling.map(|call| {
            let mut receiver = call.callee.names();
            receiver.pop();
            (receiver, &call.span, call.is_local)
        });
        let mut tables = Vec::new();
        for (names, span, is_local) in set.chain(called_on) {
            match names[..] {
                _ if holds_function(span) => {}
                // A constructor may set up a table.
                ["self" | "this" | "cls", name, ..] => tables.push((name, span)),
                [.., name] if !is_local => tables.push((name, span)),
                _ => {}
            }
        }
        let enums = self.types.iter().filter(|definition| definition.is_enum);
        tables.extend(enums.map(|definition| (definition.name.as_str(), &definition.span)));
        tables
    }

    /// The variables and the literals that go into some values, through any call.
    pub fn origins<'a>(
        &'a self,
        values: impl IntoIterator<Item = &'a Expr>,
    ) -> (Vec<&'a str>, Vec<&'a Literal>) {
        let mut variables = Vec::new();
        let mut literals = Vec::new();
        let mut pending = Vec::from_iter(values);
        while let Some(value) = pending.pop() {
            match value {
                Expr::Literal(literal) => literals.push(literal),
                Expr::Filled(literal, parts) => {
                    literals.push(literal);
                    pending.extend(parts);
                }
                Expr::Other(_) | Expr::Keyed(..) | Expr::Function(_) => {
                    pending.extend(value.parts());
                }
                Expr::Call(place) => pending.extend(self.calls[*place].operands()),
                Expr::Path(Route { root, steps }) => {
                    match root {
                        Root::Name(name) => variables.push(name.as_str()),
                        Root::Value(value) => pending.push(value),
                    }
                    for step in steps {
                        if let Access::Element(key) = step {
                            pending.push(key);
                        }
                    }
                }
            }
        }
        (variables, literals)
    }

    /// Puts in order what was added as it was finished.
    pub(in crate::source) fn sort(&mut self) {
        self.functions.sort_by_key(|function| function.span.start);
        self.bindings.sort_by_key(|binding| binding.span.start);
        self.branches.sort_by_key(|branch| branch.span.start);
        self.constants.sort_by_key(|constant| constant.at);
        self.mentions.sort_by_key(|mention| mention.at);
        self.comments.sort_by_key(|comment| comment.start);
    }
}

impl<'a> Code<'a> {
    /// Each as often as it comes, members too.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.mentions.iter().flat_map(Mention::names)
    }

    /// Whether it has a text as a literal of its own.
    pub fn quotes(self, text: &str) -> bool {
        self.constants.iter().any(|constant| constant.literal.text() == text)
    }

    /// Some variables, and all those whose values are made from them.
    pub fn derived_from(self, variables: impl Iterator<Item = &'a str>) -> HashSet<&'a str> {
        let mut derived: HashSet<&str> = variables.collect();
        for binding in self.bindings {
            if self.model.origins([&binding.value]).0.iter().any(|name| derived.contains(name)) {
                derived.extend(self.model.origins([&binding.target]).0);
            }
        }
        derived
    }
}

impl CallSite {
    pub fn name(&self) -> Option<&str> {
        self.callee.names().pop()
    }

    /// What a method is called on.
    pub fn receiver(&self) -> Option<Expr> {
        let Expr::Path(Route { root, steps }) = &self.callee else { return None };
        Some(match (root, steps.split_last()?.1) {
            (Root::Value(value), []) => (**value).clone(),
            (root, outer) => Expr::Path(Route { root: root.clone(), steps: outer.to_vec() }),
        })
    }

    /// Its arguments, and its callee, which has any receiver in it.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        self.arguments.iter().chain([&self.callee])
    }
}

impl Mention {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.root.iter().chain(&self.members).map(String::as_str)
    }
}

fn starting_in<'a, T>(span: &Span, all: &'a [T], start: fn(&T) -> usize) -> &'a [T] {
    let rest = &all[all.partition_point(|item| start(item) < span.start)..];
    &rest[..rest.partition_point(|item| start(item) < span.end)]
}
