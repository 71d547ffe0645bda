//! `export`, as far as it needs no test framework. `tests/real_tools` runs what it writes.

use crate::project::{Project, SOUND, entry};
use crate::scan::FAULTY;

#[test]
fn the_rows_have_the_right_values_and_not_the_handlers() {
    let config = entry("cpu", "python:app/limits.py:cpu_millis");
    let project = Project::with(&[
        ("app/__init__.py", ""),
        ("app/limits.py", FAULTY),
        ("millicore.toml", &config),
    ]);
    let ran = project.expect(0, "export cpu");
    for line in ["from app.limits import cpu_millis", r#"("1.5", 1500),"#, r#"("100m", 100),"#] {
        assert!(ran.stdout.contains(line), "{line} in {}", ran.stdout);
    }
    assert!(ran.stderr.contains("save it as test_cpu_millis.py"));
}

#[test]
fn what_cannot_be_exported_is_refused_with_a_way_forward() {
    let project = Project::with(&[("h.py", SOUND)]);
    project.expect(2, "export shell:h.sh:cpu").says("millicore test --accept");
    project.expect(2, "export python:h.py:cpu --pick '(.*)'").says("--expr");
    project.expect(2, "export python:h.py:absent").says("absent");
}
