//! Follows needs from part to part and from file to file, and makes a program of what was reached.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::model::Span;
use super::outline::{Key, Outline, Part, Remark, line_breaks};
use super::program::Program;
use crate::edit::Edit;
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

    /// Refuses to keep a statement that does not parse.
    pub fn check_syntax(&self) -> Result<()> {
        for (index, Outline { file, .. }) in
            self.outlines.iter().enumerate().filter(|(_, it)| !it.file.gaps().is_empty())
        {
            let removals = self.removals(index);
            let is_dropped = |gap: &&Span| is_removed(&(gap.start..gap.start + 1), &removals);
            if let Some(gap) = file.gaps().iter().find(|gap| !is_dropped(gap)) {
                return Err(file.unparsed(gap.start));
            }
        }
        Ok(())
    }

    pub fn program(&self) -> Result<Program> {
        let mut program = Program::default();
        let mut doubts = BTreeSet::new();
        for (index, Outline { file, .. }) in self.outlines.iter().enumerate() {
            for remark in self.kept_parts(index).filter_map(|part| part.remark.as_ref()) {
                match remark {
                    Remark::Doubt(doubt) => drop(doubts.insert(doubt.clone())),
                    Remark::Objection { unless, .. } if self.needed.contains(unless) => {}
                    Remark::Objection { why, .. } => return Err(Error::unsuited(why.clone())),
                }
            }
            program.add(&file.path, file.text.clone(), self.edits(index));
            if self.kept_parts(index).all(|part| part.span.is_empty()) {
                program.unused.insert(file.path.clone());
            }
        }
        let packages = self.needed.iter().filter_map(|key| match key {
            Key::Package(name) => Some(name.clone()),
            _ => None,
        });
        (program.packages, program.doubts) = (Some(packages.collect()), Vec::from_iter(doubts));
        Ok(program)
    }

    fn add(&mut self, outline: Outline) {
        let index = self.outlines.len();
        let count = outline.parts.len();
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

    /// The edits that take code away, in order, without those that are inside another.
    fn removals(&self, index: usize) -> Vec<Edit> {
        let outline = &self.outlines[index];
        let mut removals = Vec::new();
        for (part, is_kept) in outline.parts.iter().zip(&self.kept[index]) {
            if *is_kept {
                let is_needed = |keys: &[Key]| keys.iter().all(|key| self.needed.contains(key));
                removals.extend(
                    part.cuts
                        .iter()
                        .filter(|(_, keys)| !is_needed(keys))
                        .map(|(cut, _)| cut.clone()),
                );
                removals.extend(part.edits.iter().filter(|edit| is_erasure(edit)).cloned());
            } else if !part.span.is_empty() {
                // The lines stay where they were, for the compiler's messages.
                let lines = line_breaks(&outline.file.text[part.span.clone()]);
                removals.push(Edit::new(
                    part.span.clone(),
                    part.filler.unwrap_or(outline.filler).to_owned() + &lines,
                ));
            }
        }
        removals.sort_by_key(|removal| (removal.span.start, Reverse(removal.span.end)));
        removals.dedup_by(|inner, outer| inner.span.end <= outer.span.end);
        removals
    }

    /// What is inside removed code goes with it. Any other overlap is left to be found a conflict.
    fn edits(&self, index: usize) -> Vec<Edit> {
        let removals = self.removals(index);
        let mut edits: Vec<Edit> =
            self.kept_parts(index).flat_map(|part| &part.edits).cloned().collect();
        edits.retain(|edit| !is_erasure(edit) && !is_removed(&edit.span, &removals));
        // Two parts may come to the same node.
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        edits.dedup_by(|later, earlier| later == earlier && !later.span.is_empty());
        edits.extend(removals);
        edits.extend(self.lost_lines(index, &edits));
        edits
    }

    /// Where an edit had no room for the line breaks that it took, they follow its part.
    fn lost_lines(&self, index: usize, edits: &[Edit]) -> Vec<Edit> {
        let text = &self.outlines[index].file.text;
        let made_up = |edit: &Edit| {
            let [taken, given] =
                [text.get(edit.span.clone())?, &edit.text].map(|text| line_breaks(text).len());
            let lost = taken.checked_sub(given).filter(|lost| *lost > 0)?;
            let around = self.kept_parts(index).filter(|part| {
                part.span.start <= edit.span.start && edit.span.end <= part.span.end
            });
            Some(Edit::insertion(around.map(|part| part.span.end).min()?, "\n".repeat(lost)))
        };
        edits.iter().filter_map(made_up).collect()
    }
}

fn is_erasure(edit: &Edit) -> bool {
    !edit.span.is_empty() && edit.text.trim().is_empty()
}

/// An insertion at either end of a removal is outside it.
fn is_removed(span: &Span, removals: &[Edit]) -> bool {
    let earlier = &removals[..removals.partition_point(|removal| removal.span.start < span.end)];
    earlier.last().is_some_and(|last| {
        last.span.start <= span.start && span.end <= last.span.end && span.start < last.span.end
    })
}
