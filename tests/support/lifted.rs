//! The proof that lifting changes no answer.

use serde_json::Value;

use crate::project::Project;

/// Loads a handler whole and lifted, and compares the two on every built-in case of any resource.
#[track_caller]
pub fn assert_lifted_is_whole(project: &Project, handler: &str) {
    let call = format!("call = '{handler}'\nreturns = 'base'\nreads = 'any'\n");
    project.write(
        "millicore.toml",
        format!("[handlers.whole]\n{call}[handlers.lifted]\n{call}extract = true\n"),
    );
    let report = project.json(0, "diff whole lifted");
    let rows = report["rows"].as_array().unwrap();
    // Python's own messages may name the module, which the classes show already.
    let seen = |outcome: &Value| {
        (outcome["type"].clone(), outcome["value"].clone(), outcome["classes"].clone())
    };
    for row in rows {
        assert_eq!(seen(&row["after"]), seen(&row["before"]), "{handler} on {}", row["input"]);
    }
    let is_number = |row: &&Value| {
        row["after"]["value"].as_str().is_some_and(|it| it.parse::<f64>().is_ok_and(f64::is_normal))
    };
    assert!(
        rows.len() > 700 && rows.iter().filter(is_number).count() > 30,
        "{handler} hardly answers"
    );
}

/// Both whole and lifted, a handler must give 2048 for 2, which it does only because of `cause`.
#[track_caller]
pub fn assert_is_changed_by(project: &Project, handler: &str, cause: &str) {
    for extract in ["", "--extract"] {
        let ran = project
            .run(&format!("millicore test {handler} {extract} --returns cpu-units --input 2"));
        assert_eq!(ran.status, Some(0), "{extract} with {cause}\n{}{}", ran.stdout, ran.stderr);
    }
}
