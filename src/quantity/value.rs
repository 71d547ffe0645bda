//! `Quantity` itself: a count of nano-units, and the format that it was written in.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

/// Nano-units in one unit.
pub(crate) const NANOS: u128 = 1_000_000_000;
/// Every magnitude is below 10^29 units.
pub(super) const NANOS_LIMIT: u128 = 10_u128.pow(38);
/// Where Kubernetes caps a value that has a binary suffix.
pub(crate) const BINARY_CAP: u128 = i64::MAX as u128 * NANOS;

/// An exact amount of CPU, memory or any other resource, to nine decimal places.
///
/// [`str::parse`] reads the Kubernetes spelling and [`Display`](std::fmt::Display) writes the
/// canonical one. Quantities compare and hash by value, whatever their [`Format`].
///
/// ```
/// use millicore::Quantity;
///
/// let limit: Quantity = "1.5Gi".parse()?;
/// assert_eq!(limit.to_string(), "1536Mi");
/// assert_eq!(limit, "1610612736".parse()?);
/// assert!(limit > "1.5G".parse()?);
/// # Ok::<(), millicore::ParseError>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Quantity {
    pub(super) nanos: i128,
    pub(super) format: Format,
}

/// The family of suffixes that a quantity is printed with.
///
/// ```
/// use millicore::{Format, Quantity};
///
/// let bytes = Quantity::from(2048);
/// assert_eq!(bytes.with_format(Format::BinarySI).to_string(), "2Ki");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Powers of 1000: `1500m`, `2`, `129M`.
    #[default]
    DecimalSI,
    /// Powers of 1024: `1536Mi`.
    BinarySI,
    /// An exponent: `129e6`.
    DecimalExponent,
}

impl Quantity {
    /// Nothing.
    pub const ZERO: Self = Self { nanos: 0, format: Format::DecimalSI };

    /// The quantity of so many nano-units, or `None` if its magnitude is 10^29 units or more.
    ///
    /// ```
    /// let cpu = millicore::Quantity::from_nanos(250_000_000).unwrap();
    /// assert_eq!(cpu.to_string(), "250m");
    /// ```
    pub const fn from_nanos(nanos: i128) -> Option<Self> {
        if nanos.unsigned_abs() < NANOS_LIMIT {
            Some(Self { nanos, format: Format::DecimalSI })
        } else {
            None
        }
    }

    /// The exact value, in nano-units.
    pub const fn nanos(self) -> i128 {
        self.nanos
    }

    /// The family of suffixes that this quantity is printed with.
    pub const fn format(self) -> Format {
        self.format
    }

    /// The same value, printed with another family of suffixes.
    #[must_use]
    pub const fn with_format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    pub(crate) fn from_magnitude(negative: bool, nanos: u128) -> Option<Self> {
        let nanos = i128::try_from(nanos).ok()?;
        Self::from_nanos(if negative { -nanos } else { nanos })
    }
}

impl From<i64> for Quantity {
    fn from(units: i64) -> Self {
        Self { nanos: i128::from(units) * NANOS as i128, format: Format::DecimalSI }
    }
}

impl PartialEq for Quantity {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.nanos == other.nanos
    }
}

impl Eq for Quantity {}

impl PartialOrd for Quantity {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Quantity {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.nanos.cmp(&other.nanos)
    }
}

impl Hash for Quantity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.nanos.hash(state);
    }
}
