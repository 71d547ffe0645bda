//! Judges a Rust closure in the caller's own process.

use std::fmt::{self, Display};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use arbitrary::{Arbitrary, Unstructured};
use rust_decimal::Decimal;

use crate::contract::cause::{self, Failure};
use crate::contract::{Contract, Outcome};
use crate::corpus::generate::Generator;
use crate::corpus::{Domain, Kind, Takes, Value, cases};
use crate::dialect::{Dialect, Resource};
use crate::finding::Finding;
use crate::quantity::Quantity;

const PATIENCE: Duration = Duration::from_secs(5);

impl Contract {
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
    /// If the contract contradicts itself, as one that reads CPU and returns bytes does.
    pub fn check<A: Answer>(&self, mut handler: impl FnMut(&str) -> A) -> Report {
        let inputs = cases::built_in(self.domain());
        let (starting, started) = mpsc::channel();
        std::thread::scope(|scope| {
            scope.spawn(move || name_a_hang(&started));
            let watched =
                inputs.iter().inspect(move |input| starting.send(*input).unwrap_or_default());
            self.report(watched, &mut handler)
        })
    }

    /// Calls `handler` with one input, such as an [`Input`] from a fuzzer.
    ///
    /// # Panics
    /// If the contract contradicts itself.
    pub fn check_input<A: Answer>(
        &self,
        input: &str,
        mut handler: impl FnMut(&str) -> A,
    ) -> Report {
        self.report([&Value::string(input)].into_iter(), &mut handler)
    }

    fn report<'a, A: Answer>(
        &self,
        inputs: impl Iterator<Item = &'a Value>,
        handler: &mut impl FnMut(&str) -> A,
    ) -> Report {
        if let Some(why) = self.contradiction() {
            panic!("the contract contradicts itself: {why}");
        }
        let failures = inputs.filter_map(|input| {
            let call = AssertUnwindSafe(|| handler(&input.text).outcome().0);
            let outcome = catch_unwind(call).unwrap_or_else(|payload| {
                let text = payload.downcast_ref::<&str>().copied();
                let message = text.or(payload.downcast_ref::<String>().map(String::as_str));
                Outcome::Error {
                    message: message.unwrap_or_default().into(),
                    classes: vec!["panic".into()],
                }
            });
            Failure::of(self, input, &outcome)
        });
        let causes = cause::group(failures.collect());
        Report { findings: causes.iter().map(|cause| Finding::of_cause(cause, self, "")).collect() }
    }
}

fn name_a_hang(started: &mpsc::Receiver<&Value>) {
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

/// What a check found. It displays as one paragraph for each finding, worst first.
#[derive(Clone, Debug)]
#[must_use = "a report fails no test until `assert_passed` is called"]
pub struct Report {
    findings: Vec<Finding>,
}

impl Report {
    /// Errors and warnings, worst first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Whether there is no error. There may be warnings.
    pub fn passed(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }

    /// # Panics
    /// With the findings, if one is an error.
    #[track_caller]
    pub fn assert_passed(&self) {
        assert!(self.passed(), "the handler breaks its contract:\n{self}");
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings.iter().try_for_each(|finding| {
            writeln!(
                f,
                "{}[{}]: {}\n  {}",
                finding.severity,
                finding.rule,
                finding.headline(),
                finding.why
            )
        })
    }
}

/// A quantity-like text for a fuzz target: everyday, legal, invalid or extreme, in any dialect.
///
/// ```
/// use arbitrary::{Arbitrary, Unstructured};
/// use millicore::Quantity;
/// use millicore::check::{Contract, Input, Returns};
///
/// // In a cargo-fuzz target this is `fuzz_target!(|input: Input| { .. })`.
/// let input = Input::arbitrary(&mut Unstructured::new(b"any bytes")).unwrap();
/// Contract::returning(Returns::Base)
///     .check_input(input.as_str(), |text| text.parse::<Quantity>())
///     .assert_passed();
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input(String);

impl Input {
    /// The text to give the handler.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<'a> Arbitrary<'a> for Input {
    fn arbitrary(source: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let dialect =
            if source.arbitrary()? { *source.choose(Dialect::ALL)? } else { Dialect::default() };
        let domain = Domain { dialect, resource: Resource::Any, takes: Takes::String };
        let input = Generator::new(domain, &[], "").generate(source);
        Ok(Self(input.map(|input| input.text).unwrap_or_default()))
    }
}

/// What a handler may return: an integer, a float, a [`Decimal`], a [`Quantity`] or a text, alone
/// or in an `Option` or a `Result`. The trait is sealed.
pub trait Answer {
    #[doc(hidden)]
    fn outcome(self) -> Sealed;
}

#[doc(hidden)]
pub struct Sealed(Outcome);

macro_rules! answers {
    ($kind:ident, $text:expr, $($type:ty),+) => {$(
        impl Answer for $type {
            fn outcome(self) -> Sealed {
                Sealed(Outcome::Value(Value::new(Kind::$kind, $text(&self))))
            }
        }
    )+};
}

answers!(Integer, ToString::to_string, i16, i32, i64, i128, isize, u16, u32, u64, u128, usize);
answers!(Float, |float| format!("{float:?}").replace("inf", "Infinity"), f32, f64);
answers!(Decimal, ToString::to_string, Decimal);
answers!(Decimal, |quantity: &Quantity| quantity.to_plain_string(), Quantity);
answers!(String, ToString::to_string, String, &str);

impl<T: Answer, E: Display> Answer for Result<T, E> {
    fn outcome(self) -> Sealed {
        let refusal = |error: E| Outcome::Error { message: error.to_string(), classes: Vec::new() };
        self.map_or_else(|error| Sealed(refusal(error)), T::outcome)
    }
}

impl<T: Answer> Answer for Option<T> {
    fn outcome(self) -> Sealed {
        self.ok_or("None").outcome()
    }
}
