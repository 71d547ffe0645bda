//! One file per spelling: how it is parsed and printed, and which of its values are everyday.

mod compose;
mod ecs_container;
mod ecs_task;
pub(crate) mod hint;
mod jvm;
mod kubernetes;
mod tier;

pub(crate) use tier::{Reading, Tier};

use crate::named::named_enum;
use crate::quantity::{ErrorKind, Numeral, ParseError, Quantity, Unit};

named_enum! {
    /// A platform's way of writing quantities.
    ///
    /// Values are in the dialect's base unit: cores or bytes; for ECS, CPU units or MiB.
    ///
    /// ```
    /// use millicore::{Dialect, Quantity, Resource};
    ///
    /// let units = Dialect::EcsTask.parse("1 vCPU", Resource::Cpu)?;
    /// assert_eq!(units, Quantity::from(1024));
    ///
    /// let limit: Quantity = "1.5Gi".parse()?;
    /// assert_eq!(Dialect::Jvm.print(limit, Resource::Memory).unwrap(), "1536m");
    /// # Ok::<(), millicore::ParseError>(())
    /// ```
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Dialect {
        /// `1500m`, `1.5Gi`, `129e6`.
        #[default]
        Kubernetes = "kubernetes",
        /// The size of an ECS task: `1024`, `1 vCPU`, `2 GB`.
        EcsTask = "ecs-task",
        /// The size of an ECS container: a whole number of CPU units or MiB.
        EcsContainer = "ecs-container",
        /// Docker Compose: `0.5` CPUs, `512m` or `1.5gb` of memory.
        Compose = "compose",
        /// The size after the JVM's `-Xmx`: `512m`, `2G`.
        Jvm = "jvm",
    }
}

named_enum! {
    /// What a quantity measures. It decides which values are everyday ones and, in some
    /// dialects, which spellings exist.
    #[non_exhaustive]
    pub enum Resource {
        /// CPU requests and limits.
        Cpu = "cpu",
        /// CPU as metrics report it, in nanocores and microcores too.
        CpuUsage = "cpu-usage",
        /// Memory and storage.
        Memory = "memory",
        /// All of these.
        Any = "any",
    }
}

impl Resource {
    pub(crate) fn has_cpu(self) -> bool {
        self != Self::Memory
    }

    pub(crate) fn has_memory(self) -> bool {
        matches!(self, Self::Memory | Self::Any)
    }
}

/// What each dialect's file provides.
trait Spelling {
    fn parse(&self, text: &str, resource: Resource) -> Result<Quantity, ParseError>;

    fn print(&self, quantity: Quantity, resource: Resource) -> Option<String>;

    /// The multiple of the base unit that a suffix stands for.
    fn unit(&self, suffix: &str, resource: Resource) -> Option<Unit>;

    /// The suffixes that people write, for CPU or for memory.
    fn suffixes(&self, resource: Resource) -> &'static [&'static str];

    /// The tier of a text that parses and has an ordinary size, for CPU or for memory.
    /// Values past the everyday range are demoted by the caller.
    fn tier(&self, text: &str, numeral: &Numeral, value: Quantity, resource: Resource) -> Tier;

    /// The grammar in a sentence, for messages.
    fn summary(&self) -> &'static str;
}

impl Dialect {
    /// Reads a text, without allocating, in time linear in its length.
    ///
    /// A spelling that the platform's documentation leaves open, such as `0.5 vCPU`, is accepted.
    pub fn parse(self, text: &str, resource: Resource) -> Result<Quantity, ParseError> {
        self.spelling().parse(text, resource)
    }

    /// Writes a value so that [`parse`](Self::parse) reads it back, or gives `None` if the dialect
    /// cannot express it, as the JVM cannot half a byte.
    pub fn print(self, quantity: Quantity, resource: Resource) -> Option<String> {
        self.spelling().print(quantity, resource)
    }

    pub(crate) fn unit(self, suffix: &str, resource: Resource) -> Option<Unit> {
        self.spelling().unit(suffix, resource)
    }

    pub(crate) fn suffixes(self, resource: Resource) -> &'static [&'static str] {
        self.spelling().suffixes(resource)
    }

    pub(crate) fn summary(self) -> &'static str {
        self.spelling().summary()
    }

    pub(crate) fn is_ecs(self) -> bool {
        matches!(self, Self::EcsTask | Self::EcsContainer)
    }

    /// The base unit, as a power of two of cores or of bytes.
    pub(crate) fn base_power(self, resource: Resource) -> i32 {
        match (self.is_ecs(), resource.has_memory()) {
            (false, _) => 0,
            (true, false) => -10,
            (true, true) => 20,
        }
    }

    fn spelling(self) -> &'static dyn Spelling {
        match self {
            Self::Kubernetes => &kubernetes::Kubernetes,
            Self::EcsTask => &ecs_task::EcsTask,
            Self::EcsContainer => &ecs_container::EcsContainer,
            Self::Compose => &compose::Compose,
            Self::Jvm => &jvm::Jvm,
        }
    }
}

/// Scans a number that has digits, no sign and no exponent.
fn scan_unsigned(text: &str) -> Result<Numeral<'_>, ParseError> {
    let numeral = Numeral::scan(text);
    if !numeral.has_digits() || numeral.exponent.is_some() {
        Err(ParseError::diagnose(text))
    } else if numeral.signed {
        Err(ParseError::new(ErrorKind::Sign, 0..1))
    } else {
        Ok(numeral)
    }
}

/// The error for the point and fraction of an unsigned number.
fn fraction_error(numeral: &Numeral) -> ParseError {
    let point = numeral.whole.len();
    ParseError::new(ErrorKind::Fraction, point..point + 1 + numeral.fraction.len())
}

/// An unsigned number times its unit, cut to nine places.
fn value_of(text: &str, numeral: &Numeral, unit: Unit) -> Result<Quantity, ParseError> {
    numeral
        .scaled(unit.scale())
        .and_then(|scaled| Quantity::from_magnitude(false, scaled.nanos))
        .ok_or_else(|| ParseError::whole(ErrorKind::OutOfRange, text))
}

/// The letters that Compose and the JVM use for powers of 1024.
const BINARY_LETTERS: [(&str, Unit); 5] =
    [("k", Unit::Kibi), ("m", Unit::Mebi), ("g", Unit::Gibi), ("t", Unit::Tebi), ("p", Unit::Pebi)];

/// A count of bytes with the largest of `letters` that loses nothing.
fn with_largest_letter(bytes: u64, letters: &[(&str, Unit)]) -> String {
    let steps =
        if bytes == 0 { 0 } else { letters.len().min(bytes.trailing_zeros() as usize / 10) };
    let letter = steps.checked_sub(1).map_or("", |index| letters[index].0);
    format!("{}{letter}", bytes >> (10 * steps))
}
