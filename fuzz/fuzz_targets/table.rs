//! Any text in a declared dialect: no panic, and it reads back what it prints.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| millicore::laws::any_table(data));
