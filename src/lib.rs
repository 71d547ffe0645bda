//! Exact CPU and memory quantities, and a harness for the code that handles them.
//!
//! [`Quantity`] reads and writes the Kubernetes spelling, exactly, without allocating and in time
//! linear in the text. [`Dialect`] adds the spellings of ECS, Docker Compose, the JVM and others.
//!
//! ```
//! use millicore::{Quantity, Rounding, Unit};
//!
//! let cpu: Quantity = "1.5".parse()?;
//! assert_eq!(cpu.to_string(), "1500m");
//! assert_eq!(cpu.to_i64(Unit::Milli, Rounding::Exact)?, 1500);
//! assert!("1e999999999".parse::<Quantity>().is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | none | the core, which depends on `rust_decimal` alone |
//! | `serde` | `Serialize` and `Deserialize` for [`Quantity`] |
//! | `check` | the `check` module, which judges a Rust handler in a test or a fuzz target |
//! | `cli` (default) | the `millicore` command, for Linux and macOS |

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "the command is the only user of some internals")
)]

#[cfg(all(feature = "cli", not(unix)))]
compile_error!(
    "the command needs Linux or macOS; the library builds with `default-features = false`"
);

// Each module imports only from those above it. `tests/cli/layout.rs` holds them to that.
mod named;

#[cfg(feature = "check")]
mod printable;
#[cfg(feature = "check")]
mod words;

#[cfg(feature = "check")]
mod vocabulary;

mod quantity;

mod dialect;

#[cfg(feature = "check")]
mod corpus;

#[cfg(feature = "check")]
mod contract;

#[cfg(feature = "cli")]
mod error;

#[cfg(feature = "cli")]
mod boundary;

#[cfg(feature = "cli")]
mod files;

#[cfg(feature = "cli")]
mod exclusion;

#[cfg(feature = "cli")]
mod pattern;

#[cfg(feature = "cli")]
mod edit;
#[cfg(feature = "cli")]
mod lines;
#[cfg(feature = "cli")]
mod silence;

#[cfg(feature = "cli")]
mod patch;

#[cfg(feature = "cli")]
mod worker;

#[cfg(feature = "cli")]
mod git;

#[cfg(feature = "cli")]
mod chart;

#[cfg(feature = "cli")]
mod source;

#[cfg(feature = "cli")]
mod flow;

#[cfg(feature = "cli")]
mod adapter;

#[cfg(feature = "check")]
mod finding;

#[cfg(feature = "check")]
mod harness;

#[cfg(feature = "cli")]
mod document;

#[cfg(feature = "cli")]
mod lint;

#[cfg(feature = "cli")]
mod scan;

#[cfg(feature = "cli")]
mod repair;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod laws;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command;
pub use dialect::{Dialect, Resource};
pub use quantity::{ConversionError, ErrorKind, Format, ParseError, Quantity, Rounding, Unit};

/// Holds a Rust handler to a contract, in a `#[test]` or a fuzz target.
///
/// ```
/// use millicore::check::{Contract, Returns, Round};
/// use millicore::{Quantity, Rounding, Unit};
///
/// fn millicores(text: &str) -> Option<i64> {
///     text.parse::<Quantity>().ok()?.to_i64(Unit::Milli, Rounding::Ceil).ok()
/// }
///
/// Contract::returning(Returns::Millicores).round(Round::Ceil).check(millicores).assert_passed();
/// ```
///
/// The handler runs in your process, so there are no budgets. A hang hangs the test, and a stack
/// overflow, an abort or a huge allocation ends it. Use a runner with a timeout, libFuzzer's
/// `-timeout`, or the command's `rust:` adapter to have such an input stopped and reported.
#[cfg(feature = "check")]
pub mod check {
    pub use crate::contract::{Does, FedBy, Returns, Round};
    pub use crate::finding::Finding;
    pub use crate::harness::in_process::{Answer, Contract, Input, Report};
}

#[cfg(all(doctest, feature = "check"))]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;
