//! Writes what is kept as the body of a function.

use super::frames::Frame;
use super::keeping::Kept;
use super::landing::LandingKind;
use super::nodes::{bare, contains, head_of, is_exit, jump_target, statement_of, statements_in};
use super::variables::Manner;
use crate::edit::{self, Edit};
use crate::source::syntax::Syntax;
use crate::source::table::{Child, Role};
use crate::source::tree::Node;

/// For an input that is more than a variable.
const INPUT: &str = "millicore_value";

pub(super) struct Printer<'a> {
    pub kept: &'a Kept<'a>,
    pub frame: &'static Frame,
    pub syntax: Syntax,
    /// What is written before the one answer and after it, if that makes a text of it.
    pub framing: [&'a str; 2],
}

impl<'a> Printer<'a> {
    pub fn input_name(&self) -> &'a str {
        let variable = self.kept.spread.inputs.first().filter(|it| it.role() == Role::Name);
        variable.map_or(INPUT, |name| name.text())
    }

    /// Without indentation.
    pub fn body(&self) -> Vec<String> {
        let Kept { landing, spread, .. } = self.kept;
        let mut undeclared = self.kept.undeclared.clone();
        undeclared.sort_unstable();
        undeclared.dedup();
        // Python needs one only for a variable that some way through the code leaves unset.
        if self.syntax == Syntax::Python && self.kept.constructs.is_empty() {
            undeclared.clear();
        }
        let declare = |name: &&str| self.frame.declaration.replace("{}", name);
        let mut lines = Vec::from_iter(undeclared.iter().map(declare));
        lines.extend(self.flattened(spread.variables.root));
        lines.push(match landing.kind {
            LandingKind::Variable(name) if self.syntax == Syntax::Shell => {
                self.answer(&format!("\"${}\"", name.text()))
            }
            LandingKind::Variable(name) => self.answer(name.text()),
            LandingKind::Total => self.answer(self.frame.zero),
            _ => self.frame.refusal.to_owned(),
        });
        lines
    }

    fn answer(&self, value: &str) -> String {
        self.frame.answer.replace("{}", value)
    }

    /// The statements in a node that are kept, without what is around them.
    fn flattened(&self, outer: Node<'a>) -> Vec<String> {
        let statements = statements_in(outer);
        // The whole of a lambda may be one expression.
        let own = self.kept.answers.iter().filter(|it| {
            contains(outer, **it) && !statements.iter().any(|inner| contains(*inner, **it))
        });
        let mut lines = Vec::from_iter(statements.iter().flat_map(|it| self.statement(*it)));
        lines.extend(
            own.filter(|_| outer == self.kept.spread.variables.root).map(|it| self.returned(*it)),
        );
        lines
    }

    fn statement(&self, statement: Node<'a>) -> Vec<String> {
        let kept = self.kept;
        let text =
            if let Some(value) = kept.answers.iter().find(|it| statement_of(**it) == statement) {
                self.returned(*value)
            } else if kept.statements.contains(&statement) {
                self.with_edits(statement, Vec::new()) + &self.uses_of_declared(statement)
            } else if kept.constructs.contains(&statement) {
                self.construct(statement)
            } else if kept.nodes().any(|node| contains(statement, node)) {
                return self.flattened(statement);
            } else {
                return Vec::new();
            };
        // Its later lines have the indentation of its first before their own.
        let column = statement.indentation().len();
        let outdented = |line: &str| {
            let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
            line[indent.min(column)..].to_owned()
        };
        text.lines().map(outdented).collect()
    }

    fn construct(&self, construct: Node<'a>) -> String {
        let assumed =
            self.kept.assumptions.iter().filter(|(part, _)| statement_of(*part) == construct);
        let mut edits = Vec::from_iter(assumed.map(|(part, outcome)| {
            Edit::new(part.span(), self.frame.truths[usize::from(*outcome)])
        }));
        for inner in statements_in(construct) {
            let lines = self.statement(inner);
            let is_own_jump =
                jump_target(inner).is_some_and(|it| self.kept.constructs.contains(&it));
            let is_whole = self.kept.has(inner)
                || self.kept.answers.iter().any(|it| statement_of(*it) == inner);
            let joined = lines.join(&format!("\n{}", inner.indentation()));
            let text = match () {
                () if is_whole => joined,
                () if !lines.is_empty() => {
                    format!("{}{joined}{}", self.frame.block[0], self.frame.block[1])
                }
                () if is_own_jump => inner.text().to_owned(),
                () if is_exit(inner) => self.refusal(construct),
                () => self.frame.nothing.to_owned(),
            };
            edits.push(Edit::new(inner.span(), text));
        }
        self.with_edits(construct, edits)
    }

    /// Go's is the error that the branch has asked about.
    fn refusal(&self, construct: Node) -> String {
        let has_error =
            self.syntax == Syntax::Go && head_of(construct).iter().any(|it| it.text() == "err");
        if has_error { "return nil, err" } else { self.frame.refusal }.to_owned()
    }

    fn returned(&self, value: Node<'a>) -> String {
        let [before, after] = self.framing;
        let code = format!("{before}{}{after}", self.with_edits(value, Vec::new()));
        if self.syntax != Syntax::Go {
            return self.answer(&code);
        }
        // A call may give an error or a flag too, which the statement takes or passes on.
        let statement = statement_of(value);
        let targets = statement.field("left").map_or(0, |left| left.children().count());
        let results = statement
            .ancestors()
            .find(|it| it.role() == Role::Function)
            .and_then(|it| it.field("result"));
        let is_return = self.kept.landing.kind == LandingKind::Return;
        match value.parent().part(Child::Last).map(Node::text) {
            _ if targets > 1 && value.parent() == statement => {
                format!("if it, _ := {code}; true {{ return it, nil }}")
            }
            Some("err") if is_return => format!("return {code}, err"),
            Some(last)
                if is_return && !matches!(last, "nil" | "true") && value.parent() != statement =>
            {
                self.frame.refusal.to_owned()
            }
            _ if is_return
                && value.parent() == statement
                && bare(value).is_call()
                && results.is_some_and(|it| it.text().ends_with("error)")) =>
            {
                format!("return {code}")
            }
            _ => self.answer(&code),
        }
    }

    /// Go refuses a variable that nothing reads.
    fn uses_of_declared(&self, statement: Node) -> String {
        let setters = self.kept.spread.variables.setters.iter();
        let declared = setters
            .filter(|it| it.manner == Manner::Declared && statement_of(it.binding) == statement);
        declared
            .filter(|_| self.syntax == Syntax::Go)
            .map(|it| format!("; _ = {}", it.name.text()))
            .collect()
    }

    /// With the input's name wherever no other edit is.
    fn with_edits(&self, node: Node<'a>, mut edits: Vec<Edit>) -> String {
        let is_free = |input: &&Node| {
            contains(node, **input) && !edits.iter().any(|it| it.span.contains(&input.start()))
        };
        let inputs = Vec::from_iter(self.kept.spread.inputs.iter().filter(is_free));
        edits.extend(inputs.iter().map(|input| Edit::new(input.span(), self.input_name())));
        for edit in &mut edits {
            edit.span = edit.span.start - node.start()..edit.span.end - node.start();
        }
        edit::apply(node.text(), &edits).unwrap_or_default()
    }
}
