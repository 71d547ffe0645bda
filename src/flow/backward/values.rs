//! From a value to its parts.

use super::state::{Backward, MOST_VALUES, Trail};
use crate::flow::guards;
use crate::flow::index::{Holder, Spot};
use crate::flow::path::{key_of, word};
use crate::flow::rows::SourceRow;
use crate::flow::trace::OriginKind;
use crate::source::{Expr, Root, Route};
use crate::vocabulary::SELVES;

impl<'a> Backward<'a> {
    pub(super) fn value(&mut self, spot: Spot<'a>, value: &Expr, mut trail: Trail<'a>) {
        if !self.may_go_on(spot, &trail) {
            return;
        }
        match value {
            Expr::Literal(literal) if trail.wanted.is_empty() => {
                self.add(OriginKind::Literal(literal.clone()), spot, &trail);
            }
            Expr::Filled(text, parts) if text.text() == "{}" => {
                self.value(spot, &parts[0], Trail { is_text: true, ..trail });
            }
            Expr::Filled(..) => self.altered(spot, &trail),
            Expr::Other(parts) if !parts.is_empty() => self.parts(spot, parts, trail),
            Expr::Literal(_) | Expr::Other(_) => self.end_if_known(&trail),
            Expr::Keyed(..) => self.parts(spot, std::slice::from_ref(value), trail),
            Expr::Function(scope) => self.answers(spot.file, *scope, trail),
            Expr::Call(place) if trail.has_passed(spot, Holder::Call(*place)) => {}
            Expr::Call(place) => {
                trail.passed.push((spot.file.place, Holder::Call(*place)));
                self.call(spot.file.spot(Holder::Call(*place)), &spot.model().calls[*place], trail);
            }
            Expr::Path(route) => {
                if trail.wanted.is_empty() && trail.guard.is_none() {
                    trail.guard = guards::pattern_on(spot, value);
                }
                self.route(spot, route, trail);
            }
        }
    }

    /// Of a mapping that has the wanted key, only that entry counts.
    pub(super) fn parts(&mut self, spot: Spot<'a>, parts: &[Expr], mut trail: Trail<'a>) {
        let is_wanted = |it: &&Expr| matches!(it, Expr::Keyed(key, _) if Some(&word(key)) == trail.wanted.last());
        if let Some(entry) = parts.iter().find(is_wanted) {
            trail.wanted.pop();
            return self.value(spot, &entry.parts()[0], trail);
        }
        for part in parts.iter().take(MOST_VALUES + 1) {
            let inner = if let Expr::Keyed(_, inner) = part { inner } else { part };
            self.value(spot, inner, trail.clone());
        }
    }

    fn route(&mut self, spot: Spot<'a>, Route { root, steps }: &Route, mut trail: Trail<'a>) {
        if steps.last().is_some_and(|step| step.is_slice()) && trail.wanted.is_empty() {
            return self.altered(spot, &trail);
        }
        steps
            .iter()
            .rev()
            .filter_map(|step| key_of(step, spot))
            .for_each(|key| trail.take(key, spot));
        if let Root::Name(name) = root {
            trail.path.add_name(name, spot);
        }
        match root {
            _ if SourceRow::is_reached_by(&trail.path) => self.end(spot, &trail),
            Root::Name(name) if SELVES.contains(name) => self.own_field(spot, trail),
            Root::Name(name) => self.variable(spot, name, trail),
            Root::Value(value) => self.value(spot, value, trail),
        }
    }
}
