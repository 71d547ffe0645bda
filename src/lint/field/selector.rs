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
    /// `*`
    EachValue,
    /// `[]`
    EachItem,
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
        if steps.is_empty() { Err("it is empty") } else { Ok(Self(steps)) }
    }
}

fn first_step(path: &str) -> Result<(Step, &str), &'static str> {
    if let Some(rest) = path.strip_prefix('[') {
        let (key, after) = rest.split_once(']').ok_or("a `[` is not closed")?;
        let step = if key.is_empty() { Step::EachItem } else { Step::Keys(vec![key.to_owned()]) };
        return Ok((step, after));
    }
    if let Some(rest) = path.strip_prefix('{') {
        let (keys, after) = rest.split_once('}').ok_or("a `{` is not closed")?;
        return Ok((Step::Keys(keys.split(',').map(|key| key.trim().to_owned()).collect()), after));
    }
    match path.split_at(path.find(['.', '[']).unwrap_or(path.len())) {
        ("", _) => Err("a dot has no key beside it"),
        ("*", after) => Ok((Step::EachValue, after)),
        (key, after) => Ok((Step::Keys(vec![key.to_owned()]), after)),
    }
}

impl Selector {
    pub(in crate::lint) fn select<'a>(&self, from: &Field<'a>) -> Selection<'a> {
        let mut selection = Selection::default();
        selection.descend(from, &self.0);
        selection
    }
}

impl<'a> Selection<'a> {
    fn descend(&mut self, field: &Field<'a>, steps: &[Step]) {
        let Some((step, rest)) = steps.split_first() else {
            return self.fields.push(field.clone());
        };
        match step {
            Step::Keys(keys) => {
                keys.iter().filter_map(|key| field.get(key)).for_each(|it| self.descend(&it, rest));
            }
            Step::EachValue => {
                self.maps.push(field.clone());
                // `$patch` and its kin are instructions to kubectl.
                let values = field.values().filter(|value| !value.name().starts_with("$patch"));
                values.for_each(|value| self.descend(&value, rest));
            }
            Step::EachItem => field.items().for_each(|item| self.descend(&item, rest)),
        }
    }
}
