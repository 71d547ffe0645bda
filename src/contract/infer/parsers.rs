//! The readings in which a handler is given a quantity as text.

use super::answers::Answers;
use super::clues::{Clues, End};
use super::probes::{JUNK, possible_resources};
use super::score::Reading;
use super::{formatters, own_spelling};
use crate::contract::{Draft, FedBy, Number, Refusal, Returns, Round, Term, judge};
use crate::corpus::{Case, Form};
use crate::dialect::{Base, Catalogue, Dialect, Grammar, Resource, own};
use crate::quantity::Numeral;

/// Of those that fit equally well, the first is taken.
const OTHER_DIALECTS: [Dialect; 7] = [
    Dialect::Compose,
    Dialect::Spark,
    Dialect::Jvm,
    Dialect::Slurm,
    Dialect::Go,
    Dialect::Human,
    Dialect::EcsTask,
];

/// The dialects beside Kubernetes' that the handler may read. A bug is no dialect, so it must know
/// a suffix that Kubernetes lacks, and must not know `Mi` unless its name says otherwise.
pub(super) fn other_dialects(
    draft: &Draft,
    clues: &Clues,
    catalogue: &Catalogue,
    answers: &Answers,
) -> Vec<Grammar> {
    let kubernetes = Grammar::default();
    let mut others = catalogue.declared.clone();
    others.extend(OTHER_DIALECTS.map(Dialect::grammar));
    if draft.dialect.is_some() || clues.names_dialect(End::Input, kubernetes) {
        return Vec::new();
    }
    if knows_binary(clues, answers) {
        others.retain(|other| clues.names_dialect(End::Input, *other));
        return others;
    }
    let mut asked = own::SUFFIXES.to_vec();
    asked.extend(others.iter().flat_map(|other| other.suffixes(Resource::Cpu)));
    // `K` is a common slip for Kubernetes' `k`, and one that strips an `m` changes `mb` too.
    let is_foreign = |suffix: &&str| {
        kubernetes.worth(suffix, Resource::Any).is_none() && !matches!(*suffix, "K" | "mb")
    };
    if !asked.into_iter().filter(is_foreign).any(|it| answers.knows(it))
        && !has_binary_letters(answers)
    {
        return Vec::new();
    }
    others.extend((!has_platform(draft)).then(own::unlearnt));
    others
}

/// No platform writes a handler's own spelling.
fn has_platform(draft: &Draft) -> bool {
    matches!(draft.fed_by, FedBy::Platform | FedBy::Both)
}

fn knows_binary(clues: &Clues, answers: &Answers) -> bool {
    ["Mi", "Gi"].iter().any(|suffix| answers.knows(suffix) || clues.quotes(suffix))
}

/// Whether `G` is 1024 times `M`.
fn has_binary_letters(answers: &Answers) -> bool {
    let number = |text| Some(Number::parse(answers.to(text)?.text.trim())?.to_f64());
    let ratio = number("64G").zip(number("64M")).map(|(giga, mega)| giga / mega);
    ratio == Some(1024.0)
}

pub(super) fn readings(
    draft: &Draft,
    others: &[Grammar],
    clues: &Clues,
    catalogue: &Catalogue,
    answers: &Answers,
) -> Vec<Reading> {
    let mut readings = Vec::new();
    for &dialect in [draft.dialect.unwrap_or_default()].iter().chain(others) {
        let in_dialect = draft.with_all([Term::Dialect(dialect)]);
        let mut resources = possible_resources(&in_dialect);
        // In ECS, a number that is passed on as it is mostly means MiB.
        if dialect.facts().base == Base::CpuUnitsAndMebibytes {
            resources.reverse();
        }
        // A handler that is plainly of another dialect has no use for Kubernetes' sizes.
        let is_of_other = !others.is_empty() && !knows_binary(clues, answers);
        if dialect == Grammar::default() && is_of_other && !has_platform(draft) {
            resources.retain(|resource| resource.has_cpu());
        }
        for resource in resources {
            let of_resource = in_dialect.with_all([Term::Reads(resource)]);
            let mut found = of_resource_readings(&of_resource, clues, catalogue, answers);
            found.retain(|reading| {
                !others.contains(&dialect) || fits_whole_dialect(reading, clues, answers)
            });
            readings.extend(found);
        }
    }
    readings
}

fn of_resource_readings(
    draft: &Draft,
    clues: &Clues,
    catalogue: &Catalogue,
    answers: &Answers,
) -> Vec<Reading> {
    let resource = draft.settle().resource;
    let mut drafts = Vec::new();
    let mut written = vec![draft.writes];
    if draft.writes.is_none() && writes_quantities(answers) {
        // Between two spellings, one that can be anything would excuse any fault.
        let dialects = formatters::dialects_written(draft, catalogue, answers).into_iter();
        written.extend(dialects.filter(|it| !it.facts().is_handlers_own).map(Some));
    }
    for writes in written {
        for unit in possible_units(writes, resource) {
            let unscaled = Draft { writes, returns: Some(unit), ..draft.clone() };
            let shown = shown_share(&unscaled, clues, answers).map(Some);
            for scale in possible_scales(draft, clues).into_iter().chain(shown) {
                let mut candidate = Draft { writes, returns: Some(unit), scale, ..draft.clone() };
                // A converter that passes on what it does not know is not refusing it.
                candidate.refusals.retain(|it| writes == draft.writes || *it != Refusal::Input);
                drafts.push(candidate);
            }
        }
    }
    let mut readings = Vec::new();
    for candidate in drafts.into_iter().filter(|it| it.settle().contradiction().is_none()) {
        let (has_scale, has_writes) =
            (candidate.scale != draft.scale, candidate.writes != draft.writes);
        let is_coarse = candidate.writes.is_some()
            && candidate.returns != possible_units(candidate.writes, resource).first().copied();
        let reading =
            with_own_learnt(candidate, answers).and_then(|it| Reading::of(it, clues, answers));
        let Some(mut reading) = reading else { continue };
        if has_scale {
            reading = reading.assuming("a scale");
        }
        if has_writes {
            reading = reading.assuming("that it writes a quantity");
        }
        if is_coarse {
            reading = reading.assuming("that it rounds");
        }
        if reading.draft.settle().dialect.facts().is_handlers_own {
            reading = reading.assuming("a spelling of its own");
        }
        readings.push(reading);
    }
    readings
}

/// `None` if the handler is to read a spelling of its own, and shows none.
pub(super) fn with_own_learnt(mut draft: Draft, answers: &Answers) -> Option<Draft> {
    let is_own = |dialect: Option<Grammar>| dialect.is_some_and(|it| it.facts().is_handlers_own);
    if is_own(draft.dialect) && draft.given.is_none() {
        draft.dialect = Some(own_spelling::read_by(&draft.settle(), answers)?);
    }
    if is_own(draft.writes) {
        draft.writes = Some(own_spelling::written_by(&draft.settle(), answers));
    }
    Some(draft)
}

/// Whether the handler respells a suffix, or gives back what it has checked. One that gives back
/// whatever it does not know is a faulty parser.
fn writes_quantities(answers: &Answers) -> bool {
    let has_suffix = |text: &str| {
        let numeral = Numeral::scan(text.trim().trim_matches('"'));
        numeral.has_digits() && !numeral.suffix.is_empty()
    };
    let written =
        |suffix: &str| answers.to(&format!("64{suffix}")).map(|answer| answer.text.trim());
    let respells = |suffix: &&str| answers.knows(suffix) && written(suffix).is_some_and(has_suffix);
    let checks =
        |suffix: &&str| written(suffix) == Some(&format!("64{suffix}")) && !suffix.is_empty();
    let echoes_junk =
        JUNK.iter().any(|junk| answers.to(junk).is_some_and(|it| it.text.trim() == *junk));
    let converts = own::SUFFIXES.iter().any(|suffix| answers.knows(suffix));
    own::SUFFIXES.iter().any(respells)
        || (!echoes_junk && !converts && own::SUFFIXES.iter().any(checks))
}

/// A handler is held to a dialect that nobody named only if it reads all of it, and no fractions
/// that the dialect lacks. Otherwise what it lacks, or gets wrong, would be put down to the guess.
fn fits_whole_dialect(reading: &Reading, clues: &Clues, answers: &Answers) -> bool {
    let contract = reading.draft.settle();
    let (dialect, facts) = (contract.dialect, contract.dialect.facts());
    let reads_all = reading.tallies.iter().all(|(spelling, tally)| match spelling.form {
        Form::Whole => tally.is_mostly_right(),
        _ => 2 * tally.answered >= tally.asked,
    });
    let fraction =
        format!("1.5{}", dialect.commonest_suffix(contract.resource).unwrap_or_default());
    let has_more = contract.domain().dialect.parse(&fraction, contract.resource).is_err()
        && answers.accepts(&contract, &fraction)
        && !clues.names_dialect(End::Input, dialect);
    !reading.known.is_empty() && (facts.is_handlers_own || (reads_all && !has_more))
}

pub(super) fn possible_units(writes: Option<Grammar>, resource: Resource) -> Vec<Returns> {
    // A written quantity has its own unit, so `returns` says only how coarsely it is rounded.
    // A handler that drops more than a millicore or a MiB has a fault, not a contract.
    match (resource, writes.map(|dialect| dialect.facts().base)) {
        (Resource::Any, _) => vec![Returns::Base],
        (Resource::Memory, Some(Base::CpuUnitsAndMebibytes)) => vec![Returns::Mebibytes],
        (Resource::Memory, Some(Base::CoresAndBytes)) => {
            vec![Returns::Bytes, Returns::Kibibytes, Returns::Mebibytes]
        }
        (_, Some(Base::CpuUnitsAndMebibytes)) => vec![Returns::CpuUnits],
        (_, Some(Base::CoresAndBytes)) => vec![Returns::Millicores],
        (_, None) => Returns::of_resource(resource),
    }
}

/// A share of memory, such as a heap's 0.8, if the source spells it out. Under `anyone`, a
/// contract has only the leniency that the user states.
fn possible_scales(draft: &Draft, clues: &Clues) -> Vec<Option<Number>> {
    let mut scales = vec![draft.scale.clone()];
    if draft.scale.is_none()
        && draft.fed_by != FedBy::Anyone
        && draft.reads == Some(Resource::Memory)
    {
        let (half, all) = (Number::from(5).shifted(-1, 0), Number::from(1));
        let shares = clues.numbers().into_iter().flat_map(|it| [it.clone().shifted(-2, 0), it]);
        scales.extend(shares.filter(|share| half <= *share && *share < all).take(3).map(Some));
    }
    scales
}

/// A heap's share is often worked out, as 3/4 or a value of a chart is. Where the unit of its
/// answers is certain, one of them shows the share.
fn shown_share(draft: &Draft, clues: &Clues, answers: &Answers) -> Option<Number> {
    let is_heap = match draft.writes {
        // A share is seldom a whole number of MiB.
        Some(_) if draft.returns != Some(Returns::Mebibytes) => false,
        Some(dialect) => [Dialect::Jvm, Dialect::Go].map(Dialect::grammar).contains(&dialect),
        None => clues.speaks_of_heap() && clues.names_unit(End::Answer, draft.returns?),
    };
    let is_open = draft.scale.is_none() && draft.fed_by != FedBy::Anyone;
    let case = Case::text("64Gi");
    let outcome = answers
        .0
        .get(&case)
        .filter(|_| is_heap && is_open && draft.reads == Some(Resource::Memory))?;
    let fits = |share: &Number| {
        let terms = [
            Term::Scale(share.clone()),
            Term::Round(Round::Any),
            Term::Within(Number::from(1).shifted(-3, 0)),
        ];
        outcome.value().is_some()
            && judge(&draft.with_all(terms).settle(), &case, outcome).is_none()
    };
    // Above these, a share could not be told from a power of 1000 in the place of one of 1024.
    (2..=18).map(|twentieths| Number::from(5 * twentieths).shifted(-2, 0)).find(fits)
}
