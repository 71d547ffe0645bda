//! Which patterns an input has passed.

use super::tracing::{assert_rows, origins};

#[test]
fn a_pattern_guards_only_the_code_that_its_match_leads_to() {
    assert_rows(
        &[
            ("js", "if (!/^\\d+Mi$/.test(x)) throw 1;\nf(x)", r"? ^\d+Mi$"),
            ("js", "if (x && /^\\d+Mi$/.test(x)) f(x)", r"? ^\d+Mi$"),
            ("js", "a = x.match(/\\d+Mi/i) ? f(x) : 0", r"? ^.*(?i:\d+Mi).*$"),
            ("js", "const valid = (s) => /^1$/.test(s);\nif (valid(x)) f(x)", "? ^1$"),
            ("js", "function g(x) { if (/^\\d+$/.test(x)) return 1; return f(x); }", "?"),
            ("js", "if (!/^1$/.test(x)) console.log(x);\nf(x)", "?"),
            ("js", "if (!/^1$/.test(x) && strict) throw 1;\nf(x)", "?"),
            ("js", "if (!/^1$/.test(y)) throw 1;\nf(x)", "?"),
            ("js", "if (strict) { if (!/^1$/.test(x)) throw 1; }\nf(x)", "?"),
            ("js", "const valid = (s) => !/^1$/.test(s);\nif (valid(x)) f(x)", "?"),
            ("js", "if (!/^1|2$/.test(x)) throw 1;\nf(x)", "? ^1|2$"),
            (
                "py",
                "SIZE = re.compile(r'\\d+Mi')\nm = SIZE.fullmatch(x)\nif m is None: raise E\nf(x)",
                r"? ^(?:\d+Mi)$",
            ),
            ("py", "assert re.match('1', x)\nf(x)", "? ^(?:1).*$"),
            (
                "py",
                "def check(s):\n    if not re.fullmatch('1', s): raise E\ncheck(x)\nf(x)",
                "? ^(?:1)$",
            ),
            (
                "py",
                "def check(s):\n    if not re.fullmatch('1', s): raise E\nif a: check(x)\nf(x)",
                "?",
            ),
            (
                "py",
                "def check(s):\n    if not re.fullmatch('1', s): return\n    log(s)\ncheck(x)\nf(x)",
                "?",
            ),
            ("py", "if not re.fullmatch('1', x): parser.error('no')\nf(x)", "? ^(?:1)$"),
            ("py", "if not re.fullmatch('1', x): log.error('no')\nf(x)", "?"),
            (
                "py",
                "def g(x):\n    if not re.fullmatch('1', x): x = '2'\n    f(x)",
                "'2' ^(?:1)$, ? ^(?:1)$",
            ),
            (
                "py",
                "m = re.fullmatch('1', x) or re.fullmatch('2', x)\nif not m: raise E\nf(x)",
                "?",
            ),
            ("py", "m = re.fullmatch('1', x)\nif a: m = other(x)\nif not m: raise E\nf(x)", "?"),
            ("py", "if not (re.fullmatch('1', x) if strict else True): raise E\nf(x)", "?"),
            ("py", "if any([re.fullmatch('1', x), loose]): f(x)", "?"),
            (
                "py",
                "def check(s):\n    if not re.fullmatch('1', s): raise E\ntry: check(x)\nexcept E: pass\nf(x)",
                "?",
            ),
            (
                "py",
                "def check(s):\n    if a: return\n    if not re.fullmatch('1', s): raise E\ncheck(x)\nf(x)",
                "?",
            ),
            ("py", "if not re.fullmatch('1', x): raise E\nx = other()\nf(x)", "?"),
            (
                "go",
                "r := regexp.MustCompile(`^1$`)\nif !r.MatchString(x) { log.Fatal(x) }\nf(x)",
                "? ^1$",
            ),
            ("java", "if (!x.matches(\"\\\\d+Mi\")) { throw new E(); }\nf(x);", r"? ^(?:\d+Mi)$"),
            (
                "rs",
                "let r = Regex::new(r\"^1$\").unwrap();\nif !r.is_match(x) { return; }\nf(x);",
                "? ^1$",
            ),
            ("sh", "[[ $x =~ ^1$ ]] || exit 1\nf \"$x\"", "? ^1$"),
            ("sh", "if [[ ! $x =~ ^1$ ]]; then exit 1; fi\nf \"$x\"", "? ^1$"),
            ("sh", "if [[ $x =~ ^1$ ]]; then exit 1; fi\nf \"$x\"", "?"),
            (
                "tpl",
                "{{ if not (regexMatch \"^1$\" .x) }}{{ fail \"no\" }}{{ end }}{{ include \"f\" .x }}",
                "? ^1$",
            ),
        ],
        origins,
    );
}
