//! Edges that random inputs rarely reach.

use millicore::{ConversionError, ErrorKind, Format, Quantity, Rounding, Unit};
use rust_decimal::Decimal;
use serde::Deserialize;

fn quantity(text: &str) -> Quantity {
    text.parse().unwrap()
}

#[test]
fn the_range_ends_below_ten_to_the_29() {
    let largest = quantity("99999999999999999999999999999.999999999");
    assert_eq!(largest.nanos(), 10_i128.pow(38) - 1);
    assert_eq!(largest.checked_add(quantity("1n")), None);
    assert_eq!((-largest).checked_sub(largest), None);
    assert_eq!(Quantity::from_nanos(i128::MIN), None);
    let rounds_past = "99999999999999999999999999999.9999999991".parse::<Quantity>();
    assert_eq!(rounds_past.unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn exponents_end_at_two_to_the_31() {
    assert_eq!(quantity("0e2147483647"), Quantity::ZERO);
    assert_eq!(quantity("1e-2147483647"), quantity("1n"));
    for text in ["0e2147483648", "1e-2147483648", "1e4294967297", "1e18446744073709551617"] {
        assert_eq!(text.parse::<Quantity>().unwrap_err().kind(), ErrorKind::OutOfRange, "{text}");
    }
}

#[test]
fn the_last_of_a_million_digits_counts() {
    let zeros = "0".repeat(1_000_000);
    assert_eq!(quantity(&format!("1.{zeros}1Gi")), quantity("1073741824.000000001"));
    assert_eq!(quantity(&format!("{zeros}7m")), quantity("7m"));
    assert_eq!(quantity(&format!("1{zeros}e-1000000")), Quantity::from(1));
}

#[test]
fn a_sum_takes_the_format_of_its_first_term_that_is_not_zero() {
    let total = Quantity::checked_sum(["0", "1Gi", "1073741824"].map(quantity)).unwrap();
    assert_eq!((total.to_string(), total.format()), ("2Gi".into(), Format::BinarySI));
    assert_eq!(Quantity::new(3, Unit::Gibi).unwrap().to_string(), "3Gi");
    assert_eq!(Quantity::new(1024, Unit::One).unwrap().to_string(), "1024");
}

#[test]
fn a_binary_sum_above_the_cap_is_printed_so_that_it_reads_back() {
    let total = quantity("4Ei").checked_mul(2).unwrap();
    assert_eq!(total.to_string(), "9223372036854775808");
}

#[test]
fn decimals_round_only_the_places_that_do_not_fit() {
    let long = quantity("1000000000000000000000000.123456789");
    let decimal = |text| Ok(Decimal::from_str_exact(text).unwrap());
    assert_eq!(long.to_decimal(Rounding::Exact), Err(ConversionError::Inexact));
    assert_eq!(long.to_decimal(Rounding::Floor), decimal("1000000000000000000000000.1234"));
    assert_eq!(long.to_decimal(Rounding::Ceil), decimal("1000000000000000000000000.1235"));
    assert_eq!(quantity("8e28").to_decimal(Rounding::Floor), Err(ConversionError::Overflow));
    assert_eq!(Quantity::try_from(Decimal::MAX).unwrap().try_into(), Ok(Decimal::MAX));
    assert!(ConversionError::Overflow.to_string().contains("does not fit"));
}

#[test]
fn formatting_honours_width() {
    assert_eq!(format!("{:>7}|{:?}", quantity("1.5"), quantity("1Ki")), "  1500m|Quantity(1Ki)");
}

#[test]
fn serde_reads_texts_and_numbers_and_writes_canonical_text() {
    let read: Vec<Quantity> = serde_json::from_str(r#"["1.5Gi", " 2 ", 6, -1, 0.1, 1e3]"#).unwrap();
    let written = serde_json::to_string(&read).unwrap();
    assert_eq!(written, r#"["1536Mi","2","6","-1","100m","1k"]"#);
}

#[test]
fn serde_refuses_the_rest() {
    let error = |json| serde_json::from_str::<Quantity>(json).unwrap_err().to_string();
    assert!(error(r#""1GB""#).contains("unknown suffix"));
    assert!(error(r#""1\n""#).contains("whitespace"));
    assert!(error("1e300").contains("out of range"));
    assert!(error("true").contains("expected a quantity"));
    let nan = serde::de::value::F64Deserializer::<serde::de::value::Error>::new(f64::NAN);
    assert!(Quantity::deserialize(nan).is_err());
}
