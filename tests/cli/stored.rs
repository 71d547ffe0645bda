//! What earlier releases stored still opens. Those releases wrote the files in `fixtures/formats`.

use crate::project::{Project, errors};

fn stored(folder: &str) -> Project {
    let project = Project::new();
    project.copy(&format!("tests/fixtures/formats/{folder}/."), ".");
    project
}

#[test]
fn files_of_format_version_1_still_open() {
    let report = stored("version-1").json(1, "test");
    assert_eq!(errors(&report), ["refuses-valid 7.125"]);
    assert_eq!(report["findings"].as_array().unwrap().len(), 1);
}

/// That release read this handler as a faulty one of Kubernetes', and wrote no reading down.
#[test]
fn a_snapshot_that_names_no_reading_keeps_the_one_that_its_verdicts_show() {
    let project = stored("no-reading");
    project.expect(0, "test --strict").says("630 calls").says("362 known wrong answers");
    project.edit("handler.py", "1024 **", "1000 **");
    project.expect(1, "test").says("error[snapshot-mismatch]");
}

#[test]
fn snapshots_with_an_edition_a_reading_and_pairs_still_open() {
    let project = stored("edition-2");
    project.expect(0, "test hub_bytes --strict").says("--dialect own").says("389 calls");
    project.expect(0, "test compare --strict").says("16 calls").says("9 known wrong answers");
    project.edit("handler.py", "(first) - hub_bytes(second)", "(second) - hub_bytes(first)");
    project.expect(1, "test compare").says("error[snapshot-mismatch]");
}
