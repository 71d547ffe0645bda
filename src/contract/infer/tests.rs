use std::convert::Infallible;

use super::{Answers, Clues, Inference, OwnCode, better_terms, infer};
use crate::contract::testing::{answering, draft, outcome};
use crate::contract::{Draft, FedBy, Outcome, Returns, Term};
use crate::corpus::{Case, Value};
use crate::dialect::Catalogue;

const CORES: [(&str, f64); 2] = [("", 1.0), ("m", 0.001)];
const KIBI: f64 = 1024.0;

/// A handler that multiplies by these factors, then does `finish`. It refuses the rest.
fn parser(factors: &[(&str, f64)], finish: fn(f64) -> f64) -> impl Fn(&str) -> Outcome {
    move |text| {
        let (number, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let factor = factors.iter().find(|(known, _)| *known == suffix).map(|(_, factor)| factor);
        answering(factor.zip(number.parse::<f64>().ok()).map(|(factor, it)| finish(it * factor)))
    }
}

/// A handler that is given a number and writes a text.
fn formatter(write: fn(f64) -> String) -> impl Fn(&str) -> Outcome {
    move |text| text.parse().map_or(answering(None), |it| Value::string(write(it)).into())
}

fn interview(
    stated: &Draft,
    clues: &Clues,
    handler: impl Fn(&str) -> Outcome,
) -> (Option<Inference>, Answers) {
    let ask = |cases: Vec<Case>, answers: &mut Answers| {
        answers.0.extend(cases.into_iter().map(|it| (it.clone(), handler(&it.input.text))));
        Ok::<(), Infallible>(())
    };
    let mut answers = Answers::default();
    let Ok(inference) = infer(stated, clues, &Catalogue::default(), &mut answers, ask);
    (inference, answers)
}

fn named(name: &str) -> Clues {
    Clues::new(name, "", OwnCode::default())
}

fn read(stated: &Draft, clues: &Clues, handler: impl Fn(&str) -> Outcome) -> String {
    let inference = interview(stated, clues, handler).0;
    inference.map_or("nothing".into(), |it| Term::spell_all(&it.needed_terms(stated)))
}

fn inferred(name: &str, handler: impl Fn(&str) -> Outcome) -> String {
    read(&draft(&[]), &named(name), handler)
}

#[test]
fn the_unit_and_rounding_that_explain_most_answers_win() {
    assert_eq!(inferred("f", parser(&CORES, f64::floor)), "--returns cores --round floor");
    let mebibytes = [("Mi", 1.0), ("Gi", KIBI), ("G", KIBI)];
    assert_eq!(inferred("f", parser(&mebibytes, f64::ceil)), "--returns MiB --round ceil");
}

#[test]
fn a_clamp_is_not_taken_for_a_rounding() {
    let workers = parser(&CORES, |cores| (cores + 1e-9).floor().max(1.0));
    assert_eq!(inferred("f", workers), "--returns cores --round floor");
}

#[test]
fn a_parser_that_stops_at_any_letter_knows_no_memory_suffix() {
    let millis = |text: &str| {
        let digits = &text[..text.find(char::is_alphabetic).unwrap_or(text.len())];
        let factor = if text.ends_with('m') { 1.0 } else { 1000.0 };
        answering(digits.parse::<f64>().ok().map(|it| it * factor))
    };
    assert_eq!(inferred("f", millis), "--returns millicores");
}

#[test]
fn a_handler_that_only_strips_the_m_answers_in_cores_unless_its_name_says_otherwise() {
    let strips = [("", 1.0), ("m", 1.0)];
    assert_eq!(inferred("f", parser(&strips, |it| it)), "--returns cores");
    assert_eq!(inferred("cpu_millis", parser(&strips, |it| it)), "--returns millicores");
}

#[test]
fn a_handler_for_usage_is_held_to_nanocores_whatever_it_does_with_them() {
    let usage = "--reads cpu-usage --returns millicores";
    let unscaled = [("", 1e3), ("m", 1.0), ("u", 1e3), ("n", 1e3)];
    assert_eq!(inferred("f", parser(&unscaled, |it| it)), usage);
    assert_eq!(inferred("podMetrics", parser(&unscaled[..2], |it| it)), usage);
    let quoting = Clues::new("f", "", OwnCode { texts: vec!["n".into()], ..OwnCode::default() });
    assert_eq!(read(&draft(&[]), &quoting, parser(&unscaled[..2], |it| it)), usage);
    assert_eq!(inferred("f", parser(&unscaled[..2], |it| it)), "--returns millicores");
}

#[test]
fn one_that_knows_mi_is_kubernetes_whatever_it_does_with_m() {
    let (mebi, gibi) = (KIBI * KIBI, KIBI * KIBI * KIBI);
    let letters = [("", 1.0), ("K", KIBI), ("M", mebi), ("G", gibi)];
    assert_eq!(inferred("f", parser(&letters, |it| it)), "--dialect own --returns bytes");
    let both = [&letters[..], &[("Mi", mebi), ("Gi", gibi)]].concat();
    assert_eq!(inferred("f", parser(&both, |it| it)), "--returns bytes");
}

#[test]
fn a_parser_of_all_of_another_dialect_is_held_to_it() {
    let docker = |text: &str| {
        let text = text.to_lowercase();
        let number = text.trim_end_matches(char::is_alphabetic);
        let units = ["", "k", "m", "g", "t"];
        let suffix = text[number.len()..].trim_end_matches("ib").trim_end_matches('b');
        let order = units.iter().position(|unit| *unit == suffix);
        let both = order.zip(number.trim_end().parse::<f64>().ok());
        answering(both.map(|(order, it)| (it * KIBI.powi(order as i32)).trunc()))
    };
    assert_eq!(inferred("f", docker), "--dialect compose --returns bytes");
}

#[test]
fn a_formatter_is_told_from_a_parser_and_is_right_to_the_digits_that_it_shows() {
    let show = formatter(|bytes| match bytes {
        ..1_048_576.0 => format!("{:.1} KiB", bytes / KIBI),
        _ => format!("{:.1} MiB", bytes / KIBI / KIBI),
    });
    assert_eq!(inferred("f", show), "--given bytes --round shown --writes human");
    let cpu = formatter(|millicores| format!("{millicores}m"));
    assert_eq!(inferred("f", cpu), "--given millicores --writes kubernetes");
}

#[test]
fn a_scale_in_the_source_is_inferred_unless_anyone_feeds_the_handler() {
    let factors = [("", 1.0), ("Mi", KIBI * KIBI), ("Gi", KIBI * KIBI * KIBI), ("M", 1e6)];
    let clues =
        Clues::new("heap", "", OwnCode { numbers: vec!["0.8".into()], ..OwnCode::default() });
    let scaled = |stated| read(&draft(stated), &clues, parser(&factors, |it| (it * 0.8).floor()));
    assert_eq!(scaled(&[Term::FedBy(FedBy::People)]), "--returns bytes --scale 0.8");
    assert!(!scaled(&[]).contains("--scale"));
}

#[test]
fn without_arithmetic_the_name_decides_and_with_no_name_there_is_doubt() {
    let as_it_is = || parser(&[("", 1.0)], |it| it);
    assert_eq!(inferred("parse_cpu", as_it_is()), "--returns cores");
    assert_eq!(inferred("parseMemory", as_it_is()), "--returns bytes");
    let doubt = |name, handler: &dyn Fn(&str) -> Outcome| {
        interview(&draft(&[]), &named(name), handler).0.unwrap().doubt
    };
    assert!(doubt("f", &as_it_is()).note().unwrap().contains("--returns bytes"));
    assert_eq!(doubt("parse_cpu", &parser(&CORES, |it| it)).level, 0.0);
}

#[test]
fn the_points_of_the_best_reading_are_given_with_their_reasons() {
    let inference = interview(&draft(&[]), &named("cpu"), parser(&CORES, |it| it)).0.unwrap();
    let expected = "140 points for --reads cpu --returns cores: +40 for 100% of \
                    everyday spellings, +30 for knowing m, +70 for the resource in its name";
    assert_eq!(inference.scores[0], expected);
}

#[test]
fn the_answer_to_junk_is_the_refusal() {
    for (junk, refusal) in [("null", "null"), ("-1", "-1"), ("NaN", "nan"), ("false", "false")] {
        let handler = |text: &str| match parser(&CORES, |it| it)(text) {
            Outcome::Raised(_) => outcome(junk),
            answer => answer,
        };
        assert_eq!(inferred("f", handler), format!("--returns cores --refuses-with {refusal}"));
    }
}

#[test]
fn a_constant_is_no_evidence() {
    assert_eq!(inferred("parse_cpu", |_| outcome("1")), "nothing");
}

#[test]
fn the_smallest_change_that_explains_everything_is_advised() {
    let advice = |factors: &[_], finish| {
        let answers = interview(&draft(&[]), &named("f"), parser(factors, finish)).1;
        let stated = draft(&[Term::Returns(Returns::Cores)]);
        better_terms(&stated, &answers).map(|terms| Term::spell_all(&terms))
    };
    assert_eq!(advice(&CORES, f64::floor).unwrap(), "--round floor");
    assert_eq!(advice(&CORES, |cores| cores.max(1.0)).unwrap(), "--min 1");
    assert_eq!(advice(&CORES, |cores| cores * 7.0), None);
    assert_eq!(advice(&[("", 1.0), ("m", 1.0)], |it| it), None);
}
