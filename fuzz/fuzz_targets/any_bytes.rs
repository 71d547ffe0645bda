//! Any bytes, in any dialect: no panic, and NaN and infinity are never accepted.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| millicore_fuzz::any_bytes(data));
