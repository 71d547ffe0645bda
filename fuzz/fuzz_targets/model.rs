//! The core, fast path included, agrees with a big-number model.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| millicore_fuzz::agrees_with_model(data));
