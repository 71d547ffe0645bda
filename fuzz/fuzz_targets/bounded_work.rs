//! Any exponent and length: no allocation, and work bounded by the length.
//!
//! No clock is read, since a slow machine would fail that. A loop over an exponent of two billion
//! runs into libFuzzer's own timeout, and `tests/core` gives every dialect a million digits.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for text in millicore_fuzz::stretched(data) {
        millicore_fuzz::no_allocation(&text);
    }
});
