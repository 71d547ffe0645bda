//! Why a handler was not run, and whether that is the machine's fault or the code's.

use crate::error::Obstacle;

#[derive(Clone, Debug)]
pub(crate) enum NotRun {
    /// With what failed. No scan passes with this one, and all the others are the code's.
    Machine(String),
    Obstacle(Obstacle),
    /// A comment says to leave it alone.
    Silenced,
    /// It is in this language, which has no adapter.
    Foreign(&'static str),
    /// It is in this language, which runs only once its project is built.
    Unbuilt(&'static str),
    TakesNoPlainInput,
    NoCallFits,
    AlwaysHangs,
    /// Its name is in its file, and no definition of it can be found.
    NotFound,
}

impl NotRun {
    pub fn is_of_machine(&self) -> bool {
        matches!(self, Self::Machine(_))
    }
}
