use serde_json::{Value, json};

use crate::project::Project;
use crate::repository::assert_snapshot;

#[test]
fn text_shows_values_and_underlines_faults() {
    let project = Project::new();
    let runs = [
        (1, "1.5Gi 250m 129e6 9Ei 1GB 512mi 1,5 1,024Mi '2 cores' NaN '\u{1b}[31m'"),
        (0, "--reads memory 512m 3060164198400m"),
        (0, "--reads cpu 100Mi"),
        (1, "--dialect ecs-task '.25 vCPU' '2 GB' '0.5 vCPU' 1Gi"),
        (1, "--dialect compose 1.5g 0.5 512Mi"),
        (1, "--dialect jvm 2G 1.5g 1000Mi"),
    ];
    let texts = runs
        .map(|(status, arguments)| project.expect(status, &format!("explain {arguments}")).stdout);
    assert_snapshot("explain", &texts.join("\n"));
}

#[test]
fn json_has_a_line_for_each_value() {
    let ran = Project::new().expect(1, "explain -1.5Gi Mi --format json");
    let lines: Vec<Value> =
        ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let valid =
        json!({"input": "-1.5Gi", "valid": true, "value": "-1610612736", "canonical": "-1536Mi"});
    let invalid = json!({"input": "Mi", "valid": false, "error": "no-digits", "message": "the number has no digits"});
    assert_eq!(lines, [valid, invalid]);
}
