//! How much an input matters, which decides whether a wrong answer is an error or a warning.

use crate::named::named_enum;

named_enum! {
    pub(crate) enum Tier {
        /// What people write and what the platform hands back.
        Everyday = "everyday",
        /// Anything else that the dialect accepts within int64.
        Legal = "legal",
        /// What the dialect refuses.
        Invalid = "invalid",
        /// Huge, tiny or very long, or left unsettled by the platform.
        Extreme = "extreme",
    }
}

impl Tier {
    pub(super) fn everyday_if(condition: bool) -> Self {
        if condition { Self::Everyday } else { Self::Legal }
    }
}
