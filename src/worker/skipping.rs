//! Which cases are not worth asking, because others like them ran over budget.

use std::collections::HashMap;

use crate::contract::{Budget, Outcome};
use crate::corpus::{Case, Family, is_costly};

/// Each call over budget is a strike against its family, which is skipped after so many.
const STRIKES_FOR_A_FAMILY: u32 = 3;
/// Ordinary cases' strikes use up patience, and a call that sleeps through the backstop uses more.
const PATIENCE: u32 = 40;
const COST_OF_SLEEPING: u32 = 5;
/// A handler that has answered nothing gets only this many, enough to reach a second family.
const STRIKES_WITHOUT_AN_ANSWER: u32 = 4;

/// What a caller allows to be skipped.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Skip {
    Nothing,
    LikelyHangs,
}

#[derive(Default)]
pub(super) struct Strikes {
    by_family: HashMap<Family, u32>,
    spent_patience: u32,
    /// Those that came before the handler had answered anything.
    without_an_answer: u32,
}

impl Strikes {
    pub fn skips(&self, case: &Case, skip: Skip) -> bool {
        if skip == Skip::Nothing || self.by_family.is_empty() {
            return false;
        }
        let family = Family::of(case);
        let limit = if family.is_costly { 1 } else { STRIKES_FOR_A_FAMILY };
        self.by_family.get(&family).is_some_and(|strikes| *strikes >= limit) || self.has_given_up()
    }

    pub fn has_given_up(&self) -> bool {
        self.spent_patience >= PATIENCE || self.without_an_answer >= STRIKES_WITHOUT_AN_ANSWER
    }

    /// Whether a case like this one has already run over budget.
    pub fn has_struck(&self, case: &Case) -> bool {
        self.by_family.contains_key(&Family::of(case))
    }

    /// Whether the handler has run over budget, and has yet to answer anything.
    pub fn has_only_hung(&self) -> bool {
        self.without_an_answer > 0
    }

    pub fn count(&mut self, case: &Case, outcome: &Outcome, has_ever_answered: bool) {
        if has_ever_answered {
            self.without_an_answer = 0;
        }
        let Outcome::OverBudget(budget) = outcome else { return };
        *self.by_family.entry(Family::of(case)).or_default() += 1;
        if !is_costly(case) {
            self.spent_patience += if *budget == Budget::Wall { COST_OF_SLEEPING } else { 1 };
            self.without_an_answer += u32::from(!has_ever_answered);
        }
    }
}
