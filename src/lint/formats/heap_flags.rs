//! The sizes among a runtime's flags, and which of them it goes by.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::rc::Rc;

use crate::document::{Builder, Document, Origin, Style};
use crate::lines::line_at;
use crate::lint::field::Field;
use crate::lint::places::{FACTS, Setting};
use crate::lint::read::{Place, read};
use crate::words::Words;

pub(super) struct Flag<'a> {
    pub setting: &'static Setting,
    pub origin: Rc<Origin>,
    /// Whether its name is a key, as in `{-Xmx: 1g}`.
    pub is_key: bool,
    string: Field<'a>,
    /// Its one node is the size, within the text of that string.
    size: Document<'a>,
    turn: Turn<'a>,
}

/// When a runtime comes to a flag. A later one overrules an earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Turn<'a> {
    /// In one of the variables that it reads first, by its place among them.
    First(usize),
    /// In this variable or key, which some script puts on a command line. Each may be another program's.
    Scripted(&'a str),
    Command,
    Arguments,
    Last,
}

impl<'a> Turn<'a> {
    /// `key` is that of the container's field, and `variable` the name of the text within that.
    pub fn of(key: &'a str, variable: &'a str) -> Self {
        let words = Words::of(key);
        match FACTS.heap.read_first.iter().position(|it| it == variable) {
            Some(place) => Self::First(place),
            None if FACTS.heap.read_last.iter().any(|it| it == variable) => Self::Last,
            None if words.is(&["args"]) => Self::Arguments,
            None if words.is(&["command"])
                || words.is(&["entrypoint"])
                || words.is(&["entry", "point"]) =>
            {
                Self::Command
            }
            None if variable.is_empty() || variable.starts_with('-') => Self::Scripted(key),
            None => Self::Scripted(variable),
        }
    }

    fn is_command_line(self) -> bool {
        matches!(self, Self::Command | Self::Arguments)
    }

    /// The same for all that are scripted, since none of those overrules another.
    fn rank(self) -> Self {
        if let Self::Scripted(_) = self { Self::Scripted("") } else { self }
    }
}

impl Flag<'_> {
    pub fn read(&self) -> Place<'_> {
        read(&self.string.with_node(self.size.root()), &self.setting.spec)
    }

    /// Whether one run of a program may get both.
    pub fn may_go_with(&self, other: &Self) -> bool {
        match (self.text_up_to(other), self.turn, other.turn) {
            // Another command, or the options of another program, may start between them.
            (Some(between), ..) => {
                !between.replace("\\\n", "").contains([';', '&', '|', '\n'])
                    && !between.contains("=-X")
            }
            (_, Turn::Scripted(own), Turn::Scripted(its)) if own != its => false,
            _ => ![self, other]
                .iter()
                .any(|it| it.text().contains("=-X") && it.turn.is_command_line()),
        }
    }

    /// Whether they are written in one text or in one list.
    pub fn is_beside(&self, other: &Self) -> bool {
        self.turn == other.turn
    }

    fn text(&self) -> &str {
        self.string.node.text().unwrap_or_default()
    }

    /// `None` unless both are in one string.
    fn text_up_to(&self, other: &Self) -> Option<&str> {
        let (own, its) = (self.size.root().span().start, other.size.root().span().start);
        self.text()
            .get(own.min(its)..own.max(its))
            .filter(|_| self.string.node == other.string.node)
    }
}

/// For each setting, in the order of the text.
pub(super) fn flags_in<'a>(string: &Field<'a>, variable: &str, turn: Turn<'a>) -> Vec<Flag<'a>> {
    let (Some(text), mut flags) = (string.node.text(), Vec::new()) else { return Vec::new() };
    let origin = LazyCell::new(|| Rc::new(Origin::of(string.node)));
    for setting in &FACTS.heap.settings {
        let spans = match setting.names.iter().any(|name| name.trim_end_matches('=') == variable) {
            true => Vec::from_iter(size_at(text, 0).filter(|it| it.end == text.len())),
            false => sizes(text, setting),
        };
        for span in spans {
            let mut builder = Builder::new(text);
            builder.scalar(span.clone(), &text[span], Style::Quoted);
            flags.push(Flag {
                setting,
                origin: origin.clone(),
                is_key: variable.starts_with('-'),
                string: string.clone(),
                size: builder.finish(),
                turn,
            });
        }
    }
    flags
}

/// The places of those that no other overrules.
pub(super) fn in_force(flags: &[Flag]) -> HashSet<usize> {
    let (mut last, mut highest) = (HashMap::new(), HashMap::new());
    for (place, Flag { setting, turn, .. }) in flags.iter().enumerate() {
        let name = &setting.names[0];
        last.insert((name, *turn), place);
        highest.entry(name).and_modify(|it| *it = turn.rank().max(*it)).or_insert(turn.rank());
    }
    last.into_iter()
        .filter(|((name, turn), _)| highest[name] == turn.rank())
        .map(|(_, place)| place)
        .collect()
}

/// The `-Xmx` in force, unless another is beside it. Two may be for two JVMs, and a variable after it
/// may hold another.
pub(super) fn only_heap_of_jvm<'f, 'a>(
    flags: &'f [Flag<'a>],
    in_force: &HashSet<usize>,
) -> Option<&'f Flag<'a>> {
    const NAME: &str = "-Xmx";
    let all = || flags.iter().enumerate().filter(|(_, flag)| flag.setting.names[0] == NAME);
    let (_, heap) = all().find(|(place, _)| in_force.contains(place))?;
    let has_rival = all().filter(|(_, it)| it.turn.rank() == heap.turn.rank()).count() > 1
        || heap.text().matches(NAME).count() > 1
        || heap.text()[heap.size.root().span().end..].contains('$');
    (!has_rival).then_some(heap)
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
