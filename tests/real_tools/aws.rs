//! The ECS rules against botocore's validator and cfn-lint, before and after `--fix`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::judged_cases;
use crate::project::Project;

/// Prints the files that the validator refuses. It reads the service's model, and makes no client.
const VALIDATE: &str = r#"
import glob, json
from botocore.loaders import Loader
from botocore.model import ServiceModel
from botocore.validate import ParamValidator

model = ServiceModel(Loader().load_service_model("ecs", "service-2"))
for file in glob.glob("ecs/*.json"):
    payload = json.load(open(file))
    if "serviceName" not in payload:
        # As AWS's deploy action does.
        payload = json.load(open(file), object_hook=lambda it: {k: v for k, v in it.items() if v is not None})
        if payload.get("ephemeralStorage") == {}:
            del payload["ephemeralStorage"]
    operation = model.operation_model("CreateService" if "serviceName" in payload else "RegisterTaskDefinition")
    if ParamValidator().validate(payload, operation.input_shape).has_errors():
        print(file)
"#;

fn files_with(report: &Value, is_wanted: impl Fn(&Value) -> bool) -> BTreeSet<String> {
    let findings =
        report["findings"].as_array().unwrap().iter().filter(|finding| is_wanted(finding));
    findings.map(|finding| finding["file"].as_str().unwrap().to_owned()).collect()
}

#[test]
#[ignore = "needs botocore: run scripts/real-tools"]
fn wrong_types_are_exactly_what_botocore_refuses() {
    let project = Project::with(&[("validate.py", VALIDATE)]);
    project.copy("tests/fixtures/manifests/ecs", ".");
    project.copy("examples/payloads/task-definition.json", "ecs");
    // Python counts a boolean as an integer, and ECS does not.
    std::fs::remove_file(project.root.join("ecs/container-memory-bool.json")).unwrap();
    let places = [
        "/cpu",
        "/ephemeralStorage/sizeInGiB",
        "/containerDefinitions/0/memory",
        "/containerDefinitions/0/healthCheck/retries",
        "/containerDefinitions/0/portMappings/0/hostPort",
    ];
    let values = json!([128, "128", " 128", 128.0, 128.5, null, [128], ["128"], {}]);
    for (index, (place, value)) in places
        .iter()
        .flat_map(|place| values.as_array().unwrap().iter().map(move |value| (place, value)))
        .enumerate()
    {
        let container = json!({"name": "a", "memory": 64, "healthCheck": {"command": [], "retries": 1}, "portMappings": [{"hostPort": 1}]});
        let mut task = json!({"family": "a", "cpu": "256", "ephemeralStorage": {"sizeInGiB": 21}, "containerDefinitions": [container]});
        *task.pointer_mut(place).unwrap() = value.clone();
        project.write(&format!("ecs/generated-{index}.json"), task.to_string());
    }
    let counts = ["", "--fix"].map(|flags| {
        let ours = files_with(&project.json(1, &format!("lint ecs {flags}")), |finding| {
            finding["rule"] == "wrong-type"
        });
        assert_eq!(ours, project.must("python3 validate.py").lines().map(String::from).collect());
        ours.len()
    });
    assert!(counts[1] * 2 < counts[0], "{counts:?}");
}

#[test]
#[ignore = "needs cfn-lint: run scripts/real-tools"]
fn what_cfn_lint_refuses_is_an_error_before_and_after_a_fix() {
    let project = Project::new();
    project.copy("tests/fixtures/manifests/cfn", ".");
    project.copy("examples/payloads/service.yaml", "cfn");
    let [before, after] = ["", "--fix"].map(|flags| {
        let ours = files_with(&project.json(1, &format!("lint cfn {flags}")), |finding| {
            finding["severity"] == "error"
        });
        let matches: Vec<Value> =
            serde_json::from_str(&project.run("sh -c 'cfn-lint --format json cfn/*'").stdout)
                .unwrap();
        let errors = matches.iter().filter(|found| found["Level"] == "Error");
        let theirs: BTreeSet<_> =
            errors.map(|found| found["Filename"].as_str().unwrap().to_owned()).collect();
        assert!(theirs.is_subset(&ours), "{:?}", theirs.difference(&ours));
        theirs
    });
    let repaired =
        ["cfn/service-lb-name-list.json", "cfn/service.yaml", "cfn/task-memory-k8s-suffix.yaml"];
    assert_eq!(Vec::from_iter(before.difference(&after)), repaired);
}

#[test]
#[ignore = "needs cfn-lint: run scripts/real-tools"]
fn the_recorded_cases_have_cfn_lints_verdict() {
    let project = Project::new();
    let cases = judged_cases::write(&project, "cloudformation.txt", "template.yaml");
    let ran = project.run("sh -c 'cfn-lint --format json cases/*/*'");
    let matches: Vec<Value> = serde_json::from_str(&ran.stdout).unwrap();
    judged_cases::assert_all(&cases, |case| {
        let file = format!("{}/template.yaml", case.folder);
        let error = matches.iter().find(|it| it["Filename"] == file && it["Level"] == "Error");
        (error.is_some() != case.is_refused)
            .then(|| format!("{:?}", error.map(|it| &it["Message"])))
    });
}
