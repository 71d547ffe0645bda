//! Stands in for tonic's `Status`, with which a gRPC service words its errors.

use std::fmt::{self, Display, Formatter};

#[derive(Clone, Debug)]
pub struct Status(String);

macro_rules! codes {
    ($($code:ident)+) => {$(
        pub fn $code(message: impl Into<String>) -> Self {
            Self(message.into())
        }
    )+};
}

impl Status {
    codes!(failed_precondition internal invalid_argument not_found out_of_range);
    codes!(resource_exhausted unimplemented unknown);

    pub fn message(&self) -> &str {
        &self.0
    }
}

impl Display for Status {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Status {}
