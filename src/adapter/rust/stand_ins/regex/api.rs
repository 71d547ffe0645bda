//! As much of regex's interface as handlers use.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};
use std::iter;
use std::ops::{Index, Range};
use std::sync::Arc;

use super::classes::halt;
use super::machine::{Machine, Slots};
use super::syntax;

/// There is never one, since a pattern that is not understood halts the worker.
#[derive(Clone, Debug, PartialEq)]
pub enum Error {}

impl Display for Error {
    fn fmt(&self, _: &mut Formatter) -> fmt::Result {
        match *self {}
    }
}

impl std::error::Error for Error {}

#[derive(Clone, Debug)]
pub struct Regex {
    pattern: String,
    machine: Machine,
    names: Arc<[Option<String>]>,
}

impl Regex {
    pub fn new(pattern: &str) -> Result<Self, Error> {
        RegexBuilder::new(pattern).build()
    }

    pub fn as_str(&self) -> &str {
        &self.pattern
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    pub fn find<'h>(&self, text: &'h str) -> Option<Match<'h>> {
        self.captures(text)?.get(0)
    }

    pub fn captures<'h>(&self, text: &'h str) -> Option<Captures<'h>> {
        self.captures_from(text, 0)
    }

    pub fn find_iter<'r, 'h>(
        &'r self,
        text: &'h str,
    ) -> impl Iterator<Item = Match<'h>> + use<'r, 'h> {
        self.captures_iter(text).map(|found| found.get_match())
    }

    pub fn captures_iter<'r, 'h>(
        &'r self,
        text: &'h str,
    ) -> impl Iterator<Item = Captures<'h>> + use<'r, 'h> {
        let mut last_end = None;
        iter::from_fn(move || {
            let mut found = self.captures_from(text, last_end.unwrap_or(0))?;
            // An empty match does not count where the last one ended.
            if let Some(end) = last_end.filter(|end| *end == found.get_match().end) {
                found = self.captures_from(text, end + 1)?;
            }
            last_end = Some(found.get_match().end);
            Some(found)
        })
    }

    pub fn split<'r, 'h>(&'r self, text: &'h str) -> impl Iterator<Item = &'h str> + use<'r, 'h> {
        let mut start = 0;
        let cuts =
            self.find_iter(text).map(|it| it.range()).chain(iter::once(text.len()..text.len()));
        cuts.map(move |cut| &text[std::mem::replace(&mut start, cut.end)..cut.start])
    }

    pub fn replace<'h>(&self, text: &'h str, with: impl Replacer) -> Cow<'h, str> {
        self.replacen(text, 1, with)
    }

    pub fn replace_all<'h>(&self, text: &'h str, with: impl Replacer) -> Cow<'h, str> {
        self.replacen(text, 0, with)
    }

    /// A limit of 0 is none.
    pub fn replacen<'h>(
        &self,
        text: &'h str,
        limit: usize,
        mut with: impl Replacer,
    ) -> Cow<'h, str> {
        let (mut replaced, mut done) = (String::new(), None);
        for found in self.captures_iter(text).take(if limit == 0 { usize::MAX } else { limit }) {
            let whole = found.get_match();
            replaced += &text[done.replace(whole.end).unwrap_or(0)..whole.start];
            with.replace_append(&found, &mut replaced);
        }
        done.map_or(Cow::Borrowed(text), |done| Cow::Owned(replaced + &text[done..]))
    }

    fn captures_from<'h>(&self, text: &'h str, from: usize) -> Option<Captures<'h>> {
        Some(Captures { text, slots: self.machine.search(text, from)?, names: self.names.clone() })
    }
}

impl Display for Regex {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.pattern)
    }
}

pub struct RegexBuilder {
    pattern: String,
    ignores_case: bool,
}

impl RegexBuilder {
    pub fn new(pattern: &str) -> Self {
        Self { pattern: pattern.to_owned(), ignores_case: false }
    }

    pub fn case_insensitive(&mut self, is_on: bool) -> &mut Self {
        self.ignores_case = is_on;
        self
    }

    pub fn build(&self) -> Result<Regex, Error> {
        let flags = if self.ignores_case { "(?i)" } else { "" };
        let (pattern, names) = syntax::read(&format!("{flags}{}", self.pattern));
        let machine = Machine::new(&pattern, names.len());
        Ok(Regex { pattern: self.pattern.clone(), machine, names: names.into() })
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Match<'h> {
    text: &'h str,
    start: usize,
    end: usize,
}

impl<'h> Match<'h> {
    pub fn as_str(&self) -> &'h str {
        &self.text[self.range()]
    }

    pub fn start(&self) -> usize {
        self.start
    }

    pub fn end(&self) -> usize {
        self.end
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn len(&self) -> usize {
        self.range().len()
    }

    pub fn is_empty(&self) -> bool {
        self.start == self.end
    }
}

#[derive(Debug)]
pub struct Captures<'h> {
    text: &'h str,
    slots: Slots,
    names: Arc<[Option<String>]>,
}

impl<'h> Captures<'h> {
    pub fn get(&self, group: usize) -> Option<Match<'h>> {
        let ends = self.slots.chunks(2).nth(group)?;
        Some(Match { text: self.text, start: ends[0]?, end: ends[1]? })
    }

    pub fn get_match(&self) -> Match<'h> {
        self.get(0).expect("the whole match is a group")
    }

    pub fn name(&self, name: &str) -> Option<Match<'h>> {
        self.get(self.names.iter().position(|it| it.as_deref() == Some(name))?)
    }

    #[allow(clippy::len_without_is_empty, reason = "it always has the whole match")]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn iter<'c>(&'c self) -> impl Iterator<Item = Option<Match<'h>>> + use<'c, 'h> {
        (0..self.len()).map(|group| self.get(group))
    }

    pub fn extract<const N: usize>(&self) -> (&'h str, [&'h str; N]) {
        let groups: Option<Vec<&str>> = self.iter().skip(1).map(|it| Some(it?.as_str())).collect();
        let groups = groups.and_then(|it| it.try_into().ok());
        (
            self.get_match().as_str(),
            groups.unwrap_or_else(|| halt("how to extract optional groups")),
        )
    }

    /// Appends a template, with a group for each `$1`, `$name` or `${name}`.
    pub fn expand(&self, mut template: &str, to: &mut String) {
        while let Some((before, rest)) = template.split_once('$') {
            *to += before;
            let bare = rest
                .find(|it: char| !it.is_ascii_alphanumeric() && it != '_')
                .unwrap_or(rest.len());
            let braced = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
            let Some((name, after)) = braced.or((bare > 0).then(|| rest.split_at(bare))) else {
                to.push('$');
                template = rest.strip_prefix('$').unwrap_or(rest);
                continue;
            };
            let group = name.parse().map_or_else(|_| self.name(name), |number| self.get(number));
            *to += group.map_or("", |it| it.as_str());
            template = after;
        }
        *to += template;
    }
}

impl Index<usize> for Captures<'_> {
    type Output = str;

    fn index(&self, group: usize) -> &str {
        self.get(group)
            .unwrap_or_else(|| panic!("group {group} took no part in the match"))
            .as_str()
    }
}

impl Index<&str> for Captures<'_> {
    type Output = str;

    fn index(&self, name: &str) -> &str {
        self.name(name).unwrap_or_else(|| panic!("group {name} took no part in the match")).as_str()
    }
}

pub trait Replacer {
    fn replace_append(&mut self, found: &Captures, to: &mut String);
}

macro_rules! templates {
    ($($kind:ty),+) => {$(
        impl Replacer for $kind {
            fn replace_append(&mut self, found: &Captures, to: &mut String) {
                found.expand(self, to);
            }
        }
    )+};
}

templates!(&str, String, &String);

impl<F: FnMut(&Captures) -> T, T: AsRef<str>> Replacer for F {
    fn replace_append(&mut self, found: &Captures, to: &mut String) {
        *to += self(found).as_ref();
    }
}

pub fn escape(text: &str) -> String {
    let is_special = |letter| r"\.+*?()|[]{}^$#&-~".contains(letter);
    text.chars().flat_map(|it| is_special(it).then_some('\\').into_iter().chain([it])).collect()
}
