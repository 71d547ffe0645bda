//! The reasons for which `scan` makes no error of a fault.

use crate::named::named_enum;

named_enum! {
    /// In the order in which `scan/severity.rs` tries them.
    pub(crate) enum Lowered {
        Silenced = "silenced",
        InDoubt = "in-doubt",
        LongerThanTyped = "longer-than-typed",
        NoSuchSize = "no-such-size",
        LargerThanMachine = "larger-than-machine",
        NotWrittenByPeople = "not-written-by-people",
        CallerHandlesIt = "caller-handles-it",
        NotOffered = "not-offered",
        NearMiss = "near-miss",
        FloatRounding = "float-rounding",
        RoundsOnPurpose = "rounds-on-purpose",
        ClearSpelling = "clear-spelling",
        OwnUnits = "own-units",
        DefaultUnit = "default-unit",
        ComesToNothing = "comes-to-nothing",
        PastLargestUnit = "past-largest-unit",
        RareSpelling = "rare-spelling",
        RefusesByChoice = "refuses-by-choice",
        MegaByChoice = "mega-by-choice",
        OtherReading = "other-reading",
        Accepted = "accepted",
    }
}

impl Lowered {
    /// The end of a sentence that starts with "It is no error, since".
    pub fn words(self) -> &'static str {
        match self {
            Self::Silenced => "a comment silences the rule",
            Self::InDoubt => "the whole contract is in doubt",
            Self::LongerThanTyped => "nobody types so long an input",
            Self::NoSuchSize => {
                "it is given measured numbers of its declared type, and this is none"
            }
            Self::LargerThanMachine => "no container or node has a thousand cores",
            Self::NotWrittenByPeople => "only people feed it, and only the API server writes this",
            Self::CallerHandlesIt => "each caller gets this input right, or never has it",
            Self::NotOffered => {
                "a field's pattern is its author's choice, and the field does not offer this"
            }
            Self::NearMiss => "the answer is too near to harm anyone",
            Self::FloatRounding => "only a float's last digit is lost",
            Self::RoundsOnPurpose => "it rounds on purpose, and nothing writes the answer back",
            Self::ClearSpelling => "the value is clear, and no platform is seen to read it",
            Self::OwnUnits => "nothing ties it to a cluster, so it may have its own units",
            Self::DefaultUnit => {
                "it gives a bare number a unit, and no platform is seen to send one"
            }
            Self::ComesToNothing => "the amount is nothing, or rounds to it",
            Self::PastLargestUnit => "it only lacks a unit for terabytes",
            Self::RareSpelling => "it refuses a spelling that few people write",
            Self::RefusesByChoice => {
                "it refuses in its own words, and no platform is seen to send this"
            }
            Self::MegaByChoice => {
                "it takes every suffix in either case, and no platform is seen to send this"
            }
            Self::OtherReading => "another reading fits about as well, and makes this answer right",
            Self::Accepted => "the handler's snapshot records it",
        }
    }

    /// Whether the project has chosen to live with the fault, so that even `--strict` passes it.
    pub fn is_waiver(self) -> bool {
        matches!(self, Self::Silenced | Self::Accepted)
    }

    /// Whether the reason is that the input does not get to the handler.
    pub fn is_of_absent_input(self) -> bool {
        matches!(
            self,
            Self::LongerThanTyped
                | Self::NoSuchSize
                | Self::LargerThanMachine
                | Self::NotWrittenByPeople
                | Self::CallerHandlesIt
        )
    }
}
