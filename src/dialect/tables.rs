//! The built-in dialects that are tables.

use super::spelling::Facts;
use super::table::{Recent, SuffixTable};
use crate::quantity::Unit::*;

/// The prefixes of the SI and the IEC, the `KB` that people write for `kB`, and `B` as a word.
pub(super) static HUMAN: SuffixTable = SuffixTable {
    facts: Facts {
        name: "human",
        platform: "Human-readable",
        summary: "a number, then nothing, B, bytes, one of kB KB MB GB TB PB EB, or one of KiB to EiB",
        measures_only_memory: true,
        has_everyday_fractions: true,
        ..Facts::USUAL
    },
    rows: &[
        ("B", One.nanos()),
        ("", One.nanos()),
        ("kB", Kilo.nanos()),
        ("KB", Kilo.nanos()),
        ("MB", Mega.nanos()),
        ("GB", Giga.nanos()),
        ("TB", Tera.nanos()),
        ("PB", Peta.nanos()),
        ("EB", Exa.nanos()),
        ("KiB", Kibi.nanos()),
        ("MiB", Mebi.nanos()),
        ("GiB", Gibi.nanos()),
        ("TiB", Tebi.nanos()),
        ("PiB", Pebi.nanos()),
        ("EiB", Exbi.nanos()),
        ("byte", One.nanos()),
        ("bytes", One.nanos()),
        ("Byte", One.nanos()),
        ("Bytes", One.nanos()),
    ],
    recent: None,
    usual: &[
        "", " MiB", " GiB", " KiB", " TiB", " MB", " GB", " kB", " KB", " TB", " B", "MiB", "GiB",
        "KiB", "TiB", "MB", "GB", "kB", "KB", "TB", "B",
    ],
    fractions: true,
    ignore_case: false,
    space: true,
};

/// From `JavaUtils.byteStringAs` of Spark 4.2.0. Each property decides what a bare number counts, so that is
/// never an everyday value.
pub(super) static SPARK: SuffixTable = SuffixTable {
    facts: Facts {
        name: "spark",
        platform: "Spark",
        summary: "a whole number, then b or one of k m g t p, alone or before b, in either case",
        measures_only_memory: true,
        ..Facts::USUAL
    },
    rows: &[
        ("b", One.nanos()),
        ("", One.nanos()),
        ("k", Kibi.nanos()),
        ("m", Mebi.nanos()),
        ("g", Gibi.nanos()),
        ("t", Tebi.nanos()),
        ("p", Pebi.nanos()),
        ("kb", Kibi.nanos()),
        ("mb", Mebi.nanos()),
        ("gb", Gibi.nanos()),
        ("tb", Tebi.nanos()),
        ("pb", Pebi.nanos()),
    ],
    recent: Some(Recent {
        release: "4.2",
        rows: &[
            ("ki", Kibi.nanos()),
            ("mi", Mebi.nanos()),
            ("gi", Gibi.nanos()),
            ("ti", Tebi.nanos()),
            ("pi", Pebi.nanos()),
            ("kib", Kibi.nanos()),
            ("mib", Mebi.nanos()),
            ("gib", Gibi.nanos()),
            ("tib", Tebi.nanos()),
            ("pib", Pebi.nanos()),
        ],
    }),
    usual: &["m", "g", "k", "t", "M", "G", "mb", "gb", "kb", "tb", "b"],
    fractions: false,
    ignore_case: true,
    space: false,
};

/// From `str_to_mbytes`, which reads `--mem` and its like.
pub(super) static SLURM: SuffixTable = SuffixTable {
    facts: Facts {
        name: "slurm",
        platform: "Slurm",
        summary: "a whole number of MiB, or one with K, M, G or T, alone or before B, in either case",
        measures_only_memory: true,
        allots_whole_mebibytes: true,
        ..Facts::USUAL
    },
    rows: &[
        ("K", Kibi.nanos()),
        ("M", Mebi.nanos()),
        ("", Mebi.nanos()),
        ("G", Gibi.nanos()),
        ("T", Tebi.nanos()),
        ("KB", Kibi.nanos()),
        ("MB", Mebi.nanos()),
        ("GB", Gibi.nanos()),
        ("TB", Tebi.nanos()),
    ],
    recent: None,
    usual: &["", "M", "G", "K", "T"],
    fractions: false,
    ignore_case: true,
    space: false,
};

/// From the runtime's `parseByteCount`, which reads `GOMEMLIMIT`.
pub(super) static GO: SuffixTable = SuffixTable {
    facts: Facts {
        name: "go",
        platform: "Go",
        summary: "a whole number, then nothing or one of B KiB MiB GiB TiB",
        measures_only_memory: true,
        ..Facts::USUAL
    },
    rows: &[
        ("", One.nanos()),
        ("B", One.nanos()),
        ("KiB", Kibi.nanos()),
        ("MiB", Mebi.nanos()),
        ("GiB", Gibi.nanos()),
        ("TiB", Tebi.nanos()),
    ],
    recent: None,
    usual: &["", "MiB", "GiB", "KiB", "TiB", "B"],
    fractions: false,
    ignore_case: false,
    space: false,
};
