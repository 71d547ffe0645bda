//! What a backward trace carries along, and how it ends.

use crate::flow::callers::Callers;
use crate::flow::index::{Holder, Spot, binds, within};
use crate::flow::path::{Path, word};
use crate::flow::repository::Files;
use crate::flow::rows::SourceRow;
use crate::flow::trace::{Origin, OriginKind};
use crate::source::{CallSite, Expr};
use crate::vocabulary::HELPER_MODULES;

/// For one use.
pub(super) const MOST_VALUES: usize = 300;
/// The bindings and calls between a handler and one origin. This bounds the depth of the recursion.
const MOST_PASSED: usize = 25;

pub(in crate::flow) struct Backward<'a> {
    pub(super) files: &'a Files,
    pub(super) callers: &'a Callers,
    pub(super) origins: Vec<Origin>,
    pub(super) values_left: usize,
}

/// What lies between the handler and the value that is being followed.
#[derive(Clone, Default)]
pub(super) struct Trail<'a> {
    pub path: Path<'a>,
    /// The keys that are still to be taken from the value. The last comes first.
    pub wanted: Vec<String>,
    pub guard: Option<String>,
    pub is_text: bool,
    pub is_passed_on: bool,
    pub callers: usize,
    /// The calls whose functions it is inside, each with the scope of that function.
    pub entered: Vec<(Spot<'a>, &'a CallSite, usize)>,
    /// By their files. They end a circle.
    pub passed: Vec<(usize, Holder)>,
}

impl<'a> Backward<'a> {
    /// Whether one more value may be followed. What is left out is unknown.
    pub(super) fn may_go_on(&mut self, spot: Spot<'a>, trail: &Trail<'a>) -> bool {
        if self.values_left == 0 {
            return false;
        }
        self.values_left -= 1;
        if self.values_left == 0 {
            self.add(OriginKind::Unknown, spot, &Trail::default());
        } else if trail.passed.len() > MOST_PASSED {
            self.end(spot, trail);
            return false;
        }
        true
    }

    /// Whether there are origins from some count on, and all are literals.
    pub(super) fn has_only_literals_since(&self, count: usize) -> bool {
        let found = &self.origins[count..];
        !found.is_empty() && found.iter().all(|it| matches!(it.kind, OriginKind::Literal(_)))
    }

    /// The value is made anew here. If only something around it is, its keys may still tell.
    pub(super) fn altered(&mut self, spot: Spot<'a>, trail: &Trail<'a>) {
        if trail.wanted.is_empty() {
            self.add(OriginKind::Unknown, spot, trail);
        } else {
            self.end(spot, trail);
        }
    }

    pub(super) fn end(&mut self, spot: Spot<'a>, trail: &Trail<'a>) {
        match SourceRow::of(&trail.path) {
            Some((row, at)) => self.add(OriginKind::Row(row), at, trail),
            None => self.add(OriginKind::Unknown, spot, trail),
        }
    }

    /// For an empty list, a null and the like, which are no origin in themselves.
    pub(super) fn end_if_known(&mut self, trail: &Trail<'a>) {
        if let Some((row, at)) = SourceRow::of(&trail.path) {
            self.add(OriginKind::Row(row), at, trail);
        }
    }

    pub(super) fn add(&mut self, kind: OriginKind, spot: Spot<'a>, trail: &Trail<'a>) {
        self.origins.push(Origin {
            kind,
            at: spot.whereabouts(),
            resource: trail.path.resource(),
            guard: trail.guard.clone(),
            is_text: trail.is_text,
            is_passed_on: trail.is_passed_on,
        });
    }
}

impl<'a> Trail<'a> {
    pub(super) fn take(&mut self, key: &str, spot: Spot<'a>) {
        self.path.add_key(key, spot);
        self.wanted.extend(key.rsplit('.').map(word));
    }

    /// Takes the keys under which a pattern has a variable.
    pub(super) fn take_apart(&mut self, pattern: &Expr, name: &str, spot: Spot<'a>) {
        let around = within(pattern).filter(|part| binds(part, name));
        let keys =
            around.filter_map(|part| if let Expr::Keyed(key, _) = part { Some(key) } else { None });
        Vec::from_iter(keys).into_iter().rev().for_each(|key| self.take(key, spot));
    }

    pub(super) fn has_passed(&self, spot: Spot, holder: Holder) -> bool {
        self.passed.contains(&(spot.file.place, holder))
    }
}

/// `None` too if it is a module of helpers, as lodash is, whose functions take their subject first.
pub(super) fn own_receiver(call: &CallSite) -> Option<Expr> {
    call.receiver().filter(|it| !it.variable().is_some_and(|name| HELPER_MODULES.contains(name)))
}
