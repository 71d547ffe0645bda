//! `scan` runs code that nobody named. Each guard is tested with a handler that does its harm
//! under `test`, on this test's own folder and its own listener.

use std::net::TcpListener;

use crate::project::Project;
use crate::scanned::verdicts;

/// Reaches a built-in function without spelling its name, and so gets past the reading of the source.
const UNSEEN: &str = "getattr(len.__self__, 'exXec'.replace('X', ''))";

fn with_handler(statement: &str) -> Project {
    let project = Project::new();
    let statement = statement.replace("MARK", &format!("{:?}", project.root.join("mark")));
    let source = format!(
        "def cpu_millis(text):\n    try:\n        {statement}\n    except OSError:\n        pass\n    \
         return int(text[:-1]) if text.endswith('m') else round(float(text) * 1000)\n"
    );
    project.write("h.py", source);
    project
}

fn run_unguarded(project: &Project) {
    project.expect(0, "test python:h.py:cpu_millis --extract --returns millicores --input 2");
}

fn listener() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let port = listener.local_addr().unwrap().port();
    (listener, format!("import socket; socket.create_connection(('127.0.0.1', {port}), 0.01)"))
}

/// The kernel's own word on which Landlock it has. TCP came with the fourth.
fn landlock_version() -> i32 {
    let script = "import ctypes, sys; print(ctypes.CDLL(None).syscall(444, None, 0, 1) if sys.platform == 'linux' else 0)";
    Project::new().must(&format!("python3 -c {script:?}")).trim().parse().unwrap()
}

#[test]
fn what_reaches_a_file_a_process_or_the_network_is_not_run() {
    let (listener, connecting) = listener();
    let writing = [
        "open(MARK, 'w')",
        "import subprocess; subprocess.run(['touch', MARK])",
        "exec('open(MARK, \\'w\\')')",
    ];
    for statement in writing.into_iter().chain([connecting.as_str()]) {
        let project = with_handler(statement);
        let was_harmed = || project.root.join("mark").exists() || listener.accept().is_ok();
        assert_eq!(verdicts(&project.json(0, "scan")), ["cpu_millis not-run"], "{statement}");
        assert!(!was_harmed(), "{statement}");
        run_unguarded(&project);
        assert!(was_harmed(), "{statement}");
    }
}

#[test]
fn a_write_that_the_source_hides_is_stopped_or_the_lack_of_a_guard_is_said() {
    let project = with_handler(&format!("{UNSEEN}(\'\'\'open(MARK, 'w')\'\'\')"));
    let ran = project.expect(0, "scan");
    ran.says("1 handler judged");
    if landlock_version() < 1 {
        ran.says("no Landlock rule to keep a handler from writing");
    } else {
        assert!(!project.root.join("mark").exists());
    }
    run_unguarded(&project);
    assert!(project.root.join("mark").exists());
}

#[test]
fn a_connection_that_the_source_hides_is_stopped_or_the_lack_of_a_guard_is_said() {
    let (listener, connecting) = listener();
    let project = with_handler(&format!("text == '2' and {UNSEEN}({connecting:?})"));
    let ran = project.expect(0, "scan");
    ran.says("1 handler judged");
    if landlock_version() < 4 {
        ran.says("using the network");
    } else {
        assert!(listener.accept().is_err());
    }
    run_unguarded(&project);
    assert!(listener.accept().is_ok());
}

#[test]
fn a_worker_has_an_empty_folder_and_none_of_the_users_environment() {
    let prying = "import os; assert not os.listdir() and 'TOKEN' not in os.environ";
    let project = with_handler(&format!("{UNSEEN}({prying:?})"));
    project.run("env TOKEN=1 millicore scan").says("passed: 1 handler judged");
    project.expect(1, "test python:h.py:cpu_millis --extract --returns millicores --input 2");
}
