//! From a variable or a field to all that sets it, in any order.

use super::state::{Backward, MOST_VALUES, Trail};
use crate::flow::index::{Holder, Indexed, Spot, binds};
use crate::flow::path::{key_of, word};
use crate::flow::rows::SourceRow;
use crate::source::{Expr, Root, Route};
use crate::vocabulary::{FILLERS, GETTERS, MUTATORS, SELVES};

impl<'a> Backward<'a> {
    /// A field goes by its name, wherever the file sets it.
    pub(super) fn own_field(&mut self, spot: Spot<'a>, trail: Trail<'a>) {
        let field = trail.path.0.iter().rev().find(|step| step.is_key).map(|step| &step.word);
        let mut is_set = false;
        for (place, binding) in spot.model().bindings.iter().enumerate() {
            if let [owner, name, ..] = binding.target.names()[..]
                && SELVES.contains(owner)
                && Some(&word(name)) == field
            {
                is_set |= self.binding(spot.file, place, owner, trail.clone());
            }
        }
        if !is_set {
            self.end(spot, &trail);
        }
    }

    pub(super) fn variable(&mut self, spot: Spot<'a>, name: &str, trail: Trail<'a>) {
        let (model, owner) = (spot.model(), spot.owner_of(name));
        let mut is_set = false;
        let mut setters = Vec::from_iter(spot.setters_in(owner, name).take(MOST_VALUES));
        let is_its_loop = |place: &&usize| {
            let binding = &model.bindings[**place];
            binding.is_loop
                && binding.span.contains(&spot.at)
                && binds(&binding.target, name)
                && !trail.has_passed(spot, Holder::Binding(**place))
        };
        if let Some(own) = setters.iter().rfind(is_its_loop).map(|it| &model.bindings[*it].span) {
            setters.retain(|place| own.contains(&model.bindings[*place].span.start));
        }
        for place in setters {
            let is_its_own = spot.file.spot(Holder::Binding(place)).owner_of(name) == owner;
            is_set |= is_its_own && self.binding(spot.file, place, name, trail.clone());
        }
        is_set |= self.filled(spot, name, &trail);
        if let Some(scope) = owner
            && let Some(place) =
                model.scopes[scope].parameters.iter().position(|it| binds(it, name))
        {
            let mut trail = trail;
            trail.take_apart(&model.scopes[scope].parameters[place], name, spot);
            self.parameter(Spot { scope: owner, ..spot }, scope, (place, name), trail);
        } else if !is_set {
            self.end(spot, &trail);
        }
    }

    /// Whether it sets the variable, or the part of it that is wanted.
    fn binding(
        &mut self,
        file: &'a Indexed,
        place: usize,
        name: &str,
        mut trail: Trail<'a>,
    ) -> bool {
        let (holder, binding) = (Holder::Binding(place), &file.model().bindings[place]);
        let spot = file.spot(holder);
        let target = match &binding.target {
            Expr::Other(targets) if targets.len() == 1 => &targets[0],
            target => target,
        };
        match target {
            Expr::Path(Route { root: Root::Name(root), steps }) if root == name => {
                for key in steps
                    .iter()
                    .filter_map(|step| key_of(step, spot))
                    .flat_map(|key| key.split('.'))
                {
                    if trail.wanted.pop().is_some_and(|wanted| wanted != word(key)) {
                        return false;
                    }
                }
            }
            // Java sets a field as `this.size`, and reads it as `size`.
            Expr::Path(_) if matches!(target.names()[..], ["this", own] if own == name) => {}
            _ if binds(target, name) => trail.take_apart(target, name, spot),
            _ => return false,
        }
        if !trail.has_passed(spot, holder) {
            trail.passed.push((file.place, holder));
            self.value(spot, &binding.value, trail);
        }
        true
    }

    /// Whether a call puts something in the variable, as `append` and `flag.StringVar` do.
    fn filled(&mut self, spot: Spot<'a>, name: &str, trail: &Trail<'a>) -> bool {
        let model = spot.model();
        let mut is_filled = false;
        let readers = spot
            .readers_of_variable(name)
            .into_iter()
            .chain(spot.file.readers("read").iter().copied());
        for holder in readers.filter(|holder| !trail.has_passed(spot, *holder)) {
            let Holder::Call(place) = holder else { continue };
            let (call, at, mut trail) =
                (&model.calls[place], spot.file.spot(holder), trail.clone());
            trail.passed.push((spot.file.place, holder));
            let is_it = |it: &Expr| it.text() == Some(name) || it.names().first() == Some(&name);
            match (call.name().unwrap_or_default(), call.arguments.last()) {
                (method, Some(added))
                    if MUTATORS.contains(method)
                        && !GETTERS.contains(method)
                        && call.callee.names() == [name, method] =>
                {
                    self.value(at, added, trail);
                }
                (method, _) if FILLERS.contains(method) && call.arguments.iter().any(is_it) => {
                    let field = call
                        .arguments
                        .iter()
                        .find(|it| is_it(it))
                        .and_then(|it| it.names().get(1).map(|it| word(it)));
                    if field.is_some() && field.as_ref() != trail.wanted.last() {
                        continue;
                    }
                    is_filled = true;
                    let read = call.arguments.iter().find(|it| matches!(it, Expr::Call(_)));
                    call.callee.names().iter().rev().for_each(|name| trail.path.add_name(name, at));
                    match read.cloned().or(call.receiver()) {
                        Some(from) if SourceRow::of(&trail.path).is_none() => {
                            self.value(at, &from, trail)
                        }
                        _ => self.end(at, &trail),
                    }
                }
                _ => {}
            }
        }
        is_filled
    }
}
