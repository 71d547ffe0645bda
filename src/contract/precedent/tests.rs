use super::Precedents;
use crate::contract::testing::{failure, outcome, returning};
use crate::contract::{Failure, Outcome, Returns, Settled};
use crate::corpus::{Case, built_in};

const REFUSES: &str = "raises ValueError";
const CRASHES: &str = "raises NameError";

fn contract() -> Settled {
    returning(Returns::Millicores, &[])
}

/// The snapshot of a handler that is right, except where `fault` has a reply for it.
fn accepting(fault: fn(&str, i64) -> Option<String>) -> Precedents {
    let contract = contract();
    let calls: Vec<_> = built_in::cases(contract.domain())
        .into_iter()
        .map(|case| {
            let value = contract.domain().read(&case.input).value;
            let milli = value.and_then(|value| i64::try_from(value.nanos() / 1_000_000).ok());
            let right = milli.map_or(REFUSES.into(), |milli| milli.to_string());
            let reply = fault(&case.input.text, milli.unwrap_or(-1)).unwrap_or(right);
            (case, outcome(&reply))
        })
        .collect();
    let row = |(case, outcome): &(Case, Outcome)| Failure::of(&contract, case, outcome);
    Precedents::new(&contract, calls.iter().map(|call| (&call.0, &call.1, row(call))).collect())
}

#[track_caller]
fn check(precedents: &Precedents, rows: &[(&str, &str, bool)]) {
    for (input, reply, expected) in rows {
        let is_foretold = precedents.foretell(&failure(&contract(), input, reply));
        assert_eq!(is_foretold, *expected, "{input} gives {reply}");
    }
}

#[test]
fn a_dropped_fraction_excuses_only_the_number_that_it_gives() {
    let drops =
        |text: &str, milli: i64| text.contains('.').then(|| (milli / 1000 * 1000).to_string());
    check(
        &accepting(drops),
        &[
            ("400.7", "400000", true),
            ("400.0", "7", false),
            ("400.7", "399500", false),
            ("400", "7", false),
        ],
    );
}

#[test]
fn a_refusal_past_a_size_excuses_none_among_the_sizes_that_worked() {
    let refuses =
        |text: &str, milli: i64| (text.ends_with('m') && milli > 2000).then(|| REFUSES.into());
    check(
        &accepting(refuses),
        &[
            ("81729m", REFUSES, true),
            ("333m", REFUSES, false),
            ("81729m", CRASHES, false),
            ("77", REFUSES, false),
        ],
    );
}

#[test]
fn a_fault_in_one_row_reaches_only_its_neighbourhood() {
    let off_by_one = |text: &str, _| (text == "4500m").then(|| "4501".into());
    check(
        &accepting(off_by_one),
        &[("4600m", "4601", true), ("4600m", "9", false), ("333m", "334", false)],
    );
}

#[test]
fn a_fault_that_does_not_follow_size_is_excused_anywhere_in_its_form() {
    let refuses =
        |text: &str, milli: i64| (text.contains('.') && milli % 10 != 0).then(|| REFUSES.into());
    check(&accepting(refuses), &[("0.301", REFUSES, true), ("301m", REFUSES, false)]);
}

#[test]
fn a_clamp_is_excused_above_its_last_row() {
    let clamps =
        |text: &str, milli: i64| (text.ends_with('m') && milli > 4000).then(|| "4000".into());
    check(&accepting(clamps), &[("999777m", "4000", true), ("333m", "4000", false)]);
}

#[test]
fn a_crash_on_one_kind_of_junk_excuses_none_on_a_kind_that_was_refused() {
    check(
        &accepting(|text, _| text.is_empty().then(|| CRASHES.into())),
        &[("7 7", CRASHES, false)],
    );
    check(&accepting(|_, milli| (milli == -1).then(|| CRASHES.into())), &[("7 7", CRASHES, true)]);
}
