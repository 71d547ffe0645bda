//! `millicore::check`, and the laws of the private parts.

use arbitrary::{Arbitrary, Unstructured};
use millicore::check::{Contract, Input, Returns, Round};
use millicore::{Dialect, Quantity, Resource};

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
    assert_eq!(errors, ["wrong-value", "crash"]);
    assert!(!report.passed() && report.to_string().contains("\"1.005\" gives 1004; expected 1005"));
}

#[test]
fn the_core_keeps_its_own_contract_in_every_dialect() {
    let mut random = fastrand::Rng::with_seed(1);
    for dialect in [
        Dialect::Kubernetes,
        Dialect::EcsTask,
        Dialect::EcsContainer,
        Dialect::Compose,
        Dialect::Jvm,
    ] {
        let contract = Contract::returning(Returns::Base).dialect(dialect).reads(Resource::Memory);
        let parse = |text: &str| -> Result<Quantity, _> { dialect.parse(text, Resource::Memory) };
        assert_eq!(contract.check(parse).to_string(), "");
        for _ in 0..1000 {
            let bytes: Vec<u8> = (0..64).map(|_| random.u8(..)).collect();
            let input = Input::arbitrary(&mut Unstructured::new(&bytes)).unwrap();
            assert_eq!(contract.check_input(input.as_str(), parse).to_string(), "");
        }
    }
}

#[test]
fn the_reply_law_holds_on_its_seeds() {
    files_in("corpus/seeds/reply").iter().for_each(|seed| millicore::laws::any_reply(seed));
}

#[test]
fn the_lint_law_holds_on_its_seeds() {
    let manifests =
        ["k8s", "ecs", "cfn", "compose"].map(|kind| format!("tests/fixtures/manifests/{kind}"));
    for folder in manifests.iter().map(String::as_str).chain(["corpus/seeds/lint"]) {
        files_in(folder).iter().for_each(|seed| millicore::laws::any_file(seed));
    }
}
