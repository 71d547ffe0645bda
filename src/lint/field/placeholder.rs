//! Texts that wait for some tool to fill them in.

const MARKERS: [(&str, &str); 10] = [
    ("{{", "}}"),
    ("{%", "%}"),
    ("<", ">"),
    ("#{", "}"),
    ("%{", "}"),
    ("((", "))"),
    ("[[", "]]"),
    ("__", "__"),
    ("%", "%"),
    ("@", "@"),
];

pub(super) fn is_placeholder(text: &str) -> bool {
    let is_constant = text.len() > 3
        && text.starts_with(|c: char| c.is_ascii_uppercase() || c == '_')
        && text.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || "_-".contains(c))
        && text != "INFINITY";
    if is_constant || text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.') {
        return is_constant;
    }
    let starts_variable = |c: char| c.is_ascii_alphabetic() || "{(_[".contains(c);
    let is_enclosed = |(open, close): &(&str, &str)| {
        text.split_once(open).is_some_and(|(_, rest)| rest.contains(close))
    };
    text.split('$').skip(1).any(|rest| rest.starts_with(starts_variable))
        || MARKERS.iter().any(is_enclosed)
        || (text.starts_with('{') && text.ends_with('}'))
}

/// What `${NAME:-default}` comes to while the variable is not set.
pub(super) fn with_defaults(text: &str) -> Option<String> {
    let inside = text.strip_prefix("${")?.strip_suffix('}')?;
    let rest = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let default = rest.strip_prefix(':').unwrap_or(rest).strip_prefix(['-', '='])?;
    (!default.is_empty() && !is_placeholder(default)).then(|| default.to_owned())
}
