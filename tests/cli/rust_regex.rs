//! The stand-ins for regex and regex-lite answer as those crates do, or else halt.

#![allow(clippy::duplicate_mod, reason = "the stand-ins share an engine")]

use std::collections::BTreeSet;
use std::time::{Duration, Instant};
use std::{fs, panic};

use fastrand::Rng;
use serde_json::Value;

use crate::repository::path;

#[path = "../../src/adapter/rust/stand_ins/regex/full.rs"]
#[allow(dead_code, unused_imports, reason = "it has more than is compared")]
mod full;
#[path = "../../src/adapter/rust/stand_ins/regex/lite.rs"]
#[allow(dead_code, unused_imports, reason = "it has more than is compared")]
mod lite;

const HANDLERS_PATTERNS: [&str; 12] = [
    r"([0-9]+)(m?)$",
    r"^(\d+(?:\.\d+)?)\s*([a-zA-Z]*)$",
    r"^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$",
    r"(?i)^(?P<number>\d*\.?\d+) ?(?<unit>[kmgtpe]i?b?)?\z",
    r"([[:alpha:]]{1,2}$)",
    r"^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?[0-9]+))?$",
    "(?x) ^ (\\d+) # The number.\n \\s* (Ki | Mi | Gi)? $",
    r"(\d+)(\w+)",
    r"\b(\d{1,3}(?:,\d{3})*)\b",
    r"[^\d.]+",
    r"^(.*?)(\D*)$",
    r"\s*",
];
const TEMPLATE: &str = "<$1|${unit}|$2x|$$|$>";

/// All that a handler can learn from a pattern about a text.
macro_rules! answers {
    ($regex:expr, $text:expr) => {{
        let groups = $regex.captures_iter($text).map(|found| {
            let spans = Vec::from_iter(found.iter().map(|it| it.map(|it| it.range())));
            (spans, found.name("unit").map(|it| it.as_str()))
        });
        let replaced = [$regex.replace($text, ""), $regex.replace_all($text, TEMPLATE)];
        (
            $regex.is_match($text),
            Vec::from_iter(groups),
            Vec::from_iter($regex.split($text)),
            replaced,
        )
    }};
}

/// Whether the stand-in knew the pattern.
macro_rules! compare {
    ($own:ident, $real:ident, $pattern:expr, $texts:expr) => {{
        let own = unless_halted(|| $own::Regex::new($pattern).unwrap());
        if let Some(own) = &own {
            let real = $real::Regex::new($pattern).expect($pattern);
            for text in $texts {
                assert_eq!(answers!(own, text), answers!(real, text), "{} on {text:?}", $pattern);
            }
        }
        own.is_some()
    }};
}

fn unless_halted<T>(call: impl FnOnce() -> T + panic::UnwindSafe) -> Option<T> {
    panic::catch_unwind(call).map_err(|payload| assert!(payload.is::<[&str; 3]>())).ok()
}

fn corpus() -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    for file in fs::read_dir(path("corpus/cases")).unwrap() {
        let groups: Vec<Value> =
            serde_json::from_slice(&fs::read(file.unwrap().path()).unwrap()).unwrap();
        let values = groups.iter().filter_map(|group| group["values"].as_array()).flatten();
        texts.extend(values.filter_map(Value::as_str).map(str::to_owned));
    }
    assert!(texts.len() > 300);
    texts
}

fn joined(random: &mut Rng, pieces: &str, most: usize) -> String {
    let pieces = Vec::from_iter(pieces.split('·'));
    (0..random.usize(..=most)).map(|_| pieces[random.usize(..pieces.len())]).collect()
}

/// Most are valid.
fn random_pattern(random: &mut Rng, depth: usize) -> String {
    let mut pattern = String::new();
    for _ in 0..random.usize(1..4) {
        pattern += &match random.usize(..10) {
            0 | 1 if depth > 0 => {
                let opening = joined(random, "?:·?i:·?P<unit>·?-i:·?sm:·?=", 1);
                format!("({opening}{})", random_pattern(random, depth - 1))
            }
            2 | 3 => format!(
                "[{}]",
                joined(random, r"^·0-9·a-z·K·k·.·+·-·\d·\S·\w·[:upper:]·&· ·µ·\]", 4)
            ),
            4 => joined(random, r"|·|·^·$·\b·\B·\A·\z·(?i)·(?x)·(?m)· ·#·)·]·}·\e", 2),
            _ => joined(random, r"\d·\d·\D·\s·\w·\W·.·\.·m·i·K·s·1·0·µ·-·\n", 2),
        };
        pattern += &joined(random, "?·*·+·+·??·*?·+?·{2}·{1,2}·{0,3}?·{1,}·{,2}··", 1);
    }
    pattern
}

#[test]
fn the_patterns_of_handlers_match_the_corpus_as_in_the_real_crates() {
    let texts = corpus();
    for pattern in HANDLERS_PATTERNS {
        assert!(compare!(full, regex, pattern, &texts), "{pattern}");
        assert!(compare!(lite, regex_lite, pattern, &texts), "{pattern}");
    }
}

#[test]
fn a_random_pattern_matches_as_in_the_real_crates_or_halts() {
    let (mut random, mut known) = (Rng::with_seed(1), 0);
    for _ in 0..1500 {
        let pattern = random_pattern(&mut random, 2);
        let pieces = "0·1·10·.·m·M·i·Ki·k·s·-· ·\n·\u{b}·µ·٣·²·\u{a0}·\u{212A}·\u{17F}·_";
        let texts = Vec::from_iter((0..12).map(|_| joined(&mut random, pieces, 6)));
        known += usize::from(compare!(full, regex, &pattern, &texts));
        known += usize::from(compare!(lite, regex_lite, &pattern, &texts));
    }
    assert!(known > 1000, "only {known} were known");
}

#[test]
fn characters_are_of_the_kinds_that_regex_says() {
    for pattern in [r"\d", r"\s", r"\w", "(?i)[a-z]"] {
        let (own, real) = (full::Regex::new(pattern).unwrap(), regex::Regex::new(pattern).unwrap());
        // A halt is slow, and `\w` knows only some blocks.
        let step = |letter: &char| {
            pattern != r"\w" || *letter < '\u{3100}' || u32::from(*letter) % 16 == 0
        };
        for text in ('\0'..'\u{1FB00}').filter(step).map(String::from) {
            let answer = unless_halted(|| own.is_match(&text));
            assert!(answer.is_none_or(|it| it == real.is_match(&text)), "{pattern} on {text:?}");
        }
    }
    let ascii = String::from_iter('\0'..='\x7f');
    assert_eq!(full::escape(&ascii), regex::escape(&ascii));
}

#[test]
fn a_pattern_that_stalls_a_backtracking_engine_takes_no_time() {
    let (text, start) = ("1".repeat(50_000) + "!", Instant::now());
    for pattern in [r"^(\d+)+$", r"(\d+\.?\d*)+m", r"(1|11|\d)*Gi"] {
        assert!(!full::Regex::new(pattern).unwrap().is_match(&text));
    }
    assert_eq!(full::Regex::new("1").unwrap().find_iter(&text).count(), 50_000);
    assert!(start.elapsed() < Duration::from_secs(20));
}
