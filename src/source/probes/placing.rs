//! Finds the conditions, arms and operands of a file, and puts a probe at each.

use std::iter;

use super::wording::{self, Wording};
use crate::edit::Edit;
use crate::source::file::SourceFile;
use crate::source::mark::{Depth, Mark};
use crate::source::program::Program;
use crate::source::syntax::Syntax;
use crate::source::table::{Passage, Role};
use crate::source::tree::Node;
use crate::words::WordList;

const COMPARISONS: WordList = WordList("== != === !== < <= > >=");
const LOGIC: WordList = WordList("&& || and or");
/// The kinds of node whose value is written out.
const KEYWORDS: WordList =
    WordList("true false boolean_literal nil none null null_literal undefined super");
const CATCHES: WordList = WordList("except_clause catch_clause");

/// The numbers run on from one file to the next.
pub(super) struct Placer {
    wording: &'static Wording,
    depth: Depth,
    pub marks: Vec<Mark>,
    operands: usize,
}

/// The same at work in one file.
struct InFile<'a> {
    placer: &'a mut Placer,
    file: &'a SourceFile,
    program: &'a Program,
    /// Both in the order in which they were made, which is from the outside in.
    openings: Vec<Edit>,
    closings: Vec<Edit>,
}

impl Placer {
    pub fn new(wording: &'static Wording, depth: Depth) -> Self {
        Self { wording, depth, marks: Vec::new(), operands: 0 }
    }

    /// Insertions alone, in the order in which those at one byte must be made.
    pub fn edits_in(&mut self, file: &SourceFile, program: &Program) -> Vec<Edit> {
        let (openings, closings) = (Vec::new(), Vec::new());
        let mut work = InFile { placer: self, file, program, openings, closings };
        file.root().walk(|node| work.visit(node));
        work.closings.into_iter().rev().chain(work.openings).collect()
    }
}

impl InFile<'_> {
    /// Gives whether to go into the node.
    fn visit(&mut self, node: Node) -> bool {
        let is_const = node.child("function_modifiers").is_some_and(|it| it.has_token("const"));
        if self.program.replaces(&self.file.path, &node.span())
            || self.placer.wording.constants.contains(node.kind())
            || is_const
            || node.is_error()
        {
            return false;
        }
        // What is outside a function runs once, whatever the input.
        if outermost_function(node).is_none() {
            return true;
        }
        if let Some(condition) = condition_of(node) {
            self.decision(node, condition);
        } else if node.passage() == Passage::Arm || CATCHES.contains(node.kind()) {
            self.arm(node);
        } else if let Some(block) = node.field("alternative").filter(|_| node.is("let_declaration"))
        {
            self.mark_block(block);
        }
        if LOGIC.contains(node.sign())
            && let Some(left) = node.field("left").filter(|it| can_be_tested(*it))
        {
            self.test(left, [left, left], false);
        }
        if self.placer.depth == Depth::MarksAndOperands {
            self.operands(node);
        }
        true
    }

    fn decision(&mut self, node: Node, condition: Node) {
        let then = node.field("consequence").or(node.field("body"));
        let otherwise = alternative_of(node);
        if can_be_tested(condition) {
            let after = then.filter(|it| ends_path(*it)).and_then(|_| next_sibling(node));
            let ways = [then, otherwise.or(after)].map(|it| it.map_or(condition, first_statement));
            return self.test(condition, ways, true);
        }
        // It binds a name, which would not get out of a call. So its blocks are marked.
        let Some(then) = then.filter(|it| it.is("block") && !is_written_out(condition)) else {
            return;
        };
        self.mark_block(then);
        match otherwise.and_then(|it| it.child("block").or(it.child("if_expression")).or(Some(it)))
        {
            Some(block) if block.is("block") => self.mark_block(block),
            Some(other) => self.mark_around(other),
            None if node.is("if_expression") => {
                let mark = self.mark_at(condition);
                self.closings.push(Edit::insertion(node.end(), format!(" else {{ {mark} }}")));
            }
            None => {}
        }
    }

    fn arm(&mut self, arm: Node) {
        let is_block = |it: &Node| it.is_any(&["block", "statement_block"]);
        let last = arm.children().last().unwrap_or(arm);
        match self.file.syntax {
            Syntax::Python => self.mark_python_block(arm, last),
            Syntax::Rust => self.mark_around(last),
            _ if !arm.has_token(":") && is_block(&last) => self.mark_block(last),
            _ if arm.is("switch_rule") => {
                let is_statement = arm.parent().parent().parent().passage() == Passage::Statements;
                let has_value = !is_statement && last.is("expression_statement");
                self.mark_around(last);
                self.openings.extend(has_value.then(|| Edit::insertion(last.start(), "yield ")));
            }
            _ => {
                let Some(colon) = arm.tokens().filter(|it| it.is(":")).last() else { return };
                let first = arm.children().find(|it| it.start() > colon.start());
                let mark = self.mark_at(first.map_or(arm, first_statement));
                self.openings.push(Edit::insertion(colon.end(), mark));
            }
        }
    }

    fn mark_block(&mut self, block: Node) {
        if self.is_open(block) {
            let mark = self.mark_at(first_statement(block));
            self.openings.push(Edit::insertion(block.start() + 1, mark));
        }
    }

    /// A compound statement cannot follow another on its line.
    fn mark_python_block(&mut self, arm: Node, block: Node) {
        let first = first_statement(block);
        let mut mark = self.mark_at(first);
        if first.indentation().len() > arm.indentation().len() {
            mark += &format!("\n{}", first.indentation());
        }
        self.openings.push(Edit::insertion(first.start(), mark));
    }

    /// Makes a block of a mark and a node.
    fn mark_around(&mut self, node: Node) {
        if self.is_open(node) {
            let mark = self.mark_at(first_statement(node));
            self.wrap(node, [&format!("{{ {mark} "), " }"], 0);
        }
    }

    /// The statement for a new branch.
    fn mark_at(&mut self, way: Node) -> String {
        let number = self.add_mark(way, true);
        self.placer.wording.filled(self.placer.wording.mark, number)
    }

    /// `ways` are where a call goes on if the condition is true, and if it is false.
    fn test(&mut self, condition: Node, ways: [Node; 2], is_branch: bool) {
        if self.is_open(condition) {
            let [first, _] = ways.map(|way| self.add_mark(way, is_branch));
            self.wrap(condition, self.placer.wording.test, first);
        }
    }

    fn add_mark(&mut self, way: Node, is_branch: bool) -> usize {
        let (file, function) = (self.file, outermost_function(way).unwrap_or(way));
        self.placer.marks.push(Mark {
            file: file.path.clone(),
            line: file.line_number(way.start()),
            is_branch,
            function: file.line_number(function.start())..=file.line_number(function.end() - 1),
        });
        self.placer.marks.len() - 1
    }

    fn operands(&mut self, node: Node) {
        let (wording, sign) = (self.placer.wording, node.sign());
        let is_compared = COMPARISONS.contains(sign) || sign.ends_with("in") || sign == "not";
        let mut operands: Vec<Node> = Vec::new();
        match node.role() {
            Role::Operator if !is_compared && sign != "%" => {}
            Role::Operator if self.file.syntax == Syntax::Go => return self.go_operation(node),
            Role::Operator => operands.extend(node.children().skip(usize::from(sign == "%"))),
            Role::Index => operands.extend(self.searched_by(node)),
            _ => {
                let Some((receiver, method)) = method_of(node) else { return };
                if wording.comparisons.contains(method) {
                    operands.extend(node.within("arguments").next().filter(|it| is_path(*it)));
                } else if wording.lookups.contains(method) && names_value(receiver) {
                    operands.push(receiver);
                }
            }
        }
        // The literals are known from the source.
        for operand in operands.into_iter().filter(|it| !is_written_out(*it)) {
            if self.is_open(operand) {
                self.wrap(operand, wording.operand, self.placer.operands);
                self.placer.operands += 1;
            }
        }
    }

    /// The container of `units[suffix]`, where its type surely gets through a call.
    fn searched_by<'a>(&self, index: Node<'a>) -> Option<Node<'a>> {
        let is_safe = match self.file.syntax {
            Syntax::Python | Syntax::JavaScript => true,
            // Only a map gives two values.
            Syntax::Go => {
                let statement = index.parent().parent();
                index.parent().children().count() == 1 && statement.within("left").count() == 2
            }
            _ => false,
        };
        index.children().next().filter(|container| is_safe && is_path(*container))
    }

    fn go_operation(&mut self, node: Node) {
        let Some(operator) = node.tokens().find(|it| it.text() == node.sign()) else { return };
        if node.children().any(is_written_out) || !self.is_open(node) || !self.is_open(operator) {
            return;
        }
        self.wrap(node, [wording::go_function(node.sign()), ")"], self.placer.operands);
        self.closings.push(Edit::insertion(operator.start(), ", \""));
        self.openings.push(Edit::insertion(operator.end(), "\", "));
        self.placer.operands += 2;
    }

    fn wrap(&mut self, node: Node, code: [&str; 2], number: usize) {
        let [open, close] = code.map(|it| self.placer.wording.filled(it, number));
        // It must not run into a keyword, as it would in `return(a)<b`.
        let follows_word = self.file.text[..node.start()].ends_with(char::is_alphanumeric);
        let space = if follows_word { " " } else { "" };
        self.openings.push(Edit::insertion(node.start(), format!("{space}{open}")));
        self.closings.push(Edit::insertion(node.end(), close));
    }

    /// Whether code can go before and after it.
    fn is_open(&self, node: Node) -> bool {
        [node.start(), node.end()].iter().all(|at| self.program.keeps(&self.file.path, &(*at..*at)))
    }
}

fn outermost_function(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors().filter(|outer| outer.role() == Role::Function).last()
}

/// Without the brackets that are part of its statement.
fn condition_of(node: Node<'_>) -> Option<Node<'_>> {
    let condition = match node.passage() {
        Passage::Choice(child) => node.part(child),
        _ if node.is("switch_expression") => None,
        _ => node.field("condition"),
    }?;
    let inner = condition.children().next().filter(|_| condition.is("parenthesized_expression"));
    Some(inner.unwrap_or(condition)).filter(|it| !it.kind().ends_with("_statement"))
}

/// Python's `elif` has its own beside it, and not in it.
fn alternative_of(decision: Node<'_>) -> Option<Node<'_>> {
    if decision.is("elif_clause") { next_sibling(decision) } else { decision.field("alternative") }
}

fn next_sibling(node: Node<'_>) -> Option<Node<'_>> {
    node.parent().children().find(|sibling| sibling.start() >= node.end())
}

fn can_be_tested(condition: Node) -> bool {
    let binds = |it: Node| it.is_any(&["let_condition", "instanceof_expression"]);
    !is_written_out(condition) && !condition.descendants().any(binds)
}

fn is_written_out(node: Node) -> bool {
    matches!(node.role(), Role::Number | Role::Text) || KEYWORDS.contains(node.kind())
}

fn is_body(node: Node) -> bool {
    node.passage() == Passage::Statements || node.is("else_clause")
}

fn first_statement(body: Node<'_>) -> Node<'_> {
    let inward = iter::successors(Some(body), |it| it.children().next().filter(|_| is_body(*it)));
    inward.last().unwrap_or(body)
}

/// Whether what follows a body is reached only by going round it.
fn ends_path(body: Node) -> bool {
    let is_holder = |it: Node| is_body(it) || it.is("expression_statement");
    let inward = iter::successors(Some(body), |it| it.children().last().filter(|_| is_holder(*it)));
    inward.last().is_some_and(|it| it.role() == Role::Return || it.passage() == Passage::Exit)
}

/// The receiver and the name.
fn method_of(call: Node<'_>) -> Option<(Node<'_>, &str)> {
    let holder = match call.role() {
        Role::Call(callee) => call.part(callee)?,
        Role::Method(..) => call,
        _ => return None,
    };
    let (Role::Member(object, name) | Role::Method(object, name)) = holder.role() else {
        return None;
    };
    Some((holder.part(object)?, holder.part(name)?.text()))
}

/// Whether it is only names with dots between them.
fn is_path(node: Node) -> bool {
    node.text().chars().all(|it| it.is_alphanumeric() || "_.".contains(it))
}

/// `UNITS` and `this.units` do, where `Paths` is a class.
fn names_value(node: Node) -> bool {
    let name = node.text().rsplit('.').next().unwrap_or_default();
    is_path(node) && !(name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase))
}
