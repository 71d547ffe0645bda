//! Rust's stand-ins, and the derives that lifting writes out, are held to the real crates.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::project::Project;

#[test]
#[ignore = "needs crates from crates.io: run scripts/real-tools"]
fn stand_ins_answer_as_the_real_crates_do() {
    let project = Project::new();
    project.copy("tests/fixtures/rust_crates/.", ".");
    project.must("cargo fetch --locked");
    let call = "call = 'rust:app/src/lib.rs:all'\nreturns = 'base'\nreads = 'any'\n";
    project.write(
        "millicore.toml",
        format!("[handlers.whole]\n{call}[handlers.lifted]\n{call}extract = true\n"),
    );
    // `diff` shows every answer. The log shows what compiled the lifted code.
    let diff = |command: &str| {
        let ran = project.run(&format!("{command} lifted --format json --verbose"));
        let report: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
        (
            report["rows"].as_array().unwrap().clone(),
            ran.stderr.contains("--extern=millicore_snafu"),
        )
    };
    let (real, has_stand_ins) = diff("env XDG_CACHE_HOME=/dev/null millicore diff whole");
    assert!(!has_stand_ins);
    // Cargo finds nothing in an empty home.
    let (own, has_stand_ins) =
        diff("env XDG_CACHE_HOME=/dev/null CARGO_HOME=empty millicore diff lifted");
    assert!(has_stand_ins && own.len() == real.len());
    for (real, own) in real.iter().zip(&own) {
        assert_eq!([&real["after"], &own["after"]], [&real["before"]; 2], "{}", real["input"]);
    }
    let different =
        BTreeSet::from_iter(real.iter().filter_map(|row| row["before"]["value"].as_str()));
    assert!(different.len() > 100);
}

#[test]
#[ignore = "compiles Rust several times: run scripts/real-tools"]
fn an_exported_test_wraps_its_inputs() {
    let source = "struct Limit(String);\n\
        fn cpu(limit: Option<&Limit>) -> Option<u64> {\n\
        let text = &limit?.0;\n\
        let (digits, factor) = text.strip_suffix('m').map_or((&**text, 1000.0), |it| (it, 1.0));\n\
        Some((digits.parse::<f64>().ok()? * factor).round() as u64)\n}\n";
    let project = Project::with(&[("a.rs", source)]);
    project.append("a.rs", &project.expect(0, "export rust:a.rs:cpu --returns millicores").stdout);
    project.must("rustc --edition 2021 -D warnings --test a.rs");
    assert!(project.must("sh -c ./a").contains("1 passed"));
}
