//! `scan` in each language that needs a runtime or a compiler, with no package installed.

use crate::project::Project;
use crate::scanned::{assert_replays, lowered, verdicts};

const SCRIPT: &str = "(text.endsWith('m') ? parseInt(text) : parseInt(text) * 1000)";

#[test]
#[ignore = "needs every runtime: run scripts/real-tools"]
fn every_recipe_is_found_and_passes() {
    let project = Project::new();
    project.copy("examples/recipes/.", ".");
    let report = project.json(0, "scan");
    let entries = report["handlers"].as_array().unwrap();
    for language in ["go", "helm", "java", "node", "python", "rust", "shell"] {
        let is_judged = |it: &&serde_json::Value| {
            it["status"] == "judged" && it["handler"].as_str().unwrap().starts_with(language)
        };
        assert!(entries.iter().filter(is_judged).count() >= 2, "{language}: {entries:#?}");
    }
}

#[test]
#[ignore = "needs every runtime: run scripts/real-tools"]
fn a_fault_is_found_in_each_language_and_what_is_impure_is_not_run() {
    let go = "package main\nimport (\"os\"; \"strconv\"; \"strings\")\n\
        func cpuMillis(text string) (int, error) {\n\
        if strings.HasSuffix(text, \"m\") { return strconv.Atoi(text[:len(text)-1]) }\n\
        cores, err := strconv.Atoi(text)\nreturn cores * 1000, err\n}\n\
        func parseCPU(text string) (int, error) { os.Create(\"mark\"); return cpuMillis(text) }";
    let java = "class Limits {\nprivate static long cpuMillis(String text) {\n\
        return text.endsWith(\"m\") ? Long.parseLong(text.replace(\"m\", \"\")) : (long) Double.parseDouble(text) * 1000;\n}\n\
        static long parseCpu(String text) { new java.io.File(\"mark\").mkdir(); return cpuMillis(text); }\n}";
    let rust = "use std::fs;\nfn cpu_millis(text: &str) -> Option<u64> {\n\
        text.strip_suffix('m').map_or(text.parse::<u64>().ok().map(|it| it * 1000), |it| it.parse().ok())\n}\n\
        fn parse_cpu(text: &str) -> Option<u64> { fs::write(\"mark\", text).ok()?; cpu_millis(text) }";
    let script = format!(
        "import fs from 'fs';\nconst cpuMillis = (text: string) => {SCRIPT};\n\
         function parseCpu(text: string) {{ fs.writeFileSync('mark', text); return cpuMillis(text); }}"
    );
    let shell = "cpu_millis() {\ncase $1 in *m) echo \"${1%m}\" ;; *) echo $((${1%.*} * 1000)) ;; esac\n}\n\
        parse_cpu() { touch mark; cpu_millis \"$1\"; }";
    let helm = "{{- define \"app.cpuMillis\" -}}\n\
        {{ if hasSuffix \"m\" . }}{{ trimSuffix \"m\" . }}{{ else }}{{ mul (atoi .) 1000 }}{{ end }}\n{{- end -}}";
    let project = Project::with(&[
        ("1/main.go", go),
        ("2/Limits.java", java),
        ("3/lib.rs", rust),
        ("4/limits.ts", &script),
        ("5/limits.sh", shell),
        ("6/templates/_helpers.tpl", helm),
        ("6/Chart.yaml", "apiVersion: v2\nname: app\nversion: 1.0.0\n"),
    ]);
    project.commit();
    let found = verdicts(&project.json(1, "scan"));
    let expected = "cpuMillis faulty, parseCPU not-run, Limits.cpuMillis faulty, Limits.parseCpu not-run, \
        cpu_millis faulty, parse_cpu not-run, cpuMillis faulty, parseCpu not-run, \
        cpu_millis faulty, parse_cpu not-run, app.cpuMillis faulty";
    assert_eq!(found.join(", "), expected);
    assert_eq!(project.must("git status --short --ignored"), "");

    // Only what a handler is made of has it run again.
    let files = ["1/main.go", "2/Limits.java", "3/lib.rs", "4/limits.ts", "5/limits.sh"];
    files.iter().for_each(|file| project.write(file, format!("\n\n{}", project.read(file))));
    assert_eq!(project.json(0, "scan --base HEAD")["calls"], 0);
    files
        .iter()
        .chain(&["6/templates/_helpers.tpl"])
        .for_each(|file| project.edit(file, "1000", "1024"));
    let report = project.json(1, "scan --base HEAD");
    assert_eq!(verdicts(&report).iter().filter(|it| it.ends_with(" faulty")).count(), 6);
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn handlers_are_reached_in_components_and_through_lodash_and_a_workspace() {
    let vue = format!(
        "<template><p/></template>\n<script>\nimport {{ mapState }} from 'vuex';\nexport default {{\n\
         computed: mapState(['a']),\nmethods: {{ vueCpu(text) {{ return {SCRIPT}; }} }},\n}};\n</script>"
    );
    let svelte = format!(
        "<script lang=\"ts\">\nconst svelteCpu = (text: string) => {SCRIPT};\n</script>\n<p/>"
    );
    let react = format!(
        "import {{ useState }} from 'react';\nexport function Panel() {{\nconst [pod] = useState();\n\
         const innerCpu = (text: string) => {SCRIPT};\nreturn <p>{{innerCpu(pod.cpu)}}</p>;\n}}"
    );
    let lodash = "import _ from 'lodash';\nimport { THOUSAND } from '@app/units';\n\
        export const parseCpu = (text) => _.endsWith(text, 'm') ? _.toInteger(_.trimEnd(text, 'm')) : _.toInteger(text) * THOUSAND;";
    let project = Project::with(&[
        ("a.vue", &vue),
        ("b.svelte", &svelte),
        ("c.tsx", &react),
        ("d.js", lodash),
        ("package.json", r#"{"workspaces": ["packages/*"]}"#),
        (
            "packages/units/package.json",
            r#"{"name": "@app/units", "exports": {".": "./src/all.ts"}}"#,
        ),
        ("packages/units/src/all.ts", "export const THOUSAND: number = 1000;"),
    ]);
    let names = ["methods.vueCpu", "svelteCpu", "innerCpu", "parseCpu"];
    assert_eq!(verdicts(&project.json(1, "scan")), names.map(|name| format!("{name} faulty")));
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn a_handler_is_followed_from_javascript_to_typescript() {
    let source = "export const parseCpu = (text) => { return text.endsWith('m') ? parseInt(text) : Math.round(text * 1000) };";
    let project = Project::with(&[("a.js", source)]);
    project.commit();
    project.must("git mv a.js a.ts");
    project.write("a.ts", source.replace("return ", "").replace("'m'", "'x'"));
    project.expect(1, "scan --base HEAD");
}

#[test]
#[ignore = "needs Helm: run scripts/real-tools"]
fn a_template_without_its_end_is_named_and_does_not_pass() {
    let template = "{{- define \"app.cpuMillis\" -}}\n\
        {{ if hasSuffix \"m\" . }}{{ trimSuffix \"m\" . }}{{ else }}{{ mulf . 1000 }}{{ end }}";
    let project = Project::with(&[
        ("Chart.yaml", "apiVersion: v2\nname: app\nversion: 0.1.0\n"),
        ("templates/_units.tpl", template),
    ]);
    project.expect(2, "scan").says("(app/templates/_units.tpl:2)");
}

/// Scans some files, and replays each error.
fn scanned(status: i32, files: &[(&str, &str)]) -> serde_json::Value {
    let project = Project::with(files);
    let report = project.json(status, "scan");
    assert_replays(&project, &report);
    report
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn screen_text_and_a_number_with_its_unit_are_right_as_they_are() {
    let format = "export function formatCpuCores(cores: number): string {\n\
        const unit = cores < 1 ? 'm' : '';\n\
        return `${(unit ? cores * 1000 : cores).toLocaleString('en-US')} ${unit}`;\n}\n\
        export function splitMemory(size: string) {\n\
        const [unit, value] = [/[a-zA-Z]*$/.exec(size)![0], parseFloat(size)];\n\
        if (['Ki', 'Mi', 'Gi', 'Ti', 'k', 'M', 'G', 'T'].includes(unit)) return { unit, value };\n\
        return { unit: 'Gi', value: (unit === 'm' ? value / 1000 : value) / 1024 ** 3 };\n}";
    let tile = "import { formatCpuCores } from '@/units';\n\
        export const Tile = ({ cores }) => <p>In use: {formatCpuCores(cores)}</p>;";
    let aliases = r#"{"compilerOptions": {"paths": {"@/*": ["./lib/*"]}}}"#;
    let report =
        scanned(0, &[("lib/units.ts", format), ("Tile.tsx", tile), ("tsconfig.json", aliases)]);
    assert_eq!(verdicts(&report), ["formatCpuCores ok", "splitMemory ok"]);
    assert_eq!(report["handlers"][0]["sinks"][0]["what"], "the screen");
    assert!(!lowered(&report).contains(&"clear-spelling 0.5".to_owned()));
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn callers_in_another_go_package_say_what_arrives() {
    let units = "package units\nimport (\"strconv\"; \"strings\")\n\
        func CPUMillis(text string) (int, error) {\n\
        if strings.HasSuffix(text, \"m\") { return strconv.Atoi(text[:len(text)-1]) }\n\
        cores, err := strconv.Atoi(text)\nreturn cores * 1000, err\n}";
    for (status, argument) in [(0, "node.Status.Capacity.Cpu().String()"), (1, "os.Args[1]")] {
        let main = format!(
            "package main\nimport sizes \"example.invalid/app/units\"\nfunc main() {{ sizes.CPUMillis({argument}) }}"
        );
        let module = ("go.mod", "module example.invalid/app\ngo 1.21\n");
        scanned(status, &[module, ("units/units.go", units), ("main.go", &main)]);
    }
}

#[test]
#[ignore = "needs Helm: run scripts/real-tools"]
fn a_template_may_clamp_and_must_take_the_numbers_of_its_values() {
    let cores = "{{- define \"api.cores\" -}}\n{{- $text := toString . -}}\n\
        {{- $cores := float64 (trimSuffix \"m\" $text) -}}\n\
        {{- if hasSuffix \"m\" $text -}}{{- $cores = divf $cores 1000 -}}{{- end -}}\n\
        {{- $cores | ceil | int | max 1 | min 8 -}}\n{{- end -}}";
    for (status, helper) in [(0, cores.to_owned()), (1, cores.replace("toString .", "."))] {
        let report = scanned(
            status,
            &[
                ("Chart.yaml", "apiVersion: v2\nname: api\nversion: 0.1.0\n"),
                ("templates/_helpers.tpl", &helper),
                (
                    "templates/pod.yaml",
                    "args: [\"--workers={{ include \"api.cores\" .Values.cpu }}\"]",
                ),
            ],
        );
        assert_eq!(report["handlers"][0]["sources"][0]["what"], "a chart's values");
    }
}
