//! The model of a Helm template, which is filled by hand since no grammar here reads one.
//!
//! A named template is a function whose one parameter is the dot, and `include` is a call of it.
//! What an action writes is that function's answer, or else is bound to the keys of the YAML around it.

use std::mem;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use super::helm_keys::Keys;
use super::loose;
use super::model::{
    Access, Binding, Branch, CallSite, Check, Constant, Expr, Function, Literal, Mention, Model,
    Parameter, Scope, Setting, Span, Type,
};
use crate::pattern::pattern;

pub(super) const QUOTED: &str = r#""(?:\\.|[^"\\])*"|`[^`]*`"#;
/// No more of an action is read, which bounds how deeply its values are nested.
const MOST_TOKENS: usize = 500;

#[derive(Default)]
struct Template {
    model: Model,
    function: Option<Function>,
    /// The actions that wait for their `end`.
    open: Vec<Block>,
    /// What the function has written so far.
    returned: Vec<Expr>,
    keys: Keys,
}

struct Block {
    branch: Branch,
    /// What the dot is inside it, if it sets that.
    dot: Option<Expr>,
    /// The byte of its first `else`.
    otherwise: Option<usize>,
    /// Whether it calls `fail` before that.
    fails: bool,
}

/// A command of a pipeline, as far as it has been read.
#[derive(Default)]
struct Command {
    /// The place of its call, if it starts with a function.
    call: Option<usize>,
    operands: Vec<Expr>,
    /// What the command before it gave.
    piped: Option<Expr>,
}

/// Each action with its braces, and what is between those.
pub(super) fn actions(text: &str) -> impl Iterator<Item = (Span, Span)> {
    static ACTION: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(r"(?s)\{{\{{-?\s*(/\*.*?\*/|(?:{QUOTED}|[^}}])*?)\s*-?(?:\}}\}}|\z)"))
    });
    let spans = |found: Captures| {
        (found.get_match().range(), found.get(1).expect("it always takes part").range())
    };
    ACTION.captures_iter(text.as_bytes()).map(spans)
}

pub(super) fn model(text: &str) -> Model {
    let mut template = Template::default();
    let mut done = 0;
    for (span, inner) in actions(text) {
        template.output(&text[done..span.start], done);
        done = span.end;
        let written = template.action(&text[inner.clone()], inner.start, span.clone());
        template.write(written, span, &text[done..]);
    }
    template.output(&text[done..], done);
    template.close_function(text.len());
    template.model
}

impl Template {
    fn output(&mut self, text: &str, at: usize) {
        let code = text.trim();
        self.keys.read(text);
        if self.function.is_none() {
            // Between definitions it is YAML, whose comments may speak of the next one.
            static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"#[^\r\n]*"));
            for comment in COMMENT.find_iter(text.as_bytes()) {
                self.model.comments.push(at + comment.start()..at + comment.end());
            }
        } else if !code.is_empty() {
            self.constant(at, Literal::Text(code.to_owned()));
        }
    }

    /// Gives what it writes. `code` is what is between its braces, from byte `at` on.
    fn action(&mut self, code: &str, at: usize, span: Span) -> Option<Expr> {
        let rest = code.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let keyword = &code[..code.len() - rest.len()];
        if let Some(block) = self.open.last_mut().filter(|block| block.otherwise.is_none()) {
            block.fails |= keyword == "fail";
            block.otherwise = (keyword == "else").then_some(span.start);
        }
        match keyword {
            "" if code.starts_with("/*") => self.model.comments.push(span),
            "define" => {
                self.close_function(span.start);
                self.function = Some(Function {
                    parameters: vec![Parameter { name: ".".to_owned(), ..Parameter::default() }],
                    result: Type::Text.into(),
                    ..Function::new(&[loose::text(rest.trim()).text()], at, span)
                });
            }
            "end" => match self.open.pop() {
                Some(block) => self.close_block(block, span.end),
                None => self.close_function(span.end),
            },
            "if" | "range" | "with" | "block" => {
                let (subject, _) = self.pipeline(rest, at + keyword.len(), &span);
                // A larger value would be copied into every path of the block.
                let is_path = matches!(&subject, Expr::Path(route) if route.steps.len() < 20);
                let dot = (keyword != "if")
                    .then(|| if is_path { subject.clone() } else { Expr::NOTHING });
                let branch = Branch { span, subject };
                self.open.push(Block { branch, dot, otherwise: None, fails: false });
            }
            _ => {
                let (value, is_bound) = self.pipeline(code, at, &span);
                return Some(value).filter(|_| !is_bound && keyword != "else");
            }
        }
        None
    }

    /// `rest` is the text that follows the action.
    fn write(&mut self, value: Option<Expr>, span: Span, rest: &str) {
        let Some(value) = value else { return };
        let (target, frame) = self.keys.around_action(rest);
        let value = Expr::Filled(Literal::Text(frame), vec![value]);
        match self.function {
            Some(_) if target == Expr::NOTHING => self.returned.push(value),
            _ => {
                // It is no table that others could read.
                let is_local = true;
                self.model.bindings.push(Binding {
                    span,
                    target,
                    value,
                    is_local,
                    setting: Setting::Declared,
                });
            }
        }
    }

    fn close_block(&mut self, Block { branch, otherwise, fails, .. }: Block, end: usize) {
        let (condition, then_end) = (branch.span.clone(), otherwise.unwrap_or(end));
        let is_negated = matches!(branch.subject,
            Expr::Call(place) if self.model.calls[place].name() == Some("not"));
        let is_single = self.model.within(&condition).calls.len() == 1 + usize::from(is_negated);
        let guarded = match (is_negated, fails) {
            (false, _) => condition.end..then_end,
            (true, false) => then_end..end,
            (true, true) => then_end..usize::MAX,
        };
        self.model.checks.extend(is_single.then_some(Check {
            condition,
            guarded,
            fails_otherwise: fails,
        }));
        self.model.branches.push(Branch { span: branch.span.start..end, ..branch });
    }

    fn close_function(&mut self, end: usize) {
        self.open.clear();
        self.keys = Keys::default();
        if let Some(function) = self.function.take() {
            let span = function.span.start..end;
            self.model.scopes.push(Scope {
                span: span.clone(),
                name: Some(function.name.clone()),
                own_name: Some(function.name.clone()),
                parameters: vec![Expr::name(".")],
                returned: mem::take(&mut self.returned),
                ..Scope::default()
            });
            self.model.functions.push(Function { span, ..function });
        }
    }

    /// Its value, and whether that goes into a variable.
    fn pipeline(&mut self, code: &str, offset: usize, action: &Span) -> (Expr, bool) {
        static TOKEN: LazyLock<Regex> =
            LazyLock::new(|| pattern(&format!(r"{QUOTED}|[()|=]|-?[$.\w]+")));
        let mut command = Command::default();
        let mut around = Vec::new();
        let mut targets = None;
        for token in TOKEN.find_iter(code.as_bytes()).take(MOST_TOKENS) {
            let at = offset + token.start();
            let token = &code[token.range()];
            match token.as_bytes()[0] {
                b'(' => around.push(mem::take(&mut command)),
                b')' => {
                    let inner = mem::replace(&mut command, around.pop().unwrap_or_default());
                    command.operands.push(self.value_of(inner, at + 1));
                }
                b'|' => command.piped = Some(self.value_of(mem::take(&mut command), at)),
                b'=' => targets = Some(self.value_of(mem::take(&mut command), at)),
                b'"' | b'`' => command.operands.push(self.constant(at, loose::text(token))),
                b'0'..=b'9' | b'-' => {
                    command.operands.push(self.constant(at, loose::number(token)))
                }
                b'$' | b'.' => command.operands.push(self.path(at, token)),
                _ if token == "else" || token == "if" => {}
                _ if command.call.is_some() || !command.operands.is_empty() => {}
                _ => {
                    command.call = Some(self.model.calls.len());
                    let callee = self.path(at, token);
                    let is_local = self.function.is_some();
                    self.model.calls.push(CallSite {
                        span: at..at,
                        callee,
                        arguments: Vec::new(),
                        is_negated: false,
                        is_local,
                    });
                }
            }
        }
        let value = self.value_of(command, action.end);
        let is_bound = targets.is_some();
        if let Some(target) = targets {
            let span = action.clone();
            let value = value.clone();
            let is_local = self.function.is_some();
            self.model.bindings.push(Binding {
                span,
                target,
                value,
                is_local,
                setting: Setting::Declared,
            });
        }
        (value, is_bound)
    }

    fn value_of(&mut self, Command { call, mut operands, piped }: Command, end: usize) -> Expr {
        operands.extend(piped);
        let Some(place) = call else {
            return if operands.len() == 1 { operands.remove(0) } else { Expr::Other(operands) };
        };
        let call = &mut self.model.calls[place];
        if let (Some("include" | "template"), Some(Expr::Literal(name))) =
            (call.name(), operands.first())
        {
            let at = call.span.start;
            let root = Some(name.text().to_owned());
            call.callee = Expr::name(name.text());
            self.model.mentions.push(Mention { at, root, members: Vec::new() });
            operands.remove(0);
        }
        (call.span.end, call.arguments) = (end, operands);
        Expr::Call(place)
    }

    /// Both `.Values` and `$.Values` start at the dot.
    fn path(&mut self, at: usize, written: &str) -> Expr {
        let mut steps = written.split('.');
        let root = steps.next().filter(|root| !matches!(*root, "" | "$")).unwrap_or(".");
        let members: Vec<String> =
            steps.filter(|step| !step.is_empty()).map(String::from).collect();
        let dot = self.open.iter().rev().find_map(|block| block.dot.clone());
        let start = dot.filter(|_| written.starts_with('.')).unwrap_or(Expr::name(root));
        let path = members.iter().cloned().map(Access::Field).fold(start, Expr::then);
        self.model.mentions.push(Mention { at, root: Some(root.to_owned()), members });
        path
    }

    fn constant(&mut self, at: usize, literal: Literal) -> Expr {
        self.model.constants.push(Constant { at, literal: literal.clone() });
        Expr::Literal(literal)
    }
}
