//! What `var.NAME` and `local.NAME` stand for.

use std::collections::HashMap;

use hcl_edit::expr::{Expression, ObjectKey, Traversal, TraversalOperator};
use hcl_edit::structure::{Block, Body};

use crate::document::tape::Standing;

#[derive(Default)]
pub(super) struct Names<'a>(HashMap<(&'static str, &'a str), Meaning<'a>>);

#[derive(Clone, Copy)]
pub(super) struct Meaning<'a> {
    pub value: &'a Expression,
    /// The `type` that a variable converts its value to.
    pub converted_to: Option<&'a Expression>,
    pub standing: Standing,
}

impl<'a> Names<'a> {
    pub fn learn(&mut self, file: &'a Body) {
        for block in file.blocks() {
            let attributes = || block.body.attributes().map(|it| (it.key.as_str(), &it.value));
            let plain = |value, standing| Meaning { value, converted_to: None, standing };
            match block.ident.as_str() {
                "locals" => self.0.extend(
                    attributes().map(|(name, it)| (("local", name), plain(it, Standing::LookedUp))),
                ),
                "variables" => self.0.extend(
                    attributes().map(|(name, it)| (("var", name), plain(it, Standing::Default))),
                ),
                "variable" => self.0.extend(variable(block)),
                _ => {}
            }
        }
    }

    /// Such as `var.size` or `local.sizes.small`.
    pub fn meaning(&self, reference: &Traversal) -> Option<Meaning<'a>> {
        let mut keys = reference.operators.iter().map(|operator| match operator.value() {
            TraversalOperator::GetAttr(name) => Some(name.as_str()),
            TraversalOperator::Index(index) => index.as_str(),
            _ => None,
        });
        let (space, name) = (reference.expr.as_variable()?.as_str(), keys.next()??);
        let whole = *self.0.get(&(["var", "local"].into_iter().find(|it| *it == space)?, name))?;
        keys.try_fold(whole, |meaning, key| meaning.part(key?))
    }
}

impl<'a> Meaning<'a> {
    fn part(self, key: &str) -> Option<Self> {
        let of_object = |object: &'a Expression| {
            let mut entries = object.as_object()?.iter();
            entries.find(|(its, _)| key_text(its) == Some(key)).map(|(_, value)| value.expr())
        };
        // The type is `object({...})`, or `map(...)` of one type for all.
        let inner = self.converted_to.and_then(|it| it.as_func_call()?.args.iter().next());
        let converted_to =
            inner.and_then(|it| if it.is_object() { of_object(it) } else { Some(it) });
        Some(Self { value: of_object(self.value)?, converted_to, ..self })
    }
}

pub(super) fn key_text(key: &ObjectKey) -> Option<&str> {
    match key {
        ObjectKey::Ident(name) => Some(name.as_str()),
        ObjectKey::Expression(expression) => expression.as_str(),
    }
}

fn variable(block: &Block) -> Option<((&'static str, &str), Meaning<'_>)> {
    let attribute = |key| block.body.get_attribute(key).map(|it| &it.value);
    // These defaults only say that the caller should give a value.
    let value = attribute("default").filter(|it| !it.is_null() && it.as_str() != Some(""))?;
    let meaning = Meaning { value, converted_to: attribute("type"), standing: Standing::Default };
    Some((("var", block.labels.first()?.as_str()), meaning))
}
