//! The rules of `scan`, on source and answers that are given here. No test starts a process.

use std::sync::Arc;

use super::behaviour::{self, Behaviour};
use super::candidate::Candidate;
use super::doubt::{self, Doubt, Opinion, Suspicion};
use super::evidence::Evidence;
use super::files::is_left_out;
use super::find::hidden_by_gap;
use super::grounds::{Alone, Grounds, Standing};
use super::manner::Manner;
use super::severity;
use super::signs::Signs;
use super::suspect::Suspect;
use super::uses::{Marks, Searched};
use crate::adapter::CallShape;
use crate::contract::infer::{Answers, Inference};
use crate::contract::testing::{draft, outcome};
use crate::contract::{Budget, Draft, Exception, Failure, Outcome, Settled, Severity, Term};
use crate::corpus::{Case, Value};
use crate::dialect::Catalogue;
use crate::finding::Lowered;
use crate::silence::Silence;
use crate::source::tests::parsed;

const PARSER: &str =
    "def parse_cpu(text):\n    return int(text[:-1]) if text.endswith('m') else int(text) * 1000\n";

fn searched(files: &[(&str, &str)]) -> Vec<Searched> {
    let mut searched = Vec::from_iter(
        files.iter().map(|(name, text)| Searched::new(Arc::new(parsed(name, text)))),
    );
    Marks::default().spread(&mut searched);
    searched
}

/// Each with a `!` if it is likely.
fn candidates(files: &[(&str, &str)]) -> String {
    let suspects =
        searched(files).into_iter().flat_map(|file| file.suspects).filter(Suspect::is_candidate);
    let names = suspects
        .map(|suspect| suspect.candidate.name() + if suspect.is_likely() { "!" } else { "" });
    Vec::from_iter(names).join(" ")
}

fn last_function(name: &str, text: &str) -> Candidate {
    let file = Arc::new(parsed(name, text));
    Candidate::new(&file, file.model().functions.last().unwrap())
}

/// `terms` are as in `returns=cores round=floor`.
fn contract(terms: &str) -> Settled {
    let term = |term: &str| {
        term.split_once('=')
            .map(|(key, text)| Term::parse(key, text, &Catalogue::default()).unwrap())
            .unwrap()
    };
    let with_term = |draft: Draft, text| draft.with(term(text));
    terms.split(' ').fold(draft(&[]), with_term).settle()
}

#[test]
fn a_suffix_counts_where_it_is_read_or_written_and_not_in_a_value_or_a_comment() {
    let rows = [
        ("a.py", r#"text.endswith("Gi") or text.endswith('Mi')"#, 2),
        ("a.py", "x = 1  # such as 'Gi' or 'Mi'\n'Or \"Ki\".'", 0),
        ("a.py", r#"limits = {"memory": "512Mi", "storage": "1Gi"}"#, 0),
        ("a.py", r#"grade == "G" or Minutes or Gift"#, 0),
        ("a.go", r#"var x = fmt.Sprintf("%dMi", n/MiB)"#, 2),
        ("a.js", "x = `${n}GB`", 1),
        ("a.js", r"x = /^(\d+)([KMGT]i?)$/", 2),
        ("a.js", "x = { K: 1e3, M: 1e6, G: 1e9 }", 3),
        ("a.sh", "case $1 in *G) ;; *M) ;; esac", 2),
        ("a.tpl", "{{ define \"a\" }}{{ trimSuffix \"Gi\" . }}Mi{{ end }}", 2),
    ];
    for (name, code, suffixes) in rows {
        assert_eq!(Signs::of(parsed(name, code).model().whole()).suffixes, suffixes, "{code}");
    }
}

#[test]
fn a_power_of_1024_and_the_suffix_m_count_however_they_are_laid_out() {
    let signs = |code| Signs::of(parsed("a.py", code).model().whole());
    for code in ["x = 1_024", "x = (1 <<\n  20)", "x = 2   **   30", "x = pow( 2 , 10 * n)"] {
        assert!(signs(code).has_constant, "{code}");
    }
    assert!(!signs("x = 3 ** 10 + (1 << 3) + 20").has_constant);
    assert!(signs("x = {'m': 1, '': 1e3}").reads_milli());
    assert!(!signs("x = {'s': 1000, 'm': 60_000, 'h': 3_600_000}").reads_milli());
}

#[test]
fn a_function_needs_the_form_of_a_handler() {
    let long = PARSER.replace(":\n", &format!(":\n{}", "    text = text.strip()\n".repeat(100)));
    let commented = PARSER.replace(":\n", &format!(":\n{}", "    # Why.\n".repeat(100)));
    let rows = [
        (
            "a.py",
            PARSER.replace(":\n", ":\n    assert text, 'the <cpu/> element </b>'\n"),
            "parse_cpu!",
        ),
        ("a.py", commented, "parse_cpu!"),
        ("a.py", long, ""),
        ("a.py", PARSER.replace("(text):", "():"), ""),
        ("a.py", PARSER.replace("(text):", "(text, a, b, c, d):"), ""),
        ("a.py", PARSER.replace("return ", "x = "), ""),
        ("a.py", PARSER.replace("def ", "async def "), ""),
        ("a.py", PARSER.replace("return ", "x = ").replace("parse", "validate"), "validate_cpu!"),
        ("a.tsx", "const formatMemory = (n) => n / 1024 + 'Ki';".into(), "formatMemory!"),
        ("a.tsx", "const formatMemory = (n) => <b>{n / 1024 + 'Ki'}</b>;".into(), ""),
        ("a.sh", "to_mib() { echo $(($1 * 1024)); }".into(), "to_mib!"),
        ("a.sh", "to_mib() { awk '{ print $1 * 1024 }' file; }".into(), ""),
    ];
    for (name, text, found) in rows {
        assert_eq!(candidates(&[(name, &text)]), found, "{text}");
    }
}

#[test]
fn a_wrapper_is_told_by_what_reaches_the_call() {
    let rows = [
        ("return parse_cpu(text)", " to_size!"),
        ("return parse_cpu(\n        text\n    )", " to_size!"),
        ("return parse_cpu(clean().join(text))", " to_size!"),
        ("first = text.strip()\n    second = first\n    return parse_cpu(second)", " to_size"),
        ("return parse_cpu(DEFAULT) + len(text)", ""),
        ("return 'parse_cpu(text)'", ""),
    ];
    for (body, found) in rows {
        let text = format!("{PARSER}def to_size(text):\n    {body}");
        assert_eq!(candidates(&[("a.py", &text)]), format!("parse_cpu!{found}"), "{body}");
    }
}

#[test]
fn a_table_lends_its_signs_to_the_code_that_can_see_it() {
    let table = ("tables.py", "SCALE = {'Ki': 2**10, 'Mi': 2**20}");
    let reader = "def read_memory(text):\n    return SCALE[text]";
    assert_eq!(
        candidates(&[table, ("a.py", &format!("from tables import *\n{reader}"))]),
        "read_memory!"
    );
    assert_eq!(candidates(&[table, ("a.py", reader)]), "");
    let go = ("p/a.go", "package p\nvar scale = map[string]int{\"Ki\": 1, \"Mi\": 2}");
    let reader = "package p\nfunc readMemory(text string) int { return scale[text] }";
    assert_eq!(candidates(&[go, ("p/b.go", reader)]), "readMemory!");
    assert_eq!(candidates(&[go, ("q/b.go", &reader.replace("package p", "package q"))]), "");
    let field = "class Memory { units = ['Ki', 'Mi']; show(n) { return this.units[n]; } }";
    assert_eq!(candidates(&[("a.ts", field)]), "Memory.show!");
}

#[test]
fn the_likely_calls_are_printed_in_each_language() {
    let rows = [
        ("a.py", "def f(ctx, text): return text", "f(None, value) | f(value, None)"),
        (
            "a.py",
            "class A:\n def f(self, size: str, n: int): return size",
            "A().f(value, 0) | A.__new__(A).f(value, 0) | A().f(\"\", value) | A.__new__(A).f(\"\", value)",
        ),
        (
            "a.py",
            "def f(a, b):\n if (b ==\n  'cpu'): return a",
            "f(value, \"cpu\") | f(value, \"memory\")",
        ),
        ("a.py", "def f(a: 'int | str', b: 'list[str]'): return a", "f(value, None)"),
        ("a.ts", "function f(a: `${number}Mi`, b: Pod) {}", "f(value, undefined)"),
        ("a.py", "def is_less(a, b): return a < b", "is_less(value, other)"),
        ("a.py", "def f(pods: list[str]): return pods", ""),
        (
            "a.ts",
            "function f(b, a: Size) { switch (b) { case 'cpu': return a; } }",
            "f(\"cpu\", value) | f(\"memory\", value)",
        ),
        (
            "a.go",
            "package a\nfunc f(p *Pod, s string, ok bool) int { return 1 }",
            "f(nil, value, false)",
        ),
        ("a.go", "package a\nfunc f(s Size) int { return 1 }", ""),
        (
            "A.java",
            "class A { static int f(Log log, String s, boolean b) { return 1; } }",
            "f(null, value, false)",
        ),
        ("a.rs", "fn f(s: &str, c: Config) -> u8 { 1 }", "f(value, Default::default())"),
        (
            "a.tpl",
            "{{ define \"f\" }}{{ index .sizes 0 }}{{ end }}",
            "include \"f\" (dict \"sizes\" (list $value))",
        ),
    ];
    for (name, text, calls) in rows {
        let candidate = last_function(name, text);
        let (language, function) = (candidate.language().unwrap(), &candidate.function);
        let shapes = language.shapes(&candidate.file, function, Vec::new).concat();
        let printed = shapes.iter().map(|shape| language.print(function, &shape.call).unwrap());
        assert_eq!(Vec::from_iter(printed).join(" | "), calls, "{text}");
    }
}

#[test]
fn only_a_comment_on_the_definition_counts() {
    let rows = [
        ("a.py", "def f(x):  # millicore: ignore\n  pass", Some(Silence::Everything)),
        (
            "a.py",
            "# millicore: ignore - fed by us\r\n@cache\r\ndef f(x): pass",
            Some(Silence::Everything),
        ),
        (
            "a.tpl",
            "{{- /* millicore: ignore */ -}}\n{{ define \"f\" }}{{ end }}",
            Some(Silence::Everything),
        ),
        (
            "a.rs",
            "// millicore: ignore[hang]\n#[inline]\nfn f() {}",
            Some(Silence::Rules(vec!["hang".into()])),
        ),
        (
            "A.java",
            "class A {\n/**\n * millicore: ignore\n */\n@B\nint f() {} }",
            Some(Silence::Everything),
        ),
        ("a.rb", "# millicore: ignore\ndef f(x)\nend", Some(Silence::Everything)),
        ("a.rb", "def f(x) # millicore: ignore\nend", Some(Silence::Everything)),
        ("a.tpl", "# millicore: ignore\n{{ define \"f\" }}{{ end }}", Some(Silence::Everything)),
        ("a.py", "def f(x): pass  # millicore: ignore crash", Some(Silence::Misspelt)),
        ("a.py", "def f(x): pass  # millicore: ignore[wrong-unit]", Some(Silence::Misspelt)),
        ("a.py", "def f(x='# millicore: ignore - no'): pass", None),
        ("a.py", "# millicore: ignore\n\ndef f(x): pass", None),
        ("a.py", "def e(x): return 1  # millicore: ignore\ndef f(x): pass", None),
    ];
    for (name, text, silence) in rows {
        assert_eq!(last_function(name, text).silences(), Vec::from_iter(silence), "{text}");
    }
}

#[test]
fn what_does_not_parse_is_mentioned_only_if_it_may_be_a_handler() {
    let line =
        |text| hidden_by_gap(&searched(&[("a.py", text)])[0]).and_then(|skipped| skipped.line);
    assert_eq!(line("x = 1\ndef read(:\n    return {'Mi': 1, 'Gi': 2}"), Some(2));
    assert_eq!(line("UNITS = ['Mi', 'Gi']\ndef area(:\n    return 1"), None);
    assert_eq!(line("def parse_memory(text):\n    return ({'Mi': 1, 'Gi': 2} or\n  text)"), None);
}

#[test]
fn a_file_is_a_test_or_generated_only_by_a_name_that_says_so() {
    for name in [
        "test_a.py",
        "a_test.go",
        "a.spec.ts",
        "a_spec.rb",
        "UnitsTest.java",
        "a.d.ts",
        "a_pb2.py",
        "a.pb.go",
    ] {
        assert!(is_left_out(name, false), "{name}");
    }
    for name in [
        "pod_spec.py",
        "pod_spec.go",
        "pod-spec.ts",
        "PodSpec.java",
        "code_gen.py",
        "user_stories.py",
        "latest.go",
    ] {
        assert!(!is_left_out(name, false), "{name}");
    }
}

/// What is made of one call. `manner` is what the handler's source spells out.
fn settled(
    terms: &str,
    manner: &Manner,
    standing: Standing,
    doubt: Option<&Doubt>,
    calls: &[(Case, Outcome)],
) -> (Severity, Option<Lowered>) {
    let (contract, (case, outcome)) = (&contract(&format!("fed-by=people {terms}")), &calls[0]);
    let failure = Failure::of(contract, case, outcome).unwrap_or_else(|| panic!("{case} is right"));
    let evidence = &Evidence::default();
    let grounds = Grounds {
        contract,
        evidence,
        manner,
        doubt,
        standing,
        calls,
        accepted: &Default::default(),
        neighbours: &Alone,
    };
    severity::settle(grounds, &failure)
}

#[test]
fn each_reason_covers_its_fault_and_not_the_one_beside_it() {
    use Lowered::*;
    let raised = |message: &str| {
        Outcome::Raised(Exception {
            message: message.into(),
            classes: ["ValueError".into()].into(),
        })
    };
    let panicked = |message| Outcome::Raised(Exception::panic(message));
    let (memory, millis) = ("returns=bytes", "returns=millicores round=floor");
    let (from_platform, from_both) = ("returns=bytes fed-by=platform", "returns=bytes fed-by=both");
    let formatter = "given=bytes writes=human round=shown";
    let (text, number) =
        (|text: &str| Case::text(text), |text| Case::from(Value::number(text).unwrap()));
    let hang = || Outcome::OverBudget(Budget::Cpu);
    let rows = [
        (memory, text("128M"), raised("write Mi or Gi"), Some(RefusesByChoice)),
        (memory, text("128M"), raised("invalid literal for int()"), None),
        (memory, text("1.5Gi"), raised("write Mi or Gi"), None),
        (from_platform, text("128M"), raised("write Mi or Gi"), None),
        (from_both, text("128M"), raised("write Mi or Gi"), None),
        (from_both, text("1000M"), raised("write Mi or Gi"), Some(RefusesByChoice)),
        ("returns=bytes only=[0-9]+M", text("128M"), raised("write Mi or Gi"), None),
        (memory, text("1k"), raised("no"), Some(RareSpelling)),
        (from_both, text("1k"), raised("no"), None),
        (from_platform, text("129e6"), raised("no"), Some(RareSpelling)),
        (from_platform, text("129e6"), outcome("129"), None),
        (formatter, number("1e308"), hang(), Some(NoSuchSize)),
        (memory, text("1.001G"), outcome("1000999999"), Some(NearMiss)),
        (millis, text("0.0"), raised("at least 1m"), Some(ComesToNothing)),
        (millis, text("1.005"), outcome("1004"), Some(FloatRounding)),
        (millis, text("1.5"), outcome("1000"), None),
        ("returns=cores", text("1240m"), outcome("1.2"), Some(RoundsOnPurpose)),
        ("returns=cores", text("1240m"), outcome("1"), None),
        (formatter, number("1099511627776"), outcome("raises NameError"), Some(PastLargestUnit)),
        (formatter, number("1073741824"), outcome("raises NameError"), None),
        (formatter, number("0"), outcome("null"), Some(ComesToNothing)),
        (formatter, number("0"), panicked("at least one byte"), Some(ComesToNothing)),
        (formatter, number("0"), panicked("runtime error: index out of range"), None),
        (formatter, number("1024"), outcome("null"), None),
        (formatter, number("2097152"), outcome("\"2 megabytes\""), Some(ClearSpelling)),
        (formatter, number("2097152"), outcome("\"under 3 MiB\""), None),
        ("dialect=human returns=bytes", text("2kB"), outcome("2048"), Some(OwnUnits)),
        ("dialect=human returns=bytes", text("2MiB"), outcome("2000000"), None),
        (memory, text("2G"), outcome("2147483648"), None),
        (memory, text("3060164198400m"), outcome("3060164198400000000"), Some(MegaByChoice)),
        (from_platform, text("3060164198400m"), outcome("3060164198400000000"), None),
        (memory, text(&"1".repeat(10_001)), hang(), Some(LongerThanTyped)),
        (memory, text("1e999999999"), hang(), None),
    ];
    let spelt_out = Manner { rounds: true, ignores_case: true, ..Manner::default() };
    for (terms, case, outcome, expected) in rows {
        let calls = [(case, outcome)];
        let (case, severity) =
            (&calls[0].0, expected.map_or(Severity::Error, |_| Severity::Warning));
        let under = |manner, standing| settled(terms, manner, standing, None, &calls);
        assert_eq!(under(&spelt_out, Standing::Inferred), (severity, expected), "{case}");

        let plain = Manner::default();
        let without_source = expected.filter(|it| !matches!(it, MegaByChoice | RoundsOnPurpose));
        assert_eq!(under(&plain, Standing::Inferred).1, without_source, "{case}");
        let by_contract =
            expected.filter(|it| matches!(it, NearMiss | RareSpelling) && terms == memory);
        assert_eq!(under(&spelt_out, Standing::Stated).1, by_contract, "{case}");
        assert_eq!(under(&spelt_out, Standing::Regressed).1, None, "{case}");
    }
}

#[test]
fn a_doubt_excuses_only_what_a_rival_gets_right() {
    let doubt = |rivals: &[&str]| {
        let terms = |flags: &&str| Term::parse_all(flags, &Catalogue::default()).unwrap();
        let suspicion =
            Suspicion { words: String::new(), rivals: rivals.iter().map(terms).collect() };
        Doubt::new(suspicion, &draft(&[]))
    };
    let (whole, rival) = (doubt(&[]), doubt(&["--returns MB"]));
    let rows = [
        (&whole, [("64M", "7"), ("64Mi", "64")], Some(Lowered::InDoubt)),
        (&rival, [("64M", "7"), ("64Mi", "64")], None),
        (&rival, [("64M", "64"), ("2G", "2000")], Some(Lowered::OtherReading)),
        (&rival, [("64M", "64"), ("2G", "7")], Some(Lowered::OtherReading)),
        // Each reading has an error, and no one input shows both.
        (&rival, [("64M", "64"), ("64Mi", "64")], None),
    ];
    for (doubt, calls, expected) in rows {
        let calls = calls.map(|(input, answer)| (Case::text(input), outcome(answer)));
        let found =
            settled("returns=MiB", &Manner::default(), Standing::Inferred, Some(doubt), &calls);
        assert_eq!(found.1, expected, "{calls:?}");
    }
}

#[test]
fn a_few_answers_tell_a_handler_from_its_look_alikes() {
    fn digits(text: &str) -> &str {
        text.trim_end_matches(char::is_alphabetic)
    }
    type Answering = fn(&str) -> String;
    let rows: [(Answering, &str); 6] = [
        (|text| format!("1{}", digits(text)), "measuring"),
        (|_| "1".into(), "flat"),
        (|text| text.ends_with('i').to_string(), "deciding"),
        (|text| format!("{}", 1 + usize::from(text.ends_with('i'))), "unrelated"),
        (|text| format!("{}{}", 1 + usize::from(text.ends_with('h')), digits(text)), "timing"),
        (|text| format!("\"-Xmx1{}m\"", digits(text)), "-Xmx"),
    ];
    for (handler, expected) in rows {
        let calls = behaviour::rounds_of_probes().concat().into_iter();
        let answers = Answers(
            calls.map(|case| (case.clone(), outcome(&handler(&case.input.text)))).collect(),
        );
        let found = match behaviour::of(&answers) {
            Behaviour::Measuring => "measuring".into(),
            Behaviour::Flat => "flat".into(),
            Behaviour::Deciding => "deciding".into(),
            Behaviour::Unrelated => "unrelated".into(),
            Behaviour::Timing => "timing".into(),
            Behaviour::Structured(_) => "structured".into(),
            Behaviour::Framed(lead) => lead,
        };
        assert_eq!(found, expected);
    }
}

#[test]
fn a_reading_is_trusted_only_on_evidence() {
    let guessed = CallShape { guessed: Some("base".into()), ..CallShape::default() };
    let for_cpu = CallShape { resource: Some("cpu"), ..CallShape::default() };
    let rows = [
        ("read", "Mi", CallShape::default(), "trusted"),
        ("read", "Mi", guessed, "the value of `base` is a guess"),
        ("read", "Mi", for_cpu, "it reads another resource than its argument names"),
        ("read", "M", CallShape::default(), "nothing shows that its suffixes are those of sizes"),
        ("read_memory", "M", CallShape::default(), "trusted"),
        ("read_memory", "", CallShape::default(), "it only scales a number"),
        ("parse_memory", "", CallShape::default(), "it knows no suffix, so its units are a guess"),
    ];
    for (name, known, shape, expected) in rows {
        let mut inference = Inference::default();
        inference.known.extend(known.split_whitespace().map(String::from));
        let candidate = last_function("a.py", &format!("def {name}(text): pass"));
        let opinion = match doubt::of_reading(
            &candidate,
            &shape,
            &contract("returns=bytes"),
            &inference,
            false,
        ) {
            Opinion::NoHandler(why) => why.to_owned(),
            Opinion::Handler(doubt) => doubt.map_or("trusted".to_owned(), |it| it.words),
        };
        assert_eq!(opinion, expected, "{name} {known}");
    }
}
