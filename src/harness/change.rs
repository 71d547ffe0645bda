//! One case before and after a change, and what that change amounts to.

use crate::contract::{
    AnswerRule, Fault, Outcome, Settled, Severity, has_moved_away, is_deliberate, judge,
};
use crate::corpus::Case;
use crate::named::named_enum;

named_enum! {
    /// In the order that tables show them.
    pub(crate) enum Change {
        Same = "same",
        Changed = "changed",
        Fixed = "fixed",
        StillWrong = "still-wrong",
        Regressed = "regressed",
    }
}

#[derive(Clone)]
pub(crate) struct Side {
    pub outcome: Outcome,
    pub fault: Option<Fault>,
}

pub(crate) struct Row {
    pub case: Case,
    pub before: Side,
    pub after: Side,
    pub change: Change,
}

impl Side {
    pub fn judged(contract: &Settled, case: &Case, outcome: Outcome) -> Self {
        Self { fault: judge(contract, case, &outcome), outcome }
    }

    pub fn ran_over_budget(&self) -> bool {
        matches!(self.outcome, Outcome::OverBudget(_) | Outcome::Skipped)
    }

    /// Whether this side was already at least as wrong as that.
    pub fn admits(&self, fault: Fault) -> bool {
        self.fault.is_some_and(|own| own.severity <= fault.severity)
    }

    /// An input that was skipped is taken to hang, as those like it did.
    fn presumed_fault(&self) -> Option<Fault> {
        let hang = Fault { severity: Severity::Error, rule: AnswerRule::Hang };
        self.fault.or((self.outcome == Outcome::Skipped).then_some(hang))
    }
}

impl Row {
    /// `contract` is the one that judged `after`.
    pub fn new(contract: &Settled, case: Case, before: Side, after: Side) -> Self {
        let is_equal = before.outcome.stable() == after.outcome.stable();
        let is_worse = |rule| {
            let outcomes = [&before.outcome, &after.outcome];
            // An exception of an undeclared class is a crash too, but a real one is a new kind.
            let has_begun_to_crash = rule == AnswerRule::Crash
                && outcomes.map(|it| is_deliberate(contract, &case.input, it)) == [true, false];
            has_begun_to_crash || has_moved_away(contract, &case, outcomes)
        };
        let change = match (before.presumed_fault(), after.presumed_fault()) {
            (None, None) if is_equal => Change::Same,
            (None, None) => Change::Changed,
            (Some(_), None) => Change::Fixed,
            (None, Some(_)) => Change::Regressed,
            (Some(old), Some(new)) if old.severity < new.severity => Change::Fixed,
            (Some(old), Some(new)) if old == new && (is_equal || !is_worse(new.rule)) => {
                Change::StillWrong
            }
            // Nobody knows what a skipped input did before, so nothing can be called new.
            _ if before.outcome == Outcome::Skipped => Change::StillWrong,
            _ if before.ran_over_budget() && after.ran_over_budget() => Change::StillWrong,
            _ => Change::Regressed,
        };
        Self { case, before, after, change }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract::{Budget, Draft, Exception, Refusal, Returns, Term};
    use crate::corpus::Value;

    #[test]
    fn a_wrong_answer_regresses_only_by_moving_away_or_failing_in_a_new_way() {
        let contract = Draft::default()
            .with_all([
                Term::Returns(Returns::Bytes),
                Term::RefusesWith(Refusal::Class("Declared".into())),
            ])
            .settle();
        let outcome = |text: &str| match text {
            "hang" => Outcome::OverBudget(Budget::Cpu),
            "panic" => Outcome::Raised(Exception::panic("")),
            "undeclared" => Outcome::Raised(Exception {
                message: String::new(),
                classes: ["Other".into()].into(),
            }),
            "died" => Outcome::Died(String::new()),
            _ => Value::from_literal(text).unwrap().into(),
        };
        let rows = [
            ("1.5k", "1", "1.5", Change::StillWrong),
            ("1.5k", "1.5", "1", Change::Regressed),
            ("1.5k", "1", "1536", Change::StillWrong),
            ("1.5k", "1536", "1", Change::Regressed),
            ("1.5k", "1400", "1600", Change::StillWrong),
            ("1.5E", "1.5", "1", Change::Regressed),
            ("1GB", "1", "7", Change::StillWrong),
            ("1k", "panic", "died", Change::StillWrong),
            ("1k", "panic", "undeclared", Change::StillWrong),
            ("1k", "undeclared", "panic", Change::Regressed),
            ("1k", "panic", "hang", Change::Regressed),
            ("1k", "panic", "1", Change::Regressed),
        ];
        for (input, before, after, expected) in rows {
            let case = Case::text(input);
            let [old, new] = [before, after].map(|it| Side::judged(&contract, &case, outcome(it)));
            assert_eq!(
                Row::new(&contract, case, old, new).change,
                expected,
                "{input}: {before} to {after}"
            );
        }
    }
}
