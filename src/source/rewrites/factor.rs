//! The constants by which a number is scaled: what they come to, and how to write another.

use super::nodes::{arguments, called, callee, in_brackets, operation, receiver};
use crate::source::syntax::Syntax;
use crate::source::table::Role;
use crate::source::tree::Node;

/// Neighbouring factors, such as 1000 and 1024, are 2.4% apart.
const TOLERANCE: f64 = 0.005;

/// A power of 1000 times a power of 1024.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Factor {
    pub thousands: i32,
    pub kibis: i32,
}

/// How some code writes its factors.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    syntax: Syntax,
    power: Power<'a>,
    /// Whether its bases are 2 and 10.
    has_small_bases: bool,
    is_float: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Power<'a> {
    Product,
    Digits,
    Shift,
    /// With the sign and the spaces around it.
    Operator(&'a str),
    /// With the function.
    Call(&'a str),
}

impl Factor {
    pub fn near(value: f64) -> Option<Self> {
        let mut all =
            (-6..=6).flat_map(|kibis| (-9..=9).map(move |thousands| Self { thousands, kibis }));
        all.find(|it| {
            (1000_f64.powi(it.thousands) * 1024_f64.powi(it.kibis) / value - 1.0).abs() < TOLERANCE
        })
    }

    pub fn inverse(self) -> Self {
        Self { thousands: -self.thousands, kibis: -self.kibis }
    }

    pub fn only_divides(self) -> bool {
        self.thousands <= 0 && self.kibis <= 0 && self.thousands + self.kibis < 0
    }
}

/// `None` unless it is made of numbers alone.
pub(super) fn value_of(node: Node) -> Option<f64> {
    if node.is_past_recursion() {
        return None;
    } else if node.role() == Role::Number {
        let digits = node.text().replace('_', "");
        return digits.split(['u', 'i', 'f', 'F', 'l', 'L', 'd', 'D', 'n']).next()?.parse().ok();
    } else if let Some(inner) = in_brackets(node) {
        return value_of(inner);
    } else if let Some((sign, left, right)) = operation(node, &["*", "/", "**", "<<"]) {
        let (right, left) = (value_of(right)?, value_of(left)?);
        return Some(match sign {
            "*" => left * right,
            "/" => left / right,
            "**" => left.powf(right),
            _ => left * right.exp2(),
        });
    }
    let (base, exponent) = power_call(node)?;
    Some(value_of(base)?.powf(value_of(exponent)?))
}

/// As in `Math.pow(2, 10)` and `2_u64.pow(10)`.
fn power_call(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    called(node).filter(|name| ["pow", "Pow", "powi"].contains(name))?;
    match arguments(node)[..] {
        [base, exponent] => Some((base, exponent)),
        [exponent] => Some((receiver(node)?, exponent)),
        _ => None,
    }
}

impl<'a> Style<'a> {
    /// `own` is what is replaced, and `others` show the way where that is too plain to.
    pub fn of(syntax: Syntax, own: Node<'a>, others: impl Iterator<Item = Node<'a>>) -> Self {
        let mut numbers = own.descendants().filter(|it| it.role() == Role::Number);
        let is_float =
            !syntax.mixes_types() && numbers.any(|it| it.text().contains(['.', 'e', 'f']));
        let shown = own.descendants().chain(others).find_map(power_shown_by);
        let (power, base) = shown.unwrap_or((Power::Product, None));
        let has_small_bases = base.and_then(value_of).is_some_and(|base| base <= 10.0);
        Self { syntax, power, has_small_bases, is_float }
    }

    /// What follows a number to scale it, as in ` * 1000 / 1024`. `division` is the sign for that.
    pub fn tail(self, factor: Factor, division: &str) -> String {
        self.multiplying(factor) + &self.dividing(factor, division)
    }

    pub fn multiplying(self, factor: Factor) -> String {
        let worded = |term: String| match term.contains("<<") {
            true => format!(" * ({term})"),
            false => format!(" * {term}"),
        };
        self.terms(factor).into_iter().map(worded).collect()
    }

    pub fn dividing(self, factor: Factor, division: &str) -> String {
        let worded = |term: String| match term.contains(" * ") || term.contains("<<") {
            true => format!(" {division} ({term})"),
            false => format!(" {division} {term}"),
        };
        self.terms(factor.inverse()).into_iter().map(worded).collect()
    }

    /// The factor by itself.
    pub fn value(self, factor: Factor) -> String {
        let (above, below) = (self.terms(factor), self.terms(factor.inverse()));
        match (&above[..], &below[..]) {
            ([], []) => self.number("1"),
            ([term], []) => term.clone(),
            // Between integers, a division would give nothing.
            ([], _) if factor.kibis == 0 && !self.syntax.mixes_types() => {
                format!("1e{}", 3 * factor.thousands)
            }
            ([], _) => self.number("1") + &self.tail(factor, "/"),
            _ => self.tail(factor, "/").trim_start_matches(" * ").to_owned(),
        }
    }

    /// Those of its powers that multiply.
    fn terms(self, factor: Factor) -> Vec<String> {
        let powers = [(1000, factor.thousands), (1024, factor.kibis)];
        let multiplying = powers.into_iter().filter(|(_, count)| *count > 0);
        multiplying.map(|(base, count)| self.term(base, count.unsigned_abs())).collect()
    }

    fn term(self, base: u128, count: u32) -> String {
        let (small_base, exponent) = match (self.has_small_bases, base) {
            (false, _) => (base, count),
            (true, 1000) => (10, 3 * count),
            (true, _) => (2, 10 * count),
        };
        // An `int` of Java's wraps past three of them, or past two with any number before it.
        let long =
            if self.syntax == Syntax::Java && !self.is_float && count > 1 { "L" } else { "" };
        let shifts_so_far = self.syntax != Syntax::JavaScript || count <= 3;
        match self.power {
            Power::Operator(sign) if exponent > 1 => format!("{small_base}{sign}{exponent}"),
            Power::Call(name) if exponent > 1 => format!("{name}({small_base}, {exponent})"),
            Power::Shift if base == 1024 && shifts_so_far && !self.is_float => {
                format!("1{long} << {}", 10 * count)
            }
            Power::Digits if count <= 4 => self.number(&base.pow(count).to_string()) + long,
            _ if count > 3 && self.syntax.mixes_types() => format!("{base} ** {count}"),
            _ => {
                let one = self.number(&base.to_string());
                format!("{one}{long}{}", format!(" * {one}").repeat(count as usize - 1))
            }
        }
    }

    fn number(self, digits: &str) -> String {
        if self.is_float { format!("{digits}.0") } else { digits.to_owned() }
    }
}

/// With the base, if it has one.
fn power_shown_by(node: Node<'_>) -> Option<(Power<'_>, Option<Node<'_>>)> {
    let value = value_of(node).filter(|value| *value >= 1000.0)?;
    if let Some((sign, left, right)) = operation(node, &["**", "<<", "*"]) {
        let spaced = &node.text()[left.end() - node.start()..right.start() - node.start()];
        return Some(match sign {
            "**" => (Power::Operator(spaced), Some(left)),
            "<<" => (Power::Shift, None),
            _ => (Power::Product, None),
        });
    }
    match power_call(node) {
        Some((base, _)) if arguments(node).len() == 2 => {
            Some((Power::Call(callee(node)?), Some(base)))
        }
        _ => (node.role() == Role::Number && value >= 1e6).then_some((Power::Digits, None)),
    }
}
