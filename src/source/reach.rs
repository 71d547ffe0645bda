//! Follows needs from part to part and from file to file, and writes out what was reached.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::outline::{Edit, Key, Outline, Part, Remark};
use super::request::{Lifted, LiftedFile};
use crate::error::{Error, Result};

const MOST_FILES: usize = 2000;

/// Gives the files of a scope: none if there is no such scope.
pub(super) type ReadScope<'a> = &'a mut dyn FnMut(&Path) -> Result<Vec<Outline>>;

#[derive(Default)]
pub(super) struct Reach {
    outlines: Vec<Outline>,
    /// For each outline, whether each part is kept.
    kept: Vec<Vec<bool>>,
    needed: HashSet<Key>,
    pending: Vec<Key>,
    /// The parts that each key bears on, by their outline and their place in it.
    watchers: HashMap<Key, Vec<(usize, usize)>>,
    forwards: HashMap<PathBuf, Vec<PathBuf>>,
}

impl Reach {
    /// The handler's own scope has a part for the call, from which all else is reached.
    pub fn from(scope: &Path, read: ReadScope) -> Result<Self> {
        let mut reach = Self { pending: vec![Key::Scope(scope.to_owned())], ..Self::default() };
        let mut scopes = HashSet::new();
        while let Some(key) = reach.pending.pop() {
            if let Some(scope) = key.scope().filter(|scope| scopes.insert(scope.to_path_buf())) {
                reach.pending.push(Key::Scope(scope.to_owned()));
                read(scope)?.into_iter().for_each(|outline| reach.add(outline));
            }
            if reach.outlines.len() > MOST_FILES {
                return Err(Error::unsuited(format!(
                    "the function reaches more than {MOST_FILES} files; leave out --extract"
                )));
            }
            if reach.needed.insert(key.clone()) {
                reach.forward(&key);
                for (outline, part) in reach.watchers.remove(&key).unwrap_or_default() {
                    reach.consider(outline, part);
                }
            }
        }
        Ok(reach)
    }

    /// The first syntax error in what is kept.
    pub fn check_syntax(&self) -> Result<()> {
        for (index, outline) in self.outlines.iter().enumerate() {
            if outline.file.syntax_error(&(0..usize::MAX)).is_some() {
                let mut parts = self.kept_parts(index).filter(|part| !part.span.is_empty());
                parts.find_map(|part| outline.file.syntax_error(&part.span)).map_or(Ok(()), Err)?;
            }
        }
        Ok(())
    }

    pub fn lifted(&self) -> Result<Lifted> {
        let (mut files, mut doubts) = (Vec::new(), BTreeSet::new());
        for (index, outline) in self.outlines.iter().enumerate() {
            for remark in self.kept_parts(index).filter_map(|part| part.remark.as_ref()) {
                match remark {
                    Remark::Doubt(doubt) => drop(doubts.insert(doubt.clone())),
                    Remark::Objection { unless, .. } if self.needed.contains(unless) => {}
                    Remark::Objection { why, .. } => return Err(Error::unsuited(why.clone())),
                }
            }
            files.push(LiftedFile {
                original: outline.file.path.clone(),
                text: with_edits(&outline.file.text, self.edits(index)),
                is_empty: self.kept_parts(index).all(|part| part.span.is_empty()),
            });
        }
        let packages = self.needed.iter().filter_map(|key| match key {
            Key::Package(name) => Some(name.clone()),
            _ => None,
        });
        Ok(Lifted { files, packages: packages.collect(), doubts: doubts.into_iter().collect() })
    }

    fn add(&mut self, outline: Outline) {
        let (index, count) = (self.outlines.len(), outline.parts.len());
        for (place, part) in outline.parts.iter().enumerate() {
            for key in part.provides.iter().chain(&part.only_with) {
                self.watchers.entry(key.clone()).or_default().push((index, place));
            }
        }
        for (from, to) in &outline.forwards {
            self.forwards.entry(from.clone()).or_default().push(to.clone());
        }
        // A module inside a file can be asked for a name before that file has been read.
        let is_forwarded =
            |key: &&Key| outline.forwards.iter().any(|it| Some(&*it.0) == key.scope());
        let earlier: Vec<Key> = self.needed.iter().filter(is_forwarded).cloned().collect();
        earlier.iter().for_each(|key| self.forward(key));
        self.outlines.push(outline);
        self.kept.push(vec![false; count]);
        (0..count).for_each(|part| self.consider(index, part));
    }

    fn forward(&mut self, key: &Key) {
        for target in key.scope().and_then(|scope| self.forwards.get(scope)).into_iter().flatten() {
            match key {
                Key::Export(_, name) => self.pending.push(Key::export(target, name)),
                Key::Everything(_) => self.pending.push(Key::Everything(target.clone())),
                _ => {}
            }
        }
    }

    fn consider(&mut self, index: usize, place: usize) {
        let outline = &mut self.outlines[index];
        let part = &outline.parts[place];
        let is_needed = |key| self.needed.contains(key);
        if self.kept[index][place]
            || !part.provides.iter().any(is_needed)
            || !part.only_with.iter().all(is_needed)
        {
            return;
        }
        self.kept[index][place] = true;
        self.pending.extend(part.needs.iter().cloned());
        if !part.span.is_empty() {
            self.pending.extend(outline.imports.drain(..).map(Key::Scope));
        }
    }

    fn kept_parts(&self, index: usize) -> impl Iterator<Item = &Part> {
        let parts = self.outlines[index].parts.iter().zip(&self.kept[index]);
        parts.filter(|(_, is_kept)| **is_kept).map(|(part, _)| part)
    }

    fn edits(&self, index: usize) -> Vec<Edit> {
        let (outline, mut edits) = (&self.outlines[index], Vec::new());
        let is_made = |edit: &&Edit| {
            edit.unless.as_ref().is_none_or(|keys| !keys.iter().all(|it| self.needed.contains(it)))
        };
        for (part, is_kept) in outline.parts.iter().zip(&self.kept[index]) {
            if *is_kept {
                let made = part.edits.iter().filter(is_made);
                edits.extend(made.map(|edit| Edit::new(edit.span.clone(), &edit.text)));
            } else if !part.span.is_empty() {
                // The lines stay where they were, for the compiler's messages.
                let lines = outline.file.text[part.span.clone()].matches('\n').count();
                let blank = part.filler.unwrap_or(outline.filler).to_owned() + &"\n".repeat(lines);
                edits.push(Edit::new(part.span.clone(), blank));
            }
        }
        edits
    }
}

/// An edit inside another is not made. Insertions at one place keep their order.
pub(super) fn with_edits(text: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| (edit.span.start, !edit.span.is_empty(), Reverse(edit.span.end)));
    let (mut edited, mut done) = (String::new(), 0);
    for edit in edits {
        if edit.span.start >= done && edit.span.start <= edit.span.end {
            edited += &text[done..edit.span.start];
            edited += &edit.text;
            done = edit.span.end;
        }
    }
    edited + &text[done..]
}
