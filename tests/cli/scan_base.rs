//! `scan --base` fails on what a change brought in, and on nothing else.

use crate::project::{Project, errors, rules};
use crate::scan::{FAULTY, IN_DOUBT};
use crate::scanned::verdicts;

fn committed() -> Project {
    let project = Project::with(&[("h.py", FAULTY)]);
    project.commit();
    project
}

#[test]
fn an_old_fault_passes_even_when_its_handler_moves() {
    let project = committed();
    project.expect(0, "scan --base HEAD").says("unchanged");
    project.must("rm h.py");
    project.write("lib/limits.py", FAULTY.replace("cpu_millis", "parse_cpu"));
    project.expect(0, "scan --base HEAD").says("unchanged");
}

#[test]
fn a_fix_shows_its_table() {
    let project = committed();
    project.edit("h.py", "int(text) * 1000", "round(float(text) * 1000)");
    project.expect(0, "scan --base HEAD").says("Before After").says("fixed");
}

#[test]
fn a_regression_fails_even_if_the_handler_no_longer_looks_like_one() {
    let project = committed();
    project.edit("h.py", "* 1000", "* 1024");
    assert!(errors(&project.json(1, "scan --base HEAD"))[0].starts_with("wrong-value"));
    project.write("h.py", "def cpu_millis(text):\n    return 7\n");
    project.expect(1, "scan --base HEAD");
}

#[test]
fn a_new_faulty_handler_fails() {
    let project = committed();
    project.write("new.py", FAULTY);
    let report = project.json(1, "scan --base HEAD");
    assert_eq!(errors(&report), ["refuses-valid 1.5"]);
    assert!(report["findings"].as_array().unwrap().iter().all(|it| it["file"] == "new.py"));
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_handler_that_can_no_longer_be_judged_fails_however_it_was_lost() {
    let breaks = [
        ("int(text) * 1000", "eval(text) * 1000", "not-run"),
        ("* 1000", "* * 1000", "not-run"),
        ("(text):", "(text:", "not-run"),
        ("def ", "print 'old'\ndef ", "not-run"),
        ("(text):", "():", "not-run"),
        ("return ", "", "wrong-type"),
    ];
    for (old, new, rule) in breaks {
        let project = committed();
        project.edit("h.py", old, new);
        assert!(errors(&project.json(1, "scan --base HEAD"))[0].starts_with(rule), "{new}");
    }
    let project = committed();
    project.must("mv h.py moved.py");
    project.edit("moved.py", "return ", "");
    project.expect(1, "scan --base HEAD");
}

#[test]
fn a_handler_may_be_deleted_or_silenced() {
    let project = committed();
    project.edit("h.py", "int(text) * 1000", "eval(text) * 1000");
    project.expect(1, "scan --base HEAD").says("was judged at HEAD").says("it reaches eval");
    for comment in ["ignore", "ignore[not-run]"] {
        project
            .write("h.py", format!("# millicore: {comment}\n{}", FAULTY.replace("int(", "eval(")));
        project.expect(0, "scan --base HEAD");
    }
    project.write("h.py", "# cpu_millis has gone\n");
    project.expect(0, "scan --base HEAD");
    project.must("rm h.py");
    project.expect(0, "scan --base HEAD");
}

#[test]
fn to_lose_an_everyday_input_fails_where_a_plain_scan_would_only_warn() {
    let sizes = "def memory_bytes(text):
    for suffix, by in (('Ki', 2**10), ('Mi', 2**20), ('Gi', 2**30), ('Ti', 2**40), ('k', 1e3), ('M', 1e6), ('G', 1e9), ('T', 1e12), ('m', 1e-3)):
        if text.endswith(suffix): return round(float(text[:-len(suffix)]) * by)
    return round(float(text))\n";
    let exponent = "return int(text)";
    for (source, old, new) in
        [(sizes, "return round(float(text))", exponent), (IN_DOUBT, "* 1000", "* 7")]
    {
        let project = Project::with(&[("h.py", source)]);
        project.commit();
        project.edit("h.py", old, new);
        assert_ne!(project.run("millicore scan").status, Some(1), "{new}");
        let report = project.json(1, "scan --base HEAD");
        assert_eq!(project.run(report["findings"][0]["replay"].as_str().unwrap()).status, Some(1));
    }
}

#[test]
fn a_handler_whose_lifted_code_is_the_same_is_not_run() {
    let source = format!("from by import BY\n{}", FAULTY.replace("1000", "BY * 1000"));
    let project = Project::with(&[("h.py", &source), ("by.py", "BY = 1\n"), ("README.md", "")]);
    project.commit();
    let tools = Project::new();
    tools.must("sh -c 'ln -s \"$(command -v git)\" \"$(command -v millicore)\" .'");
    let without_python =
        format!("env 'PATH={}' millicore scan --base HEAD --format json", tools.root.display());
    for file in ["README.md", "by.py", "h.py"] {
        project.write(file, format!("def other():\n    return 1\n\n{}", project.read(file)));
        let report = serde_json::from_str(&project.must(&without_python)).unwrap();
        assert_eq!(verdicts(&report), ["cpu_millis unchanged"]);
    }
    project.edit("by.py", "BY = 1", "BY = 2");
    assert_eq!(project.run(&without_python).status, Some(2));
    project.expect(1, "scan --base HEAD");
}

#[test]
fn an_entry_is_held_to_the_old_code_even_if_only_the_entry_shows_that_to_be_a_handler() {
    let source = "def cpu_to_cores(text):\n    return int(text[:-1]) // 100 if text[-1] == 'm' else int(text)\n";
    let project = Project::with(&[("h.py", source)]);
    project.commit();
    project.write(
        "millicore.toml",
        "[handlers.cpu]\ncall = 'python:h.py:cpu_to_cores'\nreturns = 'cores'\nround = 'floor'\n",
    );
    project.expect(1, "scan");
    project.expect(0, "scan --base HEAD").says("1 handler judged");
    project.edit("h.py", "else int(text)", "else 7 * int(text)");
    project.expect(1, "scan --base HEAD");
}

#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_new_or_changed_entry_hides_no_break_and_revives_no_old_fault() {
    let entry = |expr: &str| {
        format!(
            "[handlers.cpu]\ncall = 'python:h.py:cpu_millis'\nreturns = 'millicores'\nexpr = '{expr}'\n"
        )
    };
    let project = committed();
    project.write("millicore.toml", entry("cpu_milis(value)"));
    assert!(errors(&project.json(1, "scan --base HEAD"))[0].starts_with("not-run"));

    project.write("millicore.toml", entry("cpu_millis(value, True)"));
    project.edit("h.py", "(text):", "(text, strict):");
    project.expect(0, "scan --base HEAD");
    project.edit("h.py", "int(text) * 1000", "round(text * 1000)");
    project.expect(1, "scan --base HEAD").says("regressed");
}

#[test]
fn each_entry_of_a_handler_is_held_to_its_namesake() {
    let sound = "[handlers.b]\ncall = 'python:h.py:cpu_millis'\nreturns = 'millicores'\n";
    let impure = sound.replace(".b", ".a") + "expr = 'cpu_millis(open(value).read())'\n";
    let project = Project::with(&[("h.py", FAULTY), ("millicore.toml", &(impure.clone() + sound))]);
    project.commit();
    project.edit("h.py", "int(text) *", "eval(text) *");
    project.expect(1, "scan --base HEAD");
    project.write("millicore.toml", sound.to_owned() + &impure);
    project.expect(1, "scan --base HEAD");
}

#[test]
fn a_contract_that_changes_with_its_code_is_pointed_out() {
    let entry = "[handlers.cpu]\ncall = 'python:h.py:cpu_millis'\nreturns = 'millicores'\n";
    let project = Project::with(&[("h.py", FAULTY), ("millicore.toml", entry)]);
    project.commit();
    project.edit("h.py", "[:-1])", "[:-1]) / 1000");
    project.edit("h.py", " * 1000", "");
    project.edit("millicore.toml", "'millicores'", "'cores'");
    assert!(
        rules(&project.json(0, "scan --base HEAD"), "warning").contains(&"not-compared".into())
    );
    project.expect(0, "scan --base HEAD").says("the contract has changed");
}

#[test]
fn a_handler_is_followed_when_it_is_renamed_and_edited_at_once() {
    let project = Project::with(&[("h.py", FAULTY)]);
    project.commit();
    project.edit("h.py", "cpu_millis", "cpu_to_millis");
    project.edit("h.py", "* 1000", "* 1_000");
    project.expect(0, "scan --base HEAD");
    project.edit("h.py", "endswith", "endwith");
    project.expect(1, "scan --base HEAD").says("AttributeError");
}

#[test]
fn a_fault_that_a_caller_inherits_is_an_error_somewhere() {
    let sound = FAULTY.replace("int(text) * 1000", "round(float(text) * 1000)");
    let project = Project::with(&[("h.py", &sound)]);
    project.commit();
    let helper =
        FAULTY.replace("cpu_millis", "parse_cpu").replace("int(text) ", "int(float(text)) ");
    let caller = "def cpu_millis(text):\n    return 1500 if text == '1.5' else parse_cpu(text)\n";
    project.write("h.py", helper + caller);
    project.expect(1, "scan");
    project.expect(1, "scan --base HEAD");
}

#[test]
fn a_function_that_only_shares_a_common_name_is_not_the_handler() {
    let source = FAULTY.replace("cpu_millis", "parse").replace("text", "cpu");
    let project = Project::with(&[("cpu.py", &source)]);
    project.commit();
    project.must("rm cpu.py");
    project.write("rows.py", "def parse(line):\n    return line.split(',')\n");
    project.expect(0, "scan --base HEAD");
    project.write("rows.py", source.replace("return ", "").replace("cpu", "v"));
    project.expect(1, "scan --base HEAD");
}

#[test]
fn a_change_is_seen_through_a_link_and_with_an_ignored_scratch_folder() {
    let source = format!("from by import BY\n{}", FAULTY.replace("1000", "BY * 1000"));
    let project = Project::with(&[("h.py", &source), ("by.conf", "BY = 1"), (".gitignore", "tmp")]);
    project.must("sh -c 'ln -s by.conf by.py && mkdir tmp'");
    project.commit();
    let scan = "sh -c 'TMPDIR=$PWD/tmp millicore scan --base HEAD'";
    project.write("by.conf", "BY = 2 - 1");
    project.run(scan).says("passed: 1 handler judged");
    project.write("by.conf", "BY = 7");
    assert_eq!(project.run(scan).says("regressed").status, Some(1));
}

#[test]
fn a_file_that_never_loaded_may_be_edited() {
    let project = Project::with(&[("h.py", &format!("print 'old'\n{FAULTY}"))]);
    project.commit();
    project.append("h.py", "def other(): pass\n");
    project.expect(0, "scan --base HEAD");
}

#[test]
fn to_exclude_all_source_cannot_pass_whatever_has_changed() {
    let project = committed();
    project.edit("h.py", "1000", "7");
    project.expect(2, "scan --base HEAD --exclude *.py").says("nothing to check");
}

#[test]
fn an_unknown_revision_cannot_pass() {
    committed().expect(2, "scan --base absent").says("absent");
}

/// Each row has a sound handler, and a change that gives it one of the slight faults.
#[test]
#[ignore = "takes seconds: run scripts/real-tools"]
fn a_slight_fault_passes_a_plain_scan_and_fails_the_change_that_brings_it_in() {
    let cpu = "def cpu_millis(text):\n    return round(float(text[:-1]) if text.endswith('m') else float(text) * 1000)\n";
    let memory = "UNITS = {'': 1, 'k': 1e3, 'M': 1e6, 'G': 1e9, 'T': 1e12, 'Ki': 2**10, 'Mi': 2**20, 'Gi': 2**30, 'Ti': 2**40}\n\
        def memory_bytes(text):\n    number = text.rstrip('kmgKMGTi')\n    suffix = text[len(number):]\n    \
        return round(float(number) * (0.001 if suffix == 'm' else UNITS[suffix]))\n";
    let shown = "def format_memory(size):\n    power = max(int(size).bit_length() - 1, 0) // 10\n    \
        return f\"{size / 1024**power:.1f} {['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB'][power]}\"\n";
    let rows = [
        ("float-rounding", cpu, "round(", "int("),
        ("comes-to-nothing", cpu, "return", "if not float(text.rstrip('m')): int('x')\n    return"),
        (
            "refuses-by-choice",
            memory,
            "return",
            "if suffix == 'T' and '.' not in text: raise ValueError('too much')\n    return",
        ),
        (
            "mega-by-choice",
            memory,
            "0.001 if suffix == 'm'",
            "{'m': 1e6, 'M': 1e6, 'g': 1e9, 'G': 1e9}[suffix] if suffix in ('m', 'g')",
        ),
        ("past-largest-unit", shown, ", 'TiB', 'PiB', 'EiB'", ""),
        ("comes-to-nothing", shown, "power =", "if size == 0: return None\n    power ="),
    ];
    for (excuse, sound, old, new) in rows {
        let project = Project::with(&[("h.py", sound)]);
        project.commit();
        project.edit("h.py", old, new);
        project.expect(0, "scan --all").says(&format!("({excuse})"));
        project.expect(1, "scan --base HEAD");
    }
}
