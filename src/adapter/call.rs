//! A call of a handler, as a value that each language prints in its own way.

use serde_json::Value as Json;

use crate::source::{Function, Parameter, Type};
use crate::vocabulary::{INPUTS, SELECTORS};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Call {
    pub arguments: Vec<Argument>,
    /// Whether a method is called on an instance that was never constructed.
    pub is_on_bare_instance: bool,
    /// What is taken from its answer, step by step.
    pub picks: Vec<AnswerPart>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Argument {
    Input,
    /// The second input of a pair.
    Other,
    Literal(Json),
    /// The plainest value of the parameter's type.
    Empty,
    List(Box<Argument>),
    /// A mapping with these keys.
    Record(Vec<(String, Argument)>),
    /// In a template, a path from the top of the chart.
    Path(Vec<String>),
    /// The two parts of the input.
    Number,
    Suffix,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnswerPart {
    Item(usize),
    /// With the name of the type that has it.
    Member {
        name: String,
        of: String,
    },
    /// A number and its unit, from two members, as one text.
    Joined([String; 2]),
    /// The same from the two results that a function declares.
    Paired,
}

impl Argument {
    #[must_use]
    pub fn under(self, key: &str) -> Self {
        Self::Record(vec![(key.to_owned(), self)])
    }
}

impl Call {
    pub fn with(arguments: Vec<Argument>) -> Self {
        Self { arguments, ..Self::default() }
    }

    /// The one or two inputs alone.
    pub fn plain(inputs: usize) -> Self {
        Self::with([Argument::Input, Argument::Other].into_iter().take(inputs).collect())
    }

    /// The inputs go to the parameters at `places`, and the resource to that at its own place. Any
    /// other parameter that must have a value gets an empty one.
    pub fn spread(function: &Function, places: &[usize], resource: Option<(usize, &str)>) -> Self {
        let count = function.required_parameters().max(places.len());
        let count = count.max(resource.map_or(0, |(place, _)| place + 1));
        let mut inputs = Self::plain(2).arguments.into_iter();
        let argument = |place| match resource {
            _ if places.contains(&place) => inputs.next().unwrap_or(Argument::Empty),
            Some((own, resource)) if own == place => Argument::Literal(resource.into()),
            _ => Argument::Empty,
        };
        Self::with((0..count).map(argument).collect())
    }

    /// The likeliest, going by the function's parameters alone.
    pub fn likeliest(function: &Function, inputs: usize) -> Self {
        let count = function.required_parameters().max(inputs);
        let mut places = likeliest_inputs(function, count);
        let mut required = function.parameters.iter().take(count);
        places.truncate(inputs);
        Self::spread(
            function,
            &places,
            required.position(names_resource).map(|place| (place, "memory")),
        )
    }

    /// Whether a driver makes it without being told how.
    pub fn is_plain(&self) -> bool {
        *self == Self::plain(self.arguments.len())
    }
}

/// The places of a function's first `count` parameters, the likeliest to take the input first.
pub(super) fn likeliest_inputs(function: &Function, count: usize) -> Vec<usize> {
    let rank = |place: &usize| {
        let parameter = &function.parameters[*place];
        let by_name = INPUTS.iter().position(|word| parameter.name.to_lowercase().contains(word));
        (
            names_resource(parameter),
            by_name.unwrap_or(usize::MAX),
            !parameter.declared.meaning.is_text(),
        )
    };
    let mut places: Vec<usize> = (0..count.min(function.parameters.len())).collect();
    places.sort_by_key(rank);
    places
}

/// Whether a parameter may say which resource the input measures.
pub(super) fn names_resource(Parameter { name, declared, .. }: &Parameter) -> bool {
    SELECTORS.iter().any(|word| name.to_lowercase().ends_with(word))
        && (declared.meaning == Type::Unknown || declared.meaning.is_text())
}
