//! The list of the built-in dialects.

use super::{Grammar, Resource, compose, ecs_container, ecs_task, jvm, kubernetes, tables};
use crate::named::named_enum;
use crate::quantity::{ParseError, Quantity};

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
        /// Sizes as people read them: `1.5 GiB`, `200 kB`.
        Human = "human",
        /// Spark's sizes: `512m`, `4gb`.
        Spark = "spark",
        /// Slurm's `--mem`: `4G`, or `4096` in MiB.
        Slurm = "slurm",
        /// Go's `GOMEMLIMIT`: `450MiB`.
        Go = "go",
    }
}

impl Dialect {
    /// Reads a text, without allocating, in time linear in its length.
    ///
    /// A spelling that the platform's documentation leaves open, such as `0.5 vCPU`, is accepted.
    pub fn parse(self, text: &str, resource: Resource) -> Result<Quantity, ParseError> {
        self.grammar().parse(text, resource)
    }

    /// Writes a value so that [`parse`](Self::parse) reads it back, or gives `None` if the dialect
    /// cannot express it, as the JVM cannot half a byte.
    pub fn print(self, quantity: Quantity, resource: Resource) -> Option<String> {
        self.grammar().print(quantity, resource)
    }

    pub(crate) fn grammar(self) -> Grammar {
        Grammar(match self {
            Self::Kubernetes => &kubernetes::Kubernetes,
            Self::EcsTask => &ecs_task::EcsTask,
            Self::EcsContainer => &ecs_container::EcsContainer,
            Self::Compose => &compose::Compose,
            Self::Jvm => &jvm::Jvm,
            Self::Human => &tables::HUMAN,
            Self::Spark => &tables::SPARK,
            Self::Slurm => &tables::SLURM,
            Self::Go => &tables::GO,
        })
    }
}

impl Default for Grammar {
    fn default() -> Self {
        Dialect::default().grammar()
    }
}
