//! Paths such as `containers[].resources.{limits,requests}.*`, which stand for many fields.

use serde::Deserialize;

use super::cursor::Field;

#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Selector(Vec<Step>);

#[derive(Clone)]
enum Step {
    /// `a`, `{a,b}`, or `[a.b]` for a key with a dot.
    Keys(Vec<String>),
    /// Keys with dots, each of which may also be written as maps within maps.
    Options(Vec<String>),
    /// `*`
    EachValue,
    /// `[]`
    EachItem,
    /// `[0]`
    Item(usize),
    /// `**`, which is any number of steps.
    AnyDepth,
}

#[derive(Default)]
pub(in crate::lint) struct Selection<'a> {
    pub fields: Vec<Field<'a>>,
    /// What a `*` was applied to, which should be a map.
    pub maps: Vec<Field<'a>>,
}

impl TryFrom<String> for Selector {
    type Error = &'static str;

    fn try_from(path: String) -> Result<Self, Self::Error> {
        let (mut steps, mut rest) = (Vec::new(), path.as_str());
        while !rest.is_empty() {
            let (step, after) = first_step(rest)?;
            steps.push(step);
            rest = after.strip_prefix('.').filter(|next| !next.is_empty()).unwrap_or(after);
        }
        match (steps.last(), steps.iter().filter(|it| matches!(it, Step::AnyDepth)).count()) {
            (None, _) => Err("it is empty"),
            (Some(Step::AnyDepth), _) | (_, 2..) => Err("`**` may stand once, and not last"),
            _ => Ok(Self(steps)),
        }
    }
}

fn first_step(path: &str) -> Result<(Step, &str), &'static str> {
    if let Some(rest) = path.strip_prefix('[') {
        let (key, after) = rest.split_once(']').ok_or("a `[` is not closed")?;
        let step = match key.parse() {
            Ok(index) => Step::Item(index),
            Err(_) if key.is_empty() => Step::EachItem,
            Err(_) => Step::Keys(vec![key.to_owned()]),
        };
        return Ok((step, after));
    }
    if let Some(rest) = path.strip_prefix('{') {
        let (keys, after) = rest.split_once('}').ok_or("a `{` is not closed")?;
        return Ok((Step::Keys(keys.split(',').map(|key| key.trim().to_owned()).collect()), after));
    }
    match path.split_at(path.find(['.', '[']).unwrap_or(path.len())) {
        ("", _) => Err("a dot has no key beside it"),
        ("**", after) => Ok((Step::AnyDepth, after)),
        ("*", after) => Ok((Step::EachValue, after)),
        (key, after) => Ok((Step::Keys(vec![key.to_owned()]), after)),
    }
}

impl Selector {
    pub(in crate::lint) fn then_key(&self, key: &str) -> Self {
        self.then(Step::Keys(vec![key.to_owned()]))
    }

    pub(in crate::lint) fn then_options(&self, options: Vec<String>) -> Self {
        self.then(Step::Options(options))
    }

    pub(in crate::lint) fn then_each_value(&self) -> Self {
        self.then(Step::EachValue)
    }

    pub(in crate::lint) fn then_each_item(&self) -> Self {
        self.then(Step::EachItem)
    }

    fn then(&self, step: Step) -> Self {
        Self([&self.0[..], &[step]].concat())
    }

    pub(in crate::lint) fn step_count(&self) -> usize {
        self.0.len()
    }

    /// Whether a text has the keys that it names, as any does in which it selects something.
    pub(in crate::lint) fn may_select_in(&self, text: &str) -> bool {
        self.0.iter().all(|step| match step {
            Step::Keys(keys) => keys.iter().any(|key| text.contains(key)),
            _ => true,
        })
    }

    pub(in crate::lint) fn select<'a>(&self, from: &Field<'a>) -> Selection<'a> {
        let mut selection = Selection::default();
        selection.descend(from, &self.0);
        selection
    }
}

impl<'a> Selection<'a> {
    /// `start` is what the keys above a map have spelt.
    fn find_options(&mut self, map: &Field<'a>, start: &str, options: &[String]) {
        for value in map.values() {
            let name = format!("{start}{}", value.name());
            if value.node.is_map() {
                self.find_options(&value, &(name + "."), options);
            } else if options.contains(&name) {
                self.fields.push(value);
            }
        }
    }

    fn descend(&mut self, field: &Field<'a>, steps: &[Step]) {
        let Some((step, rest)) = steps.split_first() else {
            return self.fields.push(field.clone());
        };
        match step {
            Step::Keys(keys) if field.node.has_alternatives() => {
                keys.iter()
                    .flat_map(|key| field.get_each(key))
                    .for_each(|it| self.descend(&it, rest));
            }
            Step::Keys(keys) => {
                keys.iter().filter_map(|key| field.get(key)).for_each(|it| self.descend(&it, rest));
            }
            Step::Options(options) => self.find_options(field, "", options),
            Step::EachValue => {
                self.maps.push(field.clone());
                // `$patch` and its kin are instructions to kubectl.
                let values = field.values().filter(|value| !value.name().starts_with("$patch"));
                values.for_each(|value| self.descend(&value, rest));
            }
            Step::Item(index) => {
                field.items().nth(*index).iter().for_each(|it| self.descend(it, rest))
            }
            Step::AnyDepth => {
                self.descend(field, rest);
                field
                    .children_where(|it| it.is_collection())
                    .for_each(|it| self.descend(&it, steps));
            }
            Step::EachItem => field.items().for_each(|item| self.descend(&item, rest)),
        }
    }
}
