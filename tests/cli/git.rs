//! Git says which files are ignored, and where a change begins.

use crate::project::{Project, SOUND, entry};
use crate::scan::FAULTY;

const FAULTY_VALUES: &str = "resources: {limits: {memory: 1GB}}\n";
const SOUND_VALUES: &str = "resources: {limits: {memory: 1Gi}}\n";

fn with_faults_in_lib() -> (Project, Project) {
    let around = Project::new();
    let project = around.inside("repository");
    for (name, text) in [
        ("a.py", ""),
        ("values.yaml", SOUND_VALUES),
        ("lib/h.py", FAULTY),
        ("lib/values.yaml", FAULTY_VALUES),
    ] {
        project.write(name, text);
    }
    (around, project)
}

#[track_caller]
fn expect_both(project: &Project, status: i32, arguments: &str) {
    project.expect(status, &format!("scan {arguments}"));
    project.expect(status, &format!("lint {arguments}"));
}

#[test]
fn a_gitignore_above_the_repository_hides_nothing() {
    let (around, project) = with_faults_in_lib();
    around.write(".gitignore", "lib/\n");
    expect_both(&project, 1, "");
    project.must("git init -q");
    expect_both(&project, 1, "");
}

#[test]
fn a_tracked_file_is_checked_whatever_matches_it_and_an_ignored_one_only_if_named() {
    let (_around, project) = with_faults_in_lib();
    project.write(".gitignore", "lib/\n");
    project.commit();
    expect_both(&project, 0, "");
    expect_both(&project, 1, "lib");
    project.must("git add -f lib");
    expect_both(&project, 1, "");
    project.commit();
    project.append("lib/h.py", "def other(): pass\n");
    expect_both(&project, 0, "--base HEAD");
}

#[test]
fn each_of_many_checkouts_has_its_own_say() {
    let (around, project) = with_faults_in_lib();
    project.commit();
    project.write(".gitignore", "lib/\n");
    project.write("ignored/a.py", "");
    expect_both(&around, 1, "");
    project.must("git rm -q -r --cached lib");
    expect_both(&around, 0, "");
}

#[test]
fn where_git_cannot_say_nothing_is_left_out() {
    let (_around, project) = with_faults_in_lib();
    project.commit();
    project.write(".gitignore", "lib/\n");
    let ran = project.run(&format!("env PATH=/absent '{}' lint", env!("CARGO_BIN_EXE_millicore")));
    assert_eq!(ran.says("since `git` is not installed").status, Some(1));
    project.write(".git/index", "damaged");
    expect_both(&project, 1, "");
}

#[test]
fn a_submodule_is_checked_even_without_its_own_git_folder() {
    let (_around, project) = with_faults_in_lib();
    project.inside("lib").commit();
    project.commit();
    project.must("rm -rf lib/.git");
    expect_both(&project, 1, "");
}

#[test]
fn another_repository_is_not_compared_with_this_ones_revision() {
    let (around, project) = with_faults_in_lib();
    project.commit();
    let here = around.inside("here");
    here.write("a.py", "");
    here.commit();
    expect_both(&here, 2, "../repository --base HEAD");
}

#[test]
fn an_entry_outside_a_sparse_checkout_has_not_gone() {
    let project = Project::with(&[("a/h.py", FAULTY), ("b/h.py", FAULTY)]);
    project.expect(1, "scan --write");
    project.commit();
    project.must("git sparse-checkout set a");
    project.expect(1, "scan --write");
    assert_eq!(project.must("git status --short"), "");
}

#[test]
fn a_branch_answers_for_what_it_changed_since_it_left_the_base() {
    let (_around, project) = with_faults_in_lib();
    project.write("h.py", SOUND);
    project.write("millicore.toml", entry("cpu", "python:h.py:cpu"));
    project.commit();
    project.must("git branch topic");
    project.edit("lib/h.py", "int(text) * 1000", "round(float(text) * 1000)");
    project.write("lib/values.yaml", SOUND_VALUES);
    project.must("git rm -q h.py millicore.toml");
    project.commit();
    project.must("git checkout -q topic");
    project.append("lib/h.py", "    pass\n");
    expect_both(&project, 0, "--base main");
    project.edit("h.py", "1000", "1024");
    project.expect(1, "diff --base main");
}

#[test]
fn before_the_first_commit_everything_is_new() {
    let (_around, project) = with_faults_in_lib();
    project.must("git init -q");
    expect_both(&project, 1, "--base HEAD");
    expect_both(&project, 0, "--base HEAD --exclude lib");
}

#[test]
fn a_shallow_clone_that_lacks_the_merge_base_says_so() {
    let (around, project) = with_faults_in_lib();
    project.commit();
    project.must("sh -c 'git checkout -q -b topic && git commit -q --allow-empty -m one'");
    around.must(&format!(
        "git clone -q --depth 1 --no-single-branch 'file://{}' one",
        project.root.display()
    ));
    around.inside("one").expect(0, "scan --base origin/main");
    project.must("git commit -q --allow-empty -m two");
    around.must(&format!(
        "git clone -q --depth 1 --no-single-branch 'file://{}' two",
        project.root.display()
    ));
    around.inside("two").expect(2, "scan --base origin/main").says("fetch-depth: 0");
}

#[test]
fn a_file_outside_a_sparse_checkout_has_not_moved_and_is_not_downloaded() {
    let (around, project) = with_faults_in_lib();
    project.write("app/values.yaml", SOUND_VALUES);
    project.write("app/a.py", "");
    project.commit();
    project.must("git config uploadpack.allowFilter true");
    around.must(&format!(
        "git clone -q --filter=blob:none --sparse 'file://{}' clone",
        project.root.display()
    ));
    let clone = around.inside("clone");
    clone.must("git sparse-checkout set app");
    clone.write("app/values.yaml", FAULTY_VALUES);
    clone.write("app/h.py", FAULTY);
    expect_both(&clone, 1, "--base HEAD");
    assert_eq!(clone.must("git rev-list --objects --missing=print HEAD").matches('?').count(), 2);
}

#[test]
fn a_change_that_git_was_told_to_overlook_is_seen() {
    let project = Project::with(&[("h.py", FAULTY)]);
    project.commit();
    project.must("git update-index --assume-unchanged h.py");
    project.edit("h.py", "1000", "1024");
    project.expect(1, "scan --base HEAD");
}

#[test]
fn a_hook_leaves_out_drafts_and_takes_the_range_of_pre_commit() {
    let project = Project::with(&[("README", "")]);
    project.must("sh -c 'git init -q -b main && git add README'");
    project.write("h.py", FAULTY);
    project.expect(0, "scan --hook --base HEAD");
    project.commit();
    project.edit("h.py", "1000", "1024");
    project.commit();
    project.expect(0, "scan --hook --base HEAD");
    let ran = project.run("env PRE_COMMIT=1 PRE_COMMIT_FROM_REF=HEAD~1 millicore scan --base HEAD");
    assert_eq!(ran.says("regressed").status, Some(1));
}
