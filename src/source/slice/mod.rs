//! Cuts a slice out of a larger definition, as a function that can be lifted like any other.
//!
//! `proposing` finds where a text becomes a number. From that input, `spread` follows it through
//! the `variables` to a `landing`. `keeping` picks the statements between, `leftovers` makes sure
//! that they are the whole of the work, and `printing` writes them out. `writing` and `patterns`
//! have the two slices that read no quantity, and `template` has Helm's.

mod actions;
mod cut;
mod cutting;
mod definition;
mod factors;
mod frames;
mod growing;
mod keeping;
mod landing;
mod leftovers;
mod nodes;
mod patterns;
mod printing;
mod proposing;
mod spread;
mod subject;
mod template;
#[cfg(test)]
mod tests;
mod typing;
mod variables;
mod writing;

pub(crate) use cut::{Cut, Proposal, Purpose, Slice, Usage};

use super::file::SourceFile;
use super::syntax::Syntax;

/// The places of a file that may be slices worth running.
pub(crate) fn proposals(file: &SourceFile) -> Vec<Proposal> {
    match file.syntax {
        Syntax::Foreign(_) => Vec::new(),
        Syntax::Helm => template::proposals(file),
        _ => proposing::all(file),
    }
}

/// `None` if nothing in the definition joins its two ends. The error ends "it cannot be cut out, since".
pub(crate) fn cut(
    file: &SourceFile,
    definition: &str,
    slice: &Slice,
) -> Option<Result<Cut, String>> {
    match file.syntax {
        Syntax::Foreign(_) => None,
        Syntax::Helm => template::cut(file, definition, slice),
        _ => cutting::spelt(file, definition, slice),
    }
}
