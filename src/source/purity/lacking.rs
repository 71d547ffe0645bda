//! Finds what leads to a package that is absent, so that a compiled language can do without it.
//!
//! A statement inside a branch that leads to one is lifted as a halt. So it stops the run only if
//! an input takes that branch, as it would in Python.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::source::outline::{Key, Outline, Part};
use crate::source::program::Program;
use crate::source::reach::Reach;

/// Each key that leads to an absent package on every way through the code, with that package.
pub(in crate::source) struct Lacking(HashMap<Key, String>);

/// What a lifter does with a statement inside a branch.
#[derive(Clone, Copy)]
pub(in crate::source) enum Branches<'a> {
    Kept,
    /// Passed over, to learn what the rest needs.
    Skipped,
    HaltingOn(&'a Lacking),
}

type Read<'a> = &'a dyn Fn(&Path, Branches) -> Result<Vec<Outline>>;

pub(in crate::source) fn reach_with_halts(
    start: &Path,
    is_absent: impl Fn(&str) -> bool,
    read: Read,
) -> Result<Reach> {
    let mut scopes = Vec::<PathBuf>::new();
    let whole = Reach::from(start, &mut |scope| {
        scopes.push(scope.to_owned());
        read(scope, Branches::Kept)
    })?;
    // The caller reports an objection.
    let Ok(program) = whole.program() else { return Ok(whole) };
    let absent = program.packages().filter(|package| is_absent(package));
    let mut lacking = Lacking(absent.map(|it| (Key::Package(it.clone()), it.clone())).collect());
    if lacking.0.is_empty() {
        return Ok(whole);
    }
    let mut parts = Vec::new();
    for scope in &scopes {
        for Outline { file, parts: own, .. } in read(scope, Branches::Skipped)? {
            parts.extend(own.into_iter().filter(|part| is_kept(part, &file.path, &program)));
        }
    }
    lacking.spread_through(parts);
    Reach::from(start, &mut |scope| read(scope, Branches::HaltingOn(&lacking)))
}

impl Lacking {
    pub fn package_behind(&self, needs: &[Key]) -> Option<&str> {
        needs.iter().find_map(|key| self.0.get(key)).map(String::as_str)
    }

    fn spread_through(&mut self, mut parts: Vec<Part>) {
        let mut count = usize::MAX;
        while parts.len() < count {
            count = parts.len();
            parts.retain(|part| {
                let Some(package) = self.package_behind(&part.needs).map(str::to_owned) else {
                    return true;
                };
                for key in &part.provides {
                    self.0.entry(key.clone()).or_insert_with(|| package.clone());
                }
                false
            });
        }
    }
}

/// It goes by the last byte, since the first may be that of an annotation, which is always left out.
fn is_kept(part: &Part, file: &Path, program: &Program) -> bool {
    let end = part.span.end;
    part.span.is_empty() || part.only_with.is_empty() || program.keeps(file, &(end - 1..end))
}
