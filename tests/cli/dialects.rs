//! Dialects that are declared in `millicore.toml`, and a handler's own.

use crate::project::{Project, errors};
use crate::repository::assert_snapshot;

const HUB: &str = r#"[dialects.hub]
suffixes = { "" = "1", K = "1Ki", M = "1Mi", G = "1Gi", T = "1Ti" }
"#;

fn with_handlers(config: &str) -> Project {
    let project = Project::with(&[("millicore.toml", config)]);
    project.copy("tests/fixtures/handlers/verdicts.py", ".");
    project
}

#[test]
fn a_declared_dialect_is_tested_fuzzed_and_inferred() {
    let project = with_handlers(HUB);
    for command in ["test", "fuzz --runs 2000 --seed 1"] {
        let flags = "--dialect hub --returns bytes";
        project.expect(0, &format!("{command} python:verdicts.py:hub_bytes {flags}"));
        project.expect(1, &format!("{command} python:verdicts.py:hub_bytes_cut {flags}"));
    }
    let report = project.json(1, "test python:verdicts.py:hub_bytes_whole --dialect hub");
    assert_eq!(errors(&report), ["refuses-valid 1.5M"]);
    let report = project.json(0, "test python:verdicts.py:hub_bytes");
    assert_eq!(report["handlers"][0]["inferred"]["dialect"], "hub");
    project.append("millicore.toml", "fractions = false\n");
    project.expect(0, "test python:verdicts.py:hub_bytes_whole --dialect hub");
}

#[test]
fn a_handlers_own_spelling_need_only_be_consistent() {
    let project = with_handlers("");
    let test = |status, name| project.json(status, &format!("test python:verdicts.py:{name}"));
    assert_eq!(test(0, "hub_bytes")["handlers"][0]["inferred"]["dialect"], "own");
    test(0, "hub_bytes_whole");
    assert_eq!(errors(&test(1, "hub_bytes_cut")), ["wrong-value 1.5M"]);
    assert_eq!(errors(&test(1, "hub_bytes_out_of_order")), ["wrong-value 2T"]);
}

#[test]
fn explain_takes_every_dialect_and_obeys_its_switches() {
    let loose = "[dialects.loose]\nsuffixes = { kb = '1Ki', Cores = 1 }\nignore-case = true\n\
                 space = true\nfractions = false\n";
    let project = Project::with(&[("millicore.toml", &format!("{HUB}{loose}"))]);
    let runs = [
        ("hub", "1.5G 512 1g '1 G' 1Gi"),
        ("loose", "'2 KB' 2cores 1.5kb 2"),
        ("own", "1.5G 2MiB 1Q"),
    ];
    for (dialect, values) in runs {
        let ran = project.expect(1, &format!("explain --dialect {dialect} {values}"));
        assert_snapshot(&format!("explain-{dialect}"), &ran.stdout);
    }
    project.expect(2, "explain --dialect hbu 1").says("own, hub, loose");
}

#[test]
fn a_bad_table_gets_a_message_that_names_its_key() {
    let rows = [
        ("[dialects.hub]", "`dialects.hub` has no `suffixes`"),
        ("dialects.hub = 1", "`dialects.hub` must be a table"),
        ("[dialects.jvm]\nsuffixes = { K = '1' }", "a built-in dialect has that name"),
        ("[dialects.hub]\nsuffixes = {}", "`dialects.hub.suffixes` must be a table"),
        ("[dialects.hub]\nsuffixes = { K = '1KB' }", "`dialects.hub.suffixes` cannot have \"K\""),
        ("[dialects.hub]\nsuffixes = { K = '0' }", "above zero"),
        ("[dialects.hub]\nsuffixes = { K2 = '1' }", "only letters"),
        ("[dialects.hub]\nignore-case = true\nsuffixes = { m = '1m', M = '1M' }", "it is also `m`"),
        ("[dialects.hub]\nspace = 'yes'", "`dialects.hub.space` must be true or false"),
        ("[dialects.hub]\nfraction = true", "`fractions`"),
    ];
    for (config, words) in rows {
        let project = Project::with(&[("millicore.toml", config)]);
        project.expect(2, "explain --dialect hub 1").says(words).says("millicore.toml:");
    }
}
