//! `"1920"` for an integer, `1024` for a string, and a list for a single value.

use super::rule::Rule;
use crate::document::Node;
use crate::finding::RuleText;
use crate::lint::field::{Field, Held, Platform, Problem, Quoting};
use crate::lint::found::{Found, Keys, KnownMap};
use crate::lint::read::{Flaw, Place};

pub(super) static RULE: Rule = Rule {
    name: "wrong-type",
    text: RuleText {
        summary: "A value has the wrong type",
        why: "The platform wants another type in this field.",
        help: "Add or remove the quotes or the list, which `--fix` does where it is certain.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    let values = found.flaws().filter_map(|(place, flaw)| of_value(place, flaw));
    values.chain(found.maps.iter().filter_map(of_map)).collect()
}

fn of_value(Place { field, .. }: &Place, flaw: &Flaw) -> Option<Problem> {
    Some(match flaw {
        Flaw::Collection { whole, wanted, item } => collection(whole, wanted, *item),
        Flaw::NotString => not_string(field),
        Flaw::NotStringAsSent => not_string(field).tolerated(Some(
            "Its definition refuses it, unless the mutating webhook for its group writes it anew.",
        )),
        Flaw::NotInteger { meant } => not_integer(field, *meant),
        Flaw::NotA(wanted) => field.error(
            format!("`{}` must be {wanted}, not {}", field.name(), field.shown()),
            format!("write {wanted}, or remove the key"),
        ),
        _ => return None,
    })
}

fn of_map(KnownMap { field, keys }: &KnownMap) -> Option<Problem> {
    let found = field.value();
    let is_taken = match found {
        Held::Map | Held::Unknown => true,
        _ if matches!(keys, Keys::Foreign | Keys::Container | Keys::Nomad(_)) => true,
        Held::Null => !matches!(keys, Keys::Compose { .. }),
        _ => false,
    };
    (!is_taken).then(|| {
        let message = format!("`{}` must be a map, not {}", field.name(), found.described());
        match found {
            Held::Null => field.error(message, "write `name: value` lines under it, or remove it"),
            _ => field.error(message, "write `name: value` lines, with no dash before them"),
        }
    })
}

fn collection(field: &Field, wanted: &str, item: Option<Node>) -> Problem {
    let message = format!("`{}` must be {wanted}, not {}", field.name(), field.value().described());
    match item {
        Some(item) => field
            .error(message, "write the item itself, without the list")
            .repaired_by(field.unlisted(item)),
        None => field.error(message, format!("write {wanted}")),
    }
}

fn not_string(field: &Field) -> Problem {
    let (name, found) = (field.name(), field.value());
    let Some(text) = field.node.text() else {
        let message = format!("`{name}` must be a string, not {}", found.described());
        return field.error(message, "put all of it in quotes");
    };
    // Quoting 0100 or 0x10 would change what it means, and ECS has no use for "0.5".
    let is_as_read = match found {
        Held::Integer(integer) => integer.to_string() == text,
        _ => field.platform == Platform::Kubernetes,
    };
    let message =
        format!("`{name}` must be a string, and {} is {}", field.shown(), found.described());
    let edit = field.replacement(text, Quoting::Text).filter(|_| is_as_read && !field.is_shared);
    field.error(message, format!("write \"{text}\", in quotes")).repaired_by(edit)
}

fn not_integer(field: &Field, meant: Option<i64>) -> Problem {
    let (name, shown, found) = (field.name(), field.shown(), field.value());
    let message = match found {
        Held::Null | Held::Float(_) => format!("`{name}` must be an integer, not {shown}"),
        _ => format!("`{name}` must be an integer, and {shown} is {}", found.described()),
    };
    let help = match (meant, found) {
        (Some(integer), Held::Text(_)) => format!("write {integer}, without quotes"),
        (Some(integer), _) => format!("write {integer}"),
        (_, Held::Null) => "give it a value, or remove the key".to_owned(),
        _ => "write a whole number, with no unit".to_owned(),
    };
    let repair = meant.filter(|_| !field.is_shared).map(|integer| integer.to_string());
    let edit = repair.and_then(|digits| field.replacement(&digits, Quoting::Number));
    field.error(message, help).repaired_by(edit)
}
