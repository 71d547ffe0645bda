//! The texts that put a suffix after a number, as `f"{mib}M"` and `Sprintf("%dGi", gib)` do.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::factors::converts_unit;
use super::landing::Landing;
use super::nodes::{bare, called};
use crate::source::chain::names_to;
use crate::source::declared::meaning;
use crate::source::file::SourceFile;
use crate::source::model::Type;
use crate::source::table::{Child, Role};
use crate::source::tree::Node;
use crate::vocabulary::{FORMATTING, NUMBER_KEEPERS, STRINGIFYING};

/// For a text that has no key and no flag to be named by.
const TEXT: &str = "text";

pub(super) struct Writing<'a> {
    /// What `--to` calls it.
    pub name: String,
    pub number: Node<'a>,
    pub suffix: String,
    /// The code before the number and after it that writes just the number and its suffix.
    pub framing: [String; 2],
    /// Whether its format is one for floats.
    pub formats_float: bool,
}

pub(super) fn all_in(outer: Node) -> Vec<Writing> {
    let mut writings = Vec::new();
    for text in outer
        .descendants()
        .filter(|it| it.role() == Role::Text && it.text().ends_with(['"', '\'', '`']))
    {
        writings.extend(text.children().filter_map(|hole| in_hole(text, hole)));
        writings.extend(in_format(text));
        writings.extend(in_sum(text));
    }
    writings
}

/// The one variable or field that a number is made of, if all else only changes its unit or rounds it.
pub(super) fn amount_in(number: Node) -> Option<Node> {
    let node = bare(number);
    if node.role() == Role::Operator {
        let mut sides = node.children().filter(|side| converts_unit(node, *side, |_| false));
        return amount_in(sides.next()?);
    }
    let Some(call) = called(node) else {
        return matches!(node.role(), Role::Name | Role::Member(..) | Role::Index).then_some(node);
    };
    let keeps = NUMBER_KEEPERS.contains(call.name)
        || STRINGIFYING.contains(call.name)
        || matches!(call.name, "int" | "float");
    match (call.arguments.first(), call.receiver) {
        (Some(given), _) if keeps => amount_in(*given),
        (None, Some(receiver)) if keeps => amount_in(receiver),
        // A getter, such as `getMemoryMb()`.
        (None, Some(_)) => Some(node),
        _ => None,
    }
}

/// Whether the file declares a parameter or a field of the input's name to be a float.
pub(super) fn is_declared_float(file: &SourceFile, input: Node) -> bool {
    let Some(name) = names_to(input).pop() else { return false };
    let typed = file.root().descendants().filter(|it| it.field_name() == "type");
    let mut own = typed.filter(|written| {
        let declaration = written.parent();
        let named = declaration.field("declarator").unwrap_or(declaration);
        named
            .field("name")
            .or(named.field("pattern"))
            .or(named.part(Child::First))
            .is_some_and(|it| it.text() == name)
    });
    // TypeScript has one type for all numbers.
    let is_float = |written: Node| {
        matches!(meaning(written), Type::Float(_)) && !written.text().ends_with("umber")
    };
    own.next().is_some_and(is_float) && own.all(is_float)
}

fn in_hole<'a>(text: Node<'a>, hole: Node<'a>) -> Option<Writing<'a>> {
    let number = hole.part(Child::First).filter(|_| hole.role() == Role::Hole)?;
    let between = |start: usize, end: usize| &text.text()[start - text.start()..end - text.start()];
    let suffix = suffix_at(between(hole.end(), text.end()))?;
    let opening = text.tokens().next()?.text();
    let closing = text.tokens().last()?.text();
    let framing = [
        format!("{opening}{}", between(hole.start(), number.start())),
        format!("{}{suffix}{closing}", between(number.end(), hole.end())),
    ];
    let name = name_of(text, between(text.start(), hole.start()));
    Some(Writing { name, number, suffix: suffix.to_owned(), framing, formats_float: false })
}

/// As in `Sprintf("%dMi", size)`, `"%dMi" % size` and `"{}Mi".format(size)`.
fn in_format(text: Node) -> Vec<Writing> {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"%%|%[-+ #0-9.]*[a-zA-Z]|\{(?::[^{}]*)?\}|\{|%").expect("a valid pattern")
    });
    let outer = text.parent();
    let around = [outer, outer.parent()].into_iter().find_map(|it| Some((it, called(it)?)));
    let (whole, values, [before, between, after]) =
        match around.filter(|(_, call)| FORMATTING.contains(call.name)) {
            _ if outer.sign() == "%" && outer.part(Child::First) == Some(text) => {
                let given = outer.part(Child::Last).into_iter();
                let values = given
                    .flat_map(|it| if it.is("tuple") { it.children().collect() } else { vec![it] });
                (outer, values.collect(), [String::new(), " % (".to_owned(), ",)".to_owned()])
            }
            Some((whole, call)) if call.receiver == Some(text) => {
                (whole, call.arguments, [String::new(), format!(".{}(", call.name), ")".to_owned()])
            }
            Some((whole, call))
                if call.arguments.first() == Some(&text)
                    && matches!(call.name, "Sprintf" | "format") =>
            {
                let callee = &whole.text()[..outer.start() - whole.start()];
                (
                    whole,
                    call.arguments[1..].to_vec(),
                    [format!("{callee}("), ", ".to_owned(), ")".to_owned()],
                )
            }
            _ => return Vec::new(),
        };
    let places = Vec::from_iter(PLACE.find_iter(text.text()).filter(|it| it.as_str() != "%%"));
    let is_in_order = places.len() == values.len() && places.iter().all(|it| it.len() > 1);
    let mut writings = Vec::new();
    for (place, number) in places.iter().zip(values).filter(|_| is_in_order) {
        let Some(suffix) = suffix_at(&text.text()[place.end()..]) else { continue };
        writings.push(Writing {
            name: name_of(whole, &text.text()[..place.start()]),
            number,
            suffix: suffix.to_owned(),
            framing: [format!("{before}\"{}{suffix}\"{between}", place.as_str()), after.clone()],
            formats_float: place.as_str().ends_with(['f', 'g']),
        });
    }
    writings
}

/// As in `"-Xmx" + size + "m"`.
fn in_sum(text: Node) -> Option<Writing> {
    let is_sum = |it: &Node| it.role() == Role::Operator && it.sign() == "+";
    let sum = Some(text.parent()).filter(|it| is_sum(it) && it.part(Child::Last) == Some(text))?;
    let suffix = suffix_at(text.text().get(1..)?)?;
    let left = sum.part(Child::First)?;
    let (lead, number) = if is_sum(&left) {
        (left.part(Child::First)?.text(), left.part(Child::Last)?)
    } else {
        ("", left)
    };
    // Python adds only texts, so what stands there is a number's digits.
    let is_python = text.ancestors().last().is_some_and(|root| root.is("module"));
    let opening = if is_python { "str(" } else { "\"\" + (" };
    let framing = [opening.to_owned(), format!(") + \"{suffix}\"")];
    let name = name_of(sum, lead.trim_end_matches(['"', '\'']));
    Some(Writing { name, number, suffix: suffix.to_owned(), framing, formats_float: false })
}

fn suffix_at(rest: &str) -> Option<&str> {
    static SUFFIX: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(?:[KMGT]i?B?|[kmgt]b?)\b").expect("a valid pattern"));
    SUFFIX.find(rest).map(|found| found.as_str())
}

/// By the flag or the key that is written before the number, or else by what takes the text.
fn name_of(text: Node, before: &str) -> String {
    let lead = before.trim_end_matches(['=', ':', ' ']);
    let word = lead
        .rsplit(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c))
        .next()
        .unwrap_or_default();
    let is_key = lead.len() < before.len() || word.starts_with('-');
    match Landing::named(text) {
        _ if is_key && !word.is_empty() => word.trim_start_matches('-').to_owned(),
        Some(landing) => landing.name,
        None => TEXT.to_owned(),
    }
}
