//! A handler's source as plain text, for the hints that its literals give.

use std::fs;
use std::path::Path;

use super::trial::Trial;
use crate::adapter::TargetKind;
use crate::contract::infer::Clues;
use crate::files;

const LARGEST_SOURCE: u64 = 4 << 20;

/// The whole file that defines the handler. Empty if that is not known.
pub(super) fn file_of(trial: &Trial) -> String {
    let handler = &trial.target.handler;
    if handler.target_kind() == TargetKind::Source {
        return handler.target.clone();
    }
    // A worker may name any file, such as a pipe that would never end.
    let is_small =
        |file: &_| fs::metadata(file).is_ok_and(|it| it.is_file() && it.len() < LARGEST_SOURCE);
    let file = trial.definition().map(|definition| definition.file).filter(is_small);
    let code = file.and_then(|file| files::read(&file).ok()).unwrap_or_default();
    String::from_utf8_lossy(&code).into_owned()
}

pub(super) fn clues(trial: &Trial) -> Clues {
    let handler = &trial.target.handler;
    // Folders are left out, since their names say little about one function.
    let file = Path::new(&handler.target).file_stem().unwrap_or_default().to_string_lossy();
    match (handler.name.as_str(), trial.definition()) {
        ("", _) if handler.target_kind() == TargetKind::Source => {
            Clues::new(&handler.target, "", file_of(trial))
        }
        // A template or a program is named by its file.
        ("", _) => Clues::new(&file, "", file_of(trial)),
        (name, definition) => {
            let own_lines = definition.map(|it| block_at(&file_of(trial), it.line));
            Clues::new(name, &file, own_lines.unwrap_or_default())
        }
    }
}

/// The lines of the definition that starts at a line: up to the next that is no further in and
/// starts something new.
fn block_at(text: &str, line: usize) -> String {
    let mut lines =
        text.lines().skip(line.saturating_sub(1)).skip_while(|it| it.trim_start().starts_with('@'));
    let Some(first) = lines.next() else { return String::new() };
    let indent = |line: &str| line.len() - line.trim_start().len();
    let starts_another = |line: &&str| {
        let is_word =
            line.trim_start().starts_with(|c: char| c.is_alphabetic() || "@_/#".contains(c));
        (indent(line) <= indent(first) && is_word) || line.contains("define \"")
    };
    let rest = lines.take_while(|line| !starts_another(line));
    [first].into_iter().chain(rest).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::block_at;

    #[test]
    fn a_block_ends_where_the_next_definition_starts() {
        let python = "def a(\n    x,\n):\n\n    return 1\ndef b():\n    return 'n'";
        assert_eq!(block_at(python, 1), "def a(\n    x,\n):\n\n    return 1");
        let script = "class A {\n  a() {\n    1\n  }\n  b() {}\n}";
        assert_eq!(block_at(script, 2), "  a() {\n    1\n  }");
        let chart = "{{ define \"a\" }}\n{{ 1 }}\n{{ end }}\n{{ define \"b\" }}";
        assert_eq!(block_at(chart, 1), "{{ define \"a\" }}\n{{ 1 }}\n{{ end }}");
        assert_eq!(block_at(chart, 9), "");
    }
}
