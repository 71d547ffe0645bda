//! Each way of getting millicore, used from an unrelated folder.
//!
//! `.ci/run` runs the tests whose names start with `on_change` only when their inputs have changed.

use std::sync::Mutex;

use crate::project::{Project, Ran};
use crate::repository::path;

/// Runs a line that may build millicore. It is the packaging that is under test, so the builds are
/// unoptimised, and take turns in one folder to share their dependencies.
fn building(project: &Project, line: &str) -> Ran {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let folder = path("target/installs");
    let unoptimised = ["OPT_LEVEL=0", "CODEGEN_UNITS=16"]
        .map(|setting| format!("CARGO_PROFILE_RELEASE_{setting}"))
        .join(" ");
    project.run(&format!("env 'CARGO_TARGET_DIR={}' {unoptimised} {line}", folder.display()))
}

fn cargo(project: &Project, line: &str) {
    let ran = building(project, line);
    assert_eq!(ran.status, Some(0), "{line}: {}", ran.stderr);
}

fn works(project: &Project, program: &str) {
    let user = project.inside("user");
    user.copy("examples/cpu_filter/.", ".");
    user.copy("examples/payloads", ".");
    let run =
        |arguments| user.run(&format!("'{}' {arguments}", project.root.join(program).display()));
    assert_eq!(
        run("diff python:original.py:whole_cores python:bounded_fix.py:whole_cores")
            .says("fixed")
            .status,
        Some(0)
    );
    assert_eq!(
        run("fuzz python:original.py:whole_cores --runs 500").says("refuses-valid").status,
        Some(1)
    );
    assert_eq!(run("lint payloads").says("2 errors").status, Some(1));
    user.copy("examples/quota/limits.py", ".");
    run("scan limits.py --format html").says("<!doctype html>").says("1610612736");
    assert_eq!(run("scan limits.py --fix").says("2 handlers patched").status, Some(0));
}

/// A repository of the working tree's files, as they would be committed.
pub fn published() -> Project {
    let project = Project::new();
    let source = project.inside("source");
    let copy =
        format!("git ls-files -z | xargs -0 tar -c | tar -x -C \"{}\"", source.root.display());
    Project::in_repository(".").must(&format!("sh -c '{copy}'"));
    source.commit();
    project
}

#[test]
#[ignore = "builds millicore: run scripts/real-tools"]
fn on_change_package() {
    let (project, home) = (published(), tempfile::tempdir().unwrap());
    let source = project.inside("source");
    cargo(&source, "cargo package --quiet --locked --no-verify");
    let name = format!("millicore-{}", env!("CARGO_PKG_VERSION"));
    let archive = path(&format!("target/installs/package/{name}.crate"));
    project.must(&format!("tar -x -m -f '{}' -C '{}'", archive.display(), home.path().display()));
    cargo(
        &project,
        &format!(
            "cargo install --quiet --locked --root archive --path '{}'",
            home.path().join(name).display()
        ),
    );
    works(&project, "archive/bin/millicore");
}

#[test]
#[ignore = "builds millicore twice and needs maturin: run scripts/real-tools"]
fn on_change_git_and_wheel() {
    let project = published();
    let url = format!("file://{}/source", project.root.display());
    cargo(&project, &format!("cargo install --quiet --locked --root git --git '{url}' millicore"));
    works(&project, "git/bin/millicore");

    let source = project.inside("source");
    cargo(&source, "maturin build --quiet --release --out ../wheels");
    project.must("python3 -m venv venv");
    project.must("venv/bin/python -m pip install --quiet --no-index --find-links wheels millicore");
    works(&project, "venv/bin/millicore");
}

/// The three hooks of one kind, from the `source` of a project, pass a sound tree and fail a faulty
/// one. `run` runs a line that starts with variables.
pub fn hooks_gate(project: &Project, url: &str, kind: &str, run: impl Fn(&Project, &str) -> Ran) {
    let user = project.inside("user");
    user.copy("examples/cpu_filter/original.py", "limits.py");
    user.write("other.yaml", "a: 1\n");
    user.expect(0, "init python:limits.py:whole_cores");
    user.expect(0, "test --accept");
    user.commit();
    let hooks = |arguments: &str| {
        let home = project.root.join("cache");
        run(&user, &format!("'PRE_COMMIT_HOME={}' pre-commit run {arguments}", home.display()))
    };
    let revision = project.inside("source").must("git rev-parse HEAD");
    let ids = ["lint", "test", "scan"].map(|hook| format!("{{id: millicore-{hook}{kind}}}"));
    user.write(
        ".pre-commit-config.yaml",
        format!(
            "repos: [{{repo: '{url}', rev: '{}', hooks: [{}]}}]",
            revision.trim(),
            ids.join(", ")
        ),
    );
    let sound = hooks("--all-files");
    assert_eq!((sound.status, sound.stdout.matches("Passed").count()), (Some(0), 3), "{sound:?}");

    user.copy("examples/payloads/service.yaml", ".");
    user.copy("examples/cpu_filter/bounded_fix.py", "limits.py");
    user.must("git add -A");
    assert_eq!(
        hooks("").says("error[wrong-type]").says("error[snapshot-mismatch]").status,
        Some(1)
    );
}

#[test]
#[ignore = "needs pre-commit: run scripts/real-tools"]
fn on_change_pre_commit_hooks() {
    let project = published();
    hooks_gate(&project, &format!("{}/source", project.root.display()), "", building);
}

#[test]
#[ignore = "builds millicore and needs pre-commit: run scripts/real-tools"]
fn on_change_locked_hooks_build_where_there_is_no_release() {
    let project = published();
    hooks_gate(&project, &format!("{}/source", project.root.display()), "-locked", building);
}

#[test]
#[ignore = "needs pre-commit: run scripts/real-tools"]
fn hooks_run_an_installed_millicore() {
    let project = published();
    // Nothing can be built from this.
    project.must("rm source/Cargo.toml");
    project.inside("source").commit();
    let url = format!("{}/source", project.root.display());
    hooks_gate(&project, &url, "-installed", |user, line| user.run(&format!("env {line}")));
}

/// Writes the script of the step with this id, in an action or a workflow, to `ID.sh`.
pub fn write_step(project: &Project, file: &str, id: &str) {
    let script = "import sys, yaml
file = yaml.safe_load(open(sys.argv[1]))
jobs = file['jobs'].values() if 'jobs' in file else [file['runs']]
print(next(s['run'] for job in jobs for s in job['steps'] if s.get('id') == sys.argv[2]))";
    let step = project.command("python3 -c").arg(script).arg(path(file)).arg(id).output().unwrap();
    assert!(step.status.success(), "{file} has no step {id}: {step:?}");
    project.write(&format!("{id}.sh"), step.stdout);
}

#[test]
#[ignore = "needs Bash: run scripts/real-tools"]
fn the_github_action_gates_and_reports() {
    let project = Project::new();
    project.copy("examples/payloads/service.yaml", ".");
    write_step(&project, "action.yml", "run");
    let step = |arguments| {
        project.run(&format!("env 'ARGUMENTS={arguments}' RUNNER_TEMP=temp GITHUB_STEP_SUMMARY=summary GITHUB_OUTPUT=output bash -eo pipefail run.sh"))
    };
    assert_eq!(
        step("lint \"service.yaml\"").says("::error file=service.yaml,line=7,").status,
        Some(1)
    );
    assert!(project.read("summary").contains("**Failed**"));
    assert!(
        project
            .read(project.read("output").trim().strip_prefix("sarif=").unwrap())
            .contains("wrong-type")
    );
    assert_eq!(step("lint \"service.yaml").says("::error").says("quotes").status, Some(2));
    assert_eq!(step("lint --fix").status, Some(0));
}

#[test]
#[ignore = "needs the registry's index: run scripts/real-tools"]
fn the_library_leaves_out_the_commands_dependencies() {
    let direct = |features| {
        let tree = Project::in_repository(".").must(&format!(
            "cargo tree --locked -e normal --depth 1 --prefix none --no-default-features {features}"
        ));
        tree.lines()
            .skip(1)
            .map(|line| line.split(' ').next().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(direct(""), "rust_decimal");
    assert_eq!(
        direct("--features check"),
        "arbitrary num-bigint num-integer regex-lite rust_decimal serde serde_json"
    );
}
