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
        Some(Against::Cost { gate, .. }) => {
            ["bench".to_owned(), handler].into_iter().chain(gate.iter().map(phrase)).collect()
        }
        Some(Against::Revision(name)) => {
            vec![
                "diff".to_owned(),
                handler,
                phrase(&Flag { key: "base", value: Some(name.clone()) }),
            ]
        }
    });
    let calls = match against {
        Some(Against::Cost { given, .. }) => Vec::from_iter(given),
        _ => Vec::from_iter(case.after.iter().chain([case])),
    };
    phrases.extend(flags.iter().chain(&input_flags(&calls)).map(phrase));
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

/// A text that is shown as it is can be given as it is. The command takes all plain inputs first,
/// so of several calls either all are plain or none is.
fn input_flags(calls: &[&Case]) -> Vec<Flag> {
    let is_plain = |input: &Value| {
        input.tag == Tag::String && input.to_string() == format!("\"{}\"", input.text)
    };
    let mut flags = Vec::new();
    for (place, keys) in [["input", "input-json"], ["other", "other-json"]].into_iter().enumerate()
    {
        let inputs = Vec::from_iter(calls.iter().filter_map(|case| case.values().nth(place)));
        let are_plain = inputs.iter().all(|input| is_plain(input));
        flags.extend(inputs.into_iter().map(|input| match are_plain {
            true => Flag { key: keys[0], value: Some(input.text.clone()) },
            false => Flag { key: keys[1], value: Some(input.literal()) },
        }));
    }
    flags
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
