//! Any bytes as YAML and as HCL: no panic, and a repair keeps each amount and every other byte.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| millicore::laws::any_file(data));
