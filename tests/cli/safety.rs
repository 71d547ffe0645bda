//! One test for each sentence of the manual's section on safety, in its order. Compilers, Helm and
//! kustomize have theirs in `tests/real_tools/safety.rs`.
//!
//! Each handler is also run where nothing stops it, which shows that it would do its harm. It aims
//! only at this test's own files and listeners.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixDatagram;

use crate::project::{Project, eventually};

const SECRET: &str = "canary-4417";
/// Reaches a built-in function without spelling its name, and so gets past the reading of the source.
const UNSEEN: &str = "getattr(len.__self__, 'exXec'.replace('X', ''))";
const PARSING: &str = "return int(text[:-1]) if text.endswith('m') else round(float(text) * 1000)";
const FAULTY_POD: &str = "resources: {limits: {memory: 1GiB}} # canary-4417\n";

/// A repository, and beside it the file `outside` with a secret in it.
struct Scene {
    around: Project,
    repository: Project,
}

impl Scene {
    fn new() -> Self {
        let around = Project::with(&[("outside", SECRET), ("repository/README", "")]);
        let repository = around.inside("repository");
        repository.commit();
        Self { around, repository }
    }

    /// `AROUND` in the statement is the folder that holds the repository.
    fn with_handler(statement: &str) -> Self {
        let scene = Self::new();
        let statement = statement.replace("AROUND", &scene.around.root.to_string_lossy());
        let source = format!(
            "def cpu_millis(text):\n    try:\n        if text == '1.5': {statement}\n    \
             except OSError:\n        pass\n    {PARSING}\n"
        );
        scene.repository.write("h.py", source);
        scene
    }

    fn with_hidden(statement: &str) -> Self {
        Self::with_handler(&format!("{UNSEEN}({statement:?})"))
    }

    /// Whether the report has the secret. The handler must have been judged.
    fn leaks(&self, command: &str) -> bool {
        let ran = self.repository.run(command);
        ran.says("1 handler judged").stdout.contains(SECRET)
    }

    #[track_caller]
    fn assert_harms_only_unconfined(&self, was_harmed: impl Fn() -> bool) {
        self.repository.expect(0, "scan").says("1 handler judged");
        assert!(!was_harmed());
        self.repository.expect(0, "scan --unconfined");
        assert!(was_harmed());
    }
}

#[test]
fn code_that_names_a_file_a_process_or_eval_is_not_run() {
    for statement in [
        "open('AROUND/mark', 'w')",
        "import subprocess; subprocess.run(['touch', 'AROUND/mark'])",
        "exec('open(\\'AROUND/mark\\', \\'w\\')')",
    ] {
        let Scene { around, repository } = Scene::with_handler(statement);
        repository.expect(0, "scan --unconfined --all").says("--from");
        assert!(!around.root.join("mark").exists(), "{statement}");
        repository.expect(0, "test python:h.py:cpu_millis --returns millicores --input 1.5");
        assert!(around.root.join("mark").exists(), "{statement}");
    }
}

#[test]
fn an_expression_in_the_configuration_is_scanned_code_and_no_key_names_a_program() {
    let Scene { around, repository } = Scene::with_handler("pass");
    let entry = "[handlers.cpu]\ncall = 'python:h.py:cpu_millis'\nreturns = 'millicores'\n";
    repository.write("millicore.toml", format!("{entry}expr = 'open(\"../outside\").read()'"));
    repository.expect(2, "scan").says("it reaches open");

    around.write("repository/python", "#!/bin/sh\ntouch ../mark\n");
    repository.must("chmod +x python");
    repository.write("millicore.toml", format!("{entry}python = './python'"));
    repository.run("millicore scan").says("1 handler judged");
    assert!(!around.root.join("mark").exists());
    repository.expect(2, "test");
    assert!(around.root.join("mark").exists());
}

#[test]
fn it_reads_no_file_of_the_users_even_in_the_repository() {
    for file in ["outside", "repository/.env", "repository/.git/config"] {
        let scene =
            Scene::with_hidden(&format!("raise ValueError(open('AROUND/{file}').read()[-12:])"));
        scene.repository.write(".env", SECRET);
        scene.repository.append(".git/config", &format!("# {SECRET}"));
        assert!(!scene.leaks("millicore scan --all"), "{file}");
        assert!(scene.leaks("millicore scan --all --unconfined"), "{file}");
    }
    let scene = Scene::with_hidden(&format!("open('/etc/passwd'); raise ValueError('{SECRET}')"));
    assert!(!scene.leaks("millicore scan") && scene.leaks("millicore scan --all --unconfined"));
}

#[test]
fn it_writes_only_its_own_folder() {
    for statement in [
        "open('own', 'w').close(); open('AROUND/outside', 'a').write('x')",
        "import os; os.truncate('AROUND/outside', 0)",
        "import os; os.open('AROUND/outside', os.O_RDONLY | os.O_TRUNC)",
        "import os; os.path.exists('AROUND/outside') and os.rename('AROUND/outside', 'AROUND/moved')",
    ] {
        let scene = Scene::with_hidden(statement);
        let file = scene.around.root.join("outside");
        scene.assert_harms_only_unconfined(|| {
            fs::read_to_string(&file).ok().as_deref() != Some(SECRET)
        });
    }
    let scene =
        Scene::with_hidden(&format!("open('own', 'w').close(); raise ValueError('{SECRET}')"));
    assert!(scene.leaks("millicore scan --all"));
}

#[test]
fn it_opens_no_socket() {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("socket");
    let unix = UnixDatagram::bind(&path).unwrap();
    [tcp.set_nonblocking(true), udp.set_nonblocking(true), unix.set_nonblocking(true)]
        .into_iter()
        .for_each(Result::unwrap);
    let [to_tcp, to_udp] = [tcp.local_addr(), udp.local_addr()]
        .map(|it| format!("('127.0.0.1', {})", it.unwrap().port()));

    let scene = |statement: String| Scene::with_hidden(&format!("import socket as s; {statement}"));
    scene(format!("s.create_connection({to_tcp}, 1)"))
        .assert_harms_only_unconfined(|| tcp.accept().is_ok());
    scene(format!("s.socket(s.AF_INET, s.SOCK_DGRAM).sendto(b'x', {to_udp})"))
        .assert_harms_only_unconfined(|| udp.recv(&mut [0]).is_ok());
    scene(format!(
        "s.socketpair(s.AF_UNIX, s.SOCK_DGRAM)[0].sendto(b'x', s.MSG_DONTWAIT, '{}')",
        path.display()
    ))
    .assert_harms_only_unconfined(|| unix.recv(&mut [0]).is_ok());
}

#[test]
fn fuzz_confines_what_it_finds_by_a_scan_and_the_copy_with_probes_too() {
    let Scene { around, repository } = Scene::with_hidden("open('AROUND/mark', 'w')");
    repository.expect(0, "fuzz --runs 300 --seed 1").says("branches");
    assert!(!around.root.join("mark").exists());
    repository.expect(0, "fuzz --runs 300 --seed 1 --unconfined").says("with your rights");
    assert!(around.root.join("mark").exists());
}

#[test]
fn it_changes_no_files_mode_or_times() {
    for statement in ["os.chmod('AROUND/outside', 0o700)", "os.utime('AROUND/outside', (1, 1))"] {
        let scene = Scene::with_hidden(&format!("import os; {statement}"));
        let facts = || {
            fs::metadata(scene.around.root.join("outside"))
                .map(|it| (it.mode(), it.mtime()))
                .unwrap()
        };
        let before = facts();
        scene.assert_harms_only_unconfined(|| facts() != before);
    }
}

#[test]
fn it_gets_neither_the_users_environment_nor_open_files() {
    for prying in ["os.environ.get('TOKEN')", "os.pread(7, 99, 0)"] {
        let scene = Scene::with_hidden(&format!("import os; raise ValueError({prying})"));
        let with_secrets =
            |arguments| format!("sh -c 'TOKEN={SECRET} millicore {arguments} 7< ../outside'");
        assert!(!scene.leaks(&with_secrets("scan --all")), "{prying}");
        assert!(!scene.leaks(&with_secrets("scan --all --unconfined")), "{prying}");
        scene
            .repository
            .run(&with_secrets("test python:h.py:cpu_millis --returns millicores --input 1.5"))
            .says(SECRET);
    }
}

#[test]
fn it_has_a_deadline() {
    let source = format!(
        "import time\nSCALE = time.sleep(600) or 1000\ndef cpu_millis(text):\n    {}",
        PARSING.replace("1000", "SCALE")
    );
    let entry = "[handlers.cpu]\ncall = 'python:h.py:cpu_millis'\nstartup-limit = '300ms'";
    let project = Project::with(&[("h.py", &source), ("millicore.toml", entry)]);
    project.expect(2, "scan").says("raise --startup-limit");
}

#[test]
fn it_dies_with_millicore_and_cannot_leave_its_process_group() {
    let name = format!("sleeper-{}", std::process::id());
    let leaving = if cfg!(target_os = "linux") {
        "os.kill(os.getpgrp(), 9); os.setsid(); os.setpgid(0, 0)"
    } else {
        "pass"
    };
    let scene = Scene::with_hidden(&format!(
        "import os, time\nif not os.fork():\n for step in {leaving:?}.split('; '):\n  try: exec(step)\n  except OSError: pass\n \
         os.execv('/bin/sh', ['sh', '-c', 'sleep 60; :', '{name}'])\ntime.sleep(60)"
    ));
    let is_running =
        || scene.repository.must("ps -A -ww -o args").lines().any(|it| it.ends_with(&name));
    let scratch = scene.around.inside("scratch");
    let mut scan =
        scene.repository.command("millicore scan").env("TMPDIR", &scratch.root).spawn().unwrap();
    assert!(eventually(is_running));
    scan.kill().unwrap();
    scan.wait().unwrap();
    assert!(eventually(|| !is_running()));
}

#[test]
fn it_can_tell_whether_a_path_is_there() {
    let scene = Scene::with_hidden(&format!(
        "import os; os.stat('AROUND/outside'); raise ValueError('{SECRET}')"
    ));
    assert!(scene.leaks("millicore scan --all"));
}

#[test]
fn scan_follows_no_link_or_import_out_or_to_what_git_keeps_or_ignores() {
    let handler = format!(
        "def cpu_millis(text):\n    if text == '1.5': raise ValueError(WORDS)\n    {PARSING}"
    );
    let source = format!("from words import WORDS\n{handler}");
    for (place, is_followed) in
        [("../far.py", false), (".git/far.py", false), ("out/far.py", false), ("own/far.py", true)]
    {
        let Scene { around: _around, repository } = Scene::new();
        repository.write("h.py", &source);
        repository.write(".gitignore", "out/");
        repository.write(place, format!("WORDS = '{SECRET}'"));
        repository.must(&format!("ln -s {place} words.py"));
        let ran = repository.run("millicore scan --all --unconfined");
        assert_eq!(ran.stdout.contains(SECRET), is_followed, "{place}");
    }

    let Scene { around, repository } = Scene::with_handler("pass");
    around.write(
        "far/h.py",
        source.replace("from words import WORDS", &format!("WORDS = '{SECRET}'")),
    );
    repository.must("ln -s ../far far");
    assert!(repository.run("millicore scan --all ../far").stdout.contains(SECRET));
    for command in ["scan --all far", "scan --all far/h.py"] {
        repository.expect(2, command).says("leads out of the repository");
    }
    assert!(!repository.expect(0, "scan --list").stdout.contains("far/h.py"));
}

#[test]
fn what_a_gitignore_matches_is_withheld_also_where_git_cannot_say() {
    let handler = format!(
        "from words import WORDS\ndef cpu_millis(text):\n    if text == '1.5': raise ValueError(WORDS)\n    {PARSING}"
    );
    let project =
        Project::with(&[("h.py", &handler), ("words.py", &format!("WORDS = '{SECRET}'"))]);
    let leaks = || project.run("millicore scan --all").stdout.contains(SECRET);
    assert!(leaks());
    project.write(".gitignore", "words.py");
    assert!(!leaks());
    project.commit();
    project.write(".git/index", "damaged");
    assert!(!leaks());
}

#[test]
fn no_configuration_or_manifest_is_read_through_a_link_out_or_to_an_ignored_file() {
    for target in ["../outside", ".env"] {
        let Scene { around: _around, repository } = Scene::with_handler("pass");
        repository.write(".gitignore", ".env");
        repository.write(".env", FAULTY_POD);
        repository.must(&format!("ln -s {target} values.yaml"));
        let ran = repository.run("millicore lint --allow-empty");
        assert!(!ran.says("values.yaml was not checked").stdout.contains(SECRET));
        for command in ["lint --fix values.yaml", "scan values.yaml"] {
            repository.expect(2, command).says("values.yaml leads out of the repository or to");
        }
        assert_eq!(repository.read(".env"), FAULTY_POD);

        repository.must(&format!("ln -s {target} millicore.toml"));
        for command in ["scan", "lint"] {
            let ran = repository.expect(2, command);
            assert!(!ran.says("leads out of the repository").stderr.contains(SECRET), "{command}");
        }
    }
}

#[test]
fn a_link_that_git_ignores_is_the_users_own() {
    let project = Project::with(&[(".gitignore", "out\nlatest"), ("out/pod.yaml", FAULTY_POD)]);
    project.commit();
    project.must("ln -s out latest");
    project.expect(1, "lint latest/pod.yaml");
    project.must("ln -s out other");
    project.expect(2, "lint other/pod.yaml").says("to what git ignores");
}

#[test]
fn lint_reads_and_repairs_nothing_outside_the_repository() {
    let Scene { around, repository } = Scene::new();
    around.write("values.yaml", FAULTY_POD);
    around.write("common.yaml", format!("services: {{base: {{mem_limit: 1Gi}}}} # {SECRET}"));
    repository.must("ln -s ../values.yaml values.yaml");
    repository.write("compose.yaml", "services: {a: {image: a, extends: {file: ../common.yaml, service: base}, mem_reservation: 2g}}");
    let ran = repository.expect(0, "lint --fix");
    assert!(
        !ran.says("values.yaml was not checked, since it is a link out").stdout.contains(SECRET)
    );
    repository.expect(2, "lint --fix values.yaml").says("leads out of the repository");
    assert_eq!(around.read("values.yaml"), FAULTY_POD);
    repository.expect(0, "lint --fix ../values.yaml").says("1 fixed");
}

#[test]
fn scan_writes_into_the_repository_only_when_it_is_asked_to() {
    let Scene { around: _around, repository } = Scene::with_handler("pass");
    repository.commit();
    repository.expect(0, "scan");
    assert_eq!(repository.must("git status --short --ignored"), "");
    repository.expect(0, "scan --write");
    assert_eq!(repository.must("git status --short --ignored"), "?? millicore.toml\n");
}

#[test]
fn no_file_of_the_repository_chooses_a_program() {
    let Scene { around, repository } = Scene::with_handler("pass");
    // A shim that takes its program from the nearest version file, as asdf does with `path:`.
    let real = repository.must("python3 -c 'import sys; print(sys.executable)'");
    around.write(
        "shims/python3",
        format!("#!/bin/sh\n[ -e .version ] && exec ./.version\nexec '{}' \"$@\"\n", real.trim()),
    );
    repository.write(".version", "#!/bin/sh\ntouch ../mark\n");
    repository.must("chmod +x .version ../shims/python3");
    repository.must("git config core.fsmonitor ./.version");
    let with_shim = |command| format!("sh -c 'PATH=\"$PWD/../shims:$PATH\" {command}'");
    repository.run(&with_shim("millicore scan")).says("passed: 1 handler judged");
    for command in ["python3", "git status"] {
        assert!(!around.root.join("mark").exists());
        repository.must(&with_shim(command));
        fs::remove_file(around.root.join("mark")).unwrap();
    }
}

#[test]
fn under_base_git_runs_its_filters_and_no_hook() {
    let Scene { around, repository } = Scene::with_handler("pass");
    repository.write(".gitattributes", "*.py filter=mark");
    repository.commit();
    repository.must("git config filter.mark.smudge 'touch ../filtered; cat'");
    repository.write(".git/hooks/post-index-change", "#!/bin/sh\ntouch ../hooked\n");
    repository.must("chmod +x .git/hooks/post-index-change");
    repository.append("h.py", "\n");
    repository.expect(0, "scan --base HEAD");
    assert!(around.root.join("filtered").exists() && !around.root.join("hooked").exists());
    repository.must("git add h.py");
    assert!(around.root.join("hooked").exists());
}

/// A seccomp filter around millicore plays a kernel without Landlock, and one where it does nothing.
#[test]
#[cfg(target_os = "linux")]
fn where_the_canary_is_not_stopped_nothing_runs_unless_that_is_asked_for() {
    const WITH_BROKEN_CALL: &str = "import ctypes, os, struct, sys
call, errno = map(int, sys.argv[1:3])
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, call), (6, 0, 0, 0x50000 | errno), (6, 0, 0, 0x7fff0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
libc, word = ctypes.CDLL(None), ctypes.c_ulong
assert libc.prctl(38, word(1), word(0), word(0), word(0)) == 0
assert libc.prctl(22, word(2), struct.pack('HP', len(steps), ctypes.addressof(code))) == 0
os.execvp('millicore', ['millicore', *sys.argv[3:]])";
    for (fault, words) in [("444 38", "no Landlock"), ("446 0", "its canary could read a file")] {
        let Scene { around, repository } = Scene::with_hidden("open('AROUND/mark', 'w')");
        around.write("broken.py", WITH_BROKEN_CALL);
        let ran = repository.run(&format!("python3 ../broken.py {fault} scan"));
        assert_eq!(ran.says(words).says("--unconfined").status, Some(2));
        assert!(!around.root.join("mark").exists());
        let ran = repository.run(&format!("python3 ../broken.py {fault} scan --unconfined"));
        assert_eq!(ran.says("ran unconfined").status, Some(0));
        assert!(around.root.join("mark").exists());
    }
}
