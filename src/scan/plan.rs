//! What a scan is told, and how it makes a target of a candidate.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ignore::gitignore::Gitignore;
use rayon::prelude::*;

use super::candidate::Candidate;
use super::evidence::Evidence;
use super::files::{self, Listed};
use super::find;
use super::slices;
use super::word_index::WordIndex;
use crate::adapter::{CallShape, Handler, Language, Options, Place, VariablePath};
use crate::boundary::{self, repository_of};
use crate::contract::{Does, Draft, FedBy, Term};
use crate::dialect::Catalogue;
use crate::error::Result;
use crate::exclusion::is_excluded;
use crate::finding::Flag;
use crate::flow::{Input, Tracer};
use crate::git::Ignoring;
use crate::harness::target::{CONFIGURATION_FILE, Target};
use crate::source::Syntax;
use crate::vocabulary::{CLUSTERS, WHOLE_CORES};
use crate::words::Words;
use crate::worker::Budgets;

#[derive(Clone)]
pub(crate) struct Plan {
    /// The files and folders to search, absolute.
    pub roots: Vec<PathBuf>,
    pub excluded: Vec<Gitignore>,
    pub ignoring: Ignoring,
    /// Where the spellings' paths start.
    pub place: Place,
    /// Whether a handler that is not run fails the scan.
    pub is_strict: bool,
    pub read_configuration: fn(&Path) -> Result<Configuration>,
    /// Those that bear on the candidates, once these are known. An inner one comes first.
    pub configurations: Vec<Configuration>,
    /// `None` until the candidates are known.
    pub tracer: Option<Arc<Tracer>>,
    /// The languages whose files it has.
    pub traced: HashSet<Syntax>,
    /// For each language that has been in question, whether its runtime works.
    pub controls: Arc<Mutex<BTreeMap<&'static str, Result<()>>>>,
}

/// A `millicore.toml`.
#[derive(Clone)]
pub(crate) struct Configuration {
    pub folder: PathBuf,
    pub dialects: Catalogue,
    /// Each with its keys as its flags.
    pub handlers: Vec<Target>,
}

impl Plan {
    pub(super) fn searches(&self, file: &Path) -> bool {
        self.roots.iter().any(|root| file.starts_with(root))
            && !self.excluded.iter().any(|globs| is_excluded(globs, file))
    }

    /// Callers are looked for in the whole repository, whatever part of it is scanned.
    pub(super) fn start_tracing(&mut self, files: &[Listed], candidates: &[Candidate]) {
        let syntaxes: HashSet<Syntax> = candidates.iter().map(|it| it.file.syntax).collect();
        if self.tracer.is_some() && syntaxes.is_subset(&self.traced) {
            return;
        }
        let tops = self.roots.iter().map(|root| boundary::top_for(root, &self.place.directory));
        let unlisted = BTreeSet::from_iter(tops.filter(|top| !self.roots.contains(top)));
        let mut all = files.to_vec();
        if !syntaxes.is_empty() {
            all.extend(
                files::collect(&Vec::from_iter(unlisted), &self.excluded, self.ignoring).files,
            );
        }
        all.retain(|file| file.syntax.callable().is_some_and(|it| syntaxes.contains(&it)));
        all.sort_by(|a, b| a.path.cmp(&b.path));
        all.dedup_by(|later, kept| later.path == kept.path);
        let index = WordIndex::new(all, &self.place.sources, &self.place.directory);
        (self.tracer, self.traced) = (Some(Arc::new(Tracer::new(index))), syntaxes);
    }

    pub(super) fn evidence(&self, candidate: &Candidate, input: &Input) -> Evidence {
        let Some(tracer) = &self.tracer else { return Evidence::default() };
        let has_cluster = CLUSTERS.iter().any(|word| tracer.has_word(word));
        let Some(proposal) = &candidate.slice else {
            return Evidence {
                sites: tracer.sites(&candidate.function, input),
                has_cluster,
                usage: None,
            };
        };
        let cut = proposal.cut.as_ref().ok();
        let mut site = tracer.site_of_slice(
            &candidate.function.file,
            &proposal.input,
            cut.map(|it| &it.answer),
        );
        for destination in site.iter_mut().flat_map(|site| &mut site.destinations) {
            if cut.is_some_and(|cut| cut.has_suffix) {
                destination.suffix.clear();
            }
        }
        let counts = WHOLE_CORES
            .has_word_of(&Words::of(&format!("{} {}", proposal.definition, proposal.slice.to)));
        let usage = cut.map(|cut| cut.usage).filter(|_| !counts);
        Evidence { sites: Vec::from_iter(site), has_cluster, usage }
    }

    /// Leaves out the slices of which nothing shows that they have to do with a quantity.
    pub(super) fn sift_slices(&self, candidates: Vec<Candidate>) -> Vec<Candidate> {
        let is_shown =
            |it: &Candidate| slices::showing(it, &self.evidence_for_any_input(it)).is_some();
        candidates.into_par_iter().filter(|it| it.slice.is_none() || is_shown(it)).collect()
    }

    /// A list for each way in which a candidate is used, the likeliest call first.
    pub(super) fn shapes(&self, candidate: &Candidate, language: &Language) -> Vec<Vec<CallShape>> {
        if let Some(proposal) = &candidate.slice {
            return vec![vec![slices::shape(proposal, &self.evidence_for_any_input(candidate))]];
        }
        let calls = || self.tracer.as_ref().map(|it| it.arguments(&candidate.function));
        let mut lists =
            language.shapes(&candidate.file, &candidate.function, || calls().unwrap_or_default());
        // Two sizes that the API server has written differ only if their amounts do.
        let is_from_platform = |parameter| {
            self.evidence(candidate, &Input { parameter, fields: Vec::new() })
                .is_fed_only_by_platform()
        };
        let of_library = |shape: &&mut CallShape| {
            shape.does.is_some_and(Does::takes_pair) && !shape.terms.is_empty()
        };
        for shape in lists.iter_mut().flatten().filter(of_library) {
            shape.terms.extend(
                [0, 1].into_iter().all(is_from_platform).then_some(Term::FedBy(FedBy::Platform)),
            );
        }
        lists
    }

    /// For a candidate whose call is not known: that of the first parameter which gets a quantity.
    pub(super) fn evidence_for_any_input(&self, candidate: &Candidate) -> Evidence {
        let of = |parameter| self.evidence(candidate, &Input { parameter, fields: Vec::new() });
        let mut all = (0..candidate.function.required_parameters().max(1)).map(of);
        let first = all.next().unwrap_or_default();
        if first.shows_quantity() {
            first
        } else {
            all.find(Evidence::shows_quantity).unwrap_or(first)
        }
    }

    /// The files above each candidate and above the working directory, an inner one first.
    pub(super) fn configuration_files(&self, candidates: &[Candidate]) -> Vec<PathBuf> {
        let homes = candidates.iter().filter_map(|candidate| candidate.function.file.parent());
        let mut folders = BTreeSet::new();
        for home in homes.chain([self.place.directory.as_path()]) {
            let top = repository_of(home).unwrap_or(Path::new("/"));
            folders.extend(home.ancestors().take_while(|folder| folder.starts_with(top)));
        }
        let files = folders.into_iter().rev().map(|folder| folder.join(CONFIGURATION_FILE));
        // A link that leads out is kept, so that reading it says why it is not followed.
        files
            .filter(|file| boundary::has_file(file) || (file.is_symlink() && file.is_file()))
            .collect()
    }

    /// A plain call, lifted and confined.
    pub(super) fn plain_target(&self, handler: Handler) -> Target {
        let language = handler.language;
        let fed_by = Term::FedBy(FedBy::People);
        let extract = language.can_lift();
        let mut flags = Vec::from_iter(extract.then_some(Flag { key: "extract", value: None }));
        flags.push(Flag::from(&fed_by));
        Target {
            label: handler.to_string(),
            handler,
            options: Options { extract, ..Options::default() },
            place: self.place.clone(),
            draft: Draft { habits: language.habits, ..Draft::default() }.with(fed_by),
            dialects: Catalogue::default(),
            budgets: Budgets::default(),
            flags,
            records: None,
        }
    }

    pub(super) fn target(
        &self,
        candidate: &Candidate,
        language: &'static Language,
        shape: &CallShape,
    ) -> Target {
        let mut target = self.plain_target(candidate.handler(language, &self.place.directory));
        let expr = (!shape.call.is_plain())
            .then(|| language.print(&candidate.function, &shape.call))
            .flatten();
        target.options.expr = expr.clone();
        target.options.var = shape.var.as_deref().map(VariablePath::parse);
        target.options.pick = shape.pick.clone();
        (target.options.from, target.options.to) =
            candidate.ends().map(|it| (it.from.clone(), it.to.clone())).unzip();
        let terms =
            Vec::from_iter(shape.does.map(Term::Does).into_iter().chain(shape.terms.clone()));
        let Options { from, to, .. } = &target.options;
        let mut flags = Vec::new();
        for (key, value) in [
            ("from", from),
            ("to", to),
            ("expr", &expr),
            ("var", &shape.var),
            ("pick", &shape.pick),
        ] {
            flags.extend(value.is_some().then(|| Flag { key, value: value.clone() }));
        }
        // They read best between `--extract` and `--fed-by`.
        let last = target.flags.len() - 1;
        let end =
            if terms.iter().any(|term| matches!(term, Term::FedBy(_))) { last + 1 } else { last };
        target.flags.splice(last..end, flags.into_iter().chain(terms.iter().map(Flag::from)));

        let mut around = self.configurations.iter();
        let nearest = around.find(|it| candidate.function.file.starts_with(&it.folder));
        Target {
            draft: target.draft.with_all(terms),
            dialects: nearest.map(|it| it.dialects.clone()).unwrap_or_default(),
            ..target
        }
    }

    /// The same call and contract, for a candidate of this plan's revision.
    pub(super) fn moved(&self, target: &Target, candidate: &Candidate) -> Target {
        let handler = candidate.handler(target.handler.language, &self.place.directory);
        let mut moved = Target {
            label: handler.to_string(),
            handler,
            place: self.place.clone(),
            ..target.clone()
        };
        // An expression that a slice ends in may have been rewritten.
        if let Some(ends) = candidate.ends() {
            (moved.options.from, moved.options.to) =
                (Some(ends.from.clone()), Some(ends.to.clone()));
            for flag in &mut moved.flags {
                match flag.key {
                    "from" => flag.value = Some(ends.from.clone()),
                    "to" => flag.value = Some(ends.to.clone()),
                    _ => {}
                }
            }
        }
        moved
    }

    /// A candidate as the nearest `millicore.toml` that has it does, once for each entry.
    pub(super) fn configured(
        &self,
        candidate: &Candidate,
        language: &'static Language,
    ) -> Vec<Target> {
        let is_it = |entry: &&Target| entry.handler.language == language && names(entry, candidate);
        let nearest = self.configurations.iter().find(|it| it.handlers.iter().any(|it| is_it(&it)));
        let entries = nearest.into_iter().flat_map(|it| &it.handlers).filter(is_it);
        entries.map(|entry| self.as_configured(entry, candidate)).collect()
    }

    /// Adds the handlers that an entry says can be lifted, and that have lost their signs.
    pub(super) fn add_configured(&self, files: &[Listed], candidates: &mut Vec<Candidate>) {
        for entry in self.configurations.iter().flat_map(|it| &it.handlers) {
            let was_scanned = entry.records.as_ref().is_some_and(|it| it.leniency.is_granted);
            let is_missing = !candidates.iter().any(|candidate| names(entry, candidate));
            let Some(home) = home(entry) else { continue };
            if is_missing && (entry.options.extract || entry.options.from.is_some() || was_scanned)
            {
                let in_home = files.iter().filter(|file| {
                    file.path.starts_with(&home)
                        && Some(file.syntax) == entry.handler.language.syntax
                });
                let mut found = in_home.filter_map(|file| {
                    find::named(
                        &self.place.sources,
                        &entry.handler.name,
                        entry.options.slice().as_ref(),
                        file,
                    )
                });
                candidates.extend(found.find(|candidate| names(entry, candidate)));
            }
        }
    }

    /// It keeps its call and its contract, and no key can free it or name another program to run.
    fn as_configured(&self, entry: &Target, candidate: &Candidate) -> Target {
        let mut target = self.target(candidate, entry.handler.language, &CallShape::default());
        let states_source = entry.flags.iter().any(|flag| flag.key == "fed-by");
        let fed_by = if states_source { entry.draft.fed_by } else { target.draft.fed_by };
        let vars = entry.options.vars.as_ref().map(|file| entry.place.resolve(file));

        target.flags.retain(|flag| flag.key != "fed-by" || !states_source);
        let is_kept = |flag: &&Flag| {
            !["extract", "from", "to", "python", "classpath", "vars"].contains(&flag.key)
        };
        target.flags.extend(entry.flags.iter().filter(is_kept).cloned());
        target.flags.extend(
            vars.iter()
                .map(|file| Flag { key: "vars", value: Some(file.to_string_lossy().into_owned()) }),
        );
        let extract = target.options.extract;
        let classpath = Vec::new();
        Target {
            options: Options { extract, python: None, classpath, vars, ..entry.options.clone() },
            draft: Draft { fed_by, ..entry.draft.clone() },
            dialects: entry.dialects.clone(),
            budgets: entry.budgets,
            records: entry.records.clone(),
            ..target
        }
    }
}

fn names(entry: &Target, candidate: &Candidate) -> bool {
    entry.handler.name == candidate.name()
        && entry.options.slice().as_ref() == candidate.ends()
        && home(entry)
            .is_some_and(|home| home == candidate.home() || home == candidate.function.file)
}

/// The file, the Go package or the chart that an entry names.
fn home(entry: &Target) -> Option<PathBuf> {
    entry.place.resolve(&entry.handler.target).canonicalize().ok()
}
