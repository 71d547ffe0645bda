//! What is particular to each language, and the handlers that the manual offers to copy.

use serde_json::json;

use crate::project::{Project, errors};
use crate::repository::{assert_snapshot, path};

const CHECK: &str = "--returns millicores --type integer --input 2";

fn python(environment: &str) -> String {
    format!("--python '{}'", path("target/tools").join(environment).join("bin/python").display())
}

#[test]
#[ignore = "needs ansible-core: run scripts/real-tools"]
fn the_cpu_filter_under_ansible() {
    let examples = Project::in_repository("examples/cpu_filter/ansible");
    for (state, status) in [("decimal_fix", 1), ("bounded_fix", 0)] {
        for environment in ["python", "ansible-2.18"] {
            let ran = examples.expect(
                status,
                &format!(
                    "diff ansible:original.py:whole_cores ansible:{state}.py:whole_cores {}",
                    python(environment)
                ),
            );
            let table: Vec<_> = ran.stdout.lines().filter(|line| !line.starts_with("  ")).collect();
            insta::allow_duplicates!(assert_snapshot(
                &format!("ansible-filter-{state}"),
                &table.join("\n")
            ));
        }
    }
}

#[test]
#[ignore = "needs ansible-core and Jinja2: run scripts/real-tools"]
fn a_template_has_the_type_that_its_engine_gives() {
    let command = "test 'jinja:{{ task.memory | int }}' --var task.memory --dialect ecs-container --returns MiB --type integer --input 1920";
    let project = Project::new();
    project.expect(0, &format!("{command} {}", python("python")));
    for environment in ["ansible-2.18", "jinja"] {
        assert_eq!(
            errors(&project.json(1, &format!("{command} {}", python(environment)))),
            ["wrong-type 1920"]
        );
    }
}

#[test]
#[ignore = "needs ansible-core and Jinja2: run scripts/real-tools"]
fn an_answer_is_picked_out_of_a_whole_template() {
    let template = "\u{feff}{% include 'head.j2' %}\r\nworkers = {{ app.cpu | int * app.per_core }}\r\nname = {{ name }}\r\n";
    let project = Project::with(&[
        ("app.conf.j2", template),
        ("head.j2", &"# a comment\n".repeat(500)),
        ("vars.yml", "name: web\napp: {per_core: 1000}\n"),
    ]);
    for environment in ["python", "ansible-2.18", "jinja"] {
        let command = format!(
            r"test jinja:app.conf.j2 --pick 'workers = (\S+)' --returns millicores --input 2 {}",
            python(environment)
        );
        project.expect(0, &format!("{command} --var app.cpu --vars vars.yml"));
        project.expect(2, &command).says("--var");
        project.expect(2, &format!("{command} --var app.cpu")).says("--vars");
    }
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn javascript_modules_packages_and_methods() {
    let project = Project::with(&[
        ("a.cjs", "const all = {}; all.f = (t, by) => t * by; module.exports = all;"),
        (
            "b.mjs",
            "export default (t, { by }) => t * by;\nexport class C { by = 1000; m(t) { return t * this.by; } static s(t) { return t * 1000; } }\nexport const never = () => new Promise(() => {});\nexport const deep = (t) => deep(t) + 1;",
        ),
        (
            "node_modules/units/package.json",
            r#"{"type": "module", "exports": {".": {"import": "./main.js"}}}"#,
        ),
        ("node_modules/units/main.js", "export * from './hidden.js';"),
        ("node_modules/units/hidden.js", "export const f = (t) => BigInt(t) * 1000n;"),
    ]);
    for handler in [
        "a.cjs:f --arg 1000",
        "b.mjs:default --kwarg by=1000",
        "b.mjs:C.m",
        "b.mjs:C.s",
        "units:f",
        "units/hidden.js:f",
    ] {
        project.expect(0, &format!("test node:{handler} {CHECK}"));
    }
    assert_eq!(errors(&project.json(1, &format!("test node:b.mjs:never {CHECK}"))), ["hang 2"]);
    assert_eq!(errors(&project.json(1, &format!("test node:b.mjs:deep {CHECK}"))), ["crash 2"]);
    project.expect(2, "test node:absent:f").says("no file or installed package absent");
}

#[test]
#[ignore = "needs Node.js, tsx and TypeScript: run scripts/real-tools"]
fn typescript_in_three_ways() {
    let files = [
        ("plain.ts", "export const f = (t: string): number => Number(t) * 1000;"),
        ("units.ts", "export enum Unit { Milli = 1000 }"),
        (
            "rich.ts",
            "import { Unit } from './units';\nexport const f = (t: string): number => Number(t) * Unit.Milli;",
        ),
    ];
    // Node.js 20 strips no types, and does not know the flag.
    let can_strip = Project::new().must("node -p process.features.typescript").trim() == "strip";
    let without_stripping = |project: &Project, file| {
        let flag = if can_strip { "--no-experimental-strip-types" } else { "" };
        project.run(&format!("env NODE_OPTIONS={flag} millicore test node:{file}:f {CHECK}"))
    };
    let project = Project::with(&files);
    project.expect(if can_strip { 0 } else { 2 }, &format!("test node:plain.ts:f {CHECK}"));
    // TypeScript 7 has no compiler to load.
    let newest = path("target/tools/typescript-7/node_modules");
    std::os::unix::fs::symlink(newest, project.root.join("node_modules")).unwrap();
    assert_eq!(
        without_stripping(&project, "plain.ts").says("npm install --save-dev tsx").status,
        Some(2)
    );
    for package in ["tsx", "typescript"] {
        let project = Project::with(&files);
        let installed = path("target/tools/npm/node_modules").join(package);
        std::os::unix::fs::symlink(installed, project.inside("node_modules").root.join(package))
            .unwrap();
        project.expect(0, &format!("test node:rich.ts:f {CHECK}"));
        assert_eq!(without_stripping(&project, "rich.ts").says("passed").status, Some(0));
    }
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn go_methods_arguments_and_internal_packages() {
    let source = "package cpu\nimport (\"strconv\"; \"example.test/app/internal/units\")\nvar json, os int\ntype parser struct{}\n\
        func (parser) parse(t string) int { n, _ := strconv.Atoi(t); return n * units.Milli }\n\
        func scaled(t []byte, by uint) *uint { n := uint(t[0]-'0') * by; return &n }\n";
    let project = Project::with(&[
        ("go.mod", "module example.test/app\ngo 1.21\n"),
        ("internal/units/units.go", "package units\nconst Milli = 1000\n"),
        ("cpu/cpu.go", source),
        ("cpu/cpu_test.go", "package cpu\nfunc TestMain() { this does not compile }"),
    ]);
    project.expect(0, &format!("test go:cpu:parser.parse {CHECK}"));
    project.expect(0, &format!("test go:./cpu:scaled --arg 1000 {CHECK}"));
    project.expect(2, "test go:cpu:scaled").says("--arg");
    project.edit("cpu/cpu.go", "units.Milli", "units.Mega");
    project.expect(2, "test go:cpu:scaled").says("units.Mega");
    Project::with(&[("a.go", "package a\nfunc f(t string) int { return 2000 }")])
        .expect(0, &format!("test go:.:f {CHECK}"));
}

#[test]
#[ignore = "needs Helm: run scripts/real-tools"]
fn helm_contexts_and_aborted_batches() {
    let templates = r#"
        {{- define "values" }}{{ mul .Values.app.cpu .Values.app.by }}{{ end }}
        {{- define "dict" }}{{ mul .value .by }}{{ end }}
        {{- define "flag" }}-Xmx{{ . | trimSuffix "Mi" }}m{{ end }}
        {{- define "aborts" }}{{ required "empty" . | mustFromJson }}{{ end }}"#;
    let project = Project::with(&[
        ("Chart.yaml", "apiVersion: v2\nname: app\nversion: 0.1.0\n"),
        ("values.yaml", "app: {cpu: 1, by: 1000}\n"),
        ("templates/all.yaml", templates),
    ]);
    project.expect(0, &format!("test helm:.:values --var Values.app.cpu {CHECK}"));
    project.expect(0, &format!("test helm:.:dict --var value --kwarg by=1000 {CHECK}"));
    let report = project.json(0, "diff helm:.:aborts helm:.:aborts --returns cores --input 1 --input x --input 2 --input '' --input y --input 3");
    let answers: Vec<_> =
        report["rows"].as_array().unwrap().iter().map(|row| &row["after"]["value"]).collect();
    assert_eq!(json!(answers), json!(["1", null, "2", null, null, "3"]));
    project.expect(0, "test helm:.:flag --pick 'Xmx(.*)' --writes jvm --returns MiB --input 512Mi");
    project.write("templates/broken.tpl", "{{ if }}");
    project.expect(2, "test helm:.:dict").says("broken.tpl");
}

#[test]
#[ignore = "needs Bash: run scripts/real-tools"]
fn shell_extraction_runs_nothing_else() {
    let script = "#!/bin/bash\nset -eu\nNAMESPACE=${1:?}\nTOKEN=${NOT_SET:?}\nreadonly HALF=$((250 * 2))\nRAN=$(touch ran)\nA=1 touch ran\ntouch ran\n\
        lib::times() { echo $(($1 * HALF * $2)); }\nfunction f {\n  if true; then { lib::times \"$1\" \"$2\"; }; fi\n}\nexit 1\n";
    let project = Project::with(&[("deploy.sh", script), ("crlf.sh", "f() { :; }\r\n")]);
    project.expect(2, "test shell:deploy.sh:f").says("--extract");
    for name in ["f", "lib::times"] {
        project.expect(0, &format!("test shell:deploy.sh:{name} --extract --arg 2 {CHECK}"));
    }
    project.expect(1, "fuzz shell:deploy.sh:f --extract --arg 2 --returns millicores --runs 1500");
    assert!(!project.root.join("ran").exists());
    project.expect(2, "test shell:crlf.sh:f").says("CRLF");
}

#[test]
#[ignore = "needs Java: run scripts/real-tools"]
fn the_java_worker() {
    let folder = Project::in_repository("examples/java_worker");
    folder.expect(0, "test 'exec:java Worker.java' --returns millicores --round ceil --refuses-with IllegalArgumentException");
}

#[test]
#[ignore = "needs Node.js, Go and Helm: run scripts/real-tools"]
fn the_recipes_are_correct() {
    let recipes = [
        ("python:python/quantities.py:", ["cpu_millicores", "memory_bytes"], 50_000),
        ("node:javascript/quantities.mjs:", ["cpuMillicores", "memoryBytes"], 50_000),
        ("go:go:", ["CPUMillicores", "MemoryBytes"], 50_000),
        ("java:java/Quantities.java:", ["cpuMillicores", "memoryBytes"], 50_000),
        ("rust:rust/quantities.rs:", ["cpu_millicores", "memory_bytes"], 50_000),
        ("helm:helm:quantities.", ["cpuMillicores", "memoryBytes"], 3_000),
        ("shell:shell/quantities.bash:", ["cpu_millicores", "memory_bytes"], 2_000),
    ];
    let folder = Project::in_repository("examples/recipes");
    for (prefix, names, runs) in recipes {
        for (name, unit) in names.into_iter().zip(["millicores", "bytes"]) {
            let handler = format!("{prefix}{name} --returns {unit} --round ceil --type integer");
            folder.expect(0, &format!("test {handler}"));
            folder.expect(0, &format!("fuzz {handler} --runs {runs} --seed 1"));
        }
    }
}

#[test]
#[ignore = "needs ansible-core: run scripts/real-tools"]
fn the_recipe_for_ansible_passes_as_a_filter() {
    let project = Project::new();
    project.write("filter_plugins/quantities.py", project.must("millicore recipe ansible"));
    for name in ["cpu_millicores", "memory_bytes"] {
        project.expect(0, &format!("test ansible:filter_plugins/quantities.py:{name}"));
    }
}

#[test]
#[ignore = "needs a JDK: run scripts/real-tools"]
fn arguments_take_the_types_of_their_parameters() {
    let java = "class A { long f(String text, Long by, java.math.BigDecimal one, String unit) {\n\
        return Long.parseLong(text) * by * one.longValue() / unit.length() / 5_000_000; } }";
    let rust = "fn f(text: &str, by: f64, one: Option<u8>, unit: String) -> Option<u64> {\n\
        Some(text.parse::<u64>().ok()? * (by / 5e6) as u64 * u64::from(one?) / unit.len() as u64) }";
    let project = Project::with(&[("A.java", java), ("a.rs", rust)]);
    for handler in ["java:A.java:A.f", "rust:a.rs:f"] {
        project
            .expect(0, &format!("test {handler} --arg 5000000000 --arg 1 --arg '\"m\"' {CHECK}"));
    }
}
