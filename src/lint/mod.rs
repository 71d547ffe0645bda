//! Where quantities live in each format, the rules for them, and their repairs.

mod baseline;
mod checked;
mod field;
mod file;
mod file_type;
mod fix;
mod formats;
mod found;
mod hcl_text;
mod ignoring;
mod input;
mod knowledge;
mod kustomization;
mod law;
mod linted;
mod locate;
mod module_calls;
mod modules;
mod options;
mod passed_over;
mod places;
mod quoted;
mod read;
mod render;
mod rules;
mod run;
mod signs;
mod surroundings;
mod text;
mod walk;

pub(crate) use baseline::Baseline;
pub(crate) use field::Selector;
pub(crate) use law::assert_fix_is_sound;
pub(crate) use linted::{Linted, PassedOver, Rendering};
pub(crate) use options::Options;
pub(crate) use places::{Declared, Files, Kinds, Reads, Spec};
pub(crate) use quoted::{Quoted, check_quoted};
pub(crate) use rules::{Level, Rule};
pub(crate) use run::lint;

pub(crate) const RENDER_FIRST: &str =
    "use --render, or pipe them in, as in `helm template . | millicore lint -`";
