use super::{Observation, better_terms, infer, probes};
use crate::contract::testing::{draft, outcome, returning};
use crate::contract::{Returns, Term};

/// What a handler that knows these suffixes answers to the probes. It gives `junk` for the rest.
fn observe(factors: &[(&str, f64)], round: fn(f64) -> f64, junk: &str) -> Vec<Observation> {
    let reply = |text: &str| {
        let (number, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let (_, factor) = factors.iter().find(|(known, _)| *known == suffix)?;
        Some(format!("{:?}", round(number.parse::<f64>().ok()? * factor)))
    };
    let answer = |text: &str| outcome(&reply(text).unwrap_or(junk.to_owned()));
    probes(&draft(&[])).into_iter().map(|case| (case.clone(), answer(&case.input.text))).collect()
}

fn inferred(name: &str, seen: &[Observation]) -> String {
    infer(&draft(&[]), name, seen).map_or("nothing".into(), |it| Term::spell_all(&it.terms()))
}

const REFUSES: &str = "raises ValueError";

#[test]
fn the_unit_and_rounding_that_explain_most_answers_win() {
    let cores = observe(&[("", 1.0), ("m", 0.001)], f64::floor, REFUSES);
    assert_eq!(inferred("f", &cores), "--reads cpu --returns cores --round floor");
    let mebibytes = observe(&[("Mi", 1.0), ("Gi", 1024.0), ("G", 1024.0)], f64::ceil, REFUSES);
    assert_eq!(inferred("f", &mebibytes), "--reads memory --returns MiB --round ceil");
}

#[test]
fn a_handler_that_knows_nanocores_reads_usage() {
    let seen = observe(&[("", 1e3), ("m", 1.0), ("u", 1e-3), ("n", 1e-6)], |it| it, REFUSES);
    assert_eq!(inferred("f", &seen), "--reads cpu-usage --returns millicores --round exact");
}

#[test]
fn without_arithmetic_the_name_decides_and_the_doubt_is_kept() {
    let seen = observe(&[("", 1.0)], |it| it, REFUSES);
    assert!(inferred("memory.py:parse_cpu", &seen).contains("cores"));
    assert!(inferred("cpu.py:parse_memory", &seen).contains("bytes"));
    let doubts = infer(&draft(&[]), "parse_cpu", &seen).unwrap().doubts;
    assert_eq!(doubts.iter().map(|doubt| doubt.other).collect::<Vec<_>>(), [Returns::Bytes]);
}

#[test]
fn the_answer_to_junk_is_the_refusal() {
    for (junk, refusal) in [("null", "null"), ("-1", "-1"), ("NaN", "nan"), ("false", "false")] {
        let seen = observe(&[("", 1.0), ("m", 0.001)], |it| it, junk);
        assert!(inferred("f", &seen).ends_with(&format!("--refuses-with {refusal}")), "{junk}");
    }
}

#[test]
fn a_constant_is_no_evidence() {
    assert_eq!(inferred("f", &observe(&[], |it| it, "1")), "nothing");
}

#[test]
fn the_smallest_change_that_explains_everything_is_advised() {
    let advice = |round| {
        let seen = observe(&[("", 1.0), ("m", 0.001)], round, REFUSES);
        better_terms(&returning(Returns::Cores, &[]), &seen).map(|terms| Term::spell_all(&terms))
    };
    assert_eq!(advice(f64::floor).unwrap(), "--round floor");
    assert_eq!(advice(|cores| cores.max(1.0)).unwrap(), "--min 1");
    assert_eq!(advice(|cores| cores * 7.0), None);
}
