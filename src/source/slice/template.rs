//! A slice of a Helm template: the actions between a value of the chart and what is written of it.

use std::collections::{BTreeSet, HashSet};

use super::actions::{self, Action, ActionKind, ELEMENT};
use super::cut::{Cut, Proposal, Purpose, Slice, Usage};
use super::landing::RETURN;
use crate::chart::chart_of;
use crate::edit::{self, Edit};
use crate::source::file::SourceFile;
use crate::source::model::{Access, Expr, Span};
use crate::vocabulary::{RESOURCES, TEMPLATE_ARITHMETIC};
use crate::words::Words;

/// In one file. Each costs a pass over all of it.
const MOST_INPUTS: usize = 100;
/// Of one input.
const MOST_OUTPUTS: usize = 20;

/// One input in one definition.
struct Spread<'a> {
    file: &'a SourceFile,
    actions: &'a [Action<'a>],
    from: &'a str,
    /// The places of the definition's actions.
    own: Vec<usize>,
    /// Those that have something of the input, or are in a block that asks about it.
    reached: HashSet<usize>,
    /// The openings of those blocks.
    steering: HashSet<usize>,
}

pub(super) fn proposals(file: &SourceFile) -> Vec<Proposal> {
    let actions = actions::of(&file.text);
    let is_amount = |path: &str| {
        let key = Words::of(path.rsplit('.').next().unwrap_or_default());
        path.contains('.') && (RESOURCES.has_word_of(&key) || key.has("size"))
    };
    let mut inputs = BTreeSet::new();
    for action in &actions {
        let amounts = action.paths.iter().filter(|(_, path)| is_amount(path));
        inputs.extend(
            amounts.map(|(_, path)| (definition_of(file, action.span.start), path.as_str())),
        );
    }
    let mut proposals = Vec::new();
    for (definition, from) in inputs.into_iter().take(MOST_INPUTS) {
        let spread = Spread::of(file, &actions, &definition, from);
        let mut seen = HashSet::new();
        let outputs = spread.outputs().filter(|(_, to)| seen.insert(to.clone()));
        for (output, to) in outputs.take(MOST_OUTPUTS) {
            let (kept, slice) = (spread.kept_for(output), Slice { from: from.to_owned(), to });
            let mut words = kept
                .iter()
                .filter(|it| spread.reached.contains(it))
                .flat_map(|it| actions[*it].code.split([' ', '(', '|']));
            if words.any(|word| TEMPLATE_ARITHMETIC.contains(word)) {
                let input = spread.input(output);
                proposals.push(Proposal {
                    definition: definition.clone(),
                    slice,
                    input,
                    span: spread.written(output),
                    cut: spread.cut(output),
                });
            }
        }
    }
    proposals
}

pub(super) fn cut(
    file: &SourceFile,
    definition: &str,
    slice: &Slice,
) -> Option<Result<Cut, String>> {
    let (actions, from) = (actions::of(&file.text), actions::from_top(slice.from.trim(), ""));
    let spread = Spread::of(file, &actions, definition, &from);
    spread.outputs().find(|(_, to)| *to == slice.to).map(|(output, _)| spread.cut(output))
}

/// The named template that a byte is in, or else the file's path in its chart.
fn definition_of(file: &SourceFile, at: usize) -> String {
    let named = file.model().functions.iter().find(|function| function.span.contains(&at));
    let in_chart = chart_of(&file.path).and_then(|chart| file.path.strip_prefix(chart).ok());
    named.map_or_else(
        || in_chart.unwrap_or(&file.path).to_string_lossy().into_owned(),
        |it| it.name.clone(),
    )
}

impl<'a> Spread<'a> {
    fn of(file: &'a SourceFile, actions: &'a [Action], definition: &str, from: &'a str) -> Self {
        let named = file.model().functions.iter().find(|function| function.name == definition);
        let is_file = named.is_none() && definition_of(file, usize::MAX) == definition;
        let is_own = |place: &usize| match named {
            Some(function) => function.span.contains(&actions[*place].span.start),
            None => {
                is_file
                    && actions[*place]
                        .blocks
                        .first()
                        .is_none_or(|it| actions[*it].kind != ActionKind::Define)
            }
        };
        let own = Vec::from_iter((0..actions.len()).filter(is_own));
        let (mut reached, mut steering, mut variables) =
            (HashSet::new(), HashSet::new(), HashSet::new());
        for place in own.iter().copied() {
            let action = &actions[place];
            let has_input = action.paths.iter().any(|(_, path)| path == from)
                || action.variables().any(|it| variables.contains(it));
            if has_input && action.kind == ActionKind::Control && !action.only_asks_for_presence() {
                steering.extend(action.blocks.last());
            }
            if has_input || action.blocks.iter().any(|block| steering.contains(block)) {
                reached.insert(place);
                if let ActionKind::Assignment(variable) = action.kind {
                    variables.insert(variable);
                }
            }
        }
        Self { file, actions, from, own, reached, steering }
    }

    /// Each with the key that it is written under.
    fn outputs(&self) -> impl Iterator<Item = (usize, String)> {
        let is_output = |place: &&usize| {
            self.actions[**place].kind == ActionKind::Output && self.reached.contains(place)
        };
        self.own.iter().filter(is_output).map(|place| {
            let start = self.actions[*place].span.start;
            let binding = self.file.model().within(&(start..start + 1)).bindings.first();
            let key = binding.and_then(|it| it.target.names().pop()).filter(|key| !key.is_empty());
            (*place, key.unwrap_or(RETURN).to_owned())
        })
    }

    /// The bytes that are kept as they are written: the output, or else the outermost block
    /// around it that asks about the input.
    fn written(&self, output: usize) -> Span {
        let action = &self.actions[output];
        let Some(block) = action.blocks.iter().find(|it| self.steering.contains(it)) else {
            return action.span.clone();
        };
        let end = self.actions.iter().rfind(|it| it.blocks.contains(block)).unwrap_or(action);
        self.actions[*block].span.start..end.span.end
    }

    /// In order. A block around the output that is about something else is left out.
    fn kept_for(&self, output: usize) -> BTreeSet<usize> {
        let (written, around) = (self.written(output), &self.actions[output].blocks);
        let is_guard = |action: &Action| {
            action.kind == ActionKind::Failure
                && action.blocks.iter().any(|it| self.steering.contains(it))
        };
        let is_start = |place: &usize| {
            let action = &self.actions[*place];
            written.contains(&action.span.start) || (*place < output && is_guard(action))
        };
        let (mut kept, mut pending) =
            (BTreeSet::new(), Vec::from_iter(self.own.iter().copied().filter(is_start)));
        while let Some(place) = pending.pop() {
            if !kept.insert(place) {
                continue;
            }
            let action = &self.actions[place];
            let is_needed = |other: &usize| match self.actions[*other].kind {
                ActionKind::Assignment(variable) => {
                    *other < place && action.variables().any(|it| it == variable)
                }
                ActionKind::Control => self.actions[*other]
                    .blocks
                    .last()
                    .is_some_and(|it| action.blocks.contains(it) && !around.contains(it)),
                _ => false,
            };
            pending.extend(self.own.iter().copied().filter(is_needed));
        }
        kept
    }

    fn cut(&self, output: usize) -> Result<Cut, String> {
        let (text, written, kept) = (&*self.file.text, self.written(output), self.kept_for(output));
        let within = self.outputs().filter(|it| written.contains(&self.actions[it.0].span.start));
        if HashSet::<String>::from_iter(within.map(|(_, key)| key)).len() > 1 {
            return Err("its branches write to different keys".to_owned());
        }
        let actions = || kept.iter().map(|place| &self.actions[*place]);
        let is_declared = |name: &str| {
            actions().any(|it| {
                it.kind == ActionKind::Assignment(name)
                    || (it.kind == ActionKind::Control
                        && it.code.contains(":=")
                        && it.code.contains(name))
            })
        };
        let mut edits = Vec::new();
        for (span, path) in actions().flat_map(|action| &action.paths) {
            let root = path.split('.').next().unwrap_or_default();
            let is_in_kept_range =
                actions().any(|it| it.code.starts_with("range") && it.span.start < span.start);
            match root {
                _ if path == self.from => edits.push(Edit::new(span.clone(), "$.millicoreValue")),
                "" => edits.push(Edit::new(
                    span.clone(),
                    if path == "." { "$".to_owned() } else { format!("${path}") },
                )),
                ELEMENT if is_in_kept_range => {}
                _ if is_declared(root) => {}
                _ => return Err(format!("it needs `{}` too", &text[span.clone()])),
            }
        }
        let edited = |span: &Span| {
            let own = edits.iter().filter(|edit| span.contains(&edit.span.start));
            let moved = Vec::from_iter(own.map(|it| {
                Edit::new(it.span.start - span.start..it.span.end - span.start, &it.text)
            }));
            edit::apply(&text[span.clone()], &moved).unwrap_or_default()
        };
        let before: String = actions()
            .filter(|it| it.span.start < written.start)
            .map(|it| edited(&it.span))
            .collect();
        let rest = &text[written.end..];
        let suffix = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())];
        let code = format!("{before}{}{suffix}", edited(&written));

        let is_work = |action: &&Action| {
            action.code.split([' ', '(', '|']).any(|word| TEMPLATE_ARITHMETIC.contains(word))
                || action.kind == ActionKind::Control
        };
        let start = kept
            .iter()
            .filter(|it| self.reached.contains(it))
            .map(|it| &self.actions[*it])
            .find(is_work)
            .map_or(written.start, |it| it.span.start);
        let at = self.actions[output].span.start;
        Ok(Cut {
            purpose: Purpose::ReadsText,
            function: "",
            code,
            edits: Vec::new(),
            span: start..written.end,
            input: self.input(output),
            answer: (Expr::NOTHING, at),
            usage: Usage::Other,
            has_suffix: !suffix.is_empty(),
            is_conditional: false,
        })
    }

    fn input(&self, output: usize) -> (Expr, usize) {
        let mut reading = self.own.iter().map(|place| &self.actions[*place]);
        let first = reading.find(|action| action.paths.iter().any(|(_, path)| path == self.from));
        let mut steps = self.from.split('.');
        let root = steps.next().filter(|it| !it.is_empty()).unwrap_or(".");
        let path =
            steps.map(|step| Access::Field(step.to_owned())).fold(Expr::name(root), Expr::then);
        (path, first.unwrap_or(&self.actions[output]).span.start)
    }
}
