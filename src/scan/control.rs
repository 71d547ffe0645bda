//! Tells the machine's fault from the code's.
//!
//! A broken runtime says much the same as broken code. So once a handler fails to build or load, a
//! control of millicore's own is started, which can fail only if the machine does.

use std::sync::PoisonError;

use super::not_run::NotRun;
use super::plan::Plan;
use crate::adapter::{Handler, Language, Place};
use crate::error::{Error, Obstacle, Result};
use crate::harness::target::Target;
use crate::harness::trial::Trial;
use crate::{boundary, files};

/// Only an interruption stays an error.
pub(super) fn reason_for(error: Error, language: &'static Language, plan: &Plan) -> Result<NotRun> {
    let obstacle = match error {
        Error::Interrupted => return Err(error),
        Error::Message(what) => return Ok(NotRun::Machine(what)),
        Error::Missing(_) => return Ok(NotRun::NotFound),
        Error::Obstructed(_, obstacle) => obstacle,
    };
    if !matches!(obstacle, Obstacle::DoesNotBuild(_) | Obstacle::DoesNotLoad(_)) {
        return Ok(NotRun::Obstacle(obstacle));
    }
    match check_runtime(language, plan) {
        Ok(()) => Ok(NotRun::Obstacle(obstacle)),
        Err(Error::Interrupted) => Err(Error::Interrupted),
        Err(error) => Ok(NotRun::Machine(format!(
            "the runtime for {} does not work, even on a handler of millicore's own; repair it. {error}",
            language.name
        ))),
    }
}

fn check_runtime(language: &'static Language, plan: &Plan) -> Result<()> {
    // Lifting may take up other work of the pool's, so the lock is not held meanwhile.
    let known = || plan.controls.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(result) = known().get(language.name) {
        return result.clone();
    }
    let result = start_control(language, plan);
    known().entry(language.name).or_insert(result).clone()
}

fn start_control(language: &'static Language, plan: &Plan) -> Result<()> {
    let Some(control) = language.control else { return Ok(()) };
    let folder = files::scratch_folder()?;
    boundary::admit(folder.path().to_owned());
    for (name, text) in control.files {
        files::write_scratch(&folder.path().join(name), text)?;
    }
    let sandbox = plan.place.sandbox.clone();
    let place = Place { sandbox, uses_cache: false, ..Place::at(folder.path()) };
    let target = Target { place, ..plan.plain_target(Handler::parse(control.spelling)?) };
    Trial::start(&target).map(drop)
}
