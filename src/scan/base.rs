//! `--base`: finds what each handler was at a revision, so that only the change is judged.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::candidate::Candidate;
use super::evidence::input_of;
use super::files;
use super::find::{self, Found};
use super::judging;
use super::literals::Literals;
use super::plan::Plan;
use crate::adapter::{Essence, Language, Subject};
use crate::boundary;
use crate::error::{Error, Obstacle, Result};
use crate::files::{is_inert, shown};
use crate::finding::Finding;
use crate::git::{self, Changes, Ignoring};
use crate::harness::base::{Checkout, Extent};
use crate::harness::target::{CONFIGURATION_FILE, Target};
use crate::harness::trial::Trial;
use crate::source::Syntax;

/// The share of its pairs of letters that a function keeps when it is renamed and edited at once.
const LIKENESS_OF_EDITED: f64 = 0.8;

pub(super) struct Base {
    pub name: String,
    changes: Changes,
    /// Left unopened if the names of the changed files show that no handler has changed.
    past: Option<Past>,
}

/// The repository as it was.
pub(super) struct Past {
    pub checkout: Checkout,
    pub plan: Plan,
    candidates: Vec<Candidate>,
    literals: Literals,
}

/// What has become of a candidate since the revision.
pub(super) enum History<'a> {
    Unchanged,
    New,
    Changed(&'a Past, &'a Candidate),
}

impl Base {
    pub fn open(
        base: &git::Base,
        mut changes: Changes,
        today: &Plan,
        candidates: &[Candidate],
    ) -> Result<Self> {
        changes.paths.retain(|path| !is_inert(path));
        let mut own = Self { name: base.name.clone(), changes, past: None };
        let has_new_source =
            own.changes.paths.iter().any(|it| it.is_dir() || Syntax::of_file(it).is_some());
        if has_new_source || candidates.iter().any(|it| own.may_have_changed(it)) {
            own.past = Some(Past::open(base, today)?);
        }
        Ok(own)
    }

    pub fn may_have_changes(&self) -> bool {
        self.past.is_some()
    }

    pub fn has_changed(&self, file: &Path) -> bool {
        !self.changes.known.contains(file) || self.changes.paths.iter().any(|path| path == file)
    }

    /// Leaves only the findings on literals that the revision did not have.
    pub fn drop_old(&self, literals: &mut Literals) {
        let Some(past) = &self.past else { return literals.findings.clear() };
        let file = |it: &Finding| it.location.as_ref().map(|place| place.file.clone());
        for old in &past.literals.findings {
            let today = file(old).and_then(|then| past.checkout.in_tree(Path::new(&then)));
            // One whose file has gone may have moved to any other.
            let today = today.filter(|it| it.exists()).map(|it| shown(&it));
            let is_same =
                |it: &Finding| it.message == old.message && (today.is_none() || file(it) == today);
            if let Some(place) = literals.findings.iter().position(is_same) {
                literals.findings.remove(place);
            }
        }
    }

    pub fn has_deleted_source(&self, today: &Plan) -> bool {
        let is_source = |path: &Path| today.searches(path) && Syntax::of_file(path).is_some();
        self.changes.paths.iter().any(|path| !path.exists() && is_source(path))
    }

    /// Today's functions that were candidates and are not now, as after a bad change.
    pub fn add_former(&self, today: &Plan, candidates: &mut Vec<Candidate>) {
        let Some(past) = &self.past else { return };
        let is_like = |one: &Candidate, other: &Candidate| one.identity() == other.identity();
        for old in past.candidates.iter().filter(|old| old.language().is_some()) {
            let Some(file) = past.checkout.in_tree(&old.function.file) else { continue };
            if candidates
                .iter()
                .any(|it| it.function.file == file && it.identity().1 == old.identity().1)
            {
                continue;
            }
            let found = find::still_in(&today.place.sources, old, &file)
                .or_else(|| self.moved(today, past, old));
            let found = found.filter(|it| today.searches(&it.function.file));
            candidates
                .extend(found.filter(|found| !candidates.iter().any(|it| is_like(it, found))));
        }
    }

    /// A function of its name in a changed file that had none. A common name proves too little.
    fn moved(&self, today: &Plan, past: &Past, old: &Candidate) -> Option<Candidate> {
        let is_of_its_kind = |path: &Path| Syntax::of_file(path) == Some(old.file.syntax);
        let paths = self.changes.paths.iter();
        let paths =
            paths.filter(|it| today.searches(it) && is_of_its_kind(it) && !past.has(old, it));
        paths.filter_map(|path| find::defined_in(&today.place.sources, old, path)).find(|found| {
            old.naming.has_resource || strsim::sorensen_dice(&old.wording(), &found.wording()) > 0.6
        })
    }

    pub fn history(&self, today: &Plan, candidate: &Candidate) -> History<'_> {
        let Some(past) = self.past.as_ref().filter(|_| self.may_have_changed(candidate)) else {
            return History::Unchanged;
        };
        let no_longer_loads = |old| {
            self.changes.paths.contains(&candidate.function.file)
                && is_refused(today, candidate)
                && !is_refused(&past.plan, old)
        };
        match past.former(candidate) {
            None => History::New,
            Some(old) if past.is_same(today, old, candidate) && !no_longer_loads(old) => {
                History::Unchanged
            }
            Some(old) => History::Changed(past, old),
        }
    }

    /// By the names of the changed files alone.
    fn may_have_changed(&self, candidate: &Candidate) -> bool {
        let file = &candidate.function.file;
        let bears_on_it = |path: &Path| {
            path == file
                || path.is_dir()
                || path.ends_with(CONFIGURATION_FILE)
                || candidate.language().is_some_and(|language| language.may_read(path))
        };
        !self.changes.known.contains(file)
            || self.changes.paths.iter().any(|path| bears_on_it(path))
    }
}

impl Past {
    fn open(base: &git::Base, today: &Plan) -> Result<Self> {
        let checkout = Checkout::new(base, Extent::ForReading)?;
        boundary::admit(checkout.top().to_owned());
        // All of it is searched, since a handler may have moved into the folders that were named.
        let mut roots = vec![checkout.top().to_owned()];
        let named = today.roots.iter().filter_map(|root| checkout.in_copy(root));
        roots.extend(named.filter(|root| root.exists() && root != checkout.top()));
        let mut plan = Plan {
            roots,
            place: checkout.old_place(&today.place)?,
            excluded: Vec::new(),
            ignoring: Ignoring::Nothing,
            tracer: None,
            ..today.clone()
        };
        let files = files::collect(&plan.roots, &plan.excluded, plan.ignoring).files;
        let Found { candidates, literals, .. } = find::in_files(&plan.place.sources, &files);
        // The change may be the one that repairs such a file.
        let readable = |file: PathBuf| (plan.read_configuration)(&file).ok();
        plan.configurations =
            plan.configuration_files(&candidates).into_iter().filter_map(readable).collect();
        plan.start_tracing(&files, &candidates);
        let mut candidates = plan.sift_slices(candidates);
        plan.add_configured(&files, &mut candidates);
        plan.start_tracing(&files, &candidates);
        Ok(Self { checkout, plan, candidates, literals })
    }

    /// Whether the revision had a function of that name in a file of the working tree.
    fn has(&self, old: &Candidate, file: &Path) -> bool {
        self.checkout
            .in_copy(file)
            .is_some_and(|file| find::defined_in(&self.plan.place.sources, old, &file).is_some())
    }

    /// The same function at the revision. If it has moved or was renamed, that one is gone today.
    fn former(&self, candidate: &Candidate) -> Option<&Candidate> {
        let Candidate { function, .. } = candidate;
        let file_today = |old: &Candidate| self.checkout.in_tree(&old.function.file);
        let is_in_place = |old: &&Candidate| file_today(old).as_ref() == Some(&function.file);
        let has_name = |old: &&Candidate| old.identity().1 == candidate.identity().1;
        // A slice that ends in an expression has a new name once that is edited.
        let is_edited_slice = |old: &&Candidate| {
            let ends = old.ends().zip(candidate.ends());
            old.function.name == function.name
                && ends.is_some_and(|(then, now)| {
                    // A call that has become the input may give only a part of the old one.
                    let is_alike = then.from.contains('(') == now.from.contains('(');
                    then.from == now.from || (then.to == now.to && is_alike)
                })
        };
        let is_gone = |old: &&Candidate| {
            file_today(old)
                .is_none_or(|file| find::still_in(&self.plan.place.sources, old, &file).is_none())
        };
        let likeness = |old: &Candidate| {
            let renamed = old.wording().replace(&old.function.own_name, &function.own_name);
            strsim::sorensen_dice(&renamed, &candidate.wording())
        };
        let is_renamed = |old: &&Candidate| {
            likeness(old) >= if is_in_place(old) { LIKENESS_OF_EDITED } else { 1.0 }
        };
        let is_of_its_kind = |old: &&Candidate| {
            old.file.syntax == candidate.file.syntax
                && old.slice.is_some() == candidate.slice.is_some()
        };
        let all = || self.candidates.iter().filter(is_of_its_kind);
        let likest = |a: &&Candidate, b: &&Candidate| likeness(a).total_cmp(&likeness(b));
        all()
            .filter(has_name)
            .find(is_in_place)
            .or_else(|| all().filter(has_name).find(is_gone))
            .or_else(|| all().filter(is_edited_slice).filter(is_in_place).find(is_gone))
            .or_else(|| all().filter(is_renamed).filter(is_gone).max_by(likest))
    }

    /// Whether nothing that decides its verdict has changed. What cannot be lifted may have.
    fn is_same(&self, today: &Plan, old: &Candidate, new: &Candidate) -> bool {
        if old.wording() != new.wording() || old.silences() != new.silences() {
            return false;
        }
        let Some(language) = judging::runnable(new) else { return true };
        let then = self.plan.configured(old, language);
        let now = today.configured(new, language);
        let call = |it: &Target| (it.options.clone(), it.flags.clone());
        // A file of variables is no part of the essence.
        let is_configured_alike = then.iter().map(call).eq(now.iter().map(call))
            && now.iter().all(|it| it.options.vars.is_none());
        let before = || essence(&self.plan, self.checkout.top(), old, language, &then);
        let after = || essence(today, self.checkout.tree(), new, language, &now);
        is_configured_alike
            && evidence_gists(&self.plan, old, language) == evidence_gists(today, new, language)
            && after().is_ok_and(|after| before().is_ok_and(|before| before == after))
    }
}

/// Some runtimes check the syntax of the whole file, and more strictly than the grammars do.
/// Where they are not installed, the grammar's word stands.
fn is_refused(plan: &Plan, candidate: &Candidate) -> bool {
    judging::runnable(candidate).filter(|language| language.checks_whole_file).is_some_and(
        |language| {
            let started = Trial::start(&judging::likeliest_target(plan, candidate, language));
            matches!(started, Err(Error::Obstructed(_, Obstacle::DoesNotLoad(_))))
        },
    )
}

/// What the callers show, for each input that a likely call has.
fn evidence_gists(
    plan: &Plan,
    candidate: &Candidate,
    language: &Language,
) -> Vec<BTreeSet<String>> {
    let shapes = plan.shapes(candidate, language).concat();
    let mut inputs = Vec::from_iter(shapes.iter().map(input_of));
    inputs.dedup();
    inputs.iter().map(|input| plan.evidence(candidate, input).gist()).collect()
}

fn essence(
    plan: &Plan,
    top: &Path,
    candidate: &Candidate,
    language: &'static Language,
    configured: &[Target],
) -> Result<Essence> {
    let shapes = plan.shapes(candidate, language).concat();
    let likely = shapes.iter().map(|shape| language.print(&candidate.function, &shape.call));
    let calls = likely.chain(configured.iter().map(|target| target.options.expr.clone()));
    let expressions = &calls.flatten().collect::<Vec<_>>();
    let subject =
        Subject { syntax: candidate.file.syntax, function: &candidate.function, expressions, top };
    candidate.handler(language, &plan.place.directory).essence(
        &plan.place,
        &subject,
        candidate.ends(),
    )
}
