//! The law of `lint` and `--fix`, for the fuzz target. It has its own idea of a sound repair, so
//! that a mistake in `fix` cannot vouch for itself.

use super::text::{self, Checked};
use super::{Level, Rule, Rules, locate};
use crate::document::{Node, Shape, read_all};

/// A repaired text has the same structure and the same amounts, no new finding, and is final.
pub(crate) fn assert_fix_is_sound(text: &str) {
    let mut rules = Rules::default();
    for level in [Level::Off, Level::On] {
        rules.set(Rule::named("non-canonical").expect("a rule"), level);
        let before = text::check(text, &rules);
        if let Some(fixed) = text::fix(text, &rules) {
            assert_same_documents(text, &fixed);
            assert_no_new_problem(&before, &text::check(&fixed, &rules));
            assert_eq!(text::fix(&fixed, &rules), None, "{fixed}");
        }
        locate::findings(before.problems, "", text);
    }
}

fn assert_no_new_problem(before: &Checked, after: &Checked) {
    for (rule, new) in &after.problems {
        let was_there =
            before.problems.iter().any(|(its, old)| its.name == rule.name && old.path == new.path);
        assert!(was_there, "the repair brought in {} at {}", rule.name, new.path);
    }
}

fn assert_same_documents(before: &str, after: &str) {
    let [old, new] = [before, after].map(read_all);
    let are_same = old.len() == new.len()
        && old.iter().zip(&new).all(|(a, b)| means_the_same(a.root(), b.root()));
    assert!(are_same, "the repair changed a value:\n{before}\nbecame\n{after}");
}

fn means_the_same(old: Node, new: Node) -> bool {
    let children = |node| -> Vec<Node> {
        Node::items(node).chain(node.entries().flat_map(|it| [it.key, it.value])).collect()
    };
    let (olds, news) = (children(old), children(new));
    match (old.text(), new.text()) {
        (Some(old), Some(new)) => old == new || is_same_amount(old, new),
        (None, Some(_)) => {
            old.shape() == Shape::List && olds.len() == 1 && means_the_same(olds[0], new)
        }
        _ => {
            old.shape() == new.shape()
                && olds.len() == news.len()
                && olds.into_iter().zip(news).all(|(a, b)| means_the_same(a, b))
        }
    }
}

/// Kubernetes rounds up to a nano-unit, and a float has about fifteen digits.
fn is_same_amount(old: &str, new: &str) -> bool {
    let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-9 + a.abs() * 1e-12;
    amounts(old).into_iter().any(|a| amounts(new).into_iter().any(|b| is_close(a, b)))
}

/// The cores or bytes that a text may stand for on some platform.
fn amounts(text: &str) -> Vec<f64> {
    let text =
        text.replace(|c: char| !c.is_alphanumeric() && !"+-.".contains(c), "").to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let (word, Ok(number)) = (&text[number.len()..], number.parse::<f64>()) else {
        return Vec::new();
    };
    let step = |letters: &str| "kmgtpe".find(letters).filter(|_| letters.len() == 1);
    let power = |base: f64, step: usize| base.powi(step as i32 + 1);
    let factors = match word {
        // ECS counts CPU units and MiB.
        "" => vec![1.0, 1.0 / 1024.0, power(1024.0, 1)],
        "m" => vec![1e-3, 1e6, power(1024.0, 1)],
        "n" => vec![1e-9],
        "u" | "µ" | "μ" => vec![1e-6],
        _ if word.starts_with("milli") || word == "mcpu" => vec![1e-3],
        _ => match word.trim_end_matches('b').strip_suffix('i').and_then(step) {
            Some(step) => vec![power(1024.0, step)],
            None => step(word.trim_end_matches('b'))
                .map_or(vec![1.0], |step| vec![power(1e3, step), power(1024.0, step)]),
        },
    };
    factors.into_iter().map(|factor| number * factor).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_law_tells_a_kept_amount_from_a_changed_one() {
        let kept =
            [("1GiB", "1Gi"), ("0.5", "500m"), ("2 cores", "2"), ("1Gi", "1024"), ("1Gi", "1g")];
        let changed = [("1GiB", "1Mi"), ("0.5", "5"), ("512mi", "513Mi"), ("1 Gi", "x")];
        assert!(kept.iter().all(|(old, new)| is_same_amount(old, new)));
        assert!(!changed.iter().any(|(old, new)| is_same_amount(old, new)));
    }
}
