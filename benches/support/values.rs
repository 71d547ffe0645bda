//! Benchmark inputs.

/// Typical values, shuffled and with random digits, so that the processor cannot learn them.
pub fn typical(count: usize) -> Vec<String> {
    let shapes: Vec<&str> =
        include_str!("../../corpus/answers/typical-values.txt").lines().collect();
    let mut random = fastrand::Rng::with_seed(1);
    let redrawn = |_| {
        let shape = random.choice(&shapes).unwrap();
        // An exponent keeps its digits, or most values would be out of range.
        let (number, exponent) = shape.split_at(shape.find('e').unwrap_or(shape.len()));
        let digit = |c: char| if c.is_ascii_digit() { random.digit(10) } else { c };
        number.chars().map(digit).chain(exponent.chars()).collect()
    };
    (0..count).map(redrawn).collect()
}

pub fn fractional_binary(count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(2);
    let value = |_| {
        let suffix = random.choice(["Ki", "Mi", "Gi"]).unwrap();
        format!("{}.{}{suffix}", random.u32(1..64), random.u32(..1000))
    };
    (0..count).map(value).collect()
}

/// Too long for the fast path, as the API server's millibytes are.
pub fn long(count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(3);
    (0..count).map(|_| format!("{}m", random.u64(1 << 36..1 << 50))).collect()
}

pub fn million_digits() -> String {
    format!("1.{}Gi", "7".repeat(1_000_000))
}
