//! From a parameter to what the callers give it.

use super::state::{Backward, MOST_VALUES, Trail, own_receiver};
use crate::flow::callers::{Callers, MOST_CALLERS, Manner, Use};
use crate::flow::index::{Holder, Spot};
use crate::flow::repository::Files;
use crate::flow::trace::{Input, Origin, OriginKind};
use crate::source::{CallSite, Expr};
use crate::vocabulary::{ITERATING, MAPPING};

impl<'a> Backward<'a> {
    pub fn origins(
        files: &'a Files,
        callers: &'a Callers,
        of: Use,
        name: &str,
        input: &Input,
    ) -> Vec<Origin> {
        let mut own = Self { files, callers, origins: Vec::new(), values_left: MOST_VALUES };
        let Some(file) = files.open(of.file) else { return Vec::new() };
        let spot = of.spot(file);
        let mut trail = Trail { callers: 1, ..Trail::default() };
        input.fields.iter().rev().for_each(|field| trail.take(field, spot));
        own.argument(of, (input.parameter, name), trail);
        if own.origins.is_empty() {
            own.add(OriginKind::Unknown, spot, &Trail::default());
        }
        own.origins
    }

    /// The same for a value that is read at a spot.
    pub fn origins_of(
        files: &'a Files,
        callers: &'a Callers,
        spot: Spot<'a>,
        value: &Expr,
    ) -> Vec<Origin> {
        let mut own = Self { files, callers, origins: Vec::new(), values_left: MOST_VALUES };
        own.value(spot, value, Trail::default());
        if own.origins.is_empty() {
            own.add(OriginKind::Unknown, spot, &Trail::default());
        }
        own.origins
    }

    /// `parameter` is a place and a name.
    pub(super) fn argument(&mut self, of: Use, parameter: (usize, &str), mut trail: Trail<'a>) {
        let Some(file) = self.files.open(of.file) else { return };
        let (spot, model) = (of.spot(file), file.model());
        match of.manner {
            Manner::Called(place) => {
                trail.passed.push((of.file, Holder::Call(place)));
                self.given(spot, &model.calls[place], parameter, trail);
            }
            Manner::Held(Holder::Call(place)) => self.element(spot, &model.calls[place], trail),
            Manner::Held(Holder::Answer(scope)) => {
                trail.path.add_text(model.scopes[scope].name.as_deref().unwrap_or_default(), spot);
                self.end(spot, &trail);
            }
            Manner::Held(Holder::Binding(_)) | Manner::Unseen => self.end(spot, &trail),
            Manner::Exported => {}
        }
    }

    pub(super) fn given(
        &mut self,
        spot: Spot<'a>,
        call: &CallSite,
        (place, name): (usize, &str),
        trail: Trail<'a>,
    ) {
        let is_named = |it: &&Expr| matches!(it, Expr::Keyed(key, _) if key == name);
        let in_order = call.arguments.iter().filter(|it| !matches!(it, Expr::Keyed(..))).nth(place);
        match call.arguments.iter().find(is_named).and_then(|it| it.parts().first()).or(in_order) {
            Some(value) => self.value(spot, value, trail),
            None => self.end(spot, &trail),
        }
    }

    /// What a call such as `map` gives to the function among its arguments.
    pub(super) fn element(&mut self, spot: Spot<'a>, call: &CallSite, mut trail: Trail<'a>) {
        if !call.name().is_some_and(|name| ITERATING.contains(name) || MAPPING.contains(name)) {
            call.callee.names().iter().rev().for_each(|name| trail.path.add_name(name, spot));
            return self.end(spot, &trail);
        }
        // Python's `map` has its function first, and lodash has it last.
        let is_function_first =
            call.callee.variable().is_some_and(|name| name == "map" || name == "filter");
        let listed = call.arguments.get(usize::from(is_function_first)).cloned();
        match own_receiver(call).or(listed) {
            Some(elements) => self.value(spot, &elements, trail),
            None => self.end(spot, &trail),
        }
    }

    pub(super) fn parameter(
        &mut self,
        spot: Spot<'a>,
        scope: usize,
        parameter: (usize, &str),
        mut trail: Trail<'a>,
    ) {
        let (file, function) = (spot.file, &spot.model().scopes[scope]);
        if let Some((at, call, _)) = trail.entered.pop_if(|(.., entered)| *entered == scope) {
            return self.given(at, call, parameter, trail);
        }
        if function.name.is_none() {
            return match file.holder_of_function(scope) {
                Some(holder @ Holder::Call(place)) => {
                    self.element(file.spot(holder), &file.model().calls[place], trail);
                }
                _ => self.end(spot, &trail),
            };
        }
        trail.is_passed_on = true;
        let is_within_reach = trail.callers < MOST_CALLERS;
        let uses =
            if is_within_reach { self.callers.of(self.files, file, scope) } else { Vec::new() };
        let before = self.origins.len();
        for found in uses.iter().take(MOST_VALUES + 1) {
            self.argument(*found, parameter, Trail { callers: trail.callers + 1, ..trail.clone() });
        }
        // Those who call a public function from elsewhere do not keep to the literals here.
        let is_closed = function.is_private && uses.iter().all(|it| it.manner != Manner::Exported);
        let has_none = self.origins.len() == before;
        let has_only_literals = self.has_only_literals_since(before);
        if has_none || (has_only_literals && !is_closed) || !function.decorators.is_empty() {
            let names = function.decorators.iter().chain(&function.own_name);
            names.rev().for_each(|name| trail.path.add_name(name, spot));
            if has_none || has_only_literals {
                self.end(spot, &trail);
            } else {
                self.end_if_known(&trail);
            }
        }
    }
}
