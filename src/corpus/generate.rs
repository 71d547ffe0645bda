//! Inputs of every tier, from the grammar, from known inputs and from a handler's own literals.

use arbitrary::{Result, Unstructured};

use super::amounts::Suffixes;
use super::family::long_exponent;
use super::hints::Hints;
use super::mutate::{digits, garbled, varied};
use super::{Case, Domain, Takes, Value, is_costly, shapes};
use crate::dialect::Resource;
use crate::quantity::{NANOS, Unit};

const ODD_SUFFIXES: &[&str] = &[
    "K", "g", "mi", "gi", "KI", "GB", "MB", "GiB", "B", "i", " ", " Gi", "\n", "mm", "µ", "%",
    " vCPU", "cores",
];
const ODD_NUMBERS: &[&str] = &[
    "NaN", "nan", "sNaN", "-NaN", "inf", "-inf", "Infinity", "+Inf", "", ".", "-", "0x1f", "1_0",
    "1,5", "١", "１", "²", "null", "1e", "1.2.3",
];
const NOT_TEXT: &[&str] = &["null", "true", "false", "[]", "[1]", "[\"1\"]"];

/// In bytes. A longer input is not mutated.
const LONGEST_MUTATED: usize = 64;

pub(crate) struct Generator {
    domain: Domain,
    suffixes: Suffixes,
    /// The texts of the corpus, to garble.
    known: Vec<String>,
    /// The cases that were the first to go some way through the handler, the latest last.
    seeds: Vec<Case>,
    /// Those of them that stand before a branch which nothing has reached.
    frontier: Vec<Case>,
    hints: Hints,
}

impl Generator {
    pub fn new(domain: Domain, known: &[Case]) -> Self {
        let known = known.iter().filter(|case| is_mutable(case));
        Self {
            domain,
            suffixes: Suffixes::of(domain),
            known: known.map(|case| case.input.text.clone()).collect(),
            seeds: Vec::new(),
            frontier: Vec::new(),
            hints: Hints::default(),
        }
    }

    /// The inputs that are worth one try on any handler.
    pub fn shapes(&self) -> Vec<Value> {
        shapes::listed().into_iter().filter_map(|text| self.admit(text)).collect()
    }

    /// Learns a constant of the handler's, and gives the inputs that are worth one try for it.
    pub fn add_hint(&mut self, word: &str) -> Vec<Value> {
        let texts = self.hints.add(word, &self.suffixes);
        texts.into_iter().filter_map(|text| self.admit(text)).collect()
    }

    pub fn set_seeds(&mut self, all: &[&Case], frontier: &[&Case]) {
        let mutable =
            |cases: &[&Case]| cases.iter().copied().filter(|it| is_mutable(it)).cloned().collect();
        (self.seeds, self.frontier) = (mutable(all), mutable(frontier));
    }

    /// One case, or `None` if these bytes led to one that must not be sent.
    pub fn generate(&self, source: &mut Unstructured) -> Option<Case> {
        self.input(source).map(Case::from)
    }

    /// The same for a variation on a seed. The latest seeds have gone deepest, and are picked most.
    pub fn mutant(&self, source: &mut Unstructured) -> Option<Case> {
        let pushes_on = !self.frontier.is_empty() && source.ratio(2, 3).ok()?;
        let seeds = if pushes_on { &self.frontier } else { &self.seeds };
        let latest = *source.choose(&[1, 4, usize::MAX, usize::MAX]).ok()?;
        let seeds = &seeds[seeds.len().saturating_sub(latest)..];
        let mut case = source.choose(seeds).ok()?.clone();
        let input = match &mut case.other {
            Some(other) if source.arbitrary().ok()? => other,
            _ => &mut case.input,
        };
        let mut text = std::mem::take(&mut input.text);
        for _ in 0..*source.choose(&[1, 1, 2, 3]).ok()? {
            text = varied(source, &text, &self.hints, &self.suffixes).ok()?;
        }
        *input = Value::number(&text).filter(|_| input.is_number()).or_else(|| self.admit(text))?;
        Some(case).filter(|case| !case.values().any(|it| has_middling_exponent(&it.text)))
    }

    fn input(&self, source: &mut Unstructured) -> Option<Value> {
        let text = self.text(source).ok()?;
        if self.domain.takes == Takes::Any && source.int_in_range(0..=7).ok()? == 7 {
            let other = source.choose(NOT_TEXT).ok()?;
            return Value::number(&text).or_else(|| Value::from_json(other).ok());
        }
        self.admit(text)
    }

    fn admit(&self, text: String) -> Option<Value> {
        let is_safe = is_inert(&text) && !has_middling_exponent(&text);
        self.domain.admit(Value::string(text)).filter(|_| is_safe)
    }

    fn text(&self, source: &mut Unstructured) -> Result<String> {
        let resource = match self.domain.resource {
            Resource::Any => *source.choose(&[Resource::CpuUsage, Resource::Memory])?,
            resource => resource,
        };
        match source.int_in_range(0..=31)? {
            11..=15 => {
                let most = NANOS << self.domain.dialect.everyday_power(resource);
                shapes::round(source, &self.suffixes, most)
            }
            16..=21 if !self.hints.words.is_empty() => self.hints.near(source, &self.suffixes),
            22..=23 if !self.known.is_empty() => {
                let known = source.choose(&self.known)?;
                garbled(source, known)
            }
            24..=25 => {
                let everyday = self.everyday(source, resource)?;
                garbled(source, &everyday)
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
}

fn is_mutable(case: &Case) -> bool {
    case.values().all(|input| input.text.len() < LONGEST_MUTATED) && !is_costly(case)
}

/// Whether a text holds nothing that a shell or a template engine would act on. Shell arithmetic
/// evaluates its operands, and a handler in any language may pass its input to a shell.
pub(crate) fn is_inert(text: &str) -> bool {
    let is_active = |byte| {
        matches!(byte, b'$' | b'`' | b'[' | b'(' | b'{' | b';' | b'|' | b'&' | b'<' | b'>')
            || matches!(byte, b'\\' | b'"' | b'\'' | b'*' | b'?')
    };
    !text.bytes().any(is_active)
}

/// Expanding such an exponent may cost about the budget, so the result would depend on the machine.
pub(super) fn has_middling_exponent(text: &str) -> bool {
    let exponent = long_exponent(text.trim_start());
    (5_001..=20_000_000).contains(&exponent) && exponent != 999_900
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::dialect::{Dialect, Tier};

    #[test]
    fn every_tier_is_generated_and_nothing_that_a_shell_could_run() {
        let mut random = fastrand::Rng::with_seed(1);
        let seeds = [Case::text("a[$(id)]")];
        for dialect in Dialect::ALL.iter().map(|dialect| dialect.grammar()) {
            let domain = Domain { dialect, resource: Resource::Memory, takes: Takes::String };
            let mut generator = Generator::new(domain, &seeds);
            generator.set_seeds(&[&seeds[0]], &[]);
            let hints = ["7341Mi", "`rm`", "$(id)", "1e28"];
            let mut inputs = hints.map(|word| generator.add_hint(word)).concat();
            for _ in 0..5000 {
                let bytes: [u8; 64] = std::array::from_fn(|_| random.u8(..));
                inputs.extend(generator.input(&mut Unstructured::new(&bytes)));
                inputs.extend(generator.mutant(&mut Unstructured::new(&bytes)).map(|it| it.input));
            }
            let tiers: BTreeSet<_> = inputs.iter().map(|input| domain.read(input).tier).collect();
            assert_eq!(Vec::from_iter(tiers), Tier::ALL, "{dialect}");
            assert!(inputs.contains(&Value::string("7341Mi")));
            assert!(!inputs.iter().any(|input| input.text.contains(['$', '`', '('])));
        }
    }
}
