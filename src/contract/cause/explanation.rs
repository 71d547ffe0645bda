//! Says what a cause is, in words that its failures bear out.

use super::manner::Manner;
use super::scope::{Cause, suffix_kind};
use crate::contract::diagnosis::{Blame, Diagnosis};
use crate::contract::failure::Symptom;
use crate::contract::misreading::Misreading;
use crate::contract::sums::Sums;
use crate::contract::{AnswerRule, Grid, Settled};
use crate::corpus::{Feature, Form};
use crate::dialect::Tier;

const MOST_LISTED: usize = 8;
const BY_EARLIER_CALL: &str = "The answer depends on an earlier call: alone, this input has no \
    such fault. Look for a cache, or other state that outlasts a call.";
const ERRATIC: &str = "A new worker has no such fault on this input, so the replay may pass. The \
    answer depends on chance, on the time, or on more earlier calls than a command can hold.";

impl Cause {
    /// A sentence or two. `grid` has the right answers that the cause is told apart from.
    pub fn why(&self, contract: &Settled, grid: &Grid) -> String {
        let witness = &self.witness;
        if !witness.case.after.is_empty() {
            return BY_EARLIER_CALL.to_owned();
        } else if self.is_erratic {
            return ERRATIC.to_owned();
        }
        let in_general = witness.blame().why();
        let is_hang = witness.fault.rule == AnswerRule::Hang;
        if witness.tier > Tier::Legal || is_hang || witness.relation.is_some() {
            return in_general.to_owned();
        }
        if let Some(ratio) = self.ratio_throughout() {
            let (factor, way) = if ratio > 1.0 { (ratio, "large") } else { (1.0 / ratio, "small") };
            let factor = (factor * 1e3).round() / 1e3;
            return format!("Answers are {factor} times too {way}, whatever their suffix.");
        }
        // A misread suffix is misread after any number.
        let is_narrow =
            witness.spelling.form == Form::Whole && grid.right_like(contract, witness).is_some();
        match &self.manner {
            Manner::Misread(misreading) if !is_narrow => self.of_misreading(*misreading, contract),
            Manner::Showing(Symptom::WellKnown(Diagnosis::BinaryForDecimal)) => {
                self.of_mixed_bases(contract)
            }
            _ if matches!(witness.blame(), Blame::Answer(_)) => in_general.to_owned(),
            _ if witness.features.has(Feature::Zero) => why(Feature::Zero).to_owned(),
            _ => match grid.right_like(contract, witness) {
                Some(right) => format!(
                    "{right} is right, so the fault turns on the value, not on its spelling."
                ),
                None => self.of_spelling(contract) + self.of_default(),
            },
        }
    }

    fn ratio_throughout(&self) -> Option<f64> {
        let is_throughout = self.suffixes.len() > 1
            && self.suffixes.contains_key("")
            && self.suffixes.values().all(|failure| self.has_ratio_of(failure));
        self.witness.sums.and_then(Sums::ratio).filter(|_| is_throughout)
    }

    fn of_misreading(&self, misreading: Misreading, contract: &Settled) -> String {
        let suffix = &self.witness.spelling.suffix;
        let evidence = match misreading {
            Misreading::FractionCut => "The digits after the point are dropped.".to_owned(),
            Misreading::StoppedAtPoint => {
                "Reading stops at the point, so the fraction and the suffix are both lost."
                    .to_owned()
            }
            Misreading::ExponentIgnored => "The exponent is ignored.".to_owned(),
            Misreading::SuffixIgnored => {
                let (ignored, rest) = self.suffixes_by_manner(contract);
                format!("It ignores {ignored}.{rest}")
            }
            Misreading::SuffixTakenFor(other) if suffix.is_empty() => {
                format!("A number with no suffix is read as if it had {other}.")
            }
            Misreading::SuffixTakenFor(_) => {
                let mix_ups = self.suffixes.iter().filter_map(|(suffix, failure)| {
                    let Manner::Misread(Misreading::SuffixTakenFor(other)) = Manner::of(failure)
                    else {
                        return None;
                    };
                    Some(format!("{suffix} as {other}"))
                });
                format!("It reads {}.", listed(mix_ups.collect()))
            }
        };
        evidence + &self.where_it_turns_up()
    }

    fn of_mixed_bases(&self, contract: &Settled) -> String {
        let is_too_large = self.witness.sums.is_some_and(|sums| sums.got > sums.right);
        let (mixed, rest) = self.suffixes_by_manner(contract);
        match (self.witness.spelling.suffix.is_empty(), is_too_large) {
            (true, _) => Blame::Answer(Diagnosis::BinaryForDecimal).why().to_owned(),
            (_, true) => format!("It uses 1024 where 1000 is meant, for {mixed}.{rest}"),
            (_, false) => format!("It uses 1000 where 1024 is meant, for {mixed}.{rest}"),
        }
    }

    fn of_default(&self) -> &'static str {
        let Some(own) = self.witness.sums else { return "" };
        let mut others = self.suffixes.values().filter_map(|failure| failure.sums);
        let is_constant = others.clone().any(|other| other.number != own.number)
            && others.all(|other| other.got == own.got);
        if is_constant { " The answer is always the same, and looks like a default." } else { "" }
    }

    fn of_spelling(&self, contract: &Settled) -> String {
        let spelling = &self.witness.spelling;
        match spelling.form {
            Form::Fraction => why(Feature::Fraction).to_owned(),
            Form::Exponent => why(Feature::Exponent).to_owned(),
            Form::Whole if self.is_general || contract.given.is_some() => {
                why(Feature::Plain).to_owned()
            }
            Form::Whole if spelling.suffix.is_empty() => {
                "It fails on a number with no suffix, which is as valid as one that has one."
                    .to_owned()
            }
            Form::Whole => {
                let suffixes = named(&self.failing_suffixes(contract));
                format!("It fails on {suffixes}.{}", self.where_it_turns_up())
            }
        }
    }

    /// For the spellings that a reader may never have met.
    fn where_it_turns_up(&self) -> String {
        let feature = match (self.witness.spelling.form, suffix_kind(&self.witness)) {
            _ if self.witness.tier != Tier::Everyday => return String::new(),
            (Form::Exponent, _) => Feature::Exponent,
            (_, Some(feature @ (Feature::Millibytes | Feature::NanoSuffix))) => feature,
            _ => return String::new(),
        };
        format!(" {}", why(feature))
    }

    /// The suffixes that show this cause's manner, and a sentence on those that fail in another.
    fn suffixes_by_manner(&self, contract: &Settled) -> (String, String) {
        let shows_it = |suffix: &&str| {
            *suffix == self.witness.spelling.suffix || self.manner.fits(&self.suffixes[*suffix])
        };
        let (showing, others): (Vec<_>, Vec<_>) =
            self.failing_suffixes(contract).into_iter().partition(shows_it);
        let rest = (!others.is_empty()).then(|| format!(" It also fails on {}.", named(&others)));
        (named(&showing), rest.unwrap_or_default())
    }

    /// Those of the witness's own tier, in the dialect's order.
    fn failing_suffixes(&self, contract: &Settled) -> Vec<&str> {
        let failing = self.suffixes.iter().filter(|(_, failure)| failure.tier <= self.witness.tier);
        let mut names: Vec<&str> = failing.map(|(suffix, _)| suffix.as_str()).collect();
        let order = contract.dialect.all_suffixes(contract.resource);
        let place = |name: &str| order.iter().position(|known| known.trim() == name);
        names.sort_by_key(|name| (place(name.trim()), name.trim()));
        names.dedup_by_key(|name| name.trim());
        names.retain(|name| !name.is_empty());
        names
    }
}

fn named(suffixes: &[&str]) -> String {
    let plural = if suffixes.len() == 1 { "" } else { "es" };
    let names = suffixes.iter().map(|suffix| suffix.trim().to_owned());
    format!("the suffix{plural} {}", listed(names.collect()))
}

fn why(feature: Feature) -> &'static str {
    Blame::Input(feature).why()
}

fn listed(mut items: Vec<String>) -> String {
    if items.len() > MOST_LISTED {
        let more = items.split_off(MOST_LISTED - 1).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
