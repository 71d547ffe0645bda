//! From a variable or a field to all that sets it, in any order.

use super::state::{Backward, MOST_VALUES, Trail, own_receiver};
use crate::flow::index::{Holder, Indexed, Spot, binds};
use crate::flow::path::{key_of, word};
use crate::flow::rows::SourceRow;
use crate::source::{Binding, Expr, Root, Route, Setting, Syntax};
use crate::vocabulary::{FILLERS, GETTERS, MUTATORS, SELVES};

/// A variable with more is unknown.
const MOST_SETTERS: usize = 30;

impl<'a> Backward<'a> {
    /// A field goes by its name, wherever the file sets it.
    pub(super) fn own_field(&mut self, spot: Spot<'a>, trail: Trail<'a>) {
        let field = trail.path.0.iter().rev().find(|step| step.is_key).map(|step| &step.word);
        let is_it = |binding: &Binding| matches!(binding.target.names()[..], [owner, name, ..] if SELVES.contains(owner) && Some(&word(name)) == field);
        let of_selves =
            SELVES.iter().flat_map(|own| spot.file.setters(own).iter().map(move |it| (own, *it)));
        let setters =
            Vec::from_iter(of_selves.filter(|(_, it)| is_it(&spot.model().bindings[*it])));
        if setters.len() > MOST_SETTERS {
            return self.end(spot, &trail);
        }
        let (before, mut is_set) = (self.origins.len(), false);
        for (owner, place) in setters {
            is_set |= self.binding(spot.file, place, owner, trail.clone());
        }
        // Other code may set a field too, so a literal is only its default.
        if !is_set || self.has_only_literals_since(before) {
            self.end(spot, &trail);
        }
    }

    pub(super) fn variable(&mut self, spot: Spot<'a>, name: &str, mut trail: Trail<'a>) {
        let (model, owner) = (spot.model(), spot.owner_of(name));
        let setters = setters_of(spot, name, &trail);
        if setters.len() > MOST_SETTERS {
            return self.end(spot, &trail);
        }
        let (before, mut is_set) = (self.origins.len(), false);
        for place in &setters {
            is_set |= self.binding(spot.file, *place, name, trail.clone());
        }
        is_set |= self.filled(spot, name, &trail);
        if let Some(scope) = owner
            && let Some(place) =
                model.scopes[scope].parameters.iter().position(|it| binds(it, name))
        {
            trail.take_apart(&model.scopes[scope].parameters[place], name, spot);
            self.parameter(Spot { scope: owner, ..spot }, scope, (place, name), trail);
        } else if !is_set || (self.has_only_literals_since(before) && is_open(spot, name, &setters))
        {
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
        let reads = spot.file.readers_in(&spot.span_of(spot.owner_of(name)), "read");
        let readers = spot.readers_of_variable(name).into_iter().chain(reads.iter().copied());
        for holder in readers.filter(|holder| !trail.has_passed(spot, *holder)).take(MOST_VALUES) {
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
                // As in `Object.assign(settings, more)`.
                (method, Some(added))
                    if MUTATORS.contains(method)
                        && call.receiver().is_some()
                        && own_receiver(call).is_none()
                        && call.arguments[0].variable() == Some(name) =>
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

/// The bindings that may set the variable which a name means here. One more than `MOST_SETTERS`
/// stands for any more.
fn setters_of(spot: Spot, name: &str, trail: &Trail) -> Vec<usize> {
    let (bindings, owner) = (&spot.model().bindings, spot.owner_of(name));
    // A shell function sets the script's variable, unless it says `local`.
    let is_of_script = owner.is_none() && spot.file.source.syntax == Syntax::Shell;
    let sets_it = |place: &usize| {
        (is_of_script && bindings[*place].setting == Setting::Assigned)
            || spot.file.spot(Holder::Binding(*place)).owner_of(name) == owner
    };
    let is_its_loop = |place: &&usize| {
        let binding = &bindings[**place];
        binding.setting == Setting::Looped
            && binding.span.contains(&spot.at)
            && binds(&binding.target, name)
            && !trail.has_passed(spot, Holder::Binding(**place))
    };
    let mut setters =
        Vec::from_iter(spot.setters_in(owner, name).filter(sets_it).take(MOST_SETTERS + 1));
    if let Some(own) = setters.iter().rfind(is_its_loop).map(|it| &bindings[*it].span) {
        setters.retain(|place| own.contains(&bindings[*place].span.start));
    }
    setters
}

/// Whether a variable may get a value that no binding shows: from another file, a framework, a
/// template or the environment.
fn is_open(spot: Spot, name: &str, setters: &[usize]) -> bool {
    let bindings = Vec::from_iter(setters.iter().map(|place| &spot.model().bindings[*place]));
    let Some(first) = bindings.first() else { return false };
    match spot.file.source.syntax {
        Syntax::Shell if first.setting == Setting::Assigned => {
            let before = spot.span_of(spot.owner_of(name)).start..first.span.end;
            let is_read_first =
                spot.model().within(&before).names().filter(|it| *it == name).count() > 1;
            is_read_first || !spot.file.imports.is_empty()
        }
        Syntax::Shell | Syntax::Helm => false,
        _ => {
            let may_change =
                |it: &&Binding| matches!(it.setting, Setting::Declared | Setting::Assigned);
            let is_named_as_constant = !name.contains(char::is_lowercase);
            spot.owner_of(name).is_none()
                && !is_named_as_constant
                && bindings.iter().any(may_change)
        }
    }
}
