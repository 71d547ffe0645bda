//! One table holds every adapter to the same behaviour.

use serde_json::{Value, json};

use crate::project::{Project, errors};

/// How an adapter gives back each of the typed inputs when its handler returns it as it is.
enum Echo {
    Typed,
    Text([&'static str; 5]),
}

const TYPED: [(&str, &str); 5] = [
    ("integer", "1000000"),
    ("float", "1.5"),
    ("boolean", "true"),
    ("null", "null"),
    ("list", "[\"1\"]"),
];
const AWKWARD: &str = "é \"'\\n\\\n$(touch ran) `touch ran` a[$(touch ran)] \u{1}z";

/// `handler` has NAME in place of `probe` or `millicores`, which `file` defines.
fn conforms(handler: &str, file: &str, echo: Echo) {
    let project = Project::new();
    project.copy("tests/fixtures/adapters/.", ".");
    project.commit();
    let [probe, millicores] =
        ["probe", "millicores"].map(|name| format!("'{}'", handler.replace("NAME", name)));

    let texts = ["1.5", "refuse", "crash", "hang", "print", AWKWARD].map(|text| ("string", text));
    let lines = texts
        .iter()
        .chain(&TYPED)
        .map(|(kind, value)| format!("{}\n", json!({"type": kind, "value": value})));
    project.write(".git/inputs", lines.collect::<String>());
    let flags = "--returns cores --inputs .git/inputs";
    assert_eq!(
        errors(&project.json(1, &format!("test {probe} {flags}"))),
        ["hang hang", "crash crash"]
    );
    let report = project.json(0, &format!("diff {probe} {probe} {flags}"));
    let answers: Vec<&Value> =
        report["rows"].as_array().unwrap().iter().map(|row| &row["after"]).collect();
    assert_eq!(answers[0], &json!({"type": "string", "value": "1.5"}));
    assert!(answers[1]["error"].is_string() && answers[2]["error"].is_string());
    assert_eq!(answers[3], &json!({"outcome": "over-budget"}));
    assert_eq!(answers[4]["value"], "print");
    assert_eq!(answers[5]["value"].as_str().unwrap().replace('\u{fffd}', "\u{1}"), AWKWARD);
    let expected = match echo {
        Echo::Typed => TYPED,
        Echo::Text(texts) => texts.map(|text| ("string", text)),
    };
    for (answer, (kind, value)) in answers[6..].iter().zip(expected) {
        // Go decodes every number into a float, as it does from a manifest.
        let is_go_number =
            handler.starts_with("go:") && **answer == json!({"type": "float", "value": "1e+06"});
        assert!(
            is_go_number || **answer == json!({"type": kind, "value": value}),
            "{answer} for {value}"
        );
    }

    let report = project.json(0, &format!("test {millicores}"));
    assert_eq!(report["handlers"][0]["inferred"]["returns"], "millicores");
    project.expect(0, &format!("fuzz {millicores} --runs 1500 --seed 1"));
    project
        .expect(
            2,
            &format!("test '{}' --returns cores --input 1", handler.replace("NAME", "absent")),
        )
        .says("absent");
    assert_eq!(project.must("git status --porcelain --ignored"), "");

    project.edit(file, "1000", "100");
    let report = project.json(1, &format!("diff {millicores} --base HEAD"));
    assert_eq!(errors(&report), ["wrong-value 6"]);
    assert!(
        report["findings"][0]["file"]
            .as_str()
            .unwrap()
            .starts_with(handler.split(':').next().unwrap())
    );
    assert_eq!(
        errors(&project.json(
            1,
            &format!("fuzz {millicores} --returns millicores --no-corpus --runs 300 --seed 1")
        ))[0],
        "wrong-value 1"
    );
}

macro_rules! adapters {
    ($($name:ident: $handler:literal, $file:literal, $echo:expr;)+) => {$(
        #[test]
        #[ignore = "needs its runtime: run scripts/real-tools"]
        fn $name() {
            conforms($handler, $file, $echo);
        }
    )+};
}

adapters! {
    python: "python:python/handlers.py:NAME", "python/handlers.py", Echo::Typed;
    ansible: "ansible:ansible/handlers.py:NAME", "ansible/handlers.py", Echo::Typed;
    jinja: "jinja:jinja/NAME.j2", "jinja/millicores.j2", Echo::Typed;
    node: "node:node/handlers.mjs:NAME", "node/handlers.mjs", Echo::Typed;
    go: "go:go:NAME", "go/handlers.go", Echo::Typed;
    java: "java:java/Handlers.java:Handlers.NAME", "java/Handlers.java", Echo::Text(TYPED.map(|typed| typed.1));
    rust: "rust:rust/handlers.rs:NAME", "rust/handlers.rs", Echo::Text(TYPED.map(|typed| typed.1));
    helm: "helm:helm:NAME", "helm/templates/_helpers.tpl", Echo::Text(["1e+06", "1.5", "true", "", "[1]"]);
    shell: "shell:shell/handlers.sh:NAME", "shell/handlers.sh", Echo::Text(TYPED.map(|typed| typed.1));
    exec: "exec:python3 exec/worker.py NAME", "python/handlers.py", Echo::Typed;
}
