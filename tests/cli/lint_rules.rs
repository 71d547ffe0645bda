//! The rules, on files with recorded verdicts and on small cases.

use std::fs;

use serde_json::{Value, json};

use crate::judged_cases;
use crate::project::{Project, errors, of_severity};
use crate::repository::{json_lines, path};

#[test]
fn recorded_verdicts_hold() {
    let report =
        Project::in_repository("tests/fixtures/manifests").json(1, "lint k8s ecs cfn compose");
    let verdicts = json_lines("tests/fixtures/manifests/verdicts.jsonl");
    assert_eq!((verdicts.len(), &report["checked"]), (120, &json!(120)));
    for row in verdicts {
        let all = report["findings"].as_array().unwrap();
        let findings: Vec<_> =
            all.iter().filter(|finding| finding["file"] == row["file"]).collect();
        let has_error = findings.iter().any(|finding| finding["severity"] == "error");
        assert!(has_error || row["verdict"] != "reject", "{row}");
        assert!(
            findings.iter().any(|finding| finding["path"] == row["path"]) || row["fault"] == false,
            "{row}"
        );
        assert!(!has_error || row["fault"] == true, "{row}");
        assert!(findings.is_empty() || !row["file"].as_str().unwrap().contains("valid"), "{row}");
    }
}

#[test]
fn every_quantity_field_of_the_schema_is_checked() {
    let listing =
        fs::read_to_string(path("tests/fixtures/manifests/kubernetes-fields.txt")).unwrap();
    let fields = listing
        .lines()
        .filter_map(|line| <[&str; 3]>::try_from(line.split(' ').collect::<Vec<_>>()).ok());
    let objects = fields.filter(|[version, ..]| *version != "#").map(|[version, kind, field]| {
        let mut object =
            field.rsplit('.').fold(json!("1GB"), |inner, step| match step.strip_suffix("[]") {
                Some(key) => json!({key: [inner]}),
                None => json!({step.replace('*', "memory"): inner}),
            });
        (object["apiVersion"], object["kind"]) = (json!(version), json!(kind));
        object
    });
    let project = Project::with(&[("all.json", &Value::from_iter(objects).to_string())]);
    let found = errors(&project.json(1, "lint all.json"));
    assert_eq!(found.iter().filter(|error| error.starts_with("invalid-quantity")).count(), 220);
}

/// Each document of the file says what must be found in it, in `# expect:` comments.
#[test]
fn cases_find_what_they_expect() {
    let project = Project::new();
    let text = fs::read_to_string(path("tests/fixtures/lint-cases.yaml")).unwrap();
    for case in text.split("\n---\n") {
        project.write("case.yaml", case);
        let report: Value = serde_json::from_str(
            &project.run("millicore lint case.yaml --format json --allow-empty").stdout,
        )
        .unwrap();
        let described = |severity| {
            of_severity(&report, severity)
                .into_iter()
                .map(move |finding| format!("{severity} {}", finding.trim_end()))
        };
        let mut found: Vec<_> = described("error").chain(described("warning")).collect();
        let mut expected: Vec<_> =
            case.lines().filter_map(|line| line.strip_prefix("# expect: ")).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{case}");
    }
}

#[test]
fn rules_are_switched_by_the_configuration_and_by_comments() {
    let values = "resources:\n  limits:\n    cpu: 0.5\n    memory: 512\n";
    let project = Project::with(&[("values.yaml", values)]);
    let warnings = || of_severity(&project.json(0, "lint"), "warning");
    assert_eq!(warnings(), ["missing-unit resources.limits.memory"]);
    project.expect(1, "lint --strict");
    for (comment, count) in
        [("ignore", 0), ("ignore[octal, missing-unit]", 0), ("ignore[octal]", 1)]
    {
        project.write("values.yaml", values.replace("512", &format!("512 # millicore: {comment}")));
        assert_eq!(warnings().len(), count, "{comment}");
    }
    project.write(
        "millicore.toml",
        "[lint]\ndisable = [\"missing-unit\"]\nenable = [\"non-canonical\"]",
    );
    assert_eq!(warnings(), ["non-canonical resources.limits.cpu"]);
}

/// The tests with real tools hold the same cases to those.
#[test]
fn cases_with_a_real_tools_verdict_find_what_they_expect() {
    for (fixture, file) in [
        ("compose.txt", "compose.yaml"),
        ("kubernetes.txt", "object.yaml"),
        ("cloudformation.txt", "template.yaml"),
        ("nomad.txt", "job.nomad"),
        ("java.txt", "pod.yaml"),
    ] {
        let project = Project::new();
        let cases = judged_cases::write(&project, fixture, file);
        let report = project.json(1, "lint");
        judged_cases::assert_all(&cases, |case| {
            let is_its = |it: &&Value| {
                it["file"].as_str().unwrap().starts_with(&format!("{}/", case.folder))
            };
            let found: Vec<_> =
                report["findings"].as_array().unwrap().iter().filter(is_its).collect();
            let named = found
                .iter()
                .map(|it| format!("{} {}", it["severity"], it["rule"]).replace('"', ""));
            named.ne(case.findings.iter().cloned()).then(|| format!("found {found:#?}"))
        });
    }
}

#[test]
fn a_conflict_is_shown_where_it_was_brought_in_whichever_file_is_named() {
    let project = Project::with(&[
        ("compose.yaml", "services: {a: {image: a, mem_limit: 1g}}"),
        ("compose.override.yml", "services:\n  a: {deploy: {resources: {limits: {memory: 2g}}}}"),
    ]);
    for paths in ["compose.yaml", "compose.override.yml", "."] {
        let ran = project.expect(1, &format!("lint {paths}"));
        ran.says("compose.override.yml:2:45").says("in: service a").says("1 error");
    }
}

#[test]
fn a_charts_values_are_not_taken_for_compose() {
    let values = "deploy: {resources: {limits: {memory: 1GB}}}\n\
        services: {a: {deploy: {resources: {requests: {memory: 1Gi}}}}}";
    let project = Project::with(&[("values.yaml", values)]);
    assert_eq!(
        errors(&project.json(1, "lint")),
        ["invalid-quantity deploy.resources.limits.memory"]
    );
}
