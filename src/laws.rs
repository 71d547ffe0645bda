//! The laws whose subjects are private, for the fuzz targets and their replay.
//! This is not part of the library's interface.

use crate::contract::{AnswerType, Draft, Failure, Habits, Refusal, Returns, Round, Term, cause};
use crate::corpus::Case;
use crate::dialect::Dialect;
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
    let texts = ["1.5", "1Gi", "1e999999999", "abc"].into_iter().chain(own.as_deref());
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
        returning(Returns::Mebibytes).with(Term::Writes(Dialect::Jvm)),
        Draft {
            answer_type: AnswerType::Integer,
            habits: Habits { answers_in_text: true, ..Habits::PLAIN },
            refusals,
            ..Draft::default()
        },
    ];
    for contract in drafts.map(|draft| draft.settle()) {
        let failures = cases.iter().filter_map(|case| Failure::of(&contract, case, &outcome));
        for cause in cause::group(failures.collect()) {
            let message = cause.witness.message(&contract);
            assert!(!message.contains(char::is_control), "{message:?}");
        }
    }
}

/// Any bytes as a file: no panic, and a fixed file still parses and has no new finding.
pub fn any_file(data: &[u8]) {
    crate::lint::assert_fix_is_sound(&String::from_utf8_lossy(data));
}
