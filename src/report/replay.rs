//! The command that shows a finding again, quoted for a POSIX shell.

use crate::corpus::{Case, Tag, Value};
use crate::finding::{Against, Finding, Flag, Subject};
use crate::printable::printable;

/// The command in pieces, between which a line may break. `None` if no one case shows it.
pub(super) fn phrases(finding: &Finding) -> Option<Vec<String>> {
    let Subject::Handler { handler, case, flags, against, .. } = &finding.subject else {
        return None;
    };
    let handler = quoted(handler);
    let mut phrases = vec!["millicore".to_owned()];
    phrases.extend(match against {
        None => vec!["test".to_owned(), handler],
        Some(Against::Handler(old)) => vec!["diff".to_owned(), quoted(old), handler],
        Some(Against::Revision(name)) => {
            vec![
                "diff".to_owned(),
                handler,
                phrase(&Flag { key: "base", value: Some(name.clone()) }),
            ]
        }
    });
    phrases.extend(flags.iter().chain(&input_flags(case)).map(phrase));
    Some(phrases)
}

pub(super) fn command(finding: &Finding) -> Option<String> {
    phrases(finding).map(|phrases| phrases.join(" "))
}

/// The command that judges a handler on all its inputs.
pub(super) fn of_handler(spelling: &str, flags: &[Flag]) -> Vec<String> {
    let start = ["millicore".to_owned(), "test".to_owned(), quoted(spelling)];
    start.into_iter().chain(flags.iter().map(phrase)).collect()
}

/// A text that is shown as it is can be given as it is.
fn input_flags(case: &Case) -> Vec<Flag> {
    let is_plain = |input: &Value| {
        input.tag == Tag::String && input.to_string() == format!("\"{}\"", input.text)
    };
    let flag = |(input, (key, json_key)): (&Value, _)| match is_plain(input) {
        true => Flag { key, value: Some(input.text.clone()) },
        false => Flag { key: json_key, value: Some(input.literal()) },
    };
    case.values().zip([("input", "input-json"), ("other", "other-json")]).map(flag).collect()
}

fn phrase(Flag { key, value }: &Flag) -> String {
    match value {
        // Apart, such a value would be taken for another flag.
        Some(value) if value.starts_with('-') => format!("--{key}={}", quoted(value)),
        Some(value) => format!("--{key} {}", quoted(value)),
        None => format!("--{key}"),
    }
}

/// What cannot be printed is left for `printf` to make, from octal escapes.
fn quoted(word: &str) -> String {
    if printable(word) == word {
        let quoted = shlex::try_quote(word).unwrap_or_default();
        // shlex changes its quotes at each `^` and backslash, which makes a pattern hard to read.
        let is_simple = quoted == word || word.contains('\'');
        return if is_simple { quoted.into_owned() } else { format!("'{word}'") };
    }
    let escape = |byte: u8| match byte {
        b'\'' | b'\\' | b'%' | b'-' | ..b' ' | 0x7f.. => format!("\\{byte:03o}"),
        _ => char::from(byte).to_string(),
    };
    let escaped: String = word.bytes().map(escape).collect();
    format!("\"$(printf '{escaped}')\"")
}
