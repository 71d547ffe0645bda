//! What in some code hints at a handler: suffixes, constants and a name.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::pattern::pattern;
use crate::source::{Code, Literal};
use crate::vocabulary::{
    CONVERTING, COUNTED, OF_UNITS, RESOURCES, SPLITTING, TIMED, VAGUE_RESOURCES, VALIDATING,
};
use crate::words::Words;

/// `Mi` or `GiB` as a word. After a digit it is only a value, such as a default of `512Mi`.
const BINARY: &str = r"(?:\b|%[.0-9]*[dfgsv]|\\d\+?)([KMGT]iB?)\b";
/// `"MB"`, `" gb"` or `}GB`, as a text of its own or the end of one.
const DECIMAL: &str = r#"(?:["'`}*|(]|%[.0-9]*[dfgsv]) ?((?i:[kmgt]ib?|[kmgt]b))["'`)|$]"#;
/// `"G"`, `'g'`, a shell's `*G)` or a key `G:`.
const LETTER: &str =
    r#"(?:["'`*]|%[.0-9]*[dfgsv]|\})([kKMgGT])["'`)]|[\s{,]([KMGT]) ?:|\[([kKmMgGtT][kKmMgGtT])\]"#;
/// Several letters in a row, as in `[KMG]` or `"kmgt"`.
const LETTERS: &str = r"(?i:k+\|?m+\|?g|gmk)(?:[^a-z]|[tT])|[kKM]\|[MG]\|";
const MILLI: &str =
    r#"["'`]m["'`]|[*%}/]m["'`)}/$]|%[.0-9]*[dfgsv]m["'`]|\bm ?: ?(?:1|0\.)|[()]m[?)$]"#;
const THOUSAND: &str = r"\b(?:1_?000(?:\.0*)?[LdDfF]?|1[eE]-?3|0\.001)\b|\b10 ?\*\* ?-?3\b";
const CONSTANT: &str = r"\b(?:1_?024|1_?048_?576|1_?073_?741_?824|0x1p[1-4]0)(?:\.0*)?[LdDfF]?\b|(?:<<|>>|2 ?\*\*|pow\(2,) ?\(?[1-4]0\b";

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Signs {
    /// How many different suffixes of sizes it has.
    pub suffixes: usize,
    /// Whether it has the suffix `m`.
    pub has_milli: bool,
    pub has_thousand: bool,
    /// Whether it has a power of 1024.
    pub has_constant: bool,
}

/// What a function's name says.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Naming {
    /// As `cpu` and `bytes` do.
    pub has_resource: bool,
    /// As these do, and also `size` and `unit`.
    pub has_measure: bool,
    pub has_verb: bool,
    pub validates: bool,
    /// Whether it is about things that are counted, and about no size.
    pub counts: bool,
    /// As `strip_unit` does, which leaves the work to its caller.
    pub splits: bool,
    /// As `to_seconds` does.
    pub times: bool,
    /// As `parse_cpu` does, which leaves no doubt.
    pub parses_quantity: bool,
}

impl Signs {
    /// From its literals, its short names such as `MiB`, and its shifts and powers.
    pub fn of(code: Code) -> Self {
        let mut listed: Vec<String> = code
            .names()
            .filter(|name| name.len() <= 3 && name.contains('i'))
            .map(String::from)
            .collect();
        listed.extend(code.constants.iter().map(|constant| match &constant.literal {
            Literal::Text(text) => format!("\"{text}\""),
            Literal::Number(number) => number.clone(),
        }));
        let signs = Self::in_bytes(listed.join(" ").as_bytes());
        // Beside `h` and `s`, `m` means minutes.
        let has_milli = signs.has_milli && !(code.quotes("h") && code.quotes("s"));
        let has_thousand = signs.has_thousand || has_power(code, "10", &["3"]);
        let has_constant = signs.has_constant || has_power(code, "2", &["10", "20", "30", "40"]);
        Self { has_milli, has_thousand, has_constant, ..signs }
    }

    /// The patterns suit a whole file as well as a list of literals, each text between quotes.
    pub fn in_bytes(code: &[u8]) -> Self {
        static PATTERNS: LazyLock<[Regex; 7]> = LazyLock::new(|| {
            [BINARY, DECIMAL, LETTER, LETTERS, MILLI, THOUSAND, CONSTANT].map(pattern)
        });
        let [binary, decimal, letter, letters, milli, thousand, constant] = &*PATTERNS;
        let distinct = |patterns: &[&Regex]| {
            let found = patterns.iter().flat_map(|pattern| pattern.captures_iter(code));
            let suffixes = found.filter_map(|found| found.iter().skip(1).flatten().next());
            suffixes.map(|it| it.as_bytes().to_ascii_lowercase()).collect::<HashSet<_>>().len()
        };
        // One letter alone may be anything.
        let single_letters = Some(distinct(&[letter])).filter(|count| *count > 1).unwrap_or(0);
        Self {
            suffixes: distinct(&[binary, decimal])
                + single_letters
                + 2 * usize::from(letters.is_match(code)),
            has_milli: milli.is_match(code),
            has_thousand: thousand.is_match(code),
            has_constant: constant.is_match(code),
        }
    }

    pub fn has_any(self) -> bool {
        self.suffixes > 0 || self.has_milli || self.has_constant
    }

    pub fn are_strong(self) -> bool {
        self.suffixes > 1 || self.reads_milli()
    }

    pub fn reads_milli(self) -> bool {
        self.has_milli && self.has_thousand
    }

    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            suffixes: self.suffixes + other.suffixes,
            has_milli: self.has_milli || other.has_milli,
            has_thousand: self.has_thousand || other.has_thousand,
            has_constant: self.has_constant || other.has_constant,
        }
    }
}

impl Naming {
    pub fn promises_amount(self) -> bool {
        self.has_resource && !self.splits
    }

    pub fn of(name: &str) -> Self {
        let words = Words::of(name);
        let has_resource = RESOURCES.has_word_of(&words);
        Self {
            has_resource,
            has_measure: has_resource || VAGUE_RESOURCES.has_word_of(&words),
            has_verb: CONVERTING.has_word_of(&words),
            validates: VALIDATING.has_word_of(&words),
            counts: COUNTED.has_word_of(&words) && !has_resource,
            splits: SPLITTING.has_word_of(&words),
            times: TIMED.has_word_of(&words),
            parses_quantity: words.has("parse") && words.has("cpu memory quantity"),
        }
    }
}

/// As `1 << 20`, `2 ** 30` and `pow(2, 10)` are.
fn has_power(code: Code, base: &str, exponents: &[&str]) -> bool {
    code.calls.iter().any(|call| {
        let has = |value, numbers: &[&str]| {
            code.model.origins([value]).1.iter().any(|literal| numbers.contains(&literal.text()))
        };
        match (call.name(), &call.arguments[..]) {
            (Some("<<" | ">>"), [_, exponent]) => base == "2" && has(exponent, exponents),
            (Some("**" | "pow" | "Pow"), [own, exponent]) => {
                has(own, &[base]) && has(exponent, exponents)
            }
            _ => false,
        }
    })
}

/// Whether a table's name is one that a table of suffixes has.
pub(super) fn names_units(name: &str) -> bool {
    Naming::of(name).has_measure || OF_UNITS.has_word_of(&Words::of(name))
}
