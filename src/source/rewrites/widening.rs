//! Makes code that reads a whole number read a fraction, and round only once it has been scaled.

use std::collections::HashMap;

use super::casts::{self, Conversion};
use super::extent::Extent;
use super::factor::value_of;
use super::nodes::{
    arguments, called, function_of, holder, in_brackets, operation, receiver, setting,
    without_brackets,
};
use super::rewrite::{Forms, Rewrite};
use super::{guards, imports, patterns};
use crate::edit::Edit;
use crate::source::model::Span;
use crate::source::syntax::Syntax;
use crate::source::table::Role;
use crate::source::tree::Node;
use crate::words::WordList;

const ARITHMETIC: [&str; 5] = ["*", "/", "//", "+", "-"];
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
/// Rust's ways from the result of a parse to its number.
const UNWRAPPING: WordList = WordList(
    "ok unwrap expect unwrap_or unwrap_or_default map_err context with_context ok_or ok_or_else",
);

/// What becomes of a float where the code had an integer.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Kept,
    Rounded,
    Cut,
}

/// An expression that carries the number which was read.
#[derive(Clone, Copy, Default)]
struct Float<'a> {
    /// The type that it had, unless that was a float already.
    integer: Option<&'a str>,
    is_multiplied: bool,
    is_operation: bool,
}

struct Widener<'a> {
    extent: &'a Extent,
    ending: Ending,
    /// Whether to keep out what only the reading of a float takes, such as `NaN`.
    is_guarded: bool,
    variables: HashMap<&'a str, Float<'a>>,
    edits: Vec<Edit>,
}

impl Extent {
    /// The ways to read more forms of number, and to round what comes of them.
    pub fn widened(&self, forms: Forms) -> Vec<Rewrite> {
        let endings = match self.syntax().mixes_types() {
            true => &[Ending::Kept, Ending::Rounded, Ending::Cut][..],
            false => &[Ending::Rounded, Ending::Cut],
        };
        let mut ways = vec![Vec::new()];
        for is_guarded in [false, true] {
            ways.push(self.cut_at_once(is_guarded));
            for ending in endings.iter().copied() {
                let (variables, edits) = Default::default();
                ways.push(Widener { extent: self, ending, is_guarded, variables, edits }.run());
            }
        }
        let in_patterns = patterns::widened(self, forms);
        let finished = |edits: Vec<Edit>| {
            let import = Vec::from_iter(imports::for_edits(self, &edits));
            self.rewrite([in_patterns.clone(), import, edits].concat())
        };
        ways.into_iter().filter_map(finished).collect()
    }

    /// Whether some code only uses a number that one of the `edited` stretches reads. Once
    /// `n = int(text)` reads a float, `f"{n:d}"` needs its `round(n)` even if no run gets there.
    pub fn depends_on(&self, code: &Span, edited: &[Span]) -> bool {
        let model = self.file.model();
        let reads_number = |span: &Span| {
            self.nodes().any(|it| span.contains(&it.start()) && casts::parse(self, it).is_some())
        };
        let Some(function) = model.functions.iter().find(|it| it.span.contains(&code.start)) else {
            return false;
        };
        let readings =
            edited.iter().filter(|it| function.span.contains(&it.start) && reads_number(it));
        let bindings = readings.flat_map(|span| model.within(span).bindings);
        let set = bindings.flat_map(|it| model.origins([&it.target]).0);
        let floats = model.within(&function.span).derived_from(set);
        !reads_number(code) && model.within(code).names().any(|name| floats.contains(name))
    }

    /// Python's `int(float(text))`, for a number that may have an exponent or is to be cut anyway.
    fn cut_at_once(&self, is_guarded: bool) -> Vec<Edit> {
        let mut edits = Vec::new();
        for node in self.nodes().filter(|_| self.syntax() == Syntax::Python) {
            if let Some(parse) = casts::parse(self, node).filter(|it| it.integer.is_some()) {
                edits.push(Edit::insertion(node.start(), "int("));
                edits.extend(parse.edits);
                edits.push(Edit::insertion(node.end(), ")"));
                edits.extend(
                    guards::for_overflow(node).filter(|it| is_guarded && !edits.contains(it)),
                );
            }
        }
        edits
    }
}

impl<'a> Widener<'a> {
    fn run(mut self) -> Vec<Edit> {
        for root in self.extent.roots() {
            if root.descendants().take(3).any(|node| node.role() == Role::Function) {
                self.variables.clear();
            }
            root.walk(|node| self.visit(node));
        }
        self.edits
    }

    /// Whether to go into the node.
    fn visit(&mut self, node: Node<'a>) -> bool {
        if let Some((target, value)) = setting(node) {
            return !self.set(node, target, value);
        }
        if self.mapped(node).is_some() {
            return false;
        }
        let is_target = setting(holder(node)).is_some_and(|(target, _)| target == node);
        let Some(float) = (!is_target).then(|| self.floated(node)).flatten() else { return true };
        match operation(node.parent(), &COMPARISONS) {
            Some((_, left, right)) if float.integer.is_some() => {
                self.convert(if left == node { right } else { left });
            }
            _ => self.end(node, float),
        }
        false
    }

    /// Follows the number into the closure of Rust's `.map(|cores| cores * 1000)`.
    fn mapped(&mut self, call: Node<'a>) -> Option<()> {
        let closure = *arguments(call).first().filter(|_| called(call) == Some("map"))?;
        let (name, body) = (closure.within("parameters").next()?, closure.field("body")?);
        let float = self.floated(receiver(call)?)?;
        self.variables.insert(name.text(), float);
        body.walk(|node| self.visit(node));
        self.variables.remove(name.text()).map(drop)
    }

    /// Whether the setting has to do with a float.
    fn set(&mut self, node: Node<'a>, target: Node<'a>, value: Node<'a>) -> bool {
        let is_update =
            matches!(node.role(), Role::Assign(..)) && !["=", ":"].contains(&node.sign());
        let is_declared = matches!(node.role(), Role::Bind(..));
        let known = self.variables.get(target.text()).copied().filter(|_| !is_declared);
        let float = match (self.floated(value), known) {
            (None, None) => {
                self.variables.remove(target.text());
                return false;
            }
            (None, Some(known)) => {
                if known.integer.is_some() {
                    self.convert(value);
                }
                let is_divided = node.sign() == "/=" && self.extent.syntax().mixes_types();
                let is_multiplied = known.is_multiplied || node.sign() == "*=";
                Float { integer: known.integer.filter(|_| !is_divided), is_multiplied, ..known }
            }
            (Some(float), Some(known)) => {
                Float { is_multiplied: float.is_multiplied || known.is_multiplied, ..float }
            }
            (Some(float), None) => {
                let is_finished = float.is_operation && float.integer.is_some();
                if is_update || is_finished || !self.is_own_variable(target) {
                    self.end(value, float);
                    return true;
                }
                if float.integer.is_some() {
                    self.redeclare(node, target);
                }
                float
            }
        };
        self.variables.insert(target.text(), Float { is_operation: false, ..float });
        true
    }

    /// Whether all that reads it is edited and run.
    fn is_own_variable(&self, target: Node) -> bool {
        let is_outside = |it: Node| it.text() == target.text() && !self.extent.has(it);
        target.role() == Role::Name
            && function_of(target).is_some_and(|function| !function.descendants().any(is_outside))
    }

    fn redeclare(&mut self, setting: Node, target: Node) {
        let declares = |it: &Node| it.is("var_spec") && it.field_text("name") == target.text();
        let (declaration, float) = match self.extent.syntax() {
            Syntax::Java => (Some(setting.parent()), "double"),
            Syntax::Rust => (Some(setting), "f64"),
            Syntax::Go => {
                (function_of(setting).and_then(|it| it.descendants().find(declares)), "float64")
            }
            _ => (Some(setting), "float"),
        };
        let written = declaration.and_then(|it| it.field("type")).filter(|it| it.text() != "var");
        let written = written.filter(|_| self.extent.syntax() != Syntax::JavaScript);
        self.edits.extend(written.map(|it| Edit::new(it.span(), float)));
    }

    /// Edits it, if it carries the number.
    fn floated(&mut self, node: Node<'a>) -> Option<Float<'a>> {
        let syntax = self.extent.syntax();
        if node.is_past_recursion() {
            None
        } else if let Some(parse) = casts::parse(self.extent, node) {
            let guard = (self.is_guarded && parse.integer.is_some())
                .then(|| guards::for_float(self.extent, node, &parse, self.ending == Ending::Kept));
            // Several calls may be in one `try`.
            let mut edits = guard.unwrap_or(parse.edits);
            edits.retain(|edit| !self.edits.contains(edit));
            self.edits.extend(edits);
            Some(Float { integer: parse.integer, ..Float::default() })
        } else if let Some(conversion) = casts::conversion(syntax, node) {
            self.unconverted(node, &conversion)
        } else if let Some(inner) = in_brackets(node) {
            self.floated(inner).map(|float| Float { is_operation: false, ..float })
        } else if let Some((sign, left, right)) = operation(node, &ARITHMETIC) {
            self.calculated(sign, left, right)
        } else if node.is("try_expression") {
            self.floated(node.children().next()?)
        } else if syntax == Syntax::Rust && called(node).is_some_and(|it| UNWRAPPING.contains(it)) {
            let float = self.floated(receiver(node)?)?;
            if called(node) == Some("unwrap_or") && float.integer.is_some() {
                self.convert(*arguments(node).first()?);
            }
            Some(float)
        } else {
            self.variables.get(node.text()).copied().filter(|_| node.is_variable())
        }
    }

    /// Takes a cast away, so that the number is cut only at its end.
    fn unconverted(&mut self, node: Node<'a>, cast: &Conversion<'a>) -> Option<Float<'a>> {
        if cast.integer.is_some() && self.ending == Ending::Kept {
            return None;
        }
        let inner = without_brackets(cast.inner);
        let float = self.floated(inner)?;
        if cast.integer.is_none() && float.integer.is_none() {
            return Some(Float { is_operation: false, ..float });
        }
        let needs_brackets = float.is_operation && node.parent().role() == Role::Operator;
        let [open, close] = if needs_brackets { ["(", ")"] } else { ["", ""] };
        self.edits.push(Edit::new(node.start()..inner.start(), open));
        self.edits.push(Edit::new(inner.end()..node.end(), close));
        Some(Float { integer: cast.integer, ..float })
    }

    fn calculated(&mut self, sign: &str, left: Node<'a>, right: Node<'a>) -> Option<Float<'a>> {
        let sides = [(self.floated(left), left), (self.floated(right), right)];
        let float = sides[0].0.or(sides[1].0)?;
        for (_, plain) in
            sides.into_iter().filter(|(own, _)| own.is_none() && float.integer.is_some())
        {
            self.convert(plain);
        }
        let has_fraction = |side: Node| value_of(side).is_some() && side.text().contains('.');
        let gave_float = (sign == "/" && self.extent.syntax().mixes_types())
            || (self.extent.syntax() != Syntax::Go && [left, right].into_iter().any(has_fraction));
        Some(Float {
            integer: float.integer.filter(|_| !gave_float),
            is_multiplied: float.is_multiplied || sign == "*",
            is_operation: true,
        })
    }

    /// Makes a float of an integer that meets one, where the language does not.
    fn convert(&mut self, node: Node) {
        let is_number = value_of(node).is_some();
        let text = match self.extent.syntax() {
            Syntax::Go if !is_number => format!("float64({})", without_brackets(node).text()),
            Syntax::Rust
                if is_number
                    && !node.text().contains(|it: char| it == '<' || it.is_alphabetic()) =>
            {
                let numbers = node.descendants().filter(|it| it.role() == Role::Number);
                return self.edits.extend(numbers.map(|it| Edit::insertion(it.end(), ".0")));
            }
            Syntax::Rust if node.role() == Role::Operator => format!("({}) as f64", node.text()),
            Syntax::Rust => format!("{} as f64", node.text()),
            _ => return,
        };
        self.edits.push(Edit::new(node.span(), text));
    }

    /// Gives it back the type that it had.
    fn end(&mut self, node: Node, float: Float) {
        let Some(integer) = float.integer.filter(|_| self.ending != Ending::Kept) else { return };
        let rounds = self.ending == Ending::Rounded && float.is_multiplied;
        let [open, close] = if float.is_operation { ["(", ")"] } else { ["", ""] };
        let (before, after) = match (self.extent.syntax(), rounds) {
            (Syntax::Python, true) => ("round(".to_owned(), ")".to_owned()),
            (Syntax::JavaScript, true) => ("Math.round(".to_owned(), ")".to_owned()),
            (Syntax::JavaScript, false) => ("Math.floor(".to_owned(), ")".to_owned()),
            (Syntax::Go, true) => (format!("{integer}(math.Round("), "))".to_owned()),
            (Syntax::Java, true) if integer == "long" => ("Math.round(".to_owned(), ")".to_owned()),
            (Syntax::Java, true) => ("Math.toIntExact(Math.round(".to_owned(), "))".to_owned()),
            (Syntax::Java, false) if integer == "long" => {
                (format!("(long) {open}"), close.to_owned())
            }
            (Syntax::Java, false) => {
                (format!("Math.toIntExact((long) {open}"), format!("{close})"))
            }
            (Syntax::Rust, true) => (open.to_owned(), format!("{close}.round() as {integer}")),
            (Syntax::Rust, false) => (open.to_owned(), format!("{close} as {integer}")),
            _ => (format!("{integer}("), ")".to_owned()),
        };
        // Before whatever has been inserted at the same byte for its first operand.
        let place = self.edits.iter().position(|it| node.span().contains(&it.span.start));
        self.edits.insert(place.unwrap_or(self.edits.len()), Edit::insertion(node.start(), before));
        self.edits.push(Edit::insertion(node.end(), after));
    }
}
