//! From a finding to a fix: the line at fault, and a patch that has been run.
//!
//! `moves` says what may mend a wrong answer, and `search` tries those on a `version` of the source,
//! within its `leeway`.
//! An `examiner` runs each version under the contract that the scan had come to, and `norms` says
//! of each answer whether it will do. `pruning` leaves what is needed, and `patches` has all that
//! fuzzed, held against the other handlers, and carried over to the files on the disk.

mod examiner;
mod leeway;
mod moves;
mod norms;
mod patches;
mod patient;
mod pruning;
mod search;
mod suspects;
mod unseen;
mod version;

pub(crate) use patches::find_patches;
pub(crate) use suspects::name_suspects;
