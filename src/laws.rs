//! The laws whose subjects are private, for the fuzz targets and their replay.
//! This is not part of the library's interface.

use std::path::Path;
use std::sync::LazyLock;

use crate::contract::{
    AnswerType, Draft, Failure, FedBy, Grid, Habits, Number, Refusal, Returns, Round, Term, cause,
};
use crate::corpus::Case;
use crate::dialect::{Declaration, Dialect, Grammar, Resource, own};
use crate::source::{self, Request, SourceFile, Store, Syntax};
use crate::worker::protocol;

/// Any bytes as a worker's line: neither the protocol reader nor the judge panics.
/// What follows the first newline is the input that was answered.
pub fn any_reply(data: &[u8]) {
    let mut parts = data.splitn(2, |byte| *byte == b'\n');
    let line = parts.next().unwrap_or_default();
    let _ = protocol::read_greeting(line);
    let Ok(outcome) = protocol::read_reply(line, None) else { return };
    let reply = serde_json::to_vec(&outcome).expect("an outcome is valid JSON");
    let again = protocol::read_reply(&reply, None).expect("an outcome is a valid reply");
    assert_eq!(again.stable(), outcome.stable());
    assert!(outcome.value().is_some() || again == outcome);

    let own = parts.next().map(String::from_utf8_lossy);
    let texts = ["1.5", "1Gi", "1e999999999", "abc", "1536"].into_iter().chain(own.as_deref());
    let cases: Vec<Case> = texts.map(Case::text).collect();
    let refusals =
        ["null", "0", "input", "ValueError"].into_iter().filter_map(Refusal::parse).collect();
    let returning = |unit| Draft::default().with(Term::Returns(unit));
    let drafts = [
        returning(Returns::Bytes),
        returning(Returns::CpuUnits)
            .with(Term::Round(Round::Nearest))
            .with(Term::Step(128.into()))
            .with(Term::Max(4096.into())),
        returning(Returns::Mebibytes).with(Term::Writes(Dialect::Jvm.grammar())),
        Draft::default()
            .with(Term::FedBy(FedBy::People))
            .with(Term::Given(Returns::Bytes))
            .with(Term::Writes(Dialect::Human.grammar()))
            .with(Term::Round(Round::Shown)),
        returning(Returns::Cores)
            .with(Term::Round(Round::Shown))
            .with(Term::Within(Number::from(2).shifted(-2, 0))),
        Draft {
            answer_type: AnswerType::Integer,
            habits: Habits { answers_in_text: true, ..Habits::PLAIN },
            refusals,
            ..Draft::default()
        },
    ];
    for contract in drafts.map(|draft| draft.settle()) {
        let failures = cases.iter().filter_map(|case| Failure::of(&contract, case, &outcome));
        let grid = Grid::of(&contract, cases.iter().map(|case| (case, &outcome)));
        for cause in cause::group(&contract, failures.collect()) {
            let message = cause.witness.message(&contract) + &cause.why(&contract, &grid);
            assert!(!message.contains(char::is_control), "{message:?}");
        }
    }
}

/// A byte that picks a declared dialect or `own`, then any text: no panic, and what the dialect
/// prints it reads back. The text is also tried as a suffix and as a worth.
pub fn any_table(data: &[u8]) {
    // A table is never freed, so there are only so many.
    static DIALECTS: LazyLock<Vec<Grammar>> =
        LazyLock::new(|| (0..=u8::MAX).map(table_of).collect());
    let Some((choice, text)) = data.split_first() else { return };
    let (dialect, text) = (DIALECTS[usize::from(*choice)], String::from_utf8_lossy(text));
    match dialect.parse(&text, Resource::Any) {
        Ok(value) => {
            let printed = dialect.print(value, Resource::Any);
            let again = printed.map(|printed| dialect.parse(&printed, Resource::Any));
            assert!(again.is_none_or(|again| again == Ok(value)), "{text:?}");
        }
        Err(error) => assert!(text.get(error.range()).is_some(), "{error:?} in {text:?}"),
    }
    let _ = Declaration::default().add(&text, "1");
    let _ = Declaration::default().add("K", &text);
}

/// Three bits are the switches, and five choose the rows. With no row it is `own`.
fn table_of(bits: u8) -> Grammar {
    let rows = [("", "1"), ("K", "1Ki"), ("µ", "1u"), ("page", "3000"), ("e", "7Ei")];
    let mut declaration = Declaration::default();
    [declaration.fractions, declaration.ignore_case, declaration.space] =
        [1, 2, 4].map(|bit| bits & bit != 0);
    for (index, (suffix, worth)) in rows.into_iter().enumerate() {
        if bits & (8 << index) != 0 {
            declaration.add(suffix, worth).expect("the row is sound");
        }
    }
    declaration.finish("declared").unwrap_or_else(own::unlearnt)
}

/// A byte that picks a language, then any text as source: to find its functions and to lift them
/// never panics. What parsed has no conflict between its edits, still parses once it is lifted, and
/// keeps its lines.
pub fn any_source(data: &[u8]) {
    let Some((choice, text)) = data.split_first() else { return };
    let (syntax, extension) = SOURCES[usize::from(*choice) % SOURCES.len()];
    // Nothing is there, so that its imports lead nowhere.
    let directory = Path::new("/dev/null/project");
    let (file, text) =
        (directory.join("handler").with_extension(extension), String::from_utf8_lossy(text));
    let Ok(parsed) = SourceFile::parse(syntax, &file, &text) else { return };
    let store = Store::default().with_overlay(parsed);
    let parsed = store.open(syntax, &file).expect("it is in the overlay");
    let functions = parsed.model().functions.iter().take(3);
    for name in functions.map(|function| function.name.as_str()).chain(["absent"]) {
        let last_line =
            text.lines().last().and_then(|line| SourceFile::of_expression(syntax, line).ok());
        let expressions = Vec::from_iter(last_line.filter(|_| name == "absent"));
        let request = Request {
            store: &store,
            file: parsed.clone(),
            name,
            expressions,
            directory,
            has_libraries: false,
        };
        let Ok(program) = source::lift(&request) else { continue };
        let texts = program.texts();
        if parsed.model().gaps.is_empty() {
            let lifted = &texts.unwrap_or_else(|conflict| panic!("{conflict}"))[&file];
            let is_sound = SourceFile::parse(syntax, &file, lifted)
                .map_or(true, |again| again.model().gaps.is_empty());
            assert!(is_sound, "{name} no longer parses:\n{lifted}");
            assert!(
                lifted.matches('\n').count() >= text.matches('\n').count(),
                "{name} has lost lines:\n{lifted}"
            );
        }
    }
}

const SOURCES: [(Syntax, &str); 8] = [
    (Syntax::Python, "py"),
    (Syntax::JavaScript, "ts"),
    (Syntax::JavaScript, "tsx"),
    (Syntax::Go, "go"),
    (Syntax::Java, "java"),
    (Syntax::Rust, "rs"),
    (Syntax::Shell, "sh"),
    (Syntax::Helm, "tpl"),
];

/// Any bytes as a file: no panic, and a fixed file still parses and has no new finding.
pub fn any_file(data: &[u8]) {
    crate::lint::assert_fix_is_sound(&String::from_utf8_lossy(data));
}
