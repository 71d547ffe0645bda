//! What a quantity measures.

use crate::named::named_enum;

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
