//! What a handler's branches usually turn on: the form of the number, and the suffix.

use crate::corpus::{Form, Value};
use crate::quantity::Numeral;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spelling {
    pub form: Form,
    pub suffix: String,
}

impl Spelling {
    pub fn of(input: &Value) -> Self {
        let numeral = Numeral::scan(&input.text);
        Self { form: Form::of(&numeral), suffix: numeral.suffix.to_owned() }
    }
}
