//! Which uses are those of a function.

use super::tracing::{origins, sites};

#[test]
fn callers_are_found_through_imports_and_not_by_a_bare_name() {
    let flag = "sys.argv[1]";
    let python = |caller: &str| {
        let caller = caller.replace('X', flag);
        origins(&sites(&[
            ("app/units.py", "def f(x): return x"),
            ("app/other.py", "def f(x): return x"),
            ("main.py", &caller),
        ]))
    };
    for caller in [
        "from app.units import f\nf(X)",
        "from app.units import f as g\ng(X)",
        "from app import units\nunits.f(text=1, x=X)",
        "import app.units\napp.units.f(X)",
        "from app.units import *\nf(X)",
    ] {
        assert_eq!(python(caller), "a flag", "{caller}");
    }
    for caller in [
        "from app.other import f\nf(X)",
        "f(X)",
        "def f(x): pass\nf(X)",
        "from app.units import f\ndef g(f): f(X)",
    ] {
        assert_eq!(python(caller), "", "{caller}");
    }

    let script = |units: &str, caller: &str| {
        let files = [
            ("src/lib/units.js", units),
            ("src/lib/index.js", "export * from './units';"),
            ("src/main.js", caller),
        ];
        origins(&sites(&files))
    };
    let (named, whole) =
        ("export const f = (x) => x;", "export default function f(x) { return x; }");
    assert_eq!(script(named, "import { f } from '@/lib';\nf(process.argv[2])"), "a flag");
    assert_eq!(
        script(named, "const units = require('./lib/units');\nunits.f(process.argv[2])"),
        "a flag"
    );
    assert_eq!(script(whole, "import g from './lib/units';\ng(process.argv[2])"), "a flag");
    assert_eq!(script(named, "import { f } from 'package';\nf(process.argv[2])"), "");
    for caller in [
        "function g() { const { f } = require('./lib/units'); f(process.argv[2]); }",
        "const { f: g } = await import('./lib/units');\ng(process.argv[2])",
        "import * as units from './lib/units';\nconst { f } = units;\nf(process.argv[2])",
    ] {
        assert_eq!(script(named, caller), "a flag", "{caller}");
    }
    assert_eq!(script(named, "export { f as g } from './lib/units';"), "?");
    for renamed in ["export { f as g };", "module.exports = { g: f };", "exports.g = f;"] {
        assert_eq!(
            script(&format!("function f(x) {{ return x; }}\n{renamed}"), ""),
            "?",
            "{renamed}"
        );
    }

    let java = [
        ("a/Units.java", "class Units { static int f(String x) { return 0; } }"),
        (
            "b/Main.java",
            "import a.Units;\nclass Main { void main(String[] args) { Units.f(args[0]); Other.f(y); } }",
        ),
    ];
    assert_eq!(origins(&sites(&java)), "a flag");
    assert_eq!(origins(&sites(&[java[0], ("b/Main.kt", "val size = Units.f(text)")])), "?");
    let rust = [
        ("src/units.rs", "pub fn f(x: &str) {}"),
        (
            "src/main.rs",
            "use app::units::{f as g};\nfn main() { g(env::var(\"A\")); units::f(node.status.capacity); }",
        ),
    ];
    assert_eq!(origins(&sites(&rust)), "a node's or a volume's status, the environment");
    let shell =
        [("lib/units.sh", "f() { echo $1; }"), ("run.sh", "source \"$DIR/units.sh\"\nf \"$1\"")];
    assert_eq!(origins(&sites(&shell)), "a flag");
}
