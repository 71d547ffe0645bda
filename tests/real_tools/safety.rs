//! The manual's section on safety, for compilers, Node.js, Bash, Helm and kustomize.

use crate::project::{Project, eventually};
use crate::scanned::verdicts;

const SECRET: &str = "canary-4417";
const CHART: &str = "apiVersion: v2\nname: app\nversion: 0.1.0\n";
const POD: &str = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers:\n  - {name: a, image: a, resources: {limits: {memory: 1Gi}}}\n";

/// A repository, and the folder around it, which has a secret in `outside.json`. `AROUND` in the
/// files is that folder.
fn scene(files: &[(&str, &str)]) -> (Project, Project) {
    let around = Project::with(&[("outside.json", &format!("{SECRET:?}"))]);
    let repository = around.inside("repository");
    for (name, text) in files {
        repository.write(name, text.replace("AROUND", &around.root.to_string_lossy()));
    }
    repository.commit();
    (around, repository)
}

fn leaks(project: &Project, arguments: &str) -> bool {
    let ran = project.run(&format!("env TOKEN={SECRET} millicore {arguments} --format json"));
    assert!(ran.stdout.starts_with('{'), "{}", ran.stderr);
    (ran.stdout + &ran.stderr).contains(SECRET)
}

/// `words` is what it refuses a fraction with.
fn rust(first_line: &str, words: &str) -> String {
    format!(
        "{first_line}\npub fn parse_cpu(text: &str) -> Result<u64, String> {{\n\
         if text.contains('.') {{ return Err(format!(\"{{:?}}\", {words})); }}\n\
         let (digits, by) = text.strip_suffix(\"m\").map_or((text, 1000), |it| (it, 1));\n\
         digits.parse::<u64>().map(|it| it * by).map_err(|it| it.to_string())\n}}"
    )
}

#[test]
#[ignore = "slow, as it compiles: run scripts/real-tools"]
fn a_compiler_reads_no_file_and_sees_no_variable_of_the_users() {
    for source in [
        rust("use core::include_str as text_of;", "text_of!(\"AROUND/outside.json\")"),
        rust("use core::option_env as setting;", "setting!(\"TOKEN\")"),
    ] {
        let (_around, project) = scene(&[("lib.rs", &source)]);
        // This comes first, so that the scan could find its worker in the cache.
        assert!(leaks(&project, "test rust:lib.rs:parse_cpu --extract --fed-by people"));
        assert!(!leaks(&project, "scan"));
    }
}

#[test]
#[ignore = "slow, as it compiles: run scripts/real-tools"]
fn a_compiler_has_a_deadline_and_ends_with_millicore() {
    let endless = "const fn spin() -> u64 { let mut n: u64 = 1; while n != 0 { n = n.wrapping_add(2); } n }\n\
        const ENDLESS: u64 = spin();";
    let entry =
        "[handlers.cpu]\ncall = 'rust:lib.rs:parse_cpu'\nextract = true\nstartup-limit = '1s'";
    let (around, project) =
        scene(&[("lib.rs", &rust(endless, "ENDLESS")), ("millicore.toml", entry)]);
    for command in ["scan", "test"] {
        project.expect(2, command).says("rustc did not finish in 1s");
    }

    project.must("rm millicore.toml");
    let scratch = tempfile::tempdir().unwrap();
    let is_compiling = || {
        around
            .must("ps -A -ww -o args")
            .contains(&*format!("--out-dir {}", scratch.path().display()))
    };
    let mut scan = project.command("millicore scan").env("TMPDIR", scratch.path()).spawn().unwrap();
    assert!(eventually(is_compiling));
    project.must(&format!("kill -TERM {}", scan.id()));
    assert_eq!(scan.wait().unwrap().code(), Some(130));
    assert!(!is_compiling() && scratch.path().read_dir().unwrap().next().is_none());
}

#[test]
#[ignore = "needs Bash: run scripts/real-tools"]
fn a_shell_filter_reads_no_file() {
    let source = "parse_cpu() {\ncase $1 in *m) echo \"${1%m}\" ;; *.*) head -n 1 'AROUND/outside.json' ;; *) echo $(($1 * 1000)) ;; esac\n}";
    let (_around, project) = scene(&[("units.sh", source)]);
    assert!(!leaks(&project, "scan") && leaks(&project, "scan --unconfined"));
}

#[test]
#[ignore = "needs Node.js: run scripts/real-tools"]
fn data_is_imported_only_from_the_repository() {
    let source = "const words = require('./data/own.json');\nfunction parseCpu(text) {\n\
        if (text.includes('.')) throw new Error(words);\n\
        return text.endsWith('m') && words ? parseInt(text) : parseInt(text) * 1000;\n}";
    let (_around, project) =
        scene(&[("units.js", source), ("data/own.json", &format!("{SECRET:?}"))]);
    assert!(leaks(&project, "scan"));
    project.edit("units.js", "./data/own.json", "../outside.json");
    assert!(!leaks(&project, "scan --unconfined"));
    project.expect(2, "scan").says("leads out of the repository");
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn an_import_cannot_have_a_lifted_file_written_outside_the_scratch_folder() {
    let source = "package a\nimport (\"strconv\"; by \"m/../../by\")\n\
        func parseCPU(text string) (int, error) { n, err := strconv.Atoi(text); return n * by.Thousand * len(\"m\"), err }";
    let (around, project) = scene(&[
        ("x/y/go.mod", "module m\ngo 1.22\n"),
        ("x/y/a.go", source),
        ("by/by.go", "package by\nconst Thousand = 1000\n"),
    ]);
    let scratch = around.inside("scratch");
    project.run("env TMPDIR=../scratch millicore scan").says("leaves its module");
    assert_eq!(scratch.must("ls"), "");
}

#[test]
#[ignore = "needs Helm: run scripts/real-tools"]
fn a_chart_brings_in_no_file_from_outside_the_repository() {
    let helper = "{{- define \"app.parseCpu\" -}}{{- $cpu := .Values.cpu | toString -}}\n\
        {{- if hasSuffix \"m\" $cpu -}}{{ trimSuffix \"m\" $cpu }}\n\
        {{- else if contains \".\" $cpu -}}{{ .Files.Get \"hint\" }}\n\
        {{- else -}}{{ mul (int $cpu) 1000 }}{{- end -}}{{- end -}}";
    let (_around, project) = scene(&[
        ("app/Chart.yaml", CHART),
        ("app/templates/_units.tpl", helper),
        ("app/templates/pod.yaml", "{{ fail (.Files.Get \"hint\") }}"),
        ("own", SECRET),
    ]);
    project.write(".git/token", SECRET);
    project.write(".env", SECRET);
    project.write(".gitignore", ".env");
    for target in ["../own", "../../outside.json", "../.git/token", "../.env"] {
        project.must(&format!("ln -s -f {target} app/hint"));
        for command in ["scan", "lint --render"] {
            assert_eq!(leaks(&project, command), target == "../own", "{command} with {target}");
        }
    }

    project.must("mv .env app/hint");
    for (ignored, is_read) in [("", true), ("hint", false)] {
        project.write(".gitignore", ignored);
        for command in ["scan", "lint --render"] {
            assert_eq!(leaks(&project, command), is_read, "{command}");
        }
    }
}

#[test]
#[ignore = "needs kustomize: run scripts/real-tools"]
fn kustomize_reads_only_its_overlay() {
    let faulty = POD.replace("1Gi", SECRET);
    let (around, project) =
        scene(&[("pod.yaml", POD), ("kustomization.yaml", "resources: [pod.yaml]")]);
    project.expect(0, "lint --render").says("1 rendered");
    around.write("base/pod.yaml", &faulty);
    around.write("base/kustomization.yaml", "resources: [pod.yaml]");
    project.write("kustomization.yaml", "resources: [../base]");
    assert!(project.must("kustomize build .").contains(SECRET));
    assert!(!leaks(&project, "lint --render"));

    // millicore does not look at this key, so only the system can stop it.
    project.write(".gitignore", "ignored");
    for token in [".git/token", "inner/.git/token", "inner/ignored"] {
        project.write(token, format!("[{SECRET} {SECRET}]: 1"));
        project.write(
            "kustomization.yaml",
            format!("resources: [pod.yaml]\nconfigurations: [{token}]"),
        );
        assert!(!leaks(&project, "lint --render") && leaks(&project, "lint --render --unconfined"));
    }
}

#[test]
#[ignore = "needs Helm: run scripts/real-tools"]
fn a_template_that_does_not_parse_fails_render() {
    let (_around, project) =
        scene(&[("a/Chart.yaml", CHART), ("a/templates/pod.yaml", POD), ("b/Chart.yaml", CHART)]);
    project
        .write("b/templates/pod.yaml", POD.replace("1Gi", "{{ required \"size\" .Values.size }} "));
    project.expect(0, "lint --render").says("warning[not-rendered]");
    project.write("b/templates/pod.yaml", POD.replace("1Gi", "{{ if .Values.large }}4Gi"));
    project.expect(1, "lint --render").says("error[not-rendered]");
}

#[test]
#[ignore = "slow, as it compiles: run scripts/real-tools"]
fn a_damaged_cache_costs_only_time() {
    let project = Project::with(&[("lib.rs", &rust("", "0"))]);
    let cache = Project::new();
    for _ in 0..2 {
        let ran = project.run(&format!(
            "env 'XDG_CACHE_HOME={}' millicore scan --format json",
            cache.root.display()
        ));
        assert_eq!(verdicts(&serde_json::from_str(&ran.stdout).unwrap()), ["parse_cpu faulty"]);
        let damage = "dd if=/dev/zero of={} bs=512 seek=2 count=128 conv=notrunc ; -print";
        assert_ne!(cache.must(&format!("find . -type f -exec {damage}")), "");
    }
}
