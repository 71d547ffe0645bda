//! A quantity is written as its canonical text, and read from a text or a number.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use serde::{Serialize, Serializer};

use super::Quantity;

impl Serialize for Quantity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Quantity {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(TextOrNumber)
        } else {
            deserializer.deserialize_str(TextOrNumber)
        }
    }
}

struct TextOrNumber;

macro_rules! visit_numbers {
    ($($method:ident($type:ty)),+) => {$(
        fn $method<E: de::Error>(self, number: $type) -> Result<Quantity, E> {
            // A float prints as the shortest decimal that reads back, so 0.1 is 100m.
            self.visit_str(&number.to_string())
        }
    )+};
}

impl Visitor<'_> for TextOrNumber {
    type Value = Quantity;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a quantity, such as \"1.5Gi\" or 2")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Quantity, E> {
        // The API server trims spaces, but not the tabs and newlines that JSON escapes.
        let parsed = text.trim_matches(' ').parse();
        parsed.map_err(|error| E::custom(format_args!("invalid quantity {text:?}: {error}")))
    }

    visit_numbers!(
        visit_i64(i64),
        visit_u64(u64),
        visit_i128(i128),
        visit_u128(u128),
        visit_f32(f32),
        visit_f64(f64)
    );
}
