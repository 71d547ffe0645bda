//! Ordering, arithmetic and conversions agree with the model and with `Decimal`.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| millicore_fuzz::arithmetic(data));
