//! One ECS field. The API takes each in exactly one type, and its clients differ in what they convert.

use crate::dialect::{Dialect, Resource, Tier};
use crate::lint::Rule;
use crate::lint::amount::Amount;
use crate::lint::field::{Field, Platform};
use crate::lint::platforms::{Holds, Spec};
use crate::lint::value::Held;
use crate::quantity::Quantity;

pub(super) fn check_all(parent: &Field, specs: &[Spec], is_on_fargate: bool) {
    for spec in specs {
        for field in parent.select(&spec.path) {
            if is_on_fargate
                && spec.on_fargate == Some(false)
                && !matches!(field.value(), Held::Unknown | Held::Null)
            {
                field.at_key().error(
                    Rule::Conflict,
                    format!("Fargate does not support `{}`", field.name()),
                    "remove it, or run the task on EC2",
                );
            }
            for field in branches(&field) {
                match spec.holds {
                    Holds::String => drop(string(&field, false)),
                    _ => drop(integer(&field, spec)),
                }
            }
        }
    }
}

/// The field, and both values of a CloudFormation `Fn::If`.
pub(super) fn branches<'a>(field: &Field<'a>) -> Vec<Field<'a>> {
    let arguments = if field.node.tag.as_deref() == Some("!If") {
        Some(field.node)
    } else {
        field.node.get("Fn::If")
    };
    let values = arguments.iter().flat_map(|arguments| arguments.items().iter().skip(1));
    values.flat_map(|value| branches(&field.with_node(value))).chain([field.clone()]).collect()
}

/// `is_option` marks an option of an Ansible module, which Ansible converts to the type it needs.
fn string<'a>(field: &Field<'a>, is_option: bool) -> Option<Field<'a>> {
    let field = field.single("a string")?;
    if field.platform != Platform::CloudFormation && !is_option {
        field.expect_string();
        if field.value() == Held::Null {
            field.error(
                Rule::WrongType,
                format!("`{}` must be a string, not null", field.name()),
                "give it a value, or remove the key",
            );
        }
    }
    Some(field)
}

/// The `cpu` or `memory` of a task.
pub(super) fn task_size<'a>(
    field: &Field<'a>,
    resource: Resource,
    is_option: bool,
) -> Option<Amount<'a>> {
    let field = string(field, is_option)?;
    let text = match field.value() {
        Held::Text(text) => text.to_owned(),
        Held::Integer(integer) => field.warn_if_octal(integer).to_string(),
        Held::Float(_) | Held::Boolean => field.shown(),
        _ => return None,
    };
    let value = match Dialect::EcsTask.parse(&text, resource) {
        Ok(value) => value,
        Err(error) => {
            return field
                .misspelt(&text, &error, Dialect::EcsTask, resource)
                .map(|value| field.amount(value));
        }
    };
    if Dialect::EcsTask.grammar().read(&text, resource).tier == Tier::Extreme {
        let help = value
            .whole()
            .map_or("write a whole number".to_owned(), |units| format!("write \"{units}\""));
        let why = "Whether ECS accepts it is not known, and cfn-lint refuses it on Fargate.";
        field.warning(
            Rule::UndocumentedSpelling,
            format!("AWS does not document the spelling {}", field.shown()),
            why,
            help,
        );
    }
    Some(field.amount(value))
}

pub(super) fn integer<'a>(field: &Field<'a>, spec: &Spec) -> Option<Amount<'a>> {
    let field = field.single("an integer")?;
    let converts = field.platform == Platform::CloudFormation
        || (field.platform == Platform::Ansible && spec.coerced);
    let resource = match spec.holds {
        Holds::CpuUnits => Some(Resource::Cpu),
        Holds::Mebibytes => Some(Resource::Memory),
        _ => None,
    };
    let as_digits = |text: &str| text.trim().replace('_', "").parse::<i128>().ok();
    let integer = match (field.value(), resource) {
        (Held::Unknown, _) => {
            if !converts && field.platform == Platform::Ansible {
                warn_if_templated(&field);
            }
            return None;
        }
        (Held::Null, _) if field.platform == Platform::CloudFormation => return None,
        (Held::Text(text), _) if converts && as_digits(text).is_some() => as_digits(text)?,
        (Held::Text(text), Some(resource))
            if as_digits(text).is_none() && text.parse::<f64>().is_err() =>
        {
            let error = Dialect::EcsContainer.parse(text, resource).err()?;
            field.misspelt(text, &error, Dialect::EcsContainer, resource)?.whole()?
        }
        (Held::Float(float), _) if converts && float.fract() == 0.0 => float as i128,
        (Held::Float(float), _) if converts && float.is_finite() => {
            warn_of_fraction(&field, spec);
            return None;
        }
        _ => field.expect_integer()?,
    };
    check_range(&field, integer, spec.range);
    Some(field.amount(Quantity::from(i64::try_from(integer).ok()?)))
}

fn warn_if_templated(field: &Field) {
    if field.node.text().is_some_and(|text| text.contains("{{")) {
        field.warning(
            Rule::TemplatedInteger,
            format!("`{}` must be an integer, and a template may give a string", field.name()),
            "The module does not convert this key, and before ansible-core 2.19 a template gives \
             text, even with `| int`.",
            "write the number itself, or use ansible-core 2.19 or jinja2_native with `| int`",
        );
    }
}

fn warn_of_fraction(field: &Field, spec: &Spec) {
    let why = match field.platform {
        Platform::Ansible => "The module cuts the fraction off.",
        _ => "What CloudFormation does with the fraction is not documented.",
    };
    let help = match spec.holds {
        Holds::CpuUnits => "write CPU units, of which 1024 make a vCPU",
        _ => "write a whole number",
    };
    let message = format!("`{}` must be an integer, not {}", field.name(), field.shown());
    field.warning(Rule::NotWhole, message, why, help);
}

fn check_range(field: &Field, integer: i128, range: Option<[i64; 2]>) {
    let name = field.name();
    match range.map(|range| range.map(i128::from)) {
        _ if integer > i32::MAX.into() => {
            let why = "The API's integers have 32 bits, and its clients do not check that.";
            field.warning(
                Rule::OutOfRange,
                format!("{integer} is too large for `{name}`"),
                why,
                "check the unit: sizes here are in MiB, not bytes",
            );
        }
        Some([least, most]) if !(least..=most).contains(&integer) => {
            let allowed = if most == i32::MAX.into() {
                format!("{least} or more")
            } else {
                format!("from {least} to {most}")
            };
            field.error(
                Rule::OutOfRange,
                format!("`{name}` must be {allowed}, not {integer}"),
                format!("write {}", integer.clamp(least, most)),
            );
        }
        None if integer < 0 => drop(field.negative(integer)),
        _ => {}
    }
}
