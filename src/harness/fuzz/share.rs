//! Puts one round to several workers at once.

use std::thread;
use std::time::Instant;

use crate::contract::Outcome;
use crate::corpus::{Case, is_costly};
use crate::error::Error;
use crate::worker::{Runner, Skip};

/// What came of a round. An error ends it early, and keeps the calls that were made.
#[derive(Default)]
pub(super) struct Called {
    pub calls: Vec<(Case, Outcome)>,
    pub error: Option<Error>,
}

/// Shares the cases among the runners, and does `meanwhile` on this thread.
pub(super) fn call_round<T>(
    runners: Vec<&mut Runner>,
    cases: Vec<Case>,
    deadline: Option<Instant>,
    meanwhile: impl FnOnce() -> T,
) -> (Called, T) {
    let shares = divide(cases, runners.len());
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for (runner, share) in runners.into_iter().zip(shares).rev() {
            threads.push(scope.spawn(move || {
                let mut outcomes = Vec::new();
                let result = runner.call_until(&share, Skip::LikelyHangs, deadline, &mut outcomes);
                (share.into_iter().zip(outcomes), result.err())
            }));
        }
        let result = meanwhile();
        let mut answered = Called::default();
        for thread in threads {
            let (calls, error) =
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            answered.calls.extend(calls);
            answered.error = answered.error.or(error);
        }
        (answered, result)
    })
}

/// The first share gets every costly case, so that one runner alone must learn which of them hang.
/// Read from the last share to the first, the cases are in the same order for any `count`.
fn divide(cases: Vec<Case>, count: usize) -> Vec<Vec<Case>> {
    let mut shares = vec![Vec::new(); count];
    let (costly, ordinary): (Vec<_>, Vec<_>) = cases.into_iter().partition(is_costly);
    let size = ordinary.len().div_ceil(count);
    for (index, case) in ordinary.into_iter().enumerate() {
        shares[count - 1 - index / size].push(case);
    }
    shares[0].extend(costly);
    shares
}
