//! The type that an unquoted scalar has, which depends on who reads it.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::pattern::pattern;
use crate::quantity::Numeral;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Schema {
    /// kubectl's: `yes` is a boolean and `1e3` a number.
    GoVersion2,
    /// That of Compose and kustomize: only `true` and `false` are booleans.
    GoVersion3,
    /// Ansible's and the AWS tools': `yes` is a boolean and `1e3` a string.
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Plain {
    Null,
    Boolean,
    Integer(i128),
    Float(f64),
    Text,
}

impl Schema {
    pub fn resolve(self, text: &str) -> Plain {
        match text {
            "" | "~" | "null" | "Null" | "NULL" => Plain::Null,
            "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Plain::Boolean,
            "yes" | "Yes" | "YES" | "no" | "No" | "NO" | "on" | "On" | "ON" | "off" | "Off"
            | "OFF"
                if self != Self::GoVersion3 =>
            {
                Plain::Boolean
            }
            "y" | "Y" | "n" | "N" if self == Self::GoVersion2 => Plain::Boolean,
            ".inf" | ".Inf" | ".INF" | "+.inf" | "-.inf" | "-.Inf" | "-.INF" => {
                Plain::Float(f64::INFINITY)
            }
            ".nan" | ".NaN" | ".NAN" => Plain::Float(f64::NAN),
            // Most quantities end with a letter that no number has.
            _ if matches!(text.as_bytes(), [.., b'g'..=b'z' | b'G'..=b'Z']) => Plain::Text,
            _ if self == Self::Python => python_number(text),
            _ if text.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c)) => {
                number(&text.replace('_', ""))
            }
            _ => Plain::Text,
        }
    }
}

/// YAML 1.1 wants a point and a sign in a number with an exponent, and counts `1:30` in sixties.
fn python_number(text: &str) -> Plain {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        let integer = r"[-+]?(0b[01_]+|0[0-7_]*|[1-9][0-9_]*(:[0-5]?[0-9])*|0x[0-9a-fA-F_]+)";
        let float = r"([-+]?[0-9][0-9_]*\.[0-9_]*|\.[0-9][0-9_]*)([eE][-+][0-9]+)?";
        pattern(&format!("^({integer}|{float})$"))
    });
    if !NUMBER.is_match(text.as_bytes()) {
        return Plain::Text;
    }
    let digits = text.replace('_', "");
    if !digits.contains(':') {
        return number(&digits);
    }
    let mut parts = digits.trim_start_matches(['+', '-']).split(':');
    let size =
        parts.try_fold(0_i128, |sum, part| sum.checked_mul(60)?.checked_add(part.parse().ok()?));
    size.map_or(Plain::Text, |size| {
        Plain::Integer(if text.starts_with('-') { -size } else { size })
    })
}

fn number(text: &str) -> Plain {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &unsigned[2..]),
        [b'0', b'o' | b'O', ..] => (8, &unsigned[2..]),
        [b'0', b'b' | b'B', ..] => (2, &unsigned[2..]),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if let Some(size) = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
    {
        return Plain::Integer(if text.starts_with('-') { -i128::from(size) } else { size.into() });
    }
    let numeral = Numeral::scan(text);
    let float = text.parse().ok().filter(|float: &f64| numeral.has_digits() && float.is_finite());
    float.map_or(Plain::Text, Plain::Float)
}
