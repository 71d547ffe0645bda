//! A handler gives the answer that it gives under its real runtime, which each test asks first.

use crate::project::{Project, errors};
use crate::repository::path;

/// What millicore gets from a handler for one input: the value, or `refused`.
#[track_caller]
fn answer(project: &Project, handler: &str, input: &str) -> String {
    let (spelling, flags) = handler.split_once(' ').unwrap_or((handler, ""));
    let line = format!("diff {spelling} {spelling} {flags} --returns cores --input '{input}'");
    let after = &project.json(0, &line)["rows"][0]["after"];
    assert!(after["classes"].is_null(), "{handler}: {after}");
    after["value"].as_str().unwrap_or("refused").to_owned()
}

#[test]
#[ignore = "needs ansible-core: run scripts/real-tools"]
fn jinja_files_render_as_under_the_template_module() {
    let templates = [
        ("doubled", r#"{{ value | regex_replace("^(\\d+)m$", "\\1") }}"#),
        ("single", r"{{ value | regex_replace('^(\\d+)m$', '\1') }}"),
        ("managed", "{{ ansible_managed | comment }} {{ template_path | basename }} {{ value }}"),
        (
            "header",
            "#jinja2:variable_start_string:'[%', variable_end_string:'%]'\n{{ [% value %] }}",
        ),
        ("untrimmed", "#jinja2: trim_blocks: False\na{% if value %}\nb{% endif %}"),
        ("plugins", "{{ value | of_playbook | of_role | of_both }}"),
        ("nested/includes", "{% include 'part.j2' %}"),
    ];
    let filters = |owner: &str| {
        format!(
            "class FilterModule:\n    def filters(self):\n        return dict.fromkeys(['of_{owner}', 'of_both'], lambda text: text + ' {owner}')\n"
        )
    };
    let tasks = templates.map(|(name, _)| {
        format!(
            "- template: {{src: {name}.j2, dest: '{{{{ playbook_dir }}}}/{}.out'}}\n",
            name.replace('/', "-")
        )
    });
    let project = Project::with(&[
        (
            "site.yml",
            "- {hosts: localhost, gather_facts: false, vars: {value: 200m}, roles: [app]}",
        ),
        ("filter_plugins/playbook.py", &filters("playbook")),
        ("roles/app/filter_plugins/role.py", &filters("role")),
        ("roles/app/tasks/main.yml", &tasks.concat()),
        ("roles/app/templates/part.j2", "{{ value }} part"),
    ]);
    for (name, source) in templates {
        project.write(&format!("roles/app/templates/{name}.j2"), source);
    }
    for environment in ["python", "ansible-2.18"] {
        let bin = path("target/tools").join(environment).join("bin");
        let home =
            format!("ANSIBLE_HOME={0}/home' 'ANSIBLE_REMOTE_TMP={0}/home", project.root.display());
        project.must(&format!(
            "env LC_ALL=C.UTF-8 '{home}' '{}/ansible-playbook' site.yml",
            bin.display()
        ));
        for (name, _) in templates {
            let handler =
                format!("jinja:roles/app/templates/{name}.j2 --python '{}/python'", bin.display());
            let real = project.read(&format!("{}.out", name.replace('/', "-")));
            assert_eq!(answer(&project, &handler, "200m"), real, "{name} under {environment}");
        }
    }
}

#[test]
#[ignore = "needs Node.js, tsx and TypeScript: run scripts/real-tools"]
fn typescript_resolves_as_under_tsx() {
    let config = r#"{"compilerOptions": {"module": "commonjs", "esModuleInterop": true, "baseUrl": ".", "paths": {"@/*": ["src/*"]}}} // ours"#;
    let sources = [
        (
            "view.tsx",
            "const React = { createElement: () => 1000 };\nconst by = <b /> as unknown as number;",
        ),
        ("aliased.ts", "import { by } from '@/table';"),
        ("extension.ts", "import { by } from './table.js';"),
        ("namespace.ts", "import * as hidden from 'hidden';\nconst by = hidden.by;"),
        ("required.ts", "import { by } from 'only-required';"),
    ];
    for package in ["tsx", "typescript"] {
        let project = Project::with(&[
            ("web/tsconfig.json", config),
            ("web/src/table.ts", "export const by: number = 1000;"),
            ("node_modules/hidden/index.js", "const all = { by: 1000 }; module.exports = all;"),
            (
                "node_modules/only-required/package.json",
                r#"{"exports": {".": {"require": "./main.js"}}}"#,
            ),
            (
                "node_modules/only-required/main.js",
                "exports.by = 1000; exports.f = (t) => t * 1000;",
            ),
        ]);
        let installed = path("target/tools/npm/node_modules").join(package);
        std::os::unix::fs::symlink(installed, project.root.join("node_modules").join(package))
            .unwrap();
        for (file, start) in sources {
            let source = format!("{start}\nexport const f = (t: string) => Number(t) * by;");
            project.write(&format!("web/src/{file}"), source);
            let script = format!(
                "tsx --eval 'process.stdout.write(String(require(\"./src/{file}\").f(2)))'"
            );
            let real = project.inside("web").must(&script);
            assert_eq!(real, "2000");
            assert_eq!(answer(&project, &format!("node:web/src/{file}:f"), "2"), real, "{package}");
        }
        assert_eq!(answer(&project, "node:only-required:f", "2"), "2000");
    }
}

#[test]
#[ignore = "needs Node.js and tsx: run scripts/real-tools"]
fn a_typescript_module_may_await_and_import_later() {
    let source = "import { by } from './table.js';\nawait null;\n\
        export const f = async (t: string) => Number(t) * by * (await import('./one.js')).one;";
    let project = Project::with(&[
        ("package.json", r#"{"type": "module"}"#),
        ("table.ts", "export const by: number = 1000;"),
        ("one.ts", "export const one: number = 1;"),
        ("h.ts", source),
        ("main.ts", "import { f } from './h.js'; process.stdout.write(String(await f('2')));"),
    ]);
    let tsx = path("target/tools/npm/node_modules/tsx");
    std::os::unix::fs::symlink(tsx, project.inside("node_modules").root.join("tsx")).unwrap();
    assert_eq!(answer(&project, "node:h.ts:f", "2"), project.must("tsx main.ts"));
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn javascript_that_was_compiled_to_commonjs() {
    let source = "Object.defineProperty(exports, '__esModule', { value: true });\n\
        exports.default = (t) => t * 1000;\nexports.f = function (t) { return t * this.by; };\n\
        Object.assign(exports, { by: 1000, parts: (t) => ({ value: +t, unit: 'm' }) });";
    let project = Project::with(&[("a.js", source)]);
    for name in ["default", "f"] {
        let real = project.must(&format!("node --print 'String(require(\"./a.js\").{name}(2))'"));
        assert_eq!(answer(&project, &format!("node:a.js:{name}"), "2"), real.trim());
    }
    project.expect(2, "test node:a.js:parts").says("with value: 1.5, unit: \"m\"");
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn go_functions_are_called_as_go_would() {
    let source = r#"package main
import ("fmt"; "strconv")
type invalid struct{}
func (*invalid) Error() string { return "invalid" }
func typed(text string) (int, *invalid) {
	whole, err := strconv.Atoi(text)
	if err != nil { return 0, &invalid{} }
	total := 0
	for range 1000 { total += whole }
	return total, nil
}
func many(text string) (n int, errs []error) {
	n, err := typed(text)
	if err != nil { errs = append(errs, err) }
	return n, errs
}
func boxed(text string) (int, error) { n, err := typed(text); return n, err }
func optional(text string, extra ...int) (int, *invalid) { return typed(text) }
func all(texts ...string) (int, *invalid) { return typed(texts[0]) }
var (
	grouped = typed
)
type cpu string
func (c cpu) milli() (int, *invalid) { return typed(string(c)) }
func main() {
	for _, text := range []string{"2", "x"} {
		if n, err := typed(text); err == nil { fmt.Println(n) } else { fmt.Println("refused") }
	}
	if _, err := boxed("2"); err != nil { fmt.Println("refused") }
}
"#;
    let project = Project::with(&[("main.go", source)]);
    let real = project.must("go run main.go");
    let real: Vec<&str> = real.lines().collect();
    for name in
        ["typed", "many", "optional", "optional --arg 1 --arg 2", "all", "grouped", "cpu.milli"]
    {
        let answers = ["2", "x"].map(|input| answer(&project, &format!("go:.:{name}"), input));
        assert_eq!(answers, real[..2], "{name}");
    }
    assert_eq!(answer(&project, "go:.:boxed", "2"), real[2]);
    assert_eq!(
        project.json(1, "test go:.:grouped --returns cores --input 2")["findings"][0]["line"],
        21
    );
    project.expect(2, "test go:.:cpu.absent").says("defines it");
}

#[test]
#[ignore = "needs Helm: run scripts/real-tools"]
fn helm_charts_hold_what_helm_says() {
    let define =
        |name: &str, body: &str| format!("{{{{- define \"{name}\" }}}}{body}{{{{ end }}}}\n");
    let names = ["ignored", "twice", "packed", "file", "path"];
    let uses = names.map(|name| format!("# {name}={{{{ include \"{name}\" . }}}}\n"));
    let project = Project::with(&[
        ("sub/Chart.yaml", "apiVersion: v2\nname: sub\nversion: 0.1.0\n"),
        ("sub/values.yaml", "needed: null\n"),
        ("sub/templates/_s.tpl", &(define("packed", "3") + &define("twice", "0"))),
        ("sub/templates/map.yaml", "# {{ required \"set it\" .Values.needed }}\n"),
        (
            "app/Chart.yaml",
            "\u{feff}{apiVersion: v2, name: app, version: 0.1.0, kubeVersion: '<1.20.0'}",
        ),
        ("app/.helmignore", "*.bak\n"),
        ("app/factor.txt", "4"),
        ("app/templates/_a.tpl.bak", &define("ignored", "0")),
        (
            "app/templates/_b.tpl",
            &(define("ignored", "1") + &define("file", "{{ .Files.Get \"factor.txt\" }}")),
        ),
        ("app/templates/part.yaml", "# 5"),
        (
            "app/templates/_c.tpl",
            &define("path", "{{ include (print .Template.BasePath \"/part.yaml\") . }}"),
        ),
        ("app/templates/A/_deep.tpl", &define("twice", "0")),
        ("app/templates/uses.yaml", &(uses.concat() + "apiVersion: v1\nkind: ConfigMap\n")),
    ]);
    for number in 1..=12 {
        project.write(
            &format!("app/templates/_n{number:02}.tpl"),
            define("twice", &number.to_string()),
        );
    }
    project.must("helm package sub --destination app/charts");
    let real = project.must("helm template app --kube-version 1.19.0 --set sub.needed=1");
    for name in names {
        let ours = answer(&project, &format!("helm:app:{name} --var Values.cpu"), "2");
        assert!(real.contains(&format!("# {name}={ours}\n")), "{name} gives {ours} in\n{real}");
    }
    let report = project.json(1, "test helm:app:twice --returns cores --input 2");
    assert_eq!(report["findings"][0]["file"], "app/templates/_n01.tpl");
}

#[test]
#[ignore = "needs Helm: run scripts/real-tools"]
fn an_unfetched_subchart_matters_only_to_a_template_that_uses_it() {
    let dependency =
        "dependencies: [{name: common, version: 2.x, repository: 'oci://example.test'}]";
    let project = Project::with(&[
        ("Chart.yaml", &format!("apiVersion: v2\nname: app\nversion: 0.1.0\n{dependency}\n")),
        (
            "templates/_h.tpl",
            r#"{{ define "own" }}{{ . }}{{ end }}{{ define "lent" }}{{ include "common.cpu" . }}{{ end }}"#,
        ),
    ]);
    assert_eq!(answer(&project, "helm:.:own", "2"), "2");
    project.expect(2, "test helm:.:lent --returns cores").says("helm dependency build");
    assert_eq!(project.must("ls"), "Chart.yaml\ntemplates\n");
}

#[test]
#[ignore = "needs Helm and Jinja2: run scripts/real-tools"]
fn a_template_that_always_hangs_is_a_hang_and_no_failure_to_load() {
    let spin =
        r#"{{ define "f" }}{{ range until 99999 }}{{ range 99999 }}{{ end }}{{ end }}{{ end }}"#;
    let project = Project::with(&[
        ("Chart.yaml", "apiVersion: v2\nname: app\nversion: 0.1.0\n"),
        ("templates/_h.tpl", spin),
        (
            "f.j2",
            "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}{{ value }}",
        ),
    ]);
    for handler in ["helm:.:f", "jinja:f.j2"] {
        let report = project.json(1, &format!("test {handler} --returns cores --input 2"));
        assert_eq!(errors(&report), ["hang 2"]);
    }
}

/// Only Bash 3.2 can fail this, so it counts on macOS.
#[test]
#[ignore = "needs Bash: run scripts/real-tools"]
fn shell_functions_get_the_empty_input() {
    let project = Project::with(&[("h.sh", "f() { echo \"${#1}\"; }\n")]);
    let report =
        project.json(0, "diff shell:h.sh:f shell:h.sh:f --returns cores --input 77 --input ''");
    assert_eq!(
        [&report["rows"][0]["after"]["value"], &report["rows"][1]["after"]["value"]],
        ["2", "0"]
    );
}
