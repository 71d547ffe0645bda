//! What a scan is told, and how it makes a target of a candidate.

use std::path::PathBuf;

use ignore::gitignore::Gitignore;

use super::candidate::Candidate;
use super::shape::Shape;
use crate::adapter::{Language, Options, Place, VariablePath};
use crate::contract::{Draft, FedBy, Term};
use crate::dialect::Catalogue;
use crate::finding::Flag;
use crate::harness::target::Target;
use crate::worker::Budgets;

#[derive(Clone)]
pub(crate) struct Plan {
    /// The files and folders to search, absolute.
    pub roots: Vec<PathBuf>,
    pub excluded: Gitignore,
    /// Where the spellings' paths start.
    pub place: Place,
    pub dialects: Catalogue,
    /// The handlers of `millicore.toml`, each with its keys as its flags.
    pub configured: Vec<Target>,
}

impl Plan {
    pub(super) fn target(
        &self,
        candidate: &Candidate,
        language: &'static Language,
        shape: &Shape,
    ) -> Target {
        let handler = candidate.handler(language, &self.place.directory);
        let extract = language.syntax.is_some();
        let options = Options {
            extract,
            expr: shape.expr.clone(),
            var: shape.var.as_deref().map(VariablePath::parse),
            pick: shape.pick.clone(),
            ..Options::default()
        };
        let terms = Vec::from_iter(
            shape.does.map(Term::Does).into_iter().chain([Term::FedBy(FedBy::People)]),
        );

        let mut flags = Vec::from_iter(extract.then_some(Flag { key: "extract", value: None }));
        for (key, value) in [("expr", &shape.expr), ("var", &shape.var), ("pick", &shape.pick)] {
            flags.extend(value.is_some().then(|| Flag { key, value: value.clone() }));
        }
        flags.extend(terms.iter().map(Flag::from));
        Target {
            label: handler.to_string(),
            handler,
            options,
            place: Place { is_confined: true, ..self.place.clone() },
            draft: Draft { habits: language.habits, ..Draft::default() }.with_all(terms),
            dialects: self.dialects.clone(),
            budgets: Budgets::default(),
            flags,
            store: None,
        }
    }

    /// A candidate as `millicore.toml` has it, once for each entry. It keeps its call and its
    /// contract, and no key can free it or name another program to run.
    pub(super) fn configured(
        &self,
        candidate: &Candidate,
        language: &'static Language,
    ) -> Vec<Target> {
        let is_it = |entry: &&Target| {
            let home =
                entry.place.resolve(&entry.handler.target).canonicalize().unwrap_or_default();
            let is_there = home == candidate.home() || home == candidate.function.file;
            entry.handler.language == language && entry.handler.name == candidate.name() && is_there
        };
        let as_configured = |entry: &Target| {
            let mut target = self.target(candidate, language, &Shape::default());
            let states_source = entry.flags.iter().any(|flag| flag.key == "fed-by");
            let fed_by = if states_source { entry.draft.fed_by } else { target.draft.fed_by };
            let vars = entry.options.vars.as_ref().map(|file| entry.place.resolve(file));

            target.flags.retain(|flag| flag.key != "fed-by" || !states_source);
            let is_kept =
                |flag: &&Flag| !["extract", "python", "classpath", "vars"].contains(&flag.key);
            target.flags.extend(entry.flags.iter().filter(is_kept).cloned());
            target.flags.extend(vars.iter().map(|file| Flag {
                key: "vars",
                value: Some(file.to_string_lossy().into_owned()),
            }));
            let (extract, classpath) = (target.options.extract, Vec::new());
            Target {
                options: Options {
                    extract,
                    python: None,
                    classpath,
                    vars,
                    ..entry.options.clone()
                },
                draft: Draft { fed_by, ..entry.draft.clone() },
                budgets: entry.budgets,
                store: entry.store.clone(),
                ..target
            }
        };
        self.configured.iter().filter(is_it).map(as_configured).collect()
    }
}
