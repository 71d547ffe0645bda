//! HCL and Terraform's JSON, read into the same tree as YAML.

mod file;
mod json;
mod names;
mod parse;
mod tree;

pub(crate) use file::HclFile;
pub(crate) use names::{Call, Context, Names};
