//! Picks the statements that lie between an input and its landing, with the branches around them.
//!
//! A branch that is about the input is kept. Any other, and a loop or a callback, is taken once.
//! Where that might give another answer than the whole function does, there is no slice.

use super::landing::{Landing, LandingKind};
use super::nodes::{
    bare, contains, fork_between, function_around, has_conversion, head_of, is_construct, is_exit,
    is_loop, is_statement, jump_target, outwards, statement_of,
};
use super::spread::{Share, Spread};
use super::variables::Manner;
use crate::source::table::{Child, Passage, Role};
use crate::source::tree::Node;
use crate::vocabulary::SELVES;

/// The end of a sentence that starts with "it cannot be cut out, since".
pub(super) type Refusal = String;

/// Each that is kept may ask for the next, so this also bounds the recursion.
const MOST_STATEMENTS: usize = 50;

pub(super) struct Kept<'a> {
    pub spread: &'a Spread<'a>,
    /// The first, which says which way each branch is taken.
    pub landing: Landing<'a>,
    /// The values that are the answer. With none, it is the landing's variable.
    pub answers: Vec<Node<'a>>,
    pub statements: Vec<Node<'a>>,
    pub constructs: Vec<Node<'a>>,
    /// The parts of their conditions that are about something else, with what each is taken to be.
    pub assumptions: Vec<(Node<'a>, bool)>,
    /// The variables that are assigned, and whose declarations are left out.
    pub undeclared: Vec<&'a str>,
}

impl<'a> Kept<'a> {
    /// `others` are the later landings of the same name.
    pub fn of(
        spread: &'a Spread<'a>,
        landing: Landing<'a>,
        others: &[Landing<'a>],
    ) -> Result<Self, Refusal> {
        let mut own = Self {
            spread,
            landing,
            answers: Vec::new(),
            statements: Vec::new(),
            constructs: Vec::new(),
            assumptions: Vec::new(),
            undeclared: Vec::new(),
        };
        match own.landing.kind {
            LandingKind::Variable(name) => own.keep_variable(name)?,
            _ => own.keep_answers(others)?,
        }
        own.keep_guards()?;
        Ok(own)
    }

    /// Whether a node is run as a part of the slice.
    pub fn has(&self, node: Node) -> bool {
        let mut whole = self.answers.iter().chain(&self.statements);
        whole.any(|kept| contains(*kept, node)) || self.constructs.contains(&statement_of(node))
    }

    /// All that is kept, in any order.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.answers.iter().chain(&self.statements).chain(&self.constructs).copied()
    }

    fn keep_variable(&mut self, name: Node<'a>) -> Result<(), Refusal> {
        let spread = self.spread;
        for (place, setter) in spread.variables.named(name.text()) {
            let reads_text =
                |value| spread.uses_in(value).iter().any(|(_, it)| *it != Share::Number);
            let is_later = setter.name.start() > name.start()
                && spread.share_of_setter(place).is_some()
                && !self.is_aside(setter.binding)
                && (spread.is_steered(setter.binding) || setter.value.is_some_and(reads_text));
            if setter.name == name || is_later {
                self.keep_setter(place)?;
            }
        }
        // Where no branch sets it, it has its earlier value.
        for place in spread.variables.reaching(name).into_iter().filter(|_| spread.is_steered(name))
        {
            let setter = &spread.variables.setters[place];
            if setter.manner != Manner::Parameter && !self.is_aside(setter.binding) {
                self.keep_setter(place)?;
            }
        }
        Ok(())
    }

    fn keep_answers(&mut self, others: &[Landing<'a>]) -> Result<(), Refusal> {
        let (spread, Landing { value: first, kind, .. }) = (self.spread, self.landing.clone());
        self.keep_answer(first)?;
        for Landing { value, .. } in others.iter().filter(|_| spread.is_steered(first)) {
            let is_its =
                function_around(*value) == function_around(first) && !self.is_aside(*value);
            let is_default =
                kind == LandingKind::Return && self.answers.iter().all(|it| spread.is_steered(*it));
            let is_told_apart = kind != LandingKind::Field || fork_between(first, *value).is_some();
            match spread.is_steered(*value) {
                _ if !is_its || statement_of(*value) == statement_of(first) => {}
                true if !is_told_apart => {
                    return Err(format!("`{}` is set more than once", self.landing.name));
                }
                true => self.keep_answer(*value)?,
                false if is_default => self.keep_answer(*value)?,
                false => {}
            }
        }
        Ok(())
    }

    fn keep_answer(&mut self, value: Node<'a>) -> Result<(), Refusal> {
        let statement = statement_of(value);
        for inner in outwards(value).take_while(|it| *it != statement) {
            let outer = inner.parent();
            let is_condition = |it: &Node| match outer.passage() {
                Passage::Choice(condition) => outer.part(condition) == Some(*it),
                _ => {
                    it.is("if_clause")
                        || it.field_name() == "condition"
                        || matches!(outer.sign(), "&&" | "and")
                        || outer.is("match_expression") && it.field_name() == "value"
                }
            };
            let conditions = outer.children().filter(|it| *it != inner).filter(is_condition);
            if self
                .spread
                .asked_in(conditions.flat_map(Node::descendants))
                .is_some_and(|it| it != Share::Number)
            {
                return Err("the expression around it looks at the input too".to_owned());
            }
        }
        self.answers.push(value);
        self.need_all(value.descendants())?;
        self.keep_steering(statement)
    }

    /// The branches that leave before the landing, or that ask whether a conversion has failed.
    fn keep_guards(&mut self) -> Result<(), Refusal> {
        let spread = self.spread;
        let last = self.nodes().map(Node::start).max().unwrap_or_default();
        let all = spread.variables.root.descendants();
        for construct in all.filter(|it| spread.region.contains(&it.start()) && is_construct(*it)) {
            let is_kept_status = |name: Node| {
                let setters = spread.variables.reaching(name).into_iter();
                setters
                    .map(|place| &spread.variables.setters[place])
                    .any(|it| it.is_status() && self.has(it.binding))
            };
            let is_in_time =
                construct.start() < last || head_of(construct).into_iter().any(is_kept_status);
            let leaves = |it: Node| {
                is_statement(it)
                    && is_exit(it)
                    && jump_target(it).is_none_or(|to| contains(to, self.landing.value))
            };
            if is_in_time
                && !self.has(construct)
                && !self.answers.iter().any(|it| statement_of(*it) == construct)
                && spread.asked_by(construct).is_some()
                && construct.descendants().any(leaves)
                && !self.is_aside(construct)
            {
                self.keep_construct(construct)?;
            }
        }
        Ok(())
    }

    fn keep_setter(&mut self, place: usize) -> Result<(), Refusal> {
        let variables = self.spread.variables;
        let setter = &variables.setters[place];
        let statement = statement_of(setter.binding);
        if self.has(setter.binding) {
            return Ok(());
        } else if is_construct(statement) {
            return self.keep_construct(statement);
        }
        if self.statements.len() >= MOST_STATEMENTS {
            return Err(format!("it needs more than {MOST_STATEMENTS} statements"));
        }
        self.statements.push(statement);
        self.need_all(statement.descendants())?;
        self.keep_steering(statement)?;
        if setter.manner != Manner::Assigned
            || self.spread.inputs.iter().any(|it| it.text() == setter.name.text())
        {
            return Ok(());
        }
        let declaration = variables.declaration_of(setter.name);
        let is_plain = |value: Node| {
            !value
                .descendants()
                .any(|it| variables.is_read(it) && !variables.reaching(it).is_empty())
        };
        match declaration
            .filter(|it| it.manner == Manner::Declared && !is_construct(statement_of(it.binding)))
        {
            Some(it) if self.has(it.binding) => {}
            Some(it) if it.value.is_none_or(is_plain) => {
                self.statements.push(statement_of(it.binding))
            }
            _ => self.undeclared.push(setter.name.text()),
        }
        Ok(())
    }

    fn keep_steering(&mut self, statement: Node<'a>) -> Result<(), Refusal> {
        let is_handler = |it: &Node| it.field_name() != "body" && has_conversion(*it);
        let mut attempts = statement.ancestors().filter(|it| it.passage() == Passage::Attempt);
        if attempts.any(|attempt| attempt.children().any(|it| is_handler(&it))) {
            return Err("the input is read anew after an exception".to_owned());
        }
        self.spread
            .steering(statement)
            .try_for_each(|(construct, _)| self.keep_construct(construct))
    }

    fn keep_construct(&mut self, construct: Node<'a>) -> Result<(), Refusal> {
        if self.constructs.contains(&construct) {
            return Ok(());
        }
        self.constructs.push(construct);
        let mut head = head_of(construct);
        let is_condition =
            |it: &&Node| it.field_name() == "condition" && it.parent().passage() != Passage::Loop;
        for condition in head.iter().filter(is_condition) {
            let arm = condition.parent().field("consequence");
            self.assume(*condition, arm.is_some_and(|arm| contains(arm, self.landing.value)));
        }
        head.retain(|node| !self.assumptions.iter().any(|(part, _)| contains(*part, *node)));
        self.need_all(head)?;
        self.keep_steering(construct)
    }

    /// What stands beside a question about the input is taken to leave the answer to that question.
    fn assume(&mut self, condition: Node<'a>, outcome: bool) {
        let inner = bare(condition);
        let is_negated = condition.text().trim_start_matches('(').starts_with('!')
            && inner.role() == Role::Operator
            && inner.start() > condition.start() + 1;
        if self.spread.uses_in(condition).is_empty() {
            self.assumptions.push((condition, outcome));
        } else if matches!(inner.sign(), "&&" | "and" | "||" | "or") && !is_negated {
            for side in [Child::First, Child::Last].into_iter().filter_map(|side| inner.part(side))
            {
                self.assume(side, matches!(inner.sign(), "&&" | "and"));
            }
        }
    }

    /// Keeps whatever sets the variables among some nodes.
    fn need_all(&mut self, nodes: impl IntoIterator<Item = Node<'a>>) -> Result<(), Refusal> {
        let spread = self.spread;
        let is_in_input =
            |node: Node| spread.inputs.iter().any(|it| *it != node && contains(*it, node));
        let nodes = Vec::from_iter(nodes);
        if nodes.iter().any(|it| it.is_any(&["await", "await_expression"]) && !is_in_input(*it)) {
            return Err("it waits for something".to_owned());
        }
        let mut read =
            nodes.into_iter().filter(|it| spread.variables.is_read(*it) && !is_in_input(*it));
        read.try_for_each(|name| self.need(name))
    }

    fn need(&mut self, name: Node<'a>) -> Result<(), Refusal> {
        let (spread, variables) = (self.spread, self.spread.variables);
        let unknown = || Err(format!("it needs `{}` too", name.text()));
        let is_input = name.is_among(&spread.inputs);
        if SELVES.contains(name.text()) && name.text() != "Self" {
            return unknown();
        }
        for place in variables.reaching(name) {
            let setter = &variables.setters[place];
            let is_of_input = spread.share_of_setter(place).is_some();
            let is_inner =
                self.answers.iter().chain(&self.statements).any(|it| contains(*it, setter.binding));
            match setter.manner {
                _ if is_inner || (is_input && !is_of_input) => {}
                Manner::Parameter => return unknown(),
                _ if fork_between(setter.binding, self.landing.value).is_some()
                    && self.is_aside(setter.binding) => {}
                _ if self.is_aside(setter.binding) || variables.is_changed_before(name) => {
                    return unknown();
                }
                _ => self.keep_setter(place)?,
            }
        }
        Ok(())
    }

    /// Whether something other than the input decides that a node is reached and the landing is not.
    fn is_aside(&self, node: Node<'a>) -> bool {
        let landing = self.landing.value;
        // A loop around a question about the input may go through a table of suffixes.
        let is_open = |construct: Node<'a>| {
            let searches = is_loop(construct)
                && self.spread.steering(node).any(|(it, _)| contains(construct, it));
            self.spread.asked_by(construct).is_none() && !searches
        };
        let mut apart = node.ancestors().take_while(|outer| !contains(*outer, landing));
        fork_between(node, landing).is_some_and(is_open)
            || apart.any(|outer| {
                let is_own = outer == statement_of(node) && is_construct(outer);
                let is_handler =
                    outer.parent().passage() == Passage::Attempt && outer.field_name() != "body";
                outer.role() == Role::Function
                    || is_handler
                    || (is_construct(outer) && !is_own && is_open(outer))
            })
    }
}
