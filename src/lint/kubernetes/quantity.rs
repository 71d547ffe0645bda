//! One Kubernetes quantity: how the server reads it, and whether anybody meant that.

use std::cell::LazyCell;

use crate::contract::Number;
use crate::dialect::{Dialect, Resource, hint};
use crate::lint::Rule;
use crate::lint::amount::Amount;
use crate::lint::field::Field;
use crate::lint::platforms::{Holds, Least, Spec};
use crate::lint::value::{Held, Quoting};
use crate::quantity::{ErrorKind, Numeral, Quantity, Rounding, Unit};

/// The resource that a key such as `cpu`, `limits.memory` or `hugepages-2Mi` measures.
pub(super) fn resource_of(name: &str) -> Resource {
    let name = name
        .rsplit_once("requests.")
        .or(name.rsplit_once("limits."))
        .map_or(name, |(_, rest)| rest);
    match name {
        "cpu" => Resource::Cpu,
        "memory" | "storage" | "ephemeral-storage" => Resource::Memory,
        _ if name.starts_with("hugepages-") => Resource::Memory,
        _ => Resource::Any,
    }
}

pub(super) fn check(field: &Field, spec: &Spec) {
    let resource = match spec.holds {
        Holds::Unsaid => resource_of(field.name()),
        Holds::Bytes => Resource::Memory,
        _ => Resource::Any,
    };
    let is_in_list = spec.path.ends_with('*');
    if field.value() == Held::Null && is_in_list {
        let why = "Client-side apply drops the key. Create and server-side apply store 0.";
        field.warning(
            Rule::MissingValue,
            format!("`{}` has no value", field.name()),
            why,
            "give it one, or remove the key",
        );
    }
    let Some(amount) = read(field, resource) else { return };
    if let Some(draft) = amount.must_not_be_negative() {
        draft.tolerated_if(spec.least.is_none(), "Kubernetes does not check the sign here.");
        return;
    }
    if spec.least == Some(Least::Positive) {
        must_be_positive(&amount);
    }
    check_sense(&amount, resource, is_in_list && spec.holds != Holds::Any);
}

pub(super) fn must_be_positive(amount: &Amount) {
    if amount.value == Quantity::ZERO {
        amount.field.error(
            Rule::OutOfRange,
            format!("`{}` must be above zero", amount.field.name()),
            "give it a value above zero",
        );
    }
}

/// A value of a resource list as the server validates it: rounded up to a thousandth.
pub(super) fn stored<'a>(field: &Field<'a>) -> Option<Amount<'a>> {
    let amount = read(field, resource_of(field.name()))?;
    Some(Amount { value: rounded(amount.value)?, ..amount })
}

fn rounded(value: Quantity) -> Option<Quantity> {
    let thousandths = value.to_i128(Unit::Milli, Rounding::AwayFromZero).ok()?;
    Some(Quantity::from_nanos(thousandths * 1_000_000)?.with_format(value.format()))
}

/// Reports what keeps a field from being read. Reading one twice reports nothing twice.
pub(super) fn read<'a>(field: &Field<'a>, resource: Resource) -> Option<Amount<'a>> {
    let field = field.single("a quantity")?;
    let value = match field.value() {
        Held::Integer(integer) => field.warn_if_octal(integer).to_string().parse().ok(),
        Held::Float(float) if float.is_finite() => read_float(&field, float),
        Held::Text(text) => read_text(&field, text, resource),
        Held::Float(_) | Held::Boolean => {
            let message = format!("{} is not a quantity", field.shown());
            let rule = if field.value() == Held::Boolean {
                Rule::WrongType
            } else {
                Rule::InvalidQuantity
            };
            field.error(
                rule,
                message,
                format!("write {}", Dialect::Kubernetes.grammar().facts().summary),
            );
            None
        }
        _ => None,
    };
    value.map(|value| field.amount(value))
}

fn read_float(field: &Field, float: f64) -> Option<Quantity> {
    let (written, sent) = (field.node.text()?.replace('_', ""), float.to_string());
    if Number::parse(&written) != Number::parse(&sent) {
        let why = "An unquoted number passes through a 64-bit float.";
        field.warning(
            Rule::ValueChanged,
            format!("{} becomes {float:?}", field.shown()),
            why,
            "put it in quotes",
        );
    }
    read_text(field, &sent, Resource::Any)
}

fn read_text(field: &Field, text: &str, resource: Resource) -> Option<Quantity> {
    // The server trims the JSON text, in which control characters are escaped.
    let text = text.trim_matches(|c: char| {
        c.is_whitespace() && !c.is_ascii_control() && !matches!(c, '\u{2028}' | '\u{2029}')
    });
    let error = match text.parse() {
        Ok(value) => return Some(value),
        Err(error) => error,
    };
    let numeral = Numeral::scan(text);
    let reads_as_zero = !matches!(numeral.suffix, "Pi" | "Ei")
        && numeral.exponent.is_none_or(|exponent| exponent >= -9);
    match error.kind() {
        ErrorKind::NoDigits if reads_as_zero => {
            let help = "write the number; a template may have left it out";
            field.warning(
                Rule::NoDigits,
                format!("{} has no digits", field.shown()),
                "Kubernetes reads it as 0.",
                help,
            );
            Some(Quantity::ZERO)
        }
        ErrorKind::OutOfRange => {
            let why = "Kubernetes may accept it, and then overflows or stalls on it.";
            field.warning(
                Rule::OutOfRange,
                format!("{} is far too large", field.shown()),
                why,
                "write a size that a machine can have",
            );
            None
        }
        _ => field.misspelt(text, &error, Dialect::Kubernetes, resource),
    }
}

/// Warns of a value that is accepted and was not meant.
pub(super) fn check_sense(amount: &Amount, resource: Resource, is_rounded: bool) {
    let Amount { value, field } = amount;
    let text = field.text().unwrap_or_default().trim();
    // Most values are sound, so no words are made until one is not.
    let (shown, plain) =
        (LazyCell::new(|| field.shown()), LazyCell::new(|| value.to_plain_string()));
    let stored = rounded(*value).filter(|_| is_rounded).unwrap_or(*value);
    let is_huge_cpu = resource == Resource::Cpu
        && value.nanos() > 0
        && text.ends_with(['i', 'M', 'G', 'T', 'P', 'E']);
    let question = hint::for_wrong_unit(text, resource).question();
    if is_huge_cpu {
        let help = question.unwrap_or("write cores, such as 2, or millicores, such as 500m".into());
        field.warning(
            Rule::WrongUnit,
            format!("{} is {} cores", *shown, *plain),
            "Kubernetes accepts it, and no node is that large.",
            help,
        );
    } else if let Some(question) = question {
        field.warning(
            Rule::WrongUnit,
            format!("{} is {} bytes", *shown, *plain),
            "Kubernetes accepts it: m means thousandths, not megabytes.",
            question,
        );
    } else if text.ends_with('i') && *value == i64::MAX.into() {
        field.warning(
            Rule::ValueChanged,
            format!("{} is capped", *shown),
            "Kubernetes stores 2^63-1 in its place.",
            "write a size below 8Ei",
        );
    } else if resource == Resource::Memory
        && value.whole().is_none()
        && text.ends_with(char::is_alphabetic)
    {
        let unit = if *value > (16 << 20).into() { Unit::Mebi } else { Unit::One };
        let whole =
            value.to_i64(unit, Rounding::Ceil).ok().and_then(|count| Quantity::new(count, unit));
        let help = format!("write a whole size, such as \"{}\"", whole.unwrap_or(stored));
        field.warning(
            Rule::FractionalBytes,
            format!("{} is not a whole number of bytes", *shown),
            format!("Kubernetes stores it as {stored}, which many tools misread."),
            help,
        );
    } else if stored != *value {
        let why = "Kubernetes rounds it up to a thousandth before it validates anything.";
        field.warning(
            Rule::ValueChanged,
            format!("{} becomes {stored}", *shown),
            why,
            format!("write \"{stored}\""),
        );
    } else {
        if resource == Resource::Memory {
            amount.warn_if_unit_is_missing(["Mi", "Gi"]);
        }
        check_canonical(amount);
    }
}

fn check_canonical(Amount { value, field }: &Amount) {
    let canonical = value.to_string();
    if field.node.text() != Some(&canonical) && !field.is_default() {
        let why =
            "The server hands back the canonical form, which GitOps tools see as endless drift.";
        // A text that has another finding is left for that one's repair.
        let is_sound = field.node.text().is_some_and(|text| text.trim().parse() == Ok(*value));
        let edit = field.replacement(&canonical, Quoting::Text).filter(|_| is_sound);
        field
            .warning(
                Rule::NonCanonical,
                format!("{} is stored as \"{canonical}\"", field.shown()),
                why,
                format!("write \"{canonical}\""),
            )
            .fix(edit);
    }
}
