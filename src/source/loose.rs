//! The literals and the names of code that no grammar has parsed.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::model::{Constant, Literal, Mention, Model};
use crate::pattern::pattern;

/// `code` starts at byte `offset` of the model's file.
pub(super) fn read(code: &str, offset: usize, model: &mut Model) {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let quoted = r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`\n]*`"#;
        // A pattern between slashes, a key, and a pattern of the shell's.
        pattern(&format!(
            r"{quoted}|/[^/\s]+/|\w+ ?(?::\s|=>)|[*%]\w+[)}}]|\d[\w.]*|\w+(?:(?:\.|::)\w+)*"
        ))
    });
    let is_name =
        |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    for token in TOKEN.find_iter(code.as_bytes()) {
        let at = offset + token.start();
        let token = &code[token.range()];
        let literal = if token.starts_with(|c: char| c.is_ascii_digit()) {
            number(token)
        } else if token.split(['.', ':']).all(is_name) {
            let mut names =
                token.split(['.', ':']).filter(|name| !name.is_empty()).map(String::from);
            model.mentions.push(Mention { at, root: names.next(), members: names.collect() });
            continue;
        } else {
            text(token.trim_end_matches([' ', '\t', '\r', '\n', ':', '=', '>']))
        };
        model.constants.push(Constant { at, literal });
    }
}

/// Takes off any quotes, with a prefix such as Python's `rb` or Rust's `r#`.
pub(super) fn text(written: &str) -> Literal {
    let quoted = written.trim_start_matches(|c: char| c.is_ascii_alphabetic() || "#$".contains(c));
    let text = match quoted.chars().next() {
        Some(quote @ ('"' | '\'' | '`')) => quoted.trim_end_matches('#').trim_matches(quote),
        _ => written,
    };
    Literal::Text(text.to_owned())
}

pub(super) fn number(written: &str) -> Literal {
    let mut digits = written.replace('_', "");
    if !digits.starts_with("0x") {
        let suffix = digits.find(|c: char| !c.is_ascii_digit() && !".eE+-".contains(c));
        digits.truncate(suffix.unwrap_or(digits.len()));
    }
    Literal::Number(digits)
}
