//! Reads a `pick` that an earlier release stored in `millicore.toml`, when patterns could look
//! around and have a bare brace.

use regex_lite::Regex;

/// The pattern as it is, unless it is invalid today and has a plain form that means the same.
pub(super) fn migrated(pattern: &str) -> String {
    if Regex::new(pattern).is_ok() {
        return pattern.to_owned();
    }
    let escaped = with_escaped_braces(pattern);
    let plain = without_looking_around(&escaped).unwrap_or(escaped);
    if Regex::new(&plain).is_ok() { plain } else { pattern.to_owned() }
}

fn with_escaped_braces(pattern: &str) -> String {
    let brace = Regex::new(r"\\.|\{\d+,?\d*\}|(\{)").expect("a valid pattern");
    let escape =
        |found: &regex_lite::Captures| found.get(1).map_or(found[0].to_owned(), |_| r"\{".into());
    brace.replace_all(pattern, escape).into_owned()
}

/// `(?<=A)B(?=C)` finds what the group of `(?:A)(B)(?:C)` does.
fn without_looking_around(pattern: &str) -> Option<String> {
    let inside = r"((?:\\.|[^()\\])*)";
    let parts = Regex::new(&format!(r"^(?:\(\?<={inside}\))?(.*?)(?:\(\?={inside}\))?$")).ok()?;
    let parts = parts.captures(pattern).filter(|it| it.get(1).or(it.get(3)).is_some())?;
    let [before, middle, after] =
        [1, 2, 3].map(|index| parts.get(index).map_or("", |it| it.as_str()));
    let has_group = Regex::new(middle).ok()?.captures_len() > 1;
    Some(format!("(?:{before})({}{middle})(?:{after})", if has_group { "?:" } else { "" }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answers are those of Python's `re`.
    #[test]
    fn an_old_pattern_finds_what_it_did() {
        let rows = [
            (r"(?<=Xmx)\d+", "-Xms1 -Xmx20m", "20"),
            (r"\d+(?=Mi)", "1 2Gi 30Mi", "30"),
            (r"(?<=mem\=)(\d+)G(?= )", "mem=1G, mem=2G ", "2"),
            (r"{(\d{1,3})}", "{1234} {56}", "56"),
        ];
        for (pattern, text, answer) in rows {
            let found = Regex::new(&migrated(pattern)).unwrap().captures(text).unwrap();
            assert_eq!(&found[1], answer, "{pattern}");
        }
        assert_eq!(migrated(r"(\d+)\1"), r"(\d+)\1");
    }
}
