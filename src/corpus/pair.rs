//! Pairs of inputs, for handlers that compare or add: built in, generated and simplified.

use std::collections::HashSet;

use arbitrary::Unstructured;

use super::generate::Generator;
use super::{Case, Domain, Value, built_in, shrink};
use crate::dialect::{Resource, Tier};
use crate::quantity::Numeral;

/// With each suffix, these are spelt again with every other one.
const AMOUNTS: [&str; 8] = ["1", "2", "1.5", "0.5", "0.7", "250", "1000", "1024"];
/// With one suffix, these sort otherwise as text, differ only after the point, or have a sum that
/// floats get wrong.
const ALIKE: [(&str, &str); 12] = [
    ("1", "2"),
    ("9", "10"),
    ("0", "1"),
    ("1000", "1001"),
    ("4000", "30"),
    ("100", "200"),
    ("1.5", "1"),
    ("1.5", "1.25"),
    ("1.5", "1.50"),
    ("0.1", "0.2"),
    ("0.7", "0.1"),
    ("1.1", "2.2"),
];
const JUNK: [&str; 3] = ["", "abc", "NaN"];
/// Nobody writes a longer number before a suffix.
const MOST_DIGITS: usize = 7;

/// Amounts that are equal or close in two spellings, then each single case beside itself.
/// Users' snapshots hold these, so a new one must wait for a new edition.
pub(crate) fn built_in(domain: Domain, edition: u32) -> Vec<Case> {
    let suffixes = suffixes(domain);
    let mut texts = Vec::new();
    for (index, later) in suffixes.iter().enumerate() {
        for earlier in &suffixes[..index] {
            for amount in AMOUNTS {
                for (own, other) in [(later, earlier), (earlier, later)] {
                    let text = format!("{amount}{own}");
                    let close = close_amounts(domain, &text, other);
                    texts.extend(close.into_iter().map(|close| (text.clone(), close)));
                }
            }
        }
    }
    for suffix in &suffixes {
        for (first, second) in ALIKE {
            texts.push((format!("{first}{suffix}"), format!("{second}{suffix}")));
            texts.push((format!("{second}{suffix}"), format!("{first}{suffix}")));
        }
    }
    texts.retain(|(first, second)| is_everyday(domain, first) && is_everyday(domain, second));
    let plain = format!("1{}", suffixes[0]);
    for junk in JUNK.map(String::from) {
        texts.extend([(plain.clone(), junk.clone()), (junk, plain.clone())]);
    }

    let mixed = texts.iter().filter_map(|(first, second)| admitted(domain, first, second));
    let twins = built_in::cases_of_edition(domain, edition).into_iter().map(Case::twinned);
    let mut seen = HashSet::new();
    mixed.chain(twins).filter(|case| seen.insert(case.clone())).collect()
}

/// One pair, or `None` if these bytes led to one that must not be sent.
pub(crate) fn generate(
    generator: &Generator,
    domain: Domain,
    source: &mut Unstructured,
) -> Option<Case> {
    let first = generator.generate(source)?;
    // Two amounts that are picked apart are hardly ever close, which is where comparisons fail.
    if source.ratio(2, 3).ok()? {
        let suffix = *source.choose(&suffixes(domain)).ok()?;
        let close = close_amounts(domain, &first.input.text, suffix);
        if let Ok(second) = source.choose(&close) {
            return admitted(domain, &first.input.text, second);
        }
    }
    Some(Case::pair(first.input, generator.generate(source)?.input))
}

/// Pairs in which both inputs are simpler. To shrink one at a time would part two equal amounts.
pub(crate) fn simpler(domain: Domain, case: &Case) -> Vec<Case> {
    let Some(other) = case.other.as_deref() else { return Vec::new() };
    let length = |case: &Case| case.values().map(|value| value.text.len()).sum::<usize>();
    let mut pairs = Vec::new();
    if case.input != *other {
        pairs.extend(case.values().map(|value| Case::from(value.clone()).twinned()));
    }
    for first in shrink::simpler(&case.input.clone().into()) {
        if case.input == *other {
            pairs.push(first.twinned());
            continue;
        }
        let close = close_amounts(domain, &first.input.text, Numeral::scan(&other.text).suffix);
        let together = close.iter().filter_map(|it| admitted(domain, &first.input.text, it));
        pairs.extend(together.filter(|pair| length(pair) <= length(case)));
    }
    pairs
}

/// Those that people write, commonest first.
fn suffixes(domain: Domain) -> Vec<&'static str> {
    let resources = match domain.resource {
        Resource::Any => vec![Resource::Memory, Resource::CpuUsage],
        resource => vec![resource],
    };
    let mut all = vec![""];
    for suffix in resources.into_iter().flat_map(|resource| domain.dialect.suffixes(resource)) {
        if !all.contains(suffix) {
            all.push(suffix);
        }
    }
    // A bare number comes after the two commonest suffixes.
    let lead = all.len().min(3);
    all[..lead].rotate_left(1);
    all
}

/// A text's amount with another suffix, if it can be written so, and the whole numbers around it.
fn close_amounts(domain: Domain, text: &str, suffix: &str) -> Vec<String> {
    let amount = domain.read(&Value::string(text)).value.map(|value| value.nanos());
    let worth = domain.dialect.worth(suffix, domain.resource).filter(|worth| *worth > 0);
    let thousandths = amount.and_then(|nanos| u128::try_from(nanos).ok()?.checked_mul(1000));
    let (Some(thousandths), Some(worth)) = (thousandths, worth) else { return Vec::new() };
    let (whole, fraction) = (thousandths / worth / 1000, thousandths / worth % 1000);
    if !suffix.is_empty() && whole.to_string().len() > MOST_DIGITS {
        return Vec::new();
    }
    let numbers = match (thousandths % worth, fraction) {
        (0, 0) => vec![whole.to_string(), (whole + 1).to_string()],
        (0, _) => vec![format!("{whole}.{fraction:03}").trim_end_matches('0').to_owned()],
        _ if whole == 0 => Vec::new(),
        _ => vec![whole.to_string(), (whole + 1).to_string()],
    };
    numbers.into_iter().map(|number| number + suffix).collect()
}

fn is_everyday(domain: Domain, text: &str) -> bool {
    domain.admit(Value::string(text)).is_some_and(|it| domain.read(&it).tier == Tier::Everyday)
}

fn admitted(domain: Domain, first: &str, second: &str) -> Option<Case> {
    Some(Case::pair(domain.admit(Value::string(first))?, domain.admit(Value::string(second))?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Takes;
    use crate::dialect::{Dialect, Grammar};

    fn shown(resource: Resource) -> Vec<String> {
        let domain = Domain { dialect: Grammar::default(), resource, takes: Takes::String };
        built_in(domain, 2).iter().map(Case::to_string).collect()
    }

    #[test]
    fn pairs_have_equal_amounts_neighbours_and_awkward_sums() {
        let (cpu, memory) = (shown(Resource::Cpu), shown(Resource::Memory));
        assert_eq!(memory[0], r#""1Gi" and "1024Mi""#);
        for pair in [r#""1G" and "953Mi""#, r#""1G" and "954Mi""#, r#""9Gi" and "10Gi""#] {
            assert!(memory.contains(&pair.to_owned()), "{pair}");
        }
        for pair in [r#""0.7" and "700m""#, r#""250m" and "0.25""#, r#""0.1" and "0.2""#] {
            assert!(cpu.contains(&pair.to_owned()), "{pair}");
        }
    }

    /// Users' snapshots would be called incomplete if a pair were added.
    #[test]
    fn the_released_pairs_never_change() {
        let mut sum = 0_u64;
        for dialect in Dialect::ALL.iter().map(|dialect| dialect.grammar()) {
            for &resource in Resource::ALL {
                let mut cases = built_in(Domain { dialect, resource, takes: Takes::Any }, 2);
                cases.sort();
                for byte in cases.iter().flat_map(|case| case.to_string().into_bytes()) {
                    sum = sum.wrapping_mul(131).wrapping_add(byte.into());
                }
            }
        }
        assert_eq!(sum, 18_011_875_921_147_930_573);
    }

    #[test]
    fn equal_amounts_shrink_together() {
        let domain =
            Domain { dialect: Grammar::default(), resource: Resource::Cpu, takes: Takes::String };
        let pair = Case::pair(Value::string("37.5"), Value::string("37500m"));
        let shown: Vec<_> = simpler(domain, &pair).iter().map(Case::to_string).collect();
        assert!(shown.contains(&r#""3.5" and "3500m""#.into()), "{shown:?}");
    }
}
