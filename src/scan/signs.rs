//! What in some source text hints at a handler: suffixes, constants and a name.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::pattern::pattern;

use crate::contract::infer::words;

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
const THOUSAND: &str = r"\b(?:1_?000(?:\.0*)?[LdDfF]?|1[eE]-?3|0\.001)\b";
const CONSTANT: &str = r"\b(?:1_?024|1_?048_?576|1_?073_?741_?824|0x1p[1-4]0)(?:\.0*)?[LdDfF]?\b|(?:<<|>>|2 ?\*\*|pow\(2,) ?\(?[1-4]0\b";
/// A rough sign of a handler's name, for choosing the files to parse.
const NAME: &str = r"(?i:(?:parse|convert|format|normali[sz]e|humani[sz]e|valid[a-z]*|to)_?[a-z0-9_]{0,12}(?:cpu|memory|quantity|millicore)|(?:cpu|mem|memory|quantity|cores)_?(?:str[a-z]*_?)?(?:to|pars|conver|format))";

const RESOURCES: &str = "byte bytes capacity core cores cpu cpus gb gi gib heap kb kib mb mebibytes \
    megabytes mem memory mi mib milli millicore millicores millicpu millicpus nanocores qty \
    quantities quantity ram storage vcpu";
/// These may also be a picture's, or a recipe's.
const VAGUE_RESOURCES: &str = "disk resource resources si size sizes unit units";
const VERBS: &str = "as canonify convert converter decode dehumanize format formatter from human \
    humanize normalise normalize parse parser pretty readable to unparse valid validate";
const VALIDATING: &str = "check ensure valid validate validator verify";
/// These are written with `K` and `M` too.
const COUNTED: &str = "count counts followers hz likes params tokens token views";
const OF_UNITS: &str = "factor factors multiplier multipliers mults pattern postfixes powers \
    prefixes re regex regexp scale scales suffix suffixes";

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
    /// As `parse_cpu` does, which leaves no doubt.
    pub parses_quantity: bool,
}

/// Whether a file is worth parsing, which is far slower than this search.
pub(super) fn may_have_handler(text: &str) -> bool {
    static NAMES: LazyLock<Regex> = LazyLock::new(|| pattern(NAME));
    let signs = Signs::of(text);
    signs.suffixes > 0
        || signs.has_constant
        || signs.reads_milli()
        || NAMES.is_match(text.as_bytes())
}

impl Signs {
    pub fn of(code: &str) -> Self {
        static PATTERNS: LazyLock<[Regex; 7]> = LazyLock::new(|| {
            [BINARY, DECIMAL, LETTER, LETTERS, MILLI, THOUSAND, CONSTANT].map(pattern)
        });
        let ([binary, decimal, letter, letters, milli, thousand, constant], code) =
            (&*PATTERNS, code.as_bytes());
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
    pub fn of(name: &str) -> Self {
        let words = words(name);
        let has = |list: &str| list.split(' ').any(|known| words.iter().any(|word| word == known));
        let has_resource = has(RESOURCES);
        Self {
            has_resource,
            has_measure: has_resource || has(VAGUE_RESOURCES),
            has_verb: has(VERBS),
            validates: has(VALIDATING),
            counts: has(COUNTED) && !has_resource,
            parses_quantity: has("parse") && has("cpu memory quantity"),
        }
    }
}

/// Whether a table's name is one that a table of suffixes has.
pub(super) fn names_units(name: &str) -> bool {
    let is_of_units = |word: &String| OF_UNITS.split(' ').any(|known| known == word);
    Naming::of(name).has_measure || words(name).iter().any(is_of_units)
}

/// Whether some code has a text as a literal of its own.
pub(super) fn quotes(code: &str, text: &str) -> bool {
    code.contains(&format!("\"{text}\"")) || code.contains(&format!("'{text}'"))
}

/// The names in some code, each as often as it comes.
pub(super) fn names_in(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suffix_counts_where_it_is_read_or_written_and_not_in_a_value() {
        let rows = [
            (r#"if text.endswith("Gi") or text.endswith("Mi")"#, 2),
            (r#"fmt.Sprintf("%dMi", n)"#, 1),
            ("`${n}GB`", 1),
            ("case $1 in *G) ;; *M) ;; esac", 2),
            (r"/^(\d+)([KMGT]i?)$/", 2),
            ("{ K: 1e3, M: 1e6, G: 1e9 }", 3),
            (r#"limits = {"memory": "512Mi", "storage": "1Gi"}"#, 0),
            (r#"grade == "G" or Minutes or Gift"#, 0),
        ];
        for (code, suffixes) in rows {
            assert_eq!(Signs::of(code).suffixes, suffixes, "{code}");
        }
    }
}
