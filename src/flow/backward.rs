//! Follows a value back to its origins.

use super::callers::{Callers, Manner, Use, dotted};
use super::guards;
use super::index::{Holder, Indexed, Spot, binds, within};
use super::linking::{Home, home_of};
use super::path::{Path, field_of_accessor, key_in, key_of, word};
use super::repository::Files;
use super::rows::SourceRow;
use super::trace::{Input, Origin, OriginKind};
use crate::source::{CallSite, Expr, Literal, Root, Route};
use crate::vocabulary::{
    ALTERING, FILLERS, GETTERS, HELPER_MODULES, ITERATING, MAPPING, MUTATORS, PASSING, SELVES,
    STRINGIFYING,
};

/// The function that has the call is the first.
pub(super) const MOST_CALLERS: usize = 2;
/// How many calls deep a value is followed into the functions that give it.
const MOST_CALLEES: usize = 2;
/// For one use. This bounds the depth of the recursion too.
const MOST_VALUES: usize = 300;

pub(super) struct Backward<'a> {
    files: &'a Files,
    callers: &'a Callers,
    origins: Vec<Origin>,
    values_left: usize,
}

/// What lies between the handler and the value that is being followed.
#[derive(Clone, Default)]
struct Trail<'a> {
    path: Path<'a>,
    /// The keys that are still to be taken from the value. The last comes first.
    wanted: Vec<String>,
    guard: Option<String>,
    is_text: bool,
    is_passed_on: bool,
    callers: usize,
    /// The calls whose functions it is inside, each with the scope of that function.
    entered: Vec<(Spot<'a>, &'a CallSite, usize)>,
    /// By their files. They end a circle.
    passed: Vec<(usize, Holder)>,
}

impl<'a> Backward<'a> {
    pub fn origins(files: &'a Files, callers: &'a Callers, of: Use, name: &str, input: &Input) -> Vec<Origin> {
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

    /// `parameter` is a place and a name.
    fn argument(&mut self, of: Use, parameter: (usize, &str), mut trail: Trail<'a>) {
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

    fn given(&mut self, spot: Spot<'a>, call: &CallSite, (place, name): (usize, &str), trail: Trail<'a>) {
        let is_named = |it: &&Expr| matches!(it, Expr::Keyed(key, _) if key == name);
        let in_order = call.arguments.iter().filter(|it| !matches!(it, Expr::Keyed(..))).nth(place);
        match call.arguments.iter().find(is_named).and_then(|it| it.parts().first()).or(in_order) {
            Some(value) => self.value(spot, value, trail),
            None => self.end(spot, &trail),
        }
    }

    /// What a call such as `map` gives to the function among its arguments.
    fn element(&mut self, spot: Spot<'a>, call: &CallSite, mut trail: Trail<'a>) {
        if !call.name().is_some_and(|name| ITERATING.contains(name) || MAPPING.contains(name)) {
            call.callee.names().iter().rev().for_each(|name| trail.path.add_name(name, spot));
            return self.end(spot, &trail);
        }
        // Python's `map` has its function first, and lodash has it last.
        let is_function_first = call.callee.variable().is_some_and(|name| name == "map" || name == "filter");
        let listed = call.arguments.get(usize::from(is_function_first)).cloned();
        match own_receiver(call).or(listed) {
            Some(elements) => self.value(spot, &elements, trail),
            None => self.end(spot, &trail),
        }
    }

    fn value(&mut self, spot: Spot<'a>, value: &Expr, mut trail: Trail<'a>) {
        if self.values_left == 0 {
            return self.end(spot, &trail);
        }
        self.values_left -= 1;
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
    fn parts(&mut self, spot: Spot<'a>, parts: &[Expr], mut trail: Trail<'a>) {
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
        steps.iter().rev().filter_map(|step| key_of(step, spot)).for_each(|key| trail.take(key, spot));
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

    /// A field goes by its name, wherever the file sets it.
    fn own_field(&mut self, spot: Spot<'a>, trail: Trail<'a>) {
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

    fn variable(&mut self, spot: Spot<'a>, name: &str, trail: Trail<'a>) {
        let (model, owner) = (spot.model(), spot.owner_of(name));
        let mut is_set = false;
        let mut setters = Vec::from_iter(spot.setters_in(owner, name).take(MOST_VALUES));
        let is_its_loop = |place: &&usize| {
            let binding = &model.bindings[**place];
            binding.is_loop && binding.span.contains(&spot.at) && binds(&binding.target, name)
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
            && let Some(place) = model.scopes[scope].parameters.iter().position(|it| binds(it, name))
        {
            let mut trail = trail;
            trail.take_apart(&model.scopes[scope].parameters[place], name, spot);
            self.parameter(Spot { scope: owner, ..spot }, scope, (place, name), trail);
        } else if !is_set {
            self.end(spot, &trail);
        }
    }

    /// Whether it sets the variable, or the part of it that is wanted.
    fn binding(&mut self, file: &'a Indexed, place: usize, name: &str, mut trail: Trail<'a>) -> bool {
        let (holder, binding) = (Holder::Binding(place), &file.model().bindings[place]);
        let spot = file.spot(holder);
        let target = match &binding.target {
            Expr::Other(targets) if targets.len() == 1 => &targets[0],
            target => target,
        };
        match target {
            Expr::Path(Route { root: Root::Name(root), steps }) if root == name => {
                for key in steps.iter().filter_map(|step| key_of(step, spot)).flat_map(|key| key.split('.')) {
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
        let readers = spot.readers_of_variable(name).into_iter().chain(spot.file.readers("read").iter().copied());
        for holder in readers.filter(|holder| !trail.has_passed(spot, *holder)) {
            let Holder::Call(place) = holder else { continue };
            let (call, at, mut trail) = (&model.calls[place], spot.file.spot(holder), trail.clone());
            trail.passed.push((spot.file.place, holder));
            let is_it = |it: &Expr| it.text() == Some(name) || it.names().first() == Some(&name);
            match (call.name().unwrap_or_default(), call.arguments.last()) {
                (method, Some(added)) if MUTATORS.contains(method) && call.callee.names() == [name, method] => {
                    if !GETTERS.contains(method) {
                        self.value(at, added, trail);
                    }
                }
                (method, _) if FILLERS.contains(method) && call.arguments.iter().any(is_it) => {
                    let field = call.arguments.iter().find(|it| is_it(it)).and_then(|it| it.names().get(1).map(|it| word(it)));
                    if field.is_some() && field.as_ref() != trail.wanted.last() {
                        continue;
                    }
                    is_filled = true;
                    let read = call.arguments.iter().find(|it| matches!(it, Expr::Call(_)));
                    call.callee.names().iter().rev().for_each(|name| trail.path.add_name(name, at));
                    match read.cloned().or(call.receiver()) {
                        Some(from) if SourceRow::of(&trail.path).is_none() => self.value(at, &from, trail),
                        _ => self.end(at, &trail),
                    }
                }
                _ => {}
            }
        }
        is_filled
    }

    fn parameter(&mut self, spot: Spot<'a>, scope: usize, parameter: (usize, &str), mut trail: Trail<'a>) {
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
        let uses = if is_within_reach { self.callers.of(self.files, file, scope) } else { Vec::new() };
        let before = self.origins.len();
        for found in uses.iter().take(MOST_VALUES + 1) {
            self.argument(*found, parameter, Trail { callers: trail.callers + 1, ..trail.clone() });
        }
        // Those who call a public function from elsewhere do not keep to the literals here.
        let is_literal = |origin: &Origin| matches!(origin.kind, OriginKind::Literal(_));
        let is_closed = function.is_private && uses.iter().all(|it| it.manner != Manner::Exported);
        let found = &self.origins[before..];
        if found.is_empty() || (found.iter().all(is_literal) && !is_closed) || !function.decorators.is_empty() {
            let names = function.decorators.iter().chain(&function.own_name);
            names.rev().for_each(|name| trail.path.add_name(name, spot));
            if uses.is_empty() || found.iter().all(is_literal) {
                self.end(spot, &trail);
            } else {
                self.end_if_known(&trail);
            }
        }
    }

    fn answers(&mut self, file: &'a Indexed, scope: usize, trail: Trail<'a>) {
        let (holder, returned) = (Holder::Answer(scope), &file.model().scopes[scope].returned);
        if returned.is_empty() {
            self.end(file.spot(holder), &trail);
        }
        returned.iter().for_each(|value| self.value(file.spot(holder), value, trail.clone()));
    }

    fn call(&mut self, spot: Spot<'a>, call: &'a CallSite, mut trail: Trail<'a>) {
        let name = call.name().unwrap_or_default();
        let receiver = own_receiver(call);
        let function = call.arguments.iter().find(|it| matches!(it, Expr::Function(_)));
        trail.is_text |= STRINGIFYING.contains(name);
        match (name, &call.arguments[..]) {
            ("&&", [.., last]) => self.value(spot, last, trail),
            ("||" | "??" | "default" | "coalesce" | "list", either) if !either.is_empty() => {
                self.parts(spot, either, trail);
            }
            ("dict", pairs) if pairs.first().is_some_and(|key| key.text().is_some()) => {
                let entry = |pair: &[Expr]| Some(pair.get(1)?.clone().under(pair[0].text()?));
                self.parts(spot, &Vec::from_iter(pairs.chunks(2).filter_map(entry)), trail);
            }
            _ if ALTERING.contains(name) || !name.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c)) && !name.is_empty() => {
                self.altered(spot, &trail);
            }
            _ if GETTERS.contains(name) && !call.arguments.is_empty() => self.got(spot, call, trail),
            _ if let Some(function) = function.filter(|_| MAPPING.contains(name)) => {
                self.value(spot, function, trail);
            }
            _ if let Some((file, scope)) = self.callee(spot, call).filter(|_| trail.entered.len() < MOST_CALLEES) => {
                trail.path.add_name(name, spot);
                add_words(&mut trail.path, spot, &call.arguments);
                trail.entered.push((spot, call, scope));
                self.answers(file, scope, trail);
            }
            _ => {
                match field_of_accessor(name) {
                    Some(field) if receiver.is_some() && call.arguments.is_empty() => trail.take(&field, spot),
                    _ => trail.path.add_name(name, spot),
                }
                self.foreign_call(spot, call, receiver, trail);
            }
        }
    }

    /// Its answer comes from its argument if it is known to pass that on, and else from its receiver.
    fn foreign_call(&mut self, spot: Spot<'a>, call: &CallSite, receiver: Option<Expr>, mut trail: Trail<'a>) {
        let name = call.name().unwrap_or_default();
        let is_passing = PASSING.contains(name) || STRINGIFYING.contains(name) || ITERATING.contains(name);
        let is_of_module = receiver.as_ref().is_none_or(|it| it.variable().is_some_and(|name| {
            spot.owner_of(name).is_none() && spot.setters_in(None, name).next().is_none()
        }));
        let is_record = |it: &&Expr| within(it).any(|part| matches!(part, Expr::Keyed(..)));
        let data = call.arguments.iter().find(|it| !matches!(it, Expr::Literal(_) | Expr::Keyed(..)));
        match data {
            Some(data) if is_passing && is_of_module => {
                add_words(&mut trail.path, spot, call.arguments.iter().filter(|it| it.text().is_some()));
                call.callee.names().iter().rev().skip(1).for_each(|it| trail.path.add_name(it, spot));
                self.value(spot, data, trail);
            }
            // A constructor keeps its arguments under their names.
            _ if !trail.wanted.is_empty() && name.starts_with(char::is_uppercase) && receiver.is_none()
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
                        call.callee.names().iter().rev().skip(1).for_each(|it| trail.path.add_name(it, spot));
                        self.end(spot, &trail);
                    }
                }
            }
        }
    }

    /// As in `limits.get("cpu", "0")` and `_.get(pod, "usage.cpu")`.
    fn got(&mut self, spot: Spot<'a>, call: &CallSite, mut trail: Trail<'a>) {
        let operands = Vec::from_iter(own_receiver(call).into_iter().chain(call.arguments.iter().cloned()));
        let [container, keys @ ..] = &operands[..] else { return };
        // Helm's `index` takes several keys, where the others take a default.
        let count = if call.name() == Some("index") { keys.len() } else { keys.len().min(1) };
        if let [default] = &keys[count..] {
            self.value(spot, default, trail.clone());
        }
        let keys = keys[..count].iter().rev().flat_map(|key| Vec::from_iter(within(key)).into_iter().rev());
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
            Home::Beside(place) => {
                let home = |place| spot.file.source.syntax.home(self.files.path(place));
                let named = self.files.repository.naming(name).into_iter();
                let mut beside = named.filter(|other| home(*other) == home(place));
                beside.find_map(|it| self.files.open(it).filter(|it| !it.functions(name).is_empty()))?
            }
            Home::Foreign | Home::Unknown => return None,
        };
        Some((file, *file.functions(name).first()?))
    }

    /// The value is made anew here. If only something around it is, its keys may still tell.
    fn altered(&mut self, spot: Spot<'a>, trail: &Trail<'a>) {
        if trail.wanted.is_empty() {
            self.add(OriginKind::Unknown, spot, trail);
        } else {
            self.end(spot, trail);
        }
    }

    fn end(&mut self, spot: Spot<'a>, trail: &Trail<'a>) {
        match SourceRow::of(&trail.path) {
            Some((row, at)) => self.add(OriginKind::Row(row), at, trail),
            None => self.add(OriginKind::Unknown, spot, trail),
        }
    }

    /// For an empty list, a null and the like, which are no origin in themselves.
    fn end_if_known(&mut self, trail: &Trail<'a>) {
        if let Some((row, at)) = SourceRow::of(&trail.path) {
            self.add(OriginKind::Row(row), at, trail);
        }
    }

    fn add(&mut self, kind: OriginKind, spot: Spot<'a>, trail: &Trail<'a>) {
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
    fn take(&mut self, key: &str, spot: Spot<'a>) {
        self.path.add_key(key, spot);
        self.wanted.extend(key.rsplit('.').map(word));
    }

    /// Takes the keys under which a pattern has a variable.
    fn take_apart(&mut self, pattern: &Expr, name: &str, spot: Spot<'a>) {
        let around = within(pattern).filter(|part| binds(part, name));
        let keys = around.filter_map(|part| if let Expr::Keyed(key, _) = part { Some(key) } else { None });
        Vec::from_iter(keys).into_iter().rev().for_each(|key| self.take(key, spot));
    }

    fn has_passed(&self, spot: Spot, holder: Holder) -> bool {
        self.passed.contains(&(spot.file.place, holder))
    }
}

/// `None` too if it is a module of helpers, as lodash is, whose functions take their subject first.
fn own_receiver(call: &CallSite) -> Option<Expr> {
    call.receiver().filter(|it| !it.variable().is_some_and(|name| HELPER_MODULES.contains(name)))
}

/// The texts among some arguments, with those of a command that is kept in a variable.
fn add_words<'a, 'e>(path: &mut Path<'a>, spot: Spot<'a>, arguments: impl IntoIterator<Item = &'e Expr>) {
    let model = spot.model();
    let mut texts: Vec<String> = Vec::new();
    let mut add = |part: &Expr| match part {
        Expr::Literal(Literal::Text(text)) | Expr::Filled(Literal::Text(text), _) => texts.push(text.clone()),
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
