//! Inputs for users' own fuzz targets.

use arbitrary::{Arbitrary, Unstructured};

use crate::corpus::generate::Generator;
use crate::corpus::{Domain, Takes};
use crate::dialect::{Dialect, Resource};

/// A quantity-like text for a fuzz target: everyday, legal, invalid or extreme, in any dialect.
///
/// ```
/// use arbitrary::{Arbitrary, Unstructured};
/// use millicore::Quantity;
/// use millicore::check::{Contract, Input, Returns};
///
/// // In a cargo-fuzz target this is `fuzz_target!(|input: Input| { .. })`.
/// let input = Input::arbitrary(&mut Unstructured::new(b"any bytes")).unwrap();
/// Contract::returning(Returns::Base)
///     .check_input(input.as_str(), |text| text.parse::<Quantity>())
///     .assert_passed();
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input(String);

impl Input {
    /// The text to give the handler.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<'a> Arbitrary<'a> for Input {
    fn arbitrary(source: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let dialect =
            if source.arbitrary()? { *source.choose(Dialect::ALL)? } else { Dialect::default() };
        let domain =
            Domain { dialect: dialect.grammar(), resource: Resource::Any, takes: Takes::String };
        let case = Generator::new(domain, &[]).generate(source);
        Ok(Self(case.map(|case| case.input.text).unwrap_or_default()))
    }
}
