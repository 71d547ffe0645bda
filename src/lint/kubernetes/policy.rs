//! Rules of limit ranges, quotas, autoscalers and divisors.

use std::collections::BTreeMap;

use super::quantity::{self, resource_of, stored};
use super::resources::{check_name, is_extended, is_huge_page, must_be_whole};
use crate::dialect::Resource;
use crate::lint::Rule;
use crate::lint::amount::Amount;
use crate::lint::field::Field;
use crate::lint::platforms::FACTS;
use crate::quantity::Quantity;

pub(super) fn check_limit_range(item: &Field) {
    let list = |key: &str| -> BTreeMap<&str, Amount> {
        let fields = item.get(key).map(|list| list.values()).unwrap_or_default();
        fields.iter().filter_map(|field| Some((field.name(), stored(field)?))).collect()
    };
    let rising = ["min", "defaultRequest", "default", "max"].map(|key| (key, list(key)));
    for (index, (_, lower)) in rising.iter().enumerate() {
        for (name, amount) in lower {
            let higher =
                rising[index + 1..].iter().filter_map(|(key, list)| Some((key, list.get(name)?)));
            higher.for_each(|(key, most)| {
                drop(amount.must_not_exceed(most, &format!("the `{key}`"), Rule::Conflict))
            });
        }
    }
    let size = |value: Quantity| value.nanos() as f64;
    for (name, ratio) in list("maxLimitRequestRatio") {
        let span = rising[3]
            .1
            .get(name)
            .zip(rising[0].1.get(name))
            .map(|(max, min)| size(max.value) / size(min.value));
        if ratio.value < 1.into() {
            ratio.field.error(
                Rule::OutOfRange,
                format!("a ratio of {} is below 1", ratio.field.shown()),
                "write 1 or more",
            );
        } else if let Some(span) =
            span.filter(|span| size(ratio.value) / 1e9 > span + span.abs() * 1e-12)
        {
            ratio.field.error(
                Rule::Conflict,
                format!("a ratio of {} is above max / min", ratio.field.shown()),
                format!("write {span:.3} or less"),
            );
        }
    }
}

pub(super) fn check_quota(field: &Field) {
    let (facts, name) = (&FACTS.kubernetes, field.name());
    if facts.quota_counts.iter().any(|count| count == name) || is_extended(name) {
        stored(field).inspect(must_be_whole);
    } else if !name.contains('/') && !is_huge_page(name.trim_start_matches("requests.")) {
        let known = [&facts.quota_resources[..], &facts.quota_counts].concat();
        check_name(
            field,
            &known,
            "a quota",
            "write a name such as requests.cpu, limits.memory or count/deployments.apps",
        );
    }
}

/// A target for CPU or memory has the same slips as a request.
pub(super) fn check_metric(metric: &Field) {
    let resource = resource_of(metric.get("name").and_then(|name| name.text()).unwrap_or_default());
    for field in metric.select("target.{averageValue,value}") {
        quantity::read(&field, resource)
            .inspect(|amount| quantity::check_sense(amount, resource, false));
    }
}

pub(super) fn check_divisors(pod_spec: &Field) {
    let paths = [
        "{containers,initContainers}[].env[].valueFrom.resourceFieldRef",
        "volumes[].downwardAPI.items[].resourceFieldRef",
        "volumes[].projected.sources[].downwardAPI.items[].resourceFieldRef",
    ];
    for reference in paths.iter().flat_map(|path| pod_spec.select(path)) {
        let resource =
            resource_of(reference.get("resource").and_then(|name| name.text()).unwrap_or_default());
        let allowed = match resource {
            Resource::Cpu => &FACTS.kubernetes.cpu_divisors,
            Resource::Memory => &FACTS.kubernetes.memory_divisors,
            _ => continue,
        };
        let Some(divisor) =
            reference.get("divisor").and_then(|field| quantity::read(&field, resource))
        else {
            continue;
        };
        if divisor.value != Quantity::ZERO && !allowed.contains(&divisor.value.to_string()) {
            let message = format!("{} is not a divisor for {resource}", divisor.field.shown());
            divisor.field.error(
                Rule::OutOfRange,
                message,
                format!("write one of {}", allowed.join(", ")),
            );
        }
    }
}
