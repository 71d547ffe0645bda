//! Probes in each compiled language and in JavaScript, among the statements that are hardest to edit.
//! Each handler halves one computed amount, behind a condition on its length, and has one line that
//! no input can reach.

use serde_json::json;

use crate::project::{Project, errors};

#[track_caller]
fn check(files: &[(&str, &str)], handler: &str, branches: usize) {
    let project = Project::with(files);
    let flags = "--returns millicores --only '[1-9][0-9]{0,5}m' --no-corpus --runs 3000 --seed 1";
    let report = project.json(1, &format!("fuzz {handler} {flags}"));
    assert_eq!(errors(&report), ["wrong-value 823543m"], "{handler}");
    let never = |(file, text): &(&str, &str)| {
        Some(json!({"file": file, "line": 1 + text.lines().position(|it| it.contains("never"))?}))
    };
    let unreached = Vec::from_iter(files.iter().filter_map(never));
    let expected = json!({"reached": branches - 1, "total": branches, "unreached": unreached});
    assert_eq!(report["handlers"][0]["coverage"], expected, "{handler}");
}

#[test]
#[ignore = "needs Python 3.10 or later"]
fn python() {
    let source = "EDGE = 7**7
def f(text):
\tif(digits := text[:-1]) is None:
\t\treturn 'never'
\tmatch len(digits):
\t\tcase 1: return int(digits)
\t\tcase _:
\t\t\tfor _ in text: pass
\ttry:
\t\tint(text)
\texcept ValueError:
\t\tmilli = int(digits)
\treturn(milli//2)if(milli)==EDGE else milli
";
    check(&[("h.py", source)], "python:h.py:f", 7);
}

#[test]
#[ignore = "needs Node.js"]
fn typescript() {
    let source = "import { EDGE } from './edge';
export function f(text: string): number {
  const milli = parseInt(text as string)!
  switch (text.length) {
    case 2: return milli
    default: break
  }
  do { if(typeof milli!=='number')
    throw 'never' } while (false)
  return(milli as number)===EDGE?1:milli
}";
    check(
        &[("h.ts", source), ("edge.ts", "export const EDGE: number = 7 ** 7;")],
        "node:h.ts:f --extract",
        6,
    );
}

#[test]
#[ignore = "needs Go"]
fn go() {
    let source = "package h\nimport (\"strconv\"; \"example.test/m/edge\")
func F(text string) (int64, error) {
\tconst isWide = edge.Seven > 6 && edge.Seven%2 == 1
\tmilli, err := strconv.ParseInt(text[:len(text)-1], 10, 64)
\tif err != nil {
\t\tpanic(\"never\")
\t}
\tfor rest := milli; rest > 9; rest /= 10 {}
\tfor len(text) > 2 { text = text[1:] }
\tswitch {
\tcase milli<edge.Seven:
\t\treturn milli, nil
\tdefault:
\t}
\treturn edge.Halved(milli), nil
}";
    let edge = "package edge\nconst Seven = 7\nconst edge = Seven * Seven * Seven * Seven * Seven * Seven * Seven
func Halved(milli int64) int64 {\n\tif half := milli / 2; milli ==\n\t\tedge {\n\t\treturn half\n\t}\n\treturn milli\n}";
    let module = "module example.test/m\ngo 1.16\n";
    check(&[("go.mod", module), ("h/h.go", source), ("edge/edge.go", edge)], "go:h:F", 10);
}

/// An interface beside a concrete type cannot go into one generic call.
#[test]
#[ignore = "needs Go"]
fn a_copy_whose_operands_do_not_build_still_has_its_branches() {
    let source = "package h\nimport \"strconv\"
func F(text string) int {
\tmilli, _ := strconv.Atoi(text[:len(text)-1])
\tif boxed := any(milli); milli == boxed && text == \"823543m\" {\n\t\treturn 1\n\t}
\tif milli < 0 {\n\t\tpanic(\"never\")\n\t}
\treturn milli
}";
    check(&[("go.mod", "module m\ngo 1.22\n"), ("h.go", source)], "go:.:F", 4);
}

#[test]
#[ignore = "needs Node.js, Go and a C compiler"]
fn the_values_of_cases_and_ranges_are_operands() {
    let rust = |statement: &str| {
        format!(
            "const EDGE: u64 = 7_u64.pow(7);\nfn f(text: &str) -> u64 {{\n    let milli: u64 = \
                 text.strip_suffix('m').expect(\"m\").parse().unwrap();\n    if milli == 0 {{ panic!(\"never\") }}\n    {statement}\n}}"
        )
    };
    check(&[("h.rs", &rust("match milli { EDGE => 1, other => other }"))], "rust:h.rs:f", 4);
    check(
        &[("h.rs", &rust("if (EDGE..EDGE + 1).contains(&milli) { 1 } else { milli }"))],
        "rust:h.rs:f",
        4,
    );
    let script = "export function f(text) {\n  switch (parseInt(text)) {\n    case 7 ** 7: return 1;\n    \
                  case 0: throw 'never';\n  }\n  return parseInt(text);\n}";
    check(&[("h.mjs", script)], "node:h.mjs:f", 2);
    let source = "package h\nimport \"strconv\"\nfunc F(text string) int64 {
\tmilli, _ := strconv.ParseInt(text[:len(text)-1], 10, 64)
\tswitch milli {\n\tcase 7 * 7 * 7 * 7 * 7 * 7 * 7:\n\t\treturn 1\n\tcase 0:\n\t\tpanic(\"never\")\n\t}\n\treturn milli\n}";
    check(&[("go.mod", "module m\ngo 1.22\n"), ("h.go", source)], "go:.:F", 2);
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let source = "class H {
  static final long EDGE = power(7);
  static long power(int count) { return count == 0 ? 1 : 7 * power(count - 1); }
  static long f(String text) {
    Object boxed = text;
    int millicore;
    if (boxed != null && (millicore = text.length()) > 0) { text = text.substring(0, millicore); }
    if (boxed instanceof String own && !own.isEmpty()) { text = own; }
    long milli = Long.parseLong(text.replace(\"m\", \"\"));
    long copy = switch (text.length()) { case 2 -> milli; default -> { yield milli; } };
    switch (text.charAt(0)) { case '1' -> text.trim(); default -> copy = milli; }
    if (text.charAt(0) == text.charAt(text.length() - 1))
      throw new IllegalStateException(\"never\");
    while (true) { return Long.valueOf(copy) == EDGE ? 1 : milli; }
  }
}";
    check(&[("H.java", source)], "java:H.java:H.f", 12);
}

#[test]
#[ignore = "needs a C compiler"]
fn rust() {
    let source =
        "const fn power(count: u32) -> u64 { if count == 0 { 1 } else { 7 * power(count - 1) } }
const EDGE: u64 = power(7);
#[derive(PartialEq)]
struct Unprintable(usize);
fn f(text: &str) -> u64 {
    let Some(digits) = text.strip_suffix('m') else {
        panic!(\"never\")
    };
    let milli: u64 = digits.parse().unwrap();
    if let [_] = digits.as_bytes() { return milli; }
    match Unprintable(digits.len()) == Unprintable(6) {
        true if digits.to_string() != *text && milli == EDGE => 1,
        _ => milli,
    }
}";
    check(&[("h.rs", source)], "rust:h.rs:f", 7);
}
