//! What a rule is.

use crate::finding::RuleText;
use crate::lint::field::Problem;
use crate::lint::found::Found;

pub(crate) struct Rule {
    pub name: &'static str,
    pub text: RuleText,
    pub(in crate::lint) check: fn(&Found) -> Vec<Problem>,
}
