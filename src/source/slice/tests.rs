//! What is cut out of some source, and what is refused.

use super::{Slice, cut, proposals};
use crate::source::tests::parsed;

/// Each as its two ends, and then its code on one line or the reason why it has none.
fn proposed(name: &str, text: &str) -> Vec<String> {
    let shown = |proposal: super::Proposal| {
        let Slice { from, to } = proposal.slice;
        let outcome = proposal.cut.map_or_else(|why| why, |cut| body(&cut.code));
        format!("{from} -> {to}: {outcome}")
    };
    proposals(&parsed(name, text)).into_iter().map(shown).collect()
}

fn body(code: &str) -> String {
    let lines = code.lines().skip(1).map(str::trim).filter(|line| !["", "}"].contains(line));
    Vec::from_iter(lines).join(" ").replace("millicore_value", "IN")
}

fn in_function(statements: &str) -> Vec<String> {
    proposed("a.js", &format!("function show(pod, flag) {{ {statements} }}"))
}

#[test]
fn loops_callbacks_and_other_conditions_are_taken_once() {
    let statements = "pod.items.forEach((it) => { if (flag && it.cpu) for (;;) {
        const text = it.cpu; log(text); total += parseInt(text) * 1000; } });";
    assert_eq!(
        in_function(statements),
        ["it.cpu -> total: const text = IN; return (parseInt(text) * 1000); return (0);"]
    );
}

#[test]
fn a_branch_on_the_input_is_kept_without_its_other_conditions() {
    let statements =
        "let n = parseInt(pod.cpu); if (flag && !pod.cpu.endsWith('m')) n *= 1000; use(n);";
    assert_eq!(
        in_function(statements),
        [
            "pod.cpu -> n: let n = parseInt(IN); if ((true) && !IN.endsWith('m')) n *= 1000; return (n);"
        ]
    );
}

#[test]
fn an_early_exit_on_the_input_is_a_refusal() {
    let text = "def f(pods):\n    for p in pods:\n        if not p.cpu.isdigit():\n            print(p)\n            continue\n        show(int(p.cpu))\n";
    assert_eq!(
        proposed("a.py", text),
        ["p.cpu -> int(p.cpu): if not IN.isdigit(): pass return None return (int(IN)) return None"]
    );
}

#[test]
fn only_arithmetic_that_changes_the_unit_is_part_of_a_slice() {
    for (code, end) in [
        ("parseInt(pod.mem) / 1024 * flag", "parseInt(pod.mem) / 1024"),
        ("parseInt(pod.mem) * 0.75", "parseInt(pod.mem)"),
        ("Math.floor(parseInt(pod.mem) / 2 ** 20) + 1", "Math.floor(parseInt(pod.mem) / 2 ** 20)"),
        ("1024 / parseInt(pod.mem)", "parseInt(pod.mem)"),
    ] {
        let found = in_function(&format!("use({code});"));
        assert!(found[0].starts_with(&format!("pod.mem -> {end}: ")), "{found:?}");
    }
    assert!(in_function("if (parseInt(pod.mem) > 0 || isNaN(parseInt(pod.mem))) go();").is_empty());
}

#[test]
fn half_of_a_reading_is_never_cut_out() {
    let apart = "other code reads the suffix";
    let more = "a branch on the input does other work too";
    for (statements, why) in [
        ("use({ size: parseInt(pod.mem), unit: pod.mem.slice(-2) });", apart),
        ("this.size = parseInt(pod.mem); this.unit = getUnit(pod.mem);", apart),
        ("const m = /(\\d+)(\\w*)/.exec(pod.mem); use(Number(m[1]), m[2]);", apart),
        (
            "if (pod.mem.endsWith('Gi')) a = parseInt(pod.mem); if (flag) use(parseInt(pod.mem));",
            apart,
        ),
        ("if (pod.mem.endsWith('Gi')) { this.n = parseInt(pod.mem); this.unit = 'Gi'; }", more),
        ("if (pod.mem.endsWith('%')) return share(pod.mem); this.n = parseInt(pod.mem);", more),
        ("if (!this.accepts(pod.mem)) return; this.n = parseInt(pod.mem);", "it needs `this` too"),
        (
            "try { this.n = Number(pod.mem); } catch { this.n = parseInt(pod.mem); }",
            "the input is read anew after an exception",
        ),
        (
            "use(pod.mem.endsWith('Gi') ? show(parseInt(pod.mem)) : flag);",
            "the expression around it looks at the input too",
        ),
    ] {
        let found = in_function(statements);
        assert!(found[0].ends_with(why), "{statements}: {found:?}");
    }
}

#[test]
fn a_slice_goes_on_to_where_the_suffix_has_been_applied() {
    let statements = "const n = parseInt(pod.mem); let mib;
        if (pod.mem.endsWith('Gi')) { mib = n * 1024; } else { mib = n; } use(mib);";
    let found = in_function(statements);
    assert!(found[0].starts_with("pod.mem -> mib: const n"), "{found:?}");
}

#[test]
fn a_variable_that_is_used_twice_is_two_inputs() {
    let text = "def f(c):\n    cpu = c.requests.cpu\n    a = int(cpu)\n    cpu = c.limits.cpu\n    b = float(cpu)\n";
    assert_eq!(
        proposed("a.py", text),
        [
            "c.requests.cpu -> a: cpu = IN a = int(cpu) return (a)",
            "c.limits.cpu -> b: cpu = IN b = float(cpu) return (b)"
        ]
    );
}

#[test]
fn a_writer_keeps_one_number_with_its_format_and_its_suffix() {
    for (code, written) in [
        ("f'--time={t} --mem={gib:.0f}G'", "gib -> mem: return (f'{gib:.0f}G')"),
        ("'%s -Xmx%dm' % (t, mib)", "mib -> Xmx: return (\"%dm\" % (mib,))"),
        (
            "{'memory': '{}Mi'.format(gib * 1024)}",
            "gib -> memory: return (\"{}Mi\".format(gib * 1024))",
        ),
        ("'-Xms' + mib + 'm'", "mib -> Xms: return (str(mib) + \"m\")"),
    ] {
        let found = proposed("a.py", &format!("def f(t, mib, gib):\n    use({code})\n"));
        assert_eq!(found, [format!("{written} return None")]);
    }
}

#[test]
fn a_slice_is_found_again_however_its_ends_are_spaced_or_quoted() {
    let file =
        parsed("a.js", "function f(pod) { const mib = helper(pod?.limits['memory']); use(mib); }");
    let spelt = |from: &str, to: &str| cut(&file, "f", &Slice { from: from.into(), to: to.into() });
    let code = spelt("pod.limits[ \"memory\" ]", "mib").unwrap().unwrap().code;
    assert_eq!(body(&code), "const mib = helper(IN); return (mib);");
    assert!(spelt("pod.limits['memory']", "gib").is_none());
    assert!(spelt("pod.cpu", "mib").is_none());
}

#[test]
fn a_variable_that_a_branch_declares_is_returned_in_that_branch() {
    let source = "package a
func show(cpu string) {
    nanos, err := strconv.Atoi(strings.TrimSuffix(cpu, \"n\"))
    if err == nil {
        millis := nanos / 1000000
        record(millis)
    }
}";
    let [only] = &proposed("a.go", source)[..] else { panic!("not one slice") };
    assert!(only.contains("if err == nil { return nanos / 1000000, nil"), "{only}");
}
