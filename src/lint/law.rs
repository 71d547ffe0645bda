//! The law of `lint` and `--fix`, for the fuzz target. It has its own idea of a sound repair, so
//! that a mistake in `fix` cannot vouch for itself.

use std::path::Path;

use super::checked::Checked;
use super::fix::fix;
use super::knowledge::Knowledge;
use super::modules::Modules;
use super::options::Options;
use super::places::{Definitions, Teachings};
use super::rules::{Level, Rule};
use super::surroundings::Surroundings;
use super::{locate, passed_over, text};
use crate::document::{Node, Shape, read_all};

/// A repaired text has the same amounts, the same bytes around them and no new finding, and is final.
pub(crate) fn assert_fix_is_sound(text: &str) {
    for name in ["values.yaml", "a", "main.tf"] {
        // The folder does not exist, so the file has no neighbours.
        let path = Some(Path::new("/no/such/folder/anywhere").join(name));
        assert_sound_in(text, &Surroundings { path, is_named: true, kustomized: None });
    }
}

fn assert_sound_in(text: &str, around: &Surroundings) {
    let (mut options, reread) = (Options::default(), |_| text.to_owned());
    let definitions = Definitions::new(vec![Teachings::of(0, text)], &reread);
    for level in [Level::Off, Level::On] {
        options.rules.set(Rule::named("non-canonical").expect("a rule"), level);
        let known = Knowledge {
            options: &options,
            definitions: &definitions,
            modules: &Modules::default(),
        };
        let check = |text: &str| text::check(text, around, known);
        let before = check(text);
        if let Some(repaired) = fix(text, &before, &check) {
            let (fixed, after) = (&repaired.text, check(&repaired.text));
            assert!(
                is_faithful(text, fixed),
                "the repair changed too much:\n{text}\nbecame\n{fixed}"
            );
            assert_no_new_problem(&before, &after);
            assert!(fix(fixed, &after, &check).is_none(), "the repair is not final:\n{fixed}");
        }
        locate::findings(&before.problems, Path::new(""), text);
        passed_over::list("", text, &before);
    }
}

fn assert_no_new_problem(before: &Checked, after: &Checked) {
    for new in &after.problems {
        let (rule, path) = (new.rule.name, &new.problem.path);
        let count = |it: &Checked| {
            it.problems
                .iter()
                .filter(|old| old.rule.name == rule && old.problem.path == *path)
                .count()
        };
        assert!(count(after) <= count(before), "the repair brought in {rule} at {path}");
    }
}

/// A scalar that was respelt, or a list of one that became its item.
struct Change<'a> {
    old: Node<'a>,
    new: Node<'a>,
}

fn is_faithful(before: &str, after: &str) -> bool {
    let (olds, news) = (read_all(before), read_all(after));
    let mut changes = Vec::new();
    if olds.len() != news.len()
        || !olds.iter().zip(&news).all(|(a, b)| pair_up(a.root(), b.root(), &mut changes))
    {
        return false;
    }
    changes.sort_by_key(|change| change.old.span().start);
    changes.dedup_by_key(|change| change.old.span().start);
    let (mut old_at, mut new_at, mut follows_list) = (0, 0, false);
    for Change { old, new } in changes {
        let (item, is_list) = (old.items().next().unwrap_or(old), old.shape() == Shape::List);
        let gaps = before.get(old_at..item.span().start).zip(after.get(new_at..new.span().start));
        let is_kept = gaps.is_some_and(|(old, new)| is_same_gap(old, new, follows_list, is_list));
        if !is_kept
            || !item.text().zip(new.text()).is_some_and(|(a, b)| a == b || is_same_amount(a, b))
        {
            return false;
        }
        (old_at, new_at, follows_list) = (item.span().end, new.span().end, is_list);
    }
    is_same_gap(&before[old_at..], &after[new_at..], follows_list, false)
}

/// Tells whether two trees have one shape, and gathers the values that are written differently.
fn pair_up<'a>(old: Node<'a>, new: Node<'a>, changes: &mut Vec<Change<'a>>) -> bool {
    let children = |node: Node<'a>| -> Vec<Node<'a>> {
        node.items().chain(node.entries().map(|it| it.value)).collect()
    };
    let (olds, news) = (children(old), children(new));
    if new.text().is_some() {
        let is_changed = old.text().is_none() || old.raw() != new.raw();
        changes.extend(is_changed.then_some(Change { old, new }));
        return old.text().is_some() || (old.shape() == Shape::List && olds.len() == 1);
    }
    old.shape() == new.shape()
        && olds.len() == news.len()
        && olds.into_iter().zip(news).all(|(a, b)| pair_up(a, b, changes))
}

/// Between two changes every byte stays, but for the marks and blanks of a list that has gone.
fn is_same_gap(old: &str, new: &str, follows_list: bool, leads_to_list: bool) -> bool {
    let is_mark = |c: char| c.is_whitespace() || "[],-".contains(c);
    let (mut old, mut new) = (old, new);
    if follows_list {
        (old, new) = (old.trim_start_matches(is_mark), new.trim_start_matches(is_mark));
    }
    if leads_to_list {
        (old, new) = (old.trim_end_matches(is_mark), new.trim_end_matches(is_mark));
    }
    old == new || (leads_to_list && has_lost_a_dash(old, new))
}

/// Whether the one difference is a blank for a dash that started its line.
fn has_lost_a_dash(old: &str, new: &str) -> bool {
    let same = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let starts_line =
        old.get(..same).is_some_and(|it| it.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']));
    starts_line
        && old[same..]
            .strip_prefix('-')
            .is_some_and(|rest| new[same..].strip_prefix(' ') == Some(rest))
}

/// Kubernetes rounds up to a nano-unit, and a float has about fifteen digits.
fn is_same_amount(old: &str, new: &str) -> bool {
    let (Some((old, old_unit)), Some((new, new_unit))) =
        (number_and_unit(old), number_and_unit(new))
    else {
        return false;
    };
    let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-9 + a.abs() * 1e-12;
    let is_size = old_unit.to_lowercase().starts_with(['k', 'm', 'g', 't', 'p', 'e', 'b']);
    let mut worths = worths_on_a_platform(&new_unit);
    // ECS counts in MiB and in CPU units, and a bare fraction can only be of a vCPU.
    if new_unit.is_empty() && (!old_unit.is_empty() || old.fract() != 0.0) {
        worths.extend([is_size.then_some(1_048_576.0), Some(1.0 / 1024.0)].into_iter().flatten());
    }
    worths_meant(&old_unit).iter().any(|a| worths.iter().any(|b| is_close(old * a, new * b)))
}

fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.replace(|c: char| !c.is_alphanumeric() && !"+-.".contains(c), "");
    let number = text.trim_end_matches(char::is_alphabetic);
    Some((number.parse().ok()?, text[number.len()..].to_owned()))
}

/// The power of 1,000 or of 1,024 that a letter stands for.
fn power(base: f64, letter: &str) -> Option<f64> {
    let step =
        ["k", "m", "g", "t", "p", "e"].iter().position(|it| letter.eq_ignore_ascii_case(it))?;
    Some(base.powi(step as i32 + 1))
}

/// What a person may mean by a unit, in cores or bytes.
fn worths_meant(unit: &str) -> Vec<f64> {
    let word = unit.to_lowercase();
    let letters = word.trim_end_matches('b');
    match &*word {
        "m" if unit == "m" => vec![1e-3, 1_048_576.0],
        "n" => vec![1e-9],
        "u" | "µ" | "μ" => vec![1e-6],
        _ if word.starts_with("milli") || word == "mcpu" => vec![1e-3],
        _ => {
            match (letters.strip_suffix('i').and_then(|it| power(1024.0, it)), power(1e3, letters))
            {
                (Some(binary), _) => vec![binary],
                (_, Some(decimal)) => {
                    [Some(decimal), power(1024.0, letters)].into_iter().flatten().collect()
                }
                _ => vec![1.0],
            }
        }
    }
}

/// What the platforms that have a suffix take it for.
fn worths_on_a_platform(suffix: &str) -> Vec<f64> {
    match suffix {
        "k" => vec![1e3, 1024.0],
        "M" | "G" | "T" | "P" | "E" => Vec::from_iter(power(1e3, suffix)),
        "g" | "t" | "p" => Vec::from_iter(power(1024.0, suffix)),
        other => worths_meant(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_law_tells_a_kept_amount_from_a_changed_one() {
        let kept =
            [("1GiB", "1Gi"), ("0.5", "500m"), ("2 cores", "2"), ("1Gi", "1024"), ("1Gi", "1g")];
        let changed = [
            ("1GiB", "1Mi"),
            ("1GiB", "1G"),
            ("0.5", "5"),
            ("512mi", "513Mi"),
            ("1 Gi", "x"),
            ("1", "1024"),
        ];
        assert!(kept.iter().all(|(old, new)| is_same_amount(old, new)));
        assert!(!changed.iter().any(|(old, new)| is_same_amount(old, new)));
    }

    #[test]
    fn the_law_sees_every_other_byte() {
        let before = "# a-b\nx:\n  - # c-d\n    1GiB\ny: [ '2' ] # e\n";
        let sound = "# a-b\nx:\n    # c-d\n    1Gi\ny: 2 # e\n";
        assert!(is_faithful(before, sound));
        for (from, to) in [
            ("a-b", "a b"),
            ("c-d", "c d"),
            (" # e", ""),
            ("y:", "z:"),
            ("e\n", "e\r\n"),
            ("1Gi", "2Gi"),
        ] {
            assert!(!is_faithful(before, &sound.replace(from, to)), "{from}");
        }
    }
}
