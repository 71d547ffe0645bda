//! `scan --base` fails on what a change brought in, and on nothing else.

use crate::project::{Project, errors};
use crate::scan::FAULTY;

fn committed() -> Project {
    let project = Project::with(&[("h.py", FAULTY)]);
    project.commit();
    project
}

#[test]
fn an_old_fault_passes_even_when_its_handler_moves() {
    let project = committed();
    project.expect(0, "scan --base HEAD").says("unchanged");
    project.must("rm h.py");
    project.write("lib/limits.py", FAULTY.replace("cpu_millis", "parse_cpu"));
    project.expect(0, "scan --base HEAD").says("unchanged");
}

#[test]
fn a_fix_shows_its_table() {
    let project = committed();
    project.edit("h.py", "int(text) * 1000", "round(float(text) * 1000)");
    project.expect(0, "scan --base HEAD").says("Before After").says("fixed");
}

#[test]
fn a_regression_fails_even_if_the_handler_no_longer_looks_like_one() {
    let project = committed();
    project.edit("h.py", "* 1000", "* 1024");
    assert!(errors(&project.json(1, "scan --base HEAD"))[0].starts_with("wrong-value"));
    project.write("h.py", "def cpu_millis(text):\n    return 7\n");
    project.expect(1, "scan --base HEAD");
}

#[test]
fn a_new_faulty_handler_fails() {
    let project = committed();
    project.write("new.py", FAULTY);
    let report = project.json(1, "scan --base HEAD");
    assert_eq!(errors(&report), ["refuses-valid 1.5"]);
    assert!(report["findings"].as_array().unwrap().iter().all(|it| it["file"] == "new.py"));
}

#[test]
fn a_handler_that_can_no_longer_be_run_is_named() {
    let project = committed();
    project.edit("h.py", "int(text) * 1000", "eval(text) * 1000");
    project
        .expect(0, "scan --base HEAD")
        .says("it ran at HEAD, and now it reaches eval")
        .says("not checked");
}

#[test]
fn an_unknown_revision_cannot_pass() {
    committed().expect(2, "scan --base absent").says("absent");
}
