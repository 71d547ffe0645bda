//! What a patch must keep of a handler, and whether one answer of the patched code will do.

use std::collections::HashSet;

use crate::contract::{
    AnswerRule, Failure, Outcome, Severity, has_moved_away, has_number, is_refused, judge,
};
use crate::corpus::{Case, Tag, Value};
use crate::dialect::Tier;
use crate::finding::Lowered;
use crate::quantity::Numeral;
use crate::scan::Pinned;

/// The share of a number that a float's last digits are.
const FLOATS_ERROR: f64 = 1e-12;

pub(super) enum Verdict {
    Fine,
    /// Another move may mend it.
    Open(Box<Failure>),
    /// The edit has broken something, for this reason.
    Harmed(&'static str),
}

/// The kinds of fault that a handler has both before a patch and after it.
pub(super) struct Habits(HashSet<(Tier, AnswerRule)>);

/// How the handler behaves before the patch.
pub(super) struct Norms<'a> {
    pinned: &'a Pinned<'a>,
    /// The types of its answers.
    types: HashSet<Tag>,
    gives_only_whole_numbers: bool,
    refuses_by_raising: bool,
}

impl<'a> Norms<'a> {
    pub fn of<'c>(
        pinned: &'a Pinned,
        calls: impl Iterator<Item = (&'c Case, &'c Outcome)>,
    ) -> Self {
        let mut norms = Self {
            pinned,
            types: HashSet::new(),
            gives_only_whole_numbers: true,
            refuses_by_raising: false,
        };
        for (case, outcome) in calls {
            if pinned.contract.tier_of(case) == Tier::Everyday && case.input.tag != Tag::Float {
                norms.types.extend(norms.type_of(case, outcome));
                norms.gives_only_whole_numbers &=
                    outcome.value().is_none_or(|it| !it.text.contains('.'));
            }
            norms.refuses_by_raising |= is_raised(outcome) && norms.is_refused(case, outcome);
        }
        norms
    }

    pub fn habits(&self, cases: &[Case], before: &[Outcome], after: &[Outcome]) -> Habits {
        let contract = self.pinned.contract;
        let kept = |((case, before), after)| {
            let [old, new] =
                [before, after].map(|it| judge(contract, case, it).map(|fault| fault.rule));
            Some((contract.tier_of(case), old.filter(|_| old == new)?))
        };
        Habits(cases.iter().zip(before).zip(after).filter_map(kept).collect())
    }

    pub fn gives_only_integers(&self) -> bool {
        !self.types.contains(&Tag::Float)
    }

    /// Whether a whole number has become one such as 2009.9999999999998.
    pub fn is_blurred(&self, case: &Case, before: &Outcome, after: &Outcome) -> bool {
        let is_nearly_whole = |outcome: &Outcome| {
            let number = outcome.value().and_then(|it| it.text.parse::<f64>().ok());
            number.is_some_and(|it| it.fract() != 0.0 && (it - it.round()).abs() < it * 1e-15)
        };
        self.pinned.contract.tier_of(case) == Tier::Everyday
            && self.gives_only_whole_numbers
            && is_nearly_whole(after)
            && !is_nearly_whole(before)
    }

    /// Whether a right answer has another type, though one that the handler gives for other inputs.
    pub fn is_retyped(&self, case: &Case, before: &Outcome, after: &Outcome) -> bool {
        let types = self.type_of(case, before).zip(self.type_of(case, after));
        types.is_some_and(|(old, new)| old != new)
            && Failure::of(self.pinned.contract, case, before).is_none()
    }

    pub fn is_newly_refused(&self, case: &Case, before: &Outcome, after: &Outcome) -> bool {
        before.value().is_some() && !self.is_refused(case, before) && self.is_refused(case, after)
    }

    pub fn verdict(
        &self,
        case: &Case,
        before: &Outcome,
        after: &Outcome,
        habits: &Habits,
    ) -> Verdict {
        let failure = Failure::of(self.pinned.contract, case, after);
        let has_changed = before.stable() != after.stable() && (ends(before) || ends(after));
        if has_changed && let Some(why) = self.harm(case, before, after, habits) {
            return Verdict::Harmed(why);
        }
        let is_open =
            |it: &Failure| self.is_error(it) || (has_changed && self.falls_short(it, before));
        failure.filter(is_open).map_or(Verdict::Fine, |it| Verdict::Open(Box::new(it)))
    }

    fn is_error(&self, failure: &Failure) -> bool {
        self.pinned.contract.lets_through(&failure.case)
            && self.pinned.weigh(failure).0 == Severity::Error
    }

    /// What `scan` would excuse is still no fix: not 1004 for `1.005`, and not a refusal in place of
    /// an error, unless that is the refusal which the author had written.
    fn falls_short(&self, failure: &Failure, before: &Outcome) -> bool {
        let Pinned { contract, rounds, .. } = self.pinned;
        let case = &failure.case;
        if failure.fault.rule != AnswerRule::WrongValue {
            return Failure::of(contract, case, before)
                .is_some_and(|it| self.is_error(&it) && !it.is_slip());
        }
        let is_no_worse = has_number(contract, &case.input, before)
            && !has_moved_away(contract, case, [before, &failure.outcome]);
        let is_excused = match self.pinned.weigh(failure).1 {
            Some(reason) if reason.is_of_absent_input() || reason == Lowered::ClearSpelling => true,
            _ => *rounds && failure.is_rounded(contract),
        };
        failure.tier == Tier::Everyday
            && !is_excused
            && (contract.lets_through(case) || !is_no_worse)
    }

    fn harm(
        &self,
        case: &Case,
        before: &Outcome,
        after: &Outcome,
        habits: &Habits,
    ) -> Option<&'static str> {
        let contract = self.pinned.contract;
        let (tier, was_right) = (contract.tier_of(case), judge(contract, case, before).is_none());
        let was_refused = self.is_refused(case, before);
        if !ends(after) {
            Some("it hangs or dies")
        } else if tier == Tier::Everyday {
            let has_new_type =
                self.type_of(case, after).is_some_and(|it| !self.types.contains(&it));
            let is_lost = was_right && judge(contract, case, after).is_some();
            has_new_type
                .then_some("its answer has another type")
                .or(is_lost.then_some("a right answer is lost"))
        } else if self.only_overflows(case, after) {
            None
        } else if tier == Tier::Invalid && was_refused {
            (!self.is_read_as_its_like(case, before, after))
                .then_some("it is not refused as it was")
        } else {
            let failure = Failure::of(contract, case, after)?;
            let is_new = was_right
                || ((was_refused || is_raised(before))
                    && !self.is_refused(case, after)
                    && !is_raised(after));
            let is_habit = habits.0.contains(&(tier, failure.fault.rule));
            (is_new && !is_habit && !self.is_slight(&failure, before))
                .then_some("it has a new kind of fault")
        }
    }

    /// Whether a number is past what its type holds, in a way that hardly any handler checks for.
    fn only_overflows(&self, case: &Case, after: &Outcome) -> bool {
        let numeral = Numeral::scan(&case.input.text);
        match after {
            // A float that fits no integer raises these, which is as good as the exception it had.
            Outcome::Raised(it) => {
                self.refuses_by_raising && (it.is("OverflowError") || it.is("ArithmeticException"))
            }
            _ if self.pinned.contract.tier_of(case) != Tier::Extreme => false,
            _ if numeral.whole.len() > f64::MAX_10_EXP as usize => true,
            // The number was read rightly, and its factor took it past 64 bits.
            _ => {
                numeral.exponent.is_none()
                    && numeral.whole.len() <= 19
                    && !numeral.suffix.is_empty()
            }
        }
    }

    /// Whether only a rounding or a float's last digits part it from the right or the old answer.
    fn is_slight(&self, failure: &Failure, before: &Outcome) -> bool {
        let old = before.value().filter(|_| !self.is_refused(&failure.case, before));
        let old = old.and_then(|it| it.text.parse::<f64>().ok());
        failure.amounts(self.pinned.contract).is_some_and(|(got, right)| {
            let is_near = |other: f64| (got - other).abs() <= 1_f64.max(other.abs() * FLOATS_ERROR);
            is_near(right) || old.is_some_and(is_near)
        })
    }

    /// A wider cast or a new suffix lets in `1e3m` or `1 Ti`, and must never let in `NaN` or `1GB`.
    fn is_read_as_its_like(&self, case: &Case, before: &Outcome, after: &Outcome) -> bool {
        let contract = self.pinned.contract;
        let is_near = |input: &Value| {
            let rest = input.text.trim().trim_start_matches(|it: char| it.is_ascii_digit()).trim();
            let is_word = rest.chars().all(char::is_alphabetic);
            let is_suffix =
                !rest.is_empty() && contract.dialect.worth(rest, contract.resource).is_some();
            is_suffix
                || input.text.starts_with("0x")
                || (input.text.contains(char::is_numeric) && (rest.is_empty() || !is_word))
        };
        let is_not_finite = |it: &Outcome| {
            it.value()
                .is_some_and(|it| it.tag == Tag::Float && !Numeral::scan(&it.text).has_digits())
        };
        let is_answered = has_number(contract, &case.input, after)
            || (!contract.does.gives_amount() && after.value().is_some());
        (is_answered && case.values().all(is_near))
            || (is_not_finite(before) && is_not_finite(after))
    }

    fn is_refused(&self, case: &Case, outcome: &Outcome) -> bool {
        is_refused(self.pinned.contract, &case.input, outcome)
    }

    /// `None` for a refusal.
    fn type_of(&self, case: &Case, outcome: &Outcome) -> Option<Tag> {
        let tag = outcome.value().filter(|_| !self.is_refused(case, outcome))?.tag;
        let has_one_type_of_number = self.pinned.target.handler.language.name == "node";
        Some(if tag == Tag::Integer && has_one_type_of_number { Tag::Float } else { tag })
    }
}

pub(super) fn ends(outcome: &Outcome) -> bool {
    !matches!(outcome, Outcome::OverBudget(_) | Outcome::Died(_) | Outcome::Skipped)
}

fn is_raised(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Raised(_))
}
