//! Any bytes as a worker's reply: no panic in the protocol reader or the judge.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| millicore::laws::any_reply(data));
