//! A green gate for a repository that has old faults: `scan --accept` and `[scan] exclude`.

use crate::project::Project;
use crate::scanned::{lowered, verdicts};

const CAST: &str = include_str!("../fixtures/repair/python/cast.py");
const CLUSTER: (&str, &str) = ("cluster.py", "import kubernetes\n");

#[test]
fn old_faults_pass_and_can_be_audited_and_a_new_one_fails() {
    let silenced = CAST.replace("(text):", "(text):  # millicore: ignore[refuses-valid]");
    let project = Project::with(&[("cpu.py", CAST), ("quiet.py", &silenced), CLUSTER]);
    project.expect(0, "scan --accept");
    let report = project.json(0, "scan");
    let reasons = lowered(&report);
    for reason in ["accepted", "silenced"] {
        let count = reasons.iter().filter(|it| it.starts_with(reason)).count();
        assert!(count > 0 && report[reason] == count, "{reason}: {reasons:?}");
    }
    project.edit("cpu.py", "1000", "100");
    project.expect(1, "scan").says("error[wrong-value]");
}

#[test]
fn no_snapshot_is_written_through_a_link_that_leads_out() {
    let outer = Project::with(&[("outside/keep", "")]);
    let project = outer.inside("repository");
    project.write("cpu.py", CAST);
    project.must("ln -s ../outside .millicore");
    project.commit();
    project.expect(2, "scan --accept").says("leads out of the repository");
    assert_eq!(outer.must("ls -A outside"), "keep\n");
}

#[test]
fn the_configuration_leaves_paths_out() {
    let project = Project::with(&[("cpu.py", CAST), ("legacy/cpu.py", CAST)]);
    project.write("millicore.toml", "[scan]\nexclude = ['legacy/']\n");
    assert_eq!(verdicts(&project.json(0, "scan --list")), ["cpu_millicores candidate"]);
    project.inside("legacy").expect(2, "scan --list").says("`[scan] exclude`");
    project.edit("millicore.toml", "exclude", "excludes");
    project.expect(2, "scan").says("excludes");
}
