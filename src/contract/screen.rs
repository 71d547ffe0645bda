//! Reads an answer as a person would: in any clear spelling, and to the digits that it shows.
//! Floats will do, since no screen shows more digits than they have.

use super::answer::{text_of, without_grouping};
use super::expected::right_value;
use super::{Number, Settled};
use crate::corpus::{Case, Tag, Value};
use crate::dialect::Grammar;
use crate::quantity::Numeral;
use crate::words::{WordList, Words};

const LESS: WordList = WordList("below less under");
const MORE: WordList = WordList("above more over");
const BYTES: WordList = WordList("b bi byte bytes");
const CORES: WordList = WordList("c core cores cpu cpus vcore vcores vcpu vcpus");
/// In the order of their powers, from 1.
const PREFIXES: [&str; 6] =
    ["kilo kibi", "mega mebi", "giga gibi", "tera tebi", "peta pebi", "exa exbi"];
/// A whole number may have lost the zeros after its point. It is off by no more than this, or this share.
const OF_WHOLE_NUMBER: f64 = 0.05;

/// A bound such as `under 1Mi` counts too.
pub(super) fn is_clear_and_right(contract: &Settled, case: &Case, answer: &Value) -> bool {
    let Some((lead, right, shown)) = read(contract, case, answer) else { return false };
    let words = Words::of(lead);
    shown.into_iter().any(|shown| {
        if lead.contains(['<', '≤']) || LESS.has_word_of(&words) {
            right <= shown.amount
        } else if lead.contains(['>', '≥']) || MORE.has_word_of(&words) {
            right >= shown.amount
        } else {
            shown.is_about(right)
        }
    })
}

/// Whether it is the amount itself, to the digits that it shows.
#[cfg(feature = "cli")]
pub(super) fn shows_amount(contract: &Settled, case: &Case, answer: &Value) -> bool {
    read(contract, case, answer).is_some_and(|(lead, right, shown)| {
        lead.is_empty() && shown.into_iter().any(|shown| shown.is_about(right))
    })
}

/// One thing that an answer may mean, in the contract's unit.
#[derive(Clone, Copy)]
struct Shown {
    amount: f64,
    leeway: f64,
}

impl Shown {
    fn is_about(self, right: f64) -> bool {
        (self.amount - right).abs() <= self.leeway * (1.0 + 1e-9) + right.abs() * 1e-12
    }
}

/// The words before its number, the right amount, and all that the answer may mean.
fn read<'a>(
    contract: &Settled,
    case: &Case,
    answer: &'a Value,
) -> Option<(&'a str, f64, Vec<Shown>)> {
    let is_plain = answer.tag == Tag::String || answer.is_number();
    let right = right_value(contract, case).filter(|_| is_plain)?.to_f64();
    let text = text_of(contract, answer);
    let (lead, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let rest = without_grouping(rest).unwrap_or(rest.to_owned());
    let numeral = Numeral::scan(&rest);
    let number = Number::from(&numeral);
    let (digit, number) = (number.last_digit().to_f64(), number.to_f64());
    let number = if lead.ends_with('-') { -number } else { number };

    if contract.writes.is_none() {
        let most = if numeral.point { f64::MAX } else { OF_WHOLE_NUMBER * right.abs().max(1.0) };
        let shown = Shown { amount: number, leeway: (digit / 2.0).min(most) };
        return numeral.suffix.is_empty().then(|| (lead, right, vec![shown]));
    }
    let base = contract.in_answer_unit(1.into(), Grammar::default()).to_f64();
    let word = numeral.suffix.split_whitespace().next().unwrap_or_default();
    let resource = contract.measured();
    let of_cpu = resource.has_cpu().then(|| worth_in_cores(word)).flatten();
    let of_memory = if resource.has_memory() { worths_in_bytes(word) } else { Vec::new() };
    let shown = |worth: f64| Shown { amount: number * worth * base, leeway: digit * worth * base };
    Some((lead, right, of_cpu.into_iter().chain(of_memory).map(shown).collect()))
}

fn worth_in_cores(word: &str) -> Option<f64> {
    let word = word.to_lowercase();
    let prefixes = [
        ("", 1.0),
        ("m", 1e-3),
        ("milli", 1e-3),
        ("u", 1e-6),
        ("µ", 1e-6),
        ("n", 1e-9),
        ("k", 1e3),
    ];
    let is_it =
        |prefix| word.strip_prefix(prefix).is_some_and(|it| it.is_empty() || CORES.contains(it));
    prefixes.into_iter().find(|(prefix, _)| is_it(*prefix)).map(|(_, worth)| worth)
}

/// People take `MB` for either power, and `MiB` for only one.
fn worths_in_bytes(written: &str) -> Vec<f64> {
    let word = written.to_lowercase();
    let mut worths = Vec::from_iter((written == "m").then_some(1e-3));
    worths.extend((word.is_empty() || BYTES.contains(&word)).then_some(1.0));
    for (names, power) in PREFIXES.into_iter().zip(1..) {
        let (decimal, binary) = names.split_once(' ').unwrap_or_default();
        let is = |prefix: &str| {
            word.strip_prefix(prefix).is_some_and(|it| it.is_empty() || BYTES.contains(it))
        };
        if is(decimal) || is(&decimal[..1]) {
            worths.extend([1000_f64.powi(power), 1024_f64.powi(power)]);
        } else if is(binary) || is(&format!("{}i", &binary[..1])) {
            worths.push(1024_f64.powi(power));
        }
    }
    worths
}

#[cfg(test)]
mod tests {
    use crate::contract::testing::{outcome, returning};
    use crate::contract::{GoesTo, Returns, Term, judge};
    use crate::corpus::Case;
    use crate::dialect::Grammar;

    #[test]
    fn a_screen_takes_any_clear_spelling_that_is_right_to_its_digits() {
        let rows = [
            (Returns::Bytes, "128M", "122.1 MiB", true),
            (Returns::Bytes, "128M", "122.3 MiB", false),
            (Returns::Bytes, "128M", "128 MiB", false),
            (Returns::Bytes, "128Mi", "128 MB", true),
            (Returns::Bytes, "128Mi", "134 megabytes", true),
            (Returns::Bytes, "128Mi", "131 MB", false),
            (Returns::Bytes, "1000Mi", "1,000 MiB", true),
            (Returns::Bytes, "2Ki", "under 1Mi", true),
            (Returns::Bytes, "2Mi", "< 1 MiB", false),
            (Returns::Bytes, "2Ti", "2 undefined", false),
            (Returns::Millicores, "0.5", "500 m", true),
            (Returns::Millicores, "1500m", "1.5 cores", true),
            (Returns::Millicores, "1500m", "1500 cores", false),
        ];
        for (unit, input, text, is_right) in rows {
            let terms = [Term::GoesTo(GoesTo::Screen), Term::Writes(Grammar::default())];
            let answer = outcome(&format!("{text:?}"));
            let fault = judge(&returning(unit, &terms), &Case::text(input), &answer);
            assert_eq!(fault.is_none(), is_right, "{input} gives {text}");
        }
    }

    #[test]
    fn a_bare_number_may_be_rounded_and_may_not_lose_its_fraction() {
        let contract = returning(Returns::Cores, &[Term::GoesTo(GoesTo::Screen)]);
        let rows = [
            ("1240m", "1.2", true),
            ("4m", "0", true),
            ("1260m", "1.2", false),
            ("1.5", "1", false),
        ];
        for (input, number, is_right) in rows {
            let fault = judge(&contract, &Case::text(input), &outcome(number));
            assert_eq!(fault.is_none(), is_right, "{input} gives {number}");
        }
    }
}
