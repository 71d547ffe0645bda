//! What a search for handlers needs to know of a file: its functions and its tables.

use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::chain::names_to;
use super::function::Function;
use super::tree::{Node, SourceFile};

/// What gives a name a value, in any of the languages.
const BINDINGS: [&str; 12] = [
    "assignment",
    "assignment_expression",
    "variable_declarator",
    "public_field_definition",
    "enum_declaration",
    "var_spec",
    "const_spec",
    "const_item",
    "static_item",
    "enum_item",
    "variable_assignment",
    "method_invocation",
];

#[derive(Default)]
pub(crate) struct Survey {
    /// The source, with spaces in place of its comments.
    pub code: String,
    pub functions: Vec<Function>,
    pub tables: Vec<Table>,
    /// The first line that does not parse.
    pub faulty_line: Option<usize>,
}

/// Any constant, variable or field that is no function.
pub(crate) struct Table {
    pub name: String,
    pub span: Range<usize>,
}

impl Survey {
    pub(super) fn of(file: &SourceFile, mut functions: Vec<Function>) -> Self {
        functions.sort_by_key(|function| function.span.start);
        let mut code = file.text.clone();
        for comment in file.root().descendants().filter(|node| is_prose(*node)) {
            blank(&mut code, comment.span());
        }
        let tables = file.root().descendants().filter_map(|node| table(node, &functions)).collect();
        Self { code, functions, tables, faulty_line: file.faulty_line(&(0..usize::MAX)) }
    }

    /// The named templates of a Helm chart's file. No grammar here reads Go's templates, and a
    /// definition has only one form.
    pub fn of_templates(path: &Path, text: &str) -> Self {
        static ACTION: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r#"(?s)\{\{-?\s*(?:(/\*.*?\*/)|(define|if|range|with|block|end)\b\s*["`]?([^"`}]*))"#;
            Regex::new(pattern).expect("a valid pattern")
        });
        let (mut survey, mut depth) = (Self { code: text.to_owned(), ..Self::default() }, 0_usize);
        let (mut line, mut counted) = (1, 0);
        for action in ACTION.captures_iter(text) {
            let span = action.get(0).map_or(0..0, |whole| whole.range());
            match action.get(2).map(|keyword| keyword.as_str()) {
                None => blank(&mut survey.code, span),
                Some("define") => {
                    line += text[counted..span.start].matches('\n').count();
                    if let Some(unclosed) = survey.functions.last_mut().filter(|_| depth > 0) {
                        unclosed.span.end = span.start;
                    }
                    (counted, depth) = (span.start, 1);
                    let (name, file) = (action[3].to_owned(), path.to_owned());
                    survey.functions.push(Function {
                        name,
                        file,
                        line,
                        span: span.start..text.len(),
                        ..Function::default()
                    });
                }
                Some("end") => {
                    if let Some(open) = survey.functions.last_mut().filter(|_| depth == 1) {
                        open.span.end = span.end;
                    }
                    depth = depth.saturating_sub(1);
                }
                Some(_) => depth += usize::from(depth > 0),
            }
        }
        survey
    }
}

/// A comment, or a text that stands alone as Python's documentation does.
fn is_prose(node: Node) -> bool {
    node.is_comment() || (node.is("string") && node.parent().is("expression_statement"))
}

pub(super) fn blank(code: &mut String, span: Range<usize>) {
    let spaces = code[span.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    code.replace_range(span, &spaces.collect::<String>());
}

/// `functions` are in the order of the source.
fn table(node: Node, functions: &[Function]) -> Option<Table> {
    if !node.is_any(&BINDINGS) {
        return None;
    }
    let span = node.span();
    let next = functions.partition_point(|function| function.span.start < span.start);
    let has_parameters = |function: &&Function| !function.parameters.is_empty();
    let holds_function =
        functions.get(next).filter(has_parameters).is_some_and(|it| it.span.start < span.end);
    let is_in_function = functions[..next].last().is_some_and(|it| it.span.end >= span.end);
    let name = match node.field("object").or(node.field("left")).map(names_to).as_deref() {
        // A constructor may set up a table.
        Some(["self" | "this" | "cls", name, ..]) => name,
        _ if is_in_function => return None,
        Some([.., name]) => name,
        _ => node.field("name")?.text(),
    };
    (!holds_function || node.is("enum_declaration")).then(|| Table { name: name.to_owned(), span })
}
