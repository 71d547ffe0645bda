//! What a snapshot has to say about one of today's answers. It excuses only what it records.

use crate::contract::Outcome;
use crate::harness::change::Side;

/// Why a case is asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CaseOrigin {
    Given,
    /// Built in, and in every snapshot of this contract and edition.
    Owed,
    /// Built in since the snapshot's edition.
    Newer,
    /// Saved by the fuzzer, brought in by a flag, or only in the snapshot.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing {
    /// The recorded answer, and no worse than was accepted.
    AsAccepted,
    /// The recorded answer, which the contract now takes for worse than was accepted.
    Worsened,
    Changed,
    /// The snapshot says nothing of it, so it is judged as if there were none.
    Unrecorded,
    /// The same, and the snapshot should.
    Lacking,
    /// Let through, so that an upgrade breaks no build.
    Newer,
    NotAsked,
}

impl Standing {
    pub fn of(origin: CaseOrigin, recorded: Option<&Side>, now: &Side) -> Self {
        let Some(recorded) = recorded else {
            return match origin {
                CaseOrigin::Owed => Self::Lacking,
                CaseOrigin::Newer => Self::Newer,
                CaseOrigin::Given | CaseOrigin::Other => Self::Unrecorded,
            };
        };
        if now.outcome == Outcome::Skipped {
            return Self::NotAsked;
        }
        if recorded.outcome == Outcome::Skipped {
            return match origin {
                CaseOrigin::Given => Self::Unrecorded,
                // It was skipped because it was expected to hang.
                _ if now.ran_over_budget() => Self::AsAccepted,
                _ => Self::Lacking,
            };
        }
        if recorded.outcome.stable() != now.outcome.stable() {
            Self::Changed
        } else if now.fault.is_none_or(|fault| recorded.admits(fault)) {
            Self::AsAccepted
        } else {
            Self::Worsened
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract::{AnswerRule, Budget, Fault, Severity};
    use crate::corpus::Value;

    fn side(outcome: Outcome, severity: Option<Severity>) -> Side {
        Side {
            outcome,
            fault: severity.map(|severity| Fault { severity, rule: AnswerRule::WrongValue }),
        }
    }

    #[test]
    fn a_snapshot_excuses_only_what_it_records() {
        let answer = |text, severity| side(Value::string(text).into(), severity);
        let (right, wrong) = (answer("1", None), answer("1", Some(Severity::Error)));
        let (warned, other) = (answer("1", Some(Severity::Warning)), answer("2", None));
        let skipped = side(Outcome::Skipped, None);
        let hang = side(Outcome::OverBudget(Budget::Cpu), Some(Severity::Error));
        let rows = [
            (CaseOrigin::Owed, Some(&wrong), &wrong, Standing::AsAccepted),
            (CaseOrigin::Owed, Some(&wrong), &right, Standing::AsAccepted),
            (CaseOrigin::Owed, Some(&right), &wrong, Standing::Worsened),
            (CaseOrigin::Given, Some(&warned), &wrong, Standing::Worsened),
            (CaseOrigin::Owed, Some(&right), &other, Standing::Changed),
            (CaseOrigin::Owed, None, &right, Standing::Lacking),
            (CaseOrigin::Newer, None, &wrong, Standing::Newer),
            (CaseOrigin::Other, None, &wrong, Standing::Unrecorded),
            (CaseOrigin::Owed, Some(&skipped), &skipped, Standing::NotAsked),
            (CaseOrigin::Owed, Some(&skipped), &hang, Standing::AsAccepted),
            (CaseOrigin::Owed, Some(&skipped), &wrong, Standing::Lacking),
            (CaseOrigin::Given, Some(&skipped), &hang, Standing::Unrecorded),
        ];
        for (index, (origin, recorded, now, expected)) in rows.into_iter().enumerate() {
            assert_eq!(Standing::of(origin, recorded, now), expected, "row {index}");
        }
    }
}
