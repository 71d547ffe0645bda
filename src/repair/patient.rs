//! A judged handler, as it is in any version of the source.

use std::path::PathBuf;
use std::sync::Arc;

use super::version::Version;
use crate::error::{Error, Result};
use crate::harness::target::Target;
use crate::harness::trial::Trial;
use crate::scan::{Entry, Pinned};
use crate::source::{self, Extent, Slice, SourceFile, Start};

pub(super) struct Patient<'a> {
    pub entry: &'a Entry,
    pub pinned: Pinned<'a>,
    /// Those that hold its code, its own first.
    pub files: Vec<PathBuf>,
}

impl<'a> Patient<'a> {
    /// `None` unless it was judged, and is in a language that takes patches.
    pub fn of(entry: &'a Entry) -> Option<Self> {
        let pinned = Pinned::of(entry)?;
        let Target { handler, options, place, .. } = pinned.target;
        handler.language.syntax.filter(|syntax| syntax.takes_patches())?;
        let files = handler.files(options, place, &pinned.definition);
        Some(Self { entry, pinned, files })
    }

    pub fn is_compiled(&self) -> bool {
        self.pinned.target.handler.language.syntax.is_some_and(|syntax| !syntax.mixes_types())
    }

    pub fn start(&self, version: &Version) -> Result<Trial> {
        let mut target = Target { records: None, ..self.pinned.target.clone() };
        if target.options.from.is_some() {
            let slice =
                self.slice_in(version).ok_or_else(|| Error::unsuited("its slice is gone"))?;
            (target.options.from, target.options.to) = (Some(slice.from), Some(slice.to));
        }
        target.place.sources = version.over(&target.place.sources);
        Trial::start(&target)
    }

    /// Empty if it is not found there.
    pub fn extents(&self, version: &Version) -> Vec<Extent> {
        let files = Vec::from_iter(self.files.iter().map_while(|path| self.open(version, path)));
        let name = &self.pinned.target.handler.name;
        let start = files.first().and_then(|own| match self.slice_in(version) {
            Some(slice) => {
                Some(Start::Slice(Box::new(source::cut(own, name, &slice)?.ok()?), slice.from))
            }
            None => {
                let functions = own.model().functions.iter();
                let named = functions.filter(|it| own.syntax.spelt(&it.name) == *name);
                let likeliest =
                    named.min_by_key(|it| (it.parameters.len(), !it.takes_text_first()));
                likeliest.map(|it| Start::Function(Box::new(it.clone())))
            }
        });
        start.map(|start| Extent::all(&files, &start)).unwrap_or_default()
    }

    pub fn open(&self, version: &Version, path: &PathBuf) -> Option<Arc<SourceFile>> {
        let Target { handler, place, .. } = self.pinned.target;
        version
            .0
            .get(path)
            .cloned()
            .or_else(|| place.sources.open(handler.language.syntax?, path).ok())
    }

    /// A slice that ends in an expression has another spelling once that is edited.
    fn slice_in(&self, version: &Version) -> Option<Slice> {
        let (slice, path) = (self.pinned.target.options.slice()?, &self.pinned.definition.file);
        let Some(edited) = version.0.get(path) else { return Some(slice) };
        let alike = |file: &SourceFile| {
            let mut all = source::proposals(file);
            all.retain(|it| {
                it.definition == self.pinned.target.handler.name && it.slice.from == slice.from
            });
            Vec::from_iter(all.into_iter().map(|it| it.slice))
        };
        let (before, mut after) = (alike(&*self.open(&Version::default(), path)?), alike(edited));
        match before.iter().position(|it| *it == slice).filter(|_| before.len() == after.len()) {
            Some(place) => Some(after.swap_remove(place)),
            None => Some(slice),
        }
    }
}
