//! Exported tests, run by the frameworks that they are written for.

use crate::project::Project;
use crate::repository::path;

/// Each shape of handler, with its contract.
const SHAPES: [(&str, &str); 6] = [
    ("memory", "--arg 1 --returns bytes --round ceil"),
    ("memory", "--expr 'memory(value, 1000000)' --returns MB --round any"),
    ("shown", "--given bytes --writes human --round shown"),
    ("valid", "--does validate --reads memory"),
    ("less", "--does less --reads memory"),
    ("order", "--does compare --reads memory"),
];

fn with_fixture(file: &str) -> Project {
    let project = Project::new();
    project.copy(&format!("tests/fixtures/export/{file}"), file);
    project
}

/// Exports a test of each shape, and has `save` put it in its place. They must all pass, and must
/// each fail once the handlers are broken. `failures` counts those in the framework's output.
fn check(
    project: &Project,
    [file, spelling, command]: [&str; 3],
    save: impl Fn(usize, String),
    failures: impl Fn(&str) -> usize,
) {
    for (index, (name, flags)) in SHAPES.iter().enumerate() {
        let ran = project.expect(0, &format!("export {spelling}{name} {flags} --fed-by people"));
        assert!(!ran.stdout.contains("<%") && !ran.stdout.to_lowercase().contains("millicore"));
        save(index, ran.stdout);
    }
    project.must(command);
    project.write(
        file,
        project.read(file).replace("1024**", "1000**").replacen("= 1024", "= 1000", 1),
    );
    let ran = project.run(command);
    let output = ran.stdout + &ran.stderr;
    assert_eq!(failures(&output), SHAPES.len(), "{output}");
}

/// How many of the tests, which have their number in their name, are named after `lead`.
fn named_after(lead: &'static str) -> impl Fn(&str) -> usize {
    move |output| {
        (0..SHAPES.len()).filter(|index| output.contains(&format!("{lead}{index}"))).count()
    }
}

#[test]
#[ignore = "needs pytest: run scripts/real-tools"]
fn pytest_runs_them() {
    let project = with_fixture("handlers.py");
    let save = |index, code| project.write(&format!("test_{index}.py"), code);
    let command = "env PYTHONDONTWRITEBYTECODE=1 pytest -q --tb=no";
    check(
        &project,
        ["handlers.py", "python:handlers.py:", command],
        save,
        named_after("FAILED test_"),
    );
    project.must("ruff check --isolated .");
}

#[test]
#[ignore = "needs Jest: run scripts/real-tools"]
fn jest_runs_them() {
    let project = with_fixture("handlers.js");
    project.write("package.json", "{}");
    let save = |index, code| project.write(&format!("{index}.test.js"), code);
    check(&project, ["handlers.js", "node:handlers.js:", "jest -i"], save, named_after("FAIL ./"));
}

#[test]
#[ignore = "needs Vitest: run scripts/real-tools"]
fn vitest_runs_them_in_typescript() {
    let project = with_fixture("handlers.js");
    project.write("handlers.ts", project.read("handlers.js").replace("module.exports =", "export"));
    project.must("rm handlers.js");
    project.write("package.json", r#"{"devDependencies": {"vitest": "*"}}"#);
    let modules = path("target/tools/npm/node_modules");
    std::os::unix::fs::symlink(modules, project.root.join("node_modules")).unwrap();
    let save = |index, code| project.write(&format!("{index}.test.ts"), code);
    let command = "env NO_COLOR=1 vitest run --no-isolate";
    check(&project, ["handlers.ts", "node:handlers.ts:", command], save, named_after("FAIL  "));
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn go_runs_them() {
    let project = with_fixture("handlers.go");
    project.write("go.mod", "module example.test/handlers\n\ngo 1.20\n");
    let save = |index, code: String| {
        project.write(
            &format!("{index}_test.go"),
            code.replace("func Test", &format!("func Test{index}")),
        );
    };
    check(&project, ["handlers.go", "go:.:", "go test"], save, named_after("FAIL: Test"));
    assert_eq!(project.must("gofmt -l ."), "");
}

#[test]
#[ignore = "needs a JDK and JUnit 5: run scripts/real-tools"]
fn junit_runs_them() {
    let project = with_fixture("Handlers.java");
    let save = |index, code: String| {
        project
            .write(&format!("{index}.java"), code.replace("class ", &format!("class Test{index}")));
    };
    let command = "sh -c 'jars=$(cd /usr/share/java; ls $PWD/junit-jupiter*.jar $PWD/junit-platform*.jar \
        $PWD/open*test*.jar $PWD/picocli.jar $PWD/apiguardian-api.jar | tr \"\\n\" :) \
        && javac -Werror -cp $jars -d classes *.java \
        && java -cp classes:$jars org.junit.platform.console.ConsoleLauncher -p example --fail-if-no-tests'";
    let names = ["Handlers.java", "java:Handlers.java:Handlers.", command];
    check(&project, names, save, named_after("JUnit Jupiter:Test"));
}

#[test]
#[ignore = "compiles Rust several times: run scripts/real-tools"]
fn rustc_runs_them() {
    let project = with_fixture("handlers.rs");
    let save = |index, code: String| {
        project.append("handlers.rs", &code.replace("mod ", &format!("mod test{index}")));
    };
    let command = "sh -c 'rustc --edition 2018 -D warnings --test handlers.rs && ./handlers'";
    check(&project, ["handlers.rs", "rust:handlers.rs:", command], save, named_after("---- test"));
}
