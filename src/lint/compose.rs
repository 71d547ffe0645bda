//! Docker Compose files.

use super::Rule;
use super::amount::Amount;
use super::field::{Field, Platform};
use super::platforms::{FACTS, Holds, Numbers, Spec};
use super::value::Held;
use crate::dialect::{Dialect, Resource};
use crate::quantity::{ErrorKind, Quantity};

/// Checks a document if it is a Compose file, and tells whether it was.
pub(super) fn check(document: &Field) -> bool {
    let services = document
        .on(Platform::Compose)
        .get("services")
        .map(|all| all.values_in_passing())
        .unwrap_or_default();
    let signs = [
        "build",
        "extends",
        "deploy",
        "mem_limit",
        "mem_reservation",
        "memswap_limit",
        "shm_size",
        "cpus",
    ];
    // A chart's values may have `services` too, with `resources` in them or a map for `image`.
    let is_service = |service: &Field| {
        service.node.get("image").is_some_and(|image| image.text().is_some())
            || signs.iter().any(|key| service.node.get(key).is_some())
    };
    let is_compose = services.iter().any(is_service)
        && services.iter().all(|service| service.node.get("resources").is_none());
    services.iter().filter(|_| is_compose).for_each(check_service);
    is_compose
}

fn check_service(service: &Field) {
    let mut amounts = Vec::new();
    for spec in &FACTS.compose.service_fields {
        amounts.extend(
            service
                .select(&spec.path)
                .iter()
                .filter_map(|field| Some((field.node, check_field(field, spec)?))),
        );
    }
    // Compose takes zero to mean that a value is not set.
    let amount = |path: &str| {
        let field = service.select(path).pop()?;
        let (_, amount) = amounts.iter().find(|(node, amount)| {
            std::ptr::eq(*node, field.node) && amount.field.name() == field.name()
        })?;
        Some(Amount { field, ..amount.clone() }).filter(|amount| amount.value != Quantity::ZERO)
    };
    for [key, block, twin] in &FACTS.compose.same_settings {
        let path = format!("deploy.resources.{block}");
        let (Some(own), Some(block)) =
            (amount(key), service.select(&path).pop().filter(Field::is_map))
        else {
            continue;
        };
        let path = format!("{path}.{twin}");
        if block.get(twin).is_none() {
            own.field.error(
                Rule::Conflict,
                format!("`{key}` is set, and `{}` has no `{twin}`", block.name()),
                format!("move it to `{path}`"),
            );
        }
        amount(&path).inspect(|twin| must_agree(&own, twin, &path));
    }
    if let (Some(scale), Some(replicas)) = (amount("scale"), amount("deploy.replicas")) {
        must_agree(&scale, &replicas, "deploy.replicas");
    }

    let accepted = "Compose accepts it and leaves it to the engine.";
    let either =
        |key: &str, path: &str| amount(key).or_else(|| amount(&format!("deploy.resources.{path}")));
    let (memory, cpus) = (either("mem_limit", "limits.memory"), either("cpus", "limits.cpus"));
    let orders = [
        (either("mem_reservation", "reservations.memory"), memory.clone(), "the limit"),
        (amount("deploy.resources.reservations.cpus"), cpus, "the limit"),
        (
            memory,
            amount("memswap_limit").filter(|swap| swap.value > Quantity::ZERO),
            "the memswap_limit",
        ),
    ];
    for (lower, upper, name) in orders {
        let draft = lower.zip(upper).and_then(|(lower, upper)| {
            lower.must_not_exceed(&upper, name, Rule::RequestAboveLimit)
        });
        draft.map(|draft| draft.tolerated_if(true, accepted));
    }

    for (path, keys) in &FACTS.compose.resource_keys {
        for field in service.select(path).iter().flat_map(Field::values_in_passing) {
            if !keys.iter().any(|key| key == field.name()) && !field.name().starts_with("x-") {
                let (message, help) = (
                    format!("`{path}` has no key `{}`", field.name()),
                    format!("write one of {}", keys.join(", ")),
                );
                field.at_key().error(Rule::UnknownKey, message, help);
            }
        }
    }
    for device in service.select("deploy.resources.reservations.devices[]") {
        let Some(count) = device.get("count") else { continue };
        if !count.text().is_some_and(|text| text.eq_ignore_ascii_case("all")) {
            check_field(
                &count,
                &Spec { holds: Holds::Integer, range: Some([-1, i64::MAX]), ..Spec::default() },
            );
        }
        if device.get("device_ids").is_some() {
            count.at_key().error(
                Rule::Conflict,
                "`count` cannot go with `device_ids`",
                "remove one of them",
            );
        }
    }
}

fn must_agree(own: &Amount, twin: &Amount, path: &str) {
    if own.value != twin.value {
        let message =
            format!("{} differs from the {} of `{path}`", own.field.shown(), twin.field.shown());
        own.field
            .error(Rule::Conflict, message, "keep only one of them")
            .assuming_default(twin.field.is_default());
    }
}

fn check_field<'a>(field: &Field<'a>, spec: &Spec) -> Option<Amount<'a>> {
    let wanted = match spec.holds {
        Holds::Cores => "a number",
        Holds::Integer => "an integer",
        _ => "a size",
    };
    let field = field.single(wanted)?;
    if spec.numbers == Some(Numbers::Refused) && field.value() != Held::Boolean {
        field.expect_string();
    }
    let amount = field.amount(read(&field, spec, wanted)?);
    let [least, most] = spec.range.unwrap_or([0, i64::MAX]).map(Quantity::from);
    let unchecked = "Compose does not check it, and leaves it to the engine.";
    if amount.value < least {
        amount.must_not_be_negative()?.tolerated_if(spec.least.is_none(), unchecked);
    } else if amount.value > most {
        let message = format!("{} is above {most}", field.shown());
        field
            .error(Rule::OutOfRange, message, format!("write {most} or less"))
            .tolerated_if(spec.least.is_none(), unchecked);
    } else if spec.holds == Holds::Bytes {
        amount.warn_if_unit_is_missing(["m", "g"]);
    }
    Some(amount)
}

fn read(field: &Field, spec: &Spec, wanted: &str) -> Option<Quantity> {
    let is_dropped = |value| {
        matches!(value, Held::Float(float) if float.is_finite())
            || matches!(value, Held::Integer(i) if i > i64::MAX.into())
    };
    match field.value() {
        Held::Unknown => None,
        value if spec.numbers == Some(Numbers::FloatDropped) && is_dropped(value) => {
            let why = "Compose ignores an unquoted number here unless it is a 64-bit integer.";
            field.warning(
                Rule::ValueChanged,
                format!("{} is dropped", field.shown()),
                why,
                "write a size with a suffix, such as 512m",
            );
            None
        }
        Held::Integer(integer) => field.warn_if_octal(integer).to_string().parse().ok(),
        Held::Float(float)
            if float.is_finite() && (spec.holds == Holds::Cores || float.fract() == 0.0) =>
        {
            float.to_string().parse().ok()
        }
        Held::Float(float) if float.is_finite() && spec.numbers == Some(Numbers::Refused) => {
            read_text(field, field.node.text()?, spec)
        }
        Held::Float(float) if float.is_finite() && spec.numbers == Some(Numbers::FractionCut) => {
            let message = format!("`{}` must be an integer, not {}", field.name(), field.shown());
            field.warning(
                Rule::NotWhole,
                message,
                "Compose cuts the fraction off.",
                "write a whole number",
            );
            float.trunc().to_string().parse().ok()
        }
        Held::Text(text) if spec.holds != Holds::Integer => read_text(field, text, spec),
        Held::Text(text) if text.parse::<i64>().is_ok() => text.parse().ok(),
        _ => {
            field.error(
                Rule::WrongType,
                format!("`{}` must be {wanted}, not {}", field.name(), field.shown()),
                format!("write {wanted}, or remove the key"),
            );
            None
        }
    }
}

fn read_text(field: &Field, text: &str, spec: &Spec) -> Option<Quantity> {
    let resource = if spec.holds == Holds::Cores { Resource::Cpu } else { Resource::Memory };
    let error = match Dialect::Compose.parse(text, resource) {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    let passes_by_accident = match error.kind() {
        ErrorKind::OutOfRange if resource == Resource::Cpu => {
            text.parse().is_ok_and(f32::is_finite)
        }
        ErrorKind::OutOfRange => !text.parse::<f64>().is_ok_and(f64::is_infinite),
        ErrorKind::GoSpelling => true,
        ErrorKind::NonFinite if resource == Resource::Memory => {
            text.contains(' ') && !text.starts_with('-')
        }
        ErrorKind::NonFinite => spec.path.starts_with("deploy"),
        _ => false,
    };
    if !passes_by_accident {
        return field.misspelt(text, &error, Dialect::Compose, resource);
    }
    let shown = field.shown();
    if error.kind() == ErrorKind::GoSpelling {
        let why = "Compose accepts it only because Go's float parser does.";
        field.warning(
            Rule::UndocumentedSpelling,
            format!("{shown} is spelt as in Go"),
            why,
            "write it in plain decimal digits",
        );
    } else {
        let why = "Compose accepts it, and it overflows to a meaningless number.";
        field.warning(
            Rule::OutOfRange,
            format!("{shown} is out of range"),
            why,
            "write an amount that a machine can have",
        );
    }
    None
}
