//! The Kubernetes suffixes and what each multiplies by.

use super::NANOS;

/// A multiple of the base unit, which is one core or one byte.
///
/// ```
/// use millicore::{Quantity, Rounding, Unit};
///
/// let memory: Quantity = "1G".parse().unwrap();
/// assert_eq!(memory.to_i64(Unit::Mebi, Rounding::Floor), Ok(953));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// `n`, 10^-9.
    Nano,
    /// `u`, 10^-6.
    Micro,
    /// `m`, 10^-3.
    Milli,
    /// No suffix: one core or one byte.
    One,
    /// `k`, 10^3.
    Kilo,
    /// `M`, 10^6.
    Mega,
    /// `G`, 10^9.
    Giga,
    /// `T`, 10^12.
    Tera,
    /// `P`, 10^15.
    Peta,
    /// `E`, 10^18.
    Exa,
    /// `Ki`, 2^10.
    Kibi,
    /// `Mi`, 2^20.
    Mebi,
    /// `Gi`, 2^30.
    Gibi,
    /// `Ti`, 2^40.
    Tebi,
    /// `Pi`, 2^50.
    Pebi,
    /// `Ei`, 2^60.
    Exbi,
}

/// A power to multiply by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Ten(i64),
    Two(u32),
}

impl Unit {
    /// In the order of the variants.
    pub(crate) const TABLE: [(Self, &str, Scale); 16] = [
        (Self::Nano, "n", Scale::Ten(-9)),
        (Self::Micro, "u", Scale::Ten(-6)),
        (Self::Milli, "m", Scale::Ten(-3)),
        (Self::One, "", Scale::Ten(0)),
        (Self::Kilo, "k", Scale::Ten(3)),
        (Self::Mega, "M", Scale::Ten(6)),
        (Self::Giga, "G", Scale::Ten(9)),
        (Self::Tera, "T", Scale::Ten(12)),
        (Self::Peta, "P", Scale::Ten(15)),
        (Self::Exa, "E", Scale::Ten(18)),
        (Self::Kibi, "Ki", Scale::Two(10)),
        (Self::Mebi, "Mi", Scale::Two(20)),
        (Self::Gibi, "Gi", Scale::Two(30)),
        (Self::Tebi, "Ti", Scale::Two(40)),
        (Self::Pebi, "Pi", Scale::Two(50)),
        (Self::Exbi, "Ei", Scale::Two(60)),
    ];

    pub(crate) fn from_suffix(suffix: &str) -> Option<Self> {
        Some(match suffix.as_bytes() {
            b"n" => Self::Nano,
            b"u" => Self::Micro,
            b"m" => Self::Milli,
            b"" => Self::One,
            b"k" => Self::Kilo,
            b"M" => Self::Mega,
            b"G" => Self::Giga,
            b"T" => Self::Tera,
            b"P" => Self::Peta,
            b"E" => Self::Exa,
            b"Ki" => Self::Kibi,
            b"Mi" => Self::Mebi,
            b"Gi" => Self::Gibi,
            b"Ti" => Self::Tebi,
            b"Pi" => Self::Pebi,
            b"Ei" => Self::Exbi,
            _ => return None,
        })
    }

    pub(crate) const fn suffix(self) -> &'static str {
        Self::TABLE[self as usize].1
    }

    pub(crate) const fn scale(self) -> Scale {
        Self::TABLE[self as usize].2
    }

    pub(crate) const fn is_binary(self) -> bool {
        matches!(self.scale(), Scale::Two(_))
    }

    /// Nano-units in one of this unit.
    pub(crate) const fn nanos(self) -> u128 {
        match self.scale() {
            Scale::Ten(power) => 10_u128.pow((power + 9) as u32),
            Scale::Two(power) => NANOS << power,
        }
    }
}
