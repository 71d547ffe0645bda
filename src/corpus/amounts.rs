//! Spells an amount in any suffix. That is what lets a number of bytes in a handler's source
//! become an input such as `786425Mi`.

use super::Domain;
use crate::dialect::Resource;
use crate::quantity::{NANOS, Numeral, Quantity};

/// A dialect's suffixes, each with its worth in billionths of the base unit.
pub(super) struct Suffixes(pub Vec<Suffix>);

#[derive(Clone, Copy)]
pub(super) struct Suffix {
    pub text: &'static str,
    pub worth: u128,
}

impl Suffixes {
    /// Those that people write, and `m`, in which the API server hands back fractions of a byte.
    pub fn of(domain: Domain) -> Self {
        let resources = match domain.resource {
            Resource::Any => vec![Resource::Memory, Resource::CpuUsage],
            resource => vec![resource],
        };
        let mut all: Vec<Suffix> = Vec::new();
        for resource in resources {
            let handed_back = domain.dialect.facts().hands_back_canonical.then_some("m");
            for text in domain.dialect.suffixes(resource).iter().copied().chain(handed_back) {
                let worth = domain.dialect.worth(text, resource).unwrap_or(NANOS).max(1);
                if all.iter().all(|known| known.text != text) {
                    all.push(Suffix { text, worth });
                }
            }
        }
        Self(all)
    }
}

impl Suffix {
    /// A whole count of it: the one at or below an amount, moved by `steps`.
    pub fn whole(self, nanos: u128, steps: i128) -> String {
        format!("{}{}", (nanos / self.worth).saturating_add_signed(steps), self.text)
    }

    /// The same in thousandths of it.
    pub fn fractional(self, nanos: u128, steps: i128) -> String {
        let thousandths = (nanos.saturating_mul(1000) / self.worth).saturating_add_signed(steps);
        let digits = format!("{}.{:03}", thousandths / 1000, thousandths % 1000);
        format!("{}{}", digits.trim_end_matches('0').trim_end_matches('.'), self.text)
    }

    /// The amount that `count`, in billionths, of it comes to.
    pub fn times(self, count: u128) -> u128 {
        let (whole, fraction) = (count / NANOS, count % NANOS);
        whole.saturating_mul(self.worth).saturating_add(fraction.saturating_mul(self.worth) / NANOS)
    }
}

/// A number as any language writes or prints it, in billionths and without its sign.
pub(super) fn number_in(word: &str) -> Option<u128> {
    let word = word.replace('_', "");
    if let Some(digits) = word.strip_prefix("0x") {
        return u128::from_str_radix(digits.trim_end_matches(['L', 'n']), 16)
            .ok()?
            .checked_mul(NANOS);
    }
    let numeral = Numeral::scan(&word);
    let is_type = |ending: &str| {
        ["", "L", "l", "n", "d", "f", "u32", "i32", "u64", "i64", "u128", "i128", "f64", "usize"]
            .contains(&ending)
    };
    let digits = word.strip_suffix(numeral.suffix).filter(|_| is_type(numeral.suffix))?;
    Some(digits.parse::<Quantity>().ok()?.nanos().unsigned_abs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_spelt_on_and_beside_its_place() {
        let (mebi, amount) = (Suffix { text: "Mi", worth: NANOS << 20 }, (NANOS << 20) * 5 / 2);
        assert_eq!([-3, 0, 1].map(|steps| mebi.whole(amount, steps)), ["0Mi", "2Mi", "3Mi"]);
        assert_eq!([-500, -1].map(|steps| mebi.fractional(amount, steps)), ["2Mi", "2.499Mi"]);
        assert_eq!(mebi.times(NANOS * 5 / 2), amount);
    }

    #[test]
    fn numbers_are_read_as_languages_write_them() {
        for word in ["1_024", "0x400", "1024L", "1024n", "1024.0", "1.024e+03", "-1024", "1024u64"]
        {
            assert_eq!(number_in(word), Some(1024 * NANOS), "{word}");
        }
        assert_eq!(["1Mi", "Gi", ""].map(number_in), [None; 3]);
    }
}
