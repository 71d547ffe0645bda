//! A handler's own spelling of sizes. Only the order of each suffix is fixed: the handler shows
//! which of them it has, and whether they are powers of 1000 or of 1024.

use std::sync::LazyLock;

use super::spelling::Facts;
use super::table::SuffixTable;
use super::{Grammar, Resource};
use crate::quantity::NANOS;

/// In any case. A size's letter comes first.
const BYTE_WORDS: [&str; 5] = ["", "B", "Bi", "byte", "bytes"];
const LETTERS: &str = "KMGTPE";
const TAILS: [&str; 4] = ["", "B", "i", "iB"];

/// The spellings that a handler is asked about.
pub(crate) const SUFFIXES: [&str; 28] = [
    "", "M", "G", "K", "T", "m", "g", "k", "t", "MB", "GB", "KB", "kB", "TB", "mb", "gb", "kb",
    "tb", "MiB", "GiB", "KiB", "TiB", "Mi", "Gi", "Ki", "Ti", "B", "b",
];

/// Before a handler has shown anything, every suffix is a power of 1024.
pub(crate) fn unlearnt() -> Grammar {
    static UNLEARNT: LazyLock<Grammar> =
        LazyLock::new(|| learnt(SUFFIXES.to_vec(), |_, worths| worths[0]));
    *UNLEARNT
}

/// The spelling of a handler that has the suffixes `usual`. `choose` is given each suffix with the
/// worths that it may have, in nano-units, the power of 1024 first. Like a declared table, the
/// result is kept until the program ends.
pub(crate) fn learnt(
    usual: Vec<&'static str>,
    mut choose: impl FnMut(&str, &[u128]) -> u128,
) -> Grammar {
    let powers = |order: u32| [1024_u128, 1000].map(|base| NANOS * base.pow(order));
    // A number alone may count any common unit, as Slurm's counts MiB.
    let bare: Vec<u128> = (0..=3).flat_map(powers).collect();
    let mut rows = vec![("", choose("", &bare))];
    rows.extend(BYTE_WORDS[1..].iter().map(|word| (*word, NANOS)));
    for tail in TAILS {
        for (letter, order) in LETTERS.chars().zip(1..) {
            let suffix: &str = format!("{letter}{tail}").leak();
            let worths = &powers(order)[..if tail.contains('i') { 1 } else { 2 }];
            rows.push((suffix, choose(suffix, worths)));
        }
    }
    let facts = Facts {
        name: "own",
        platform: "A handler's own",
        summary: "a number, then nothing, B, or one of K M G T P E, alone or before B, i or iB",
        measures_only_memory: true,
        has_everyday_fractions: true,
        is_handlers_own: true,
        ..Facts::USUAL
    };
    let (rows, usual) = (rows.leak(), usual.leak());
    let table = SuffixTable {
        facts,
        rows,
        recent: None,
        usual,
        fractions: true,
        ignore_case: true,
        space: true,
    };
    Grammar(Box::leak(Box::new(table)))
}

/// The power of 1000 or 1024 that a suffix names, from 1 for `K`.
pub(crate) fn order(suffix: &str) -> Option<u32> {
    let worth = unlearnt().worth(suffix, Resource::Memory)?;
    Some((worth / NANOS).ilog(1024))
}
