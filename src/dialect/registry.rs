//! The list of dialects, and the questions that each of them answers.

use super::spelling::{Base, Facts, Spelling, SuffixClass};
use super::{Resource, compose, ecs_container, ecs_task, jvm, kubernetes};
use crate::named::named_enum;
use crate::quantity::{ParseError, Quantity, Unit};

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

    pub(crate) fn suffix_class(self, suffix: &str) -> SuffixClass {
        self.spelling().suffix_class(suffix)
    }

    pub(crate) fn facts(self) -> &'static Facts {
        self.spelling().facts()
    }

    /// The base unit, as a power of two of cores or of bytes.
    pub(crate) fn base_power(self, resource: Resource) -> i32 {
        match (self.facts().base, resource.has_memory()) {
            (Base::CoresAndBytes, _) => 0,
            (Base::CpuUnitsAndMebibytes, false) => -10,
            (Base::CpuUnitsAndMebibytes, true) => 20,
        }
    }

    pub(super) fn spelling(self) -> &'static dyn Spelling {
        match self {
            Self::Kubernetes => &kubernetes::Kubernetes,
            Self::EcsTask => &ecs_task::EcsTask,
            Self::EcsContainer => &ecs_container::EcsContainer,
            Self::Compose => &compose::Compose,
            Self::Jvm => &jvm::Jvm,
        }
    }
}
