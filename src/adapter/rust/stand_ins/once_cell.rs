//! Stands in for once_cell, most of which the standard library now has under other names.

pub mod sync {
    pub use std::sync::{LazyLock as Lazy, OnceLock as OnceCell};
}

pub mod unsync {
    pub use std::cell::{LazyCell as Lazy, OnceCell};
}
