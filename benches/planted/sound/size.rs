fn is_digits(text: &str, most: usize) -> bool {
    (1..=most).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unit(suffix: &str) -> Option<u128> {
    Some(match suffix {
        "" | "m" => 1,
        "k" => 1_000,
        "M" => 1_000_000,
        "G" => 1_000_000_000,
        "T" => 1_000_000_000_000,
        "Ki" => 1 << 10,
        "Mi" => 1 << 20,
        "Gi" => 1 << 30,
        "Ti" => 1 << 40,
        _ => return None,
    })
}

pub fn memory_bytes(text: &str) -> Result<i64, String> {
    let end = text.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(text.len());
    let (number, tail) = text.split_at(end);
    let (exponent, suffix) = match tail.strip_prefix('e') {
        Some(digits) if is_digits(digits, 2) => (digits, ""),
        _ => ("0", tail),
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if !is_digits(whole, 19) || (number.contains('.') && !is_digits(fraction, 9)) {
        return Err("not a size".into());
    }
    let unit = unit(suffix).ok_or("unknown suffix")?;
    let exponent: u32 = exponent.parse().map_err(|_| "not a size")?;
    let digits: u128 = format!("{whole}{fraction}").parse().map_err(|_| "not a size")?;
    let places = fraction.len() as u32 + if suffix == "m" { 3 } else { 0 };
    // A product that saturates is still too large after the division.
    let top = digits.saturating_mul(unit).saturating_mul(10u128.saturating_pow(exponent));
    i64::try_from(top.div_ceil(10u128.pow(places))).map_err(|_| "too large".into())
}
