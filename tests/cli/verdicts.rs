//! Red means a fault worth fixing, and the report says which.

use serde_json::json;

use crate::project::{Project, errors, rules};
use crate::repository::assert_snapshot;

const THREE_FAULTS: &str = "test python:verdicts.py:three_faults --returns MiB --round floor";

fn fixtures() -> Project {
    Project::in_repository("tests/fixtures/handlers")
}

#[test]
fn hostile_inputs_fail_by_default_and_the_report_names_the_flag_that_spares_them() {
    let command = "test python:faulty.py:lets_nan_through";
    fixtures()
        .expect(1, command)
        .says("On hostile or unusual input:")
        .says("--fed-by people passes");
    let report = fixtures().json(0, &format!("{command} --fed-by people"));
    assert!(rules(&report, "warning").contains(&"non-finite".into()));
    assert!(!fixtures().expect(1, THREE_FAULTS).stdout.contains("--fed-by"));
}

#[test]
fn people_are_spared_a_lost_byte_and_never_a_hang() {
    fixtures().expect(1, "test python:verdicts.py:float_bytes").says("error[wrong-value]");
    fixtures().expect(0, "test python:verdicts.py:float_bytes --fed-by people").says("near");
    let report = fixtures().json(1, "test python:faulty.py:unbounded_exponent --fed-by people");
    assert_eq!(rules(&report, "error"), ["hang"]);
}

#[test]
fn the_platform_sends_only_canonical_texts_also_when_fuzzing() {
    let handler = "python:verdicts.py:canonical_bytes";
    fixtures().expect(0, &format!("test {handler} --fed-by platform --strict"));
    fixtures()
        .expect(0, &format!("fuzz {handler} --fed-by platform --strict --runs 2000 --seed 1"));
    let report = fixtures().json(1, &format!("test {handler} --fed-by people"));
    assert_eq!(errors(&report), ["crash 1.5Gi"]);
    let report = fixtures().json(1, "test python:faulty.py:no_millibytes --fed-by platform");
    assert_eq!(errors(&report), ["refuses-valid 3060164198400m"]);
}

#[test]
fn who_feeds_a_handler_is_a_key_too() {
    let config = "[handlers.cpu]\ncall = 'python:faulty.py:lets_nan_through'\nfed-by = 'people'\n";
    let project = Project::with(&[("millicore.toml", config)]);
    project.copy("tests/fixtures/handlers/faulty.py", ".");
    project.expect(0, "test");
    project.expect(1, "test --fed-by anyone");
}

#[test]
fn no_cause_hides_another_and_the_grid_comes_first() {
    let found = errors(&fixtures().json(1, THREE_FAULTS));
    for input in ["134217728", "1.5Gi", "1Ti"] {
        assert!(found.contains(&format!("wrong-value {input}")), "{found:?}");
    }
    for format in ["text", "markdown"] {
        let ran =
            fixtures().expect(1, &format!("{THREE_FAULTS} --fed-by people --format {format}"));
        assert_snapshot(&format!("verdicts-{format}"), &ran.stdout);
    }
    let coloured = fixtures().run(&format!("env CLICOLOR_FORCE=1 millicore {THREE_FAULTS}")).stdout;
    assert!(coloured.contains("\u{1b}[31mWRONG") && coloured.contains("\u{1b}[32mok"));
}

#[test]
fn each_finding_has_its_tier_and_warnings_fold_unless_all_are_asked_for() {
    let command = "test python:faulty.py:lets_nan_through --returns cores";
    for (input, tier) in [("1k", "legal"), ("NaN", "invalid"), ("1e999", "extreme")] {
        let report = fixtures().json(1, &format!("{command} --strict --input {input}"));
        assert_eq!(report["findings"][0]["tier"], tier);
    }
    assert_eq!(fixtures().json(1, THREE_FAULTS)["findings"][0]["tier"], "everyday");
    assert!(!fixtures().expect(1, command).says("(see --all)").stdout.contains("warning["));
    fixtures().expect(1, &format!("{command} --all")).says("warning[accepts-invalid]");
}

#[test]
fn diff_passes_an_improvement_that_is_still_wrong_and_fails_its_revert() {
    let diff = |status, old, new| {
        let sides = format!("python:verdicts.py:{old} python:verdicts.py:{new}");
        fixtures().expect(status, &format!("diff {sides} --fed-by people"))
    };
    diff(0, "cut_fractions", "kept_fractions").says("still-wrong");
    diff(1, "kept_fractions", "cut_fractions").says("error[wrong-value]");
    diff(1, "kept_fractions", "worse_suffixes").says("error[wrong-value]");
    diff(1, "hub_bytes", "hub_bytes_cut").says("error[wrong-value]");
    diff(0, "hub_bytes", "hub_bytes_whole").says("that used to get a number are now refused");
}

#[test]
fn a_formatter_may_round_as_it_means_to() {
    let report = fixtures().json(0, "test python:verdicts.py:show_bytes --fed-by people");
    let inferred = &report["handlers"][0]["inferred"];
    assert_eq!([&inferred["given"], &inferred["round"]], [&json!("bytes"), &json!("shown")]);

    let test = |status, arguments: &str| {
        fixtures().expect(status, &format!("test python:verdicts.py:{arguments} --fed-by people"))
    };
    test(1, "show_bytes --writes human").says("right under --round shown");
    let mislabelled = "mislabelled --given bytes --writes kubernetes --round shown";
    test(1, mislabelled).says("error[wrong-value]");
    test(1, &format!("{mislabelled} --within 4%"));
    test(0, &format!("{mislabelled} --within 5%"));
    test(0, "write_millicores --given millicores --writes kubernetes");
    test(1, "write_millicores --given cores --writes kubernetes");
}

#[test]
fn the_help_names_a_command_that_prints_a_correct_handler() {
    fixtures().expect(1, THREE_FAULTS).says("`millicore recipe python`");
    let project = Project::new();
    project.write("copy.py", project.expect(0, "recipe python").stdout);
    project.expect(0, "test python:copy.py:memory_bytes --returns bytes --round ceil");
    for language in ["ansible", "jinja", "node", "go", "helm", "shell"] {
        project.expect(0, &format!("recipe {language}")).says("with no notice needed");
    }
    project.expect(2, "recipe cobol").says("python");
}

fn configured(name: &str) -> Project {
    let config = format!("[handlers.h]\ncall = 'python:verdicts.py:{name}'\n");
    let project = Project::with(&[("millicore.toml", &config)]);
    project.copy("tests/fixtures/handlers/verdicts.py", ".");
    project
}

#[test]
fn a_handler_keeps_the_reading_of_its_snapshot_until_that_no_longer_fits() {
    let project = configured("float_bytes");
    project.expect(0, "test --accept");
    project.edit("verdicts.py", "float(factor))", "float(factor) / 2**20)");
    project.expect(1, "test").says("--returns bytes").says("error[wrong-value]");
    project.expect(0, "test --accept").says("--returns MiB");
    project.expect(0, "test").says("--returns MiB");
}
