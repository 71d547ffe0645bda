//! The `go` dialect, against the real runtime.

use millicore::{Dialect, Resource};

use crate::generated_texts;
use crate::project::Project;

const PROGRAM: &str = r#"package main
import "runtime/debug"
func main() { println(debug.SetMemoryLimit(-1)) }
"#;

/// `None` if the runtime refuses to start.
fn memory_limit(project: &Project, text: &str) -> Option<String> {
    let mut program = project.command("env ./limit");
    let output = program.env("GOMEMLIMIT", text).env("GOGC", "off").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success() || printed.contains("malformed GOMEMLIMIT"), "{printed}");
    output.status.success().then(|| printed.trim().to_owned())
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn memory_limits_agree() {
    let chosen = "450MiB 1B 1KiB 2GiB 3TiB 0 007MiB 1073741824 450Mi 1MB 1M 1mib 1PiB 1iB 1.5GiB 1e9 \
                  -1 -1MiB MiB B 0x10 1_000 8388607TiB 8388608TiB 9223372036854775807 9223372036854775808";
    let texts = chosen.split(' ').map(String::from).chain(generated_texts(400));
    let project = Project::with(&[("limit.go", PROGRAM)]);
    project.must("go build limit.go");
    // Neither of these is a size: they leave the limit off.
    for text in texts.filter(|text| !text.contains('\0') && !["", "off"].contains(&text.as_str())) {
        let ours = Dialect::Go.parse(&text, Resource::Memory).ok();
        assert_eq!(
            ours.map(|size| size.to_plain_string()),
            memory_limit(&project, &text),
            "{text:?}"
        );
    }
}
