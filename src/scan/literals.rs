//! The literal sizes that code gives to a known constructor, such as CDK's for Fargate.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::files;
use crate::finding::Finding;
use crate::lint::{Quoted, check_quoted};
use crate::silence::Silence;
use crate::source::{CallSite, Expr, Function, Literal, SourceFile};

/// How many keys deep a literal is looked for.
const DEEPEST: usize = 3;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Constructor {
    names: Vec<String>,
    needs: Vec<String>,
    document: String,
}

#[derive(Deserialize)]
struct Rows {
    row: Vec<Constructor>,
}

static CONSTRUCTORS: LazyLock<Rows> = LazyLock::new(|| {
    toml::from_str(include_str!("constructors.toml")).expect("the rows are valid")
});

/// What came of the constructors of a repository.
#[derive(Default)]
pub(crate) struct Literals {
    /// How many calls were checked.
    pub calls: usize,
    pub findings: Vec<Finding>,
}

pub(super) fn names_constructor(text: &str) -> bool {
    CONSTRUCTORS.row.iter().flat_map(|row| &row.names).any(|name| text.contains(name))
}

impl Literals {
    pub(super) fn check(&mut self, file: &SourceFile) {
        for call in &file.model().calls {
            let is_named =
                |row: &&Constructor| row.names.iter().any(|name| call.name() == Some(name));
            if let Some(row) = CONSTRUCTORS.row.iter().find(is_named) {
                self.check_call(file, call, row);
            }
        }
    }

    fn check_call(&mut self, file: &SourceFile, call: &CallSite, row: &Constructor) {
        let mut literals = Vec::new();
        call.arguments
            .iter()
            .for_each(|argument| collect(file, call, argument, "$", &mut literals));
        let has = |marker: &str| literals.iter().any(|it| it.marker == marker);
        let is_whole = |line: &&str| line.find('$').is_none_or(|at| has(&line[at..]));
        let document = Vec::from_iter(row.document.lines().filter(is_whole)).join("\n");
        if !document.contains('$') || !row.needs.iter().all(|marker| has(marker)) {
            return;
        }
        self.calls += 1;
        let shown = files::shown(&file.path);
        let mut findings = check_quoted(&document, &literals, shown.as_ref(), file.text());
        let place =
            Function { span: call.span.clone(), name_at: call.span.end, ..Function::default() };
        let comments = file.comments_on(&place);
        findings.retain(|finding| {
            !comments.iter().any(|it| Silence::read(it, |_| true).covers(finding.rule()))
        });
        self.findings.extend(findings);
    }
}

/// Adds each literal in a value, with `marker` and its keys for a name.
fn collect(
    file: &SourceFile,
    call: &CallSite,
    value: &Expr,
    marker: &str,
    found: &mut Vec<Quoted>,
) {
    let model = file.model();
    match value {
        Expr::Keyed(key, inner) if marker.matches('.').count() < DEEPEST => {
            let joint = if marker == "$" { "" } else { "." };
            let marker = format!("{marker}{joint}{}", key.replace('_', "").to_lowercase());
            collect(file, call, inner, &marker, found);
        }
        Expr::Literal(literal) if marker != "$" => {
            let constants = model.within(&call.span).constants.iter();
            let mut unused = constants.filter(|it| {
                it.literal == *literal && found.iter().all(|own| own.span.start != it.at)
            });
            let Some(at) = unused.next().map(|constant| constant.at) else { return };
            let (value, quotes) = match literal {
                Literal::Text(text) => (serde_json::Value::from(text.as_str()).to_string(), 2),
                Literal::Number(number) => match number.replace('_', "").parse::<f64>() {
                    Ok(number) => (number.to_string(), 0),
                    Err(_) => return,
                },
            };
            found.push(Quoted {
                marker: marker.to_owned(),
                value,
                span: at..at + literal.text().len() + quotes,
            });
        }
        // Several values under a key that has no keys of its own are a choice.
        Expr::Other(parts)
            if parts.iter().any(|it| matches!(it, Expr::Keyed(..))) || parts.len() == 1 =>
        {
            parts.iter().for_each(|part| collect(file, call, part, marker, found));
        }
        // As in Go's `&Props{Cpu: jsii.Number(256)}`.
        Expr::Call(place) if marker == "$" || model.calls[*place].name() == Some("Number") => {
            model.calls[*place]
                .arguments
                .iter()
                .for_each(|it| collect(file, call, it, marker, found));
        }
        _ => {}
    }
}
