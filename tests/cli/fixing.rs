//! Suspects, `scan --diff` and `scan --fix`, on Python. `real_tools/fixing.rs` has each language.

use serde_json::{Value, json};

use crate::project::Project;

const CAST: &str = include_str!("../fixtures/repair/python/cast.py");
const OLD_LINE: &str = "int(text) * 1000";
const NEW_LINE: &str = "round(float(text) * 1000)";

const TABLE: &str = "UNITS = {'Ki': 2**10, 'Mi': 2**20, 'Gi': 2**30, 'Ti': 2**40, 'k': 10**3, \
    'M': 10**6, 'G': 2**30, 'T': 10**12, 'm': 1e-3}\n";
const READER: &str = "
def parse_memory(text):
    for suffix, factor in UNITS.items():
        if text.endswith(suffix):
            return round(float(text[: -len(suffix)]) * factor)
    return round(float(text))
";

fn repository(files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.write("cluster.py", "import kubernetes\n");
    project.commit();
    project
}

fn errors(report: &Value) -> Vec<&Value> {
    report["findings"].as_array().unwrap().iter().filter(|it| it["severity"] == "error").collect()
}

#[test]
fn a_fix_is_right_by_direct_calls_is_an_improvement_and_is_made_once() {
    let project = repository(&[("cpu.py", CAST)]);
    project.expect(0, "scan --fix").says("cpu_millicores now reads fractions");
    assert_eq!(project.read("cpu.py"), CAST.replace(OLD_LINE, NEW_LINE));
    let calls = "from cpu import *; print(*map(cpu_millicores, ['1.005', '1.5', '2', '250m']))";
    assert_eq!(project.must(&format!("python3 -B -c \"{calls}\"")), "1005 1500 2000 250\n");
    assert_eq!(project.json(0, "scan --base HEAD")["handlers"][0]["verdict"], "improved");
    project.commit();
    project.expect(0, "scan --fix").says("no patch");
    assert_eq!(project.must("git status --porcelain"), "");
}

#[test]
fn a_plain_scan_names_the_line_at_fault_and_does_not_search() {
    let project = repository(&[
        ("units.py", TABLE),
        ("size.py", &format!("from units import UNITS\n{READER}")),
    ]);
    let report = project.json(1, "scan");
    assert_eq!(errors(&report)[0]["suspect"], json!({"file": "units.py", "line": 1}));
    assert!(report.get("patches").is_none(), "{report}");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_diff_changes_nothing_and_git_applies_it_to_files_as_people_save_them() {
    let files = [
        ("app/windows.py", format!("\u{feff}{}", CAST.replace('\n', "\r\n"))),
        ("app/with \"tabs\".py", CAST.replace("    ", "\t")),
        ("app/no end.py", CAST.trim_end().to_owned()),
        ("app/stray.py", format!("{}\r", CAST.trim_end())),
    ];
    let project = repository(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
    let diff = project.inside("app").expect(1, "scan --diff").stdout;
    assert_eq!(project.must("git status --porcelain"), "");
    let assert_patched = || {
        for (name, text) in &files {
            assert_eq!(project.read(name), text.replace(OLD_LINE, NEW_LINE), "{name}");
        }
    };
    project.write("fix.diff", diff);
    project.must("git apply fix.diff");
    assert_patched();

    project.must("git checkout -q .");
    project.must("chmod 750 app/windows.py");
    project.expect(0, "scan --fix");
    assert_patched();
    assert_eq!(project.must("find app -perm 750"), "app/windows.py\n");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn each_format_has_the_patch_and_keeps_the_source_as_text() {
    let source = CAST.replace("whole cores", "``` </pre><script>");
    let project = repository(&[("cpu.py", &source)]);
    let reports = "--report markdown=out.md --report html=out.html --report sarif=out.sarif";
    let report = project.json(1, &format!("scan --diff {reports}"));
    let patch = &report["patches"][0];
    assert_eq!(
        (&patch["applied"], &patch["mends"][0]["name"]),
        (&json!(false), &json!("cpu_millicores"))
    );
    assert_eq!(errors(&report)[0]["suspect"]["line"], 4);

    let markdown = project.read("out.md");
    assert!(
        markdown.contains("````diff\n") && markdown.contains(&format!("+    return {NEW_LINE}")),
        "{markdown}"
    );
    let html = project.read("out.html");
    assert!(html.contains(NEW_LINE) && !html.contains("<script"), "{html}");

    let sarif: Value = serde_json::from_str(&project.read("out.sarif")).unwrap();
    let change = &sarif["runs"][0]["results"][0]["fixes"][0]["artifactChanges"][0];
    assert_eq!(change["artifactLocation"]["uri"], "cpu.py");
    let replacement = &change["replacements"][0];
    assert_eq!(replacement["deletedRegion"]["startLine"], 4);
    let inserted = replacement["insertedContent"]["text"].as_str().unwrap();
    assert_eq!(inserted.trim_end(), source.lines().last().unwrap().replace(OLD_LINE, NEW_LINE));
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_table_is_edited_only_if_it_is_the_projects_own_and_all_its_users_are_run() {
    let (alone, importer) =
        (format!("{TABLE}{READER}"), format!("from units import UNITS\n{READER}"));
    let heap = "def heap(count):\n    return count * UNITS['G']\n";
    let in_other_file = format!("from size import UNITS\n{heap}");
    let through_helper = alone.replace("UNITS.items()", "units().items()")
        + "def units():\n    return UNITS\n"
        + &heap.replace("UNITS", "units()");
    let barred: [&[(&str, &str)]; 8] = [
        &[("size.py", &format!("{alone}{heap}"))],
        &[("size.py", &format!("{alone}HEAP = 4 * UNITS['G']\n"))],
        &[("size.py", &through_helper)],
        &[
            ("size.py", &alone),
            (
                "jvm.py",
                &in_other_file.replace("UNITS", "U").replace("import U", "import UNITS as U"),
            ),
        ],
        &[("size.py", &alone), ("jvm.py", &in_other_file)],
        &[("size.py", &importer.replace("units", "vendor.units")), ("vendor/units.py", TABLE)],
        &[("size.py", &importer), ("units.py", &format!("# @generated\n{TABLE}"))],
        &[
            ("size.py", &importer),
            ("units.py", TABLE),
            ("millicore.toml", "[scan]\nexclude = ['units.py']\n"),
        ],
    ];
    for files in barred {
        let ran = repository(files).expect(1, "scan --diff");
        assert_eq!(ran.says("`millicore recipe python --returns bytes").stdout, "", "{files:?}");
    }

    let namesake = format!("UNITS = {{'G': 1}}\n{heap}");
    let project = repository(&[("size.py", &importer), ("units.py", TABLE), ("jvm.py", &namesake)]);
    project.expect(0, "scan --fix");
    assert_eq!(project.read("units.py"), TABLE.replace("'G': 2**30", "'G': 10**9"));
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn code_that_no_run_reaches_works_as_it_did() {
    let source = "def cpu_millicores(text, as_text=False, mask=None):
    if text.endswith('m'):
        count = int(text[:-1])
    else:
        count = int(text)
        count *= 1000
    if as_text:
        return f'{count:d}m'
    return count if mask is None else int(mask, 16)
";
    let project = repository(&[("cpu.py", source)]);
    project.expect(0, "scan --fix");
    let calls =
        "from cpu import cpu_millicores as f; print(f('1.5'), f('2', True), f('2', mask='ff'))";
    assert_eq!(project.must(&format!("python3 -B -c \"{calls}\"")), "1500 2000m 255\n");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_patch_that_cannot_be_written_is_an_error_even_if_its_fault_is_then_accepted() {
    let project = repository(&[]);
    let bytes = [b"# caf\xe9\n", CAST.as_bytes()].concat();
    project.write("cpu.py", &bytes);
    project
        .expect(2, "scan --fix --accept")
        .says("cpu.py has a patch, which needs it to be saved as UTF-8");
    assert_eq!(std::fs::read(project.root.join("cpu.py")).unwrap(), bytes);
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_crash_that_becomes_its_authors_refusal_passes_the_gate_for_changes() {
    let source = "__REFUSAL = 'not a text'
class FilterModule:
    def filters(self):
        return {'whole_cores': self.cpu_to_cores}

    def cpu_to_cores(self, cpu):
        if not isinstance(cpu, str):
            raise ValueError(__REFUSAL)
        return int(cpu[:-1]) // 1000 if cpu.endswith('m') else int(cpu)
";
    let project = repository(&[("filter_plugins/cpu.py", source)]);
    project.expect(0, "scan --fix").says("finds a name that Python had mangled");
    assert_eq!(project.json(0, "scan --base HEAD")["handlers"][0]["verdict"], "improved");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_refusal_that_becomes_a_wrong_number_fails_the_gate_for_changes() {
    let bare = "    return round(float(text))\n";
    let source = format!("{TABLE}{READER}").replace("'G': 2**30", "'G': 10**9");
    let project = repository(&[("size.py", &source.replace(bare, "    raise ValueError(text)\n"))]);
    project.write("size.py", source.replace(bare, "    return round(float(text) * 2**30)\n"));
    project.expect(1, "scan --base HEAD").says("error[wrong-value]");
}
