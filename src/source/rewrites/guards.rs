//! Whatever reads a float also takes `NaN`, `inf` and `1e999`. These edits refuse them, in the way
//! that the code refused them when it read an integer.

use super::casts::{self, Parse};
use super::extent::Extent;
use super::nodes::{
    arguments, called, callee, free_line_end, function_of, holder, level_of, setting, starts_line,
    statement_of,
};
use crate::edit::{self, Edit};
use crate::lines::line_at;
use crate::source::syntax::Syntax;
use crate::source::table::{Passage, Role};
use crate::source::tree::Node;

/// All the edits for a call that is to read a float. `stays_float` if nothing rounds that.
pub(super) fn for_float(
    extent: &Extent,
    call: Node,
    parse: &Parse,
    stays_float: bool,
) -> Vec<Edit> {
    let integer = parse.integer.unwrap_or_default();
    let guard = match extent.syntax() {
        Syntax::Java => {
            let text = arguments(call).first().map_or("", |it| it.text());
            return vec![Edit::new(call.span(), format!("new BigDecimal({text}).doubleValue()"))];
        }
        Syntax::Python if stays_float && casts::integer_parses(extent) > 1 => {
            return through_helper(extent, call).unwrap_or_default();
        }
        Syntax::Python if stays_float || setting(call.parent()).is_some() => {
            in_python(extent, call)
        }
        Syntax::Python => for_overflow(call).map(|edit| vec![edit]),
        Syntax::JavaScript => in_javascript(call),
        Syntax::Go => in_go(extent, call, integer),
        Syntax::Rust => in_rust(call, integer),
        _ => None,
    };
    [guard.unwrap_or_default(), parse.edits.clone()].concat()
}

/// Python makes no integer of `inf`, and says so with another exception than for a bad text.
pub(super) fn for_overflow(call: Node) -> Option<Edit> {
    let attempt = call.ancestors().find(|it| it.passage() == Passage::Attempt)?;
    let clauses = attempt.children().filter(|it| it.is("except_clause"));
    let mut heads =
        clauses.filter_map(|clause| clause.children().next()).flat_map(Node::descendants);
    let name = heads.find(|it| it.text() == "ValueError" && it.children().next().is_none())?;
    Some(match name.parent().is("tuple") {
        true => Edit::insertion(name.end(), ", OverflowError"),
        false => Edit::new(name.span(), "(ValueError, OverflowError)"),
    })
}

/// One function for all the calls, above the definition that has them.
fn through_helper(extent: &Extent, call: Node) -> Option<Vec<Edit>> {
    const NAME: &str = "_finite_float";
    let first = extent
        .roots()
        .into_iter()
        .find(|it| it.descendants().any(|it| it.role() == Role::Function))?;
    let top = extent.file.root().children().find(|it| first.start() < it.end())?;
    let level = level_of(statement_of(call).filter(|_| !extent.text().contains(NAME))?);
    let head = match function_of(call)?.field("return_type") {
        Some(_) => "(text: str) -> float",
        None => "(text)",
    };
    let helper = [
        format!("def {NAME}{head}:"),
        format!("{level}number = float(text)"),
        format!("{level}if not math.isfinite(number):"),
        format!("{level}{level}raise ValueError(f\"not a finite number: {{text!r}}\")"),
        format!("{level}return number\n\n\n"),
    ];
    Some(vec![
        Edit::insertion(extent.above_comments(top), helper.join("\n")),
        Edit::new(call.span(), format!("{NAME}({})", arguments(call).first()?.text())),
    ])
}

fn in_python(extent: &Extent, call: Node) -> Option<Vec<Edit>> {
    let statement = statement_of(call).filter(|it| starts_line(extent.text(), it.start()))?;
    let (indent, level) = (statement.indentation(), level_of(statement));
    let guard = |number: &str| {
        format!(
            "{indent}if not math.isfinite({number}):\n{indent}{level}raise ValueError(\"not a finite number\")"
        )
    };
    Some(vec![match setting(call.parent()) {
        Some((target, _)) => {
            let end = free_line_end(extent.text(), statement.end())?;
            Edit::insertion(end, format!("\n{}", guard(target.text())))
        }
        None => {
            let number = format!("float({})", arguments(call).first()?.text());
            Edit::insertion(line_at(extent.text(), statement.start()).start, guard(&number) + "\n")
        }
    }])
}

/// Makes each check for `NaN` one for `Infinity` too.
fn in_javascript(call: Node) -> Option<Vec<Edit>> {
    let (number, _) = setting(call.parent())?;
    let edit = |check: Node| {
        let name = callee(check).filter(|it| ["isNaN", "Number.isNaN"].contains(it))?;
        arguments(check).first().filter(|it| it.text() == number.text())?;
        let (outer, end) = (check.parent(), check.start() + name.len());
        Some(match outer.is("unary_expression") && outer.text().starts_with('!') {
            true => Edit::new(outer.start()..end, "Number.isFinite"),
            false => Edit::new(check.start()..end, "!Number.isFinite"),
        })
    };
    Some(function_of(call)?.descendants().filter_map(edit).collect())
}

/// Does for a number that is out of range what the check after the call does for an error.
fn in_go(extent: &Extent, call: Node, integer: &str) -> Option<Vec<Edit>> {
    let (statement, (number, _)) = (holder(call), setting(holder(call))?);
    let (number, error) = (number.text(), number.parent().children().nth(1)?.text());
    let is_too_large = match integer.starts_with('u') {
        true => format!("!({number} >= 0 && {number} < math.MaxUint64)"),
        false => format!("!(math.Abs({number}) < math.MaxInt64)"),
    };
    let indent = statement.indentation();
    let next = function_of(call)?.descendants().find(|it| it.start() >= statement.end());
    let check = next.filter(|it| it.field_text("condition") == format!("{error} != nil"));
    let Some((check, body)) = check.and_then(|it| Some((it, it.field("consequence")?))) else {
        let end = free_line_end(extent.text(), statement.end()).filter(|_| error != "_")?;
        let guard = format!(
            "\n{indent}if {error} == nil && {is_too_large} {{\n{indent}\t{number}, {error} = 0, strconv.ErrRange\n{indent}}}"
        );
        return Some(vec![Edit::insertion(end, guard)]);
    };
    let replaced = |it: Node| {
        Edit::new(it.start() - body.start()..it.end() - body.start(), "strconv.ErrRange")
    };
    let mentions = Vec::from_iter(
        body.descendants().filter(|it| it.text() == error && it.is_variable()).map(replaced),
    );
    Some(vec![if mentions.is_empty() {
        Edit::insertion(check.field("condition")?.end(), format!(" || {is_too_large}"))
    } else {
        let body = edit::apply(body.text(), &mentions).ok()?;
        Edit::insertion(check.end(), format!("\n{indent}if {is_too_large} {body}"))
    }])
}

fn in_rust(call: Node, integer: &str) -> Option<Vec<Edit>> {
    let least =
        if integer.starts_with('u') { "0.0".to_owned() } else { format!("{integer}::MIN as f64") };
    let filter = format!(".filter(|n| ({least}..{integer}::MAX as f64).contains(n))");
    let next = call.parent().parent();
    match called(next).filter(|_| next.start() == call.start())? {
        "ok" => Some(vec![Edit::insertion(next.end(), filter)]),
        "unwrap" | "expect" | "unwrap_or" | "unwrap_or_default" | "context" | "with_context" => {
            Some(vec![Edit::insertion(call.end(), format!(".ok(){filter}"))])
        }
        "map_err" => {
            let ignored =
                arguments(next).first()?.field("parameters").filter(|it| it.text() == "|_|")?;
            Some(vec![Edit::new(call.end()..ignored.end(), format!(".ok(){filter}.ok_or_else(||"))])
        }
        _ => None,
    }
}
