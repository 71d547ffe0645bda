//! Checked arithmetic. Nothing here rounds.

use std::ops::Neg;

use super::Quantity;

impl Quantity {
    /// The sum, or `None` if its magnitude is 10^29 or more.
    ///
    /// As in Kubernetes, the result has this quantity's format unless this quantity is zero.
    ///
    /// ```
    /// # use millicore::Quantity;
    /// let total = "1Gi".parse::<Quantity>()?.checked_add("512Mi".parse()?);
    /// assert_eq!(total.unwrap().to_string(), "1536Mi");
    /// # Ok::<(), millicore::ParseError>(())
    /// ```
    #[inline]
    pub fn checked_add(self, other: Self) -> Option<Self> {
        let format = if self.nanos == 0 { other.format } else { self.format };
        Some(Self::from_nanos(self.nanos.checked_add(other.nanos)?)?.with_format(format))
    }

    /// The difference, or `None` if its magnitude is 10^29 or more.
    ///
    /// ```
    /// # use millicore::Quantity;
    /// let free = Quantity::from(2).checked_sub("250m".parse()?);
    /// assert_eq!(free.unwrap().to_string(), "1750m");
    /// # Ok::<(), millicore::ParseError>(())
    /// ```
    #[inline]
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.checked_add(-other)
    }

    /// The product, or `None` if its magnitude is 10^29 or more.
    ///
    /// ```
    /// # use millicore::Quantity;
    /// let replicas = "512Mi".parse::<Quantity>()?.checked_mul(4);
    /// assert_eq!(replicas.unwrap().to_string(), "2Gi");
    /// # Ok::<(), millicore::ParseError>(())
    /// ```
    #[inline]
    pub fn checked_mul(self, factor: i64) -> Option<Self> {
        Some(Self::from_nanos(self.nanos.checked_mul(factor.into())?)?.with_format(self.format))
    }

    /// The total, or `None` if the running total's magnitude reaches 10^29.
    ///
    /// ```
    /// # use millicore::Quantity;
    /// let requests = ["100m", "0.4", "1500m"].map(|text| text.parse().unwrap());
    /// assert_eq!(Quantity::checked_sum(requests), Some(Quantity::from(2)));
    /// ```
    pub fn checked_sum(quantities: impl IntoIterator<Item = Self>) -> Option<Self> {
        quantities.into_iter().try_fold(Self::ZERO, Self::checked_add)
    }
}

impl Neg for Quantity {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { nanos: -self.nanos, ..self }
    }
}
