//! Passes the plainest right answers with machine integers. The fuzzer would otherwise spend longer
//! on the judge's big numbers than a handler does on the call.

use super::answer::has_right_type;
use super::{Does, Number, Outcome, Round, Settled};
use crate::corpus::{Case, Tag, Value};
use crate::dialect::{Grammar, Resource};
use crate::quantity::{BINARY_CAP, Quantity};

/// Half of what the judge allows, which leaves the rest for the rounding of our own division.
const FLOAT_TOLERANCE_ULPS: u64 = 2;

pub(crate) struct Shortcut<'a> {
    contract: &'a Settled,
    /// What one of the answer's unit is worth, in billionths of the input's base unit.
    unit: i128,
    /// The dialect of its answers, with what they measure.
    writes: Option<(Grammar, Resource)>,
}

impl<'a> Shortcut<'a> {
    /// `None` for a contract that does more than convert and round.
    pub fn of(contract: &'a Settled) -> Option<Self> {
        let Settled { within, step, scale, min, max, .. } = contract;
        let is_plain = [within, step, scale, min, max].iter().all(|term| term.is_none())
            && contract.does == Does::Convert
            && contract.round != Round::Shown;
        let resource = contract.measured();
        let base = |dialect: Grammar| dialect.base_power(resource);
        let has_one_base = base(contract.answer_dialect()) == base(contract.dialect);

        let nano = contract.in_answer_unit(Number::from_nanos(1), contract.dialect);
        let unit = (1.0 / nano.to_f64()).round() as i128;
        let is_whole = nano.times(&unit.into()) == 1.into();
        let writes = contract.writes.map(|dialect| (dialect, resource));
        (is_plain && has_one_base && is_whole).then_some(Self { contract, unit, writes })
    }

    /// If not, the judge must be asked.
    pub fn is_surely_right(&self, case: &Case, outcome: &Outcome) -> bool {
        let Some(answer) = outcome.value().filter(|it| has_right_type(self.contract, it)) else {
            return false;
        };
        let is_quantity = matches!(case.input.tag, Tag::String | Tag::Integer | Tag::Float);
        let parsed = self.contract.dialect.parse(&case.input.text, self.contract.resource);
        let value = parsed.ok().filter(|_| is_quantity).and_then(ordinary);
        value.is_some_and(|value| self.fits(value, answer).unwrap_or(false))
    }

    fn fits(&self, value: i128, answer: &Value) -> Option<bool> {
        let is_unrounded = matches!(self.contract.round, Round::Exact | Round::Any);
        let amount = match (answer.tag, self.writes) {
            (Tag::Integer | Tag::String, None) => {
                answer.text.parse::<i128>().ok()?.checked_mul(self.unit)?
            }
            (Tag::Float, None) if is_unrounded => {
                let (right, got) =
                    (value as f64 / self.unit as f64, answer.text.parse::<f64>().ok()?);
                return Some(right.to_bits().abs_diff(got.to_bits()) <= FLOAT_TOLERANCE_ULPS);
            }
            (Tag::String, Some((dialect, resource))) if answer.text.trim() == answer.text => {
                ordinary(dialect.parse(&answer.text, resource).ok()?)?
            }
            _ => return None,
        };
        let excess = amount.checked_sub(value)?;
        let is_neighbour = excess.checked_abs()? < self.unit && amount % self.unit == 0;
        Some(match self.contract.round {
            Round::Ceil => is_neighbour && excess >= 0,
            Round::Floor | Round::Trunc => is_neighbour && excess <= 0,
            Round::Nearest => is_neighbour && 2 * excess.abs() < self.unit,
            Round::Any => is_neighbour || excess == 0,
            _ => excess == 0,
        })
    }
}

/// In billionths, unless it is negative or Kubernetes may have capped it.
fn ordinary(quantity: Quantity) -> Option<i128> {
    Some(quantity.nanos()).filter(|nanos| (0..BINARY_CAP as i128).contains(nanos))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract::testing::returning;
    use crate::contract::{Returns, Term, judge};
    use crate::corpus::built_in;
    use crate::dialect::Dialect;

    /// The right value in each rounding and type, and numbers beside it.
    fn answers(value: f64) -> Vec<Value> {
        let wholes = [-1.0, 0.0, 1.0, 2.0].map(|step| format!("{:.0}", value.floor() + step));
        let floats = [0, 2, 5].map(|ulps| format!("{:?}", f64::from_bits(value.to_bits() + ulps)));
        let mut answers = Vec::from(wholes.clone().map(|it| Value::new(Tag::Integer, it)));
        answers.extend(floats.map(|it| Value::new(Tag::Float, it)));
        answers.extend(
            wholes
                .iter()
                .flat_map(|it| ["", "m", "Mi"].map(|end| Value::string(format!("{it}{end}")))),
        );
        answers
    }

    #[test]
    fn it_passes_nothing_that_the_judge_would_fault() {
        let kubernetes = Term::Writes(Dialect::Kubernetes.grammar());
        let ecs = Term::Dialect(Dialect::EcsTask.grammar());
        let contracts = [
            (Returns::Millicores, None),
            (Returns::Cores, None),
            (Returns::Mebibytes, None),
            (Returns::Millicores, Some(kubernetes.clone())),
            (Returns::Mebibytes, Some(kubernetes)),
            (Returns::Gibibytes, Some(ecs)),
        ];
        for (unit, term) in contracts {
            for round in [Round::Exact, Round::Any, Round::Ceil, Round::Floor, Round::Nearest] {
                let contract = returning(
                    unit,
                    &Vec::from_iter(term.clone().into_iter().chain([Term::Round(round)])),
                );
                let (shortcut, mut passed) = (Shortcut::of(&contract).unwrap(), 0);
                for case in
                    built_in::cases(contract.domain()).iter().filter(|it| it.input.text.len() < 30)
                {
                    let nanos =
                        contract.domain().read(&case.input).value.map_or(0, |it| it.nanos());
                    for outcome in
                        answers(nanos as f64 / shortcut.unit as f64).into_iter().map(Outcome::from)
                    {
                        if shortcut.is_surely_right(case, &outcome) {
                            assert_eq!(
                                judge(&contract, case, &outcome),
                                None,
                                "{unit} {round}: {case} gives {outcome}"
                            );
                            passed += 1;
                        }
                    }
                }
                assert!(passed > 20, "{unit} {round}");
            }
        }
    }
}
