//! From an answer to each binding, call and return that holds it.

use super::framing;
use super::parcel::{Carrier, Parcel, add_words_before, carried, name_value};
use crate::flow::callers::{Callers, MOST_CALLERS, Manner, Use};
use crate::flow::index::{Holder, Indexed, Spot, binds, within};
use crate::flow::path::{Path, field_of_accessor, key_in, key_of};
use crate::flow::repository::Files;
use crate::flow::rows::{Reader, SinkRow};
use crate::flow::trace::{Destination, Operand};
use crate::source::{Binding, CallSite, Expr, Root, Route, Setting};
use crate::vocabulary::{
    COMPARING, FORMATTING, KEEPING, MAPPING, MUTATORS, SELVES, STRINGIFYING, SUMMING,
};

/// For one use. This bounds the depth of the recursion too.
const MOST_HOLDERS: usize = 100;

pub(in crate::flow) struct Forward<'a> {
    files: &'a Files,
    callers: &'a Callers,
    destinations: Vec<Destination>,
    holders_left: usize,
}

impl<'a> Forward<'a> {
    pub fn destinations(files: &'a Files, callers: &'a Callers, of: Use) -> Vec<Destination> {
        let mut own = Self { files, callers, destinations: Vec::new(), holders_left: MOST_HOLDERS };
        own.answer_of(of, Parcel { callers: 1, ..Parcel::default() });
        own.destinations
    }

    /// The same for a value that is made at a spot. With none, it is what a template writes there.
    pub fn destinations_of(
        files: &'a Files,
        callers: &'a Callers,
        spot: Spot<'a>,
        value: &Expr,
    ) -> Vec<Destination> {
        let mut own = Self { files, callers, destinations: Vec::new(), holders_left: MOST_HOLDERS };
        let (file, mut parcel) = (spot.file, Parcel { callers: 1, ..Parcel::default() });
        let call = within(value)
            .find_map(|it| if let Expr::Call(place) = it { Some(*place) } else { None });
        match (call, value.names().first()) {
            (Some(place), _) => own.result_of(file, place, parcel),
            (None, Some(name)) => {
                let readers = file.readers(name).iter().copied();
                let innermost = readers
                    .filter(|it| file.span_of(*it).contains(&spot.at))
                    .min_by_key(|it| file.span_of(*it).len());
                own.follow(spot, innermost.as_slice(), Carrier::Variable(name), parcel);
            }
            (None, None) => match spot.model().within(&(spot.at..spot.at + 1)).bindings.first() {
                Some(Binding { target, value: Expr::Filled(text, _), .. }) => {
                    let (before, after) = framing::around(text.text(), 0);
                    parcel.frame(before, after, spot);
                    own.bound(spot, target, parcel);
                }
                _ => spot
                    .scope
                    .into_iter()
                    .for_each(|scope| own.returned(spot, scope, parcel.clone())),
            },
        }
        own.destinations
    }

    fn answer_of(&mut self, of: Use, parcel: Parcel<'a>) {
        let Some(file) = self.files.open(of.file) else { return };
        let is_mapping =
            |place: usize| file.model().calls[place].name().is_some_and(|it| MAPPING.contains(it));
        match of.manner {
            Manner::Called(place) => self.result_of(file, place, parcel),
            Manner::Held(Holder::Call(place)) if is_mapping(place) => {
                self.result_of(file, place, parcel)
            }
            Manner::Held(_) | Manner::Unseen => self.end(of.spot(file), &parcel),
            Manner::Exported => {}
        }
    }

    fn result_of(&mut self, file: &'a Indexed, call: usize, parcel: Parcel<'a>) {
        let holders = Vec::from_iter(file.holder_of_call(call));
        self.follow(file.spot(Holder::Call(call)), &holders, Carrier::Call(call), parcel);
    }

    /// If nothing takes it from `spot`, it ends there.
    fn follow(&mut self, spot: Spot<'a>, holders: &[Holder], carrier: Carrier, parcel: Parcel<'a>) {
        let (file, before) = (spot.file, self.destinations.len());
        for holder in holders.iter().filter(|it| !parcel.passed.contains(&(file.place, **it))) {
            let at = file.spot(*holder);
            for (operand, value) in file.values_of(*holder).into_iter().enumerate() {
                let mut found = Vec::new();
                carried(value, carrier, parcel.clone(), at, &mut found);
                for mut parcel in found {
                    if self.holders_left == 0 {
                        return self.end(at, &parcel);
                    }
                    self.holders_left -= 1;
                    parcel.passed.push((file.place, *holder));
                    match *holder {
                        Holder::Binding(place) => {
                            self.bound(at, &file.model().bindings[place].target, parcel)
                        }
                        Holder::Call(place) => self.given(at, place, operand, parcel),
                        Holder::Answer(scope) => self.returned(at, scope, parcel),
                    }
                }
            }
        }
        if self.destinations.len() == before {
            self.end(spot, &parcel);
        }
    }

    fn bound(&mut self, spot: Spot<'a>, target: &Expr, mut parcel: Parcel<'a>) {
        let Expr::Path(Route { root, steps }) = target else {
            let variables = Vec::from_iter(within(target).filter(|it| it.variable().is_some()));
            if variables.is_empty() {
                self.end(spot, &parcel);
            }
            for variable in variables
                .into_iter()
                .filter(|it| !matches!(it.variable(), Some("_" | "err" | "ok")))
            {
                let mut own = parcel.clone();
                let mut around = within(target).filter(|it| within(it).any(|it| it == variable));
                if around.all(|it| !matches!(it, Expr::Keyed(key, _) if !own.take(key))) {
                    self.bound(spot, variable, own);
                }
            }
            return;
        };
        steps
            .iter()
            .rev()
            .filter_map(|step| key_of(step, spot))
            .for_each(|key| parcel.path.add_key(key, spot));
        let Root::Name(name) = root else { return self.end(spot, &parcel) };
        parcel.path.add_name(name, spot);
        let holders = match target.names()[..] {
            _ if parcel.has_arrived() => Vec::new(),
            [owner, field, ..] if SELVES.contains(owner) => spot.file.readers(field).to_vec(),
            _ if steps.is_empty() => readers_until_changed(spot, name),
            _ => spot.readers_of_variable(name),
        };
        self.follow(spot, &holders, Carrier::Variable(name), parcel);
    }

    fn returned(&mut self, spot: Spot<'a>, scope: usize, mut parcel: Parcel<'a>) {
        let (file, function) = (spot.file, &spot.model().scopes[scope]);
        let Some(name) = &function.own_name else {
            let holders = Vec::from_iter(file.holder_of_function(scope));
            return self.follow(spot, &holders, Carrier::Function(scope), parcel);
        };
        parcel.path.add_name(name, spot);
        let goes_on = parcel.callers < MOST_CALLERS && !parcel.has_arrived();
        let uses = if goes_on { self.callers.of(self.files, file, scope) } else { Vec::new() };
        let before = self.destinations.len();
        for found in uses.into_iter().take(MOST_HOLDERS + 1) {
            self.answer_of(found, Parcel { callers: parcel.callers + 1, ..parcel.clone() });
        }
        if self.destinations.len() == before {
            self.end(spot, &parcel);
        }
    }

    /// `operand` is its place among the arguments, or else the one after them for the receiver.
    fn given(&mut self, spot: Spot<'a>, place: usize, operand: usize, mut parcel: Parcel<'a>) {
        let call = &spot.model().calls[place];
        let name = call.name().unwrap_or_default();
        let is_receiver = operand == call.arguments.len();
        let other = call.arguments.iter().enumerate().find(|(at, _)| *at != operand);
        let is_plain = parcel.suffix.is_none() && !parcel.is_wrapped();
        match (name, other) {
            ("+", Some((at, other)))
                if !is_plain || other.text().is_some() || is_text(spot, other) =>
            {
                let text = other.text().or(last_text(spot, other)).unwrap_or_default();
                let (before, after) = if at < operand { (text, "") } else { ("", text) };
                parcel.frame(before, after, spot);
            }
            _ if let Some((before, after)) = framed_by(call, operand) => {
                parcel.frame(&before, &after, spot);
                add_callee(&mut parcel.path, call, spot);
            }
            _ if COMPARING.contains(name) && is_plain => {
                let comparison = Operand { call: place, place: operand };
                let is_at_hand = parcel.callers == 1
                    && !parcel.path.0.iter().any(|it| SELVES.contains(&it.word));
                return self.add(
                    Some(Reader::Comparison),
                    spot,
                    &parcel,
                    is_at_hand.then_some(comparison),
                );
            }
            _ if SUMMING.contains(name) && is_plain => {
                return self.add(Some(Reader::Sum), spot, &parcel, None);
            }
            _ if is_receiver => parcel.path.add_name(name, spot),
            _ => {
                add_key_before(&mut parcel, call, operand, spot);
                if let Some(receiver) = call.receiver().filter(|_| MUTATORS.contains(name)) {
                    return self.bound(spot, &receiver, parcel);
                }
                add_callee(&mut parcel.path, call, spot);
            }
        }
        let keeps_it =
            [KEEPING, MAPPING, STRINGIFYING, FORMATTING].iter().any(|it| it.contains(name));
        if name == "+" || ((keeps_it || parcel.is_wrapped()) && !parcel.has_arrived()) {
            self.result_of(spot.file, place, parcel);
        } else {
            self.end(spot, &parcel);
        }
    }

    fn end(&mut self, spot: Spot<'a>, parcel: &Parcel<'a>) {
        let Some((row, at)) = SinkRow::of(&parcel.path) else {
            return self.add(None, spot, parcel, None);
        };
        self.add(Some(row.reader), at, parcel, None);
        if let Some(added) = self.destinations.last_mut() {
            added.row = Some(row);
        }
    }

    fn add(
        &mut self,
        reader: Option<Reader>,
        spot: Spot,
        parcel: &Parcel,
        comparison: Option<Operand>,
    ) {
        self.destinations.push(Destination {
            reader,
            row: None,
            at: spot.whereabouts(),
            resource: parcel.path.resource(),
            suffix: parcel.suffix.clone().unwrap_or_default(),
            comparison,
        });
    }
}

/// Those that read what the binding at `spot` has put in a variable. After `size //= 1024` they read
/// something else.
fn readers_until_changed(spot: Spot, name: &str) -> Vec<Holder> {
    let model = spot.model();
    let setters = spot.setters_in(spot.owner_of(name), name).map(|place| &model.bindings[place]);
    let mut later = setters.filter(|it| it.span.start > spot.at && binds(&it.target, name));
    let change = later.find(|it| model.origins([&it.value]).0.contains(&name));
    let set_until = model
        .within(&(spot.at..spot.at + 1))
        .bindings
        .first()
        .filter(|it| it.setting != Setting::Looped);
    let start = set_until.map_or(spot.at, |it| it.span.end);
    let reads_it = |holder: &Holder| {
        let reader = spot.file.spot(*holder);
        match change {
            Some(change) => (start..change.span.end).contains(&reader.at),
            None => reader.at >= start || reader.scope != spot.scope,
        }
    };
    spot.readers_of_variable(name).into_iter().filter(reads_it).collect()
}

/// As in `limits.put("memory", size)`, `withMemory(size)` and `docker run --memory "$size"`.
fn add_key_before<'a>(parcel: &mut Parcel<'a>, call: &CallSite, operand: usize, spot: Spot<'a>) {
    name_value(parcel, &call.arguments, operand, spot);
    let field = call.name().and_then(field_of_accessor);
    match (&call.arguments[..operand], field) {
        ([], Some(field)) if call.arguments.len() == 1 => parcel.path.add_key(&field, spot),
        ([key], _)
            if call.receiver().is_some()
                && let Some(key) = key_in(key, spot).filter(|it| !it.contains(' ')) =>
        {
            parcel.path.add_key(key, spot);
        }
        (earlier, _) => add_words_before(parcel, earlier, spot),
    }
}

fn add_callee<'a>(path: &mut Path<'a>, call: &CallSite, spot: Spot<'a>) {
    call.callee.names().iter().rev().for_each(|name| path.add_name(name, spot));
}

/// What a call such as `printf` writes before and after one of its arguments.
fn framed_by(call: &CallSite, operand: usize) -> Option<(String, String)> {
    call.name().filter(|name| FORMATTING.contains(name))?;
    let operands =
        Vec::from_iter(call.receiver().into_iter().chain(call.arguments.iter().cloned()));
    let template = operands.iter().position(|it| it.text().is_some())?;
    let own = operand + operands.len() - call.arguments.len();
    let (before, after) =
        framing::around(operands[template].text()?, own.checked_sub(template + 1)?);
    Some((before.to_owned(), after.to_owned()))
}

fn is_text(spot: Spot, value: &Expr) -> bool {
    matches!(value, Expr::Filled(..)) || last_text(spot, value).is_some()
}

/// The text at the end of a chain such as `flags + " -Xmx"`.
fn last_text<'a>(spot: Spot<'a>, value: &Expr) -> Option<&'a str> {
    let Expr::Call(place) = value else { return None };
    let call = &spot.model().calls[*place];
    call.arguments.last().filter(|_| call.name() == Some("+"))?.text()
}
