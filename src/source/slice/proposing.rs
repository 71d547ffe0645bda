//! Finds the places of a file at which a text becomes a number, or a number gets a suffix.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::cut::{Cut, Proposal, Purpose, Slice};
use super::definition::{self, value_of};
use super::factors::{converts_unit, is_factor};
use super::landing::{Landing, LandingKind};
use super::nodes::{
    Called, bare, called, converted_by, dressed, has_conversion, spelling, statement_of,
};
use super::spread::{Share, Spread, copied_by};
use super::variables::{Manner, Variables};
use super::{cutting, patterns, writing};
use crate::pattern::pattern;
use crate::source::chain::{is_self, leftmost};
use crate::source::file::SourceFile;
use crate::source::model::Span;
use crate::source::syntax::Syntax;
use crate::source::table::{Child, Passage, Role};
use crate::source::tree::Node;
use crate::vocabulary::{COMPARING, EXACT_NUMBERS, LOGGERS, NUMBER_KEEPERS, TEXT_CUTTERS};
use crate::words::Words;

/// In one function. Each costs a pass over all of it.
const MOST_STARTS: usize = 100;
/// How many calls and variables may lie between an input and its conversion.
const MOST_STEPS: usize = 12;
/// How many later landings are tried, where the first leaves the suffix to other statements.
const MOST_LANDINGS: usize = 4;
/// In bytes. Nobody would type a longer `--from`.
const LONGEST_INPUT: usize = 300;

/// In bytes. A conversion that is further from any sign of an amount is not worth cutting and tracing.
const NEAR: usize = 2000;
static AMOUNT: LazyLock<Regex> = LazyLock::new(|| {
    let words = "cpu|cores|mem(ory|[^a-z])|storage|quantit|capacity|allocatable|quota|heap|xm[sx]";
    pattern(&format!(r"(?i:{words}|_[mg]i?b\b)|([KMGT]iB?|(\b|[a-z])[MG][bB])\b|1024"))
});

pub(super) fn all(file: &SourceFile) -> Vec<Proposal> {
    let mut proposals = patterns::proposals(file);
    let mut starts = Vec::from_iter(
        file.root().descendants().filter_map(|it| Some((it, operand_of(file, it)?, None))),
    );
    for writing in writing::all_in(file.root()) {
        starts.extend(
            writing::amount_in(writing.number)
                .map(|input| (writing.number, input, Some(writing.name))),
        );
    }
    let signs = Vec::from_iter(AMOUNT.find_iter(file.text.as_bytes()).map(|found| found.start()));
    let has_sign = |at: usize| {
        let next = signs.get(signs.partition_point(|sign| sign + NEAR < at));
        next.is_some_and(|sign| *sign < at + NEAR)
    };
    starts.retain(|(start, ..)| has_sign(start.start()) && !start.is_past_recursion());
    let outermost = |node: Node| {
        node.ancestors().filter(|it| it.role() == Role::Function).last().map(Node::start)
    };
    starts.sort_by_cached_key(|(start, ..)| (outermost(*start), start.start()));
    for together in starts.chunk_by(|a, b| outermost(a.0) == outermost(b.0)) {
        let variables = Variables::around(together[0].0);
        for (start, operand, written_to) in together.iter().take(MOST_STARTS) {
            let found = match written_to {
                Some(to) => proposal(file, &Spread::of(&variables, *operand), to),
                None => reader(file, &variables, *start, *operand, &proposals),
            };
            proposals.extend(found);
        }
    }
    without_repeats(proposals)
}

fn without_repeats(mut proposals: Vec<Proposal>) -> Vec<Proposal> {
    // One arm of a choice cannot be cut out alone, and the whole has been.
    let cuts =
        proposals.iter().filter_map(|it| Some((it.slice.from.clone(), it.cut.as_ref().ok()?)));
    let cuts = Vec::from_iter(cuts.map(|(from, cut)| (from, cut.span.clone())));
    proposals.retain(|it| {
        let covers = |(from, span): &(String, Span)| {
            *from == it.slice.from && span.start < it.span.end && it.span.start < span.end
        };
        it.cut.is_ok() || !cuts.iter().any(covers)
    });
    let mut seen = HashSet::new();
    proposals.retain(|it| seen.insert((it.definition.clone(), it.slice.clone())));
    // One pattern often guards many fields, and one number is written after `-Xms` and `-Xmx`.
    let mut seen = HashSet::new();
    proposals.retain(|proposal| match &proposal.cut {
        Ok(Cut {
            purpose: purpose @ (Purpose::Validates { .. } | Purpose::Writes { .. }),
            code,
            ..
        }) => seen.insert(format!("{} {purpose:?} {code}", proposal.definition)),
        _ => true,
    });
    proposals
}

/// JavaScript makes a number of any text that it multiplies.
fn operand_of<'a>(file: &SourceFile, node: Node<'a>) -> Option<Node<'a>> {
    let is_arithmetic =
        matches!((node.role(), node.sign()), (Role::Operator, "*" | "/") | (Role::Wrapper(_), "+"));
    let is_cut = |operand: &Node| {
        called(bare(*operand)).is_some_and(|call| TEXT_CUTTERS.contains(call.name))
    };
    let coerced = || {
        node.part(Child::First)
            .filter(|_| is_arithmetic && file.syntax == Syntax::JavaScript)
            .filter(is_cut)
    };
    converted_by(node).or_else(coerced).or_else(|| is_stripped_for_field(node).then_some(node))
}

/// As in `this.size = text.replace("Gi", "")`, whose digits a form takes for a number.
fn is_stripped_for_field(node: Node) -> bool {
    let removes = |call: Called| {
        call.name.starts_with("replace")
            && call.arguments.get(1).is_some_and(|it| matches!(it.text(), "\"\"" | "''"))
    };
    called(node).is_some_and(removes) && Landing::of(node).kind == LandingKind::Field
}

fn reader<'a>(
    file: &SourceFile,
    variables: &'a Variables<'a>,
    conversion: Node<'a>,
    operand: Node<'a>,
    earlier: &[Proposal],
) -> Option<Proposal> {
    let input =
        subject(variables, operand, MOST_STEPS).filter(|it| it.text().len() <= LONGEST_INPUT)?;
    let spread = Spread::of(variables, input);
    let value = grown(&spread, conversion);
    let first = Landing::of(value);
    if is_only_tested(value) || is_only_logged(value) || is_librarys_answer(value, &first) {
        return None;
    }
    let own =
        Proposal { span: statement_of(conversion).span(), ..proposal(file, &spread, &first.name)? };
    if earlier.iter().any(|it| has_ends_of_other_code(it, &own)) {
        return proposal(file, &spread, &spelling(value));
    }
    if own.cut.is_ok() || !matches!(first.kind, LandingKind::Variable(_)) {
        return Some(own);
    }
    let is_number =
        |node: &Node| node.start() > value.end() && spread.share_at(*node) == Some(Share::Number);
    let later =
        variables.root.descendants().filter(is_number).map(|it| Landing::of(grown(&spread, it)));
    let named = later
        .filter(|it| it.name != first.name && it.value.role() != Role::Name)
        .take(MOST_LANDINGS);
    named.filter_map(|it| proposal(file, &spread, &it.name)).find(|it| it.cut.is_ok()).or(Some(own))
}

fn has_ends_of_other_code(one: &Proposal, other: &Proposal) -> bool {
    let (Ok(first), Ok(second)) = (&one.cut, &other.cut) else { return false };
    (&one.definition, &one.slice) == (&other.definition, &other.slice)
        && first.span.end <= second.span.start
        && first.code != second.code
}

fn proposal(file: &SourceFile, spread: &Spread, to: &str) -> Option<Proposal> {
    let (input, cut) = (*spread.inputs.first()?, cutting::to(file, spread, to)?);
    let plainest = spread.inputs.iter().map(|it| spelling(*it)).min_by_key(String::len)?;
    Some(Proposal {
        definition: definition::name_of(file, input),
        slice: Slice { from: plainest, to: to.to_owned() },
        input: cut
            .as_ref()
            .map_or((value_of(input, file.model()), input.start()), |it| it.input.clone()),
        span: statement_of(input).span(),
        cut,
    })
}

/// The variable, the field or the call that an operand was cut from. `None` if it is a number already.
fn subject<'a>(variables: &Variables<'a>, operand: Node<'a>, steps: usize) -> Option<Node<'a>> {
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

/// The largest expression around a number that is still the same amount.
fn grown<'a>(spread: &Spread<'a>, number: Node<'a>) -> Node<'a> {
    let mut node = dressed(number);
    while let Some(outer) = same_amount_around(spread, node) {
        node = dressed(outer);
    }
    node
}

fn same_amount_around<'a>(spread: &Spread<'a>, node: Node<'a>) -> Option<Node<'a>> {
    let outer = node.parent();
    let is_literal = |it: Node| {
        bare(it).role() == Role::Number
            || matches!(it.text(), "NaN" | "None" | "null" | "undefined")
    };
    // A branch on the input may have picked a factor, or the turn of a loop that has one.
    let is_variable =
        |it: Node| spread.variables.is_read(it) && !spread.variables.reaching(it).is_empty();
    let is_decided = |it: Node<'a>| {
        let has_text = spread.uses_in(it).iter().any(|(_, share)| *share != Share::Number);
        !has_conversion(it)
            && (has_text || (spread.is_steered(node) && it.descendants().any(is_variable)))
    };
    if let Passage::Choice(condition) = outer.passage() {
        let condition = outer.part(condition).filter(|it| *it != node)?;
        let has_default = !spread.uses_in(condition).is_empty()
            && outer.children().all(|it| it == node || it == condition || is_literal(it));
        return (has_default || spread.asked_in(condition.descendants()).is_some())
            .then_some(outer);
    }
    if matches!(outer.sign(), "||" | "??" | "or") {
        return outer.part(Child::Last).is_some_and(is_literal).then_some(outer);
    }
    if outer.role() == Role::Operator {
        return converts_unit(outer, node, is_decided).then_some(outer);
    }
    if let Some(branch) = branch_with_value(node) {
        let subject = branch.field("condition").or(branch.field("value"))?;
        return spread.asked_in(subject.descendants()).map(|_| branch);
    }
    let (call_node, call) =
        [outer, outer.parent()].into_iter().find_map(|it| Some((it, called(it)?)))?;
    let is_subject = call.receiver == Some(node) || (call.arguments.first() == Some(&node));
    let scales = matches!(call.name, "multiply" | "divide")
        && call.arguments.first().is_some_and(|it| is_factor(*it));
    (is_subject
        && (NUMBER_KEEPERS.contains(call.name) || converted_by(call_node).is_some() || scales))
        .then_some(call_node)
}

/// Rust's `if` or `match`, of which a node is the value of one arm.
fn branch_with_value(node: Node) -> Option<Node> {
    let is_last = |it: &Node| {
        it.parent().part(Child::Last) == Some(*it)
            || it.field_name() == "consequence"
            || it.is("match_arm")
    };
    let is_on_way = |it: &Node| it.is_any(&["block", "else_clause", "match_arm", "match_block"]);
    let mut way = std::iter::once(node).chain(node.ancestors().take_while(is_on_way));
    let branch = node.ancestors().find(|it| !is_on_way(it))?;
    (branch.is_any(&["if_expression", "match_expression"])
        && is_on_way(&node.parent())
        && way.all(|it| is_last(&it)))
    .then_some(branch)
}

/// As in `parseInt(size) > 0` and `isNaN(parseInt(size))`, for which no unit matters.
fn is_only_tested(value: Node) -> bool {
    let outer = value.parent();
    let is_comparison = outer.role() == Role::Operator && COMPARING.contains(outer.sign());
    let call = called(outer.parent()).map_or("", |call| call.name);
    (is_comparison && outer.children().any(|it| it.text() == "0"))
        || value.field_name() == "condition"
        || value.text().starts_with('!')
        || outer.is("expression_statement")
        || matches!(call, "isNaN" | "isFinite" | "isInteger")
}

/// The console is left out, since a script prints its results there.
fn is_only_logged(value: Node) -> bool {
    let receiver = called(value.parent().parent()).and_then(|call| call.receiver);
    receiver.is_some_and(|it| it.text() != "console" && LOGGERS.has_word_of(&Words::of(it.text())))
}

/// Whether it is a library's own exact answer, which leaves nothing of this repository to judge.
fn is_librarys_answer(value: Node, landing: &Landing) -> bool {
    let conversions = value.descendants().filter(|it| converted_by(*it).is_some());
    let asked = Vec::from_iter(conversions.filter_map(called).map(|call| call.name));
    let is_of_cpu = format!("{} {}", value.text(), landing.name).to_lowercase().contains("cpu");
    let is_exact = |name: &&str| EXACT_NUMBERS.contains(name) || (*name == "Value" && !is_of_cpu);
    !value.descendants().any(|it| it.role() == Role::Operator)
        && !asked.iter().any(|name| matches!(*name, "int" | "parseInt"))
        && !value.text().contains("intValue")
        && !(is_of_cpu && value.text().contains("longValue"))
        && asked.iter().any(is_exact)
}
