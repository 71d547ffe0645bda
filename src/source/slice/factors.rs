//! Tells arithmetic that changes a number's unit from any other.

use super::nodes::{bare, called};
use crate::source::chain::names_to;
use crate::source::loose;
use crate::source::table::{Child, Role};
use crate::source::tree::Node;
use crate::vocabulary::FACTOR_NAMES;
use crate::words::Words;

/// How many operators and named constants a factor may be made of.
const DEEPEST: usize = 8;

/// Whether `operand` only has its unit changed by an operation, as by `/ 1024` or `>> 20`.
/// `is_decided` says whether the input decides the other side.
pub(super) fn converts_unit<'a>(
    operation: Node<'a>,
    operand: Node<'a>,
    is_decided: impl Fn(Node<'a>) -> bool,
) -> bool {
    let is_left = operation.part(Child::First) == Some(operand);
    let Some(other) = operation.part(if is_left { Child::Last } else { Child::First }) else {
        return false;
    };
    match operation.sign() {
        "*" => is_factor(other) || is_decided(other),
        "/" | "//" => is_left && (is_factor(other) || is_decided(other)),
        "<<" | ">>" => {
            is_left
                && (is_decided(other) || worth(other, DEEPEST).is_some_and(|it| it % 10.0 == 0.0))
        }
        _ => false,
    }
}

pub(super) fn is_factor(node: Node) -> bool {
    let Some(number) = worth(node, DEEPEST) else {
        let name = names_to(bare(node)).pop().filter(|_| !bare(node).is_call()).unwrap_or_default();
        return name.starts_with(char::is_uppercase) && FACTOR_NAMES.has_word_of(&Words::of(name));
    };
    let whole = if number < 1.0 { 1.0 / number } else { number };
    let mut products =
        (0..=5).flat_map(|tens| (0..=5).map(move |twos| 1000f64.powi(tens) * 1024f64.powi(twos)));
    products.any(|product| (whole / product - 1.0).abs() < 1e-9)
}

fn worth(node: Node, depth: usize) -> Option<f64> {
    let (node, depth) = (bare(node), depth.checked_sub(1)?);
    let side = |child| worth(node.part(child)?, depth);
    match node.role() {
        Role::Number => loose::number(node.text()).text().parse().ok(),
        Role::Operator => match node.sign() {
            "*" => Some(side(Child::First)? * side(Child::Last)?),
            "/" => Some(side(Child::First)? / side(Child::Last)?),
            "**" => Some(side(Child::First)?.powf(side(Child::Last)?)),
            "<<" => Some(side(Child::First)? * side(Child::Last)?.exp2()),
            _ => None,
        },
        Role::Name => {
            let file = node.ancestors().last()?;
            let value_if_named = |binding: Node| {
                let (Role::Bind(target, value) | Role::Assign(target, value)) = binding.role()
                else {
                    return None;
                };
                let is_it = binding.part(target)?.text() == node.text();
                is_it.then(|| worth(binding.part(value)?, depth))
            };
            let mut values = file.descendants().filter_map(value_if_named);
            values.next()?.filter(|_| values.next().is_none())
        }
        _ => match called(node).map(|call| (call.name, call.arguments))? {
            ("pow" | "Pow", given) if given.len() == 2 => {
                Some(worth(given[0], depth)?.powf(worth(given[1], depth)?))
            }
            ("float" | "float64" | "int64" | "valueOf", given) => worth(*given.first()?, depth),
            _ => None,
        },
    }
}
