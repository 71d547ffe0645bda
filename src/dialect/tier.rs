//! How much an input matters, which decides whether a wrong answer is an error or a warning.

use super::{Dialect, Resource};
use crate::named::named_enum;
use crate::quantity::{BINARY_CAP, ErrorKind, NANOS, Numeral, Quantity};

/// No number within int64 needs a longer text or a larger exponent.
const LONGEST_ORDINARY: usize = 64;
const LARGEST_ORDINARY_EXPONENT: i64 = 18;

named_enum! {
    pub(crate) enum Tier {
        /// What people write and what the platform hands back.
        Everyday = "everyday",
        /// Anything else that the dialect accepts within int64.
        Legal = "legal",
        /// What the dialect refuses.
        Invalid = "invalid",
        /// Huge, tiny or very long, or left unsettled by the platform.
        Extreme = "extreme",
    }
}

/// A text as the dialect sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub tier: Tier,
    pub value: Option<Quantity>,
}

impl Reading {
    pub const INVALID: Self = Self { tier: Tier::Invalid, value: None };
}

impl Dialect {
    pub(crate) fn read(self, text: &str, resource: Resource) -> Reading {
        match self.parse(text, resource) {
            Ok(value) => Reading { tier: self.tier(text, value, resource), value: Some(value) },
            Err(error) if matches!(error.kind(), ErrorKind::OutOfRange | ErrorKind::GoSpelling) => {
                Reading { tier: Tier::Extreme, value: None }
            }
            Err(_) => Reading::INVALID,
        }
    }

    /// The largest everyday value in the base unit, as a power of two: 1,024 cores or 64 TiB.
    pub(crate) fn everyday_power(self, resource: Resource) -> i32 {
        (if resource.has_memory() { 46 } else { 10 }) - self.base_power(resource)
    }

    fn tier(self, text: &str, value: Quantity, resource: Resource) -> Tier {
        let numeral = Numeral::scan(text);
        let magnitude = value.nanos().unsigned_abs();
        let was_capped = magnitude == BINARY_CAP && numeral.suffix.ends_with('i');
        if magnitude > BINARY_CAP
            || was_capped
            || text.len() > LONGEST_ORDINARY
            || numeral.exponent.is_some_and(|exponent| exponent.abs() > LARGEST_ORDINARY_EXPONENT)
        {
            return Tier::Extreme;
        }
        let tier_as = |resource| match self.spelling().tier(text, &numeral, value, resource) {
            Tier::Everyday if magnitude > NANOS << self.everyday_power(resource) => Tier::Legal,
            tier => tier,
        };
        match resource {
            Resource::Any => tier_as(Resource::CpuUsage).min(tier_as(Resource::Memory)),
            _ => tier_as(resource),
        }
    }
}

impl Tier {
    pub(super) fn everyday_if(condition: bool) -> Self {
        if condition { Self::Everyday } else { Self::Legal }
    }
}

/// Whether a number is written as people write them: no sign, padding or bare point, and no more
/// than so many decimal places. The exponent is not looked at.
pub(super) fn is_tidy(numeral: &Numeral, most_places: usize) -> bool {
    !numeral.signed
        && matches!(numeral.whole, [_] | [b'1'..=b'9', ..])
        && numeral.point != numeral.fraction.is_empty()
        && numeral.fraction.len() <= most_places
}
