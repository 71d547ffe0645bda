//! The variables of one function, and which statements may have set each by the time it is read.

use std::collections::HashMap;

use super::nodes::{
    bare, called, contains, fork_between, function_around, is_construct, is_statement, statement_of,
};
use crate::source::chain::names_to;
use crate::source::model::Span;
use crate::source::setting;
use crate::source::table::{Passage, Role};
use crate::source::tree::Node;
use crate::vocabulary::MUTATORS;

pub(super) struct Variables<'a> {
    /// The outermost function, or a file for the statements that are in none.
    pub root: Node<'a>,
    /// In the order of the source.
    pub setters: Vec<Setter<'a>>,
    by_name: HashMap<&'a str, Vec<usize>>,
    /// Where each variable is first changed in place, as by `append`.
    changes: HashMap<&'a str, usize>,
}

#[derive(Clone)]
pub(super) struct Setter<'a> {
    pub name: Node<'a>,
    /// The declaration, the assignment, the loop, or the function that has the parameter.
    pub binding: Node<'a>,
    pub value: Option<Node<'a>>,
    pub manner: Manner,
    /// Where its value can be read.
    pub visible: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Parameter,
    Declared,
    Assigned,
}

impl<'a> Variables<'a> {
    pub fn around(node: Node<'a>) -> Self {
        let outermost = node.ancestors().filter(|outer| outer.role() == Role::Function).last();
        let root = outermost.or(node.ancestors().last()).unwrap_or(node);
        let mut own =
            Self { root, setters: Vec::new(), by_name: HashMap::new(), changes: HashMap::new() };
        root.descendants().for_each(|inner| own.read(inner));
        own
    }

    /// The places of those that may have set what a name reads, the latest first. None for a name
    /// of the file's own.
    pub fn reaching(&self, name: Node) -> Vec<usize> {
        let mut found = Vec::new();
        for place in self.visible_at(name) {
            let setter = &self.setters[place];
            if setter.manner == Manner::Assigned && fork_between(setter.binding, name).is_some() {
                continue;
            }
            found.push(place);
            let is_certain = contains(statement_of(setter.binding).parent(), name);
            if setter.manner != Manner::Assigned || is_certain {
                break;
            }
        }
        found
    }

    pub fn declaration_of(&self, name: Node) -> Option<&Setter<'a>> {
        let mut setters = self.visible_at(name).map(|place| &self.setters[place]);
        setters.find(|setter| setter.manner != Manner::Assigned)
    }

    pub fn named(&self, name: &str) -> impl DoubleEndedIterator<Item = (usize, &Setter<'a>)> {
        self.by_name.get(name).into_iter().flatten().map(|place| (*place, &self.setters[*place]))
    }

    pub fn is_changed_before(&self, name: Node) -> bool {
        self.changes.get(name.text()).is_some_and(|at| *at < name.start())
    }

    /// Whether a node is a variable whose value is read there.
    pub fn is_read(&self, node: Node) -> bool {
        let is_set = |(_, setter): (_, &Setter)| setter.name == node && !setter.is_compound();
        let is_keyword = node.parent().is("keyword_argument") && node.field_name() == "name";
        node.is_variable() && !is_keyword && !self.named(node.text()).any(is_set)
    }

    fn visible_at(&self, name: Node) -> impl Iterator<Item = usize> {
        let (at, latest_first) = (name.start(), self.named(name.text()).rev());
        latest_first.filter(move |(_, it)| it.visible.contains(&at)).map(|(place, _)| place)
    }

    fn read(&mut self, node: Node<'a>) {
        match node.role() {
            Role::Function => self.read_function(node),
            Role::Each(target, value) => {
                let whole = if node.passage() == Passage::Loop { node } else { node.parent() };
                self.add(node.part(target), node, node.part(value), Manner::Declared, whole.span());
            }
            Role::Bind(target, value) | Role::Assign(target, value) => {
                let is_of_function = matches!(node.role(), Role::Assign(..))
                    || node.is_any(&["named_expression", "as_pattern"]);
                let statement = statement_of(node);
                let (manner, around) = match () {
                    () if is_of_function => {
                        (Manner::Assigned, function_around(node).unwrap_or(self.root))
                    }
                    () if is_construct(statement) => (Manner::Declared, statement),
                    () => (Manner::Declared, statement.parent()),
                };
                let visible = node.end()..around.end() + 1;
                self.add(node.part(target), node, node.part(value), manner, visible);
            }
            _ if node.is("match_arm") => {
                let subject = node.parent().parent().field("value");
                self.add(node.field("pattern"), node, subject, Manner::Declared, node.span());
            }
            _ => {
                let call = called(node).filter(|call| MUTATORS.contains(call.name));
                self.note_change(call.and_then(|call| call.receiver));
            }
        }
    }

    fn read_function(&mut self, function: Node<'a>) {
        for field in ["receiver", "parameters", "parameter"] {
            self.add(function.field(field), function, None, Manner::Parameter, function.span());
        }
        if is_statement(function) && function_around(function).is_some() {
            let visible = function.parent().span();
            self.add(function.field("name"), function, Some(function), Manner::Declared, visible);
        }
    }

    fn add(
        &mut self,
        target: Option<Node<'a>>,
        binding: Node<'a>,
        value: Option<Node<'a>>,
        manner: Manner,
        visible: Span,
    ) {
        let Some(target) = target else { return };
        target.walk(|node| {
            if matches!(node.role(), Role::Member(..) | Role::Index) {
                self.note_change(Some(node));
                return false;
            }
            let is_type_or_default = node != target
                && matches!(node.field_name(), "type" | "right" | "value")
                && !node.parent().is("pair_pattern");
            if node.role() == Role::Name && !is_type_or_default && node.text() != "_" {
                self.by_name.entry(node.text()).or_default().push(self.setters.len());
                self.setters.push(Setter {
                    name: node,
                    binding,
                    value,
                    manner,
                    visible: visible.clone(),
                });
            }
            !is_type_or_default
        });
    }

    fn note_change(&mut self, path: Option<Node<'a>>) {
        if let Some((path, name)) = path.and_then(|it| Some((it, *names_to(it).first()?))) {
            self.changes.entry(name).or_insert(path.start());
        }
    }
}

impl Setter<'_> {
    /// As `size *= 1024` is.
    pub fn is_compound(&self) -> bool {
        setting::compound_operator(self.binding).is_some()
    }

    /// Whether the new value is made of the old one.
    pub fn reads_itself(&self) -> bool {
        let is_it = |node: Node| node.is_variable() && node.text() == self.name.text();
        self.is_compound() || self.value.is_some_and(|value| value.descendants().any(is_it))
    }

    /// Whether it gets the whole value, or in Go the first of a call's results.
    pub fn takes_whole(&self) -> bool {
        let (Role::Bind(target, _) | Role::Assign(target, _)) = self.binding.role() else {
            return false;
        };
        let is_first_result = self.name.parent().is("expression_list")
            && self.name.previous_token().is_none()
            && self.value.is_some_and(|value| bare(value).is_call());
        self.binding.part(target).map(bare) == Some(self.name) || is_first_result
    }

    /// As `err` is in Go's `size, err := parse(text)`.
    pub fn is_status(&self) -> bool {
        self.name.parent().is("expression_list") && self.name.previous_token().is_some()
    }
}
