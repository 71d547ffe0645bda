//! The sizes of heaps, in a container's environment, command and arguments.

use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::document::{Builder, Node, Origin, Style};
use crate::lines::line_at;
use crate::lint::field::{Amount, Doubt, Field, Platform};
use crate::lint::found::{Found, Heap, Judge, Rank};
use crate::lint::places::{FACTS, Setting};
use crate::lint::read::read;
use crate::pattern::pattern;
use crate::words::Words;

const KEYS: &str = "env envs vars environment command entrypoint args opts options";

pub(in crate::lint) fn find_heaps(root: &Field, judge: Judge) {
    if SETTING_NAME.is_match(root.node.raw().as_bytes()) {
        visit(root, judge);
    }
}

static SETTING_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let names = FACTS.heap.settings.iter().flat_map(|setting| &setting.names);
    pattern(
        &names.map(|name| regex::escape(name.trim_end_matches('='))).collect::<Vec<_>>().join("|"),
    )
});

fn visit(field: &Field, judge: Judge) {
    for child in
        field.children_where(|it| it.is_collection() || SETTING_NAME.is_match(it.raw().as_bytes()))
    {
        let has_setting = || SETTING_NAME.is_match(child.node.raw().as_bytes());
        if field.node.is_map() && Words::of(child.name()).ends_with_word(KEYS) && has_setting() {
            // Only a container is sure to pass these on.
            let child = if field.node.has_any(&["image", "Image"]) {
                child.clone()
            } else {
                child.doubted(Doubt::ByName)
            };
            // A heap on the command line overrules one in the environment.
            let has_own = |key| {
                field.node.get(key).is_some_and(|it| {
                    it != child.node && SETTING_NAME.is_match(it.raw().as_bytes())
                })
            };
            let is_overruled =
                child.name().starts_with("env") && ["command", "args"].into_iter().any(has_own);
            let limit = memory_limit(field).filter(|_| !is_overruled);
            for (variable, string) in strings(&child) {
                in_string(&string, variable, limit.as_ref(), judge);
            }
        }
        if child.node.is_collection() {
            visit(&child, judge);
        }
    }
}

/// Each text of a command or an environment, with the variable that it is the value of.
fn strings<'a>(field: &Field<'a>) -> Vec<(&'a str, Field<'a>)> {
    if !field.node.is_collection() {
        return vec![("", field.clone())];
    }
    let string = |child: Field<'a>| match child.get("value").or(child.get("Value")) {
        Some(value) => {
            (child.node.text_of("name").or(child.node.text_of("Name")).unwrap_or_default(), value)
        }
        None => (child.name(), child),
    };
    // Terraform has a block for each variable.
    if field.node.has("name") && field.node.has("value") {
        return vec![string(field.clone())];
    }
    field.children_where(|_| true).map(string).collect()
}

/// In bytes, as whichever platform has such a container writes it.
fn memory_limit<'a>(container: &Field<'a>) -> Option<Amount<'a>> {
    let amount = |field: Field<'a>, platform| read(&field.on(platform), &FACTS.heap.limit).amount();
    let compose =
        container.get("mem_limit").or(container.at(&["deploy", "resources", "limits", "memory"]));
    let ecs = container
        .get("memory")
        .or(container.get("Memory"))
        .filter(|_| container.node.has_any(&["environment", "Environment"]));
    let limit = match (container.at(&["resources", "limits", "memory"]), compose) {
        (Some(limit), _) => amount(limit, Platform::Kubernetes)?,
        (_, Some(limit)) => amount(limit, Platform::Compose)?,
        _ => {
            let mebibytes = amount(ecs?, Platform::CloudFormation)?;
            Amount { value: mebibytes.value.checked_mul(1 << 20)?, ..mebibytes }
        }
    };
    // A limit of under a byte, such as `512m`, has a finding of its own.
    (limit.value >= 1_000_000.into()).then_some(limit)
}

fn in_string(string: &Field, variable: &str, limit: Option<&Amount>, judge: Judge) {
    let Some(text) = string.node.text() else { return };
    for setting in &FACTS.heap.settings {
        let is_variable = setting.names.iter().any(|name| name.strip_suffix('=') == Some(variable));
        let spans = if is_variable {
            Vec::from_iter(size_at(text, 0).filter(|it| it.end == text.len()))
        } else {
            sizes(text, setting)
        };
        if spans.is_empty() {
            continue;
        }
        let origin = Rc::new(Origin::of(string.node));
        for span in &spans {
            let mut builder = Builder::new(text);
            builder.scalar(span.clone(), &text[span.clone()], Style::Quoted);
            let size = builder.finish();
            // Of several, the runtime takes the last.
            let limit = limit.filter(|_| setting.is_heap && spans.last() == Some(span));
            judge(Found {
                origins: vec![origin.clone()],
                ..found(string, size.root(), setting, limit)
            });
        }
    }
}

fn found<'a>(
    string: &Field<'a>,
    size: Node<'a>,
    setting: &'a Setting,
    limit: Option<&Amount<'a>>,
) -> Found<'a> {
    let place = read(&string.with_node(size), &setting.spec);
    let name = setting.names[0].trim_end_matches('=');
    let heap =
        place.amount().zip(limit).map(|(size, limit)| Heap { name, size, limit: limit.clone() });
    Found {
        rank: Rank::Respelt,
        places: vec![place],
        heaps: Vec::from_iter(heap),
        ..Found::default()
    }
}

/// The sizes that follow a setting's names, where those start a word.
fn sizes(text: &str, setting: &Setting) -> Vec<Range<usize>> {
    let mentions = setting.names.iter().flat_map(|name| text.match_indices(name.as_str()));
    let starts_word = |at: usize| {
        !text[..at].ends_with(|c: char| c.is_alphanumeric() || "-_${".contains(c))
            || text[..at].ends_with(":-")
    };
    let mut spans: Vec<_> = mentions
        .filter(|(at, _)| starts_word(*at) && !is_in_comment(text, *at))
        .filter_map(|(at, name)| size_at(text, at + name.len()))
        .collect();
    spans.sort_by_key(|span| span.start);
    spans
}

/// As a shell script has them.
fn is_in_comment(text: &str, at: usize) -> bool {
    let before = &text[line_at(text, at).start..at];
    before.starts_with('#') || before.contains(" #")
}

/// A size that is written out, and is not joined to a variable.
fn size_at(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = text[start..].trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.');
    let is_whole =
        rest.is_empty() || rest.starts_with(|c: char| c.is_whitespace() || "\"',;}\\".contains(c));
    (is_whole && text[start..].starts_with(|c: char| c.is_ascii_digit()))
        .then(|| start..text.len() - rest.len())
}
