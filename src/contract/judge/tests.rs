use super::judge;
use crate::contract::expected::Expectation;
use crate::contract::testing::{outcome, returning};
use crate::contract::{Number, Refusal, Returns, Round, Settled, Term};
use crate::corpus::Case;
use crate::dialect::Dialect;

/// `pass`, or a severity and a rule.
fn verdict(contract: &Settled, input: &str, reply: &str) -> String {
    let fault = judge(contract, &Case::text(input), &outcome(reply));
    fault.map_or("pass".into(), |fault| format!("{} {}", fault.severity, fault.rule))
}

fn expectation(contract: &Settled, input: &str) -> String {
    Expectation::of(contract, &Case::text(input)).to_string()
}

#[track_caller]
fn check(contract: &Settled, rows: &[(&str, &str, &str)]) {
    for (input, reply, expected) in rows {
        assert_eq!(verdict(contract, input, reply), *expected, "{input} gives {reply}");
    }
}

#[test]
fn the_judging_table() {
    let contract = returning(Returns::Cores, &[]);
    let inputs = ["2", "+2", "2GB", "2e30"];
    let table = [
        ("raises ValueError", ["error refuses-valid", "warning refuses-valid", "pass", "pass"]),
        (
            "3",
            [
                "error wrong-value",
                "warning wrong-value",
                "warning accepts-invalid",
                "warning wrong-value",
            ],
        ),
        (
            "null",
            ["error wrong-type", "warning wrong-type", "warning wrong-type", "warning wrong-type"],
        ),
        ("NaN", ["error non-finite"; 4]),
        ("raises NameError", ["error crash"; 4]),
        ("raises MemoryError", ["error out-of-memory"; 4]),
    ];
    for (reply, expected) in table {
        assert_eq!(inputs.map(|input| verdict(&contract, input, reply)), expected, "{reply}");
    }
}

#[test]
fn floats_have_four_ulps_and_integers_none() {
    check(
        &returning(Returns::Bytes, &[]),
        &[
            ("1", "1.0000000000000009", "pass"),
            ("1", "1.000000000000001111", "error wrong-value"),
            ("0", "-0.0", "pass"),
            ("9007199254740993", "9007199254740992", "warning wrong-value"),
            ("9007199254740993", "9007199254740992.0", "pass"),
            ("1.1Gi", "1181116006.4", "pass"),
            ("1.1Gi", "1181116007", "pass"),
            ("1.1Gi", "1181116008", "error wrong-value"),
        ],
    );
}

#[test]
fn extremes_may_be_exact_capped_or_saturated() {
    check(
        &returning(Returns::Bytes, &[]),
        &[
            ("9Ei", "10376293541461622784", "pass"),
            ("9Ei", "9223372036854775807", "pass"),
            ("-1e400", "-9223372036854775808", "pass"),
            ("1e400", "-9223372036854775808", "warning wrong-value"),
            ("1e999999999", "\"1E+999999999\"", "pass"),
            ("1e400", "Infinity", "error non-finite"),
        ],
    );
}

#[test]
fn roundings() {
    let rows = [
        (Round::Floor, ["1", "1", "-2"]),
        (Round::Ceil, ["2", "2", "-1"]),
        (Round::Trunc, ["1", "1", "-1"]),
        (Round::Nearest, ["1", "1 or 2", "-2"]),
        (Round::Any, ["1 or 2", "1 or 2", "-2 or -1"]),
    ];
    for (round, expected) in rows {
        let contract = returning(Returns::Cores, &[Term::Round(round)]);
        assert_eq!(["1.2", "1.5", "-1.7"].map(|i| expectation(&contract, i)), expected);
    }
}

#[test]
fn scale_then_step_then_clamp() {
    let contract = returning(
        Returns::Mebibytes,
        &[
            Term::Scale(Number::from(7).shifted(-1, 0)),
            Term::Step(128.into()),
            Term::Round(Round::Floor),
            Term::Min(256.into()),
            Term::Max(4096.into()),
        ],
    );
    let expected = ["1Gi", "100Mi", "1Ti"].map(|input| expectation(&contract, input));
    assert_eq!(expected, ["640", "256", "4096"]);
}

#[test]
fn the_right_value_comes_before_a_declared_refusal() {
    let mut contract = returning(Returns::Cores, &[]);
    contract.refusals = vec![Refusal::parse("0").unwrap(), Refusal::Class("KeyError".into())];
    check(
        &contract,
        &[
            ("0", "0", "pass"),
            ("2", "0", "error refuses-valid"),
            ("abc", "0", "pass"),
            ("abc", "raises Missing,KeyError", "pass"),
            ("abc", "raises ValueError", "error crash"),
            ("abc", "raises", "pass"),
        ],
    );
}

#[test]
fn written_quantities_are_compared_by_value() {
    check(
        &returning(Returns::Bytes, &[Term::Writes(Dialect::Jvm.grammar())]),
        &[
            ("1Gi", "\"1024m\"", "pass"),
            ("1000Mi", "\"1000Mi\"", "error wrong-value"),
            ("1Gi", "\"NaNm\"", "error non-finite"),
        ],
    );
    check(
        &returning(Returns::CpuUnits, &[Term::Writes(Dialect::EcsTask.grammar())]),
        &[
            ("2000m", "\"2 vCPU\"", "pass"),
            ("250m", "256", "pass"),
            ("250m", "250", "error wrong-value"),
        ],
    );
}
