//! The spellings that only the linter needs.

use std::sync::LazyLock;

use crate::dialect::{Catalogue, Declaration, Grammar};

const LETTERS: [(&str, &str); 4] = [("k", "1Ki"), ("m", "1Mi"), ("g", "1Gi"), ("t", "1Ti")];

pub(in crate::lint) fn dialect(name: &str) -> Option<Grammar> {
    static ALL: LazyLock<Catalogue> = LazyLock::new(|| Catalogue {
        declared: [flink(), flink_operator(), node()].into_iter().flatten().collect(),
    });
    ALL.find(name)
}

/// From Flink's `MemorySize.parse`.
fn flink() -> Option<Grammar> {
    sizes(false, &["", "b"]).finish("flink")
}

/// From the operator's `parseResourceMemoryString`, which falls back on a loose Kubernetes quantity.
fn flink_operator() -> Option<Grammar> {
    sizes(true, &["", "b", "i", "ib"]).finish("flink-operator")
}

/// V8 reads `--max-old-space-size` as a whole number of MiB.
fn node() -> Option<Grammar> {
    let mut table = Declaration::default();
    table.fractions = false;
    table.add("", "1Mi").ok()?;
    table.finish("node")
}

fn sizes(fractions: bool, endings: &[&str]) -> Declaration {
    let mut table = Declaration::default();
    (table.fractions, table.ignore_case, table.space) = (fractions, true, true);
    let words = [
        ("", "1"),
        ("b", "1"),
        ("bytes", "1"),
        ("kibibytes", "1Ki"),
        ("mebibytes", "1Mi"),
        ("gibibytes", "1Gi"),
        ("tebibytes", "1Ti"),
    ];
    let short = LETTERS.iter().flat_map(|(letter, worth)| {
        endings.iter().map(move |it| (format!("{letter}{it}"), *worth))
    });
    for (suffix, worth) in short.chain(words.map(|(word, worth)| (word.to_owned(), worth))) {
        table.add(&suffix, worth).expect("a sound suffix");
    }
    table
}
