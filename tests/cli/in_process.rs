//! `millicore::check`, and the laws of the private parts.

use arbitrary::{Arbitrary, Unstructured};
use millicore::check::{Contract, Input, Returns, Round};
use millicore::{Dialect, Resource};
use num_bigint::BigInt;

use crate::model;
use crate::repository::files_in;

#[test]
fn a_closure_is_judged_and_its_panic_is_a_crash() {
    let contract = Contract::returning(Returns::Millicores).round(Round::Floor);
    let report = contract.check(|text| match text.strip_suffix('m') {
        Some(milli) => milli.parse::<i64>().ok(),
        None => Some((text.parse::<f64>().expect("a number") * 1000.0) as i64),
    });
    let errors: Vec<_> =
        report.findings().iter().filter(|f| f.is_error()).map(|f| f.rule()).collect();
    assert_eq!(errors, ["wrong-value", "wrong-value", "crash"]);
    assert!(!report.passed() && report.to_string().contains("\"1.005\" gives 1004; expected 1005"));
}

#[test]
fn a_contract_can_be_used_inside_catch_unwind() {
    let contract = Contract::returning(Returns::Cores);
    let check = || contract.check_input("2", |text| text.parse::<f64>()).passed();
    assert!(std::panic::catch_unwind(check).unwrap());
}

/// The model shares no code with the core. Compose has none, and is checked against the real one.
#[test]
fn the_judge_passes_an_independent_model_and_fails_it_when_it_is_off_by_one() {
    type Model = fn(&str) -> Option<BigInt>;
    let models: [(Dialect, Resource, Model); 8] = [
        (Dialect::Kubernetes, Resource::Any, |text| Some(model::kubernetes(text)?.0)),
        (Dialect::EcsTask, Resource::Any, model::ecs_task),
        (Dialect::EcsContainer, Resource::Memory, model::ecs_container),
        (Dialect::Jvm, Resource::Memory, model::jvm),
        (Dialect::Human, Resource::Memory, model::human),
        (Dialect::Spark, Resource::Memory, model::spark),
        (Dialect::Slurm, Resource::Memory, model::slurm),
        (Dialect::Go, Resource::Memory, model::go),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for (dialect, resource, nanos_of) in models {
        let contract = Contract::returning(Returns::Base).dialect(dialect).reads(resource);
        let off_by = |nanos: i64| {
            // The model is quadratic, and a refusal is right for so long a text.
            move |text: &str| {
                let value = (text.len() < 100).then(|| nanos_of(text))??;
                Some(format!("{}e-9", value + nanos))
            }
        };
        assert_eq!(contract.check(off_by(0)).to_string(), "");
        assert_eq!(contract.check(off_by(1_000_000_000)).findings()[0].rule(), "wrong-value");
        for _ in 0..1000 {
            let bytes: Vec<u8> = (0..64).map(|_| random.u8(..)).collect();
            let input = Input::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
            assert_eq!(contract.check_input(input.as_str(), off_by(0)).to_string(), "");
        }
    }
}

#[test]
fn the_reply_law_holds_on_its_seeds() {
    files_in("corpus/seeds/reply").iter().for_each(|seed| millicore::laws::any_reply(seed));
}

#[test]
fn the_table_law_holds_on_its_seeds_and_on_random_tables() {
    files_in("corpus/seeds/table").iter().for_each(|seed| millicore::laws::any_table(seed));
    let mut random = fastrand::Rng::with_seed(1);
    let numbers = ["", "0", "1", "1.5", ".001", "3.", "999999999999", "-1"];
    let suffixes = ["", "K", "k", " K", "µ", "page", " PAGE", "e", "e3", "MiB", " "];
    for _ in 0..5000 {
        let text = [random.choice(numbers).unwrap(), random.choice(suffixes).unwrap()].concat();
        millicore::laws::any_table(&[&[random.u8(..)], text.as_bytes()].concat());
    }
}

#[test]
fn the_lint_law_holds_on_its_seeds() {
    let manifests =
        ["k8s", "ecs", "cfn", "compose"].map(|kind| format!("tests/fixtures/manifests/{kind}"));
    for folder in manifests.iter().map(String::as_str).chain(["corpus/seeds/lint"]) {
        files_in(folder).iter().for_each(|seed| millicore::laws::any_file(seed));
    }
}
