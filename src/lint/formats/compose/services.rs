//! Gathers the layers of each service, from overrides, `include` and `extends`.

use std::collections::HashMap;
use std::iter;

use super::layers::Layers;
use super::project::{Project, included};
use super::service::{self, Merged};
use crate::document::{Document, Entry, Node, read_all};
use crate::lint::field::{Doubt, Field, FileNumber, Platform};
use crate::lint::found::Judge;

const SIGNS: [&str; 12] = [
    "build",
    "extends",
    "deploy",
    "mem_limit",
    "mem_reservation",
    "memswap_limit",
    "shm_size",
    "cpus",
    "gpus",
    "pids_limit",
    "cpu_shares",
    "container_name",
];
/// Of a longer chain of `extends`, or a circle, the rest is not known.
const MOST_BASES: usize = 32;

/// `is_named_so` says that the file's name is Compose's, so that it needs no other sign.
pub(in crate::lint) fn is_compose(root: Node, is_named_so: bool) -> bool {
    let services = || root.get("services").into_iter().flat_map(Node::entries).map(|it| it.value);
    let is_service = |it: Node| it.text_of("image").is_some() || it.has_any(&SIGNS);
    // A chart's values may have `services` too, with `resources` in them or a map for `image`.
    (is_named_so && root.has_any(&["services", "include"]) && !root.has("apiVersion"))
        || (services().any(is_service)
            && !services().any(|it| it.has("resources"))
            && !root.has("apiVersion"))
}

pub(in crate::lint) fn find_in_compose(project: &Project, documents: &[Document], judge: Judge) {
    let others: Vec<_> = project.others.iter().map(|file| read_all(&file.text)).collect();
    let files = [documents].into_iter().chain(others.iter().map(Vec::as_slice));
    let roots: Vec<Vec<Field>> =
        files.enumerate().map(|(number, it)| roots_of(it, FileNumber(number))).collect();
    let sections: Vec<Field> =
        roots.iter().flatten().filter_map(|root| root.get("services")).collect();
    let mut gathering =
        Gathering { project, roots: &roots, written: Vec::new(), ranks: HashMap::new() };
    project.stack.iter().for_each(|file| gathering.rank(*file));
    for section in &sections {
        let entries = section.entries_where(|_| true).into_iter();
        gathering.written.extend(entries.map(|entry| Written { section, entry }));
    }
    let ranks = &gathering.ranks;
    gathering.written.sort_by_key(|it| (it.entry.name(), ranks.get(&it.section.file).copied()));
    for namesakes in gathering.written.chunk_by(|a, b| a.entry.name() == b.entry.name()) {
        let merged = gathering.merge(namesakes);
        // A base that is only guessed at has its own check.
        if !project.is_guessed || !merged.own.is_empty() {
            service::find(&merged, judge);
        }
    }
}

fn roots_of<'a>(documents: &'a [Document], file: FileNumber) -> Vec<Field<'a>> {
    let root = |document: &'a Document| {
        let mut root = Field::root(document.root(), Platform::Compose);
        root.file = file;
        root
    };
    documents.iter().map(root).collect()
}

/// A service as one document writes it.
struct Written<'p, 'a> {
    section: &'p Field<'a>,
    entry: Entry<'a>,
}

struct Gathering<'p, 'a> {
    project: &'p Project,
    /// By file.
    roots: &'p [Vec<Field<'a>>],
    /// By name, and then weakest first.
    written: Vec<Written<'p, 'a>>,
    /// Of the files that are merged. One that is only extended has none.
    ranks: HashMap<FileNumber, usize>,
}

impl<'a> Gathering<'_, 'a> {
    /// Puts a file above those that it includes.
    fn rank(&mut self, file: FileNumber) {
        if self.ranks.contains_key(&file) {
            return;
        }
        // For now, so that a circle of includes ends.
        self.ranks.insert(file, 0);
        for name in self.roots[file.0].iter().flat_map(|root| included(root.node)) {
            self.project.named(file, name).inspect(|other| self.rank(*other));
        }
        self.ranks.insert(file, self.ranks.values().max().map_or(0, |last| last + 1));
    }

    fn merge(&self, namesakes: &[Written<'_, 'a>]) -> Merged<'a> {
        let doubt = self.project.is_guessed.then_some(Doubt::Merging);
        let mut merged =
            Merged { layers: Layers::default(), own: Vec::new(), is_partial: false, doubt };
        for written in namesakes.iter().filter(|it| self.ranks.contains_key(&it.section.file)) {
            let named = |layer: &Field<'a>| layer.naming("service", Some(written.entry.name()));
            let service = written.section.with_entry(written.entry);
            let chain = iter::successors(Some(service.clone()), |it| self.base_of(it));
            let chain: Vec<_> = chain.take(MOST_BASES).collect();
            merged.is_partial |= chain.last().is_some_and(|base| base.node.has("extends"));
            chain.iter().rev().for_each(|layer| merged.layers.push(named(layer)));
            if service.file == FileNumber::default() {
                merged.own.push(named(&service));
            }
        }
        let has = |key: &&str| merged.layers.get(key).top().is_some();
        merged.is_partial |= !["image", "build", "provider"].iter().any(has);
        merged
    }

    fn base_of(&self, service: &Field<'a>) -> Option<Field<'a>> {
        let extends = service.node.get("extends")?;
        let file = match extends.text_of("file") {
            Some(name) => self.project.named(service.file, name)?,
            None => service.file,
        };
        let name = extends.text().or(extends.text_of("service"))?;
        let from = self.written.partition_point(|it| it.entry.name() < name);
        let mut namesakes = self.written[from..].iter().take_while(|it| it.entry.name() == name);
        namesakes.find(|it| it.section.file == file).map(|it| it.section.with_entry(it.entry))
    }
}
