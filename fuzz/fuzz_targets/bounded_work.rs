//! Any exponent and length: no allocation, and work bounded by the length.

#![no_main]

use std::time::{Duration, Instant};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for text in millicore_fuzz::stretched(data) {
        // Far above linear work, and far below a loop over a large exponent. A busy machine can
        // stall one try, but not all five.
        let allowed = Duration::from_millis(5) + Duration::from_micros(20) * text.len() as u32;
        let is_bounded = (0..5).any(|_| {
            let start = Instant::now();
            millicore_fuzz::no_allocation(&text);
            start.elapsed() < allowed
        });
        assert!(is_bounded, "parsing took longer than {allowed:?}: {text:?}");
    }
});
