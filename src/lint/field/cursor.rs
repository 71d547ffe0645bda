//! A node with the way that led to it.

use std::rc::Rc;

use super::platform::{Doubt, Platform};
use crate::document::{Entry, Node, Schema, Standing};
use crate::printable::printable;

#[derive(Clone)]
pub(in crate::lint) struct Field<'a> {
    pub node: Node<'a>,
    pub key: Option<Node<'a>>,
    pub platform: Platform,
    pub schema: Schema,
    pub file: FileNumber,
    /// Whether it, or something that holds it, may be used elsewhere too.
    pub is_shared: bool,
    pub(super) doubt: Option<Doubt>,
    /// The object that it is a part of, such as `Deployment web`.
    pub(super) object: Option<Rc<str>>,
    trail: Option<Rc<Trail<'a>>>,
}

/// The file that is being checked is 0. Those that it is merged with count from 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::lint) struct FileNumber(pub usize);

struct Trail<'a> {
    /// The map or the list that the step was taken in.
    holder: Node<'a>,
    step: Step<'a>,
    parent: Option<Rc<Trail<'a>>>,
}

enum Step<'a> {
    Key(Choice<'a>),
    Index(usize),
}

/// The entry that the platform takes for a key, and one that is written there in vain.
#[derive(Clone, Copy)]
struct Choice<'a> {
    taken: Entry<'a>,
    lost: Option<Entry<'a>>,
}

/// A key that a map has more than once. The field is the key to point at.
pub(in crate::lint) enum Repeat<'a> {
    Twice(Field<'a>),
    OverwrittenByMerge(Field<'a>),
}

impl<'a> Field<'a> {
    pub fn root(node: Node<'a>, platform: Platform) -> Self {
        Self {
            node,
            key: None,
            platform,
            schema: platform.schema(),
            file: FileNumber::default(),
            is_shared: false,
            doubt: None,
            object: None,
            trail: None,
        }
    }

    /// The same document, as another platform reads it.
    pub fn on(&self, platform: Platform) -> Self {
        // Every reader of JSON takes `1e3` for a number, as Go's readers of YAML do.
        let is_json = self.node.raw().starts_with(['{', '[']) && self.node.raw().contains("\":");
        let schema = if is_json { Schema::GoVersion3 } else { platform.schema() };
        Self { platform, schema, ..self.clone() }
    }

    /// The same field, where Terraform takes it as a text of JSON.
    pub fn encoded(&self) -> Self {
        let platform = if self.platform == Platform::Terraform {
            Platform::TerraformJson
        } else {
            self.platform
        };
        Self { platform, ..self.clone() }
    }

    /// The same field, where a fault in it or below it is not sure to reach the platform.
    pub fn doubted(&self, doubt: Doubt) -> Self {
        Self { doubt: self.doubt.or(Some(doubt)), ..self.clone() }
    }

    /// The same field, as the start of an object of a kind.
    pub fn naming(&self, kind: &str, name: Option<&str>) -> Self {
        let name: String = name.unwrap_or_default().chars().take(100).collect();
        let object = printable(format!("{kind} {name}").trim());
        Self { object: Some(object.into()), ..self.clone() }
    }

    /// The same path, for a value that stands inside this one or in its place.
    pub fn with_node(&self, node: Node<'a>) -> Self {
        Self { node, ..self.clone() }
    }

    /// The same field, with its key underlined.
    pub fn at_key(&self) -> Self {
        self.with_node(self.key.unwrap_or(self.node))
    }

    /// The key that this field is under, or nothing.
    pub fn name(&self) -> &'a str {
        self.key.and_then(Node::text).unwrap_or_default()
    }

    /// The value that the platform takes for a key.
    pub fn get(&self, key: &str) -> Option<Self> {
        let mut entries = self.node.entries().filter(|it| self.platform.spells(key, it.name()));
        let first = Choice { taken: entries.next()?, lost: None };
        Some(self.child(entries.fold(first, |earlier, later| self.choose(earlier, later))))
    }

    /// Each value of a key, in a document where it may have several.
    pub fn get_each(&self, key: &str) -> Vec<Self> {
        let entries = self.node.entries().filter(|it| self.platform.spells(key, it.name()));
        entries.map(|entry| self.with_entry(entry)).collect()
    }

    /// The value under several keys in a row.
    pub fn at(&self, keys: &[&str]) -> Option<Self> {
        keys.iter().try_fold(self.clone(), |field, key| field.get(key))
    }

    /// The items of the list under a key.
    pub fn list(&self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.get(key).into_iter().flat_map(|list| list.items())
    }

    /// Each key's value, once.
    pub fn values(&self) -> impl Iterator<Item = Self> + use<'a> {
        let map = self.clone();
        self.choices().into_iter().map(move |choice| map.child(choice))
    }

    /// The values and items that are wanted, in a collection that may be vast and hold no quantity.
    /// Its duplicate keys are not our business.
    pub fn children_where<F: Fn(Node) -> bool + Copy>(
        &self,
        is_wanted: F,
    ) -> impl Iterator<Item = Self> + use<'a, F> {
        let map = self.clone();
        let values = self.entries_where(is_wanted).into_iter().map(move |it| map.with_entry(it));
        values.chain(self.items_where(is_wanted))
    }

    /// The entry that the platform takes for each key, among those whose values are wanted.
    pub fn entries_where(&self, is_wanted: impl Fn(Node) -> bool) -> Vec<Entry<'a>> {
        let mut entries: Vec<_> = self.node.entries().filter(|it| is_wanted(it.value)).collect();
        if !self.node.has_alternatives() && may_repeat(&entries) {
            entries.sort_by_key(Entry::name);
            entries.dedup_by(|later, earlier| {
                let is_repeat = later.name() == earlier.name();
                if is_repeat {
                    *earlier = self.choose(Choice { taken: *earlier, lost: None }, *later).taken;
                }
                is_repeat
            });
            entries.sort_by_key(|entry| entry.key.span().start);
        }
        entries
    }

    /// The value of one of its entries.
    pub fn with_entry(&self, entry: Entry<'a>) -> Self {
        self.child(Choice { taken: entry, lost: None })
    }

    pub fn items(&self) -> impl Iterator<Item = Self> + use<'a> {
        self.items_where(|_| true)
    }

    fn items_where<F: Fn(Node) -> bool>(
        &self,
        is_wanted: F,
    ) -> impl Iterator<Item = Self> + use<'a, F> {
        // The list of a tag such as `!If` holds its arguments.
        let are_items = self.node.tag().is_none_or(|tag| matches!(tag, "!override" | "!!seq"));
        let list = self.clone();
        let items = self.node.items().take_while(move |_| are_items).enumerate();
        let wanted = items.filter(move |(_, node)| is_wanted(*node));
        wanted.map(move |(index, node)| Self { key: None, ..list.step(node, Step::Index(index)) })
    }

    /// The maps and lists on the way here, innermost first.
    pub fn holders(&self) -> impl Iterator<Item = Node<'a>> {
        self.trails().map(|trail| trail.holder)
    }

    /// The keys on the way here, its own first, each with the map that has it.
    pub fn steps(&self) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        self.trails().filter_map(|trail| match trail.step {
            Step::Key(choice) => Some((choice.taken.name(), trail.holder)),
            Step::Index(_) => None,
        })
    }

    /// The `name` of each list's item on the way here.
    pub fn item_names(&self) -> impl Iterator<Item = &'a str> {
        let is_in_item = |it: &&Rc<Trail>| {
            it.parent.as_ref().is_some_and(|up| matches!(up.step, Step::Index(_)))
        };
        self.trails().filter(is_in_item).filter_map(|trail| trail.holder.text_of("name"))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> {
        self.steps().map(|(key, _)| key)
    }

    /// The keys that are repeated on the way here.
    pub fn repeats(&self) -> impl Iterator<Item = Repeat<'a>> {
        self.trails().filter_map(|trail| {
            let Step::Key(Choice { taken, lost: Some(lost) }) = trail.step else { return None };
            let at = |key| Self {
                node: key,
                key: Some(key),
                trail: Some(trail.clone()),
                ..self.clone()
            };
            Some(match taken.merges {
                0 => Repeat::Twice(at(taken.key)),
                _ => Repeat::OverwrittenByMerge(at(lost.key)),
            })
        })
    }

    pub fn path(&self) -> String {
        let trails: Vec<_> = self.trails().collect();
        let spelt = trails.iter().rev().map(|trail| match trail.step {
            Step::Key(choice) if choice.taken.name().contains(['.', '/', ' ']) => {
                format!("[{}]", choice.taken.name())
            }
            Step::Key(choice) => format!(".{}", choice.taken.name()),
            Step::Index(index) => format!("[{index}]"),
        });
        printable(spelt.collect::<String>().trim_start_matches('.'))
    }

    /// Innermost first.
    fn trails(&self) -> impl Iterator<Item = &Rc<Trail<'a>>> {
        std::iter::successors(self.trail.as_ref(), |trail| trail.parent.as_ref())
    }

    fn choices(&self) -> Vec<Choice<'a>> {
        let mut entries: Vec<_> =
            self.node.entries().filter(|it| it.key.text().is_some()).collect();
        if self.node.has_alternatives() || !may_repeat(&entries) {
            return entries.into_iter().map(|taken| Choice { taken, lost: None }).collect();
        }
        entries.sort_by_key(Entry::name);
        let choice = |same: &[Entry<'a>]| {
            let first = Choice { taken: same[0], lost: None };
            same[1..].iter().fold(first, |earlier, later| self.choose(earlier, *later))
        };
        entries.chunk_by(|a, b| a.name() == b.name()).map(choice).collect()
    }

    fn choose(&self, earlier: Choice<'a>, later: Entry<'a>) -> Choice<'a> {
        // kubectl lets a later `<<` overwrite a key, where other readers keep the key.
        if later.merges > earlier.taken.merges && self.schema != Schema::GoVersion2 {
            return earlier;
        }
        let written =
            Some(earlier.taken).filter(|it| it.merges == 0 && !self.node.has_alternatives());
        Choice { taken: later, lost: written.or(earlier.lost) }
    }

    fn child(&self, choice: Choice<'a>) -> Self {
        let Entry { key, value, merges } = choice.taken;
        let child = self.step(value, Step::Key(choice));
        Self { key: Some(key), is_shared: child.is_shared || merges > 0, ..child }
    }

    fn step(&self, node: Node<'a>, step: Step<'a>) -> Self {
        let trail = Some(Rc::new(Trail { holder: self.node, step, parent: self.trail.clone() }));
        let is_shared = self.is_shared || node.standing() != Standing::Written;
        Self { node, trail, is_shared, object: self.object.clone(), ..*self }
    }
}

/// Among a few entries, comparing each with each is quicker than sorting them.
fn may_repeat(entries: &[Entry]) -> bool {
    let repeats = |(index, entry): (usize, &Entry)| {
        entries[..index].iter().any(|it| it.name() == entry.name())
    };
    entries.len() > 8 || entries.iter().enumerate().any(repeats)
}
