//! Handlers that hang on most inputs, which takes long to find out.

use crate::project::{Project, errors};

/// The count of calls stands for the time: one long wait, and three short ones.
#[test]
#[ignore = "waits out its budgets: run scripts/real-tools"]
fn a_handler_that_always_hangs_is_given_up_on() {
    for body in ["while True: pass", "import time; time.sleep(600)"] {
        let project = Project::with(&[("h.py", &format!("def f(text):\n    {body}\n"))]);
        let report = project.json(1, "test python:h.py:f --returns cores");
        assert!(errors(&report)[0].starts_with("hang") && report["calls"] == 4, "{report}");
    }
}

#[test]
#[ignore = "waits out its budgets: run scripts/real-tools"]
fn a_handler_that_mostly_hangs_is_given_up_on_too() {
    let project =
        Project::with(&[("h.py", "def f(text):\n    while text != '100m': pass\n    return 1\n")]);
    let report = project.json(1, "test python:h.py:f --returns cores --cpu-limit 10ms");
    assert!(errors(&report).iter().any(|it| it.starts_with("hang")));
    assert!(report["calls"].as_u64().unwrap() < 80);
}
