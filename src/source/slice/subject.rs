//! From the operand of a conversion back to the input that it was cut from.

use super::nodes::{Called, bare, called, converted_by};
use super::spread::copied_by;
use super::variables::{Manner, Variables};
use crate::source::chain::{is_self, leftmost};
use crate::source::table::{Child, Role};
use crate::source::tree::Node;
use crate::vocabulary::TEXT_CUTTERS;

/// The variable, the field or the call that an operand was cut from. `None` if it is a number already.
pub(super) fn subject<'a>(
    variables: &Variables<'a>,
    operand: Node<'a>,
    steps: usize,
) -> Option<Node<'a>> {
    let (node, steps) = (copied_by(operand), steps.checked_sub(1)?);
    let further = |inner: Node<'a>| subject(variables, inner, steps);
    if let Some(inner) = converted_by(node).or_else(|| cut_by(variables, node)) {
        return further(inner);
    }
    match node.role() {
        Role::Name => {
            let setters =
                variables.reaching(node).into_iter().map(|place| &variables.setters[place]);
            let fresh = Vec::from_iter(setters.filter(|it| !it.reads_itself()));
            match fresh[..] {
                [only] if only.value.is_some_and(is_known_by_variable) => Some(node),
                [only]
                    if only.manner != Manner::Parameter
                        && only.takes_whole()
                        && only.value.is_some() =>
                {
                    further(only.value?)
                }
                // As in `digits, unit = match.groups()`.
                [only]
                    if let Some(inner) = only.value.and_then(|it| cut_by(variables, bare(it))) =>
                {
                    further(inner)
                }
                _ => Some(node),
            }
        }
        Role::Member(..) | Role::Index => Some(node),
        Role::Text if node.children().filter(|it| it.role() == Role::Hole).count() == 1 => {
            further(node.descendants().find(|it| it.role() == Role::Hole)?.part(Child::First)?)
        }
        Role::Hole => further(node.part(Child::First)?),
        _ => node.is_call().then_some(node),
    }
}

/// What a shell's command prints has no other name, and nor has a total that starts as a zero.
fn is_known_by_variable(value: Node) -> bool {
    let is_zero = |call: Called| call.arguments.first().is_some_and(|it| it.text() == "0");
    value.descendants().any(|it| it.is("command")) || called(bare(value)).is_some_and(is_zero)
}

/// The text of which a node is a part, as `size` is for `size[:-2]` and `re.sub(pattern, "", size)`.
fn cut_by<'a>(variables: &Variables<'a>, node: Node<'a>) -> Option<Node<'a>> {
    if node.role() == Role::Index || node.is("slice_expression") {
        let (object, key) = (node.part(Child::First)?, node.part(Child::Last)?);
        let is_range = node.is("slice_expression") || key.is_any(&["slice", "range_expression"]);
        let holds_parts = |name: Node| {
            let mut values =
                variables.reaching(name).into_iter().filter_map(|it| variables.setters[it].value);
            values.any(|value| cutter_operands(bare(value)).is_some())
        };
        let is_of_parts = cutter_operands(bare(object)).is_some() || holds_parts(object);
        return (is_range || is_of_parts).then_some(object);
    }
    let operands = cutter_operands(node)?;
    let is_local = |operand: &&Node| {
        let root = leftmost(**operand).last();
        root.is_some_and(|name| is_self(name.text()) || !variables.reaching(name).is_empty())
    };
    let is_pattern = |it: &&Node| {
        !it.text().chars().any(char::is_lowercase)
            || it.text().to_lowercase().contains("regex")
            || it.text().to_lowercase().contains("pattern")
    };
    let mut open = operands.iter().filter(|it| !is_pattern(it));
    open.clone().find(is_local).or(open.next_back()).copied()
}

/// Those that are no literals. A split at white space gives the columns of a line, and no part of a quantity.
fn cutter_operands(node: Node) -> Option<Vec<Node>> {
    let call = called(node).filter(|call| TEXT_CUTTERS.contains(call.name))?;
    let is_letters = |it: &Node| {
        it.role() == Role::Text
            && it.text().contains(char::is_alphabetic)
            && !it.text().contains('\\')
    };
    if call.name.eq_ignore_ascii_case("split") && !call.arguments.iter().any(is_letters) {
        return None;
    }
    let all = call.receiver.into_iter().chain(call.arguments);
    Some(all.filter(|it| !matches!(bare(*it).role(), Role::Text | Role::Number)).collect())
}
