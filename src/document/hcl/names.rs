//! What `var.NAME` and `local.NAME` stand for.

use std::collections::HashMap;
use std::ops::Range;

use hcl_edit::Span;
use hcl_edit::expr::{Expression, ObjectKey, Traversal, TraversalOperator};
use hcl_edit::structure::{Block, Body};

use crate::document::tape::Standing;

#[derive(Clone, Default)]
pub(crate) struct Names {
    pub(super) locals: HashMap<String, Expression>,
    pub(super) variables: HashMap<String, Variable>,
}

#[derive(Clone)]
pub(super) struct Variable {
    pub default: Option<Expression>,
    /// Its `type`.
    pub converted_to: Option<Expression>,
}

/// A `module` block.
pub(crate) struct Call {
    pub name: String,
    pub source: String,
    /// The bytes of its name.
    pub span: Range<usize>,
    /// Each with its bytes.
    pub(super) inputs: HashMap<String, (Expression, Range<usize>)>,
}

/// All that gives the names of one file their values.
pub(crate) struct Context<'a> {
    pub own: &'a Names,
    /// Those of all the files of its module.
    pub module: &'a Names,
    /// The call of that module, and the context that it is written in.
    pub caller: Option<(&'a Call, &'a Context<'a>)>,
}

#[derive(Clone, Copy)]
pub(super) struct Meaning<'a> {
    pub value: &'a Expression,
    /// That of the names in the value.
    pub context: &'a Context<'a>,
    /// The `type` that a variable converts its value to.
    pub converted_to: Option<&'a Expression>,
    pub standing: Standing,
}

impl Names {
    pub(super) fn of(file: &Body) -> Self {
        let mut names = Self::default();
        for block in file.blocks() {
            let attributes =
                block.body.attributes().map(|it| (it.key.as_str().to_owned(), it.value.clone()));
            let attribute = |key| block.body.get_attribute(key).map(|it| it.value.clone());
            match (block.ident.as_str(), block.labels.first()) {
                ("locals", _) => names.locals.extend(attributes),
                ("variables", _) => {
                    let untyped = |value| Variable { default: Some(value), converted_to: None };
                    names.variables.extend(attributes.map(|(name, it)| (name, untyped(it))));
                }
                ("variable", Some(name)) => {
                    let variable =
                        Variable { default: attribute("default"), converted_to: attribute("type") };
                    names.variables.insert(name.as_str().to_owned(), variable);
                }
                _ => {}
            }
        }
        names
    }

    pub fn add(&mut self, other: Self) {
        self.locals.extend(other.locals);
        self.variables.extend(other.variables);
    }
}

impl Call {
    pub(super) fn all_in(file: &Body) -> Vec<Self> {
        let call = |block: &Block| {
            let label = block.labels.first()?;
            let inputs = block.body.attributes().filter_map(|it| {
                Some((it.key.as_str().to_owned(), (it.value.clone(), it.value.span()?)))
            });
            Some(Self {
                name: label.as_str().to_owned(),
                source: block.body.get_attribute("source")?.value.as_str()?.to_owned(),
                span: label.span()?,
                inputs: inputs.collect(),
            })
        };
        file.get_blocks("module").filter_map(call).collect()
    }

    /// Whether a `count` or a `for_each` may leave it out.
    pub fn is_counted(&self) -> bool {
        self.inputs.contains_key("count") || self.inputs.contains_key("for_each")
    }

    /// The bytes of what it gives a variable.
    pub fn span_of(&self, variable: &str) -> Option<Range<usize>> {
        Some(self.inputs.get(variable)?.1.clone())
    }
}

impl<'a> Context<'a> {
    /// Such as `var.size` or `local.sizes.small`.
    pub(super) fn meaning(&'a self, reference: &Traversal) -> Option<Meaning<'a>> {
        let mut keys = reference.operators.iter().map(|operator| match operator.value() {
            TraversalOperator::GetAttr(name) => Some(name.as_str()),
            TraversalOperator::Index(index) => index.as_str(),
            _ => None,
        });
        let whole = match (reference.expr.as_variable()?.as_str(), keys.next()??) {
            ("var", name) => self.variable(name)?,
            ("local", name) => {
                let value = self.own.locals.get(name).or(self.module.locals.get(name))?;
                Meaning { value, context: self, converted_to: None, standing: Standing::LookedUp }
            }
            _ => return None,
        };
        keys.try_fold(whole, |meaning, key| meaning.part(key?)).filter(|it| !it.is_reshaped())
    }

    fn variable(&'a self, name: &str) -> Option<Meaning<'a>> {
        let variable = self.own.variables.get(name).or(self.module.variables.get(name))?;
        let input =
            self.caller.and_then(|(call, context)| Some((&call.inputs.get(name)?.0, context)));
        let (value, context, standing) = match input {
            Some((value, context)) => (value, context, Standing::LookedUp),
            None => (variable.default.as_ref()?, self, Standing::Default),
        };
        // These only say that the value is to come from elsewhere.
        let is_given = !value.is_null() && value.as_str() != Some("");
        is_given.then_some(Meaning {
            value,
            context,
            converted_to: variable.converted_to.as_ref(),
            standing,
        })
    }
}

impl<'a> Meaning<'a> {
    /// Its type, then that of its items, and so on.
    fn types(&self) -> impl Iterator<Item = &'a Expression> {
        std::iter::successors(self.converted_to, |it| it.as_func_call()?.args.iter().next())
    }

    /// Such as `number`, also for a `map(number)`.
    pub fn scalar_type(&self) -> Option<&'a str> {
        Some(self.types().last()?.as_variable()?.as_str())
    }

    /// Whether it is an input whose type may convert its parts in several ways, or add some.
    fn is_reshaped(&self) -> bool {
        self.standing != Standing::Default && self.types().any(|it| it.is_object() || it.is_array())
    }

    fn part(self, key: &str) -> Option<Self> {
        let of_object = |object: &'a Expression| {
            let mut entries = object.as_object()?.iter();
            entries.find(|(its, _)| key_text(its) == Some(key)).map(|(_, value)| value.expr())
        };
        // The type is `object({...})`, or `map(...)` of one type for all.
        let argument = |it: &'a Expression| it.as_func_call()?.args.iter().next();
        let inner = self.converted_to.and_then(argument);
        let written = inner.and_then(|it| if it.is_object() { of_object(it) } else { Some(it) });
        let is_optional = |it: &&Expression| {
            it.as_func_call().is_some_and(|it| it.name.name.as_str() == "optional")
        };
        let converted_to = written.filter(is_optional).and_then(argument).or(written);
        Some(Self { value: of_object(self.value)?, converted_to, ..self })
    }
}

pub(super) fn key_text(key: &ObjectKey) -> Option<&str> {
    match key {
        ObjectKey::Ident(name) => Some(name.as_str()),
        ObjectKey::Expression(expression) => expression.as_str(),
    }
}
