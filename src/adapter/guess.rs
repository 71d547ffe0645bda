//! The likely ways to call a function, from its parameters and its code.

use super::call::{AnswerPart, Argument, Call, likeliest_inputs, names_resource};
use crate::contract::{Does, Term};
use crate::dialect::Resource;
use crate::source::{Code, Declared, Function, Parameter, Type};
use crate::vocabulary::ASIDES;
use crate::words::Words;

/// How many of its parameters are tried as the input.
pub(super) const MOST_INPUTS: usize = 2;
const RESOURCES: [&str; 2] = ["cpu", "memory"];
const OPERATIONS: [(Does, &str); 4] = [
    (Does::Equal, "eq equal equals same"),
    (Does::Less, "less lt smaller"),
    (Does::Compare, "cmp compare comparator"),
    (Does::Add, "add plus sum"),
];

/// One way to call a function, and to read its answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CallShape {
    pub call: Call,
    pub var: Option<String>,
    pub pick: Option<String>,
    pub does: Option<Does>,
    /// The resource that an argument names.
    pub resource: Option<&'static str>,
    /// A parameter that matters, and that was given an empty value.
    pub guessed: Option<String>,
    /// What is known of its contract before it is run.
    pub terms: Vec<Term>,
}

impl CallShape {
    pub fn plain() -> Self {
        Self { call: Call::plain(1), ..Self::default() }
    }
}

/// A list for each resource that an argument can choose, the likeliest shape first.
pub(super) type Guess = fn(&Function, Code) -> Vec<Vec<CallShape>>;

pub(super) fn by_declared_types(function: &Function, code: Code) -> Vec<Vec<CallShape>> {
    if function.is_method_of_quantity() {
        return vec![vec![CallShape::plain()]];
    }
    // In Rust, a type of the project's own may be a text by another name.
    let is_unwrapped = code.names().any(|name| name == "0");
    let is_wrapper = |it: &Declared| is_unwrapped && matches!(it.meaning, Type::Named(_));
    shapes(function, code, |it| it.meaning.is_plain() || it.is_quantity() || is_wrapper(it))
}

/// Where types are not enforced, a call can be made whatever the type, which may stand for a text.
pub(super) fn in_spite_of_types(function: &Function, code: Code) -> Vec<Vec<CallShape>> {
    let plain = by_declared_types(function, code);
    if plain.iter().all(Vec::is_empty) {
        shapes(function, code, |it| it.meaning.is_single())
    } else {
        plain
    }
}

fn shapes(
    function: &Function,
    code: Code,
    fits: impl Fn(&Declared) -> bool,
) -> Vec<Vec<CallShape>> {
    let has_resources =
        function.parameters.len() > 1 && RESOURCES.iter().any(|name| code.quotes(name));
    let selects = |parameter| {
        has_resources && (names_resource(parameter) || is_compared_with_cpu(parameter, code))
    };
    let selector = function.parameters.iter().position(selects);
    let count = function.required_parameters().max(selector.map_or(1, |place| place + 1));
    let mut places = likeliest_inputs(function, count);
    let named = operation_of(function);
    places.retain(|place| {
        let declared = &function.parameters[*place].declared;
        Some(*place) != selector
            && (fits(declared) || (named == Some(Does::Equal) && declared.holds_quantities()))
    });

    let does = named.filter(|_| places.len() == 2);
    let inputs: Vec<&[usize]> =
        if does.is_some() { vec![&places] } else { places.chunks(1).take(MOST_INPUTS).collect() };
    // A library reads both resources, so a comparison's answers would not tell which it is for.
    let is_library_pair = does.is_some_and(|it| !it.gives_amount())
        && function
            .parameters
            .iter()
            .all(|it| it.declared.is_quantity() || it.declared.holds_quantities());
    let read =
        if Words::of(&function.own_name).has("cpu") { Resource::Cpu } else { Resource::Memory };
    let terms = Vec::from_iter(is_library_pair.then_some(Term::Reads(read)));
    let for_resource = |resource: Option<&'static str>| {
        let mut shapes = Vec::new();
        for inputs in &inputs {
            let mut call = Call::spread(function, inputs, selector.zip(resource));
            call.picks.extend(function.gives_number_and_text().then_some(AnswerPart::Paired));
            let mut given = function.parameters.iter().zip(&call.arguments);
            let guessed = given.find(|(parameter, argument)| {
                **argument == Argument::Empty && matters(parameter, code)
            });
            let guessed = guessed.map(|(parameter, _)| parameter.name.clone());
            let on_bare_instance =
                (!call.is_plain()).then(|| Call { is_on_bare_instance: true, ..call.clone() });
            for call in [call].into_iter().chain(on_bare_instance) {
                shapes.push(CallShape {
                    call,
                    does,
                    resource,
                    guessed: guessed.clone(),
                    terms: terms.clone(),
                    ..CallShape::default()
                });
            }
        }
        shapes
    };
    // A resource that it does not name goes to its last branch.
    match selector {
        Some(_) => RESOURCES.map(Some).map(for_resource).into(),
        None => vec![for_resource(None)],
    }
}

/// What its name says that it does with two inputs.
pub(crate) fn operation_of(function: &Function) -> Option<Does> {
    let named = Words::of(&function.own_name);
    OPERATIONS.into_iter().find(|(_, names)| named.has(names)).map(|(does, _)| does)
}

fn is_compared_with_cpu(parameter: &Parameter, code: Code) -> bool {
    let name = parameter.name.as_str();
    let is_in_operation = code.calls.iter().any(|call| {
        let is_comparison = call.name().is_some_and(|sign| {
            sign.starts_with(['=', '!']) || sign == "in" || sign.starts_with("equal")
        });
        let (variables, literals) =
            if is_comparison { code.model.origins(call.operands()) } else { Default::default() };
        variables.contains(&name) && literals.iter().any(|literal| literal.text() == "cpu")
    });
    let mut switches = code.branches.iter().filter(|branch| branch.subject.names() == [name]);
    is_in_operation || switches.any(|branch| code.model.within(&branch.span).quotes("cpu"))
}

/// Whether the body uses a parameter, and for more than a message or a default.
fn matters(parameter: &Parameter, code: Code) -> bool {
    // Its declaration is one mention.
    let mentions =
        code.mentions.iter().filter(|mention| mention.root.as_ref() == Some(&parameter.name));
    !ASIDES.has_word_of(&Words::of(&parameter.name)) && mentions.count() > 1
}
