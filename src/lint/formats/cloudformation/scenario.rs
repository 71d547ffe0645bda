//! A resource's properties with their functions worked out, once for each value that they may take.
//!
//! Conditions and parameters may depend on each other in ways that the template does not show.
//! So only one is decided at a time, with those that it is nested in, and the rest stay unknown.

use std::collections::{BTreeMap, HashSet};

use super::template::{Call, Loop, Template};
use crate::document::{Builder, Document, Entry, Node, Shape, Standing, Style};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Question<'a> {
    Condition(&'a str),
    /// The value of a parameter that picks a key of a mapping.
    Parameter(&'a str),
    LoopVariable(&'a str),
}

pub(super) type Answers<'a> = Vec<(Question<'a>, &'a str)>;
pub(super) const HOLDS: &str = "true";
const FAILS: &str = "false";

/// The budget of nodes to copy has run out.
pub(super) struct TooMany;

/// Shows each scenario of `properties` to `visit`.
pub(super) fn each<'a>(
    template: &Template<'a>,
    properties: Node<'a>,
    given: Answers<'a>,
    budget: &mut usize,
    visit: &mut dyn FnMut(&Document),
) -> Result<(), TooMany> {
    let mut waiting = vec![given];
    // Each question, with the byte where it was met.
    let mut asked = HashSet::new();
    while let Some(answers) = waiting.pop() {
        let builder = Builder::new(properties.source());
        let mut copier =
            Copier { template, answers, builder, open: Vec::new(), turns: 0, budget: *budget };
        copier.value(properties, Standing::Written);
        *budget = budget.checked_sub(copier.spent()).ok_or(TooMany)?;
        let Copier { answers, builder, open, .. } = copier;
        visit(&builder.finish());

        let mut questions = BTreeMap::<_, Vec<_>>::new();
        for open in open.into_iter().filter(|open| asked.insert((open.question, open.at))) {
            let options = match open.question {
                Question::Parameter(name) => template.keys_for(name, open.among),
                _ => vec![HOLDS, FAILS],
            };
            *budget = budget.checked_sub(options.len()).ok_or(TooMany)?;
            questions.entry(open.question).or_default().extend(options);
        }
        for (question, mut options) in questions {
            options.sort_unstable();
            options.dedup();
            waiting
                .extend(options.into_iter().map(|it| [&answers[..], &[(question, it)]].concat()));
        }
    }
    Ok(())
}

/// A question that a copy met and had no answer to.
struct Open<'a> {
    question: Question<'a>,
    at: usize,
    /// The map whose key it picks.
    among: Node<'a>,
}

struct Copier<'t, 'a> {
    template: &'t Template<'a>,
    answers: Answers<'a>,
    builder: Builder<'a>,
    open: Vec<Open<'a>>,
    /// Those of loops cost something too, even if they add nothing.
    turns: usize,
    budget: usize,
}

impl<'a> Copier<'_, 'a> {
    fn spent(&self) -> usize {
        self.builder.count() + self.turns
    }

    fn value(&mut self, node: Node<'a>, standing: Standing) {
        let Some(Call { function, argument }) = Call::of(node) else {
            return self.literal(node, standing);
        };
        let is_known = match function {
            "Ref" => self.reference(node, argument.text().unwrap_or_default()),
            "If" => self.branch(argument).map(|it| self.value(it, standing)).is_some(),
            "FindInMap" => self.look_up(argument).map(|it| self.mapped(it)).is_some(),
            _ => false,
        };
        if !is_known {
            self.builder.unknown(node.span());
        }
    }

    fn literal(&mut self, node: Node<'a>, standing: Standing) {
        let span = node.span();
        let standing = if standing == Standing::Written { node.standing() } else { standing };
        match node.shape() {
            Shape::Scalar(style) => {
                let text = node.text().unwrap_or_default();
                self.builder.scalar(span, text, style).tagged(node.tag()).standing(standing);
            }
            Shape::List => {
                self.builder.open_list(span.start).standing(standing);
                node.items().for_each(|item| self.value(item, Standing::Written));
                self.builder.close(span.end);
            }
            Shape::Map => {
                self.builder.open_map(span.start).standing(standing);
                self.entries(node, Standing::Written);
                self.builder.close(span.end);
            }
        }
    }

    /// A mapping holds only texts and lists of them, so a function there is not followed.
    fn mapped(&mut self, node: Node<'a>) {
        if node
            .items()
            .chain([node])
            .any(|it| it.tag().is_some() || it.is_map() || (it != node && it.text().is_none()))
        {
            self.builder.unknown(node.span());
        } else {
            self.literal(node, Standing::LookedUp);
        }
    }

    fn entries(&mut self, map: Node<'a>, standing: Standing) {
        let (written, merged): (Vec<_>, Vec<_>) = map.entries().partition(|it| it.merges == 0);
        let mut names: HashSet<_> =
            written.iter().map(Entry::name).filter(|_| !merged.is_empty()).collect();
        for entry in merged.iter().rev().filter(|entry| names.insert(entry.name())) {
            self.entry(entry, Standing::LookedUp);
        }
        written.iter().for_each(|entry| self.entry(entry, standing));
    }

    fn entry(&mut self, entry: &Entry<'a>, standing: Standing) {
        if let Some(Loop { variable, items: Some(items), body }) = Loop::of(entry) {
            for item in items {
                if self.spent() > self.budget {
                    return;
                }
                self.turns += 1;
                self.answers.push((Question::LoopVariable(variable), item));
                self.entries(body, Standing::LookedUp);
                self.answers.pop();
            }
            return;
        }
        let mut name = entry.name().to_owned();
        for (question, item) in &self.answers {
            if let Question::LoopVariable(variable) = question {
                name = name.replacen(&format!("${{{variable}}}"), item, 1);
            }
        }
        self.builder.scalar(entry.key.span(), &name, Style::Quoted);
        self.value(entry.value, standing);
    }

    /// Tells whether the reference has a value.
    fn reference(&mut self, call: Node<'a>, name: &'a str) -> bool {
        let (text, standing) = if name == "AWS::NoValue" {
            self.builder.scalar(call.span(), "", Style::Plain);
            return true;
        } else if let Some(item) = self.answer(Question::LoopVariable(name)) {
            (Some(item), Standing::LookedUp)
        } else if self.answer(Question::Parameter(name)).is_some() {
            return false;
        } else {
            (self.template.default_of(name).and_then(Node::text), Standing::Default)
        };
        text.map(|text| self.builder.scalar(call.span(), text, Style::Quoted).standing(standing))
            .is_some()
    }

    fn branch(&mut self, arguments: Node<'a>) -> Option<Node<'a>> {
        let mut items = arguments.items();
        let (condition, then, otherwise) = (items.next()?, items.next()?, items.next()?);
        let answer = self.ask(Question::Condition(condition.text()?), condition, condition)?;
        Some(if answer == HOLDS { then } else { otherwise })
    }

    fn look_up(&mut self, arguments: Node<'a>) -> Option<Node<'a>> {
        let mut items = arguments.items();
        let (name, first, second) = (items.next()?, items.next()?, items.next()?);
        let name = name.text().filter(|_| name.tag().is_none())?;
        let first = self.key(first, self.template.mapping(name)?)?;
        let row = self.template.row(name, first)?;
        row.get(self.key(second, row)?)
    }

    fn key(&mut self, node: Node<'a>, among: Node<'a>) -> Option<&'a str> {
        match Call::of(node) {
            None => node.text(),
            Some(Call { function: "If", argument }) => {
                let branch = self.branch(argument)?;
                self.key(branch, among)
            }
            Some(Call { function: "Ref", argument }) => {
                let name = argument.text()?;
                let item = self.answer(Question::LoopVariable(name));
                item.or_else(|| self.ask(Question::Parameter(name), node, among))
            }
            Some(_) => None,
        }
    }

    fn answer(&self, question: Question<'a>) -> Option<&'a str> {
        self.answers.iter().rev().find(|(asked, _)| *asked == question).map(|(_, answer)| *answer)
    }

    fn ask(&mut self, question: Question<'a>, at: Node<'a>, among: Node<'a>) -> Option<&'a str> {
        let answer = self.answer(question);
        if answer.is_none() {
            self.open.push(Open { question, at: at.span().start, among });
        }
        answer
    }
}
