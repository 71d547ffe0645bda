//! The code of each language's probes. `#` stands for a probe's number, and `@` for its home.

use crate::source::syntax::Syntax;
use crate::words::WordList;

pub(super) struct Wording {
    /// What leads to the functions that probes call.
    home: &'static str,
    /// Around a condition. It marks `#` if that is true, and the next number if it is false.
    pub test: [&'static str; 2],
    /// A statement that marks `#`.
    pub mark: &'static str,
    /// Around a value, which it tells and gives back.
    pub operand: [&'static str; 2],
    /// The methods whose first argument is compared with something.
    pub comparisons: WordList,
    /// The methods whose receiver is searched.
    pub lookups: WordList,
    /// The kinds of node that a compiler works out, so that no call may be in them.
    pub constants: WordList,
    /// The kinds that give a name its value, which the compiler cannot follow out of a call.
    pub binders: WordList,
}

impl Wording {
    pub fn filled(&self, code: &str, number: usize) -> String {
        code.replace('@', self.home).replace('#', &number.to_string())
    }
}

/// An untyped constant would lose its type if it were wrapped alone, so Go's two operands go into
/// one call, with the operator as a text between them.
pub(super) fn go_function(operator: &str) -> &'static str {
    match operator {
        "==" | "!=" => "@Equal(#, ",
        "%" => "@Remainder(#, ",
        _ => "@Order(#, ",
    }
}

pub(super) fn go_case(subject: &str) -> String {
    format!("@Case(#, {subject}, ")
}

pub(super) fn of(syntax: Syntax) -> Option<&'static Wording> {
    match syntax {
        Syntax::Python => Some(&PYTHON),
        Syntax::JavaScript => Some(&JAVASCRIPT),
        Syntax::Go => Some(&GO),
        Syntax::Java => Some(&JAVA),
        Syntax::Rust => Some(&RUST),
        Syntax::Shell | Syntax::Helm | Syntax::Foreign(_) => None,
    }
}

static PYTHON: Wording = Wording {
    home: "millicore_probes.",
    test: ["@test(#, (", "))"],
    mark: "@mark(#);",
    operand: ["@operand(#, (", "))"],
    comparisons: WordList("startswith endswith"),
    lookups: WordList("get index"),
    constants: WordList("type"),
    binders: WordList(""),
};

static JAVASCRIPT: Wording = Wording {
    home: "millicoreProbes.",
    test: ["@test(#, (", "))"],
    mark: "@mark(#);",
    operand: ["@operand(#, (", "))"],
    comparisons: WordList("startsWith endsWith"),
    lookups: WordList("get has includes indexOf"),
    constants: WordList("enum_declaration"),
    binders: WordList(""),
};

static GO: Wording = Wording {
    home: "millicoreprobes.",
    test: ["@Test(#, ", ")"],
    mark: "@Mark(#);",
    operand: ["@Operand(#, ", ")"],
    comparisons: WordList("Cmp"),
    lookups: WordList(""),
    constants: WordList("const_declaration array_type"),
    binders: WordList(""),
};

static JAVA: Wording = Wording {
    home: "millicoreprobes.Probes.",
    test: ["@test(#, ", ")"],
    mark: "@mark(#);",
    operand: ["@operand(#, ", ")"],
    comparisons: WordList("compareTo equals startsWith endsWith"),
    lookups: WordList("get getOrDefault contains containsKey"),
    constants: WordList("annotation switch_label"),
    binders: WordList("instanceof_expression assignment_expression"),
};

static RUST: Wording = Wording {
    home: "crate::millicore_probes::",
    test: ["@test(#, ", ")"],
    mark: "@mark(#);",
    // The operand is borrowed, as a comparison would borrow it, and is told only if it is `Debug`.
    operand: [
        "(*match &(",
        ") { it => { use @{Opaque as _, Told as _}; \
         (&@Operand(it)).tell(#); it } })",
    ],
    comparisons: WordList(""),
    lookups: WordList("contains"),
    constants: WordList("const_item static_item const_block array_type type_arguments"),
    binders: WordList("let_condition"),
};
