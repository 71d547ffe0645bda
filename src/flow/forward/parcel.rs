//! What one expression puts around an answer, or takes off it.

use super::framing;
use crate::flow::index::{Holder, Spot, within};
use crate::flow::path::{Path, key_of, word};
use crate::flow::rows::{Reader, SinkRow};
use crate::source::{Expr, Root, Route};

/// What has the answer in it.
#[derive(Clone, Copy)]
pub(super) enum Carrier<'a> {
    Call(usize),
    Function(usize),
    Variable(&'a str),
}

/// What has been put around the answer so far.
#[derive(Clone, Default)]
pub(super) struct Parcel<'a> {
    pub path: Path<'a>,
    /// `None` until it is part of a text.
    pub suffix: Option<String>,
    pub callers: usize,
    /// By their files. They end a circle.
    pub passed: Vec<(usize, Holder)>,
}

impl<'a> Parcel<'a> {
    /// Whether the answer is under some key.
    pub(super) fn is_wrapped(&self) -> bool {
        self.path.0.iter().any(|step| step.is_key)
    }

    /// Whether it is with a platform or in a form, whoever else may read it there.
    pub(super) fn has_arrived(&self) -> bool {
        SinkRow::of(&self.path)
            .is_some_and(|(row, _)| row.reader != Reader::Screen && !row.is_guess)
    }

    /// Whether the answer is still there once a key is taken. A field of the answer itself counts.
    pub(super) fn take(&mut self, key: &str) -> bool {
        key.split('.').all(|key| match self.path.0.iter().rposition(|step| step.is_key) {
            Some(outermost) => {
                self.path.0.drain(outermost..).next().is_some_and(|it| it.word == word(key))
            }
            None => true,
        })
    }

    pub(super) fn frame(&mut self, before: &str, after: &str, spot: Spot<'a>) {
        if self.suffix.as_deref().is_none_or(str::is_empty)
            && !self.path.0.iter().any(|it| it.is_key && !it.word.starts_with('-'))
        {
            self.suffix = Some(framing::suffix_at_start(after).to_owned());
        }
        let named = framing::key_at_end(before).filter(|_| !self.is_wrapped());
        if let Some((_, key)) = named {
            self.path.add_key(key, spot);
        }
        self.path.add_text(named.map_or(before, |(rest, _)| rest), spot);
    }
}

/// Adds a parcel for each place at which a value has the carrier in it.
pub(super) fn carried<'a>(
    value: &Expr,
    carrier: Carrier,
    parcel: Parcel<'a>,
    spot: Spot<'a>,
    found: &mut Vec<Parcel<'a>>,
) {
    match (value, carrier) {
        (Expr::Call(own), Carrier::Call(place))
        | (Expr::Function(own), Carrier::Function(place)) => {
            found.extend((*own == place).then_some(parcel));
        }
        (Expr::Path(Route { root: Root::Name(own), .. }), Carrier::Variable(name))
            if own == name =>
        {
            found.extend(selected(value, parcel, spot));
        }
        _ => {
            for (place, part) in value.parts().iter().enumerate() {
                if !within(part).any(|inner| is_carrier(inner, carrier)) {
                    continue;
                }
                let mut inner = Vec::new();
                carried(part, carrier, parcel.clone(), spot, &mut inner);
                found.extend(inner.into_iter().filter_map(|it| wrapped(value, place, it, spot)));
            }
        }
    }
}

fn is_carrier(value: &Expr, carrier: Carrier) -> bool {
    match (value, carrier) {
        (Expr::Call(own), Carrier::Call(place))
        | (Expr::Function(own), Carrier::Function(place)) => *own == place,
        (Expr::Path(Route { root: Root::Name(own), .. }), Carrier::Variable(name)) => own == name,
        _ => false,
    }
}

/// What becomes of a parcel that is the part of a value at some place.
fn wrapped<'a>(
    value: &Expr,
    place: usize,
    mut parcel: Parcel<'a>,
    spot: Spot<'a>,
) -> Option<Parcel<'a>> {
    match value {
        Expr::Path(_) => return selected(value, parcel, spot),
        Expr::Keyed(key, _) => parcel.path.add_key(key, spot),
        Expr::Filled(text, _) => {
            let (before, after) = framing::around(text.text(), place);
            parcel.frame(before, after, spot);
        }
        Expr::Other(parts) => {
            name_value(&mut parcel, parts, place, spot);
            add_words_before(&mut parcel, &parts[..place], spot);
        }
        _ => {}
    }
    Some(parcel)
}

/// A variable of a container is `{name: "GOMEMLIMIT", value: …}`, and counts as that key.
pub(super) fn name_value<'a>(
    parcel: &mut Parcel<'a>,
    parts: &[Expr],
    place: usize,
    spot: Spot<'a>,
) {
    let is_under = |part: &Expr, wanted| matches!(part, Expr::Keyed(key, _) if word(key) == wanted);
    let name = parts.iter().find(|it| is_under(it, "name")).and_then(|it| it.parts()[0].text());
    if let Some(name) = name.filter(|_| is_under(&parts[place], "value")) {
        parcel.take("value");
        parcel.path.add_key(name, spot);
    }
}

/// `None` if the path leads past the answer. The name of a method that is called is no key.
fn selected<'a>(path: &Expr, mut parcel: Parcel<'a>, spot: Spot<'a>) -> Option<Parcel<'a>> {
    let Expr::Path(Route { steps, .. }) = path else { return Some(parcel) };
    let calls = spot.model().within(&(spot.at..spot.at + 1)).calls;
    let is_callee = calls.iter().any(|call| std::ptr::eq(&call.callee, path));
    let steps = &steps[..steps.len().saturating_sub(usize::from(is_callee))];
    steps.iter().filter_map(|step| key_of(step, spot)).all(|key| parcel.take(key)).then_some(parcel)
}

/// The words of a command that is a list, as in `["sbatch", "--mem", size]`.
pub(super) fn add_words_before<'a>(parcel: &mut Parcel<'a>, earlier: &[Expr], spot: Spot<'a>) {
    let words = Vec::from_iter(earlier.iter().rev().take(10).map(|it| it.text().unwrap_or("_")));
    if let Some((last, rest)) = words.split_first() {
        let is_flag = last.starts_with('-') && !parcel.is_wrapped();
        if is_flag {
            parcel.path.add_key(last, spot)
        } else {
            parcel.path.add_text(last, spot)
        }
        rest.iter().for_each(|word| parcel.path.add_text(word, spot));
    }
}
