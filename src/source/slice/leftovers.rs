//! What a slice leaves out must not be the other half of its work.

use super::keeping::{Kept, Refusal};
use super::landing::LandingKind;
use super::nodes::{
    called, contains, dressed, has_conversion, is_construct, is_exit, is_statement, normalised,
    statement_of, statements_in,
};
use super::spread::{Share, copy_around};
use crate::source::logging;
use crate::source::table::{Passage, Role};
use crate::source::tree::Node;
use crate::vocabulary::{COMPLAINTS, PRINTERS, TEXT_CUTTERS, TEXT_TESTS};
use crate::words::Words;

pub(super) fn check(kept: &Kept) -> Result<(), Refusal> {
    if kept.constructs.iter().any(|it| !only_awaits_number(kept, *it) && does_more(kept, *it)) {
        return Err("a branch on the input does other work too".to_owned());
    }
    if reads_suffix_apart(kept) || is_one_case_of_several(kept) {
        return Err("other code reads the suffix".to_owned());
    }
    Ok(())
}

/// Whether it converts only under a condition, and a conversion elsewhere may take the other inputs.
fn is_one_case_of_several(kept: &Kept) -> bool {
    let spread = kept.spread;
    let converted = spread
        .uses_in(spread.variables.root)
        .into_iter()
        .filter(|(node, share)| *share != Share::Number && spread.is_converted(*node));
    let (own, others): (Vec<_>, Vec<_>) =
        converted.map(|(node, _)| node).partition(|node| kept.has(*node));
    let has_one_arm = own.windows(2).all(|pair| statement_of(pair[0]) == statement_of(pair[1]));
    has_one_arm
        && !others.is_empty()
        && spread.is_steered(kept.landing.value)
        && own.iter().all(|it| spread.is_steered(*it))
}

/// Go's `if err == nil` may hold any work, as long as that has no use for the text.
fn only_awaits_number(kept: &Kept, construct: Node) -> bool {
    let condition = construct.field("condition").map(|it| normalised(it.text()));
    let mut uses = statements_in(construct).into_iter().flat_map(|it| kept.spread.uses_in(it));
    condition.is_some_and(|it| it == normalised("err == nil"))
        && uses.all(|(_, share)| share == Share::Number)
}

/// Whether a statement of a kept branch is left out, and may take the input another way.
fn does_more(kept: &Kept, outer: Node) -> bool {
    let spread = kept.spread;
    statements_in(outer).into_iter().any(|statement| {
        let is_answer = kept.answers.iter().any(|it| statement_of(*it) == statement);
        let has_kept = kept.nodes().any(|node| contains(statement, node));
        if is_answer || kept.has(statement) {
            false
        } else if has_kept {
            does_more(kept, statement)
        } else if is_exit(statement) {
            let is_return = statement.text().starts_with("return");
            is_return && !is_about_error(statement) && !spread.uses_in(statement).is_empty()
        } else {
            let siblings = statement.parent().children();
            let is_before_error =
                siblings.last().is_some_and(|last| is_exit(last) && is_about_error(last));
            let is_output = !spread.uses_in(statement).is_empty() && !complains(statement);
            (is_output || !only_reports(statement))
                && !is_before_error
                && (spread.is_steered(statement) || !spread.uses_in(statement).is_empty())
        }
    })
}

fn is_about_error(exit: Node) -> bool {
    let is_raised = exit.text().starts_with("raise") || exit.text().starts_with("throw");
    is_raised
        || exit.descendants().any(|it| {
            it.children().next().is_none() && Words::of(it.text()).has("err error errorf errors")
        })
}

fn complains(statement: Node) -> bool {
    statement.text().contains(">&2") || COMPLAINTS.has_word_of(&Words::of(statement.text()))
}

fn only_reports(statement: Node) -> bool {
    let call = statement.children().next().and_then(called).or(called(statement));
    logging::call_in(statement).is_some()
        || statement.text() == "pass"
        || call.is_some_and(|call| {
            PRINTERS.contains(call.name) || matches!(call.name, "Printf" | "echo")
        })
}

/// As `unit = text.slice(-2)` does, beside `size = parseInt(text)`.
fn reads_suffix_apart(kept: &Kept) -> bool {
    let spread = kept.spread;
    let is_beside_answer =
        |node: Node| kept.answers.iter().any(|it| statement_of(*it) == statement_of(node));
    let is_left_out = |node: Node| {
        // Go returns an error beside its answer.
        let is_returned = kept.landing.kind == LandingKind::Return
            && kept
                .answers
                .iter()
                .any(|it| it.parent().is("expression_list") && contains(it.parent(), node));
        let is_in_refusal = is_returned || kept.constructs.iter().any(|it| contains(*it, node));
        !kept.has(node)
            && !is_in_refusal
            && !spread.is_converted(node)
            && !steers_conversion(node)
            && (is_beside_answer(node) || !only_reports(statement_of(node)))
    };
    let uses = spread.uses_in(spread.variables.root).into_iter();
    let mut telling = uses.filter(|(node, share)| match share {
        Share::Whole => is_looked_into(*node),
        Share::Part => is_set_by_slice(kept, *node),
        Share::Number => false,
    });
    if telling.any(|(node, _)| is_left_out(node)) {
        return true;
    }
    // A field may be taken apart by two methods.
    let Some(input) = spread
        .inputs
        .first()
        .filter(|it| it.text().starts_with("this.") || it.text().starts_with("self."))
    else {
        return false;
    };
    let spelt = normalised(input.text());
    let file = input.ancestors().last().into_iter().flat_map(Node::descendants);
    let mut same = file.filter(|it| {
        it.role() == input.role()
            && it.text().len() < 2 * input.text().len()
            && normalised(it.text()) == spelt
    });
    same.any(|node| is_looked_into(node) && is_left_out(node))
}

/// A part that the slice has no use for was cut off by code that is left out, and that counts already.
fn is_set_by_slice(kept: &Kept, name: Node) -> bool {
    let variables = kept.spread.variables;
    let is_answer = kept.landing.name == name.text();
    !is_answer
        && variables
            .reaching(name)
            .into_iter()
            .any(|place| kept.has(variables.setters[place].binding))
}

fn is_looked_into(node: Node) -> bool {
    let outer = dressed(copy_around(node)).parent();
    let call = called(outer).or(called(outer.parent())).map_or("", |call| call.name);
    TEXT_CUTTERS.contains(call)
        || TEXT_TESTS.contains(call)
        || Words::of(call).has("unit units suffix")
        || (outer.role() == Role::Index && outer.start() == node.start())
        || outer.is("slice_expression")
        || (outer.role() == Role::Operator && outer.sign() == "in")
}

/// Whether it is in the condition of another conversion, which is a slice of its own.
fn steers_conversion(node: Node) -> bool {
    let statement = statement_of(node);
    let mut around = node.ancestors().take_while(|outer| !is_statement(*outer));
    let choice = around.find(|outer| matches!(outer.passage(), Passage::Choice(_)));
    choice.or(is_construct(statement).then_some(statement)).is_some_and(has_conversion)
}
