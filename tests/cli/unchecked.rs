//! What was not checked shows in every format.

use crate::project::{Project, SOUND, entry, rules};

fn reports(project: &Project, status: i32, arguments: &str) -> [String; 6] {
    let formats = ["text", "json", "junit", "markdown", "sarif", "github"];
    let flags = formats.map(|format| format!("--report {format}=.git/report.{format}"));
    project.expect(status, &format!("{arguments} {}", flags.join(" ")));
    formats.map(|format| project.read(&format!(".git/report.{format}")))
}

#[test]
fn a_handler_that_did_not_load_is_an_error() {
    let project = Project::with_sound_handler();
    project.append("millicore.toml", &entry("absent", "python:h.py:absent"));
    for names in ["", "absent"] {
        let [text, json, junit, markdown, sarif, github] =
            reports(&project, 2, &format!("test {names} --input 1"));
        assert!(text.contains("error[not-run]") && markdown.contains("**error** `not-run`"));
        assert!(junit.contains("errors=\"1\"") && junit.contains("<error message="));
        assert!(github.contains("::error file=millicore.toml,line=5,"));
        assert!(sarif.contains("\"ruleId\": \"not-run\"") && sarif.contains("Successful\": false"));
        let json = serde_json::from_str(&json).unwrap();
        assert_eq!(rules(&json, "error"), ["not-run"]);
        let handler = json["handlers"].as_array().unwrap().last().unwrap();
        assert_eq!(handler["status"], "not-run");
        assert!(handler["reason"].as_str().unwrap().contains("no function absent"));
    }
}

#[test]
fn a_handler_that_was_not_compared_is_a_warning() {
    let project = Project::with_sound_handler();
    project.commit();
    project.write("new.py", SOUND);
    project.append("millicore.toml", &entry("new", "python:new.py:cpu"));
    let [text, json, junit, markdown, sarif, github] =
        reports(&project, 0, "diff --base HEAD --input 1");
    assert!(text.contains("warning[not-compared]") && text.contains("not checked: "));
    assert!(
        markdown.contains("**Not checked**") && markdown.contains("**warning** `not-compared`")
    );
    assert!(junit.contains("<skipped") && junit.contains("warning: new did not exist"));
    assert!(github.contains("::warning file=millicore.toml,line=5,"));
    assert!(sarif.contains("\"ruleId\": \"not-compared\""));
    assert_eq!(rules(&serde_json::from_str(&json).unwrap(), "warning"), ["not-compared"]);
}

#[test]
fn a_missing_path_hides_no_other_files_findings() {
    let project = Project::in_repository("examples");
    project.expect(2, "lint absent.yaml payloads").says("absent.yaml").says("error[wrong-type]");
    project.expect(2, "lint absent.yaml").says("not checked: 0 files checked");
    project.expect(2, "lint absent.yaml --format junit").says("errors=\"1\"");
}
