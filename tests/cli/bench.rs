//! `bench`, on differences so large that no machine's noise can hide them.

use serde_json::Value;

use crate::project::{Project, errors};

const HANDLER: &str = "import work\ndef f(text):\n    work.spin(text)\n    return int(text[:9])\n";
const CONFIG: &str = "[handlers.f]\ncall = 'python:h.py:f'\nreturns = 'cores'\n";

fn committed() -> Project {
    let work = "def spin(text):\n    sum(range(1))\n";
    let project =
        Project::with(&[("h.py", HANDLER), ("work.py", work), ("millicore.toml", CONFIG)]);
    project.commit();
    project
}

fn replay(report: &Value) -> &str {
    &report["findings"][0]["replay"].as_str().unwrap()["millicore ".len()..]
}

#[test]
fn growth_shows_the_unbounded_exponent_and_bencher_gets_its_format() {
    let project = Project::new();
    project.copy("examples/cpu_filter/decimal_fix.py", "h.py");
    let report = project.json(0, "bench python:h.py:whole_cores --report bencher=b.json");
    let growth = report["handlers"][0]["growth"].as_array().unwrap();
    let cost = |input: &str| {
        growth.iter().find(|point| point["input"] == input).unwrap()["nanoseconds"].as_f64()
    };
    assert!(cost("1e1").is_some() && cost("1e999999999").is_none());

    let stored: Value = serde_json::from_str(&project.read("b.json")).unwrap();
    let latency = |key: &str| stored["python:h.py:whole_cores"]["latency"][key].as_f64().unwrap();
    assert_eq!(latency("value"), report["handlers"][0]["nanoseconds"]);
    assert!(
        latency("lower_value") <= latency("value") && latency("value") <= latency("upper_value")
    );
    assert_eq!(stored["python:h.py:whole_cores/1e100"]["latency"]["value"].as_f64(), cost("1e100"));
    project
        .expect(2, "test python:h.py:whole_cores --format bencher")
        .says("only `millicore bench`");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn the_key_max_ratio_fails_a_handler_whose_growth_has_worsened() {
    let project = committed();
    project.append("millicore.toml", "max-ratio = 20\n");
    project.append("work.py", "    if len(text) > 50: sum(range(len(text) ** 2 // 1000))\n");
    let report = project.json(1, "bench --base HEAD");
    assert!(
        report["findings"][0]["message"].as_str().unwrap().starts_with("its growth has worsened")
    );
    assert_eq!(replay(&report), "bench f --base HEAD --max-ratio 20");
    project.edit("millicore.toml", "= 20", "= 0");
    project.expect(2, "bench").says("`max-ratio` must be a number above zero");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn the_history_has_each_commit_that_changed_the_handler_and_names_the_slow_one() {
    let project = committed();
    let commit = |file: &str, text: &str| {
        project.write(file, text);
        project.commit();
        project.must("git rev-parse HEAD").trim().to_owned()
    };
    let first = project.must("git rev-parse HEAD").trim().to_owned();
    commit("README", "Not the handler's.");
    let broken = commit("work.py", "def spin(");
    let slow = commit("work.py", "def spin(text):\n    sum(range(3000))\n");
    let report = project.json(1, &format!("bench --since {first} --max-ratio 20"));

    let history = report["handlers"][0]["history"].as_array().unwrap();
    assert_eq!(Vec::from_iter(history.iter().map(|it| &it["commit"])), [&first, &slow]);
    assert!(history[0]["ratio"] == 1.0 && history[1]["ratio"].as_f64().unwrap() > 20.0);
    assert!(errors(&report)[0].starts_with("slower"));
    assert!(report["findings"][0]["message"].as_str().unwrap().contains(&slow[..10]));
    assert!(report["notes"][0].as_str().unwrap().contains(&broken[..10]));

    project.edit("work.py", "3000", "1");
    project.expect(0, replay(&report)).says("uncommitted");
}
