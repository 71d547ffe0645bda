//! Hides a template's markers and placeholders, so that the YAML around them can be read. Every
//! byte keeps its position.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::pattern::pattern;

/// Those of Go and Jinja templates, ERB and Terraform, which may repeat or leave out lines.
const MARKERS: [(&str, &str); 5] =
    [("{{", "}}"), ("{%", "%}"), ("{#", "#}"), ("<%", "%>"), ("%{", "}")];

/// Whether a marker starts in a text.
pub(crate) fn has_marker(text: &str) -> bool {
    MARKERS.iter().any(|(open, _)| text.contains(open))
}

/// One that is alone on its line becomes blank, and any other becomes a variable such as `$xxx`.
pub(crate) fn masked(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for span in markers(text) {
        hide(&mut bytes, span);
    }
    static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
        let variable = r"\$\{[^{}\r\n]*(\{[^{}\r\n]*\}[^{}\r\n]*)?\}|\$\w+";
        pattern(&[variable, r"\{[\w.-]+\}|%\w+%|%(\(\w+\))?[0-9.]*[sdvqf]|@\w+@"].join("|"))
    });
    let placeholders: Vec<_> = PLACEHOLDER.find_iter(&bytes).map(|found| found.range()).collect();
    for span in placeholders {
        hide(&mut bytes, span);
    }
    String::from_utf8(bytes).expect("whole characters were replaced")
}

/// The same for a text that does not parse, in which more is taken for a placeholder: a value such
/// as `%%%`, and a name in capitals that is alone on its line.
pub(crate) fn without_placeholders(text: &str) -> String {
    static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"\B(%+[\w.-]*%+|@+[\w.-]*@+)|(?mR:^[ \t]*([A-Z_][A-Z0-9_-]+|<[\w-]+>|__\w+__)[ \t]*$)"#,
        )
    });
    let text = masked(text);
    let mut bytes = text.as_bytes().to_vec();
    PLACEHOLDER.find_iter(text.as_bytes()).for_each(|found| hide(&mut bytes, found.range()));
    String::from_utf8(bytes).expect("whole characters were replaced")
}

/// The same for a template of HCL, such as Nomad Pack's with its `[[ ]]`. A marker becomes a name.
/// One that only names a variable becomes a reference to that.
pub(crate) fn without_pack_markers(text: &str) -> String {
    static MARKER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"\[\[[^\[\]]*(\[[^\[\]]*\][^\[\]]*)*\]\]|\{\{[^{}]*\}\}|\{%[^{}]*%\}")
    });
    static CONTROL: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^..[-~]?\s*(if|else|end|endif|range|with|for|endfor|/\*)\b"));
    let mut bytes = text.as_bytes().to_vec();
    for found in MARKER.find_iter(text.as_bytes()) {
        hide(&mut bytes, found.range());
        if CONTROL.is_match(found.as_bytes()) {
            bytes[found.range()].fill(b' ');
        } else if let Some(reference) = as_variable(text, found.range()) {
            bytes[found.range()].copy_from_slice(reference.as_bytes());
        } else if bytes[found.start()] == b'$' {
            bytes[found.start()..found.start() + 2].copy_from_slice(b"__");
            bytes[found.end() - 2..found.end()].copy_from_slice(b"__");
        }
    }
    String::from_utf8(bytes).expect("whole characters were replaced")
}

/// `(var.size    )`, for a marker such as `[[ var "size" . ]]` or `[[ .my.size ]]` that is a whole value.
fn as_variable(text: &str, marker: Range<usize>) -> Option<String> {
    static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"^\[\[ *(?:var +"([a-z][\w.]*)" +[.$]|\$?\.\w+\.([a-z][\w.]*)) *\]\]$"#)
    });
    let found = VARIABLE.captures(text[marker.clone()].as_bytes())?;
    let name = str::from_utf8(found.get(1).or(found.get(2))?.as_bytes()).ok()?;
    let is_value = text[..marker.start].trim_end_matches(' ').ends_with('=')
        && text[marker.end..].trim_start_matches(' ').starts_with(['\r', '\n', '#', '}']);
    let width = marker.len() - "(var.)".len();
    is_value.then(|| format!("(var.{name:width$})"))
}

fn markers(text: &str) -> Vec<Range<usize>> {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| pattern(r"\{[{%#]|<%|%\{"));
    let (mut spans, mut from) = (Vec::new(), 0);
    // Where each kind is next closed, so that no stretch of the text is searched twice.
    let mut closings = [Some(0); MARKERS.len()];
    while let Some(found) = OPENING.find_at(text.as_bytes(), from) {
        from = found.end();
        let Some(kind) = MARKERS.iter().position(|(open, _)| open.as_bytes() == found.as_bytes())
        else {
            continue;
        };
        let close = MARKERS[kind].1;
        if closings[kind].is_some_and(|at| at < from) {
            closings[kind] = text[from..].find(close).map(|at| from + at);
        }
        if let Some(at) = closings[kind] {
            from = at + close.len();
            spans.push(found.start()..from);
        }
    }
    spans
}

fn hide(bytes: &mut [u8], span: Range<usize>) {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    let ends_line = |byte: Option<&u8>| matches!(byte, None | Some(b'\n' | b'\r'));
    let is_alone = ends_line(bytes[..span.start].iter().rev().find(|it| !is_blank(it)))
        && ends_line(bytes[span.end..].iter().find(|it| !is_blank(it)));
    bytes[span.clone()].fill(if is_alone { b' ' } else { b'x' });
    if !is_alone {
        bytes[span.start] = b'$';
    }
}
