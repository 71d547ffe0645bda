//! `millicore.toml`: writing it, and mistakes in it.

use std::process::Stdio;

use crate::project::Project;
use crate::repository::assert_snapshot;

fn with_handlers() -> Project {
    let project = Project::new();
    project.inside("src").copy("tests/fixtures/handlers/sound.py", ".");
    project
}

#[test]
fn init_keeps_what_is_there_and_respells_paths() {
    let project = with_handlers();
    project.expect(0, "init python:src/sound.py:millicores_or_none --name cpu --cpu-limit 1s");
    project.write("millicore.toml", project.read("millicore.toml") + "# Ours, with no line end");
    project.inside("src").expect(0, "init python:sound.py:bytes_as_text");
    project.expect(0, "init python:src/sound.py:bytes_as_text").says("already has");
    project.expect(2, "init python:src/sound.py:float_cores --name cpu").says("--name");
    project.expect(2, "init python:src/sound.py:float_cores --name ../cpu").says("cannot name");
    assert_snapshot("init", &project.read("millicore.toml"));
    assert_eq!(project.json(0, "test")["handlers"].as_array().unwrap().len(), 2);
    project.expect(1, "test cpu --round floor --strict");
    project.expect(2, "test cpus").says("did you mean `cpu`?");
}

#[test]
fn init_keeps_a_byte_order_mark_and_crlf() {
    let (project, start) = (with_handlers(), "\u{feff}snapshots = \"golden\"\r\n");
    project.write("millicore.toml", start);
    project.expect(0, "init python:src/sound.py:float_cores");
    let text = project.read("millicore.toml");
    assert!(text.starts_with(start) && !text.replace("\r\n", "").contains('\n'));
    project.expect(0, "test --accept").says("golden/float_cores.md");
}

#[test]
fn runs_of_init_at_once_lose_nothing() {
    let project = with_handlers();
    let start = |n| {
        project
            .command(&format!("millicore init python:src/sound.py:float_cores --name h{n}"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut child in (0..6).map(start).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(project.read("millicore.toml").matches("[handlers.").count(), 6);
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    let project = Project::new();
    let call = "[handlers.cpu]\ncall = \"python:h.py:f\"\n";
    let texts = [
        format!("{call}retruns = \"cores\""),
        format!("{call}returns = \"milicores\""),
        format!("{call}refuses_with = \"null\""),
        format!("{call}step = 0"),
        format!("{call}round = [\"floor\"]"),
        format!("{call}returns = cores"),
        "[handlers.cpu]\nreturns = \"cores\"".into(),
        "[handler.cpu]".into(),
        "[lint]\ndisable = [\"wrong-units\"]".into(),
    ];
    let messages = texts.map(|text| {
        project.write("millicore.toml", text);
        project.expect(2, "test").stderr.replace(&format!("{}/", project.root.display()), "")
    });
    assert_snapshot("config-errors", &messages.join("\n"));
}
