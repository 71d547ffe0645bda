//! `scan` judges a handler by where its input comes from, and by where its answer goes.

use serde_json::{Value, json};

use crate::project::{Project, errors};
use crate::repository::path;
use crate::scan::FAULTY;
use crate::scanned::{assert_replays, lowered, verdicts};

/// Right on all that the API server writes, and gives one byte for `1.5Gi`.
const WHOLE: &str = "import re
WORTH = {'': 1, 'm': 1e-3, 'k': 10**3, 'M': 10**6, 'G': 10**9, 'T': 10**12, 'Ki': 2**10, 'Mi': 2**20, 'Gi': 2**30, 'Ti': 2**40}
def memory_bytes(text):
    number, exponent, suffix = re.match('([0-9]{1,20})(e[0-9]{1,2})?([A-Za-z]*)', text).groups('')
    return float(number + exponent) * WORTH[suffix]
";
const FROM_NODES: &str = "from units import *
for node in api.list_node().items:
    total += memory_bytes(node.status.allocatable['memory'])
";
const FROM_FLAG: &str = "total -= memory_bytes(parser.parse_args().reserve)\n";
const FORMATTER: &str = "def format_memory(size):
    for unit, worth in (('Ti', 2**40), ('Gi', 2**30), ('Mi', 2**20)):
        if size >= worth: return f'{size / worth:.2f}{unit}'
    return 'under 1Mi'
";

fn fed_by_nodes() -> Project {
    Project::with(&[("units.py", WHOLE), ("main.py", FROM_NODES)])
}

/// Scans one file, and replays each error.
pub fn scanned(status: i32, source: &str) -> Value {
    let project = Project::with(&[("h.py", source)]);
    let report = project.json(status, "scan");
    assert_replays(&project, &report);
    report
}

#[test]
fn only_what_can_arrive_is_tried_and_each_caller_adds_its_inputs() {
    let project = fed_by_nodes();
    let handler = &project.json(0, "scan")["handlers"][0];
    assert_eq!(handler["fed_by"], "platform");
    let status = json!({"file": "main.py", "line": 3, "what": "a node's status"});
    assert_eq!(handler["sources"], json!([status]));
    assert_eq!(handler["sinks"], json!([{"file": "main.py", "line": 3, "what": "a sum"}]));

    project.append("main.py", FROM_FLAG);
    let report = project.json(1, "scan units.py");
    assert_eq!(errors(&report), ["wrong-value 1.5Gi"]);
    assert_replays(&project, &report);
    for format in ["text", "markdown", "github", "junit", "sarif"] {
        project.expect(1, &format!("scan --format {format}")).says("from a flag (main.py:4)");
    }
    project.edit("main.py", "parser.parse_args().reserve", "elsewhere()");
    project.expect(1, "scan").says("from somewhere unknown (main.py:4)");
}

#[test]
fn to_refuse_what_the_platform_writes_is_an_error_and_to_refuse_people_is_a_choice() {
    let picky = WHOLE
        .replace("    return", "    if suffix == 'k': raise ValueError('write Ki')\n    return");
    let picky = picky.replace("[0-9]{1,20}", "[0-9.]{1,20}");
    let report =
        scanned(1, &format!("{picky}{FROM_NODES}{FROM_FLAG}").replace("from units import *", ""));
    assert_eq!(
        (errors(&report), &report["handlers"][0]["fed_by"]),
        (vec!["refuses-valid 1k".to_owned()], &json!("both"))
    );

    let project = Project::with(&[("h.py", &format!("{picky}{FROM_FLAG}"))]);
    assert_eq!(lowered(&project.json(0, "scan")), ["rare-spelling 1k"]);
    project.expect(0, "scan --all").says("1 excused").says("(rare-spelling)");
}

#[test]
fn a_private_function_is_tried_on_its_literals_and_a_guarded_one_past_its_pattern() {
    let mib = "import re, sys\ndef _memory_mib(text):\n    return int(float(text[:-2])) * {'Mi': 1, 'Gi': 1024}[text[-2:]]\n";
    assert_eq!(verdicts(&scanned(0, &format!("{mib}_memory_mib('777Mi')"))), ["_memory_mib ok"]);
    assert_eq!(errors(&scanned(1, &format!("{mib}_memory_mib('7.75Gi')"))), ["wrong-value 7.75Gi"]);

    let guarded = |pattern: &str| {
        format!(
            "{mib}size = sys.argv[1]\nif not re.fullmatch('{pattern}', size): sys.exit(1)\n_memory_mib(size)"
        )
    };
    assert_eq!(verdicts(&scanned(0, &guarded("[0-9]+[MG]i"))), ["_memory_mib ok"]);
    assert_eq!(errors(&scanned(1, &guarded("[0-9.]+[MG]i"))), ["wrong-value 1.5Gi"]);
}

#[test]
fn yaml_gives_numbers_unless_the_caller_makes_texts_of_them() {
    let sound = FAULTY.replace("int(text) * 1000", "round(float(text) * 1000)");
    let fed =
        |argument: &str| format!("{sound}settings = yaml.safe_load(file)\ncpu_millis({argument})");
    assert_eq!(errors(&scanned(1, &fed("settings['cpu']"))), ["crash 6"]);
    scanned(0, &fed("str(settings['cpu'])"));

    let filter = "class FilterModule:
    def filters(self): return {'cpu_cores': self.cpu_cores}
    def cpu_cores(self, limit):
        if not isinstance(limit, str): raise ValueError(MESSAGE)
        return int(limit[:-1]) // 1000 if limit.endswith('m') else int(limit)
";
    assert_eq!(errors(&scanned(1, filter)), ["crash 6", "refuses-valid 1.5"]);
}

#[test]
fn a_text_is_held_to_a_platforms_spelling_only_where_a_platform_reads_it() {
    let report = scanned(0, &format!("{FORMATTER}print('peaked at', format_memory(peak))"));
    assert_eq!(report["handlers"][0]["sinks"][0]["what"], "a log");
    assert_eq!(lowered(&report), [""; 0]);
    let limits = "containers = [{'resources': {'limits': {'memory': format_memory(peak)}}}]";
    let report = scanned(1, &format!("{FORMATTER}{limits}"));
    assert!(
        report["findings"][0]["message"].as_str().unwrap().contains("which kubernetes refuses")
    );

    let in_mega =
        "def format_memory(size):\n    return f'{size >> 20}M' if size >> 20 else str(size)\n";
    scanned(0, &format!("{in_mega}flag = '-Xmx' + format_memory(peak)"));
    scanned(1, &format!("{in_mega}{limits}"));
}

#[test]
fn a_number_is_held_to_the_unit_that_its_platform_reads() {
    let millis = FAULTY.replace("int(text) * 1000", "round(float(text) * 1000)");
    scanned(0, &format!("{millis}container['resources']['limits']['cpu'] = f'{{cpu_millis(x)}}m'"));
    let report =
        scanned(1, &format!("{millis}run(containerDefinitions=[{{'cpu': cpu_millis(x)}}])"));
    assert_eq!(report["handlers"][0]["inferred"]["returns"], "cpu-units");
}

#[test]
fn rounding_is_a_fault_only_where_it_changes_a_setting_or_a_comparison() {
    let cores = "def cpu_cores(text):
    cores = int(text[:-1]) / 1000 if text.endswith('m') else float(text)
    return round(cores, 2 if cores < 1 else 1)
limit = cpu_cores(pod.spec.containers[0].resources.limits['cpu'])
";
    assert_eq!(lowered(&scanned(0, &format!("{cores}print(limit)"))), [""; 0]);
    assert!(
        lowered(&scanned(0, &format!("{cores}total = limit * 2")))[0]
            .starts_with("rounds-on-purpose")
    );
    scanned(1, &format!("{cores}container.resources.limits['cpu'] = limit"));
    scanned(1, &format!("{cores}same = limit == cpu_cores(wanted)"));
}

#[test]
fn a_clamp_that_the_source_spells_out_is_its_authors_choice() {
    let workers = "import math\nMOST = 8\ndef cpu_workers(text):
    cores = int(text[:-1]) / 1000 if text.endswith('m') else float(text)
    return min(max(math.ceil(cores), 1), MOST)
";
    let inferred = &scanned(0, workers)["handlers"][0]["inferred"];
    assert_eq!((&inferred["min"], &inferred["max"]), (&json!("1"), &json!("8")));
}

#[test]
fn a_program_has_its_own_units_and_must_read_back_what_it_writes() {
    let parser = "import re
UNITS = {'B': 1, 'KB': 1000, 'kB': 1024, 'MB': 10**6, 'GB': 10**9, 'TB': 10**12, 'KiB': 2**10, 'MiB': 2**20, 'GiB': 2**30, 'TiB': 2**40}
def parse_size(text):
    match = re.fullmatch(r'([0-9]{1,15}(?:\\.[0-9]{1,9})?) ?([A-Za-z]+)', text)
    return round(float(match[1]) * UNITS[match[2]]) if match and match[2] in UNITS else None
";
    assert!(lowered(&scanned(0, parser)).iter().any(|it| it.starts_with("own-units")));

    let form = "def format_size(size):
    power = min(max(int(size).bit_length() - 1, 0) // 10, 4)
    return f\"{size / 1024**power}{['B', 'KB', 'MB', 'GB', 'TB'][power]}\"
field.value = format_size(stored)
stored = parse_size(field.value)
";
    let plain = parser.replace("'kB': 1024", "'kB': 1000");
    assert_eq!(
        verdicts(&scanned(1, &format!("{plain}{form}"))),
        ["parse_size faulty", "format_size ok"]
    );
    scanned(0, &format!("{plain}{}", form.replace("parse_size(field.value)", "parse_size(line)")));
}

#[test]
fn what_is_meant_for_people_keeps_its_own_ways_beside_a_cluster() {
    let lowers = |source: &str, reason: &str| {
        let report = scanned(0, &format!("CLUSTER = 'kubernetes'\n{source}"));
        assert!(lowered(&report).iter().any(|it| it.starts_with(reason)), "{report:#}");
    };
    lowers(
        "import re
UNITS = {'': 1, 'k': 10**3, 'm': 10**6, 'g': 10**9, 't': 10**12, 'mb': 10**6, 'gb': 10**9, 'ki': 2**10, 'mi': 2**20, 'gi': 2**30, 'ti': 2**40}
def size_to_bytes(text):
    match = re.fullmatch('([0-9]{1,15}(?:[.][0-9]{1,9})?)([a-z]*)', text.lower())
    if not match or match[2] not in UNITS: raise ValueError('this is no size')
    return float(match[1]) * UNITS[match[2]]
",
        "mega-by-choice",
    );
    lowers(
        "import re
def is_valid_memory(text):
    return bool(re.fullmatch('[0-9.]*[1-9][0-9.]*(m|k|[MGT]i?|Ki|e[0-9])?', text))
",
        "comes-to-nothing 0",
    );
    let sound = WHOLE.replace("[0-9]{1,20}", "[0-9.]{1,20}");
    lowers(
        &sound
            .replace("'': 1,", "'': 2**30,")
            .replace("(number + exponent) *", "(number + exponent) / (2**30 if exponent else 1) *"),
        "default-unit",
    );
    lowers(
        &sound.replace("    number,", "    if not re.fullmatch('[0-9]+([.][0-9]+)?(e[0-9]|[kMGT]|[KMGT]i)?', text): return None\n    number,"),
        "rare-spelling",
    );
    lowers(
        "import re
def to_bytes(text):
    number = float(re.match('[0-9.]{1,20}', text)[0])
    for letter, power in (('T', 4), ('G', 3), ('M', 2), ('K', 1)):
        if letter in text: return number * 1024**power
    return number
",
        "own-units",
    );
}

#[test]
fn a_handler_is_never_dismissed_for_being_very_wrong() {
    let divisor = "def cpu_to_cores(text):\n    return int(text[:-1]) // 100 if text[-1] == 'm' else int(text)\n";
    assert_eq!(verdicts(&scanned(1, divisor)), ["cpu_to_cores faulty"]);
    let in_ki = "def to_gib(size):\n    return int(size[:-2]) / 1024 / 1024\n";
    assert_eq!(verdicts(&scanned(0, in_ki)), [""; 0]);
    let fed = format!("{in_ki}to_gib(node.status.capacity['memory'])");
    assert_eq!(verdicts(&scanned(1, &fed)), ["to_gib faulty"]);
}

#[test]
fn a_caller_masks_a_helpers_fault_only_on_its_own_input() {
    let both = format!(
        "{FAULTY}def parse_cpu(text):\n    return round(float(text) * 1000) if '.' in text and text[-1] != 'm' else cpu_millis(text)\n"
    );
    assert_eq!(lowered(&scanned(0, &both)), ["caller-handles-it 1.5"]);
    let report = scanned(1, &format!("{both}cpu_millis(os.environ['CPU'])"));
    assert_eq!(verdicts(&report), ["cpu_millis faulty", "parse_cpu ok"]);
}

#[test]
fn an_exponent_that_a_helper_refuses_is_as_rare_for_its_caller() {
    let helper = WHOLE.replace("[0-9]{1,20}", "[0-9.]{1,20}");
    let helper =
        helper.replace("    return", "    if exponent: raise ValueError('no')\n    return");
    let caller = "def memory_gib(text):\n    try: return memory_bytes(text) / 2**30\n    except ValueError: return 0\n";
    let report = scanned(0, &format!("{helper}{caller}"));
    assert_eq!(lowered(&report).iter().filter(|it| it.starts_with("rare-spelling")).count(), 2);
}

#[test]
fn a_function_that_is_named_for_cpu_is_not_failed_as_one_of_memory() {
    let source = "def format_cpu(size):\n    return f'{size / 1000:.1f} Core' if size >= 1000 else f'{size} m'\nprint(format_cpu(x))";
    assert_eq!(errors(&scanned(0, source)), [""; 0]);
}

#[test]
fn a_formatter_of_whole_numbers_is_not_failed_for_a_fraction() {
    let source = "def format_gib(gib: int):
    return f'{gib:d}Gi' if gib % 1024 else f'{gib // 1024:d}Ti'
";
    assert_eq!(verdicts(&scanned(0, source)), ["format_gib ok"]);
    scanned(1, &source.replace(": int", ""));
}

#[test]
fn a_silenced_fault_fails_nothing_and_stays_in_the_report() {
    let source = format!("# millicore: ignore[refuses-valid]\n{FAULTY}");
    assert!(lowered(&scanned(0, &source)).contains(&"silenced 1.5".to_owned()));
    let project = Project::with(&[("h.py", &source)]);
    project.expect(0, "scan").says("excused").says("silenced");
    assert!(!project.expect(0, "scan --format sarif").stdout.contains("refuses-valid"));
}

#[test]
fn a_row_that_was_not_run_has_its_evidence_and_any_other_gets_a_note() {
    let opaque = "def memory_to_mib(size):\n    return size.total / 1024\n";
    let project = Project::with(&[("h.py", opaque)]);
    project.expect(0, "scan").says("nothing shows that it gets a quantity: memory_to_mib (h.py:1)");
    project.append("h.py", "memory_to_mib(node.status.capacity['memory'])");
    project.expect(2, "scan").says("not run: h.py:1").says("from a node's status (h.py:3)");
}

#[test]
fn what_is_written_agrees_with_the_scan_and_does_not_hide_a_later_caller() {
    let project = fed_by_nodes();
    project.expect(0, "scan --write");
    assert!(project.read("millicore.toml").contains("fed-by = \"platform\""));
    project.expect(0, "scan");
    project.expect(0, "test");
    project.append("main.py", FROM_FLAG);
    project.expect(1, "scan").says("the callers of memory_bytes differ");
    project.edit("millicore.toml", "traced =", "#");
    project.expect(0, "scan");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_written_entry_gains_the_inputs_of_a_new_caller_under_a_base_too() {
    let picky = WHOLE.replace("[0-9]{1,20}", "[0-9.]{1,20}");
    let picky = picky
        .replace("    return", "    if suffix == 'k': raise ValueError('write Ki')\n    return");
    let from_flag = format!("from units import *\n{FROM_FLAG}");
    for (units, first, later) in [(WHOLE, FROM_NODES, FROM_FLAG), (&picky, &from_flag, FROM_NODES)]
    {
        let project = Project::with(&[("units.py", units), ("main.py", first)]);
        project.expect(0, "scan --write");
        project.commit();
        project.expect(0, "scan --base HEAD");
        project.append("main.py", later);
        project.expect(1, "scan");
        project.expect(1, "scan --base HEAD");
    }
}

#[test]
fn a_wrapper_does_not_hide_the_platform_that_it_writes_for() {
    let source = "def format_memory(size):
    for unit, worth in (('Gi', 2**30), ('Mi', 2**20), ('Ki', 2**10)):
        if size % worth == 0: return f'{size // worth}{unit}'
    return str(size)
def heap_flag(size):
    return '-Xmx' + format_memory(size)
";
    assert_eq!(verdicts(&scanned(1, source))[0], "format_memory faulty");
}

#[test]
fn slurm_counts_in_powers_of_1024() {
    let source = |base: u32| {
        format!(
            "def mem_mb(text):
    return float(text[:-1]) * {base} ** ('KMGT'.index(text[-1]) - 1)
for line in subprocess.check_output(['sacct', '-o', 'MaxRSS']).splitlines(): total += mem_mb(line)
"
        )
    };
    assert_eq!(scanned(0, &source(1024))["handlers"][0]["fed_by"], "platform");
    scanned(1, &source(1000).replace("mem_mb", "mem_mib"));
}

#[test]
fn an_entry_of_literals_can_be_tested_accepted_and_fuzzed() {
    let source =
        FAULTY.replace("cpu_millis", "_cpu_millis") + "_cpu_millis('777m'), _cpu_millis('3')";
    let project = Project::with(&[("h.py", &source)]);
    project.expect(0, "scan --write");
    assert_eq!(project.json(0, "test")["calls"], 2);
    for command in ["test --accept", "test", "scan", "fuzz --runs 100 --seed 1"] {
        project.expect(0, command);
    }
    project
        .expect(2, "test python:h.py:_cpu_millis --extract --returns millicores --fed-by literals")
        .says("--literal");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn since_a_base_only_inputs_that_can_arrive_count_and_a_new_caller_brings_its_own() {
    let project = fed_by_nodes();
    project.edit("units.py", "[0-9]{1,20}", "[0-9.]{1,20}");
    project.commit();
    project.edit("units.py", "[0-9.]{1,20}", "[0-9]{1,20}");
    project.expect(0, "scan --base HEAD");
    project.commit();

    project.append("main.py", "print('done')\n");
    assert_eq!(project.json(0, "scan --base HEAD")["calls"], 0);
    project.append("main.py", FROM_FLAG);
    let report = project.json(1, "scan --base HEAD");
    assert_eq!(errors(&report), ["wrong-value 1.5Gi"]);
    assert_replays(&project, &report);
    project.commit();
    project.append("main.py", "memory_bytes(os.environ['SPARE'])\n");
    project.expect(0, "scan --base HEAD");
}

#[test]
fn a_platform_never_writes_a_handlers_own_dialect() {
    let source = "def size(text):\n    return float(text[:-2]) * {'MB': 10**6, 'GB': 10**9}[text[-2:]] if text[-1] == 'B' else float(text)\n";
    let project = Project::with(&[("h.py", source)]);
    let dialect = |status, source: &str| {
        let report = project.json(status, &format!("test python:h.py:size --fed-by {source}"));
        report["handlers"][0]["inferred"]["dialect"].clone()
    };
    assert_eq!(dialect(0, "people"), "own");
    assert_eq!(dialect(1, "platform"), "kubernetes");
}

#[test]
fn the_accuracy_script_counts_errors_by_their_labels() {
    let label = |name: &str, line: u32, label: &str| {
        let place = json!({"repo": "a/b", "commit": "0", "file": "h.py", "name": name, "line": line, "end_line": line, "label": label});
        format!("{place}\n")
    };
    let spaced = |name| FAULTY.replace("cpu_millis", name) + "\n\n";
    let source = ["cpu_a", "cpu_b", "cpu_c"].map(spaced).concat();
    let labels =
        [label("cpu_a", 1, "fault"), label("cpu_b", 5, "fine"), label("absent", 50, "fault")];
    let project = Project::with(&[("all/a+b/h.py", &source), ("labels.jsonl", &labels.concat())]);
    let run = |folder| {
        project.run(&format!("'{}' labels.jsonl {folder}", path("scripts/accuracy").display()))
    };
    let ran = run("all");
    ran.says("fault: 1 of 2 have")
        .says("false alarm a/b h.py:5 cpu_b")
        .says("no label    a/b h.py:9");
    assert_eq!(run("absent").says("check a/b out there").status, Some(1));
}

#[test]
fn a_function_that_tidies_a_size_is_not_held_to_sparks_dialect_for_writing_gi() {
    let source = "def format_memory_for_k8s(memory):
    text = memory.strip().upper().removesuffix('B')
    return text[:-1] + 'i' if text.endswith('I') else text
";
    let ran = Project::with(&[("sizes.py", source)]).run("millicore scan");
    assert!(ran.status != Some(1) && !ran.stdout.contains("spark"), "{}", ran.stdout);
}
