//! The words that a contract is written in.

use std::fmt;

use super::Number;
use crate::dialect::{Base, Grammar, Resource, count};
use crate::named::named_enum;
use crate::quantity::Unit;

named_enum! {
    /// The unit of a handler's answers.
    #[non_exhaustive]
    pub enum Returns {
        /// Cores.
        Cores = "cores",
        /// Thousandths of a core.
        Millicores = "millicores",
        /// Billionths of a core.
        Nanocores = "nanocores",
        /// ECS CPU units, 1024 to a core.
        CpuUnits = "cpu-units",
        /// Bytes.
        Bytes = "bytes",
        /// 2^20 bytes.
        Mebibytes = "MiB",
        /// 2^30 bytes.
        Gibibytes = "GiB",
        /// 2^10 bytes.
        Kibibytes = "KiB",
        /// 2^40 bytes.
        Tebibytes = "TiB",
        /// 10^6 bytes.
        Megabytes = "MB",
        /// 10^9 bytes.
        Gigabytes = "GB",
        /// 10^3 bytes.
        Kilobytes = "kB",
        /// 10^12 bytes.
        Terabytes = "TB",
        /// The dialect's base unit: cores or bytes; for ECS, CPU units or MiB.
        Base = "base",
    }
}

impl Returns {
    pub(crate) fn resource(self) -> Resource {
        match self {
            Self::Cores | Self::Millicores | Self::CpuUnits => Resource::Cpu,
            Self::Nanocores => Resource::CpuUsage,
            Self::Base => Resource::Any,
            _ => Resource::Memory,
        }
    }

    /// The units of CPU, or of memory, commonest first.
    pub(crate) fn of_resource(resource: Resource) -> Vec<Self> {
        let suits = |unit: &Self| {
            *unit != Self::Base && unit.resource().has_memory() == resource.has_memory()
        };
        Self::ALL.iter().copied().filter(suits).collect()
    }

    /// The grammar of plain numbers in this unit. `base` is what `Returns::Base` means.
    pub(super) fn counted(self, base: Base) -> Grammar {
        count::of(match self {
            Self::CpuUnits => return count::of_ecs_units(),
            Self::Base if base == Base::CpuUnitsAndMebibytes => return count::of_ecs_units(),
            Self::Cores | Self::Bytes | Self::Base => Unit::One,
            Self::Millicores => Unit::Milli,
            Self::Nanocores => Unit::Nano,
            Self::Kilobytes => Unit::Kilo,
            Self::Megabytes => Unit::Mega,
            Self::Gigabytes => Unit::Giga,
            Self::Terabytes => Unit::Tera,
            Self::Kibibytes => Unit::Kibi,
            Self::Mebibytes => Unit::Mebi,
            Self::Gibibytes => Unit::Gibi,
            Self::Tebibytes => Unit::Tebi,
        })
    }

    /// The size in cores or bytes, as powers of ten and of two.
    pub(crate) fn powers(self) -> Option<(i64, i32)> {
        Some(match self {
            Self::Cores | Self::Bytes => (0, 0),
            Self::Millicores => (-3, 0),
            Self::Nanocores => (-9, 0),
            Self::CpuUnits => (0, -10),
            Self::Kilobytes => (3, 0),
            Self::Megabytes => (6, 0),
            Self::Gigabytes => (9, 0),
            Self::Terabytes => (12, 0),
            Self::Kibibytes => (0, 10),
            Self::Mebibytes => (0, 20),
            Self::Gibibytes => (0, 30),
            Self::Tebibytes => (0, 40),
            Self::Base => return None,
        })
    }
}

named_enum! {
    /// The answers that are right when a value falls between two whole ones.
    #[non_exhaustive]
    pub enum Round {
        /// Only the value itself.
        Exact = "exact",
        /// The one below.
        Floor = "floor",
        /// The one above.
        Ceil = "ceil",
        /// The nearer one; either on a tie.
        Nearest = "nearest",
        /// The one toward zero.
        Trunc = "trunc",
        /// Either one, or the value itself.
        Any = "any",
        /// Any that is right to one unit of the last digit that it shows, as `976.6KiB` is for a
        /// million bytes.
        Shown = "shown",
    }
}

named_enum! {
    /// Where a handler's inputs come from, which decides the faults that are errors.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum FedBy {
        /// Any input may come. NaN, infinity, a crash or a hang is an error on all of them.
        #[default]
        Anyone = "anyone",
        /// People write the inputs. The errors are the faults on everyday ones, and any hang.
        People = "people",
        /// Only everyday texts in canonical form come, as the API server returns them.
        Platform = "platform",
        /// People write some inputs, and the platform writes others.
        Both = "both",
        /// Only the literals of its callers come. They can be stated only on the command line and
        /// in `millicore.toml`.
        Literals = "literals",
    }
}

named_enum! {
    /// Who reads a handler's answers.
    #[derive(Default)]
    pub(crate) enum GoesTo {
        #[default]
        Program = "program",
        /// Any clear spelling will do, if it is right to the digits that it shows.
        Screen = "screen",
    }
}

named_enum! {
    /// What a handler does with its input, or with its two.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Does {
        /// It gives the amount, as a number or in another spelling.
        #[default]
        Convert = "convert",
        /// It says whether a text is a quantity. A refusal or `false` is a no.
        Validate = "validate",
        /// It says whether two amounts are the same.
        Equal = "equal",
        /// It says whether the first amount is below the second.
        Less = "less",
        /// It gives a number that is negative, zero or positive as the first amount is below, at
        /// or above the second.
        Compare = "compare",
        /// It gives the sum of two amounts.
        Add = "add",
    }
}

impl Does {
    pub(crate) fn takes_pair(self) -> bool {
        !matches!(self, Self::Convert | Self::Validate)
    }

    /// Whether its answers are amounts, and so have a unit.
    pub(crate) fn gives_amount(self) -> bool {
        matches!(self, Self::Convert | Self::Add)
    }
}

named_enum! {
    #[derive(Default)]
    pub(crate) enum AnswerType {
        Integer = "integer",
        Number = "number",
        Text = "text",
        #[default]
        Any = "any",
    }
}

/// A way in which a handler says that it will not answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Refusal {
    Class(String),
    Null,
    False,
    Nan,
    Input,
    Number(Number),
}

impl Refusal {
    pub fn parse(text: &str) -> Option<Self> {
        let is_class = text.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && text.chars().all(|c| c.is_alphanumeric() || "_.:$".contains(c));
        match text {
            "null" | "None" | "nil" | "undefined" => Some(Self::Null),
            "false" | "False" => Some(Self::False),
            "nan" | "NaN" => Some(Self::Nan),
            "input" => Some(Self::Input),
            _ if is_class => Some(Self::Class(text.to_owned())),
            _ => Number::parse(text).map(Self::Number),
        }
    }

    pub fn class(&self) -> Option<&str> {
        if let Self::Class(name) = self { Some(name) } else { None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Class(name) => f.write_str(name),
            Self::Null => f.write_str("null"),
            Self::False => f.write_str("false"),
            Self::Nan => f.write_str("nan"),
            Self::Input => f.write_str("input"),
            Self::Number(number) => number.fmt(f),
        }
    }
}
