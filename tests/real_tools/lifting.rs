//! Lifting and expressions in the languages that need a runtime or a compiler.

use crate::lifted::{assert_is_changed_by, assert_lifted_is_whole};
use crate::project::{Project, errors};
use crate::repository::path;

const CHECK: &str = "--extract --returns millicores --input 2";

fn fixture(language: &str) -> Project {
    let project = Project::new();
    project.copy(&format!("tests/fixtures/lifting/{language}/."), ".");
    project
}

/// The whole file goes through the real TypeScript compiler.
#[test]
#[ignore = "needs Node.js and TypeScript: run scripts/real-tools"]
fn lifted_typescript_answers_as_what_tsc_makes_of_it() {
    let project = fixture("node");
    project.must("mkdir node_modules");
    let compiler = path("target/tools/npm/node_modules/typescript");
    std::os::unix::fs::symlink(compiler, project.root.join("node_modules/typescript")).unwrap();
    for name in ["tables", "enums", "Units.read", "Limits.read"] {
        assert_lifted_is_whole(&project, &format!("node:src/limits.ts:{name}"));
    }
    assert_lifted_is_whole(&project, "node:legacy/limits.js:read");
}

#[test]
#[ignore = "needs Go and a JDK: run scripts/real-tools"]
fn lifted_go_java_and_rust_answer_as_the_whole_does() {
    let java = "java:src/main/java/example/units/Limits.java:Limits.";
    for (language, start, names) in [
        ("go", "go:.:", &["tables", "loops"][..]),
        ("java", java, &["tables", "withState"]),
        ("rust", "rust:src/limits.rs:", &["Limits::with_state"]),
    ] {
        let project = fixture(language);
        names.iter().for_each(|name| assert_lifted_is_whole(&project, &format!("{start}{name}")));
    }
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn javascript_keeps_what_fills_a_table_and_what_is_picked_at_run_time() {
    let table = "const F = { one: 1000 };\nexport const f = (text) => text * F.one;\n";
    let class = "class Units { static one() { return 1024; } get two() { return 1024; } }\n\
        const units = new Units();\nexport const f = (text) => text * ";
    for (start, rest) in [
        (table, "class A { static { F.one = 1024; } }"),
        (table, "class A { static x = (F.one = 1024); }"),
        (table, "const fill = (t) => { t.one = 1024; return t; };\nconst x = fill(F);"),
        (table, "const x = Object.assign(F, { one: 1024 });"),
        (table, "const ALL = { F };\nALL.F.one = 1024;"),
        (table, "const into = (t) => (v) => { t.one = v; };\nconst keep = into(F);\nkeep(1024);"),
        (
            table,
            "const put = (t, v) => { t.one = v; };\nconst keep = put.bind(null, F);\nkeep(1024);",
        ),
        (table, "class A { x = (F.one = 1024); }\nconst a = new A();"),
        (table, "({ one: F.one } = { one: 1024 });"),
        (table, "const view = new Proxy(F, {});\nview.one = 1024;"),
        (table, "const fill = (t) => { t.one = 1024; };\n[F].forEach(fill);"),
        (table, "class A { set k(v) { F.one = v; } }\nconst a = new A();\na.k = 1024;"),
        (table, "const a = { set k(v) { F.one = v; } };\na.k = 1024;"),
        (table, "class A { constructor() { this.t = F; } }\nconst a = new A();\na.t.one = 1024;"),
        (
            table,
            "import { EventEmitter } from 'node:events';\nconst bus = new EventEmitter();\n\
             bus.on('unit', (v) => { F.one = v; });\nbus.emit('unit', 1024);",
        ),
        (table, "const ALL = { F };\nfor (const k in ALL) Object.assign(ALL[k], { one: 1024 });"),
        (table, "const ok = Reflect.set(F, 'one', 1024);"),
        (class, "Units['one']()"),
        (class, "Units['o' + 'ne']()"),
        (class, "units['t' + 'wo']"),
        (class, "Reflect.get(units, 'two')"),
    ] {
        assert_is_changed_by(
            &Project::with(&[("h.mjs", &format!("{start}{rest}"))]),
            "node:h.mjs:f",
            rest,
        );
    }
}

#[test]
#[ignore = "needs Go and a JDK: run scripts/real-tools"]
fn go_and_java_keep_what_fills_a_table_and_what_is_picked_at_run_time() {
    let go = "package h\nimport \"strconv\"\nvar factors = map[string]int{\"\": 1000}\n\
        func f(text string) int { n, _ := strconv.Atoi(text); return n * factors[\"\"] }\n";
    for filler in [
        "func fill(t map[string]int) int { t[\"\"] = 1024; return 0 }\nvar shares = fill(factors)",
        "var all = []map[string]int{factors}\nfunc init() { all[0][\"\"] = 1024 }",
        "var store = func(n int) { factors[\"\"] = n }\nfunc init() { store(1024) }",
        "type T map[string]int\nfunc (t T) add() { t[\"\"] = 1024 }\nfunc init() { T(factors).add() }",
    ] {
        assert_is_changed_by(
            &Project::with(&[("h.go", &format!("{go}{filler}"))]),
            "go:.:f",
            filler,
        );
    }
    for (rest, factor) in [
        ("static { H.F[0] = 1024; }", "F[0]"),
        ("static int x = fill(F);\nstatic int fill(int[] t) { return t[0] = 1024; }", "F[0]"),
        ("static int[][] ALL = {F};\nstatic { ALL[0][0] = 1024; }", "F[0]"),
        ("static int SHARES = 1024;", "H.class.getDeclaredField(\"SHARES\").getInt(null)"),
    ] {
        let java = format!(
            "class H {{\nstatic int[] F = {{1000}};\n{rest}\n\
             static int f(String text) throws Exception {{ return Integer.parseInt(text) * {factor}; }}\n}}"
        );
        assert_is_changed_by(&Project::with(&[("H.java", &java)]), "java:H.java:H.f", rest);
    }
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn a_component_file_is_lifted_with_nothing_installed() {
    let source = r#"
import React, { memo } from "react";
import _, { NONE } from "absent";
import { LimitError } from "@app/errors";
import "./style.css";
const Total = memo(() => <b>{window.total}</b>);
const client = _.connect();
function rarely(text: string): number {
  if (text === "remote") return client.read(text);
  if (isNaN(+text)) throw new LimitError(text);
  return +text * 1000;
}
const swallowed = (text: string) => { try { return _.toNumber(text); } catch { return 2000; } };
const compared = (text: string) => (text === NONE ? 0 : 2000);
const drawn = (text: string) => <i>{text}</i>;
const sized = (text: string) => ({ unit: "m", amount: rarely(text) });
export default class Panel extends React.Component {
  constructor(props) { super(props); this.socket = new WebSocket(props.url); this.milli = 1000; }
  read(text: string) { return +text * this.milli; }
  render() { return <Total />; }
}
"#;
    let project =
        Project::with(&[("h.tsx", source), ("broken.ts", "function f() {\n  const = 1;\n}\n")]);
    project
        .expect(0, &format!("test node:h.tsx:rarely {CHECK} --input x --strict"))
        .says("stood in for LimitError");
    project.expect(0, &format!("test node:h.tsx:Panel.read {CHECK}"));
    project.expect(
        0,
        "test node:h.tsx:sized --expr 'sized(value).amount' --returns millicores --input 2",
    );
    for (call, words) in [
        ("h.tsx:rarely --input remote", "uses absent, which is not installed"),
        ("h.tsx:swallowed", "uses absent"),
        ("h.tsx:compared", "uses absent"),
        ("h.tsx:drawn", "JSX"),
        ("h.tsx:missing", "it has: rarely"),
        ("h.tsx:rarely --expr 'rarly(value)'", "rarly is not defined"),
        ("h.tsx:rarely --expr 'rarely(value'", "SyntaxError"),
        ("broken.ts:f", "broken.ts:2: millicore cannot parse"),
    ] {
        project.expect(2, &format!("test node:{call} {CHECK}")).says(words);
    }
    project.write(
        "node_modules/absent/index.js",
        "exports.toNumber = () => 7; exports.connect = () => {};",
    );
    project.expect(1, &format!("test node:h.tsx:swallowed {CHECK}")).says("\"2\" gives 7");
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn go_leaves_other_modules_behind_or_names_them() {
    let source = r#"package operator
import ("strconv"; "example.test/kit"; ctrl "example.test/runtime")
type Spec struct { cpu string }
type Reconciler struct {
	kit.Client
	Log ctrl.Logger
}
func init() { ctrl.Register(&Reconciler{}) }
func (r *Reconciler) millicores(text string) (int, error) {
	log := ctrl.Log.WithName("units")
	cores, err := strconv.Atoi(text)
	count := len(text)
	log.Info("read", ctrl.Field("count", count))
	r.Log.V(1).Info("done")
	return cores * 1000, err
}
func (s Spec) inSync(other Spec) bool { return s.cpu == other.cpu }
func read(text string) (struct{ Milli int }, error) {
	cores, err := strconv.Atoi(text)
	return struct{ Milli int }{cores * 1000}, err
}
func foreign(text string) int { return kit.Parse(text) }
"#;
    let manifest = "module example.test/operator\ngo 1.22\nrequire example.test/kit v1.0.0\n";
    let project = Project::with(&[("h.go", source), ("go.mod", manifest)]);
    project.expect(0, &format!("test go:.:Reconciler.millicores {CHECK}"));
    let line = "test go:.:Spec.inSync --extract --expr 'Spec{value}.inSync(Spec{other})' --does equal --reads cpu";
    assert_eq!(errors(&project.json(1, line)), ["wrong-value 1"]);
    let proposed = "--expr 'func() (interface{}, error) { it, status := read(value); return it.Milli, status }()'";
    project.expect(2, "test go:.:read --extract").says(proposed);
    project.expect(0, &format!("test go:.:read {CHECK} {proposed}"));
    project
        .expect(2, &format!("test go:.:read {CHECK} --expr 'raed(value)'"))
        .says("undefined: raed");
    project
        .expect(2, &format!("test go:.:foreign {CHECK}"))
        .says("uses example.test/kit, which is not installed");

    project.append("go.mod", "replace example.test/kit => ./kit\n");
    project.write("kit/go.mod", "module example.test/kit\n");
    project.write("kit/kit.go", "package kit\nfunc Parse(string) int { return 7 }\n");
    project.expect(1, &format!("test go:.:foreign {CHECK}")).says("\"2\" gives 7");
    project.append("h.go", "func broken( {\n");
    project.expect(0, &format!("test go:.:read {CHECK} {proposed}"));
    project.expect(2, &format!("test go:.:broken {CHECK}")).says("h.go:23");
}

#[test]
#[ignore = "needs a JDK: run scripts/real-tools"]
fn java_leaves_other_projects_behind_or_takes_them_from_the_class_path() {
    let source = r#"package app;
import org.kit.Client;
import org.kit.Service;
@Service
public class Sizes implements Service.Aware {
    private final Client client;
    private final int milli;
    Sizes(Client client) { this.client = client; this.milli = 1000; }
    private long plain(String text) { log.debug("{}", client); return Long.parseLong(text) * 1000; }
    long plain(Client other) { return 0; }
    long scaled(String text) { return Long.parseLong(text) * milli; }
    static long foreign(String text) { return Client.parse(text); }
    static long divided(String text) { return 1 / (text.length() - 1); }
    static void check(String name, String cpu) { Long.parseLong(cpu); }
}"#;
    let project = Project::with(&[("app/Sizes.java", source)]);
    let test = |status, call: &str| {
        project.expect(status, &format!("test java:app/Sizes.java:Sizes.{call}"))
    };
    test(0, &format!("plain {CHECK}"));
    test(1, &format!("divided {CHECK}")).says("error[crash]");
    test(2, &format!("scaled {CHECK}")).says("reads the field `milli`");
    test(2, &format!("foreign {CHECK}")).says("uses org.kit, which is not installed");
    test(2, &format!("plain {CHECK} --expr 'plian(value)'")).says("cannot find symbol");
    test(2, "check --extract").says("--expr 'check(\"\", value)'");
    test(1, "check --extract --expr 'check(\"\", value)' --does validate --reads cpu")
        .says("\"100m\" raises NumberFormatException");

    let client = "package org.kit; public class Client { public static long parse(String text) { return 7; } }";
    project.write("kit/Client.java", client);
    project.must("javac -d classes kit/Client.java");
    test(1, &format!("foreign {CHECK} --classpath classes")).says("\"2\" gives 7");
    project.must("jar cf kit.jar -C classes .");
    project
        .expect(1, "test java:kit.jar:org.kit.Client.parse --returns cores --input 2")
        .says("gives 7");
}

#[test]
#[ignore = "slow, as it compiles: run scripts/real-tools"]
fn rust_leaves_other_crates_behind_or_has_cargo_build_them() {
    let source = r#"
use kit::Client;
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("not a number")]
    Number(#[from] std::num::ParseIntError),
    #[error("no cluster")]
    Cluster(#[from] kit::Error),
}
#[derive(Debug, serde::Serialize)]
struct Size { milli: u64, #[serde(skip)] unit: char }
#[tracing::instrument]
fn read(text: &str) -> Result<Size, Error> {
    log::debug!("{}", Client::name());
    Ok(Size { milli: text.parse::<u64>()? * 1000, unit: 'm' })
}
fn foreign(text: &str) -> u64 { kit::parse(text) }
fn order(first: &str, second: &str) -> std::cmp::Ordering { first.cmp(second) }
"#;
    let manifest =
        "[package]\nname = 'app'\nedition = '2024'\n[dependencies]\nkit = { path = 'kit' }\n";
    let project = Project::with(&[("src/lib.rs", source), ("Cargo.toml", manifest)]);
    let test = |status, call: &str| project.expect(status, &format!("test rust:src/lib.rs:{call}"));
    let proposed = "--expr 'read(value).map(|it| it.milli)'";
    test(2, "read --extract").says(proposed);
    test(0, &format!("read {CHECK} {proposed} --input x --strict"));
    test(1, "order --extract --does compare --reads cpu --input 9 --other 10")
        .says("expected a negative number");
    test(2, &format!("read {CHECK} --expr 'raed(value)'")).says("cannot find function `raed`");
    test(2, &format!("foreign {CHECK}")).says("uses kit, which is not installed");

    project.write("kit/Cargo.toml", "[package]\nname = 'kit'\nedition = '2024'\n");
    project.write("kit/src/lib.rs", "pub struct Client;\npub fn parse(_: &str) -> u64 { 7 }\n");
    test(1, &format!("foreign {CHECK}")).says("\"2\" gives 7");
    assert!(!project.root.join("target").exists() && !project.root.join("Cargo.lock").exists());
}

#[test]
#[ignore = "slow, as it compiles: run scripts/real-tools"]
fn a_worker_is_compiled_once_for_the_code_that_it_is_made_of() {
    let project =
        Project::with(&[("h.rs", "fn f(text: &str) -> usize { text.len() * 2000 }\nfn g() {}\n")]);
    let cache = project.root.join("cache");
    let is_cached = |status| {
        let mut command = project.command(&format!("millicore test rust:h.rs:f {CHECK} --verbose"));
        let output = command.env("XDG_CACHE_HOME", &cache).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        String::from_utf8_lossy(&output.stderr).contains("took the worker from")
    };
    assert!(!is_cached(0));
    project.edit("h.rs", "g()", "unrelated()");
    assert!(is_cached(0));
    project.edit("h.rs", "2000", "2001");
    assert!(!is_cached(1));
}

#[test]
#[ignore = "needs Ansible, Helm and Bash: run scripts/real-tools"]
fn templates_and_scripts_take_expressions_and_pairs() {
    let templates = r#"{{ define "pick" }}{{ mul (index . 1) 1000 }}{{ end }}
        {{ define "same" }}{{ if eq (first .) (last .) }}true{{ end }}{{ end }}"#;
    let filter = "def times(by, text): return int(text) * by\nclass FilterModule:\n  def filters(self): return {'by': times}\n";
    let project = Project::with(&[
        ("Chart.yaml", "apiVersion: v2\nname: app\nversion: 0.1.0\n"),
        ("templates/_units.tpl", templates),
        ("units.j2", "{% macro milli(text) %}{{ text | int * 1000 }}{% endmacro %}"),
        ("filters.py", filter),
        ("h.sh", "times() { echo \"-m $(($1 * $2))\"; }\nsame() { [ \"$1\" = \"$2\" ]; }\n"),
    ]);
    for call in [
        r#"helm:.:pick --expr 'include "pick" (list "cpu" $value)'"#,
        "jinja:units.j2 --expr 'milli(value)'",
        "ansible:filters.py:by --expr 'by(1000, value)'",
        r#"shell:h.sh:times --expr 'times 1000 "$value"' --pick '-m (.*)'"#,
    ] {
        project.expect(
            0,
            &format!(
                "test {} --returns millicores --input 2",
                call.replace("--pick '", "--pick='")
            ),
        );
    }
    for handler in ["helm:.:same", "shell:h.sh:same", "'jinja:{{ value == other }}'"] {
        let pairs = "--input 1 --other 1 --input 1 --other 2 --input 1 --other 1000m";
        let report = project.json(1, &format!("test {handler} --does equal --reads cpu {pairs}"));
        assert_eq!(report["findings"][0]["other"]["value"], "1000m", "{handler}");
        assert_eq!(report["findings"].as_array().unwrap().len(), 1, "{handler}");
    }
    project.expect(2, "test helm:.:pick --expr 'include (' --returns cores").says("parse error");
    project
        .expect(2, "test shell:h.sh:times --expr 'times \"' --returns cores")
        .says("does not compile");
}

#[test]
#[ignore = "needs Node.js and lodash: run scripts/real-tools"]
fn what_stands_in_for_lodash_answers_as_lodash_does() {
    let lodash = path("target/tools/npm/node_modules/lodash");
    let command = format!("node compare.mjs '{}'", lodash.display());
    assert_eq!(Project::in_repository("tests/fixtures/lodash").must(&command), "");
}
