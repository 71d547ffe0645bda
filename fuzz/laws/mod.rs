//! The laws of the core. Each has a fuzz target, and `cargo test` replays the corpus through them.

pub mod model;

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;

use arbitrary::Unstructured;
use millicore::{ConversionError, Dialect, Format, Quantity, Resource, Rounding, Unit};
use model::{Style, power};
use num_bigint::BigInt;
use num_integer::Integer;
use rust_decimal::Decimal;

const DIALECTS: [Dialect; 9] = {
    use Dialect::*;
    [Kubernetes, EcsTask, EcsContainer, Compose, Jvm, Human, Spark, Slurm, Go]
};
const STYLES: [(Format, Style); 3] = [
    (Format::DecimalSI, Style::DecimalSI),
    (Format::BinarySI, Style::BinarySI),
    (Format::DecimalExponent, Style::DecimalExponent),
];
const ROUNDINGS: [Rounding; 6] = {
    use Rounding::*;
    [Exact, Floor, Ceil, Trunc, AwayFromZero, Nearest]
};

fn readers() -> impl Iterator<Item = (Dialect, Resource)> {
    let resources = [Resource::Cpu, Resource::Memory, Resource::Any];
    DIALECTS.into_iter().flat_map(move |dialect| resources.map(|resource| (dialect, resource)))
}

/// No dialect panics, accepts NaN or infinity, or points outside the text.
pub fn any_bytes(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let is_non_finite = ["nan", "inf", "∞"].iter().any(|word| text.to_lowercase().contains(word));
    for (dialect, resource) in readers() {
        match dialect.parse(&text, resource) {
            Ok(value) => assert!(!is_non_finite, "{dialect} read {text:?} as {value}"),
            Err(error) => assert!(text.get(error.range()).is_some(), "{error:?} in {text:?}"),
        }
    }
}

/// The text as it is, with a long run of one of its digits, and with extreme exponents.
pub fn stretched(data: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(data);
    let mut texts = vec![text.to_string()];
    if let Some(at) = text.rfind(|c: char| c.is_ascii_digit()) {
        texts.push([&text[..at], &text[at..=at].repeat(2000), &text[at..]].concat());
    }
    texts.extend(["e2147483647", "e-2147483647"].map(|exponent| format!("{text}{exponent}")));
    texts
}

/// Parsing never allocates, whatever the exponent and the length.
pub fn no_allocation(text: &str) {
    let counted = allocation_counter::measure(|| {
        for (dialect, resource) in readers() {
            let _ = black_box(dialect.parse(black_box(text), resource));
        }
    });
    assert_eq!(counted.count_total, 0, "{text:?}");
}

/// The core and the model agree on validity, value, format and canonical text.
pub fn agrees_with_model(data: &[u8]) {
    agrees_on(&String::from_utf8_lossy(data));
    agrees_on(&well_formed(&mut Unstructured::new(data)));
}

/// The fast path has no branches for a fuzzer to follow, so its inputs are made from the grammar.
fn well_formed(source: &mut Unstructured) -> String {
    let suffixes = [&model::DECIMAL[..], &model::BINARY].concat();
    let suffix = source.choose(&suffixes).unwrap();
    let [whole, fraction] = [20, 5].map(|most| {
        let longest = source.int_in_range(1..=most).unwrap();
        let length = source.int_in_range(0..=longest).unwrap();
        (0..length)
            .map(|_| char::from(source.int_in_range(b'0'..=b'9').unwrap()))
            .collect::<String>()
    });
    let tail = source.choose(&["", "", "B", "b"]).unwrap();
    format!("{whole}{}{fraction}{suffix}{tail}", if fraction.is_empty() { "" } else { "." })
}

fn agrees_on(text: &str) {
    let ours = text.parse::<Quantity>().ok();
    let expected = model::kubernetes(text);
    assert_eq!(ours.map(|q| (q.nanos().into(), style_of(q))), expected, "{text:?}");
    let canonical = expected.map(|(nanos, style)| model::canonical(&nanos, style));
    assert_eq!(ours.map(|q| q.to_string()), canonical, "{text:?}");

    let read = |dialect: Dialect| dialect.parse(text, Resource::Any).ok().map(|q| q.nanos().into());
    assert_eq!(read(Dialect::EcsTask), model::ecs_task(text), "ecs-task {text:?}");
    assert_eq!(read(Dialect::EcsContainer), model::ecs_container(text), "ecs-container {text:?}");
    assert_eq!(read(Dialect::Jvm), model::jvm(text), "jvm {text:?}");
    assert_eq!(read(Dialect::Human), model::human(text), "human {text:?}");
    assert_eq!(read(Dialect::Spark), model::spark(text), "spark {text:?}");
    assert_eq!(read(Dialect::Slurm), model::slurm(text), "slurm {text:?}");
    assert_eq!(read(Dialect::Go), model::go(text), "go {text:?}");
}

/// Whatever a dialect prints, it reads back as the same value.
pub fn round_trip(data: &[u8]) {
    let value = operand(&mut Unstructured::new(data));
    assert_eq!(value.to_string(), model::canonical(&value.nanos().into(), style_of(value)));
    assert_eq!(value.to_plain_string().parse(), Ok(value));
    for (dialect, resource) in readers() {
        if let Some(text) = dialect.print(value, resource) {
            assert_eq!(dialect.parse(&text, resource), Ok(value), "{dialect} {resource} {text:?}");
        }
    }
}

/// Ordering, hashing, arithmetic and conversions agree with the model and with `Decimal`.
pub fn arithmetic(data: &[u8]) {
    let mut source = Unstructured::new(data);
    let (a, b) = (operand(&mut source), operand(&mut source));
    let factor = source.arbitrary::<i64>().unwrap() >> source.int_in_range(0..=63).unwrap();
    let (big_a, big_b) = (BigInt::from(a.nanos()), BigInt::from(b.nanos()));
    let big = |result: Option<Quantity>| result.map(|q| BigInt::from(q.nanos()));
    let held = |nanos: BigInt| Some(nanos).filter(model::in_range);

    assert_eq!(a.partial_cmp(&b), Some(big_a.cmp(&big_b)));
    let hasher = RandomState::new();
    assert_eq!(
        (a == b, hasher.hash_one(a) == hasher.hash_one(b)),
        (big_a == big_b, big_a == big_b)
    );
    assert_eq!(hasher.hash_one(a), hasher.hash_one(a.with_format(b.format())));
    assert_eq!(big(a.checked_add(b)), held(&big_a + &big_b));
    assert_eq!(big(a.checked_sub(b)), held(&big_a - &big_b));
    assert_eq!(big(a.checked_mul(factor)), held(&big_a * factor));
    assert_eq!(big(Quantity::checked_sum([a, b])), held(&big_a + &big_b));

    let units = [(Unit::Nano, 1.into()), (Unit::Milli, power(10, 6)), (Unit::Giga, power(10, 18))];
    for (unit, size) in units.into_iter().chain([(Unit::Mebi, power(2, 20) * power(10, 9))]) {
        assert_eq!(big(Quantity::new(factor, unit)), held(&size * factor));
        for rounding in ROUNDINGS {
            let count = divided(&big_a, &size, rounding);
            assert_eq!(a.to_i64(unit, rounding), count.clone().and_then(narrowed));
            assert_eq!(a.to_u64(unit, rounding), count.and_then(narrowed));
        }
    }
    decimals_agree(a, b, Decimal::new(factor, source.int_in_range(0..=28).unwrap()));
}

fn decimals_agree(a: Quantity, b: Quantity, decimal: Decimal) {
    let exact = |q: Quantity| Decimal::from_str_exact(&q.to_plain_string()).ok();
    assert_eq!(Decimal::try_from(a).ok(), exact(a), "{a}");
    if let (Some(decimal_a), Some(decimal_b)) = (exact(a), exact(b)) {
        assert_eq!(Quantity::try_from(decimal_a), Ok(a));
        assert_eq!(a.cmp(&b), decimal_a.cmp(&decimal_b));
        if let Some(sum) = a.checked_add(b).and_then(exact) {
            assert_eq!(Some(sum), decimal_a.checked_add(decimal_b));
        }
    }
    let scaled = BigInt::from(decimal.mantissa()) * power(10, 9);
    for rounding in ROUNDINGS {
        let nanos = Quantity::from_decimal(decimal, rounding).map(|q| q.nanos().into());
        assert_eq!(nanos, divided(&scaled, &power(10, decimal.scale() as usize), rounding));
    }
}

fn divided(dividend: &BigInt, divisor: &BigInt, how: Rounding) -> Result<BigInt, ConversionError> {
    let (floor, ceil) = (dividend.div_floor(divisor), dividend.div_ceil(divisor));
    let (toward, away) = if *dividend < BigInt::ZERO { (&ceil, &floor) } else { (&floor, &ceil) };
    let distance = |result: &BigInt| (result * divisor - dividend).magnitude().clone();
    Ok(match how {
        Rounding::Exact if floor != ceil => return Err(ConversionError::Inexact),
        Rounding::Floor => &floor,
        Rounding::Ceil => &ceil,
        Rounding::Trunc => toward,
        Rounding::Nearest if distance(toward) < distance(away) => toward,
        _ => away,
    }
    .clone())
}

fn narrowed<T: TryFrom<BigInt>>(count: BigInt) -> Result<T, ConversionError> {
    count.try_into().map_err(|_| ConversionError::Overflow)
}

fn style_of(quantity: Quantity) -> Style {
    STYLES.iter().find(|row| row.0 == quantity.format()).expect("a known format").1
}

/// A quantity of any size, often a round one in either base.
fn operand(source: &mut Unstructured) -> Quantity {
    let digits = source.arbitrary::<i128>().unwrap() >> source.int_in_range(0..=127).unwrap();
    let factor = if source.arbitrary().unwrap() {
        10_i128.pow(source.int_in_range(0..=37).unwrap())
    } else {
        1_000_000_000 << source.int_in_range(0..=70).unwrap()
    };
    let nanos = digits.checked_mul(factor).unwrap_or(digits) % 10_i128.pow(38);
    Quantity::from_nanos(nanos).unwrap().with_format(source.choose(&STYLES).unwrap().0)
}
