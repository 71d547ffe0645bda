//! From an input and the name of a landing to the function that runs what lies between.

use super::cut::{Cut, Purpose, Slice, Usage};
use super::definition::{self, function_of, value_of};
use super::keeping::{Kept, Refusal};
use super::landing::{Landing, LandingKind};
use super::nodes::{contains, has_conversion, is_construct, is_loop, normalised, statement_of};
use super::printing::Printer;
use super::spread::{Share, Spread};
use super::variables::{Manner, Variables};
use super::writing::{self, Writing};
use super::{frames, leftovers, patterns, typing};
use crate::source::file::SourceFile;
use crate::source::model::Type;
use crate::source::table::{Passage, Role};
use crate::source::tree::Node;
use crate::vocabulary::COMPARING;

/// The first place of a definition at which a slice's input leads to its landing.
pub(super) fn spelt(file: &SourceFile, name: &str, slice: &Slice) -> Option<Result<Cut, Refusal>> {
    if slice.to == patterns::PATTERN
        && let Some(found) = patterns::proposals(file)
            .into_iter()
            .find(|it| it.definition == name && it.slice == *slice)
    {
        return Some(found.cut);
    }
    let from = normalised(&slice.from);
    let is_input = |node: &Node| {
        let is_value =
            node.is_call() || matches!(node.role(), Role::Name | Role::Member(..) | Role::Index);
        is_value && node.text().len() < 3 * slice.from.len() && normalised(node.text()) == from
    };
    let mut done = 0;
    for input in file.root().descendants().filter(is_input) {
        if input.start() < done || definition::name_of(file, input) != name {
            continue;
        }
        let variables = Variables::around(input);
        if input.role() == Role::Name && !variables.is_read(input) {
            continue;
        }
        let spread = Spread::of(&variables, input);
        if let Some(cut) = to(file, &spread, &slice.to) {
            return Some(cut);
        }
        done = spread.region.end;
    }
    None
}

/// `None` if the input gets to no landing of that name.
pub(super) fn to(file: &SourceFile, spread: &Spread, name: &str) -> Option<Result<Cut, Refusal>> {
    let has_input =
        |value: Node| spread.region.contains(&value.start()) && !spread.uses_in(value).is_empty();
    let mut writings = writing::all_in(spread.variables.root).into_iter();
    if let Some(writing) = writings
        .find(|it| it.name == name && has_input(it.number) && !has_conversion_of_text(it.number))
    {
        return Some(writer(file, spread, &writing));
    }
    let nodes =
        || spread.variables.root.descendants().filter(|it| spread.region.contains(&it.start()));
    let named = Vec::from_iter(nodes().filter_map(Landing::named).filter(|it| it.is_called(name)));
    let is_worked_on =
        |it: &Landing| spread.share_of(it.value).is_some_and(|share| share != Share::Whole);
    // The arms before the first that has the input may give constants.
    let first = named.iter().position(|it| is_worked_on(it) || spread.is_steered(it.value));
    if let Some(first) = first.filter(|_| named.iter().any(is_worked_on)) {
        let main = named.iter().position(is_worked_on).unwrap_or(first);
        let others = Vec::from_iter(
            named
                .iter()
                .enumerate()
                .skip(first)
                .filter(|(at, _)| *at != main)
                .map(|(_, it)| it.clone()),
        );
        return Some(reader(file, spread, named[main].clone(), &others));
    }
    let wanted = normalised(name);
    let value = nodes().find(|it| {
        it.text().len() < 3 * name.len() && normalised(it.text()) == wanted && has_input(*it)
    })?;
    Some(reader(
        file,
        spread,
        Landing { name: name.to_owned(), value, kind: LandingKind::Expression },
        &[],
    ))
}

fn has_conversion_of_text(number: Node) -> bool {
    number.descendants().any(|it| it.role() == Role::Text || it.is("slice"))
}

fn reader<'a>(
    file: &SourceFile,
    spread: &'a Spread<'a>,
    landing: Landing<'a>,
    others: &[Landing<'a>],
) -> Result<Cut, Refusal> {
    let mut kept = Kept::of(spread, landing, others)?;
    if is_declared_in_branch(&kept) {
        kept = Kept::of(spread, Landing { kind: LandingKind::Expression, ..kept.landing }, &[])?;
    }
    leftovers::check(&kept)?;
    let purpose = if kept.nodes().any(typing::asks_library) {
        Purpose::ReadsQuantity
    } else {
        Purpose::ReadsText
    };
    Ok(finished(file, &kept, purpose, ["", ""], typing::of_reader(file.syntax, spread)))
}

/// Such a variable is gone at the end of the slice, so its value is returned where it is made.
fn is_declared_in_branch(kept: &Kept) -> bool {
    let LandingKind::Variable(name) = kept.landing.kind else { return false };
    let variables = kept.spread.variables;
    let own = variables.setters.iter().find(|it| it.name == name && it.manner == Manner::Declared);
    let declaration = own.or(variables.declaration_of(name));
    declaration.is_some_and(|it| {
        it.manner == Manner::Declared
            && kept.constructs.iter().any(|outer| contains(*outer, it.binding))
    })
}

fn writer<'a>(
    file: &SourceFile,
    spread: &'a Spread<'a>,
    writing: &Writing<'a>,
) -> Result<Cut, Refusal> {
    let landing = Landing {
        name: writing.name.clone(),
        value: writing.number,
        kind: LandingKind::Expression,
    };
    let kept = Kept::of(spread, landing, &[])?;
    let may_be_fraction =
        spread.inputs.first().is_some_and(|input| writing::is_declared_float(file, *input));
    let [before, after] = &writing.framing;
    let code = format!("{before}{}", writing.number.text());
    let input_type =
        typing::of_writer(file.syntax, &code, may_be_fraction || writing.formats_float);
    let purpose = Purpose::Writes { suffix: writing.suffix.clone(), may_be_fraction };
    Ok(Cut { has_suffix: true, ..finished(file, &kept, purpose, [before, after], input_type) })
}

fn finished<'a>(
    file: &SourceFile,
    kept: &'a Kept<'a>,
    purpose: Purpose,
    framing: [&'a str; 2],
    input_type: &str,
) -> Cut {
    let (spread, value, model) = (kept.spread, kept.landing.value, file.model());
    let is_optional =
        function_of(file, value).is_some_and(|it| matches!(it.result.meaning, Type::Optional(_)));
    let printer =
        Printer { kept, frame: frames::of(file.syntax, is_optional), syntax: file.syntax, framing };
    let frame = printer.frame;
    let head = frame.head.replace("TYPE", input_type).replace("NAME", printer.input_name());
    let body: String = printer.body().iter().map(|line| format!("    {line}\n")).collect();
    let code = format!("{head}\n{body}{}", frame.foot);

    let is_work = |node: &Node| match is_construct(*node) {
        true => true,
        false => {
            kept.answers.contains(node)
                || spread
                    .uses_in(*node)
                    .iter()
                    .any(|(it, _)| spread.is_converted(*it) || !is_mere_copy(spread, *it))
        }
    };
    let start = kept.nodes().filter(is_work).map(Node::start).min().unwrap_or(value.start());
    let input = spread
        .inputs
        .iter()
        .find(|it| kept.has(**it))
        .or(spread.inputs.first())
        .copied()
        .unwrap_or(value);
    let last = match kept.landing.kind {
        LandingKind::Variable(name) => {
            let setters = spread.variables.named(name.text()).map(|(_, it)| it);
            setters
                .filter(|it| kept.has(it.binding))
                .filter_map(|it| it.value)
                .next_back()
                .unwrap_or(value)
        }
        _ => value,
    };
    Cut {
        purpose,
        function: frame.name,
        edits: typing::edits(file, value, &code),
        code,
        span: start..kept.nodes().map(Node::end).max().unwrap_or(value.end()),
        input: (value_of(input, model), input.start()),
        answer: (value_of(last, model), last.start()),
        usage: usage(&kept.landing),
        has_suffix: false,
        is_conditional: is_conditional(kept),
    }
}

/// Whether a use of the input only gives it another name.
fn is_mere_copy(spread: &Spread, node: Node) -> bool {
    let setters = spread.variables.setters.iter().enumerate();
    let mut around = setters.filter(|(_, it)| it.value.is_some_and(|value| contains(value, node)));
    around.any(|(place, _)| spread.share_of_setter(place) == Some(Share::Whole))
}

fn usage(landing: &Landing) -> Usage {
    let outer = landing.value.parent();
    let is_operation = outer.role() == Role::Operator;
    let is_reduction =
        is_operation && outer.sign() == "+" && statement_of(outer).text().contains("reduce");
    match landing.kind {
        LandingKind::Total => Usage::AddsUp,
        _ if is_reduction => Usage::AddsUp,
        _ if is_operation
            && COMPARING.contains(outer.sign())
            && outer.children().all(has_conversion) =>
        {
            Usage::Compares
        }
        _ => Usage::Other,
    }
}

fn is_conditional(kept: &Kept) -> bool {
    let is_choice = |outer: Node| {
        let is_branch = is_construct(outer) && !is_loop(outer) && !kept.constructs.contains(&outer);
        is_branch || matches!(outer.passage(), Passage::Choice(_))
    };
    kept.landing.value.ancestors().any(is_choice) || !kept.assumptions.is_empty()
}
