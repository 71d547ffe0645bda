//! Reads Kubernetes quantities, exactly and in bounded time. `millicore::Quantity` does so too.
//! It is free to copy, with no notice needed.

/// Rounded up, as the API server does.
pub fn cpu_millicores(text: &str) -> Option<i64> {
    scaled(text, 3)
}

/// Rounded up to a whole byte.
pub fn memory_bytes(text: &str) -> Option<i64> {
    scaled(text, 0)
}

/// The quantity times a power of ten. Every step is checked, so nothing wraps.
fn scaled(text: &str, exponent: i32) -> Option<i64> {
    let (number, suffix) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    if fraction.len() > 30 || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (tens, twos) = powers(suffix)?;
    let digits = format!("{whole}{fraction}").parse::<i128>().ok()?.checked_mul(1 << twos)?;
    let tens = tens + exponent - fraction.len() as i32;
    let power = 10_i128.checked_pow(tens.unsigned_abs())?;
    let value = if tens >= 0 {
        digits.checked_mul(power)?
    } else {
        digits.div_euclid(power) + i128::from(digits.rem_euclid(power) != 0)
    };
    value.try_into().ok()
}

/// What a suffix or an exponent is worth, as powers of ten and of two.
fn powers(suffix: &str) -> Option<(i32, u32)> {
    let decimal = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
    let binary = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
    if let Some(place) = decimal.iter().position(|known| *known == suffix) {
        Some((3 * place as i32 - 9, 0))
    } else if let Some(place) = binary.iter().position(|known| *known == suffix) {
        Some((0, 10 * place as u32 + 10))
    } else {
        Some((suffix.strip_prefix(['e', 'E'])?.parse::<i8>().ok()?.into(), 0))
    }
}
