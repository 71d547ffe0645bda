//! The `compose` dialect and the Compose rules, against docker-compose.

use millicore::{Dialect, ErrorKind, Resource};
use serde_json::{Value, json};

use crate::project::{Project, errors};
use crate::{generated_texts, judged_cases, random};

fn config(project: &Project, services: &Value) -> Option<Value> {
    project.write("compose.yaml", json!({"name": "test", "services": services}).to_string());
    serde_json::from_str(&project.run("docker-compose config --format json").stdout).ok()
}

#[test]
#[ignore = "needs docker-compose: run scripts/real-tools"]
fn generated_sizes_agree() {
    let project = Project::new();
    let parsed = generated_texts(3000)
        .into_iter()
        .map(|text| (Dialect::Compose.parse(&text, Resource::Memory), text));
    let (valid, invalid): (Vec<_>, Vec<_>) = parsed.partition(|(result, _)| result.is_ok());
    let service = |text: &str| json!({"image": "a", "mem_limit": text});
    let services =
        valid.iter().enumerate().map(|(index, (_, text))| (format!("s{index}"), service(text)));
    let read = config(&project, &services.collect()).expect("Compose accepts what we accept");
    for (index, (value, text)) in valid.iter().enumerate() {
        let theirs = read["services"][format!("s{index}")]["mem_limit"].as_str().unwrap_or("0");
        assert_eq!(value.as_ref().unwrap().to_plain_string(), theirs, "{text:?}");
    }
    let is_accident =
        |kind| matches!(kind, ErrorKind::OutOfRange | ErrorKind::GoSpelling | ErrorKind::NonFinite);
    for (_, text) in invalid
        .iter()
        .filter(|(result, _)| !is_accident(result.as_ref().unwrap_err().kind()))
        .take(60)
    {
        assert_eq!(config(&project, &json!({"s": service(text)})), None, "{text:?}");
    }
}

#[test]
#[ignore = "needs docker-compose: run scripts/real-tools"]
fn lint_errors_are_exactly_the_files_that_compose_refuses() {
    let (project, mut random) = (Project::new(), random());
    let sizes =
        json!(["1g", "1024m", "512m", "1g", "1Gi", 1073741824, 1.5, "-1g", -1, null, ["1g"]]);
    let counts = json!([1, "1", 2, 1, 0.5, "500m", -1, true]);
    let fields = [
        ("mem_limit", &sizes),
        ("mem_reservation", &sizes),
        ("shm_size", &sizes),
        ("cpus", &counts),
        ("pids_limit", &counts),
        ("cpu_shares", &counts),
        ("cpu_count", &counts),
        ("deploy.resources.limits.memory", &sizes),
        ("deploy.resources.limits.cpus", &counts),
        ("deploy.resources.reservations.memory", &sizes),
    ];
    for _ in 0..150 {
        let mut service = json!({"image": "a"});
        for (path, values) in random.choose_multiple(fields, 2) {
            *path.split('.').fold(&mut service, |inner, key| &mut inner[key]) =
                random.choice(values.as_array().unwrap()).unwrap().clone();
        }
        let is_refused = config(&project, &json!({"s": service})).is_none();
        let report =
            serde_json::from_str(&project.run("millicore lint --format json").stdout).unwrap();
        assert_eq!(!errors(&report).is_empty(), is_refused, "{service}");
    }
}

#[test]
#[ignore = "needs docker-compose: run scripts/real-tools"]
fn the_recorded_cases_have_composes_verdict() {
    let project = Project::new();
    judged_cases::assert_all(
        &judged_cases::write(&project, "compose.txt", "compose.yaml"),
        |case| {
            let ran = project.inside(&case.folder).run("docker-compose config");
            ((ran.status != Some(0)) != case.is_refused).then_some(ran.stderr)
        },
    );
}
