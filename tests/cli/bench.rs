//! `bench`, on differences so large that no machine's noise can hide them.

use crate::project::{Project, errors};

#[test]
fn growth_shows_the_unbounded_exponent() {
    let report = Project::in_repository("examples/cpu_filter")
        .json(0, "bench python:decimal_fix.py:whole_cores");
    let growth = report["handlers"][0]["growth"].as_array().unwrap();
    let cost = |input: &str| {
        growth.iter().find(|point| point["input"] == input).unwrap()["nanoseconds"].as_f64()
    };
    assert!(cost("1e1").is_some() && cost("1e999999999").is_none());
}

#[test]
fn a_limit_on_the_ratio_fails_the_run() {
    let project =
        Project::with(&[("h.py", "def f(text):\n    sum(range(1))\n    return int(text)\n")]);
    project.commit();
    let command = "bench python:h.py:f --returns cores --base HEAD --max-ratio 20";
    project.expect(0, command).says("before");
    project.edit("h.py", "range(1)", "range(30000)");
    assert!(errors(&project.json(1, command))[0].starts_with("slower"));
}
