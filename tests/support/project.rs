//! A scratch folder in which the built command is run as a user would run it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::repository;

/// A CPU handler with no error. Editing its `1000` breaks whole cores, and its `1}` millicores.
pub const SOUND: &str = r#"import math, re
from fractions import Fraction
FACTORS = {"": 1000, "m": 1}
def cpu(text):
    match = re.fullmatch(r"([0-9]{1,9}(?:\.[0-9]{1,9})?)(m?)", text)
    if not match: raise ValueError("not a CPU value")
    return math.ceil(Fraction(match[1]) * FACTORS[match[2]])
"#;

/// A table of `millicore.toml` for a handler that answers in millicores.
pub fn entry(name: &str, call: &str) -> String {
    format!("[handlers.{name}]\ncall = '{call}'\nreturns = 'millicores'\nround = 'ceil'\n")
}

/// The real Python comes first, since a version manager's shim doubles the cost of each worker.
static PATH: LazyLock<String> = LazyLock::new(|| {
    let script = "import os, sys; print(os.path.dirname(sys.executable), end='')";
    let folder = Command::new("python3").args(["-c", script]).output().unwrap().stdout;
    format!("{}:{}", String::from_utf8(folder).unwrap(), std::env::var("PATH").unwrap())
});

pub struct Project {
    pub root: PathBuf,
    _scratch: Option<TempDir>,
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    /// Every scratch path has a space and an accent, so that every test covers them.
    pub fn new() -> Self {
        let scratch = tempfile::Builder::new().prefix("café au lait ").tempdir().unwrap();
        Self { root: scratch.path().canonicalize().unwrap(), _scratch: Some(scratch) }
    }

    /// A folder of this repository, for commands that write nothing.
    pub fn in_repository(folder: &str) -> Self {
        Self { root: repository::path(folder), _scratch: None }
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self::new();
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    /// A sound handler in `h.py`, configured as `cpu`.
    pub fn with_sound_handler() -> Self {
        Self::with(&[("h.py", SOUND), ("millicore.toml", &entry("cpu", "python:h.py:cpu"))])
    }

    pub fn inside(&self, folder: &str) -> Self {
        fs::create_dir_all(self.root.join(folder)).unwrap();
        Self { root: self.root.join(folder), _scratch: None }
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.root.join(name)).unwrap()
    }

    pub fn append(&self, name: &str, text: &str) {
        self.write(name, self.read(name) + text);
    }

    /// Replaces a text that must be there.
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replace(old, new));
    }

    /// Copies a file or folder of this repository.
    pub fn copy(&self, from: &str, to: &str) {
        let mut command = Command::new("cp");
        assert!(
            command
                .arg("-R")
                .arg(repository::path(from))
                .arg(self.root.join(to))
                .status()
                .unwrap()
                .success()
        );
    }

    /// A command line, split as a shell would. `millicore` is the built one, also for its children.
    pub fn command(&self, line: &str) -> Command {
        let words = shlex::split(line).unwrap();
        let built = Path::new(env!("CARGO_BIN_EXE_millicore")).parent().unwrap();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(&self.root);
        command.env("PATH", format!("{}:{}", built.display(), *PATH));
        for role in ["AUTHOR", "COMMITTER"] {
            command
                .env(format!("GIT_{role}_NAME"), "Test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.test");
        }
        command
            .env("GIT_CONFIG_GLOBAL", "/dev/null")
            .env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"))
            .env_remove("VIRTUAL_ENV")
            .env_remove("PRE_COMMIT")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap_or_else(|error| panic!("{line}: {error}")).into()
    }

    /// Runs millicore with these arguments, and checks its exit status.
    #[track_caller]
    pub fn expect(&self, status: i32, arguments: &str) -> Ran {
        let ran = self.run(&format!("millicore {arguments}"));
        assert_eq!(ran.status, Some(status), "millicore {arguments}\n{}{}", ran.stdout, ran.stderr);
        ran
    }

    #[track_caller]
    pub fn json(&self, status: i32, arguments: &str) -> Value {
        serde_json::from_str(&self.expect(status, &format!("{arguments} --format json")).stdout)
            .unwrap()
    }

    /// Runs any command, which must succeed, and gives its stdout.
    #[track_caller]
    pub fn must(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "{line}\n{}{}", ran.stdout, ran.stderr);
        ran.stdout
    }

    pub fn commit(&self) {
        self.must("sh -c 'git init -q -b main && git add -A && git commit -q -m change'");
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        let all = format!("{}{}", self.stdout, self.stderr);
        // Lines are wrapped wherever a path's length puts the break.
        let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(unwrapped(&all).contains(&unwrapped(words)), "no {words:?} in:\n{all}");
        self
    }
}

/// A report's errors, each as its rule and its input or path.
pub fn errors(report: &Value) -> Vec<String> {
    of_severity(report, "error")
}

pub fn of_severity(report: &Value, severity: &str) -> Vec<String> {
    let findings = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|finding| finding["severity"] == severity);
    let subject = |finding: &Value| {
        finding["input"]["value"].as_str().or(finding["path"].as_str()).unwrap_or("none").to_owned()
    };
    findings
        .map(|finding| format!("{} {}", finding["rule"].as_str().unwrap(), subject(finding)))
        .collect()
}

/// A report's findings, each as its severity, rule, file and line.
pub fn placed(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    let placed =
        |it: &Value| format!("{} {} {}:{}", it["severity"], it["rule"], it["file"], it["line"]);
    findings.map(|finding| placed(finding).replace('"', "")).collect()
}

/// The rules of a report's findings of one severity, each once.
pub fn rules(report: &Value, severity: &str) -> Vec<String> {
    let found = of_severity(report, severity);
    let mut rules: Vec<_> =
        found.iter().map(|it| it.split(' ').next().unwrap().to_owned()).collect();
    rules.sort();
    rules.dedup();
    rules
}

/// Whether something comes true within twenty seconds.
pub fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..1000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        condition()
    })
}
