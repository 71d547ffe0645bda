//! The scripts inside a Vue or Svelte component.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

pub(crate) fn is_component(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "vue" || it == "svelte")
}

/// All else becomes empty lines, so that each function stays on its own.
pub(super) fn scripts_of(text: &str) -> String {
    static SCRIPT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?ms)^\s*<script\b(?:"[^"]*"|'[^']*'|[^>])*>(.*?)</script>"#)
            .expect("a valid pattern")
    });
    let mut scripts = String::new();
    let mut done = 0;
    for script in SCRIPT.captures_iter(text).filter_map(|found| found.get(1)) {
        scripts.extend(text[done..script.start()].matches('\n'));
        scripts += script.as_str();
        done = script.end();
    }
    scripts
}
