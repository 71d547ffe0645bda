//! The core, through its public interface.

mod answers;
mod api;
#[path = "../../fuzz/laws/mod.rs"]
mod laws;
mod replay;
#[path = "../support/repository.rs"]
mod repository;
mod tables;
