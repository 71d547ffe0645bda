//! `scan --fix` in each language. The answers are then asked of the language itself, and the
//! wording of the patches is in a snapshot.

use crate::project::Project;
use crate::repository::assert_snapshot;

fn fixed(language: &str) -> Project {
    let project = Project::with(&[("cluster.py", "import kubernetes\n")]);
    project.copy(&format!("tests/fixtures/repair/{language}/."), ".");
    project.commit();
    project.expect(0, "scan --fix");
    let diff = project.must("git diff --unified=0");
    let changed = Vec::from_iter(diff.lines().filter(|line| line.starts_with(['+', '-'])));
    assert_snapshot(&format!("patches-{language}"), &changed.join("\n"));
    project
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn python() {
    let project = fixed("python");
    project.write(
        "calls.py",
        "import chain, cores, shared, table
sizes = ['1.5Gi', '1.005G', '2Ti', '64', 'NaNMi', 'infMi', '1e999999999Mi']
print(*map(chain.parse_memory_bytes, sizes))
print(*map(table.memory_bytes, sizes))
print(cores.parse_cpu_cores('1.5'), *map(shared.memory_to_mib, ['1.5Gi', '2097152G']), flush=True)
cores.parse_cpu_cores('NaN')
",
    );
    let sizes = "1610612736 1005000000 2199023255552 64 None None None\n";
    let ran = project.run("python3 calls.py");
    assert_eq!(ran.says("ValueError").stdout, format!("{sizes}{sizes}1.5 1536.0 2000000000.0\n"));
}

#[test]
#[ignore = "needs a runtime that strips TypeScript: run scripts/real-tools"]
fn javascript() {
    let project = fixed("node");
    project.write("package.json", r#"{"type": "module"}"#);
    project.write(
        "calls.js",
        "import { memoryToMiB } from './checked.js';
import { memoryToBytes } from './switch.ts';
import { cpuToMillicores } from './usage.js';
console.log(memoryToMiB('1.048576G').toFixed(3), memoryToBytes('1.5Gi'), ['1.5', '250m', '2000u'].map(cpuToMillicores).join(' '));
",
    );
    assert_eq!(project.must("node calls.js"), "1000.000 1610612736 1500 250 2\n");
}

#[test]
#[ignore = "needs Go: run scripts/real-tools"]
fn go() {
    let project = fixed("go");
    assert_eq!(project.must("gofmt -l ."), "");
    project.write(
        "calls/main.go",
        r#"package main
import ("fmt"; "example.test/sizes")
func main() {
    cpu, _ := sizes.ParseCPUMillis("1.005")
    size, _ := sizes.ParseMemoryBytes("1.005M")
    disk, _ := sizes.ParseStorageBytes("1.5Gi")
    _, err := sizes.ParseCPUMillis("NaN")
    fmt.Println(cpu, size, disk, err != nil)
}"#,
    );
    assert_eq!(project.must("go run ./calls"), "1005 1005000 1610612736 true\n");
}

#[test]
#[ignore = "needs a JDK: run scripts/real-tools"]
fn java() {
    let project = fixed("java");
    project.write(
        "Calls.java",
        r#"package sizes;
class Calls {
    public static void main(String[] arguments) {
        System.out.println(Cpu.cpuMillicores("1.005") + " " + Memory.memoryBytes("2.5Gi"));
        Cpu.cpuMillicores("NaN");
    }
}"#,
    );
    project.must("javac -d out Calls.java Cpu.java Memory.java");
    let ran = project.run("java -cp out sizes.Calls");
    assert_eq!(ran.says("NumberFormatException").stdout, "1005 2684354560\n");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn rust() {
    let project = fixed("rust");
    project.write(
        "calls.rs",
        r#"mod cpu; mod memory;
fn main() {
    println!("{:?} {:?}", ["1.005", "NaN", "-1"].map(cpu::cpu_millicores), memory::memory_bytes("1.5Gi"));
}"#,
    );
    project.must("rustc --edition 2021 calls.rs");
    assert_eq!(project.must("./calls"), "[Some(1005), None, None] Ok(1610612736)\n");
}

#[test]
#[ignore = "needs each compiler: run scripts/real-tools"]
fn a_fitted_recipe_has_the_unit_and_the_rounding_that_were_asked_for() {
    let project = Project::with(&[("go.mod", "module example.test/sizes\n\ngo 1.19\n")]);
    let recipes = [
        ("python", "quantities.py", ["to_mib", "to_cores"]),
        ("node", "quantities.mjs", ["toMiB", "toCores"]),
        ("go", "quantities.go", ["ToMiB", "ToCores"]),
        ("java", "Quantities.java", ["toMiB", "toCores"]),
        ("rust", "quantities.rs", ["to_mib", "to_cores"]),
    ];
    for (language, file, names) in recipes {
        let contracts = ["--returns MiB --round ceil", "--returns cores"];
        for (name, contract) in names.into_iter().zip(contracts) {
            project.write(file, project.expect(0, &format!("recipe {language} {contract}")).stdout);
            let target = if language == "go" { "." } else { file };
            project.expect(0, &format!("test {language}:{target}:{name} {contract}"));
        }
    }
}
