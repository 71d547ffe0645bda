//! `bench` in the Bencher Metric Format: for each benchmark, its latency in nanoseconds.

use std::collections::BTreeMap;

use serde_json::json;

use super::{Examined, Results};
use crate::harness::run::{Benched, Detail, Estimate};

pub(super) fn render(results: &Results) -> String {
    let runs = if let Examined::Handlers(runs) = &results.examined { &runs[..] } else { &[] };
    let mut benchmarks = BTreeMap::new();
    for run in runs {
        let Detail::Benched(Benched { cost, growth, .. }) = &run.detail else { continue };
        let Estimate { value, noise } = *cost;
        let (lower, upper) = (value * (1.0 - noise).max(0.0), value * (1.0 + noise));
        let latency = json!({"value": value, "lower_value": lower, "upper_value": upper});
        benchmarks.insert(run.label.clone(), json!({"latency": latency}));
        for point in growth.iter().filter(|point| point.is_long) {
            let Some(Some(value)) = point.costs.last() else { continue };
            let name = format!("{}/{}", run.label, point.label);
            benchmarks.insert(name, json!({"latency": {"value": value}}));
        }
    }
    format!("{}\n", json!(benchmarks))
}
