//! `1GB` in Kubernetes, and `1Gi` in ECS or Compose.

use super::rule::Rule;
use crate::dialect::hint::Hint;
use crate::dialect::{Dialect, Grammar, Resource};
use crate::finding::RuleText;
use crate::lint::field::{Field, Problem, Quoting};
use crate::lint::found::Found;
use crate::lint::read::{Flaw, Place};
use crate::quantity::{ErrorKind, ParseError};

pub(super) static RULE: Rule = Rule {
    name: "invalid-quantity",
    text: RuleText {
        summary: "A quantity is misspelt",
        why: "The platform refuses this spelling.",
        help: "Write it as the message suggests; `millicore explain` shows how a value is read.",
    },
    check,
};

fn check(found: &Found) -> Vec<Problem> {
    found.flaws().filter_map(|(place, flaw)| problem(place, flaw)).collect()
}

fn problem(Place { field, spec, value, .. }: &Place, flaw: &Flaw) -> Option<Problem> {
    Some(match flaw {
        Flaw::Misspelt { dialect, error, hint } => misspelt(field, *dialect, error, hint),
        Flaw::Suffix { dialect, suffix } => field.warning(
            format!("no number makes a valid quantity with the suffix \"{suffix}\""),
            format!("Once the variable is filled in, {}", field.platform.refusal()),
            format!("write {}", dialect.facts().summary),
        ),
        Flaw::Recent { dialect, release } => {
            let older = dialect.print((*value)?, Resource::Memory)?;
            let stated = spec
                .version_key
                .as_ref()
                .and_then(|key| field.holders().find_map(|it| it.text_of(key)));
            too_recent(field, [dialect.facts().platform, release, &older], stated)?
        }
        Flaw::Assignment => {
            field.error("Compose has no `${NAME:=default}`", "write `${NAME:-default}`")
        }
        Flaw::NotOfForm(wanted) => field.error(
            format!("{} is not a valid quantity here", field.shown()),
            format!("write {wanted}"),
        ),
        Flaw::NotFinite => {
            let help = format!("write {}", Dialect::Kubernetes.grammar().facts().summary);
            field.error(format!("{} is not a quantity", field.shown()), help)
        }
        _ => return None,
    })
}

/// `stated` is the version that the object says it runs.
fn too_recent(
    field: &Field,
    [platform, release, older]: [&str; 3],
    stated: Option<&str>,
) -> Option<Problem> {
    let numbers = |version: &str| -> Option<Vec<u32>> {
        version.trim_start_matches('v').split('.').take(2).map(|it| it.parse().ok()).collect()
    };
    let message = format!("{} is not a valid quantity before {platform} {release}", field.shown());
    let problem = field
        .error(message, format!("write \"{older}\""))
        .repaired_by(field.replacement(older, Quoting::Text));
    match stated.and_then(numbers) {
        Some(stated) => (Some(stated) < numbers(release)).then_some(problem),
        None => Some(problem.tolerated(Some("Nothing here says which release reads it."))),
    }
}

fn misspelt(field: &Field, dialect: Grammar, error: &ParseError, hint: &Hint) -> Problem {
    let repair = hint.spellings.first().filter(|_| hint.is_certain);
    let quoting =
        if dialect.facts().is_written_as_number { Quoting::Number } else { Quoting::Text };
    let help = match repair {
        Some(repair) if quoting == Quoting::Number => format!("write {repair}"),
        Some(repair) => format!("write \"{repair}\""),
        None if error.kind() == ErrorKind::Sign => "remove the sign".to_owned(),
        None if quoting == Quoting::Number && !hint.spellings.is_empty() => {
            format!("did you mean {}?", hint.spellings.join(" or "))
        }
        None => hint.question().unwrap_or_else(|| format!("write {}", dialect.facts().summary)),
    };
    field
        .error(format!("{} is not a valid quantity: {error}", field.shown()), help)
        .repaired_by(repair.and_then(|repair| field.replacement(repair, quoting)))
}
