//! The laws whose subjects are private, for the fuzz targets and their replay.
//! This is not part of the library's interface.

use crate::contract::cause::{self, Failure};
use crate::contract::{AnswerType, Contract, Refusal, Returns, Round};
use crate::corpus::Value;
use crate::dialect::Dialect;
use crate::worker::protocol;

/// Any bytes as a worker's line: neither the protocol reader nor the judge panics.
/// What follows the first newline is the input that was answered.
pub fn any_reply(data: &[u8]) {
    let mut parts = data.splitn(2, |byte| *byte == b'\n');
    let line = parts.next().unwrap_or_default();
    let _ = protocol::read_greeting(line);
    let Ok(outcome) = protocol::read_reply(line) else { return };
    let reply = serde_json::to_vec(&outcome).expect("an outcome is valid JSON");
    assert_eq!(protocol::read_reply(&reply).as_ref(), Ok(&outcome));

    let own = parts.next().map(String::from_utf8_lossy);
    let inputs =
        ["1.5", "1Gi", "1e999999999", "abc"].into_iter().chain(own.as_deref()).map(Value::string);
    let refusals =
        ["null", "0", "input", "ValueError"].into_iter().filter_map(Refusal::parse).collect();
    let contracts = [
        Contract::returning(Returns::Bytes),
        Contract::returning(Returns::CpuUnits)
            .round(Round::Nearest)
            .step(128.into())
            .max(4096.into()),
        Contract::returning(Returns::Mebibytes).writes(Dialect::Jvm),
        Contract {
            answer_type: AnswerType::Integer,
            is_untyped: true,
            refusals,
            ..Contract::default()
        },
    ];
    for contract in contracts {
        let failures = inputs.clone().filter_map(|input| Failure::of(&contract, &input, &outcome));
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
