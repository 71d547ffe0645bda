//! Checks a local Terraform module with the inputs that a call gives it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::checked::{Checked, Judged};
use super::formats::{self, Scope};
use super::knowledge::Knowledge;
use super::modules::Module;
use crate::document::{Call, Context};
use crate::files;
use crate::lines::Positions;
use crate::printable::printable;

/// How many modules one call may lead through, since they may call each other in a circle.
const MOST_MODULES: usize = 50;
const MOST_DEPTH: usize = 4;

/// Goes through a module and those that it calls.
struct Visit<'a> {
    scope: Scope<'a>,
    known: Knowledge<'a>,
    modules: usize,
    faults: Vec<Fault>,
    is_known: bool,
}

struct Fault {
    judged: Judged,
    path: PathBuf,
    line: usize,
    /// Those of the first module's variables that are written where it is.
    variables: Vec<String>,
}

/// Adds the faults that the module does not have by itself, each at the call. `folder` is the caller's.
pub(super) fn check(
    call: &Call,
    caller: &Context,
    folder: &Path,
    scope: Scope,
    known: Knowledge,
    checked: &mut Checked,
) {
    let Some(module) = source_of(call, folder).map(|it| known.modules.at(&it)) else { return };
    let visit = |caller| {
        let mut visit = Visit { scope, known, modules: 0, faults: Vec::new(), is_known: false };
        visit.module(&module, caller, 0, call.is_counted());
        visit
    };
    let called = visit(Some((call, caller)));
    checked.is_known |= called.is_known;
    if called.faults.is_empty() {
        return;
    }
    let identity = |it: &Fault| {
        (it.path.clone(), it.judged.problem.span.start, it.judged.problem.message.clone())
    };
    let own: HashSet<_> = visit(None).faults.iter().map(identity).collect();
    for Fault { mut judged, path, line, variables } in
        called.faults.into_iter().filter(|it| !own.contains(&identity(it)))
    {
        let problem = &mut judged.problem;
        problem.span =
            variables.iter().find_map(|it| call.span_of(it)).unwrap_or(call.span.clone());
        problem.message = printable(&format!("in module {}, {}", call.name, problem.message));
        problem.why += &printable(&format!(
            " This is at {}:{line}, with the inputs that are given here.",
            files::shown(&path)
        ));
        problem.other_start = None;
        checked.quantities.push(problem.span.start);
        checked.problems.push(judged);
    }
}

/// Terraform takes any other source for one to download.
fn source_of(call: &Call, folder: &Path) -> Option<PathBuf> {
    (call.source.starts_with("./") || call.source.starts_with("../"))
        .then(|| folder.join(&call.source))
}

impl Visit<'_> {
    fn module(
        &mut self,
        module: &Module,
        caller: Option<(&Call, &Context)>,
        depth: usize,
        is_counted: bool,
    ) {
        self.modules += 1;
        let known = self.known;
        for file in module.files().iter().filter(|it| !known.options.excludes(&it.path)) {
            let context = Context { own: module.names(), module: module.names(), caller };
            let Ok(document) = file.parsed.document(&file.text, &context) else { continue };
            let (mut checked, rules) = (Checked::default(), &known.options.rules);
            self.is_known |=
                formats::find_in_called(document.root(), self.scope, is_counted, &mut |found| {
                    checked.judge(found, rules)
                });
            checked.settle(&file.text);

            let mut positions = Positions::new(&file.text);
            for judged in checked.problems {
                let start = file.text.floor_char_boundary(judged.problem.span.start);
                let starts =
                    [start].into_iter().chain(judged.problem.other_start).filter(|_| depth == 0);
                let variables = starts.filter_map(|at| variable_at(&file.text, at)).collect();
                self.faults.push(Fault {
                    judged,
                    path: file.path.clone(),
                    line: positions.of(start).0,
                    variables,
                });
            }
            for call in &file.parsed.calls {
                let has_room = depth + 1 < MOST_DEPTH && self.modules < MOST_MODULES;
                if let Some(folder) = source_of(call, &module.folder).filter(|_| has_room) {
                    self.module(
                        &known.modules.at(&folder),
                        Some((call, &context)),
                        depth + 1,
                        is_counted || call.is_counted(),
                    );
                }
            }
        }
    }
}

fn variable_at(text: &str, at: usize) -> Option<String> {
    let rest = text.get(at..)?.trim_start_matches(['"', '$', '{']).strip_prefix("var.")?;
    rest.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).next().map(String::from)
}
