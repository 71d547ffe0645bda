//! `--jobs`.

use crate::project::{Project, SOUND, entry};

/// Each handler loads only once the other has begun to, or else notes that it ran alone.
const WAITS: &str = r#"
import os, time
open(__file__ + ".started", "w")
for _ in range(PATIENCE):
    if os.path.exists("a.py.started") and os.path.exists("b.py.started"): break
    time.sleep(0.01)
else:
    open("alone", "w")
"#;

fn two_handlers(start: &str) -> Project {
    let config = entry("b", "python:b.py:cpu") + &entry("a", "python:a.py:cpu");
    let source = format!("{start}{SOUND}");
    Project::with(&[("a.py", &source), ("b.py", &source), ("millicore.toml", &config)])
}

#[test]
fn handlers_run_at_once_unless_told_not_to() {
    for (arguments, is_alone) in [
        ("test --input 1 --jobs 2", false),
        ("fuzz --runs 10 --jobs 2", false),
        ("test --input 1 --jobs 1", true),
    ] {
        let patience = if is_alone { "20" } else { "1500" };
        let project = two_handlers(&WAITS.replace("PATIENCE", patience));
        project.expect(0, arguments);
        assert_eq!(project.root.join("alone").exists(), is_alone, "{arguments}");
    }
}

#[test]
fn the_output_is_in_the_order_of_the_file_whichever_ends_first() {
    let project = two_handlers("");
    project.append("b.py", "import time; time.sleep(0.5)\n");
    let parallel = project.expect(0, "test --jobs 2").stdout;
    assert!(parallel.starts_with("b\n"));
    assert_eq!(parallel, project.expect(0, "test --jobs 1").stdout);
}
