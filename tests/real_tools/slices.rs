//! Slices in the languages that need a runtime of their own.

use crate::project::Project;
use crate::scanned::{assert_names_tell_verdicts, assert_replays};

fn assert_judged(files: &[&str], count: usize) {
    let project = Project::new();
    files.iter().for_each(|file| project.copy(&format!("tests/fixtures/slices/{file}"), "."));
    let report = project.json(1, "scan");
    assert_names_tell_verdicts(&report, count);
    assert_replays(&project, &report);
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn components_have_slices_in_their_scripts_and_their_markup() {
    assert_judged(&["Pods.vue", "CardWrongly.svelte"], 5);
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn go_is_judged_around_its_quantities() {
    assert_judged(&["go.mod", "pods.go", "quantities.go"], 11);
}

#[test]
#[ignore = "needs a JDK: run scripts/real-tools"]
fn java_and_rust_have_slices() {
    assert_judged(&["Nodes.java", "nodes.rs"], 4);
}

#[test]
#[ignore = "needs Helm: run scripts/real-tools"]
fn a_chart_has_slices_and_its_helpers_are_called_as_it_calls_them() {
    assert_judged(&["chart"], 3);
}
