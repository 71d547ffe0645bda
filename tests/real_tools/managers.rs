//! Tools behind a version manager's shims, and files in Git LFS.

use crate::project::{Project, Ran, SOUND, entry};
use crate::repository::path;

const TEMPLATE: &str = "{{- define \"app.cpuMillis\" -}}\n\
    {{ if hasSuffix \"m\" . }}{{ trimSuffix \"m\" . }}{{ else }}{{ mul (atoi .) 1000 }}{{ end }}\n{{- end -}}";
const GO: &str = "package units\nimport \"strconv\"\n\
    func parseCPU(text string) (int, error) { cores, err := strconv.Atoi(text); return cores * 1000, err }\n";

/// A home in which mise has one version of each tool, and no other is on the PATH.
struct Mise(Project);

impl Mise {
    fn with(tools: &[&str]) -> Self {
        let (home, installed) = (Project::new(), path("target/tools/conda/bin"));
        for tool in tools {
            let folder = home.inside(&format!(".local/share/mise/installs/{tool}/1.0.0/bin"));
            folder.must(&format!("ln -s '{}' .", installed.join(tool).display()));
            // These are where the archives of Helm, kustomize and Go have their files.
            let platform =
                if cfg!(target_arch = "aarch64") { "linux-arm64" } else { "linux-amd64" };
            folder.must(&format!("ln -s bin ../{platform}"));
            let unpacked =
                if *tool == "go" { path("target/tools/conda/go") } else { installed.join(tool) };
            folder.must(&format!("ln -s '{}' ../{tool}", unpacked.display()));
            let shims = home.inside(".local/share/mise/shims");
            shims.must(&format!("ln -s '{}' {tool}", installed.join("mise").display()));
        }
        home.inside("bin").must(&format!(
            "ln -s '{}' '{}' .",
            installed.join("mise").display(),
            env!("CARGO_BIN_EXE_millicore")
        ));
        Self(home)
    }

    fn run(&self, project: &Project, arguments: &str) -> Ran {
        let home = self.0.root.display();
        let mut command = project.command(&format!("env millicore {arguments}"));
        command.env("HOME", &self.0.root).env("MISE_OFFLINE", "1");
        command.env("GOCACHE", path("target/tmp/cache/go-build"));
        command.env("PATH", format!("{home}/.local/share/mise/shims:{home}/bin:/usr/bin:/bin"));
        command.output().unwrap().into()
    }
}

#[test]
#[ignore = "needs mise, Helm and kustomize: run scripts/real-tools"]
fn helm_and_kustomize_are_found_behind_their_shims() {
    let mise = Mise::with(&["helm", "kustomize"]);
    mise.0.write(".config/mise/config.toml", "[tools]\nhelm = '1.0.0'\nkustomize = '1.0.0'\n");
    let project = Project::with(&[
        ("app/Chart.yaml", "apiVersion: v2\nname: app\nversion: 0.1.0\n"),
        ("app/templates/_units.tpl", TEMPLATE),
        ("overlay/kustomization.yaml", "configMapGenerator: [{name: a}]"),
    ]);
    assert_eq!(mise.run(&project, "scan").says("wrong-value").status, Some(1));
    mise.run(&project, "lint --render --allow-empty").says("2 rendered");
}

#[test]
#[ignore = "needs mise and Go: run scripts/real-tools"]
fn a_version_that_only_the_project_names_serves_a_named_handler_and_no_scan() {
    let mise = Mise::with(&["go"]);
    let project = Project::with(&[(".tool-versions", "go 1.0.0\n"), ("units.go", GO)]);
    let ran = mise.run(&project, "test go:.:parseCPU --extract --returns millicores --input 2");
    assert_eq!(ran.says("passed").status, Some(0));
    assert_eq!(mise.run(&project, "scan").says("a global default").status, Some(2));
}

#[test]
#[ignore = "needs Git LFS: run scripts/real-tools"]
fn the_base_needs_no_file_of_git_lfs_and_shares_those_that_are_there() {
    let project = Project::with(&[
        ("h.py", &SOUND.replace("1000", "int(open('scale.dat').read())")),
        ("millicore.toml", &entry("cpu", "python:h.py:cpu")),
        ("scale.dat", "1000"),
        ("weights.dat", "old"),
    ]);
    project
        .must("sh -c 'git init -q -b main && git lfs install --local && git lfs track \"*.dat\"'");
    project.commit();
    // There is no remote, so whatever needed the store would now fail.
    project.must("rm -r .git/lfs/objects weights.dat");
    project.expect(0, "diff --base HEAD --input 2").says("1 same");
}
