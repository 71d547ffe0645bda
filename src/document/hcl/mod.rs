//! HCL, read into the same tree as YAML.

mod names;
mod parse;
mod tree;

pub(crate) use tree::read_hcl;
