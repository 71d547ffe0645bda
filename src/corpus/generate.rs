//! Inputs of every tier, from the grammar, from known inputs and from a handler's own literals.

use std::collections::BTreeSet;

use arbitrary::{Result, Unstructured};

use super::{Case, Domain, Takes, Value, is_costly};
use crate::dialect::Resource;
use crate::quantity::{NANOS, Numeral, Unit};

const ODD_SUFFIXES: &[&str] = &[
    "K", "g", "mi", "gi", "KI", "GB", "MB", "GiB", "B", "i", " ", " Gi", "\n", "mm", "µ", "%",
    " vCPU", "cores",
];
const ODD_NUMBERS: &[&str] = &[
    "NaN", "nan", "sNaN", "-NaN", "inf", "-inf", "Infinity", "+Inf", "", ".", "-", "0x1f", "1_0",
    "1,5", "١", "１", "²", "null", "1e", "1.2.3",
];
const ODD_CHARACTERS: &[char] = &[
    '0', '1', '5', '9', '.', '-', '+', 'e', 'E', 'm', 'k', 'M', 'G', 'i', 'x', '_', ',', ' ', '\t',
    '\n', '\0', '٣', '\u{a0}',
];
const NOT_TEXT: &[&str] = &["null", "true", "false", "[]", "[1]", "[\"1\"]"];

pub(crate) struct Generator {
    domain: Domain,
    /// Known inputs, to mutate.
    seeds: Vec<String>,
    /// Strings and numbers from the handler's source.
    literals: Vec<String>,
}

impl Generator {
    pub fn new(domain: Domain, seeds: &[Case], literals: &[String]) -> Self {
        let seeds = seeds.iter().filter(|seed| seed.input.text.len() < 64 && !is_costly(seed));
        Self {
            domain,
            seeds: seeds.map(|seed| seed.input.text.clone()).collect(),
            literals: short_words(literals),
        }
    }

    /// One case, or `None` if these bytes led to one that must not be sent.
    pub fn generate(&self, source: &mut Unstructured) -> Option<Case> {
        self.input(source).map(Case::from)
    }

    fn input(&self, source: &mut Unstructured) -> Option<Value> {
        let text = self.text(source).ok()?;
        if !is_inert(&text) || has_middling_exponent(&text) {
            return None;
        }
        if self.domain.takes == Takes::Any && source.int_in_range(0..=7).ok()? == 7 {
            let other = source.choose(NOT_TEXT).ok()?;
            return Value::number(&text).or_else(|| Value::from_json(other).ok());
        }
        self.domain.admit(Value::string(text))
    }

    fn text(&self, source: &mut Unstructured) -> Result<String> {
        let resource = match self.domain.resource {
            Resource::Any => *source.choose(&[Resource::CpuUsage, Resource::Memory])?,
            resource => resource,
        };
        match source.int_in_range(0..=31)? {
            16..=20 if !self.literals.is_empty() => self.near_literal(source, resource),
            21..=23 if !self.seeds.is_empty() => {
                let seed = source.choose(&self.seeds)?;
                mutated(source, seed)
            }
            24..=25 => {
                let everyday = self.everyday(source, resource)?;
                mutated(source, &everyday)
            }
            26..=28 => self.legal(source, resource),
            29 => Ok([source.choose(ODD_NUMBERS)?, self.suffix(source, resource)?].concat()),
            30 => Ok(digits(source, 1, 4)? + source.choose(ODD_SUFFIXES)?),
            31 => self.extreme(source, resource),
            _ => self.everyday(source, resource),
        }
    }

    fn suffix(&self, source: &mut Unstructured, resource: Resource) -> Result<&'static str> {
        source.choose(self.domain.dialect.suffixes(resource)).copied()
    }

    /// Every order of magnitude is as likely as the next, so that narrow ranges are reached.
    fn everyday(&self, source: &mut Unstructured, resource: Resource) -> Result<String> {
        let dialect = self.domain.dialect;
        let suffix = self.suffix(source, resource)?;
        let worth = dialect.worth(suffix, resource).unwrap_or(NANOS);
        let most = ((NANOS << dialect.everyday_power(resource)) / worth).clamp(1, 1 << 62) as u64;
        let bits = source.int_in_range(1..=most.ilog2() + 1)?;
        let whole = source.int_in_range(0..=most.min((1 << bits) - 1))?;
        let is_divided = if resource.has_memory() { worth > NANOS } else { worth >= NANOS };
        let has_fractions = dialect.facts().has_everyday_fractions && is_divided;
        if !has_fractions || source.arbitrary()? {
            return Ok(format!("{whole}{suffix}"));
        }
        let text = format!("{whole}.{}{suffix}", digits(source, 1, 3)?);
        Ok(match source.int_in_range(0..=15)? {
            14 if dialect.facts().hands_back_canonical => {
                let value = dialect.parse(&text, resource).ok();
                value.and_then(|value| dialect.print(value, resource)).unwrap_or(text)
            }
            15 => format!("{}e{}", whole % 1000, source.int_in_range(1..=10)?),
            _ => text,
        })
    }

    fn legal(&self, source: &mut Unstructured, resource: Resource) -> Result<String> {
        let mut text = (*source.choose(&["", "", "+", "-"])?).to_owned();
        let most = *source.choose(&[3, 10, 20])?;
        text += &digits(source, 0, most)?;
        if source.arbitrary()? {
            text += ".";
            text += &digits(source, 0, 12)?;
        }
        Ok(match source.int_in_range(0..=3)? {
            0 => text + source.choose(&Unit::TABLE)?.1,
            1 => text + source.choose(&["e", "E", "e-", "e+"])? + &digits(source, 1, 2)?,
            _ => text + self.suffix(source, resource)?,
        })
    }

    fn extreme(&self, source: &mut Unstructured, resource: Resource) -> Result<String> {
        let number = *source.choose(&["1", "9", "0", "1.5", "-1"])?;
        let suffix = if source.arbitrary()? { self.suffix(source, resource)? } else { "" };
        let sign = *source.choose(&["", "-"])?;
        Ok(match source.int_in_range(0..=31)? {
            0..=15 => format!("{number}e{sign}{}{suffix}", source.int_in_range(19..=400)?),
            16..=26 => format!("{number}{}{suffix}", digits(source, 18, 45)?),
            27..=28 => format!("{number}{}{suffix}", "9".repeat(source.int_in_range(300..=4400)?)),
            _ => {
                let exponent = source.choose(&[999_999_999_u64, 99_999_999, 999_900, 1 << 32])?;
                format!("{number}e{sign}{exponent}{suffix}")
            }
        })
    }

    /// A literal as it is, as a suffix, or as a number on or beside the edge that it may mark.
    fn near_literal(&self, source: &mut Unstructured, resource: Resource) -> Result<String> {
        let literal = source.choose(&self.literals)?;
        let suffix = self.suffix(source, resource)?;
        Ok(match (source.int_in_range(0..=3)?, literal.parse::<u64>()) {
            (0, _) => literal.clone(),
            (1, _) => format!("{literal}{suffix}"),
            (_, Ok(number)) => {
                let reach = *source.choose(&[1, 100])?;
                let number = i128::from(number) + source.int_in_range(-reach..=reach)?;
                format!("{}{suffix}", number.max(0))
            }
            (2, Err(_)) => digits(source, 1, 3)? + literal,
            (_, Err(_)) => format!("{literal}{}{suffix}", digits(source, 1, 2)?),
        })
    }
}

fn digits(source: &mut Unstructured, fewest: usize, most: usize) -> Result<String> {
    let count = source.int_in_range(fewest..=most)?;
    (0..count).map(|_| source.int_in_range(b'0'..=b'9').map(char::from)).collect()
}

fn mutated(source: &mut Unstructured, text: &str) -> Result<String> {
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..source.int_in_range(1..=2)? {
        let at = source.int_in_range(0..=characters.len())?;
        let character = *source.choose(ODD_CHARACTERS)?;
        match source.int_in_range(0..=3)? {
            _ if at == characters.len() => characters.push(character),
            0 => characters.insert(at, character),
            1 => characters[at] = character,
            2 => characters.insert(at, characters[at]),
            _ => drop(characters.remove(at)),
        }
    }
    Ok(characters.into_iter().collect())
}

/// The literals that could be a quantity or a part of one, each once.
fn short_words(literals: &[String]) -> Vec<String> {
    let is_word = |literal: &&String| {
        let word = literal.trim_end_matches(" vCPU").trim_end_matches(" GB");
        (1..=32).contains(&word.len())
            && word.chars().all(|c| c.is_ascii_alphanumeric() || "_.+-".contains(c))
    };
    Vec::from_iter(BTreeSet::from_iter(literals.iter().filter(is_word).cloned()))
}

/// Whether a text holds nothing that a shell or a template engine would act on. Shell arithmetic
/// evaluates its operands, and a handler in any language may pass its input to a shell.
pub(crate) fn is_inert(text: &str) -> bool {
    !text.contains(['$', '`', '[', '(', '{', ';', '|', '&', '<', '>', '\\', '"', '\'', '*', '?'])
}

/// Expanding such an exponent may cost about the budget, so the result would depend on the machine.
pub(super) fn has_middling_exponent(text: &str) -> bool {
    let exponent = Numeral::scan(text.trim_start()).exponent.unwrap_or(0).abs();
    (5_001..=20_000_000).contains(&exponent) && exponent != 999_900
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialect::{Dialect, Tier};

    #[test]
    fn every_tier_is_generated_and_nothing_that_a_shell_could_run() {
        let mut random = fastrand::Rng::with_seed(1);
        let seeds = [Case::text("a[$(id)]")];
        for dialect in Dialect::ALL.iter().map(|dialect| dialect.grammar()) {
            let domain = Domain { dialect, resource: Resource::Memory, takes: Takes::String };
            let generator =
                Generator::new(domain, &seeds, &["7341Mi", "`rm`", "$(id)"].map(String::from));
            let inputs: Vec<Value> = (0..5000)
                .filter_map(|_| {
                    let bytes: [u8; 64] = std::array::from_fn(|_| random.u8(..));
                    generator.input(&mut Unstructured::new(&bytes))
                })
                .collect();
            let tiers: BTreeSet<_> = inputs.iter().map(|input| domain.read(input).tier).collect();
            assert_eq!(Vec::from_iter(tiers), Tier::ALL, "{dialect}");
            assert!(inputs.contains(&Value::string("7341Mi")));
            assert!(!inputs.iter().any(|input| input.text.contains(['$', '`', '[', '('])));
        }
    }
}
