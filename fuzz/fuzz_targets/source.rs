//! Any text as a handler's source, in each language: no panic.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| millicore::laws::any_source(data));
