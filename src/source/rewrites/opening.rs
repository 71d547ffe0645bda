//! Statements that go before a function's own work, in Python and JavaScript.

use super::casts;
use super::extent::{Extent, Start};
use super::factor::{Factor, Style};
use super::nodes::{arguments, callee, function_of, level_of, quoted, setting, starts_line};
use super::rewrite::{Rewrite, Worths};
use crate::edit::Edit;
use crate::source::syntax::Syntax;
use crate::source::table::{Passage, Role};
use crate::source::tree::Node;

/// The first statement that works on the input, once that has been checked and tidied.
struct Opening<'a> {
    statement: Node<'a>,
    input: &'a str,
}

impl Extent {
    /// Answers for one suffix at once, where the code has no case to copy. `divides_evenly` if the
    /// answers are whole.
    pub fn with_shortcut(
        &self,
        suffix: &str,
        worths: &Worths,
        divides_evenly: bool,
    ) -> Option<Rewrite> {
        let Opening { statement, input } = self.opening()?;
        let (factor, syntax) = (Factor::near(worths.of(suffix)?)?, self.syntax());
        let style = Style::of(syntax, statement, self.nodes());
        let (indent, level) = (statement.indentation(), level_of(statement));
        let code = if syntax == Syntax::Python {
            let tail = style.tail(factor, if divides_evenly { "//" } else { "/" });
            let quote = self.quote();
            let (test, number) = match suffix.len() {
                0 => (format!("{input}.isdecimal()"), input.to_owned()),
                length => (
                    format!("{input}.endswith({quote}{suffix}{quote})"),
                    format!("{input}[:-{length}]"),
                ),
            };
            format!("if {test}:\n{indent}{level}return int({number}){tail}\n{indent}")
        } else {
            let (tail, end) = (style.tail(factor, "/"), self.statement_end());
            format!(
                "if (/^\\d+(?:\\.\\d+)?{suffix}$/.test({input})) {{\n{indent}{level}return parseFloat({input}){tail}{end}\n{indent}}}\n{indent}"
            )
        };
        self.rewrite(vec![Edit::insertion(self.above_comments(statement), code)])
    }

    /// Lets a function for texts take numbers, which is what YAML makes of `2` and `1.5`.
    pub fn taking_numbers(&self) -> Option<Rewrite> {
        let cast = if self.syntax() == Syntax::Python { "str" } else { "String" };
        if let Some(Start::Slice(_, input)) = &self.start {
            return self.cast_input(input, cast);
        }
        let Opening { statement, input } = self.opening()?;
        let code = format!(
            "{input} = {cast}({input}){}\n{}",
            self.statement_end(),
            statement.indentation()
        );
        let mut edits = Vec::new();
        for check in self.nodes().filter(|it| callee(*it) == Some("isinstance")) {
            if let [subject, class] = arguments(check)[..]
                && (subject.text(), class.text()) == (input, "str")
            {
                edits.push(Edit::new(class.span(), "(str, int, float)"));
            }
        }
        edits.push(Edit::insertion(self.above_comments(statement), code));
        self.rewrite(edits)
    }

    fn opening(&self) -> Option<Opening<'_>> {
        let Some(Start::Function(function)) = &self.start else { return None };
        let input = function.parameters.first().filter(|it| it.declared.meaning.is_plain());
        let input = input.filter(|_| self.syntax().mixes_types())?.name.as_str();
        let is_own = |it: &Node| it.role() == Role::Function && it.end() > function.name_at;
        let body =
            self.nodes().filter(is_own).find(|it| it.end() <= function.span.end)?.field("body")?;
        let statement = body.children().find(|it| !self.is_preamble(*it, input))?;
        let is_in_block = body.role() == Role::Block && starts_line(self.text(), statement.start());
        is_in_block.then_some(Opening { statement, input })
    }

    /// Casts a slice's input where a variable is set to it, unless that may be `None`, as what a
    /// call gives may, or is used outside the slice.
    fn cast_input(&self, input: &str, cast: &str) -> Option<Rewrite> {
        let function = function_of(self.nodes().next()?)?;
        let mut settings = function.descendants().filter_map(setting);
        let (target, value) = settings.find(|(_, value)| value.text() == input)?;
        let mut uses =
            function.descendants().filter(|it| it.text() == target.text() && *it != target);
        let is_safe = callee(value).is_none() && uses.all(|it| !it.is_variable() || self.has(it));
        let edit = Edit::new(value.span(), format!("{cast}({input})"));
        self.rewrite(vec![edit]).filter(|_| is_safe && self.syntax().mixes_types())
    }

    /// A docstring, a log line, an early exit that reads no number, or a tidying of the input.
    fn is_preamble(&self, statement: Node, input: &str) -> bool {
        let reads_number = statement.descendants().any(|it| casts::gives_number(self, it));
        let last = statement.within("consequence").last().or(statement.field("consequence"));
        let exits =
            last.is_some_and(|it| it.role() == Role::Return || it.passage() == Passage::Exit);
        let inner = statement.children().next().filter(|_| statement.role() == Role::Statement);
        let is_aside =
            inner.is_some_and(|it| setting(it).is_none_or(|(target, _)| target.text() == input));
        !reads_number && (is_aside || (exits && statement.field("alternative").is_none()))
    }

    /// The start of a statement, or of the comments that lead to it.
    pub(super) fn above_comments(&self, statement: Node) -> usize {
        let mut first = statement;
        while let Some(comment) = first
            .previous_token()
            .filter(|it| it.is_comment() && starts_line(self.text(), it.start()))
        {
            first = comment;
        }
        first.start()
    }

    fn statement_end(&self) -> &'static str {
        let is_ended = |it: Node| it.role() == Role::Return && it.text().ends_with(';');
        if self.nodes().any(is_ended) { ";" } else { "" }
    }

    /// That of its short texts.
    fn quote(&self) -> &str {
        let text = self.nodes().find(|it| quoted(*it).is_some_and(|text| text.len() < 3));
        text.map_or("\"", |it| &it.text()[..1])
    }
}
