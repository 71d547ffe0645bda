//! The scripts inside a Vue or Svelte component.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

const BEFORE_SHOWN: &str = ";(function template() { innerText = (";
const AFTER_SHOWN: &str = "); });";

pub(crate) fn is_component(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "vue" || it == "svelte")
}

/// The text that is parsed for any source file. Each line is where it is in the file.
pub(super) fn as_parsed(path: &Path, bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if is_component(path) { scripts_of(&text) } else { text.into_owned() }
}

/// All else becomes empty lines, so that each function stays on its own.
fn scripts_of(text: &str) -> String {
    static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?ms)^\s*<script\b(?:"[^"]*"|'[^']*'|[^>])*>(.*?)</script>"#)
            .expect("a valid pattern")
    });
    let mut scripts = String::new();
    let mut done = 0;
    for script in SCRIPT.captures_iter(text).filter_map(|found| found.get(1)) {
        scripts += &conversions_in(&text[done..script.start()]);
        scripts += script.as_str();
        done = script.end();
    }
    scripts + conversions_in(&text[done..]).trim_end()
}

/// A line without what `conversions_in` has put around it.
pub(crate) fn as_written(line: &str) -> &str {
    let shown = line.strip_prefix(BEFORE_SHOWN).and_then(|rest| rest.split_once(AFTER_SHOWN));
    shown.map_or(line, |(shown, _)| shown.trim())
}

/// Of some markup, the expressions that make a number of a text, each as a function on its own
/// line, so that a slice can be cut from it.
fn conversions_in(markup: &str) -> String {
    static SHOWN: LazyLock<Regex> = LazyLock::new(|| {
        let code = r"[^{}<>`;]*";
        let conversion = format!(r"((?:[\w(]{code})?\b(?:parseInt|parseFloat|Number)\({code})");
        Regex::new(&format!(r"\{{\{{\s*{conversion}\}}\}}|[^$]\{{{conversion}\}}"))
            .expect("a valid pattern")
    });
    let mut kept = String::new();
    let mut done = 0;
    for shown in SHOWN.captures_iter(markup).filter_map(|found| found.get(1).or(found.get(2))) {
        kept.extend(markup[done..shown.start()].matches('\n'));
        kept += &format!("{BEFORE_SHOWN}{}{AFTER_SHOWN}", shown.as_str());
        done = shown.end();
    }
    kept.extend(markup[done..].matches('\n'));
    kept
}
