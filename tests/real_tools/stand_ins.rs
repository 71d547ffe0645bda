//! Each stand-in, held to the package that it stands for.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::generated_texts;
use crate::project::Project;
use crate::repository::path;

/// Every built-in input that is a text, and those whose answers Kubernetes has given.
fn corpus() -> BTreeSet<String> {
    let project = Project::with(&[
        ("h.py", "def same(text): return text"),
        (
            "millicore.toml",
            "[handlers.same]\ncall = 'python:h.py:same'\nreturns = 'base'\nreads = 'any'",
        ),
    ]);
    let report = project.json(0, "diff same same");
    let built_in =
        report["rows"].as_array().unwrap().iter().map(|row| row["input"]["value"].clone());
    let answers = fs::read_to_string(path("corpus/answers/kubernetes.jsonl")).unwrap();
    let answered =
        answers.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()["input"].take());
    let texts = built_in.chain(answered).filter_map(|it| it.as_str().map(String::from));
    texts.chain(generated_texts(500)).collect()
}

/// Compares the two on every built-in input, typed ones too. Gives how many got a number.
fn assert_same_answers(project: &Project, real: &str, stood_in: &str) -> usize {
    let common = "returns = 'base'\nreads = 'any'\nextract = true";
    let settings =
        format!("[handlers.real]\n{real}\n{common}\n[handlers.own]\n{stood_in}\n{common}\n");
    project.write("millicore.toml", settings);
    let report = project.json(0, "diff real own");
    let rows = report["rows"].as_array().unwrap();
    let seen = |it: &Value| [&it["type"], &it["value"], &it["classes"]].map(Value::clone);
    for row in rows {
        assert_eq!(seen(&row["after"]), seen(&row["before"]), "on {}", row["input"]);
    }
    rows.iter().filter(|row| row["after"]["value"].is_string()).count()
}

#[test]
#[ignore = "needs Go and Debian's Go packages: run scripts/real-tools"]
fn go_quantities_answer_as_those_of_kubernetes_do() {
    // The real package takes minutes over a long exponent.
    let stalls = |text: &String| {
        let digits = |rest: &str| rest.chars().filter(char::is_ascii_digit).count();
        text.len() > 1000 || text.split(['e', 'E']).skip(1).any(|rest| digits(rest) > 3)
    };
    let texts = Vec::from_iter(corpus().into_iter().filter(|text| !stalls(text)));
    let project = Project::with(&[("texts.json", &json!(texts).to_string())]);
    project.copy("tests/fixtures/stand_ins/facts.go", "facts.go");
    project.copy("src/adapter/go/stand_ins", "src");
    let roots = [path("target/tools/go-packages/usr/share/gocode"), project.root.clone()];
    let [real, own] = roots.map(|root| {
        let root = root.display();
        project.must(&format!("env GO111MODULE=off 'GOPATH={root}' go run facts.go texts.json"))
    });
    let [real, own] = [&real, &own].map(|facts| Vec::from_iter(facts.split("\ninput ")));
    assert!(texts.len() > 2500 && [real.len(), own.len()] == [texts.len() + 1; 2]);
    for (real, own) in real.iter().zip(own) {
        let difference = real.lines().zip(own.lines()).find(|(real, own)| real != own);
        assert!(*real == own, "on {:?}: {difference:#?}", real.lines().next());
    }
}

#[test]
#[ignore = "needs the Python package kubernetes: run scripts/real-tools"]
fn python_quantities_answer_as_those_of_kubernetes_do() {
    let source = "import kubernetes.utils.quantity\nfrom decimal import Decimal\n\
        from kubernetes import utils\nfrom kubernetes.utils.quantity import format_quantity\n\
        def read(text): return kubernetes.utils.quantity.parse_quantity(text)\n\
        def write(text):\n    number = utils.parse_quantity(text)\n    \
        return str([format_quantity(number, *how)[:99] for how in [('',), ('m',), ('Gi', Decimal(1))]])";
    let project = Project::with(&[("h.py", source)]);
    let python = path("target/tools/pypi-parsers/bin/python");
    for name in ["read", "write"] {
        let call = format!("call = 'python:h.py:{name}'");
        let real = format!("{call}\npython = '{}'", python.display());
        assert!(assert_same_answers(&project, &real, &call) > 300);
    }
    let test = "test python:h.py:read --extract --returns bytes --input 1.5Gi";
    project.expect(0, test).says("stood in for kubernetes.utils.quantity");
    let installed = project.expect(0, &format!("{test} --python '{}'", python.display()));
    assert!(!format!("{installed:?}").contains("stood in"));
}

#[test]
#[ignore = "needs Node.js and @kubernetes/client-node: run scripts/real-tools"]
fn javascript_quantities_answer_as_those_of_kubernetes_do() {
    let source = "import { quantityToScalar } from '@kubernetes/client-node/dist/util.js';\n\
        export function read(text) { const it = quantityToScalar(text); return `${typeof it} ${it}`; }";
    let project = Project::with(&[("real/h.mjs", source), ("own/h.mjs", source)]);
    let installed = path("target/tools/npm-parsers/node_modules");
    std::os::unix::fs::symlink(installed, project.root.join("real/node_modules")).unwrap();
    let [real, own] = ["real", "own"].map(|it| format!("call = 'node:{it}/h.mjs:read'"));
    assert!(assert_same_answers(&project, &real, &own) > 300);
    let test = |folder| {
        let ran = project
            .run(&format!("millicore test node:{folder}/h.mjs:read --extract --returns bytes"));
        format!("{ran:?}").contains("stood in")
    };
    assert_eq!([test("real"), test("own")], [false, true]);
}

/// No jar of fabric8 can be had here. Its manual says that the amount is the number that Kubernetes
/// reads, so it is held to Kubernetes' recorded answers.
#[test]
#[ignore = "needs a JDK: run scripts/real-tools"]
fn java_quantities_have_the_values_that_kubernetes_gives() {
    let source = r#"import io.fabric8.kubernetes.api.model.Quantity;
        class Check { public static void main(String[] pairs) {
            for (int at = 0; at < pairs.length; at += 2) {
                Quantity given = new Quantity(pairs[at]), plain = Quantity.parse(pairs[at + 1]);
                boolean isRight = given.getNumericalAmount().compareTo(new java.math.BigDecimal(pairs[at + 1])) == 0
                    && given.equals(plain) && given.hashCode() == plain.hashCode()
                    && given.compareTo(plain.add(new Quantity("1", "k"))) < 0
                    && (given.getAmount() + given.getFormat()).equals(pairs[at]) && given.toString().equals(pairs[at]);
                System.out.print(isRight ? "" : pairs[at] + " ");
            }
            System.out.print(new Quantity("1.5Gi").getAmount() + " " + new Quantity("129e6").getFormat());
        } }"#;
    let project = Project::with(&[("Check.java", source)]);
    project.copy("src/adapter/java/stand_ins/Quantity.java", "Quantity.java");
    let answers = fs::read_to_string(path("corpus/answers/kubernetes.jsonl")).unwrap();
    let answers = answers.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let classes = ["everyday", "binary-suffix", "decimal-suffix", "decimal-fraction", "exponent"];
    let everyday = answers.filter(|it| {
        // Kubernetes rounds below a nano and caps at 8Ei, and fabric8 keeps only 16 digits of Ei.
        let is_exact = !it["input"].as_str().unwrap().contains(['n', 'u', '-', 'E']);
        let is_capped = it["value"] == i64::MAX.to_string().as_str();
        it["accepted"] == true
            && classes.iter().any(|class| it["class"] == *class)
            && is_exact
            && !is_capped
    });
    let pairs = Vec::from_iter(everyday.map(|it| format!("{} {}", it["input"], it["value"])));
    project.must("javac -d . Check.java Quantity.java");
    assert!(pairs.len() > 100);
    assert_eq!(project.must(&format!("java Check {}", pairs.join(" "))), "1.5 e6");
}
