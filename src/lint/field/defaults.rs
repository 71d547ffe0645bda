//! What a text with `${NAME:-default}` in it comes to while no variable is set.

use super::placeholder::is_placeholder;

/// No quantity is longer, and this bounds the nesting.
const LONGEST: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Substituter {
    /// It fills in each string once the file is parsed.
    Compose,
    /// It fills in the file's text, and also has `${NAME:=default}`.
    Flux,
}

/// `None` unless the text has a variable and each has a default.
pub(super) fn with_defaults(text: &str, by: Substituter) -> Option<String> {
    if text.len() > LONGEST || !text.contains("${") {
        return None;
    }
    let filled = filled_in(text, by)?;
    let inside = |quote| filled.strip_prefix(quote)?.strip_suffix(quote);
    // Quotes that are put into the file's text are YAML's own.
    let unquoted = inside('"').or(inside('\'')).filter(|_| by == Substituter::Flux);
    let value = unquoted.unwrap_or(&filled);
    (!value.is_empty() && !is_placeholder(value)).then(|| value.to_owned())
}

fn filled_in(text: &str, by: Substituter) -> Option<String> {
    let Some((before, rest)) = text.split_once("${") else { return Some(text.to_owned()) };
    let (inside, after) = split_at_closing_brace(rest)?;
    let operation = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let operators: &[char] = if by == Substituter::Flux { &['-', '='] } else { &['-'] };
    let default = operation.strip_prefix(':').unwrap_or(operation).strip_prefix(operators)?;
    let default = filled_in(default, by).filter(|default| !default.is_empty())?;
    Some([before, &default, &filled_in(after, by)?].concat())
}

fn split_at_closing_brace(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        match c {
            '{' => depth += 1,
            '}' if depth == 0 => return Some((&text[..at], &text[at + 1..])),
            '}' => depth -= 1,
            _ => {}
        }
    }
    None
}
