//! The tables against their grammars, and what syntax that a grammar lacks may cost.

use std::path::Path;

use super::table::{Child, LanguageTable, Role};
use super::{Request, SourceFile, Store, Syntax, go, java, javascript, lift, python, rust, shell};

pub(crate) fn parsed(name: &str, text: &str) -> SourceFile {
    let path = Path::new("/dev/null/project").join(name);
    let syntax = Syntax::of_extension(name.rsplit('.').next().unwrap()).unwrap();
    SourceFile::parse(syntax, &path, text).unwrap()
}

/// The file's text, with all dropped that `handler` does not need.
fn lifted(name: &str, text: &str) -> Result<String, String> {
    let file = parsed(name, text);
    let (syntax, path) = (file.syntax, file.path.clone());
    let store = Store::default().with_overlay(file);
    let request = Request {
        store: &store,
        file: store.open(syntax, &path).unwrap(),
        name: "handler",
        expressions: Vec::new(),
        directory: Path::new("/dev/null/project"),
        has_libraries: false,
    };
    let texts = lift(&request).and_then(|program| program.texts());
    texts.map(|texts| texts[&path].clone()).map_err(|error| error.to_string())
}

fn fields_of(role: Role) -> Vec<&'static str> {
    use Role::*;
    let children = match role {
        Method(a, b) | Member(a, b) | Bind(a, b) | Assign(a, b) | Each(a, b) => vec![a, b],
        Call(a) | Construct(a) | Branch(a) | Pair(a) | Wrapper(a) | ListType(a) => vec![a],
        _ => Vec::new(),
    };
    let field = |child| if let Child::In(field) = child { Some(field) } else { None };
    children.into_iter().filter_map(field).collect()
}

#[test]
fn each_kind_and_field_of_a_table_is_in_its_grammar() {
    let tables: [&LanguageTable; 7] = [
        &python::TABLE,
        &javascript::WITH_JSX,
        &javascript::WITHOUT_JSX,
        &go::TABLE,
        &java::TABLE,
        &rust::TABLE,
        &shell::TABLE,
    ];
    for table in tables {
        let (grammar, mut seen) = ((table.grammar)(), Vec::new());
        let has_no_jsx = std::ptr::eq(table, &javascript::WITHOUT_JSX);
        for (role, kinds) in table.roles.iter().filter(|row| !(has_no_jsx && row.0 == Role::Markup))
        {
            for kind in kinds.split(' ') {
                assert_ne!(
                    grammar.id_for_node_kind(kind, true),
                    0,
                    "{kind} in {:?}",
                    grammar.name()
                );
                assert!(!seen.contains(&kind), "{kind} has two roles");
                seen.push(kind);
            }
            for field in fields_of(*role) {
                assert!(grammar.field_id_for_name(field).is_some(), "{field} of {kinds}");
            }
        }
        for kind in table.passages.iter().flat_map(|(_, kinds)| kinds.split(' ')) {
            assert_ne!(grammar.id_for_node_kind(kind, true), 0, "{kind} in {:?}", grammar.name());
        }
    }
}

/// Each has the word `odd`, and is refused by its grammar.
const ODD_STATEMENTS: [(&str, &str); 17] = [
    ("a.py", "def odd(pod):\n    if pod:\n        return (pod.\n  name)\n    return ''"),
    ("a.py", "def odd(a, b):\n    total = (a +\nb)\n    return total"),
    ("a.py", "def odd(:\n    pass"),
    ("a.ts", "export type * from './odd';"),
    ("a.ts", "export interface Odd<out T> {\n  odd(): T;\n}"),
    ("a.ts", "export { default as odd } from './odd.json' with { type: 'json' };"),
    ("a.ts", "export const odd = (unique: string[], index: number) => index < unique.length;"),
    ("a.ts", "function odd() {\n  if (a) {\n    return 1;\n}"),
    ("a.tsx", "export const odd = () => <h2>Requests && limits</h2>;"),
    ("a.go", "var odd = new(1 + 2)"),
    ("a.go", "func odd( {"),
    ("a.rs", "unsafe extern \"C\" {\n    pub safe fn odd() -> i32;\n}"),
    ("a.rs", "fn odd( {"),
    ("a.sh", "odd() { cat <<END; exit 2\nFACTOR=odd\nEND\n}"),
    ("a.sh", "cat <<END; echo odd\nit's\nEND"),
    ("a.sh", "cat <<END>odd\nhandler() {\nEND"),
    ("a.sh", "case odd in\n  a) echo ;;"),
];

#[test]
fn a_statement_that_does_not_parse_costs_only_itself() {
    for (name, odd) in ODD_STATEMENTS {
        let (lead, constant, handler) = match &name[2..] {
            "py" => ("", "SCALE = 1000", "def handler(text):\n    return int(text) * SCALE"),
            "go" => (
                "package a",
                "const SCALE = 1000",
                "func handler(n int) int {\n\treturn n * SCALE\n}",
            ),
            "rs" => {
                ("", "const SCALE: u64 = 1000;", "fn handler(n: u64) -> u64 {\n    n * SCALE\n}")
            }
            "sh" => ("", "SCALE=1000", "handler() {\n  echo $(($1 * SCALE))\n}"),
            _ => ("", "const SCALE = 1000;", "function handler(text) {\n  return text * SCALE;\n}"),
        };
        for order in [
            [lead, odd, constant, handler],
            [lead, constant, odd, handler],
            [lead, handler, constant, odd],
        ] {
            for line_break in ["\n", "\r\n"] {
                let text = order.join("\n").replace('\n', line_break);
                assert_eq!(parsed(name, &text).model().gaps.len(), 1, "{text}");
                let lifted = lifted(name, &text).unwrap().replace('\r', "");
                assert!(lifted.contains(handler) && lifted.contains("1000"), "{text}\n{lifted}");
                assert!(!lifted.contains("odd"), "{text}\n{lifted}");
            }
        }
    }
}

#[test]
fn a_stray_quote_elsewhere_does_not_widen_a_gap() {
    let handler = "function handler(a) {\n  return `${a}`; /* b */\n}\n";
    let rows = [
        ("a.ts", format!("const tick = /`/g;\nexport type * from './a';\n{handler}")),
        (
            "a.tsx",
            format!("const A = () => <b>a ` b</b>;\nconst B = () => <b>a && b</b>;\n{handler}"),
        ),
        (
            "a.sh",
            "f() {\n  case $1 in /*) echo $(( 2#$1 )) ;; esac\n}\nhandler() { ls */; }".into(),
        ),
        ("a.go", "package a\nfunc handler() {}\n/* never closed\n".into()),
    ];
    for (name, text) in rows {
        let file = parsed(name, &text);
        assert_eq!(file.model().functions.last().unwrap().name, "handler", "{text}");
        assert_eq!((file.model().gaps.len(), lifted(name, &text).is_ok()), (1, true), "{text}");
    }
}

#[test]
fn a_shift_is_no_here_document() {
    for shift in ["$((n<<shift))", "$(( (n + 1) << shift ))"] {
        let text = format!("handler() {{\n  echo {shift}\n}}\nmain() {{\n  shift;\n  shift\n}}\n");
        let file = parsed("a.sh", &text);
        assert_eq!((file.model().gaps.len(), file.model().functions.len()), (0, 2), "{text}");
    }
}

#[test]
fn a_comment_starts_only_as_its_own_language_says() {
    for (name, line, has_number) in [
        ("a.pl", "$n // 80", true),
        ("a.lua", "n // 80", true),
        ("a.lua", "n -- 80", false),
        ("a.kt", "n // 80", false),
        ("a.j2", "{{ n // 80 }}", true),
    ] {
        assert_eq!(!parsed(name, line).model().constants.is_empty(), has_number, "{name}: {line}");
    }
}

#[test]
fn a_line_of_an_inner_function_belongs_to_the_one_around_it() {
    let file = parsed("a.py", "def make():\n  def inner(): pass\n  return inner\nheap = make()\n");
    assert_eq!(file.definition_from(2).unwrap().start, 0);
}

#[test]
fn an_export_is_found_under_a_condition() {
    let file = parsed("a.js", "function f() {}\nif (typeof module) { module.exports = f; }");
    assert_eq!(javascript::whole_export(&file), Some("f"));
}

#[test]
fn the_members_beside_one_that_does_not_parse_are_found() {
    let rows = [
        (
            "a.py",
            "class A:\n    def odd(self, a):\n        b = (a +\n  1)\n        return b\n\n    def handler(self, a):\n        return a\n",
        ),
        (
            "a.tsx",
            "class A {\n  odd() {\n    return <b>a && b</b>;\n  }\n  handler(a) {\n    return a;\n  }\n}\n",
        ),
        (
            "A.java",
            "class A {\n    int odd(String @N ... a) {\n        return 0;\n    }\n    int handler(int a) {\n        return a;\n    }\n}\n",
        ),
        (
            "A.java",
            "class A {\n    int odd( {\n    int handler(int a) {\n        return a;\n    }\n}\n",
        ),
        (
            "a.rs",
            "impl A {\n    fn odd(self) {\n        let A { #[cfg(unix)] b: _, .. } = self;\n    }\n    fn handler(a: u8) {}\n}\n",
        ),
    ];
    for (name, text) in rows {
        let file = parsed(name, text);
        let names = Vec::from_iter(file.model().functions.iter().map(|function| &function.name));
        assert_eq!(
            (names.last().unwrap().as_str(), file.model().gaps.len()),
            ("A.handler", 1),
            "{text}"
        );
    }
}

#[test]
fn a_statement_that_does_not_parse_is_kept_as_it_is_if_it_is_needed() {
    let rows = [
        ("a.py", "K = 1000\ndef handler(a):\n    b = (a *\n  K)\n    return b\n"),
        (
            "a.py",
            "T = {}\ndef fill():\n    T['a'] = (1 +\n  2)\nfill()\ndef handler(a):\n    return T[a]\n",
        ),
        (
            "a.go",
            "package a\nconst k = 2\nvar scale = new(1 + k)\nfunc handler(a int) int {\n\treturn a * *scale\n}\n",
        ),
    ];
    for (name, text) in rows {
        assert_eq!(
            (lifted(name, text).unwrap().as_str(), parsed(name, text).model().gaps.len()),
            (text, 1)
        );
    }
}

#[test]
fn typescript_that_is_needed_and_does_not_parse_is_refused_with_its_line() {
    let text =
        "\nconst has = (unique: string[]) => 0 < unique.length;\nconst handler = (a) => has([a]);";
    assert!(lifted("a.ts", text).unwrap_err().contains("a.ts:2: millicore cannot parse this"));
}

#[test]
fn erased_types_leave_the_lines_after_them_in_place() {
    let text = "function first(a: {\n  b: string;\n}): {\n  c: number;\n} { return a; }\nfunction handler(a) { return first(a); }";
    assert!(lifted("a.ts", text).unwrap().lines().nth(5).unwrap().starts_with("function handler"));
}

#[test]
fn nesting_just_within_the_limit_is_read_on_a_small_stack() {
    let nested = |open: &str, close: &str, depth| {
        format!("{}'Mi'{}", open.repeat(depth), close.repeat(depth))
    };
    for value in [nested("(", ")", 990), nested("f(", ")", 490), nested("", " | 1", 990)] {
        let file = parsed("a.py", &format!("def f(a: {value}): pass"));
        assert!(file.model().whole().quotes("Mi") && file.model().functions.len() == 1);
    }
}

#[test]
fn a_line_between_templates_has_one_comment_however_many_marks_it_has() {
    let file = parsed("a.tpl", "### é # b\r\nc: d # e\n{{ define \"f\" }}{{ end }}");
    let comments =
        Vec::from_iter(file.model().comments.iter().map(|span| &file.text[span.clone()]));
    assert_eq!(comments, ["### é # b", "# e"]);
}

#[test]
fn an_endless_pipeline_is_read_in_part() {
    let text =
        format!("{{{{ define \"a\" }}}}{{{{ 'Mi'{} }}}}{{{{ end }}}}", " | 1".repeat(100_000));
    assert_eq!(parsed("a.tpl", &text).model().functions.len(), 1);
}

#[test]
fn a_file_is_parsed_once_and_an_overlay_hides_it_from_one_clone_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, store) = (folder.path().join("a.py"), Store::default());
    let name_in = |store: &Store| {
        store.open(Syntax::Python, &path).unwrap().model().functions[0].name.clone()
    };
    std::fs::write(&path, "def on_disk(): pass").unwrap();
    assert_eq!(name_in(&store.clone()), "on_disk");
    std::fs::remove_file(&path).unwrap();
    let patched = SourceFile::parse(Syntax::Python, &path, "def patched(): pass").unwrap();
    assert_eq!(name_in(&store.clone().with_overlay(patched)), "patched");
    assert_eq!(name_in(&store), "on_disk");
}
