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
    project.expect(0, "test --strict").says("362 known wrong answers");
    project.edit("handler.py", "1024 **", "1000 **");
    project.expect(1, "test").says("error[snapshot-mismatch]");
}

#[test]
fn snapshots_with_an_edition_a_reading_and_pairs_still_open() {
    let project = stored("edition-2");
    project
        .expect(0, "test hub_bytes --strict")
        .says("--dialect own")
        .says("no change from the snapshot");
    project.expect(0, "test compare --strict").says("16 calls").says("9 known wrong answers");
    project.edit("handler.py", "(first) - hub_bytes(second)", "(second) - hub_bytes(first)");
    project.expect(1, "test compare").says("error[snapshot-mismatch]");
}

/// That release made only a warning of `1Pi` giving 1.
#[test]
fn a_snapshot_that_has_a_warning_for_a_number_that_is_far_off_still_passes() {
    let project = stored("far-off");
    project.expect(0, "test --strict");
    project
        .expect(1, "test python:handler.py:memory --returns bytes --round ceil")
        .says("\"1Pi\" gives 1;");
    // A snapshot of today's has no such excuse.
    project.edit(".millicore/snapshots/memory.md", "edition 2", "edition 3");
    project.expect(1, "test").says("\"1Pi\" gives 1;");
}

#[test]
fn earlier_calls_and_seeds_still_open() {
    let project = stored("earlier-calls");
    project.expect(0, "test --strict").says("no change from the snapshot");
    let coverage = &project.json(0, "fuzz --runs 6")["handlers"][0]["coverage"];
    assert_eq!(coverage["reached"], coverage["total"]);
    project.must("rm -r .millicore/snapshots");
    project.expect(1, "test").says("\"222.02\", after \"222.2\", gives 222200");
}
