//! Slices, further arguments, patterns and literals: what `scan` finds inside larger code.

use crate::project::{Project, errors};
use crate::scan_evidence::scanned;
use crate::scanned::{assert_names_tell_verdicts, assert_replays, lowered, verdicts};

const REPORT: &str = "import subprocess
def rows(api):
    for node in api.list_node().items:
        memory = node.status.capacity['memory']
        gib = int(memory.split('Ki')[0]) / 2**20
        subprocess.run(['echo', str(gib)])
";
const FAULTY: &str = "int(memory.split('Ki')[0]) / 2**20";
const MENDED: &str = "float(parse_quantity(memory)) / 2**30";
const SLICE: &str = "python:report.py:rows --from \"node.status.capacity['memory']\" --to gib";

fn mend(project: &Project) {
    project.edit("report.py", FAULTY, MENDED);
    project.edit(
        "report.py",
        "import subprocess",
        "import subprocess\nfrom kubernetes.utils import parse_quantity",
    );
}

#[test]
fn faults_are_found_among_other_work() {
    let project = Project::new();
    project.copy("tests/fixtures/slices/report.py", ".");
    project.copy("tests/fixtures/slices/nodes.sh", ".");
    let report = project.json(1, "scan");
    assert_names_tell_verdicts(&report, 9);
    assert_replays(&project, &report);
    assert!(report["notes"][0].as_str().unwrap().contains("size_and_unit (report.py:62)"));
}

#[test]
fn a_slice_is_tested_compared_and_fuzzed_wherever_its_lines_move() {
    let project = Project::with(&[("report.py", REPORT)]);
    let contract = "--fed-by platform --returns GiB --only '[0-9]+[KMG]i'";
    let report = project.json(1, &format!("test {SLICE} {contract}"));
    assert_eq!(
        (errors(&report)[0].as_str(), &report["findings"][0]["line"]),
        ("refuses-valid 1Gi", &5.into())
    );
    project.expect(1, &format!("fuzz {SLICE} {contract} --runs 300"));
    project.commit();
    mend(&project);
    project.expect(0, &format!("diff {SLICE} {contract} --base HEAD")).says("fixed");
    project.expect(0, &format!("fuzz {SLICE} {contract} --runs 300"));
}

#[test]
fn a_slice_is_written_to_the_configuration_and_held_to_its_snapshot() {
    let second = "        cores = int(node.status.allocatable['cpu'])\n";
    let project = Project::with(&[("report.py", &format!("{REPORT}{second}"))]);
    project.expect(1, "scan --write").says("rows-memory-to-gib, rows-cpu-to-cores");
    project.expect(0, "test --accept");
    project.expect(0, "scan --write").says("there is no handler to add").says("3 accepted");
    project.edit("report.py", "def rows", "\n\n\ndef rows");
    project.expect(0, "test");
    project.edit("report.py", "2**20", "10**6");
    project.expect(1, "test rows-memory-to-gib");
    project.edit("report.py", second, "");
    project.expect(1, "scan --write").says("commented out in millicore.toml: rows-cpu-to-cores");
}

#[test]
fn a_scan_against_a_revision_fails_only_a_slice_that_got_worse() {
    let project = Project::with(&[("report.py", REPORT)]);
    project.commit();
    project.edit("report.py", "'echo'", "'echo', '-n'");
    project.expect(0, "scan --base HEAD").says("no handler in 1 file has changed");
    mend(&project);
    project.expect(0, "scan --base HEAD").says("improved");
    project.commit();
    project.edit("report.py", "2**30", "10**9");
    project.expect(1, "scan --base HEAD").says("from a node's status (report.py:5)");
}

#[test]
fn a_slice_that_is_misspelt_says_what_to_do() {
    let project = Project::with(&[("report.py", REPORT)]);
    let test = |rest: &str| project.expect(2, &format!("test python:report.py:rows {rest}"));
    test("--from memory").says("both --from");
    test("--from size --to gib").says("There is a slice in rows");
    test("--from memory --to mib").says("nothing of `memory` gets to `mib`");
    test("--from memory --to gib --expr value").says("remove --expr");
    project.expect(2, &format!("export {SLICE}")).says("cannot call a slice");
}

#[test]
fn a_slice_needs_evidence_and_can_be_silenced() {
    let untraced = REPORT.replace("node.status.capacity", "node.sizes");
    assert_eq!(errors(&scanned(0, &untraced)), [""; 0]);
    let counted =
        "def rows(env):\n    print(int(env['CPU_COUNT']), int(env['MEMORY_MB']) * 1024)\n";
    assert_eq!(scanned(0, counted)["notes"], serde_json::json!([]));
    let edited = "const room = (model) => <b>{Number(model.spec.hard.cpu) + 1}</b>;\n";
    Project::with(&[("a.jsx", edited)]).expect(0, "scan");
    Project::with(&[("a.jsx", &edited.replace("model", "quota"))]).expect(1, "scan");
    let silenced =
        REPORT.replace("2**20", "2**20  # millicore: ignore[refuses-valid, wrong-value]");
    assert!(lowered(&scanned(0, &silenced)).iter().all(|it| it.starts_with("silenced")));
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn further_arguments_are_those_of_the_callers_or_the_two_parts_of_the_input() {
    let units =
        "WORTH = {'': 1, 'k': 1e3, 'M': 1e6, 'G': 1e9, 'Ki': 2**10, 'Mi': 2**20, 'Gi': 2**30}\n";
    let with_target = "def memory_in(text, target):
    digits = text.rstrip('kKMGi')
    return float(digits) * WORTH[text[len(digits):]] / WORTH[target]
print(memory_in(input(), 'Mi'))
";
    let in_parts = "def size_to_bytes(amount, unit):\n    return amount * WORTH[unit]\n";
    for (source, call) in [(with_target, "memory_in(value, \"Mi\")"), (in_parts, "value.lstrip")] {
        let report = scanned(1, &format!("{}{source}", units.replace("'G': 1e9", "'G': 1e6")));
        assert!(report["handlers"][0]["command"].as_str().unwrap().contains(call), "{report}");
        assert!(errors(&report)[0].ends_with('G'), "{report}");
    }
    assert_eq!(verdicts(&scanned(0, &format!("{units}{in_parts}"))), ["size_to_bytes ok"]);
}

#[test]
fn a_pattern_must_accept_what_its_field_offers() {
    let field = |description: &str| {
        format!(
            "class Limits(BaseModel):\n    memory: str = Field(description='{description}', pattern=r'^[0-9]+[MG]i$')\n"
        )
    };
    assert_eq!(errors(&scanned(1, &field("Such as 512Mi or 1.5Gi"))), ["refuses-valid 1.5Gi"]);
    let report = scanned(0, &field("Such as 512Mi. Write 1536Mi and not 1.5Gi."));
    assert!(lowered(&report).iter().any(|it| it.starts_with("not-offered")), "{report}");
}

#[test]
fn literals_given_to_a_constructor_are_held_to_the_rules_of_lint() {
    let task = "task = ecs.FargateTaskDefinition(self, 'Task', cpu=1024, memory_limit_mib=1024)\n";
    let project = Project::with(&[("stack.py", task)]);
    let finding = &project.json(1, "scan")["findings"][0];
    assert_eq!((&finding["rule"], &finding["column"]), (&"fargate-size".into(), &75.into()));
    for format in ["text", "markdown", "github", "junit", "sarif"] {
        project.expect(1, &format!("scan --format {format}")).says("Fargate has no size");
    }
    project.commit();
    project.append("stack.py", "limits = V1ResourceRequirements(limits={'memory': '1Gi'})\n");
    project.expect(0, "scan --base HEAD");
    project.edit("stack.py", "'1Gi'", "'1GB'");
    project.expect(1, "scan --base HEAD").says("1GB");
    for sound in [
        "memory_limit_mib=2048)",
        "memory_limit_mib=size)",
        "memory_limit_mib=1024)  # millicore: ignore",
    ] {
        project.write("stack.py", task.replace("memory_limit_mib=1024)", sound));
        project.expect(0, "scan");
    }
}

#[test]
fn an_entry_whose_slice_can_no_longer_be_cut_out_is_not_run_and_stays() {
    let project = Project::with(&[("report.py", REPORT)]);
    project.expect(1, "scan --write");
    project.edit("report.py", "'Ki'", "api.suffix");
    project.expect(2, "scan --write").says("it needs `api` too");
    assert!(project.read("millicore.toml").contains("\n[handlers.rows-memory-to-gib]"));
}

#[test]
fn a_pattern_and_a_writer_keep_their_verdicts_once_written() {
    let source = "class Limits(BaseModel):
    memory: str = Field(description='Such as 1.5Gi', pattern=r'^[0-9]+[MG]i$')
def start(heap_mb):
    subprocess.run(['java', '-Xmx' + heap_mb + 'm'])
";
    let project = Project::with(&[("h.py", source)]);
    for command in ["scan --write", "scan"] {
        assert_eq!(verdicts(&project.json(1, command)), ["Limits faulty", "start ok"]);
    }
}

#[test]
fn code_that_does_half_of_its_work_elsewhere_is_named_and_not_judged() {
    let printing = "def rows(node):
    cpu = node.status.allocatable['cpu']
    if cpu.endswith('m'):
        print(cpu)
        return
    print(int(cpu) * 1000)
";
    let chain: String = (0..4000).map(|n| format!("    a{} = a{n}\n", n + 1)).collect();
    let last = "    print(int(node.status.capacity['memory'].replace('Ki', a4000)))\n";
    for source in [printing, &format!("def rows(node):\n    a0 = ''\n{chain}{last}")] {
        let report = scanned(0, source);
        assert!(report["notes"][0].as_str().unwrap().contains("rows"), "{report}");
    }
}

#[test]
fn a_second_place_with_the_same_ends_is_judged_too() {
    let rows = |factor: &str| {
        format!(
            "    for node in api.list_node().items:
        cpu = node.status.allocatable['cpu']
        millis = int(cpu[:-1]){factor} if cpu.endswith('m') else int(cpu) * 1000
        print(millis)\n"
        )
    };
    let source = format!("def rows(api):\n{}{}", rows(""), rows(" * 1000"));
    let report = scanned(1, &source);
    let findings = report["findings"].as_array().unwrap();
    assert_eq!(verdicts(&report).len(), 2);
    assert!(findings.iter().all(|it| it["line"] == 8), "{report}");
}
