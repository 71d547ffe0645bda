//! The rows of one spelling in order of size, and what they predict for the sizes between them.
//! Floats will do, since every comparison here has a tolerance.

use crate::contract::answer::Meaning;
use crate::contract::expected::platform_value;
use crate::contract::failure::Symptom;
use crate::contract::{AnswerRule, Failure, Number, Outcome, Settled};
use crate::corpus::Case;
use crate::quantity::Numeral;

/// With so many separate stretches of wrong rows, a fault does not follow size.
const SCATTERED: usize = 3;
/// So many wrong rows on end are taken to go on up to the next right one.
const LONG_STRETCH: usize = 4;
/// A shorter stretch reaches only this share of its size further.
const NEAR: f64 = 0.25;
/// Fewer rows than this fit some pattern by chance.
const FEWEST_FOR_A_PATTERN: usize = 3;

pub(super) struct Point {
    /// The number before the suffix.
    size: f64,
    right: f64,
    answer: Option<f64>,
    wrong: Option<Wrong>,
}

/// A way of being wrong. Wrong numbers are all one way, and are told apart by their errors.
#[derive(PartialEq)]
struct Wrong {
    rule: AnswerRule,
    detail: String,
}

pub(super) struct Series {
    points: Vec<Point>,
    /// What every numeric answer follows, if the right value is not that.
    pattern: Option<Pattern>,
}

/// The answer is the size times a factor, perhaps after the size has lost its fraction.
#[derive(Clone, Copy)]
struct Pattern {
    cuts_fraction: bool,
    factor: f64,
    /// The size that the factor was taken from. Its rounding grows with the distance from there.
    reference: f64,
}

impl Point {
    pub fn of(
        contract: &Settled,
        case: &Case,
        outcome: &Outcome,
        failure: Option<&Failure>,
    ) -> Self {
        let wrong = failure.map(|failure| {
            let detail = match &failure.symptom {
                Symptom::Type(tag) => tag.to_string(),
                // A refusal by echo differs with each input.
                _ if outcome.has_returned() => String::new(),
                _ => outcome.stable(),
            };
            Wrong { rule: failure.fault.rule, detail }
        });
        let is_number = wrong.as_ref().is_none_or(|wrong| wrong.rule == AnswerRule::WrongValue);
        let answer = outcome.value().filter(|_| is_number);
        let figure = answer.and_then(|value| Meaning::of(contract, value).figure());
        Self {
            size: Number::from(&Numeral::scan(&case.input.text)).to_f64(),
            right: platform_value(contract, &case.input).map_or(0.0, |value| value.to_f64()),
            answer: figure.map(|figure| figure.number.to_f64()),
            wrong,
        }
    }

    fn error(&self) -> Option<f64> {
        self.answer.map(|answer| (answer - self.right).abs())
    }
}

impl Series {
    pub fn new(mut points: Vec<Point>) -> Self {
        points.sort_by(|a, b| a.size.total_cmp(&b.size));
        let pattern = [false, true].into_iter().find_map(|cuts| Pattern::fit(&points, cuts));
        Self { points, pattern }
    }

    /// Whether the rows of the point's own spelling predict its fault.
    pub fn foretells(&self, point: &Point) -> bool {
        let is_among_wrong_rows = self.surrounds(point) || self.stretches(point) >= SCATTERED;
        match self.pattern {
            // The pattern holds between rows that happen to be right, too.
            Some(pattern) if point.answer.is_some() => pattern.predicts(point),
            _ => is_among_wrong_rows && self.bounds_error_of(point),
        }
    }

    /// Whether rows fail as the point does all over this series, so that those of another suffix
    /// may too. Wrong numbers of different suffixes cannot be compared.
    pub fn is_scattered_with(&self, point: &Point) -> bool {
        point.answer.is_none() && self.stretches(point) >= SCATTERED
    }

    fn stretches(&self, point: &Point) -> usize {
        let stretches = self.points.chunk_by(|a, b| a.wrong == b.wrong);
        stretches.filter(|stretch| stretch[0].wrong == point.wrong).count()
    }

    /// Whether the point lies in a stretch of rows that fail as it does, or within its reach.
    fn surrounds(&self, point: &Point) -> bool {
        let (below, above) = self.around(point);
        let is_alike = |row: &&Point| row.wrong == point.wrong;
        let length_below = below.iter().rev().take_while(is_alike).count();
        let length_above = above.iter().take_while(is_alike).count();
        let reaches = |length: usize, nearest: Option<&Point>| {
            let is_near = |row: &Point| (row.size - point.size).abs() <= row.size * NEAR;
            length >= LONG_STRETCH || (length > 0 && nearest.is_some_and(is_near))
        };
        let mut neighbours = below.last().into_iter().chain(above.first());
        (neighbours.all(|row| row.wrong.is_some()) && self.stretches(point) > 0)
            || reaches(length_below, below.last())
            || reaches(length_above, above.first())
    }

    /// Whether a wrong number is about as far off as some row up to its size is, or in proportion
    /// to the wrong row below it.
    fn bounds_error_of(&self, point: &Point) -> bool {
        let Some(error) = point.error() else { return true };
        let (below, above) = self.around(point);
        let is_wrong = |row: &&Point| row.wrong.is_some() && row.answer.is_some();
        // An error may come from the fraction alone, so the rows of the same whole part count.
        let same_whole = above.iter().take_while(|row| row.size.trunc() == point.size.trunc());
        let up_to_here =
            below.iter().chain(same_whole).filter(is_wrong).chain(above.iter().find(is_wrong));
        let largest = up_to_here.filter_map(Point::error).fold(0.0, f64::max);
        let last = below.iter().rfind(is_wrong).filter(|row| row.right > 0.0);
        let in_proportion = last.and_then(|row| Some(row.error()? / row.right * point.right));
        // A clamp is ever further off, with the same answer.
        let is_clamped = last.is_some_and(|row| row.answer == point.answer);
        error <= 2.0 * largest.max(in_proportion.unwrap_or(0.0)) || is_clamped
    }

    fn around(&self, point: &Point) -> (&[Point], &[Point]) {
        self.points.split_at(self.points.partition_point(|row| row.size < point.size))
    }
}

impl Pattern {
    fn fit(points: &[Point], cuts_fraction: bool) -> Option<Self> {
        let numeric: Vec<&Point> = points.iter().filter(|row| row.answer.is_some()).collect();
        let largest = numeric.last().filter(|_| numeric.len() >= FEWEST_FOR_A_PATTERN)?;
        let reference = if cuts_fraction { largest.size.trunc() } else { largest.size };
        let pattern = Self { cuts_fraction, factor: largest.answer? / reference, reference };
        // Where all errors are within rounding, the pattern is just the right value.
        let is_far_off =
            |row: &&Point| row.wrong.is_some() && row.error() > Some(pattern.slack(row));
        let holds =
            numeric.iter().all(|row| pattern.predicts(row)) && numeric.iter().any(is_far_off);
        holds.then_some(pattern)
    }

    fn predicts(self, point: &Point) -> bool {
        let size = if self.cuts_fraction { point.size.trunc() } else { point.size };
        point.answer.is_some_and(|answer| (answer - size * self.factor).abs() <= self.slack(point))
    }

    /// The point's own rounding and that of the reference, or a float's error.
    fn slack(self, point: &Point) -> f64 {
        1.0 + point.size / self.reference + (point.size * self.factor).abs() * 1e-9
    }
}
