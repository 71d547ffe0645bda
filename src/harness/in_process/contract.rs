//! The public builder, and its two ways of calling a closure.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rust_decimal::Decimal;

use super::{Answer, Report};
use crate::contract::{
    Does, Draft, Exception, Failure, FedBy, Grid, Outcome, Returns, Round, Settled, Term, cause,
};
use crate::corpus::built_in::EDITION;
use crate::corpus::{Case, Value};
use crate::dialect::{Dialect, Resource};
use crate::finding::Finding;

const PATIENCE: Duration = Duration::from_secs(5);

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
pub struct Contract(Draft);

impl Contract {
    /// A handler that reads Kubernetes quantities and answers exactly in `unit`.
    /// Bytes may be rounded either way. The resource that it reads follows from the unit.
    pub fn returning(unit: Returns) -> Self {
        Self::default().with(Term::Returns(unit))
    }

    /// Where the handler's inputs come from, which decides the faults that are errors.
    ///
    /// ```
    /// use millicore::check::{Contract, FedBy, Returns};
    ///
    /// let contract = Contract::returning(Returns::Cores);
    /// assert!(!contract.check_input("NaN", |text| text.parse::<f64>()).passed());
    /// assert!(contract.fed_by(FedBy::People).check_input("NaN", |text| text.parse::<f64>()).passed());
    /// ```
    #[must_use]
    pub fn fed_by(self, source: FedBy) -> Self {
        self.with(Term::FedBy(source))
    }

    /// What the handler does, if it does not convert. One that takes two inputs is checked with
    /// [`check_pairs`](Self::check_pairs).
    ///
    /// ```
    /// use millicore::Resource;
    /// use millicore::check::{Contract, Does};
    ///
    /// let validator = Contract::default().does(Does::Validate).reads(Resource::Cpu);
    /// let report = validator.check(|text| text.trim_end_matches('m').parse::<u32>().is_ok());
    /// assert_eq!(report.findings()[0].message(), "\"1.5\" gives false; expected it to be accepted");
    /// ```
    #[must_use]
    pub fn does(self, does: Does) -> Self {
        self.with(Term::Does(does))
    }

    /// The spelling that the handler reads.
    #[must_use]
    pub fn dialect(self, dialect: Dialect) -> Self {
        self.with(Term::Dialect(dialect.grammar()))
    }

    /// The resource that the handler reads, which decides the inputs that it must get right.
    #[must_use]
    pub fn reads(self, resource: Resource) -> Self {
        self.with(Term::Reads(resource))
    }

    /// How the handler rounds.
    #[must_use]
    pub fn round(self, round: Round) -> Self {
        self.with(Term::Round(round))
    }

    /// The handler rounds to multiples of `step`, in the unit that it returns.
    ///
    /// # Panics
    /// If `step` is not above zero.
    #[must_use]
    pub fn step(self, step: Decimal) -> Self {
        assert!(step > Decimal::ZERO, "a step must be above zero");
        self.with(Term::Step(step.into()))
    }

    /// The handler multiplies by `factor` before it rounds.
    #[must_use]
    pub fn scale(self, factor: Decimal) -> Self {
        self.with(Term::Scale(factor.into()))
    }

    /// The handler raises smaller answers to `least`.
    #[must_use]
    pub fn min(self, least: Decimal) -> Self {
        self.with(Term::Min(least.into()))
    }

    /// The handler lowers larger answers to `most`.
    #[must_use]
    pub fn max(self, most: Decimal) -> Self {
        self.with(Term::Max(most.into()))
    }

    /// The answer is itself a quantity in `dialect`, and is compared by value.
    #[must_use]
    pub fn writes(self, dialect: Dialect) -> Self {
        self.with(Term::Writes(dialect.grammar()))
    }

    /// Calls `handler` with every built-in case. `Err` and `None` are refusals, and a panic is a
    /// crash. A call that hangs cannot be stopped: after five seconds its input is named on stderr.
    ///
    /// ```
    /// use millicore::check::{Contract, Returns};
    ///
    /// let report = Contract::returning(Returns::Cores).check(|text| text.parse::<f64>());
    /// let rules: Vec<_> = report.findings().iter().map(|finding| finding.rule()).collect();
    /// assert!(rules.contains(&"refuses-valid") && rules.contains(&"non-finite"));
    /// ```
    ///
    /// # Panics
    /// If the contract contradicts itself, as one that reads CPU and returns bytes does,
    /// or if it is for pairs.
    pub fn check<A: Answer>(&self, mut handler: impl FnMut(&str) -> A) -> Report {
        report_built_in(&self.settled(false), |case| handler(&case.input.text))
    }

    /// Calls `handler` with one input, such as an [`Input`](super::Input) from a fuzzer. Under
    /// [`FedBy::Platform`], an input that the platform would not send passes with no call.
    ///
    /// # Panics
    /// If the contract contradicts itself, or is for pairs.
    pub fn check_input<A: Answer>(
        &self,
        input: &str,
        mut handler: impl FnMut(&str) -> A,
    ) -> Report {
        let call = |case: &Case| handler(&case.input.text);
        report(&self.settled(false), [&Case::text(input)].into_iter(), call)
    }

    /// Calls `handler` with every built-in pair, as [`check`](Self::check) does with one input.
    ///
    /// ```
    /// use millicore::Resource;
    /// use millicore::check::{Contract, Does};
    ///
    /// let equality = Contract::default().does(Does::Equal).reads(Resource::Memory);
    /// let report = equality.check_pairs(|old, new| old == new);
    /// assert_eq!(report.findings()[0].message(), "\"1Gi\" and \"1024Mi\" gives false; expected true");
    /// ```
    ///
    /// # Panics
    /// If the contract contradicts itself, or what it [`does`](Self::does) takes one input.
    pub fn check_pairs<A: Answer>(&self, mut handler: impl FnMut(&str, &str) -> A) -> Report {
        let call =
            |case: &Case| handler(&case.input.text, case.other.as_ref().map_or("", |it| &it.text));
        report_built_in(&self.settled(true), call)
    }

    /// Calls `handler` with one pair, such as two of a fuzzer's [`Input`](super::Input).
    ///
    /// # Panics
    /// As [`check_pairs`](Self::check_pairs) does.
    pub fn check_pair<A: Answer>(
        &self,
        input: &str,
        other: &str,
        mut handler: impl FnMut(&str, &str) -> A,
    ) -> Report {
        let case = Case::pair(Value::string(input), Value::string(other));
        report(&self.settled(true), [&case].into_iter(), |_| handler(input, other))
    }

    fn with(self, term: Term) -> Self {
        Self(self.0.with(term))
    }

    fn settled(&self, is_for_pairs: bool) -> Settled {
        let contract = self.0.settle();
        let (does, method) = (contract.does, if is_for_pairs { "check" } else { "check_pairs" });
        assert!(
            does.takes_pair() == is_for_pairs,
            "a contract that does `{does}` needs `{method}`"
        );
        if let Some(why) = contract.contradiction() {
            panic!("the contract contradicts itself: {why}");
        }
        contract
    }
}

fn report_built_in<A: Answer>(contract: &Settled, handler: impl FnMut(&Case) -> A) -> Report {
    let cases = contract.built_in_cases(EDITION);
    let (starting, started) = mpsc::channel();
    std::thread::scope(|scope| {
        scope.spawn(move || name_a_hang(&started));
        let watched = cases.iter().inspect(move |case| starting.send(*case).unwrap_or_default());
        report(contract, watched, handler)
    })
}

fn report<'a, A: Answer>(
    contract: &Settled,
    cases: impl Iterator<Item = &'a Case>,
    mut handler: impl FnMut(&Case) -> A,
) -> Report {
    let reaching = cases.filter(|case| contract.lets_through(case));
    let calls: Vec<_> = reaching.map(|case| (case, call(&mut handler, case))).collect();
    let failures = calls.iter().filter_map(|(case, outcome)| Failure::of(contract, case, outcome));
    let causes = cause::group(contract, failures.collect());
    // This runs for each input of a fuzz target, nearly always with nothing to explain.
    let explained = calls.iter().filter(|_| !causes.is_empty());
    let grid = Grid::of(contract, explained.map(|(case, outcome)| (*case, outcome)));
    let finding = |cause| Finding::of_cause(cause, contract, &grid, "");
    Report { findings: causes.iter().map(finding).collect() }
}

fn call<A: Answer>(handler: &mut impl FnMut(&Case) -> A, case: &Case) -> Outcome {
    let call = AssertUnwindSafe(|| handler(case).outcome().0);
    catch_unwind(call).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<&str>().copied();
        let message = text.or(payload.downcast_ref::<String>().map(String::as_str));
        Outcome::Raised(Exception::panic(message.unwrap_or_default()))
    })
}

fn name_a_hang(started: &mpsc::Receiver<&Case>) {
    let mut current = None;
    loop {
        match started.recv_timeout(PATIENCE) {
            Ok(input) => current = Some(input),
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => {
                if let Some(input) = current.take() {
                    // Not `eprintln!`, which a test holds back until it ends.
                    let _ = writeln!(std::io::stderr(), "millicore: the handler hangs on {input}");
                }
            }
        }
    }
}
