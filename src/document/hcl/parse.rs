//! Parses HCL, within limits. The parser calls itself for each bracket and operator, and has none.

use std::{panic, thread};

use hcl_edit::expr::Expression;
use hcl_edit::structure::Body;

use crate::document::read::Unreadable;

const MOST_BRACKETS: usize = 100;
/// In one expression.
const MOST_OPERATORS: usize = 500;
/// Enough for those limits, even in a build that is not optimised.
const STACK_BYTES: usize = 64 << 20;

/// For work that parses, or goes through what has been parsed.
pub(super) fn on_large_stack<T: Send>(
    work: impl FnOnce() -> Result<T, Unreadable> + Send,
) -> Result<T, Unreadable> {
    thread::scope(|scope| {
        match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
            Err(error) => Err(Unreadable::Limit {
                at: 0,
                words: format!("there is no room to parse it: {error}"),
            }),
        }
    })
}

pub(super) fn parse_expression(text: &str) -> Option<Expression> {
    too_deep_at(text).is_none().then(|| hcl_edit::parser::parse_expr(text.trim()).ok()).flatten()
}

pub(super) fn parse(text: &str) -> Result<Body, Unreadable> {
    if let Some(at) = too_deep_at(text) {
        let words = format!(
            "an expression has more than {MOST_BRACKETS} levels or {MOST_OPERATORS} operators"
        );
        return Err(Unreadable::Limit { at, words });
    }
    hcl_edit::parser::parse_body(text).map_err(|error| Unreadable::Syntax {
        at: error.location().offset(),
        words: error.message().to_owned(),
    })
}

/// An open bracket or quote, with the operators of the expression that is being read in it.
struct Level {
    opening: u8,
    operators: usize,
}

fn too_deep_at(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut levels = vec![Level { opening: b'{', operators: 0 }];
    let mut at = 0;
    while let (Some(byte), Some(level)) = (bytes.get(at), levels.last_mut()) {
        if byte.is_ascii_alphanumeric() || *byte == b' ' {
            at += 1;
            continue;
        }
        let (is_in_string, opened) =
            (level.opening == b'"', Level { opening: *byte, operators: 0 });
        match (is_in_string, &bytes[at..]) {
            (true, [b'\\', ..]) => at += 1,
            (true, [b'$' | b'%', b'{', ..]) => {
                levels.push(Level { opening: b'(', operators: 0 });
                at += 1;
            }
            (true, [b'"' | b'\n', ..]) => drop(levels.pop()),
            (true, _) => {}
            (false, [b'#', ..] | [b'/', b'/', ..]) => {
                at += text[at..].find('\n').unwrap_or(text.len()) - 1
            }
            (false, [b'/', b'*', ..]) => at += text[at..].find("*/").unwrap_or(text.len()) + 1,
            (false, [b'<', b'<', b'-' | b'A'..=b'Z' | b'a'..=b'z', ..]) => {
                let length = heredoc_length(&text[at..]);
                if is_deep_template(&text[at..at + length]) {
                    return Some(at);
                }
                at += length - 1;
            }
            (false, [b'(' | b'[' | b'{' | b'"', ..]) => levels.push(opened),
            (false, [b')' | b']' | b'}', ..]) => drop(levels.pop()),
            (false, [b',', ..]) => level.operators = 0,
            (false, [b'\n', ..]) if level.opening == b'{' => level.operators = 0,
            (false, _) => level.operators += usize::from(b"!?-+*/%&|<>=".contains(byte)),
        }
        let operators: usize = levels.iter().map(|level| level.operators).sum();
        if levels.len() > MOST_BRACKETS || operators > MOST_OPERATORS {
            return Some(at);
        }
        at += 1;
    }
    None
}

/// From `<<END` to the end of the line that closes it.
fn heredoc_length(text: &str) -> usize {
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let delimiter = first.trim_start_matches(['<', '-']).trim_end();
    let body: usize = lines.take_while(|line| line.trim() != delimiter).map(str::len).sum();
    first.len() + body
}

/// Whether the expressions or directives in a heredoc may be nested too deeply. Its other text is
/// anybody's, so this counts only from each `${` or `%{` to the brace that closes it.
fn is_deep_template(text: &str) -> bool {
    let (mut depth, mut operators, mut directives) = (0_usize, 0, 0_usize);
    for (at, byte) in text.bytes().enumerate() {
        let starts =
            byte == b'{' && text.as_bytes()[..at].last().is_some_and(|it| b"$%".contains(it));
        match byte {
            _ if starts && text.as_bytes()[at - 1] == b'%' => {
                let word = text[at + 1..].trim_start_matches(['~', ' ']);
                directives = if word.starts_with("end") {
                    directives.saturating_sub(1)
                } else {
                    directives + usize::from(!word.starts_with("else"))
                };
                depth += 1;
            }
            b'(' | b'[' | b'{' if depth > 0 || starts => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ if depth == 0 => operators = 0,
            _ => operators += usize::from(b"!?-+*/%&|<>=".contains(&byte)),
        }
        if depth + directives > MOST_BRACKETS || operators > MOST_OPERATORS {
            return true;
        }
    }
    false
}
