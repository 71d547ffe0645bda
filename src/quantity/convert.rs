//! Conversions that name their rounding and report overflow.

use std::fmt;

use rust_decimal::Decimal;

use super::{Quantity, Unit};

/// What to do with a value that falls between two results.
///
/// ```
/// use millicore::{ConversionError, Quantity, Rounding, Unit};
///
/// let cpu: Quantity = "1500m".parse().unwrap();
/// assert_eq!(cpu.to_i64(Unit::One, Rounding::Ceil), Ok(2));
/// assert_eq!(cpu.to_i64(Unit::One, Rounding::Exact), Err(ConversionError::Inexact));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rounding {
    /// Fail with [`ConversionError::Inexact`].
    Exact,
    /// Toward negative infinity.
    Floor,
    /// Toward positive infinity.
    Ceil,
    /// Toward zero.
    Trunc,
    /// Away from zero, as Kubernetes does.
    AwayFromZero,
    /// To the nearer result, and away from zero on a tie.
    Nearest,
}

/// Why a conversion has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConversionError {
    /// The value does not fit the target type.
    Overflow,
    /// The value would have to be rounded, and [`Rounding::Exact`] was asked for.
    Inexact,
}

impl fmt::Display for ConversionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "the value does not fit the target type",
            Self::Inexact => "the value cannot be converted without rounding",
        })
    }
}

impl std::error::Error for ConversionError {}

impl Rounding {
    fn divide(self, dividend: i128, divisor: i128) -> Result<i128, ConversionError> {
        let (quotient, remainder) = (dividend / divisor, dividend % divisor);
        let away = match self {
            Self::Exact if remainder != 0 => return Err(ConversionError::Inexact),
            Self::Exact | Self::Trunc => false,
            Self::Floor => remainder.is_negative(),
            Self::Ceil => remainder.is_positive(),
            Self::AwayFromZero => true,
            Self::Nearest => 2 * remainder.abs() >= divisor,
        };
        Ok(if away { quotient + remainder.signum() } else { quotient })
    }
}

impl Quantity {
    /// The number of units, if it is whole.
    pub(crate) fn whole(self) -> Option<i128> {
        self.to_i128(Unit::One, Rounding::Exact).ok()
    }

    /// So many of a unit, or `None` if the magnitude is 10^29 or more.
    ///
    /// ```
    /// use millicore::{Quantity, Unit};
    ///
    /// assert_eq!(Quantity::new(2048, Unit::Mebi).unwrap().to_string(), "2Gi");
    /// ```
    pub fn new(count: i64, unit: Unit) -> Option<Self> {
        let format = if unit.is_binary() { super::Format::BinarySI } else { Default::default() };
        Self::from_nanos(unit.nanos() as i128)?.with_format(format).checked_mul(count)
    }

    /// The value as a whole number of `unit`.
    ///
    /// ```
    /// use millicore::{ConversionError, Quantity, Rounding, Unit};
    ///
    /// let cpu: Quantity = "1.001".parse().unwrap();
    /// assert_eq!(cpu.to_i64(Unit::Milli, Rounding::Exact), Ok(1001));
    /// let huge: Quantity = "10E".parse().unwrap();
    /// assert_eq!(huge.to_i64(Unit::One, Rounding::Exact), Err(ConversionError::Overflow));
    /// ```
    pub fn to_i64(self, unit: Unit, rounding: Rounding) -> Result<i64, ConversionError> {
        self.to_i128(unit, rounding)?.try_into().map_err(|_| ConversionError::Overflow)
    }

    /// As [`to_i64`](Self::to_i64), where a negative result is an overflow.
    pub fn to_u64(self, unit: Unit, rounding: Rounding) -> Result<u64, ConversionError> {
        self.to_i128(unit, rounding)?.try_into().map_err(|_| ConversionError::Overflow)
    }

    pub(crate) fn to_i128(self, unit: Unit, rounding: Rounding) -> Result<i128, ConversionError> {
        rounding.divide(self.nanos, unit.nanos() as i128)
    }

    /// The value as a [`Decimal`], which holds 28 or 29 digits. Decimal places are rounded away
    /// only where they do not fit, which is never within the range of `u64`.
    ///
    /// ```
    /// use millicore::{Quantity, Rounding};
    ///
    /// let cpu: Quantity = "1500m".parse().unwrap();
    /// assert_eq!(cpu.to_decimal(Rounding::Exact).unwrap().to_string(), "1.5");
    /// ```
    pub fn to_decimal(self, rounding: Rounding) -> Result<Decimal, ConversionError> {
        for dropped in 0..=9 {
            let digits = rounding.divide(self.nanos, 10_i128.pow(dropped))?;
            if let Ok(decimal) = Decimal::try_from_i128_with_scale(digits, 9 - dropped) {
                return Ok(decimal.normalize());
            }
        }
        Err(ConversionError::Overflow)
    }

    /// The quantity of a [`Decimal`], rounded to nine places.
    ///
    /// ```
    /// use millicore::{Quantity, Rounding};
    /// use rust_decimal::Decimal;
    ///
    /// let third = Quantity::from_decimal(Decimal::ONE / Decimal::from(3), Rounding::Ceil);
    /// assert_eq!(third.unwrap().to_string(), "333333334n");
    /// ```
    pub fn from_decimal(decimal: Decimal, rounding: Rounding) -> Result<Self, ConversionError> {
        let nanos = match decimal.scale().checked_sub(9) {
            Some(excess) => rounding.divide(decimal.mantissa(), 10_i128.pow(excess))?,
            None => decimal.mantissa() * 10_i128.pow(9 - decimal.scale()),
        };
        Self::from_nanos(nanos).ok_or(ConversionError::Overflow)
    }
}

impl TryFrom<Decimal> for Quantity {
    type Error = ConversionError;

    /// [`Quantity::from_decimal`] with [`Rounding::Exact`].
    fn try_from(decimal: Decimal) -> Result<Self, ConversionError> {
        Self::from_decimal(decimal, Rounding::Exact)
    }
}

impl TryFrom<Quantity> for Decimal {
    type Error = ConversionError;

    /// [`Quantity::to_decimal`] with [`Rounding::Exact`].
    fn try_from(quantity: Quantity) -> Result<Self, ConversionError> {
        quantity.to_decimal(Rounding::Exact)
    }
}
