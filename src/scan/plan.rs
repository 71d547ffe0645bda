//! What a scan is told, and how it makes a target of a candidate.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ignore::gitignore::Gitignore;

use super::candidate::Candidate;
use super::evidence::Evidence;
use super::files::{self, Listed};
use super::find;
use super::word_index::WordIndex;
use crate::adapter::{CallShape, Handler, Language, Options, Place, VariablePath};
use crate::boundary::{self, repository_of};
use crate::contract::{Draft, FedBy, Term};
use crate::dialect::Catalogue;
use crate::error::Result;
use crate::exclusion::is_excluded;
use crate::finding::Flag;
use crate::flow::{Input, Tracer};
use crate::git::Ignoring;
use crate::harness::target::{CONFIGURATION_FILE, Target};
use crate::source::Syntax;
use crate::vocabulary::CLUSTERS;
use crate::worker::Budgets;

#[derive(Clone)]
pub(crate) struct Plan {
    /// The files and folders to search, absolute.
    pub roots: Vec<PathBuf>,
    pub excluded: Gitignore,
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
        self.roots.iter().any(|root| file.starts_with(root)) && !is_excluded(&self.excluded, file)
    }

    /// Callers are looked for in the whole repository, whatever part of it is scanned.
    pub(super) fn start_tracing(&mut self, files: &[Listed], candidates: &[Candidate]) {
        let syntaxes: HashSet<Syntax> = candidates.iter().map(|it| it.file.syntax).collect();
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
        self.tracer = Some(Arc::new(Tracer::new(index)));
    }

    pub(super) fn evidence(&self, candidate: &Candidate, input: &Input) -> Evidence {
        let Some(tracer) = &self.tracer else { return Evidence::default() };
        let has_cluster = CLUSTERS.iter().any(|word| tracer.has_word(word));
        Evidence { sites: tracer.sites(&candidate.function, input), has_cluster }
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
        let does = shape.does.map(Term::Does);
        let mut flags = Vec::new();
        for (key, value) in [("expr", &expr), ("var", &shape.var), ("pick", &shape.pick)] {
            flags.extend(value.is_some().then(|| Flag { key, value: value.clone() }));
        }
        // They read best between `--extract` and `--fed-by`.
        let last = target.flags.len() - 1;
        target.flags.splice(last..last, flags.into_iter().chain(does.iter().map(Flag::from)));

        let mut around = self.configurations.iter();
        let nearest = around.find(|it| candidate.function.file.starts_with(&it.folder));
        Target {
            draft: target.draft.with_all(does),
            dialects: nearest.map(|it| it.dialects.clone()).unwrap_or_default(),
            ..target
        }
    }

    /// The same call and contract, for a candidate of this plan's revision.
    pub(super) fn moved(&self, target: &Target, candidate: &Candidate) -> Target {
        let handler = candidate.handler(target.handler.language, &self.place.directory);
        Target { label: handler.to_string(), handler, place: self.place.clone(), ..target.clone() }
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
            if is_missing && (entry.options.extract || was_scanned) {
                let in_home = files.iter().filter(|file| {
                    file.path.starts_with(&home)
                        && Some(file.syntax) == entry.handler.language.syntax
                });
                let mut found = in_home
                    .filter_map(|file| find::named(&self.place.sources, &entry.handler.name, file));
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
        let is_kept =
            |flag: &&Flag| !["extract", "python", "classpath", "vars"].contains(&flag.key);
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
        && home(entry)
            .is_some_and(|home| home == candidate.home() || home == candidate.function.file)
}

/// The file, the Go package or the chart that an entry names.
fn home(entry: &Target) -> Option<PathBuf> {
    entry.place.resolve(&entry.handler.target).canonicalize().ok()
}
