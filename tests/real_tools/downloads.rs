//! `scripts/install` and its callers, against a server on loopback that has what the release
//! workflow's own steps made. Cargo and rustup only record their calls here; `installs` builds.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use crate::installs::{hooks_gate, published, write_step};
use crate::project::{Project, Ran};
use crate::repository::path;

const TAG: &str = concat!("v", env!("CARGO_PKG_VERSION"));
const ARCHIVE: &str =
    concat!("millicore-v", env!("CARGO_PKG_VERSION"), "-x86_64-unknown-linux-gnu.tar.gz");
/// It is far smaller than the program that it starts.
const PROGRAM: &str = concat!("#!/bin/sh\nexec '", env!("CARGO_BIN_EXE_millicore"), "' \"$@\"\n");

const CARGO: &str = r#"#!/bin/sh
[ "$1" != --version ] || exec echo "cargo ${RUST:-1.999.0}"
echo "cargo $*" >>"$(dirname "$0")/../calls"
for root; do :; done
mkdir -p "$root/bin" && echo built >"$root/bin/millicore" && chmod +x "$root/bin/millicore"
"#;
const RUSTUP: &str = r#"#!/bin/sh
echo "rustup $*" >>"$(dirname "$0")/../calls"
[ "$1" != run ] || { shift 2 && exec "$@"; }
"#;
const UNAME: &str = r#"#!/bin/sh
if [ "$1" = -s ]; then echo "${SYSTEM:-Linux}"; else echo "${MACHINE:-x86_64}"; fi
"#;

/// Serves a folder as the release, through a redirect as GitHub does. A file `NAME.status` makes
/// the next request for `NAME` fail with that status.
fn serve(folder: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let answer = move |asked: &str| {
        if let Some(name) = asked.strip_prefix(&format!("/o/millicore/releases/download/{TAG}/")) {
            return (format!("302 Found\r\nLocation: /files/{name}"), vec![]);
        }
        let name = asked.strip_prefix("/files/").unwrap_or("absent");
        let fault = folder.join(format!("{name}.status"));
        if let Ok(status) = fs::read_to_string(&fault) {
            fs::remove_file(fault).unwrap();
            return (format!("{status} Fault"), b"a fault".to_vec());
        }
        let absent = ("404 Not Found".into(), b"not found".to_vec());
        fs::read(folder.join(name)).map_or(absent, |body| ("200 OK".into(), body))
    };
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let (head, body) = answer(request[0].split(' ').nth(1).unwrap());
            let length = body.len();
            write!(stream, "HTTP/1.0 {head}\r\nContent-Length: {length}\r\n\r\n").unwrap();
            stream.write_all(&body).unwrap();
        }
    });
    address
}

struct Release {
    project: Project,
    source: Project,
    assets: Project,
    server: String,
    url: String,
}

impl Release {
    fn new() -> Self {
        let project = published();
        for (name, script) in [("cargo", CARGO), ("rustup", RUSTUP), ("uname", UNAME)] {
            project.write(&format!("tools/{name}"), script);
        }
        project.must("chmod -R +x tools");
        project.write("calls", "");
        let (source, assets) = (project.inside("source"), project.inside("source/assets"));
        let server = serve(assets.root.clone());
        let url = format!("{server}/o/millicore");
        let release = Self { project, source, assets, server, url };
        release.publish("x86_64-unknown-linux-gnu", PROGRAM);
        release
    }

    /// Makes the release anew, from a wheel that holds this program.
    fn publish(&self, target: &str, program: &str) {
        self.source.must("rm -rf assets dist program");
        self.source.write("dist/millicore.data/scripts/millicore", program);
        self.source.inside("dist").must("python3 -m zipfile -c millicore-0.whl millicore.data");
        write_step(&self.project, ".github/workflows/release.yml", "pack");
        self.source.must(&format!("env GITHUB_REF_NAME={TAG} TARGET={target} bash -e ../pack.sh"));
        self.publish_digests();
    }

    fn publish_digests(&self) {
        write_step(&self.project, ".github/workflows/release.yml", "digests");
        self.assets.must("bash -e ../../digests.sh");
    }

    /// Runs a line that may start with variables. Git finds `source` at the release's URL.
    fn run_in(&self, folder: &Project, line: &str) -> Ran {
        let mut command = folder.command(&format!("env {line}"));
        let rest = command.get_envs().find(|(name, _)| *name == "PATH").unwrap().1.unwrap();
        let search = format!("{}/tools:{}", self.project.root.display(), rest.display());
        command
            .env("PATH", search)
            .env("no_proxy", "127.0.0.1")
            .env("GIT_CONFIG_COUNT", "1")
            .env("GIT_CONFIG_KEY_0", format!("url.{}.insteadOf", self.source.root.display()))
            .env("GIT_CONFIG_VALUE_0", &self.url);
        command.output().unwrap().into()
    }

    fn install_from(&self, variables: &str, url: &str) -> Ran {
        self.run_in(&self.project, &format!("{variables} source/scripts/install home '{url}'"))
    }

    fn install(&self, variables: &str) -> Ran {
        self.install_from(variables, &self.url)
    }

    /// The calls of Cargo and rustup since this was last asked.
    fn calls(&self) -> String {
        let calls = self.project.read("calls");
        self.project.write("calls", "");
        calls
    }

    #[track_caller]
    fn downloaded(&self, ran: Ran) {
        assert_eq!(ran.says("whose digest is right").status, Some(0));
        assert_eq!(self.project.must("find home -type f"), "home/bin/millicore\n");
        self.project.run("home/bin/millicore --version").says(env!("CARGO_PKG_VERSION"));
        assert_eq!(self.calls(), "");
        self.project.must("rm -r home");
    }

    #[track_caller]
    fn built(&self, ran: Ran, reason: &str) {
        assert_eq!(ran.says("building from source, because").says(reason).status, Some(0));
        assert_eq!(self.project.read("home/bin/millicore"), "built\n");
        assert!(self.calls().starts_with("cargo install --locked "));
        self.project.must("rm -r home");
    }

    #[track_caller]
    fn refused(&self, ran: Ran, reason: &str) {
        assert_eq!(ran.says(reason).says("MILLICORE_FROM_SOURCE=1").status, Some(2));
        assert_eq!(self.project.must("ls -A home"), "");
        assert_eq!(self.calls(), "");
    }
}

#[test]
#[ignore = "needs curl: run scripts/real-tools"]
fn each_platform_of_the_release_gets_its_archive() {
    let release = Release::new();
    let workflow = fs::read_to_string(path(".github/workflows/release.yml")).unwrap();
    let platforms = [
        ("SYSTEM=Linux MACHINE=aarch64", "aarch64-unknown-linux-gnu"),
        ("SYSTEM=Darwin MACHINE=x86_64", "x86_64-apple-darwin"),
        ("SYSTEM=Darwin MACHINE=arm64", "aarch64-apple-darwin"),
        ("SYSTEM=Linux MACHINE=x86_64", "x86_64-unknown-linux-gnu"),
    ];
    assert_eq!(workflow.matches("{ runner: ").count(), platforms.len());
    for (variables, target) in platforms {
        assert!(workflow.contains(&format!("target: {target} }}")));
        release.publish(target, PROGRAM);
        release.downloaded(release.install(variables));
    }
    release.downloaded(release.install_from("", &format!("{}.git/", release.url)));
    release.assets.write(&format!("{ARCHIVE}.status"), "503");
    release.downloaded(release.install(""));
}

#[test]
#[ignore = "needs curl: run scripts/real-tools"]
fn a_wrong_or_missing_digest_installs_nothing_and_builds_nothing() {
    let release = Release::new();
    let assets = &release.assets;
    let digests = assets.read("SHA256SUMS");
    // This archive is sound but for its digest, and its program must not even be started.
    let trace = release.project.root.join("started");
    release.publish("x86_64-unknown-linux-gnu", &format!("#!/bin/sh\n: >'{}'\n", trace.display()));
    assets.write("SHA256SUMS", &digests);
    release.refused(release.install(""), "but SHA256SUMS says");
    assets.write("SHA256SUMS", digests.replace(ARCHIVE, &format!("{ARCHIVE}.old")));
    release.refused(release.install(""), "has no digest for");
    assets.must("rm SHA256SUMS");
    release.refused(release.install(""), "has no SHA256SUMS");
    assert!(!trace.exists());

    assets.write(ARCHIVE, "no archive");
    release.publish_digests();
    release.refused(release.install(""), "cannot unpack");

    assets.write("SHA256SUMS", &digests);
    release.project.write("home/bin/millicore", "earlier");
    assert_eq!(release.install("").status, Some(2));
    assert_eq!(release.project.read("home/bin/millicore"), "earlier");
}

#[test]
#[ignore = "needs curl: run scripts/real-tools"]
fn a_failing_server_is_not_taken_for_a_missing_archive() {
    let release = Release::new();
    for name in [ARCHIVE, "SHA256SUMS"] {
        release.assets.write(&format!("{name}.status"), "403");
        let ran = release.install_from("", &release.url.replace("//", "//user:secret@"));
        assert!(!ran.stderr.contains("secret"));
        release.refused(ran, &format!("answered 403 for {name}"));
    }
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", silent.local_addr().unwrap());
    std::thread::spawn(move || silent.incoming().for_each(drop));
    release.refused(release.install_from("", &url), "cannot download");
}

#[test]
#[ignore = "needs curl: run scripts/real-tools"]
fn it_builds_where_there_is_no_archive() {
    let release = Release::new();
    release.built(release.install("MACHINE=riscv64"), "no archive for Linux on riscv64");
    release.built(release.install("MACHINE=aarch64"), "has no millicore-v");
    release.built(release.install("MILLICORE_FROM_SOURCE=1"), "MILLICORE_FROM_SOURCE is 1");
    release.built(release.install_from("", ""), "no web address");
    release.publish("x86_64-unknown-linux-gnu", "#!/absent/loader\n");
    release.built(release.install(""), "does not start on this system");

    assert_eq!(release.install("RUST=1.94.1").status, Some(0));
    assert!(release.calls().contains("rustup run stable cargo install --locked "));
    let usage = release.run_in(&release.project, "source/scripts/install --help");
    assert_eq!(usage.says("FOLDER [URL]").status, Some(2));
}

#[test]
#[ignore = "needs curl: run scripts/real-tools"]
fn a_later_commit_does_not_get_the_releases_program() {
    let release = Release::new();
    let source = &release.source;
    source.append("README.md", "\n");
    release.downloaded(release.install(""));

    // Of the files that the program embeds, these are outside `src`. Only doctests embed the docs.
    let embedded = source.must(r#"git grep -o -E 'include_(str|bytes)!\("\.\./[^"]+' src"#);
    let embedded = embedded.lines().filter(|line| !line.contains("/docs/")).map(|line| {
        let (file, relative) = (line.split(':').next().unwrap(), line.split('"').nth(1).unwrap());
        Path::new(file).with_file_name(relative).display().to_string()
    });
    for file in embedded.chain(["src/main.rs", "Cargo.toml", "Cargo.lock"].map(String::from)) {
        let text = source.read(&file);
        source.append(&file, "\n");
        release.built(release.install(""), "this source is not that of release");
        source.write(&file, text);
    }
}

#[test]
#[ignore = "needs curl: run scripts/real-tools"]
fn a_build_is_reused_until_the_source_or_the_program_changes() {
    let release = Release::new();
    let builds = || {
        assert_eq!(release.install_from("", "").status, Some(0));
        !release.calls().is_empty()
    };
    assert!(builds() && !builds());
    release.source.append("src/main.rs", "\n");
    assert!(builds() && !builds());
    release.project.write("home/bin/millicore", "another");
    assert!(builds());
}

#[test]
#[ignore = "needs curl: run scripts/real-tools"]
fn the_action_downloads_and_caches_only_a_build() {
    let release = Release::new();
    let project = &release.project;
    let step = |id: &str, repository: &str| {
        write_step(project, "action.yml", id);
        project.write("output", "");
        let line = format!(
            "GITHUB_ACTION_PATH=source GITHUB_SERVER_URL={} REPOSITORY={repository} \
             RUNNER_TEMP=temp GITHUB_OUTPUT=output GITHUB_PATH=path bash -eo pipefail {id}.sh",
            release.server
        );
        (release.run_in(project, &line).status.unwrap(), project.read("output"))
    };
    let key = step("source", "");
    assert!(key.1.starts_with("key=millicore-Linux-x86_64-"), "{key:?}");
    let program = format!("{}/millicore", project.read("path").trim());
    let digests = release.assets.read("SHA256SUMS");
    release.assets.write("SHA256SUMS", format!("{}  {ARCHIVE}\n", "0".repeat(64)));
    assert_eq!(step("install", "o/millicore"), (2, "".into()));
    assert!(!project.root.join(&program).exists());
    release.assets.write("SHA256SUMS", digests);
    assert_eq!(step("install", "o/millicore"), (0, "".into()));
    assert_eq!(project.read(&program), PROGRAM);

    // `uses: ./` has no repository, and a fork has no release.
    for repository in ["", "fork/millicore"] {
        project.must("rm -r temp");
        assert_eq!(step("install", repository), (0, "built=true\n".into()));
        assert_eq!(project.read(&program), "built\n");
    }
    release.source.append("src/main.rs", "\n");
    assert_ne!(step("source", ""), key);

    let action = fs::read_to_string(path("action.yml")).unwrap();
    let at = |text| action.find(text).unwrap();
    assert!(at("id: install") < at("cache/save@") && at("cache/save@") < at("id: run"));
}

#[test]
#[ignore = "needs curl: run scripts/real-tools"]
fn the_gitlab_job_runs_as_shown() {
    let release = Release::new();
    release.source.must(&format!("git tag {TAG}"));
    let manual = fs::read_to_string(path("docs/ci.md")).unwrap();
    let job = manual.split_once("## GitLab").unwrap().1.split("```yaml").nth(1).unwrap();
    let user = Project::with_sound_handler();
    user.write("job.yml", job.split("```").next().unwrap());
    let script =
        "import yaml; print(*yaml.safe_load(open('job.yml'))['quantities']['script'], sep='\\n')";
    user.write("job.sh", user.command("python3 -c").arg(script).output().unwrap().stdout);
    let (url, temporary) = (&release.url, release.project.root.display());
    let line = format!("'TMPDIR={temporary}' MILLICORE_URL={url} MILLICORE_REF={TAG} sh -e job.sh");
    assert_eq!(release.run_in(&user, &line).says("whose digest is right").status, Some(0));
    assert!(user.read("millicore.xml").contains("<testsuite"));
}

#[test]
#[ignore = "needs curl and pre-commit: run scripts/real-tools"]
fn the_locked_hooks_download() {
    let release = Release::new();
    hooks_gate(&release.project, &release.url, "-locked", |user, line| release.run_in(user, line));
    assert_eq!(release.calls(), "");
}

#[test]
#[ignore = "needs Bash: run scripts/real-tools"]
fn a_release_needs_the_tag_of_its_version() {
    let project = Project::new();
    project.copy("Cargo.toml", ".");
    write_step(&project, ".github/workflows/release.yml", "version");
    let check = |tag| project.run(&format!("env GITHUB_REF_NAME={tag} bash -e version.sh"));
    assert_eq!(check(TAG).status, Some(0));
    assert_eq!(check("v999.0.0").says("not the version in Cargo.toml").status, Some(1));
}

#[test]
#[ignore = "needs curl: run scripts/real-tools"]
fn binstall_is_told_where_the_archive_and_its_program_are() {
    let release = Release::new();
    let manifest: toml::Table = release.source.read("Cargo.toml").parse().unwrap();
    let binstall = &manifest["package"]["metadata"]["binstall"];
    assert_eq!(binstall["pkg-fmt"].as_str(), Some("tgz"));
    let member = binstall["bin-dir"].as_str().unwrap().replace("{ bin }", "millicore");
    let manual = release.source.read("docs/ci.md");
    let url = manual.split_once("--pkg-url '").unwrap().1.split('\'').next().unwrap();
    let url = url
        .replace("URL", &release.url)
        .replace("{ name }", "millicore")
        .replace("{ version }", env!("CARGO_PKG_VERSION"))
        .replace("{ target }", "x86_64-unknown-linux-gnu");
    release.project.must(&format!("curl --noproxy '*' --fail --location --output a.tgz {url}"));
    assert_eq!(release.project.must(&format!("tar -xzOf a.tgz {member}")), PROGRAM);
}
