//! Finds the conditions, arms and operands of a file, and puts a probe at each.

use super::nodes::{
    alternative_of, condition_of, ends_path, first_statement, is_path, is_upper_case,
    is_written_out, method_of, next_sibling, outermost_function, searched_in,
};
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
            && let Some(left) = node.field("left").filter(|it| self.can_be_tested(*it))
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
        if self.can_be_tested(condition) {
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
            let [first, second] = ways.map(|way| self.add_mark(way, is_branch));
            self.placer.marks[first].opposite = Some(second);
            self.placer.marks[second].opposite = Some(first);
            self.wrap(condition, self.placer.wording.test, first);
        }
    }

    fn add_mark(&mut self, way: Node, is_branch: bool) -> usize {
        let (file, function) = (self.file, outermost_function(way).unwrap_or(way));
        self.placer.marks.push(Mark {
            file: file.path.clone(),
            line: file.line_number(way.start()),
            is_branch,
            opposite: None,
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
            Role::Branch(_) if node.is("match_expression") => return self.rust_patterns(node),
            _ if node.is("expression_case") => return self.go_case(node),
            _ if node.is("switch_case") => operands.extend(node.field("value")),
            _ => {
                let Some((receiver, method)) = method_of(node) else { return };
                if wording.comparisons.contains(method) {
                    operands.extend(node.within("arguments").next().filter(|it| is_path(*it)));
                } else if wording.lookups.contains(method) {
                    operands.extend(searched_in(receiver));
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

    /// The switch's subject goes into the call too, to give an untyped constant its type.
    fn go_case(&mut self, case: Node) {
        let Some(subject) = case.parent().field("value").filter(|it| is_path(*it)) else { return };
        for value in case.within("value").filter(|it| !is_written_out(*it)) {
            if self.is_open(value) {
                self.wrap(value, [&wording::go_case(subject.text()), ")"], self.placer.operands);
                self.placer.operands += 1;
            }
        }
    }

    /// No call can be in a pattern, so the constants that they name are told before the `match`.
    fn rust_patterns(&mut self, node: Node) {
        let patterns = node.within("body").filter_map(|arm| arm.field("pattern"));
        let is_constant = |it: &Node| {
            it.is("identifier") && !it.parent().is("scoped_identifier") && is_upper_case(it.text())
        };
        let [open, close] = self.placer.wording.operand;
        let mut statements = String::new();
        for name in patterns
            .flat_map(|it| it.children().take(1))
            .flat_map(Node::descendants)
            .filter(is_constant)
        {
            let statement = format!("let _ = {open}{}{close}; ", name.text());
            statements += &self.placer.wording.filled(&statement, self.placer.operands);
            self.placer.operands += 1;
        }
        if !statements.is_empty() && self.is_open(node) {
            self.wrap(node, [&format!("{{ {statements}"), " }"], 0);
        }
    }

    fn wrap(&mut self, node: Node, code: [&str; 2], number: usize) {
        let [open, close] = code.map(|it| self.placer.wording.filled(it, number));
        // It must not run into a keyword, as it would in `return(a)<b`.
        let follows_word = self.file.text[..node.start()].ends_with(char::is_alphanumeric);
        let space = if follows_word { " " } else { "" };
        self.openings.push(Edit::insertion(node.start(), format!("{space}{open}")));
        self.closings.push(Edit::insertion(node.end(), close));
    }

    fn can_be_tested(&self, condition: Node) -> bool {
        let binds = |it: Node| self.placer.wording.binders.contains(it.kind());
        !is_written_out(condition) && !condition.descendants().any(binds)
    }

    /// Whether code can go before and after it.
    fn is_open(&self, node: Node) -> bool {
        [node.start(), node.end()].iter().all(|at| self.program.keeps(&self.file.path, &(*at..*at)))
    }
}
