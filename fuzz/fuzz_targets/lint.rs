//! Any bytes as a file: no panic, and a fixed file still parses and has no new finding.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| millicore::laws::any_file(data));
