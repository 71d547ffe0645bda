//! A team's workflow: `init`, snapshots and `diff --base`.

use crate::project::{Project, errors};

const SNAPSHOT: &str = ".millicore/snapshots/whole_cores.md";

fn adopted() -> Project {
    let project = Project::new();
    project.copy("examples/cpu_filter/original.py", "limits.py");
    project.expect(0, "init python:limits.py:whole_cores");
    project.expect(1, "test");
    project.expect(0, "test --accept");
    project.commit();
    project
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_team_adopts_its_faults_and_then_fixes_them() {
    let project = adopted();
    project.inside("deep/inside").expect(0, "test").says("no change from the snapshot");

    project.copy("examples/cpu_filter/decimal_fix.py", "limits.py");
    project.expect(1, "test").says("error[hang]").says("error[snapshot-mismatch]").says("Snapshot");
    assert_eq!(
        errors(&project.json(1, "diff --base HEAD")),
        ["hang 1e999999999", "crash 1e999999999m"]
    );

    project.copy("examples/cpu_filter/bounded_fix.py", "limits.py");
    project.expect(0, "diff --base HEAD");
    project.expect(1, "test").says("--accept");
    assert_eq!(project.must("git status --porcelain"), " M limits.py\n");
    project.expect(0, "test --accept");
    project.expect(0, "test whole_cores");
}

#[test]
fn a_snapshot_with_a_hang_matches_again() {
    let project = adopted();
    project.copy("examples/cpu_filter/decimal_fix.py", "limits.py");
    project.expect(0, "test --accept");
    assert!(project.read(SNAPSHOT).contains("| `\"1e999999999\"` | `over-budget` | error |"));
    project.expect(0, "test");
}

#[test]
fn every_kind_of_answer_reads_back_from_a_snapshot() {
    let source = "import decimal, os, zlib\n\
        ANSWERS = ['a|b`\\n\\\\u007c\u{e9}', 1.0, 1e300, decimal.Decimal(2), None, True, ['|', 1.5], {}, 10**5000, float('-inf'), 'raises X', '']\n\
        def f(text):\n    if text == '8': os._exit(1)\n    return ANSWERS[zlib.crc32(text.encode()) % 13]\n";
    let project = Project::with(&[("h.py", source)]);
    project.expect(0, "init python:h.py:f --returns cores");
    project.expect(0, "test --accept");
    project.expect(0, "test").says("no change from the snapshot");
}

#[test]
fn snapshots_survive_windows() {
    let project = adopted();
    let text = project.read(SNAPSHOT);
    project.write(SNAPSHOT, format!("\u{feff}{}", text.replace('\n', "\r\n")));
    project.expect(0, "test");
}

#[test]
fn newer_and_damaged_files_are_refused_by_name() {
    let project = adopted();
    let corpus = ".millicore/corpus/whole_cores.jsonl";
    project.write(corpus, "{\"millicore\":\"corpus\",\"version\":1}\n");
    for (file, old, new) in [
        (SNAPSHOT, "version 1", "version 7"),
        (corpus, ":1", ":7"),
        ("millicore.toml", "version = 1", "version = 7\nnew = 1"),
    ] {
        project.edit(file, old, new);
        for command in ["test", "test --accept"] {
            project.expect(2, command).says(file).says("format version 7");
        }
        project.edit(file, new, old);
    }
    project.edit(SNAPSHOT, "| `\"6\"` | `6` |", "| `\"6` |");
    project.expect(2, "test").says("this row is damaged");
    project.expect(0, "test --accept");
}

#[test]
fn a_run_that_is_killed_while_it_writes_leaves_the_old_snapshot_whole() {
    let project = adopted();
    let old = project.read(SNAPSHOT);
    let inputs: String = (0..10_000).map(|n| format!("\"{n}m\"\n")).collect();
    project.write(".millicore/corpus/whole_cores.jsonl", inputs);
    // The limit is far above any driver's size and below the new snapshot's, in either unit.
    let ran = project.run("sh -c 'ulimit -c 0; ulimit -f 128; exec millicore test --accept'");
    assert_ne!(ran.status, Some(0));
    assert_eq!(project.read(SNAPSHOT), old);
    project.expect(0, "test --accept");
    assert!(project.read(SNAPSHOT).len() > 128 * 1024);
}

#[test]
fn base_follows_a_handler_that_moved_and_excuses_a_new_one() {
    let project = adopted();
    project.must("git mv limits.py cpu.py");
    project.edit("millicore.toml", "limits.py", "cpu.py");
    project.copy("examples/cpu_filter/bounded_fix.py", "new.py");
    project.expect(0, "init python:new.py:whole_cores --name new");
    project.expect(0, "diff --base HEAD").says("new did not exist at HEAD").says("same");
    project.expect(2, "diff new --base HEAD").says("new did not exist at HEAD");
}

#[test]
fn a_revision_that_is_not_there_gets_a_plain_message() {
    let project = adopted();
    project.expect(2, "diff --base nowhere").says("does not know the revision `nowhere`");
    project.must("git commit -q --allow-empty -m second");
    project.must(&format!("git clone -q --depth 1 'file://{}' shallow", project.root.display()));
    project
        .inside("shallow")
        .expect(2, "diff --base HEAD~1")
        .says("shallow clone")
        .says("fetch-depth");
    Project::new().expect(2, "diff python:h.py:f --base HEAD").says("needs a git repository");
}

#[test]
fn the_repository_gates_its_own_examples() {
    Project::in_repository("examples")
        .expect(0, "test --strict")
        .says("no change from the snapshot");
}
