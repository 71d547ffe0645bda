//! Printing and parsing again keeps the value.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| millicore_fuzz::round_trip(data));
