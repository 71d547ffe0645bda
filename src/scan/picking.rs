//! The byte search that picks the files to parse, since parsing is far slower. Nothing else in
//! `scan` reads a file.

use std::collections::BTreeSet;
use std::fs;
use std::sync::{Arc, LazyLock};

use regex::bytes::Regex;

use super::files::{Listed, Skipped, Unread};
use super::literals;
use super::signs::Signs;
use crate::pattern::pattern;
use crate::source::{self, SourceFile, Store};

/// In MiB. Nobody writes more by hand.
const LARGEST_FILE: u64 = 1;
/// In bytes, on average.
const LONGEST_LINES: usize = 400;
/// A rough sign of a handler's name.
const NAME: &str = r"(?i:(?:parse|convert|format|normali[sz]e|humani[sz]e|valid[a-z]*|to)_?[a-z0-9_]{0,12}(?:cpu|memory|quantity|millicore)|(?:cpu|mem|memory|quantity|cores)_?(?:str[a-z]*_?)?(?:to|pars|conver|format))";

/// What makes a number of a text or a quantity, puts a suffix after a number, or guards a field.
const WORK: &str = r#"(?:\b(?:int|float|Number|Decimal|Atoi)|[pP]arse(?:Int|Uint|Float|Long|Double)|Value|AsInt64|getAmount|DeepEqual|\.replace)\(|\.parse(?:::|\(\))|\| *(?:int|float64|atoi)|\b(?:mul|div)f? |(?:\}|%[.0-9]*[dfgsv]|\+ *["'])[kKmMgG]i?\b|[Pp]attern|regex|\$\(\("#;
const RESOURCE: &str = r"(?i:cpu|memory|storage|mem_|_mem|xmx)|Quantity|\bmem\b|ResourceList";
/// In bytes, between those two.
const NEAR: usize = 250;

/// `None` if its text is not worth parsing, or says that it is generated.
pub(super) fn parsed(
    sources: &Store,
    file: &Listed,
    is_worth_it: impl Fn(&str) -> bool,
) -> Result<Option<Arc<SourceFile>>, Unread> {
    let Some(text) = text_of(file)?.filter(|text| is_worth_it(text)) else { return Ok(None) };
    let parsed = sources.open_with(file.syntax, &file.path, || Ok(text));
    parsed.map(Some).map_err(|_| Unread::Skipped(Skipped::new(&file.path, "is nested too deeply")))
}

/// `None` if it says that it is generated.
pub(super) fn text_of(file: &Listed) -> Result<Option<String>, Unread> {
    static GENERATED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"@generated|(?i:generated.*do not (edit|modify))"));
    let skipped = |why: &str| Unread::Skipped(Skipped::new(&file.path, why));
    let size = fs::metadata(&file.path).map_or(0, |about| about.len());
    if size > LARGEST_FILE << 20 && !file.is_named {
        return Err(skipped(&format!("is larger than {LARGEST_FILE} MiB")));
    }
    let text = source::read(&file.path).map_err(Unread::Failed)?;
    let is_generated =
        !file.is_named && GENERATED.is_match(&text.as_bytes()[..text.len().min(2000)]);
    if !is_generated && !file.is_named && text.len() > LONGEST_LINES * (text.lines().count() + 4) {
        return Err(skipped("is minified"));
    }
    Ok((!is_generated).then_some(text))
}

pub(super) fn may_have_handler(text: &str) -> bool {
    static NAMES: LazyLock<Regex> = LazyLock::new(|| pattern(NAME));
    let signs = Signs::in_bytes(text.as_bytes());
    signs.suffixes > 0
        || signs.has_constant
        || signs.reads_milli()
        || NAMES.is_match(text.as_bytes())
        || may_have_slice(text.as_bytes())
        || literals::names_constructor(text)
}

fn may_have_slice(text: &[u8]) -> bool {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| [WORK, RESOURCE].map(pattern));
    let [work, resource] = &*PATTERNS;
    let around = |at: usize| &text[at.saturating_sub(NEAR)..text.len().min(at + NEAR)];
    resource.is_match(text)
        && work.find_iter(text).any(|found| resource.is_match(around(found.start())))
}

/// Finds any of some names in a file, as whole words.
pub(super) struct NameSearch(Regex);

impl NameSearch {
    /// `None` if there is nothing to look for.
    pub fn new(names: &[String]) -> Option<Self> {
        let alternatives: Vec<String> = names.iter().map(|name| regex::escape(name)).collect();
        let mut search =
            regex::bytes::RegexBuilder::new(&format!(r"\b(?:{})\b", alternatives.join("|")));
        search
            .unicode(false)
            .size_limit(usize::MAX)
            .build()
            .ok()
            .filter(|_| !names.is_empty())
            .map(Self)
    }

    /// `counts` is given each name that is found, and a way to ask whether the text has a word.
    pub fn finds(&self, text: &str, counts: impl Fn(&str, &dyn Fn(&str) -> bool) -> bool) -> bool {
        let has_word = |word: &str| {
            text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|own| own == word)
        };
        let found: BTreeSet<&str> =
            self.0.find_iter(text.as_bytes()).map(|name| &text[name.range()]).collect();
        found.into_iter().any(|name| counts(name, &has_word))
    }
}
