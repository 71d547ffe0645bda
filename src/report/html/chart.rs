//! The history of a handler's cost as the shapes of a drawing. Places are percentages of the plot,
//! so that it fits any screen while its text keeps its size.

use serde::Serialize;

use crate::harness::run::Version;
use crate::printable::printable;
use crate::report::bench_words::noise;

/// The least span of the axis, so that noise does not look like a trend.
const LEAST_RANGE: [f64; 2] = [0.9, 1.1];
const MOST_TICKS: f64 = 5.0;

#[derive(Serialize)]
pub(in crate::report) struct Chart {
    ticks: Vec<Tick>,
    points: Vec<Point>,
}

#[derive(Serialize)]
struct Tick {
    y: f64,
    label: String,
}

#[derive(Serialize)]
struct Point {
    x: f64,
    y: f64,
    /// The ends of its noise.
    top: f64,
    bottom: f64,
    is_slowdown: bool,
    /// For the first, the last and each slowdown.
    label: Option<String>,
    title: String,
}

impl Chart {
    /// `None` for fewer than two versions.
    pub fn of(history: &[Version]) -> Option<Self> {
        let last = history.len().checked_sub(1).filter(|last| *last > 0)?;
        let ends =
            |it: &Version| [-1.0, 1.0].map(|side| it.ratio.value * (1.0 + side * it.ratio.noise));
        let all = || history.iter().flat_map(ends).chain(LEAST_RANGE);
        let (least, most) = (all().fold(f64::MAX, f64::min).max(0.0), all().fold(0.0, f64::max));
        let step = round_step((most - least) / MOST_TICKS);
        let (first_tick, last_tick) = ((least / step).floor(), (most / step).ceil());
        let y = |ratio: f64| {
            rounded(100.0 * (last_tick - ratio.max(0.0) / step) / (last_tick - first_tick))
        };

        let tick = |count: i64| {
            let ratio = count as f64 * step;
            Tick { y: y(ratio), label: format!("{}x", rounded(ratio)) }
        };
        let point = |(place, version): (usize, &Version)| {
            let name = version.commit.as_ref().map_or("now", |commit| commit.short_id());
            let is_slowdown = version.slowdown.is_some();
            let cost = format!("{:.2}x {}", version.ratio.value, noise(version.ratio));
            Point {
                x: rounded(100.0 * (place as f64 + 0.5) / history.len() as f64),
                y: y(version.ratio.value),
                top: y(ends(version)[1]),
                bottom: y(ends(version)[0]),
                is_slowdown,
                label: (is_slowdown || place == 0 || place == last).then(|| name.to_owned()),
                title: printable(&format!("{}: {cost}", version.title())),
            }
        };
        Some(Self {
            ticks: (first_tick as i64..=last_tick as i64).map(tick).collect(),
            points: history.iter().enumerate().map(point).collect(),
        })
    }
}

/// The next of 0.05, 0.1, 0.2, 0.5, 1 and so on.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|it| *it >= least).unwrap_or(10.0 * power)
}

fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}
