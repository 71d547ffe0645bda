//! Texts that wait for some tool to fill them in.

use crate::words::WordList;

const MARKERS: [(&str, &str); 7] =
    [("{", "}"), ("<", ">"), ("((", "))"), ("[[", "]]"), ("__", "__"), ("%", "%"), ("@", "@")];

/// These words in capitals are units, numbers or YAML's own.
const MEANINGFUL: WordList = WordList(
    "E P T G M K N Y KB MB GB TB KI MI GI TI KIB MIB GIB TIB INF INFINITY NAN NO YES ON OFF TRUE FALSE NULL",
);

pub(super) fn is_placeholder(text: &str) -> bool {
    let name = ["Mi", "Gi"].iter().find_map(|suffix| text.strip_suffix(suffix)).unwrap_or(text);
    let is_in_capitals = name.starts_with(|c: char| c.is_ascii_uppercase() || c == '_')
        && name.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || "_-".contains(c))
        && !MEANINGFUL.contains(name);
    let is_in_snake_case =
        name.contains('_') && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let is_constant = is_in_capitals || is_in_snake_case;
    if is_constant || text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.') {
        return is_constant;
    }
    if text.len() > 1 && text.bytes().all(|it| b"?#*$~^!".contains(&it)) {
        return true;
    }
    let starts_variable = |c: char| c.is_ascii_alphabetic() || "{(_[".contains(c);
    let is_enclosed = |(open, close): &(&str, &str)| {
        text.split_once(open).is_some_and(|(_, rest)| rest.contains(close))
    };
    text.split('$').skip(1).any(|rest| rest.starts_with(starts_variable))
        || MARKERS.iter().any(is_enclosed)
        || ["%s", "%d", "%v", "%("].iter().any(|verb| text.contains(verb))
}

/// The letters that follow a variable, as `Mi` does in `${SIZE}Mi`.
pub(super) fn suffix_after_variable(text: &str) -> Option<&str> {
    let variable = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let is_variable = variable.starts_with(['$', '{']) && variable.ends_with(['}', ')']);
    // After other letters, the variable may hold the start of the suffix.
    let suffix = &text[variable.len()..];
    (is_variable && suffix.starts_with(['k', 'K', 'm', 'M', 'g', 'G', 't', 'T'])).then_some(suffix)
}
