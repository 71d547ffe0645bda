//! Traces through source that is given here. In each row `f` is the function that is traced.

mod callers;
mod destinations;
mod guards;
mod origins;
mod tracing;
