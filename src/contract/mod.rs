//! What a handler promises, how one answer is judged, and how a promise is inferred. Pure.

pub(crate) mod cause;
mod expected;
pub(crate) mod infer;
mod judge;
mod number;
mod outcome;
mod terms;

pub(crate) use judge::{Fault, Rule, Severity};
pub(crate) use number::Number;
pub(crate) use outcome::{Budget, LONGEST_ANSWER, Outcome};
use regex_lite::Regex;
use rust_decimal::Decimal;
pub(crate) use terms::{AnswerType, Refusal};
pub use terms::{Returns, Round};

use crate::corpus::{Domain, Takes, Value};
use crate::dialect::{Dialect, Resource};

/// What a handler promises: what it reads, in which unit it answers, and how it rounds.
///
/// ```
/// use millicore::Dialect;
/// use millicore::check::{Contract, Returns, Round};
///
/// // A JVM heap of 70% of a Kubernetes memory limit, in whole MiB.
/// let heap = Contract::returning(Returns::Mebibytes)
///     .scale(rust_decimal::Decimal::new(7, 1))
///     .round(Round::Floor)
///     .writes(Dialect::Jvm);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Contract {
    pub(crate) dialect: Dialect,
    pub(crate) reads: Option<Resource>,
    pub(crate) returns: Option<Returns>,
    pub(crate) round: Option<Round>,
    pub(crate) step: Option<Number>,
    pub(crate) scale: Option<Number>,
    pub(crate) min: Option<Number>,
    pub(crate) max: Option<Number>,
    pub(crate) answer_type: AnswerType,
    pub(crate) writes: Option<Dialect>,
    pub(crate) takes: Option<Takes>,
    pub(crate) refusals: Vec<Refusal>,
    pub(crate) only: Option<Regex>,
    /// The handler's language has only text, so `answer_type` describes what the text looks like.
    pub(crate) is_untyped: bool,
}

impl Contract {
    /// A handler that reads Kubernetes quantities and answers exactly in `unit`.
    /// Bytes may be rounded either way. The resource that it reads follows from the unit.
    pub fn returning(unit: Returns) -> Self {
        Self { returns: Some(unit), ..Self::default() }
    }

    /// The spelling that the handler reads.
    #[must_use]
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// The resource that the handler reads, which decides the inputs that it must get right.
    #[must_use]
    pub fn reads(self, resource: Resource) -> Self {
        Self { reads: Some(resource), ..self }
    }

    /// How the handler rounds.
    #[must_use]
    pub fn round(self, round: Round) -> Self {
        Self { round: Some(round), ..self }
    }

    /// The handler rounds to multiples of `step`, in the unit that it returns.
    ///
    /// # Panics
    /// If `step` is not above zero.
    #[must_use]
    pub fn step(self, step: Decimal) -> Self {
        assert!(step > Decimal::ZERO, "a step must be above zero");
        Self { step: Some(step.into()), ..self }
    }

    /// The handler multiplies by `factor` before it rounds.
    #[must_use]
    pub fn scale(self, factor: Decimal) -> Self {
        Self { scale: Some(factor.into()), ..self }
    }

    /// The handler raises smaller answers to `least`.
    #[must_use]
    pub fn min(self, least: Decimal) -> Self {
        Self { min: Some(least.into()), ..self }
    }

    /// The handler lowers larger answers to `most`.
    #[must_use]
    pub fn max(self, most: Decimal) -> Self {
        Self { max: Some(most.into()), ..self }
    }

    /// The answer is itself a quantity in `dialect`, and is compared by value.
    #[must_use]
    pub fn writes(self, dialect: Dialect) -> Self {
        Self { writes: Some(dialect), ..self }
    }

    pub(crate) fn domain(&self) -> Domain {
        Domain {
            dialect: self.dialect,
            resource: self.resource(),
            takes: self.takes.unwrap_or(Takes::String),
        }
    }

    pub(crate) fn resource(&self) -> Resource {
        let by_dialect = self.involves(Dialect::Jvm).then_some(Resource::Memory);
        self.reads.or(by_dialect).unwrap_or(self.unit().resource())
    }

    pub(crate) fn unit(&self) -> Returns {
        self.returns.unwrap_or(Returns::Base)
    }

    pub(crate) fn rounding(&self) -> Round {
        let is_bytes = match self.unit() {
            Returns::Base => {
                self.resource() == Resource::Memory && !self.answer_dialect().counts_mebibytes()
            }
            unit => unit == Returns::Bytes,
        };
        self.round.unwrap_or(if is_bytes || self.step.is_some() {
            Round::Any
        } else {
            Round::Exact
        })
    }

    /// Whether an upstream validator would let an input through.
    pub(crate) fn lets_through(&self, input: &Value) -> bool {
        self.only.as_ref().is_none_or(|pattern| pattern.is_match(&input.text))
    }

    /// Why the terms cannot all hold, if they cannot.
    pub(crate) fn contradiction(&self) -> Option<String> {
        let (resource, unit) = (self.resource(), self.unit());
        let converts_ecs =
            self.dialect.counts_mebibytes() != self.answer_dialect().counts_mebibytes();
        let clashes =
            unit != Returns::Base && resource.has_memory() != unit.resource().has_memory();
        if self.involves(Dialect::Jvm) && (resource.has_cpu() || clashes) {
            Some("JVM sizes are memory: use --reads memory and a unit of bytes".to_owned())
        } else if resource != Resource::Any && clashes {
            Some(format!("--reads {resource} cannot go with --returns {unit}: change one of them"))
        } else if resource == Resource::Any && unit == Returns::Base && converts_ecs {
            Some(
                "ECS has one unit for CPU and another for memory: add --reads cpu or memory".into(),
            )
        } else if matches!((&self.min, &self.max), (Some(min), Some(max)) if min > max) {
            Some("--min is above --max: swap them".to_owned())
        } else {
            None
        }
    }

    fn involves(&self, dialect: Dialect) -> bool {
        self.dialect == dialect || self.writes == Some(dialect)
    }

    /// The dialect whose base unit `Returns::Base` means.
    fn answer_dialect(&self) -> Dialect {
        self.writes.unwrap_or(self.dialect)
    }
}
