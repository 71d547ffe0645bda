//! Finds the places of a file at which a text becomes a number, or a number gets a suffix.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::cut::{Cut, Proposal, Purpose, Slice};
use super::definition::{self, value_of};
use super::growing::grown;
use super::landing::{Landing, LandingKind};
use super::nodes::{Called, bare, called, converted_by, spelling, statement_of};
use super::spread::{Share, Spread};
use super::subject::subject;
use super::variables::Variables;
use super::{cutting, patterns, writing};
use crate::pattern::pattern;
use crate::source::file::SourceFile;
use crate::source::model::Span;
use crate::source::syntax::Syntax;
use crate::source::table::{Child, Role};
use crate::source::tree::Node;
use crate::vocabulary::{COMPARING, EXACT_NUMBERS, LOGGERS, TEXT_CUTTERS};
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
    let is_cut_short = asked.iter().any(|name| matches!(*name, "int" | "parseInt"))
        || value.text().contains("intValue")
        || (is_of_cpu && value.text().contains("longValue"));
    let has_arithmetic = value.descendants().any(|it| it.role() == Role::Operator);
    !has_arithmetic && !is_cut_short && asked.iter().any(is_exact)
}
