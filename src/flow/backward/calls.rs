//! From a call to what its answer is made of.

use super::state::{Backward, MOST_VALUES, Trail, own_receiver};
use crate::flow::callers::dotted;
use crate::flow::index::{Holder, Indexed, Spot, within};
use crate::flow::linking::{Home, defined_beside, home_of};
use crate::flow::path::{Path, field_of_accessor, key_in};
use crate::source::{CallSite, Expr, Literal};
use crate::vocabulary::{ALTERING, GATHERING, GETTERS, ITERATING, MAPPING, PASSING, STRINGIFYING};

/// How many calls deep a value is followed into the functions that give it.
const MOST_CALLEES: usize = 2;

impl<'a> Backward<'a> {
    pub(super) fn answers(&mut self, file: &'a Indexed, scope: usize, trail: Trail<'a>) {
        let (holder, returned) = (Holder::Answer(scope), &file.model().scopes[scope].returned);
        if returned.is_empty() {
            self.end(file.spot(holder), &trail);
        }
        // The model does not place each return, so a check before the last counts only if it is alone.
        let mut spot = file.spot(holder);
        if returned.len() > 1 {
            spot.at = file.model().scopes[scope].span.start;
        }
        returned.iter().for_each(|value| self.value(spot, value, trail.clone()));
    }

    pub(super) fn call(&mut self, spot: Spot<'a>, call: &'a CallSite, mut trail: Trail<'a>) {
        let name = call.name().unwrap_or_default();
        let receiver = own_receiver(call);
        let function = call.arguments.iter().find(|it| matches!(it, Expr::Function(_)));
        trail.is_text |= STRINGIFYING.contains(name);
        match (name, &call.arguments[..]) {
            ("&&", [.., last]) => self.value(spot, last, trail),
            (_, either) if GATHERING.contains(name) && !either.is_empty() => {
                self.parts(spot, either, trail);
            }
            // Go writes the type before a list or a mapping.
            ("", elements) if matches!(call.callee, Expr::Other(_)) => {
                self.parts(spot, elements, trail)
            }
            ("dict", pairs) if pairs.first().is_some_and(|key| key.text().is_some()) => {
                let entry = |pair: &[Expr]| Some(pair.get(1)?.clone().under(pair[0].text()?));
                self.parts(spot, &Vec::from_iter(pairs.chunks(2).filter_map(entry)), trail);
            }
            _ if ALTERING.contains(name)
                || !name.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c))
                    && !name.is_empty() =>
            {
                self.altered(spot, &trail);
            }
            _ if GETTERS.contains(name) && !call.arguments.is_empty() => {
                self.got(spot, call, trail)
            }
            _ if let Some(function) = function.filter(|_| MAPPING.contains(name)) => {
                self.value(spot, function, trail);
            }
            _ if let Some((file, scope)) =
                self.callee(spot, call).filter(|_| trail.entered.len() < MOST_CALLEES) =>
            {
                trail.path.add_name(name, spot);
                add_words(&mut trail.path, spot, &call.arguments);
                trail.entered.push((spot, call, scope));
                self.answers(file, scope, trail);
            }
            _ => {
                match field_of_accessor(name) {
                    Some(field) if receiver.is_some() && call.arguments.is_empty() => {
                        trail.take(&field, spot)
                    }
                    _ => trail.path.add_name(name, spot),
                }
                self.foreign_call(spot, call, receiver, trail);
            }
        }
    }

    /// Its answer comes from its argument if it is known to pass that on, and else from its receiver.
    fn foreign_call(
        &mut self,
        spot: Spot<'a>,
        call: &CallSite,
        receiver: Option<Expr>,
        mut trail: Trail<'a>,
    ) {
        let name = call.name().unwrap_or_default();
        let is_passing =
            PASSING.contains(name) || STRINGIFYING.contains(name) || ITERATING.contains(name);
        let is_of_module = receiver.as_ref().is_none_or(|it| {
            it.variable().is_some_and(|name| {
                spot.owner_of(name).is_none() && spot.setters_in(None, name).next().is_none()
            })
        });
        let is_record = |it: &&Expr| within(it).any(|part| matches!(part, Expr::Keyed(..)));
        let data =
            call.arguments.iter().find(|it| !matches!(it, Expr::Literal(_) | Expr::Keyed(..)));
        match data {
            Some(data) if is_passing && is_of_module => {
                add_words(
                    &mut trail.path,
                    spot,
                    call.arguments.iter().filter(|it| it.text().is_some()),
                );
                add_qualifiers(&mut trail.path, spot, call);
                self.value(spot, data, trail);
            }
            // A constructor keeps its arguments under their names.
            _ if !trail.wanted.is_empty()
                && name.starts_with(char::is_uppercase)
                && is_of_module
                && let Some(record) = call.arguments.iter().find(is_record) =>
            {
                let parts = if let Expr::Other(parts) = record { parts } else { &call.arguments };
                self.parts(spot, parts, trail);
            }
            _ => {
                // What an unknown function makes of a value is unknown, whatever it is called.
                add_words(&mut trail.path, spot, &call.arguments);
                match receiver {
                    Some(receiver) => self.value(spot, &receiver, trail),
                    None => {
                        add_qualifiers(&mut trail.path, spot, call);
                        self.end(spot, &trail);
                    }
                }
            }
        }
    }

    /// As in `limits.get("cpu", "0")` and `_.get(pod, "usage.cpu")`.
    fn got(&mut self, spot: Spot<'a>, call: &CallSite, mut trail: Trail<'a>) {
        let operands =
            Vec::from_iter(own_receiver(call).into_iter().chain(call.arguments.iter().cloned()));
        let [container, keys @ ..] = &operands[..] else { return };
        // Helm's `index` takes several keys, where the others take a default.
        let count = if call.name() == Some("index") { keys.len() } else { keys.len().min(1) };
        if let [default] = &keys[count..] {
            self.value(spot, default, trail.clone());
        }
        let keys = keys[..count]
            .iter()
            .rev()
            .flat_map(|key| Vec::from_iter(within(key)).into_iter().rev());
        for key in keys {
            let filled = if let Expr::Filled(text, _) = key { Some(text.text()) } else { None };
            let named = key_in(key, spot).or(filled).into_iter().flat_map(|key| key.rsplit('.'));
            named.filter(|key| !key.contains("{}")).for_each(|key| trail.take(key, spot));
        }
        self.value(spot, container, trail);
    }

    /// The function of the repository that a call means.
    fn callee(&self, spot: Spot<'a>, call: &CallSite) -> Option<(&'a Indexed, usize)> {
        let names = dotted(&call.callee)?;
        let name = *names.last()?;
        let file = match home_of(self.files, spot.file, &names) {
            Home::File(place) => self.files.open(place)?,
            Home::Beside(place) => defined_beside(self.files, place, name)?,
            Home::Foreign | Home::Unknown => return None,
        };
        Some((file, *file.functions(name).first()?))
    }
}

/// The texts among some arguments, with those of a command that is kept in a variable.
fn add_words<'a, 'e>(
    path: &mut Path<'a>,
    spot: Spot<'a>,
    arguments: impl IntoIterator<Item = &'e Expr>,
) {
    let model = spot.model();
    let mut texts: Vec<String> = Vec::new();
    let mut add = |part: &Expr| match part {
        Expr::Literal(Literal::Text(text)) | Expr::Filled(Literal::Text(text), _) => {
            texts.push(text.clone())
        }
        _ => {}
    };
    for part in arguments.into_iter().flat_map(within).take(MOST_VALUES) {
        add(part);
        let Some(name) = part.variable() else { continue };
        let setters = spot.setters_in(spot.owner_of(name), name).take(1);
        setters.flat_map(|it| within(&model.bindings[it].value)).take(20).for_each(&mut add);
    }
    texts.iter().take(20).rev().for_each(|text| path.add_text(text, spot));
}

/// The names before that of the function, as `yaml` is before `load`.
fn add_qualifiers<'a>(path: &mut Path<'a>, spot: Spot<'a>, call: &CallSite) {
    call.callee.names().iter().rev().skip(1).for_each(|name| path.add_name(name, spot));
}
