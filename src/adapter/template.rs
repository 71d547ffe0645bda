//! Fills in the templates of exported tests.
//!
//! `<%name%>` is a blank. The lines from `%if a|b` to `%end` stay if one of those switches is on.

use regex_lite::{Captures, Regex};

/// What fills a blank is never read as a template itself.
pub(super) fn fill(template: &str, switches: &[&str], blanks: &[(&str, String)]) -> String {
    let (mut kept, mut conditions) = (String::new(), Vec::new());
    for line in template.lines() {
        if let Some(names) = line.strip_prefix("%if ") {
            conditions.push(names.split('|').any(|name| switches.contains(&name)));
        } else if line == "%end" {
            conditions.pop();
        } else if conditions.iter().all(|is_met| *is_met) {
            kept += &format!("{line}\n");
        }
    }
    let blank = Regex::new(r"<%(\w+)%>").expect("a valid pattern");
    let text_for = |found: &Captures| {
        let filled = blanks.iter().find(|(name, _)| *name == &found[1]);
        filled.map_or(found[0].to_owned(), |(_, text)| text.clone())
    };
    blank.replace_all(&kept, text_for).into_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn switches_nest_and_a_filling_stays_text() {
        let template = "%if a|b\n<%x%>\n%if c\nno\n%end\n%end\n%if c\n%if b\nno\n%end\n%end\n<%y%>";
        let blanks = [("x", "<%y%>".to_owned()), ("y", "%end".to_owned())];
        assert_eq!(super::fill(template, &["b"], &blanks), "<%y%>\n%end\n");
    }
}
