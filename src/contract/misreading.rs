//! Which other text a wrong answer would have been right for.

use super::Settled;
use super::sums::Sums;
use crate::corpus::Value;
use crate::quantity::{NANOS, Numeral};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Misreading {
    /// `1.5Gi` as `1Gi`.
    FractionCut,
    /// `1.5Gi` as `1`.
    StoppedAtPoint,
    /// `129e6` as `129`.
    ExponentIgnored,
    /// `2Gi` as `2`.
    SuffixIgnored,
    /// `2T` as `2P`, or `2` as `2Mi`.
    SuffixTakenFor(&'static str),
}

impl Misreading {
    /// Those that fit, likeliest first. One answer often fits several, as 0 for `0.5Gi` does.
    pub fn all_of(contract: &Settled, input: &Value, sums: Sums) -> Vec<Self> {
        let numeral = Numeral::scan(&input.text);
        let (dialect, resource) = (contract.dialect, contract.resource);
        let worth = |suffix| dialect.worth(suffix, resource).map(|nanos| nanos as f64);
        let (Some(own), true) = (worth(numeral.suffix), sums.number != 0.0) else {
            return Vec::new();
        };
        // What one of a suffix comes to in the answer's unit.
        let factor = |worth: f64| sums.right / sums.number * worth / own;
        let bare = factor(worth("").unwrap_or(NANOS as f64));
        let is_as_if_bare = |number: f64| sums.is_about(number * bare) || sums.is_about(number);
        let has_suffix = !numeral.suffix.is_empty();

        let mut fits = Vec::new();
        if let Some(exponent) = numeral.exponent {
            let mantissa = sums.number / 10_f64.powi(exponent.clamp(-300, 300) as i32);
            fits.extend(is_as_if_bare(mantissa).then_some(Self::ExponentIgnored));
            return fits;
        }
        if !numeral.fraction.is_empty() {
            let whole = sums.number.trunc();
            // A miss by one is the float's doing, and not a lost `.0`.
            let is_cut = whole != sums.number && sums.is_about(whole * factor(own));
            fits.extend(is_cut.then_some(Self::FractionCut));
            fits.extend((has_suffix && is_as_if_bare(whole)).then_some(Self::StoppedAtPoint));
        }
        if has_suffix && is_as_if_bare(sums.number) {
            fits.push(Self::SuffixIgnored);
        } else {
            // Rounding lets a small answer fit nearly anything.
            let is_exactly = |value: f64| Sums { slack: value / 100.0, ..sums }.is_about(value);
            let is_it = |suffix: &&'static str| {
                let value =
                    worth(suffix).filter(|worth| *worth != own).map(|it| sums.number * factor(it));
                value.is_some_and(|value| sums.is_about(value) && is_exactly(value))
            };
            fits.extend(
                dialect.all_suffixes(resource).into_iter().find(is_it).map(Self::SuffixTakenFor),
            );
        }
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::Misreading::*;
    use crate::contract::Returns;
    use crate::contract::testing::{failure, returning};

    #[test]
    fn each_is_told_from_the_answer() {
        let rows: [(_, _, _, &[_]); 9] = [
            (Returns::Bytes, "2.5Ki", "2048", &[FractionCut]),
            (Returns::Cores, "2.5k", "2", &[StoppedAtPoint]),
            (Returns::Cores, "0.5k", "0", &[FractionCut, StoppedAtPoint]),
            (Returns::Bytes, "129e6", "129", &[ExponentIgnored]),
            (Returns::Bytes, "128M", "128", &[SuffixIgnored]),
            (Returns::Millicores, "250n", "250000", &[SuffixIgnored]),
            (Returns::Bytes, "2T", "2000000000000000", &[SuffixTakenFor("P")]),
            (Returns::Mebibytes, "512", "512", &[SuffixTakenFor("Mi")]),
            (Returns::Bytes, "128M", "12", &[]),
        ];
        for (unit, input, answer, expected) in rows {
            let found = failure(&returning(unit, &[]), input, answer).misreadings;
            assert_eq!(found, expected, "{input} gives {answer}");
        }
    }
}
