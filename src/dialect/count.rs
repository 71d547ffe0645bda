//! A plain number of some unit, as a formatter is given.

use super::spelling::{Base, Facts, Spelling};
use super::syntax::is_tidy;
use super::{Grammar, Resource, Tier};
use crate::quantity::{ErrorKind, NANOS, Numeral, ParseError, Quantity, Unit};

struct Count {
    unit: Unit,
    base: Base,
}

static COUNTS: [Count; 16] = {
    let mut counts = [const { Count { unit: Unit::One, base: Base::CoresAndBytes } }; 16];
    let mut index = 0;
    while index < counts.len() {
        counts[index].unit = Unit::TABLE[index].0;
        index += 1;
    }
    counts
};

const FACTS: Facts = Facts {
    name: "number",
    summary: "a plain number",
    #[cfg(feature = "check")]
    cases: include_str!("../../corpus/cases/count.json"),
    is_written_as_number: true,
    has_everyday_fractions: true,
    ..Facts::USUAL
};

/// Numbers that count this multiple of a core or a byte.
pub(crate) fn of(unit: Unit) -> Grammar {
    Grammar(&COUNTS[unit as usize])
}

/// Numbers that count CPU units or MiB.
pub(crate) fn of_ecs_units() -> Grammar {
    Grammar(&Count { unit: Unit::One, base: Base::CpuUnitsAndMebibytes })
}

impl Spelling for Count {
    fn facts(&self) -> &Facts {
        match self.base {
            Base::CoresAndBytes => &FACTS,
            Base::CpuUnitsAndMebibytes => &Facts { base: Base::CpuUnitsAndMebibytes, ..FACTS },
        }
    }

    fn parse(&self, text: &str, _: Resource) -> Result<Quantity, ParseError> {
        if !Numeral::scan(text).suffix.is_empty() {
            return Err(ParseError::diagnose(text));
        }
        let count = text.parse::<Quantity>()?.nanos();
        let nanos = match self.unit.nanos() {
            worth @ ..NANOS => Some(count / (NANOS / worth) as i128),
            worth => count.checked_mul((worth / NANOS) as i128),
        };
        nanos
            .and_then(Quantity::from_nanos)
            .ok_or_else(|| ParseError::whole(ErrorKind::OutOfRange, text))
    }

    /// A count is only ever read.
    fn print(&self, _: Quantity, _: Resource) -> Option<String> {
        None
    }

    fn worth(&self, suffix: &str, _: Resource) -> Option<u128> {
        suffix.is_empty().then_some(self.unit.nanos())
    }

    fn suffixes(&self, _: Resource) -> &[&'static str] {
        &[""]
    }

    fn tier(&self, _: &str, numeral: &Numeral, _: Quantity, resource: Resource) -> Tier {
        // Only cores and gigabytes are so large that people count fractions of them.
        let least_divided = if resource.has_memory() { Unit::Giga } else { Unit::One };
        let is_divided =
            self.base == Base::CoresAndBytes && self.unit.nanos() >= least_divided.nanos();
        let places = if is_divided { 3 } else { 0 };
        Tier::everyday_if(is_tidy(numeral, places) && numeral.exponent.is_none())
    }
}
