//! Makes a case for one more suffix out of the case of another, and puts it beside its like.

use super::cases::{Form, SuffixCase, key_text};
use super::extent::Extent;
use super::factor::Factor;
use super::nodes::{free_line_end, holds, starts_line};
use super::rewrite::Worths;
use super::scaling::{Scaling, scalings_in};
use crate::edit::{self, Edit};
use crate::lines::{line_above, line_at};
use crate::source::syntax::Syntax;
use crate::source::table::Role;
use crate::source::tree::Node;

/// A table whose values are all this small has exponents, and not factors.
const LARGEST_EXPONENT: f64 = 60.0;

const CHOICES: [&str; 3] = ["or", "||", "|"];

/// The cases of one table, `switch` or chain of branches.
pub(super) struct Family<'a> {
    pub extent: &'a Extent,
    pub worths: &'a Worths,
    pub cases: Vec<SuffixCase<'a>>,
}

impl Family<'_> {
    /// The edits for each way to add a suffix, the plainest first. None if it is there.
    pub fn additions(&self, suffix: &str) -> Vec<Vec<Edit>> {
        let (Some(worth), spelt) = (self.worths.of(suffix), self.spelt(suffix)) else {
            return Vec::new();
        };
        let Some(anchor) = self.anchor(&spelt, worth) else { return Vec::new() };
        if self.cases.iter().any(|case| case.suffix == spelt) {
            return Vec::new();
        }
        let mut models = Vec::from_iter(&self.cases);
        models.sort_by_key(|case| {
            let has_names = self.scaling(case).is_some_and(|it| it.has_names());
            let distance = (case.worth / worth).log2().abs() as u32;
            (distance > 0, has_names, case.suffix.len() != spelt.len(), distance)
        });
        let copies = models.into_iter().filter_map(|model| self.copy(model, &spelt, worth));
        copies.map(|copy| self.placed_after(anchor, &copy)).collect()
    }

    /// Gives a suffix a case of its own, where it shares one with another, as in `"Gi" | "G"`.
    pub fn split(&self, own: &SuffixCase) -> Option<Vec<Edit>> {
        let other = self.cases.iter().find(|it| it.span == own.span && it.worth != own.worth)?;
        let edits = vec![deletion(other.key, own.key)?, self.rescaled(other, own.worth)?];
        let copy = self.edited(own, edits)?;
        Some([vec![deletion(own.key, other.key)?], self.placed_after(own, &copy)].concat())
    }

    /// In the letter case to which the code has turned its input.
    fn spelt(&self, suffix: &str) -> String {
        let has = |text: &str| self.cases.iter().any(|case| case.suffix == text);
        if has("gi") || has("mi") {
            suffix.to_lowercase()
        } else if has("GI") || has("MI") {
            suffix.to_uppercase()
        } else {
            suffix.to_owned()
        }
    }

    /// The next smaller of its length, so that a search for `T` still comes after one for `Ti`.
    fn anchor(&self, suffix: &str, worth: f64) -> Option<&SuffixCase<'_>> {
        let smaller =
            self.cases.iter().filter(|it| it.suffix.len() == suffix.len() && it.worth <= worth);
        // In a list, the place of each text may be its exponent.
        let nearest = smaller
            .max_by(|a, b| a.worth.total_cmp(&b.worth))
            .filter(|it| it.form != Form::Element);
        nearest.or(self.cases.last())
    }

    fn scaling<'a>(&self, case: &SuffixCase<'a>) -> Option<Scaling<'a>> {
        scalings_in(self.extent, &case.nodes).into_iter().next()
    }

    fn copy(&self, model: &SuffixCase, suffix: &str, worth: f64) -> Option<String> {
        let text = self.extent.text();
        let mut edits = Vec::new();
        if model.form != Form::Element && worth != model.worth {
            edits.push(self.rescaled(model, worth)?);
        }
        for node in model.nodes.iter().flat_map(|node| node.descendants()) {
            let is_length = node.role() == Role::Number
                && node.text() == model.suffix.len().to_string()
                && text[..node.start()].trim_end().ends_with('-');
            match key_text(node) {
                Some(own) if own == model.suffix => {
                    edits.push(Edit::new(node.span(), node.text().replace(own, suffix)));
                }
                // It is for several suffixes, which must not all have two cases.
                Some(other) if self.worths.of_literal(other).is_some() => return None,
                _ if is_length => edits.push(Edit::new(node.span(), suffix.len().to_string())),
                // A comment is about the old suffix.
                _ if node.is_comment() && node.start() < model.span.end => {
                    let start = text[..node.start()].trim_end().len();
                    edits.push(Edit::new(start..node.end().min(model.span.end), ""));
                }
                _ => {}
            }
        }
        self.edited(model, edits)
    }

    fn edited(&self, model: &SuffixCase, edits: Vec<Edit>) -> Option<String> {
        let start = model.span.start;
        let within = |it: Edit| Edit::new(it.span.start - start..it.span.end - start, it.text);
        let edits = Vec::from_iter(edits.into_iter().map(within));
        edit::apply(&self.extent.text()[model.span.clone()], &edits).ok()
    }

    fn rescaled(&self, model: &SuffixCase, worth: f64) -> Option<Edit> {
        let scaling = self.scaling(model)?;
        let is_small = |case| {
            self.scaling(case).is_some_and(|it| {
                it.is_value() && it.constant.fract() == 0.0 && it.constant <= LARGEST_EXPONENT
            })
        };
        if self.cases.len() < 2 || !self.cases.iter().all(is_small) {
            return scaling.edit_to(self.extent, scaling.constant * worth / model.worth);
        }
        let bare = self.worths.of("")?;
        let steps =
            |worth: f64| Factor::near(worth / bare).map(|it| f64::from(it.thousands + it.kibis));
        let exponent = scaling.constant * steps(worth)? / steps(model.worth)?;
        Some(Edit::new(scaling.node.span(), exponent.to_string()))
    }

    fn placed_after(&self, anchor: &SuffixCase, copy: &str) -> Vec<Edit> {
        let (text, span) = (self.extent.text(), &anchor.span);
        let line_break = format!("\n{}", anchor.whole.indentation());
        let line_end = free_line_end(text, span.end).filter(|_| starts_line(text, span.start));
        let has_comma = text[span.end..].starts_with(',');
        let branch = copy.strip_prefix("el").unwrap_or(copy);
        let edit = match (anchor.form, line_end) {
            (Form::Element | Form::Entry, None) => Edit::insertion(span.end, format!(", {copy}")),
            (Form::Element | Form::Entry, Some(end)) if has_comma => {
                Edit::insertion(end, format!("{line_break}{copy},"))
            }
            (Form::Element | Form::Entry, Some(end)) => {
                let comma = Edit::insertion(span.end, ",");
                return vec![comma, Edit::insertion(end, format!("{line_break}{copy}"))];
            }
            (Form::Statement, None) => Edit::insertion(span.end, format!(" {branch}")),
            (Form::Statement, Some(end)) => {
                let above = line_above(text, &line_at(text, span.start));
                let gap =
                    if above.is_some_and(|it| text[it].trim().is_empty()) { "\n" } else { "" };
                Edit::insertion(end, format!("{gap}{line_break}{branch}"))
            }
            (Form::Link, _) if self.extent.syntax() == Syntax::Python => {
                Edit::insertion(line_end.unwrap_or(span.end), format!("{line_break}el{branch}"))
            }
            (Form::Link, _) => {
                let is_cuddled = text[..span.start].ends_with("} else ")
                    || text[span.end..].starts_with(" else");
                let gap = if is_cuddled { " " } else { &line_break };
                Edit::insertion(span.end, format!("{gap}else {branch}"))
            }
        };
        vec![edit]
    }
}

/// Deletes the one of two alternatives that has a key, and what parts them. `None` if there is a third.
fn deletion(key: Node, kept: Node) -> Option<Edit> {
    let both = key.ancestors().find(|it| holds(&it.span(), &kept.span()))?;
    let has_others = both.children().count() > 2
        || both
            .descendants()
            .chain([both.parent()])
            .any(|it| it != both && CHOICES.contains(&it.sign()));
    if has_others {
        return None;
    }
    let part_with = |inner: Node| both.children().find(|it| holds(&it.span(), &inner.span()));
    let (gone, kept) = (part_with(key)?, part_with(kept)?);
    let span = if gone.start() < kept.start() {
        gone.start()..kept.start()
    } else {
        kept.end()..gone.end()
    };
    Some(Edit::new(span, ""))
}
