use super::{Cause, group};
use crate::contract::testing::{answering, failure, returning};
use crate::contract::{Failure, Grid, Returns, Settled, Term};
use crate::corpus::built_in;
use crate::dialect::{Dialect, Tier};
use crate::quantity::Numeral;

fn causes(calls: &[(&str, &str)]) -> Vec<(String, u64)> {
    let contract = returning(Returns::Bytes, &[]);
    let failures = calls.iter().map(|(input, reply)| failure(&contract, input, reply));
    let causes = group(&contract, failures.collect()).into_iter();
    causes.map(|cause| (cause.witness.case.input.text, cause.count)).collect()
}

/// Each cause of a handler's faults on the built-in inputs up to a tier, as its input and its why.
fn explained(
    contract: &Settled,
    worst: Tier,
    handler: impl Fn(f64, &str) -> Option<f64>,
) -> Vec<String> {
    let mut cases = built_in::cases(contract.domain());
    cases.retain(|case| contract.tier(&case.input) <= worst);
    let answer = |text: &str| {
        let suffix = Numeral::scan(text).suffix;
        handler(text.strip_suffix(suffix)?.parse().ok()?, suffix)
    };
    let calls: Vec<_> =
        cases.iter().map(|case| (case, answering(answer(&case.input.text)))).collect();
    let grid = Grid::of(contract, calls.iter().map(|(case, outcome)| (*case, outcome)));
    let failures = calls.iter().filter_map(|(case, outcome)| Failure::of(contract, case, outcome));
    let describe =
        |it: &Cause| format!("{}: {}", it.witness.case.input.text, it.why(contract, &grid));
    group(contract, failures.collect()).iter().map(describe).collect()
}

fn worth(suffix: &str) -> Option<f64> {
    let power = |base: f64, suffixes: [&str; 7]| {
        suffixes.iter().position(|it| *it == suffix).map(|at| base.powi(at as i32))
    };
    power(1000.0, ["", "k", "M", "G", "T", "P", "E"])
        .or(power(1024.0, ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"]))
        .or((suffix == "m").then_some(0.001))
}

fn in_bytes(handler: impl Fn(f64, &str) -> Option<f64>) -> Vec<String> {
    explained(&returning(Returns::Bytes, &[]), Tier::Everyday, handler)
}

#[test]
fn a_right_handler_has_no_cause() {
    assert_eq!(in_bytes(|number, suffix| Some(number * worth(suffix)?)), [""; 0]);
}

#[test]
fn three_faults_are_three_causes() {
    let found = in_bytes(|number, suffix| match suffix {
        "Ti" => None,
        "" => Some(number * worth("Mi")?),
        _ => Some(number.trunc() * worth(suffix)?),
    });
    let expected = [
        "134217728: A number with no suffix is read as if it had Mi.",
        "1.5Gi: The digits after the point are dropped.",
        "1Ti: It fails on the suffix Ti.",
    ];
    assert_eq!(found, expected);
}

#[test]
fn an_ignored_suffix_is_not_put_down_to_fractions() {
    let found = in_bytes(|number, suffix| Some(number * worth(suffix.trim_matches('k'))?));
    assert_eq!(found, ["1k: It ignores the suffix k."]);
}

#[test]
fn a_suffix_is_called_ignored_only_if_it_is() {
    let found = in_bytes(|number, suffix| match suffix {
        "k" | "M" => Some(number),
        "G" => Some(number * 1000.0),
        _ => Some(number * worth(suffix)?),
    });
    assert_eq!(found, ["128M: It ignores the suffixes k and M. It also fails on the suffix G."]);
}

#[test]
fn one_misspelt_suffix_is_one_cause_whatever_the_input() {
    let contract = returning(Returns::Bytes, &[Term::Writes(Dialect::Kubernetes.grammar())]);
    let calls = [("1", r#""1 B""#), ("0.5Ki", r#""512 B""#), ("0Gi", r#""0 B""#)];
    let failures = calls.map(|(input, reply)| failure(&contract, input, reply));
    assert_eq!(group(&contract, failures.into()).len(), 1);
}

#[test]
fn a_wrong_unit_is_one_cause() {
    let found = in_bytes(|number, suffix| Some(number * worth(suffix)? * 8.0));
    assert_eq!(found.len(), 1, "{found:?}");
    assert!(found[0].ends_with("Answers are 8 times too large, whatever their suffix."));
}

#[test]
fn mixed_bases_name_their_suffixes() {
    let found = in_bytes(|number, suffix| Some(number * worth(&suffix.replace("Gi", "G"))?));
    assert_eq!(found, ["1Gi: It uses 1000 where 1024 is meant, for the suffix Gi."]);
}

#[test]
fn swapped_suffixes_show_even_where_nobody_writes_them() {
    let swapped = |number: f64, suffix: &str| match suffix {
        "T" => Some(number * 1e15),
        "P" => Some(number * 1e12),
        "n" | "u" => Some(number * if suffix == "n" { 1e-9 } else { 1e-6 }),
        _ => Some(number * worth(suffix)?),
    };
    let found = explained(&returning(Returns::Cores, &[]), Tier::Legal, swapped);
    assert!(found.iter().any(|it| it.ends_with("It reads P as T and T as P.")), "{found:?}");
}

#[test]
fn a_fault_at_one_value_is_not_put_down_to_its_spelling() {
    let found = in_bytes(|number, suffix| {
        Some(number * worth(suffix)?).filter(|_| (number, suffix) != (512.0, "Mi"))
    });
    assert!(found.len() == 1 && found[0].contains("turns on the value"), "{found:?}");
}

#[test]
fn the_simplest_failure_stands_for_its_cause() {
    let calls = ["1.5M", "128M", "2k"].map(|input| (input, "raises ValueError"));
    assert_eq!(causes(&calls), [("128M".into(), 3)]);
}

#[test]
fn a_fault_in_one_suffix_does_not_take_in_the_fractions_of_another() {
    let calls = ["1Ki", "1.5Ki", "1.5Mi"].map(|input| (input, "raises ValueError"));
    assert_eq!(causes(&calls), [("1Ki".into(), 2), ("1.5Mi".into(), 1)]);
}

#[test]
fn errors_on_everyday_inputs_come_first_and_warnings_last() {
    let calls = [("1GB", "7"), ("NaN", "NaN"), ("1Mi", "raises ValueError"), ("1k", "7")];
    let order: Vec<_> = causes(&calls).into_iter().map(|(input, _)| input).collect();
    assert_eq!(order, ["1k", "1Mi", "NaN", "1GB"]);
}
