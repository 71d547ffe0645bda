//! Infers a contract from a handler's answers, even if some of them are wrong.

use std::collections::{BTreeMap, BTreeSet};

use super::judge::Answer;
use super::{Contract, Number, Outcome, Refusal, Returns, Round, Rule};
use crate::corpus::{Domain, Feature, Features, Kind, Value, cases};
use crate::dialect::{Dialect, Resource, Tier};
use crate::quantity::Numeral;

/// Texts that no lenient parser finds a number in.
const JUNK: [&str; 3] = ["abc", "unlimited", "x.y"];
/// Fewer distinct answers than this may match a unit by chance.
const LEAST_EVIDENCE: usize = 3;
/// A second unit that scores this share of the best is worth a mention.
const CLOSE: f64 = 0.9;

type Observation = (Value, Outcome);

/// The terms that were not given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inference {
    reads: Option<Resource>,
    returns: Option<Returns>,
    round: Option<Round>,
    /// Spelt as `--refuses-with` takes it.
    refusal: Option<String>,
    /// Other readings that fit, each with the flag that picks it.
    pub doubts: Vec<String>,
}

impl Inference {
    pub fn apply_to(&self, contract: &mut Contract) {
        contract.reads = contract.reads.or(self.reads);
        contract.returns = contract.returns.or(self.returns);
        contract.round = contract.round.or(self.round);
        contract.refusals.extend(self.refusal.as_deref().and_then(Refusal::parse));
    }

    /// Each term as its key and value.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let terms = [
            ("reads", self.reads.map(Resource::name)),
            ("returns", self.returns.map(Returns::name)),
            ("round", self.round.map(Round::name)),
            ("refuses-with", self.refusal.as_deref()),
        ];
        terms.into_iter().filter_map(|(key, value)| Some((key, value?.to_owned()))).collect()
    }

    /// The same, without the terms that `contract` would have by default.
    pub fn needed_settings(&self, contract: &Contract) -> Vec<(&'static str, String)> {
        let reads = Contract { reads: None, ..contract.clone() }.resource();
        let round = Contract { round: None, ..contract.clone() }.rounding();
        let (reads, round) =
            (self.reads.filter(|r| *r != reads), self.round.filter(|r| *r != round));
        Self { reads, round, ..self.clone() }.settings()
    }
}

/// A few cases of each shape, for both resources.
pub(crate) fn probes(draft: &Contract) -> Vec<Value> {
    let mut probes = Vec::new();
    for resource in candidates(draft) {
        let resource = if resource == Resource::Cpu { Resource::CpuUsage } else { resource };
        let domain = Domain { resource, ..draft.domain() };
        let mut shapes = BTreeMap::<_, Vec<Value>>::new();
        for case in cases::built_in(domain).into_iter().filter(|case| draft.lets_through(case)) {
            let (tier, features) = (domain.read(&case).tier, Features::of(&case, domain));
            let shows_rounding = tier == Tier::Legal
                && (features.has(Feature::Negative)
                    || (resource.has_cpu() && features.first() == Feature::Fraction));
            if (tier == Tier::Everyday && !features.has(Feature::Zero)) || shows_rounding {
                shapes.entry((tier, features)).or_default().push(case);
            }
        }
        for cases in shapes.into_values() {
            let stride = cases.len().div_ceil(4);
            let picked = cases.into_iter().enumerate().filter(|(i, _)| *i < 4 || i % stride == 0);
            probes.extend(picked.map(|(_, case)| case));
        }
    }
    probes.extend(JUNK.into_iter().filter_map(|junk| draft.domain().admit(Value::string(junk))));
    probes
}

/// `name` breaks ties: a handler called `parse_cpu` probably does. `None` if no unit fits.
pub(crate) fn infer(draft: &Contract, name: &str, seen: &[Observation]) -> Option<Inference> {
    let mut inference = Inference::default();
    let mut draft = draft.clone();
    let has_value = draft.refusals.iter().any(|refusal| !matches!(refusal, Refusal::Class(_)));
    // A converter that passes on what it does not know is not refusing it.
    let refusal = refusal_value(seen)
        .filter(|value| !has_value && (value != "input" || draft.writes.is_none()));
    draft.refusals.extend(refusal.as_deref().and_then(Refusal::parse));

    let mut fits: Vec<Fit> =
        candidates(&draft).filter_map(|r| Fit::best(&draft, r, seen)).collect();
    let named = resource_named(name);
    // Bytes and cores are the same numbers, but only memory handlers know the large suffixes.
    fits.sort_by_key(|fit| {
        let resource = fit.contract.resource();
        let prefers_memory = fit.converts || draft.dialect.counts_mebibytes();
        (!fit.converts, named != Some(resource), resource.has_memory() != prefers_memory)
    });
    let (best, other) = (fits.first()?, fits.get(1));
    let mut contract = best.contract.clone();
    let generic =
        Contract { returns: Some(Returns::Base), reads: Some(Resource::Any), ..draft.clone() };
    if draft.reads.is_none() {
        let reads_all = other.is_some_and(|other| other.converts)
            && named.is_none()
            && reads_usage(&generic, seen);
        if reads_all && generic.contradiction().is_none() {
            contract = generic;
        } else if contract.resource() == Resource::Cpu && reads_usage(&contract, seen) {
            contract.reads = Some(Resource::CpuUsage);
        } else if let Some(other) =
            other.filter(|o| !best.converts || (o.converts && named.is_none()))
        {
            inference.doubts.push(doubt(&contract, &other.contract));
        }
        inference.reads = Some(contract.resource());
    }
    inference.doubts.extend(best.rival.iter().map(|rival| doubt(&contract, rival)));
    let round = draft.round.is_none().then(|| contract.rounding());
    Some(Inference { returns: contract.returns, round, refusal, ..inference })
}

/// A change of unit, rounding or clamp under which no everyday answer would be wrong, as flags.
pub(crate) fn better_terms(contract: &Contract, seen: &[Observation]) -> Option<String> {
    let everyday = |(input, _): &&Observation| contract.domain().read(input).tier == Tier::Everyday;
    let has_wrong_value = |contract: &Contract| {
        let mut faults = seen.iter().filter(everyday).filter_map(|(i, o)| contract.judge(i, o));
        faults.any(|fault| fault.rule == Rule::WrongValue)
    };
    let roundings = [contract.rounding(), Round::Exact, Round::Floor, Round::Ceil, Round::Nearest];
    let in_unit =
        |unit| roundings.map(|round| with_terms(contract, contract.resource(), unit, round));
    let own = in_unit(contract.unit());
    let stepped = (1..=3).flat_map(|places| {
        let step = Some(Number::from(1).shifted(-places, 0));
        own.clone().map(|candidate| Contract { step: step.clone(), ..candidate })
    });
    let (min, max) = (answers(contract, seen).min(), answers(contract, seen).max());
    let clamped = [(min.clone(), None), (None, max.clone()), (min, max)]
        .map(|(min, max)| Contract { min, max, ..contract.clone() });
    let better = (own.clone().into_iter())
        .chain(units(contract, contract.measured()).flat_map(in_unit))
        .chain(stepped)
        .chain(clamped)
        .find(|candidate| !has_wrong_value(candidate) && score(candidate, seen) > 0.0)?;

    let flags = |contract: &Contract| {
        let numbers = [("step", &contract.step), ("min", &contract.min), ("max", &contract.max)];
        let numbers = numbers
            .into_iter()
            .filter_map(|(key, number)| Some(format!("--{key} {}", number.as_ref()?)));
        [format!("--returns {}", contract.unit()), format!("--round {}", contract.rounding())]
            .into_iter()
            .chain(numbers)
            .collect::<Vec<_>>()
    };
    let (before, mut after) = (flags(contract), flags(&better));
    after.retain(|flag| !before.contains(flag));
    (!after.is_empty()).then(|| after.join(" "))
}

/// The unit and rounding that explain most answers for one resource.
struct Fit {
    contract: Contract,
    /// Whether the handler does arithmetic that only this resource calls for.
    converts: bool,
    /// Another unit that explains nearly as much.
    rival: Option<Contract>,
}

impl Fit {
    fn best(draft: &Contract, resource: Resource, seen: &[Observation]) -> Option<Self> {
        // A handler that answers with fractions does not round to whole numbers.
        let is_fraction = |answer: Number| answer.neighbours(&1.into()).below != answer;
        let may_round = draft.writes.is_some()
            || draft.step.is_some()
            || !answers(draft, seen).any(is_fraction);
        let mut ranked: Vec<(f64, Contract)> = units(draft, resource)
            .filter_map(|unit| {
                let default = Contract { returns: Some(unit), ..draft.clone() }.rounding();
                let others = [Round::Floor, Round::Ceil, Round::Trunc, Round::Nearest];
                let roundings = [default]
                    .into_iter()
                    .chain(others.into_iter().filter(|_| draft.round.is_none() && may_round));
                let contracts = roundings.map(|round| with_terms(draft, resource, unit, round));
                // Of equals, the first is kept.
                let best =
                    contracts.min_by_key(|contract| seen.len() - passes(contract, seen).count())?;
                Some((score(&best, seen), best))
            })
            .collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut ranked = ranked.into_iter();
        let (score, contract) = ranked.next().filter(|(score, _)| *score > 0.0)?;
        let is_rival = |(other, _): &(f64, _)| *other >= score * CLOSE && draft.writes.is_none();
        let rival = ranked.next().filter(is_rival).map(|(_, rival)| rival);
        Some(Self { converts: converts(&contract, seen), contract, rival })
    }
}

fn candidates(draft: &Contract) -> impl Iterator<Item = Resource> + use<> {
    let given = Some(draft.resource()).filter(|r| *r != Resource::Any || draft.reads.is_some());
    given.map_or(vec![Resource::Cpu, Resource::Memory], |resource| vec![resource]).into_iter()
}

fn units(contract: &Contract, resource: Resource) -> impl Iterator<Item = Returns> + use<> {
    use Returns::*;
    // A written quantity has its own unit, so `returns` says only how coarsely it is rounded.
    // A formatter that drops more than a millicore or a MiB has a fault, not a contract.
    let units = match (resource, contract.writes) {
        (Resource::Any, _) => vec![Base],
        (Resource::Memory, Some(dialect)) if dialect.counts_mebibytes() => vec![Mebibytes],
        (Resource::Memory, Some(_)) => vec![Bytes, Kibibytes, Mebibytes],
        (_, Some(dialect)) if dialect.counts_mebibytes() => vec![CpuUnits],
        (_, Some(_)) => vec![Millicores],
        (_, None) => {
            let suits = |unit: &Returns| {
                *unit != Base && unit.resource().has_memory() == resource.has_memory()
            };
            Returns::ALL.iter().copied().filter(suits).collect()
        }
    };
    units.into_iter()
}

fn with_terms(draft: &Contract, resource: Resource, unit: Returns, round: Round) -> Contract {
    Contract { reads: Some(resource), returns: Some(unit), round: Some(round), ..draft.clone() }
}

/// The numbers that a handler gave for everyday inputs.
fn answers<'a>(contract: &'a Contract, seen: &'a [Observation]) -> impl Iterator<Item = Number> {
    let everyday =
        seen.iter().filter(|(input, _)| contract.domain().read(input).tier == Tier::Everyday);
    everyday.filter_map(|(_, outcome)| match outcome {
        Outcome::Value(answer) => contract.read_answer(answer).number(),
        _ => None,
    })
}

/// The observations whose answers have the right value, with that value. Types do not count here.
fn passes<'a>(
    contract: &'a Contract,
    seen: &'a [Observation],
) -> impl Iterator<Item = (&'a Value, Number)> {
    seen.iter().filter_map(|(input, outcome)| {
        let Outcome::Value(answer) = outcome else { return None };
        let Answer::Finite { number, is_float } = contract.read_answer(answer) else { return None };
        let tier = contract.domain().read(input).tier;
        (tier <= Tier::Legal && contract.is_right(input, tier, &number, is_float))
            .then_some((input, number))
    })
}

/// Right everyday answers other than zero, with each shape of input weighing the same.
fn score(contract: &Contract, seen: &[Observation]) -> f64 {
    let domain = contract.domain();
    let shape = |input: &Value| {
        (domain.read(input).tier == Tier::Everyday).then(|| Features::of(input, domain))
    };
    let mut sizes = BTreeMap::<Features, f64>::new();
    for features in seen.iter().filter_map(|(input, _)| shape(input)) {
        *sizes.entry(features).or_default() += 1.0;
    }
    let telling: Vec<_> =
        passes(contract, seen).filter(|(_, number)| *number != 0.into()).collect();
    if telling.iter().map(|(_, number)| number).collect::<BTreeSet<_>>().len() < LEAST_EVIDENCE {
        return 0.0;
    }
    telling.iter().filter_map(|(input, _)| Some(1.0 / sizes[&shape(input)?])).sum()
}

/// Whether some right answers differ from the number that their input starts with.
fn converts(contract: &Contract, seen: &[Observation]) -> bool {
    let domain = contract.domain();
    let converted = passes(contract, seen).filter(|(input, answer)| {
        let bare = Number::from(&Numeral::scan(&input.text)).to_f64();
        domain.read(input).tier == Tier::Everyday
            && !Features::of(input, domain).has(Feature::Millibytes)
            && (answer.to_f64() - bare).abs() >= 1.0
    });
    converted.map(|(_, answer)| answer).collect::<BTreeSet<_>>().len() >= LEAST_EVIDENCE
}

fn reads_usage(contract: &Contract, seen: &[Observation]) -> bool {
    let in_nanocores = |input: &Value| input.text.ends_with('n');
    let asked = seen.iter().filter(|(input, _)| in_nanocores(input)).count();
    let right: Vec<_> = passes(contract, seen).filter(|(input, _)| in_nanocores(input)).collect();
    contract.dialect == Dialect::Kubernetes
        && right.len() * 4 > asked * 3
        && right.iter().any(|(_, answer)| *answer > 1.into())
}

fn resource_named(name: &str) -> Option<Resource> {
    let name = name.to_lowercase();
    let last = |words: &[&str]| words.iter().filter_map(|word| name.rfind(word)).max();
    let (cpu, memory) = (last(&["cpu", "cores"]), last(&["mem", "byte", "heap", "storage"]));
    (cpu != memory).then_some(if cpu > memory { Resource::Cpu } else { Resource::Memory })
}

/// The value that the handler gives for all junk, spelt as `--refuses-with` takes it.
fn refusal_value(seen: &[Observation]) -> Option<String> {
    let junk = seen.iter().filter(|(input, _)| JUNK.contains(&input.text.as_str()));
    let words = junk.filter_map(|(input, outcome)| {
        let Outcome::Value(answer) = outcome else { return None };
        Some(match answer.text.trim() {
            text if answer.kind == Kind::Null || text.is_empty() => "null".to_owned(),
            text if text == input.text => "input".to_owned(),
            text if text.eq_ignore_ascii_case("nan") => "nan".to_owned(),
            "false" => "false".to_owned(),
            text => Number::parse(text)?.to_string(),
        })
    });
    let words: Vec<String> = words.collect();
    words.iter().find(|word| words.iter().filter(|other| other == word).count() >= 2).cloned()
}

fn doubt(chosen: &Contract, other: &Contract) -> String {
    format!(
        "the answers fit {} as well as {}; if that is meant, use --returns {}",
        other.unit(),
        chosen.unit(),
        other.unit()
    )
}
