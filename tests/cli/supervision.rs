//! Handlers that misbehave, and workers that talk nonsense.

use std::process::Stdio;

use crate::project::{Project, SOUND, errors, eventually};

const HANDLER: &str = r#"
import ctypes, os, subprocess, sys, time

def act(text, what):
    if text == "750m":
        exec(what)
    return int(text[:-1])

def note_and_spin():
    child = subprocess.Popen(["sleep", "600"], start_new_session=os.path.exists("escape"))
    open("pids.new", "w").write(f"{os.getpid()} {child.pid}")
    os.rename("pids.new", "pids")
    while not os.path.exists("return"):
        pass
"#;

fn command(action: &str) -> String {
    let action = serde_json::json!(action).to_string();
    format!(
        r"test python:h.py:act --arg {} --returns millicores --only '\d{{1,7}}m'",
        shlex::try_quote(&action).unwrap()
    )
}

fn all_have_ended(project: &Project) -> bool {
    let has_ended = |pid: &str| {
        let state = project.run(&format!("ps -o stat= -p {pid}")).stdout;
        state.trim().is_empty() || state.trim().starts_with('Z')
    };
    project.read("pids").split(' ').all(has_ended)
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn the_guilty_input_is_named_and_the_run_goes_on() {
    let project = Project::with(&[("h.py", HANDLER)]);
    let calls = project.json(0, &command("pass"))["calls"].clone();
    let actions = [
        ("print('{}'); os.write(1, b'junk'); sys.stdin.read()", None),
        ("sys.stderr.write('x' * 5_000_000)", None),
        ("sys.exit(0)", Some("crash")),
        ("os._exit(3)", Some("crash")),
        ("ctypes.string_at(0)", Some("crash")),
        ("while True: pass", Some("hang")),
        ("while True: print('x' * 1000)", Some("hang")),
        ("subprocess.run([sys.executable, '-c', 'while True: pass'])", Some("hang")),
        ("hog = [b'x' * 2**24 for _ in range(40)]; time.sleep(2)", Some("out-of-memory")),
        (
            "subprocess.run([sys.executable, '-c', 'import time; x = b\"x\" * 2**28; time.sleep(3)'])",
            Some("out-of-memory"),
        ),
    ];
    let check = |(action, rule): (&str, Option<&str>)| {
        let report = project
            .json(rule.is_some().into(), &format!("{} --memory-limit 128Mi", command(action)));
        assert_eq!(
            errors(&report),
            Vec::from_iter(rule.map(|rule| format!("{rule} 750m"))),
            "{action}"
        );
        assert_eq!(report["calls"], calls, "{action}");
    };
    // One that only waits can do so while the others work.
    std::thread::scope(|scope| {
        scope.spawn(|| check(("time.sleep(600)", Some("hang"))));
        actions.into_iter().for_each(check);
    });
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_slow_first_call_and_many_slowish_calls_are_no_hang() {
    let source = "import time\ncalls = []\n\
        def f(text):\n    end = time.process_time() + (0.02 if calls else 0.5)\n    calls.append(text)\n    \
        while time.process_time() < end: pass\n    return int(text[:-1])\n";
    Project::with(&[("h.py", source)])
        .expect(0, r"test python:h.py:f --returns millicores --only '\d{1,7}m'");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_one_off_cost_is_no_hang_on_any_branch_or_after_a_restart() {
    let slow_once = r#"
import os, time
paid = set()
def f(text):
    branch = "e" in text or text[-1]
    if branch in ("m", True) and branch not in paid:
        end = time.process_time() + 0.4
        while time.process_time() < end: pass
        paid.add(branch)
    if text == "7": os._exit(1)
    return cpu(text)
"#;
    let project = Project::with(&[("h.py", &format!("{SOUND}{slow_once}"))]);
    let inputs = ["1", "100m", "7", "200m", "1e999999999"].map(|it| format!("--input {it}"));
    let report =
        project.json(1, &format!("test python:h.py:f --returns millicores {}", inputs.join(" ")));
    assert_eq!(errors(&report), ["crash 7"]);
}

#[test]
fn a_first_refusal_that_is_slower_after_a_restart_is_no_hang() {
    let slow_to_refuse = r#"
import os, time
owed = [0.4] if os.path.exists("restarted") else []
def f(text):
    if text == "1e-999999999":
        open("restarted", "w").close()
        os._exit(1)
    if text in ("abc", "1e999999999"):
        end = time.process_time() + (owed.pop() if owed else 0)
        while time.process_time() < end: pass
        raise ValueError(text)
    return cpu(text)
"#;
    let project = Project::with(&[("h.py", &format!("{SOUND}{slow_to_refuse}"))]);
    let inputs = ["1", "abc", "1e-999999999", "1e999999999"].map(|it| format!("--input {it}"));
    let report =
        project.json(1, &format!("test python:h.py:f --returns millicores {}", inputs.join(" ")));
    assert_eq!(errors(&report), ["crash 1e-999999999"]);
}

#[test]
fn a_call_that_is_slow_every_time_is_a_hang_even_within_the_grace() {
    let slow = "end = time.process_time() + 0.6\nwhile time.process_time() < end: pass";
    let report = Project::with(&[("h.py", HANDLER)]).json(1, &command(slow));
    assert_eq!(errors(&report), ["hang 750m"]);
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn no_process_outlives_a_run() {
    let escapes: &[_] = if cfg!(target_os = "linux") { &[("escape", "")] } else { &[] };
    for (status, marker) in [(1, "hang"), (0, "return")] {
        let project = Project::with(&[&[("h.py", HANDLER), (marker, "")], escapes].concat());
        project.expect(status, &command("note_and_spin()"));
        assert!(all_have_ended(&project), "{marker}");
    }
}

#[test]
fn a_process_that_the_shell_started_is_left_alone() {
    let project = Project::with(&[("h.py", "def f(text): return 1")]);
    project.must("sh -c '(sleep 1; echo alive >note) & exec millicore test python:h.py:f --returns cores --input 1'");
    assert_eq!(project.read("note"), "alive\n");
}

#[test]
fn no_process_outlives_a_signal() {
    for (signal, status) in [("INT", Some(130)), ("TERM", Some(130)), ("KILL", None)] {
        let project = Project::with(&[("h.py", HANDLER)]);
        let line = format!("millicore {} --cpu-limit 60s --input 750m", command("note_and_spin()"));
        let mut child = project
            .command(&line)
            .env("TMPDIR", &project.root)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        assert!(eventually(|| project.root.join("pids").exists()));
        project.must(&format!("sh -c 'kill -s {signal} {}'", child.id()));
        assert_eq!(child.wait().unwrap().code(), status);
        assert!(eventually(|| all_have_ended(&project)), "{signal}");
    }
}

#[test]
fn a_worker_that_breaks_the_protocol_is_quoted() {
    let greeting = r#"echo '{"millicore":1}'; read -r _;"#;
    let workers = [
        ("echo Welcome!".to_owned(), "Welcome!"),
        (r#"echo '{"millicore":2}'"#.into(), "version 2"),
        ("echo no licence >&2; exit 7".into(), "no licence"),
        ("sleep 600".into(), "--startup-limit"),
        (format!("{greeting} echo 1500"), "1500"),
        (format!(r#"{greeting} echo '{{"type":"integer","value":1}}'"#), "expected a string"),
        (format!(r#"{greeting} echo '{{"type":"integer","value":"1.5"}}'"#), "not of type integer"),
        (format!("{greeting} yes | tr -d '\\n'"), "longer than 4 MiB"),
    ];
    for (script, words) in workers {
        let project = Project::with(&[("w.sh", &script)]);
        project.expect(2, "test 'exec:sh w.sh' --returns cores --startup-limit 2s").says(words);
    }
}
