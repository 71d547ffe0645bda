//! Typed results in, and one thin renderer for each format.

mod bench_words;
mod bencher;
mod change_table;
mod coverage_words;
pub(crate) mod diff;
pub(crate) mod explain;
mod folding;
mod format;
mod github;
mod grid_table;
mod html;
mod json;
mod junit;
mod lint_words;
mod markdown;
mod not_run_words;
mod patch_words;
mod replay;
mod results;
mod sarif;
mod scan_markdown;
mod scan_text;
mod scan_words;
mod section;
mod table;
mod text;
mod words;

pub(crate) use format::Format;
pub(crate) use not_run_words::not_fuzzed;
pub(crate) use results::{CommandName, Examined, Results};
