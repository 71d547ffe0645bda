//! Exact CPU and memory quantities, and a harness for the code that handles them.
//!
//! [`Quantity`] reads and writes the Kubernetes spelling, exactly, without allocating and in time
//! linear in the text. [`Dialect`] adds the spellings of ECS, Docker Compose and the JVM.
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

mod named;

mod quantity;

mod dialect;

pub use dialect::{Dialect, Resource};
pub use quantity::{ConversionError, ErrorKind, Format, ParseError, Quantity, Rounding, Unit};
