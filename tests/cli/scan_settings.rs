//! `scan` and `millicore.toml`: which file counts, and what `--write` does to it.

use crate::project::{Project, errors};
use crate::scan::{FAULTY, IN_DOUBT};
use crate::scanned::verdicts;

const PICKY: &str = "def memory_mib(text):
    if text[-2:] not in ('Mi', 'Gi'): raise ValueError('write Mi or Gi')
    return float(text[:-2]) * {'Mi': 1, 'Gi': 1024}[text[-2:]]
";

#[test]
fn written_handlers_can_be_tested_and_keep_their_contracts() {
    let project = Project::new();
    project.copy("examples/quota/limits.py", ".");
    project.write("millicore.toml", "# mine\n[handlers.mine]\ncall = 'python:limits.py:cpu_millis'\nreturns = 'millicores'\nonly = '[0-9]+m?'\n");
    let report = project.json(1, "scan --write");
    assert_eq!(verdicts(&report), ["cpu_millis ok", "memory_bytes faulty", "format_bytes ok"]);
    let written = project.read("millicore.toml");
    assert!(written.starts_with("# mine\n") && written.matches("[handlers.").count() == 3);
    assert_eq!(errors(&project.json(1, "test memory_bytes format_bytes")), ["wrong-value 1.5Gi"]);
    project.expect(1, "scan --write").says("no handler to add");
    assert_eq!(project.read("millicore.toml"), written);
}

#[test]
fn writing_changes_no_verdict_until_its_excuse_is_deleted() {
    for (source, key) in [(PICKY, "lenient ="), (IN_DOUBT, "doubt =")] {
        let project = Project::with(&[("h.py", source)]);
        project.expect(0, "scan --write");
        project.expect(0, "scan");
        project.edit("millicore.toml", key, "#");
        project.expect(1, "scan");
    }
}

#[test]
fn an_entry_follows_its_handler_and_is_commented_out_once_that_has_gone() {
    let project = Project::with(&[("a.py", FAULTY), ("b.py", PICKY)]);
    project.expect(1, "scan --write");
    project.expect(0, "test --accept");
    project.write("millicore.toml", project.read("millicore.toml").replace('\n', "\r\n"));
    project.must("mv a.py c.py");
    project.write("b.py", "");
    project
        .expect(1, "scan --write")
        .says("followed")
        .says("commented out in millicore.toml: memory_mib");
    project.expect(0, "test").says("no change from the snapshot");
    assert!(project.read("millicore.toml").contains("\r\n# call = \"python:b.py:memory_mib\"\r\n"));
}

#[test]
fn an_entry_of_the_users_own_is_never_commented_out() {
    let entries = "[handlers.built]\ncall = 'node:dist/h.js:f'\n[handlers.old]\ncall = 'python:old.py:f'\nextract = true\n";
    let project = Project::with(&[("h.py", FAULTY), ("millicore.toml", entries)]);
    project.expect(1, "scan --write").says("gone, and still in millicore.toml: old;");
    assert!(project.read("millicore.toml").starts_with(entries));
}

#[test]
fn a_folders_own_file_counts_wherever_the_scan_starts() {
    let entry = "[handlers.cpu]\ncall = 'python:h.py:cpu_millis'\nreturns = 'millicores'\nonly = '[0-9]{1,5}m?'\n";
    let project = Project::with(&[
        ("billing/h.py", FAULTY),
        ("billing/millicore.toml", entry),
        ("web/a.py", ""),
    ]);
    project.expect(0, "scan");
    project.inside("billing").expect(0, "scan");
    project.commit();
    project.inside("web").expect(0, "scan ../billing");
    project.must("rm billing/millicore.toml");
    project.expect(1, "scan");
}

#[test]
fn a_stored_pattern_that_looks_behind_still_finds_its_answer() {
    let entry = r"[handlers.heap]
call = 'python:h.py:heap'
returns = 'millicores'
pick = '(?<=Xmx)\d+'";
    let project = Project::with(&[
        ("h.py", "def heap(x): return f'-Xms1 -Xmx{x}000'"),
        ("millicore.toml", entry),
    ]);
    project.expect(0, "test --input 2");
    project.expect(2, r"test --input 2 --pick '(?<=Xmx)\d+'").says("look-around");
}

#[test]
fn a_broken_inner_configuration_cannot_pass_and_costs_no_other_result() {
    let project = Project::with(&[
        ("h.py", FAULTY),
        ("ex/h.py", FAULTY),
        ("ex/millicore.toml", "version = 9"),
    ]);
    let report = project.json(2, "scan");
    assert!(report["errors"][0].to_string().contains("ex/millicore.toml"));
    assert_eq!(report["findings"][0]["rule"], "refuses-valid");
}
