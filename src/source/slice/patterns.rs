//! The patterns that guard a field, each as a function that says whether a text passes.

use std::iter;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::cut::{Cut, Proposal, Purpose, Slice, Usage};
use super::nodes::called;
use super::{definition, frames, typing};
use crate::source::chain::names_to;
use crate::source::file::SourceFile;
use crate::source::model::Expr;
use crate::source::signature::key_of;
use crate::source::syntax::Syntax;
use crate::source::table::{Child, Passage, Role};
use crate::source::tree::Node;
use crate::vocabulary::{NEGATIONS, PATTERN_KEYS, PATTERN_RULES};
use crate::words::Words;

/// What `--to` calls one.
pub(super) const PATTERN: &str = "pattern";
const MARKER: &str = "+kubebuilder:validation:Pattern";

pub(super) fn proposals(file: &SourceFile) -> Vec<Proposal> {
    let guard = |node: Node| {
        let (test, (field, name)) = (test_for(file.syntax, node)?, field_of(node)?);
        let frame = frames::of(file.syntax, false);
        let input_type = if file.syntax == Syntax::Go { "string" } else { "String" };
        let head = frame.head.replace("NAME", "value").replace("TYPE", input_type);
        let import = if file.syntax == Syntax::Python { "    import re\n" } else { "" };
        let code =
            format!("{head}\n{import}    {}\n{}", frame.answer.replace("{}", &test), frame.foot);
        let nowhere = (Expr::NOTHING, node.start());
        let cut = Cut {
            purpose: Purpose::Validates { offered: offered_by(field, node) },
            function: frame.name,
            edits: typing::edits(file, node, &code),
            code,
            span: node.span(),
            input: nowhere.clone(),
            answer: nowhere.clone(),
            usage: Usage::Other,
            has_suffix: false,
            is_conditional: false,
        };
        let slice = Slice { from: name.to_owned(), to: PATTERN.to_owned() };
        Some(Proposal {
            definition: definition::name_of(file, node),
            slice,
            input: nowhere,
            span: node.span(),
            cut: Ok(cut),
        })
    };
    file.root().descendants().filter_map(guard).collect()
}

/// The code that holds `value` to a node, if that is a pattern in a rule for a field.
fn test_for(syntax: Syntax, node: Node) -> Option<String> {
    if syntax == Syntax::Go {
        let written = node
            .text()
            .split_once(MARKER)
            .filter(|_| node.is_comment())?
            .1
            .trim_start_matches([':', '='])
            .trim();
        let pattern: String = match written.chars().next()? {
            '"' => serde_json::from_str(written).ok()?,
            '`' => written[1..].strip_suffix('`').filter(|it| !it.contains('`'))?.to_owned(),
            _ => written.to_owned(),
        };
        // Go reads JSON's strings.
        let quoted = serde_json::Value::from(pattern);
        return Some(format!("millicoreRegexp.MustCompile({quoted}).MatchString(value)"));
    }
    let outer = node.parent();
    let is_entry = (outer.passage() == Passage::Entry || outer.is("element_value_pair"))
        && outer.part(Child::Last) == Some(node)
        && PATTERN_KEYS.contains(key_of(outer));
    let call = called(outer.parent()).filter(|call| call.arguments.first() == Some(&node));
    let is_anchored = call.as_ref().is_some_and(|call| call.name == "Regexp");
    let is_given = call.is_some_and(|call| PATTERN_RULES.contains(call.name));
    // Such options change what the pattern means.
    if (is_entry || is_given) && Words::of(outer.parent().text()).has("flags inverse invert") {
        return None;
    }
    let is_constant = node.role() == Role::Name && !node.text().contains(char::is_lowercase);
    let pattern = Some(node.text())
        .filter(|_| (is_entry || is_given) && (node.role() == Role::Text || is_constant))?;
    match syntax {
        Syntax::Python if is_anchored => Some(format!("re.match({pattern}, value) is not None")),
        Syntax::Python => Some(format!("re.search({pattern}, value) is not None")),
        Syntax::Java if is_entry => {
            Some(format!("java.util.regex.Pattern.matches({pattern}, value)"))
        }
        // Angular puts anchors around a text.
        Syntax::JavaScript if is_given && node.is("string") => {
            Some(format!("new RegExp(`^(?:${{{pattern}}})$`).test(value)"))
        }
        Syntax::JavaScript => Some(format!("new RegExp({pattern}).test(value)")),
        _ => None,
    }
}

/// The declaration or the entry that a pattern belongs to, with its name.
fn field_of(pattern: Node<'_>) -> Option<(Node<'_>, &str)> {
    if pattern.is_comment() {
        let field = iter::successors(pattern.next_token(), |it| it.next_token())
            .find(|it| it.is("field_declaration"))?;
        return Some((field, field.field_text("name")));
    }
    let mut around =
        pattern.parent().ancestors().take_while(|it| it.passage() != Passage::Statements);
    let (field, name) = around.find_map(|outer| Some((outer, name_set_by(outer)?)))?;
    Some((field, names_to(name).pop().unwrap_or(name.text().trim_matches(['"', '\'']))))
}

fn name_set_by(node: Node) -> Option<Node> {
    match node.role() {
        Role::Bind(target, _) | Role::Assign(target, _) => node.part(target),
        _ if node.is("pair") => node.part(Child::First),
        _ => node.field("declarator")?.field("name"),
    }
}

/// The quantities in a field's other texts and in the comments above it. A sentence that may rule
/// them out offers none.
fn offered_by(field: Node, pattern: Node) -> Vec<String> {
    static QUANTITY: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:^|[^\w.-])([0-9]+(?:\.[0-9]+)?(?:[KMGT]i?|m)|[0-9]+\.[0-9]+)\b")
            .expect("a valid pattern")
    });
    let earlier = iter::successors(field.previous_token(), |it| it.previous_token());
    let comments = earlier.take_while(|it| it.is_comment() || it.text().trim().is_empty());
    let texts = field
        .descendants()
        .filter(|it| it.role() == Role::Text)
        .chain(comments)
        .filter(|it| *it != pattern);
    let mut offered = Vec::new();
    for text in texts.filter(|it| !NEGATIONS.has_word_of(&Words::of(it.text()))) {
        offered.extend(QUANTITY.captures_iter(text.text()).map(|found| found[1].to_owned()));
    }
    offered.sort();
    offered.dedup();
    offered
}
