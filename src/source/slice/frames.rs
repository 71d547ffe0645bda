//! The words in which each language writes a function around a slice.

use crate::source::syntax::Syntax;

/// In each text, `{}` stands for a name or a value.
pub(super) struct Frame {
    /// The name of the function.
    pub name: &'static str,
    /// With `NAME` and `TYPE` for those of the input.
    pub head: &'static str,
    pub foot: &'static str,
    pub answer: &'static str,
    pub refusal: &'static str,
    /// For an input that no branch adds to a total.
    pub zero: &'static str,
    /// What stands in the place of a statement.
    pub nothing: &'static str,
    /// What makes one statement of several.
    pub block: [&'static str; 2],
    /// Empty where a variable needs none, or needs a type.
    pub declaration: &'static str,
    pub truths: [&'static str; 2],
}

const BRACED: Frame = Frame {
    name: "millicoreSlice",
    head: "function millicoreSlice(NAME) {",
    foot: "}",
    answer: "return ({});",
    refusal: "return null;",
    zero: "0",
    nothing: "{}",
    block: ["{", "}"],
    declaration: "let {};",
    truths: ["(false)", "(true)"],
};

const PYTHON: Frame = Frame {
    name: "millicore_slice",
    head: "def millicore_slice(NAME):",
    foot: "",
    answer: "return ({})",
    refusal: "return None",
    nothing: "pass",
    block: ["", ""],
    declaration: "{} = None",
    truths: ["False", "True"],
    ..BRACED
};

const GO: Frame = Frame {
    head: "func millicoreSlice(NAME TYPE) (interface{}, error) {",
    answer: "return {}, nil",
    refusal: "return nil, nil",
    declaration: "",
    ..BRACED
};

/// Java refuses a statement that cannot be reached, unless an `if` comes before it.
const JAVA: Frame = Frame {
    head: "static Object millicoreSlice(TYPE NAME) throws Exception {",
    foot: "return null; }",
    answer: "{ if (true) return {}; }",
    refusal: "{ if (true) return null; }",
    declaration: "",
    ..BRACED
};

const RUST: Frame = Frame {
    name: "millicore_slice",
    head: "fn millicore_slice(mut NAME: TYPE) -> ::std::result::Result<String, Box<dyn ::std::error::Error>> {",
    answer: "return ::std::result::Result::Ok(({}).to_string());",
    refusal: "return ::std::result::Result::Err(\"it is left out\".into());",
    declaration: "let mut {};",
    ..BRACED
};

/// For a function in which `?` gives `None`.
const RUST_OPTION: Frame = Frame {
    head: "fn millicore_slice(mut NAME: TYPE) -> Option<String> {",
    answer: "return Some(({}).to_string());",
    refusal: "return None;",
    ..RUST
};

const SHELL: Frame = Frame {
    name: "millicore_slice",
    head: "millicore_slice() { local NAME=\"$1\"",
    answer: "echo {}; return",
    refusal: "return 1",
    nothing: ":",
    block: ["{", "; }"],
    declaration: "local {}",
    truths: ["false", "true"],
    ..BRACED
};

/// `is_optional` says that the function around the slice gives a value or nothing.
pub(super) fn of(syntax: Syntax, is_optional: bool) -> &'static Frame {
    match syntax {
        Syntax::Python => &PYTHON,
        Syntax::Go => &GO,
        Syntax::Java => &JAVA,
        Syntax::Rust if is_optional => &RUST_OPTION,
        Syntax::Rust => &RUST,
        Syntax::Shell => &SHELL,
        _ => &BRACED,
    }
}
