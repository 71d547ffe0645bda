//! Conflicts in limit ranges, quotas and autoscalers.

use std::collections::HashSet;

use crate::lint::field::{Amount, Field, Problem};
use crate::lint::found::LimitRange;
use crate::lint::places::{FACTS, is_extended, is_huge_page};
use crate::lint::read::stored;

pub(super) fn in_limit_ranges(ranges: &[LimitRange]) -> Vec<Problem> {
    let (mut problems, mut kinds) = (Vec::new(), HashSet::new());
    for range in ranges {
        problems.extend(out_of_order(range));
        problems.extend(defaults_of_pod(range));
        problems.extend(overcommitted_defaults(range));
        if let Some(kind) = range.kind.filter(|kind| !kinds.insert(*kind)) {
            let (message, help) =
                (format!("the type `{kind}` is given twice"), "join the two items");
            problems.extend(range.field.get("type").map(|field| field.error(message, help)));
        }
    }
    problems
}

fn defaults_of_pod(range: &LimitRange) -> impl Iterator<Item = Problem> {
    let defaults = ["default", "defaultRequest"].into_iter().filter_map(|key| range.field.get(key));
    let given =
        defaults.filter(|it| range.kind == Some("Pod") && it.node.entries().next().is_some());
    given.map(|field| {
        let message = format!("a limit of type Pod cannot have `{}`", field.name());
        field.at_key().error(message, "move it to a limit of type Container")
    })
}

fn overcommitted_defaults(range: &LimitRange) -> Vec<Problem> {
    let (requests, defaults, max) =
        (range.list("defaultRequest"), range.list("default"), range.list("max"));
    let mut problems = Vec::new();
    for (name, request) in requests.known().filter(|(it, _)| is_extended(it) || is_huge_page(it)) {
        // For a container, the server takes a missing default from `max`.
        let takes_max = range.kind == Some("Container") && !defaults.has(name);
        let (limit, key) = if takes_max {
            (max.get(name), "the `max`")
        } else {
            (defaults.get(name), "the `default`")
        };
        if let Some(limit) = limit.filter(|limit| request.value < limit.value) {
            let help = "this resource cannot be overcommitted: give both the same value";
            problems.push(request.unequal(limit, key, help));
        }
    }
    problems
}

fn out_of_order(range: &LimitRange) -> Vec<Problem> {
    let mut problems = Vec::new();
    let rising = ["min", "defaultRequest", "default", "max"].map(|key| (key, range.list(key)));
    for (index, (_, lower)) in rising.iter().enumerate() {
        for (key, higher) in &rising[index + 1..] {
            let pairs = lower.known().filter_map(|(name, it)| Some((it, higher.get(name)?)));
            problems.extend(pairs.filter_map(|(it, most)| it.above(most, &format!("the `{key}`"))));
        }
    }
    let [(_, min), .., (_, max)] = &rising;
    for (name, ratio) in range.list("maxLimitRequestRatio").known() {
        problems.extend(min.get(name).zip(max.get(name)).and_then(|ends| above_span(ratio, ends)));
    }
    problems
}

fn above_span(ratio: &Amount, (min, max): (&Amount, &Amount)) -> Option<Problem> {
    let size = |amount: &Amount| amount.value.nanos() as f64 / 1e9;
    let span = size(max) / size(min);
    (size(ratio) >= 1.0 && size(ratio) > span + span.abs() * 1e-12).then(|| {
        let message = format!("a ratio of {} is above max / min", ratio.field.shown());
        let problem = ratio.field.error(message, format!("write {span:.3} or less"));
        problem.involving(&min.field).involving(&max.field)
    })
}

pub(super) fn in_quota(spec: &Field) -> Vec<Problem> {
    let facts = &FACTS.kubernetes;
    let expressions =
        spec.get("scopeSelector").into_iter().flat_map(|it| it.list("matchExpressions"));
    let scopes = spec.list("scopes").chain(expressions.filter_map(|it| it.get("scopeName")));
    let scopes: HashSet<&str> = scopes.filter_map(|scope| scope.node.text()).collect();
    let is_standard = |name: &str| {
        facts.quota_resources.iter().chain(&facts.quota_counts).any(|it| it == name)
            || is_huge_page(name.trim_start_matches("requests."))
    };
    let mut problems = Vec::new();
    for group in &facts.quota_scopes {
        let Some(scope) = group.scopes.iter().find(|it| scopes.contains(it.as_str())) else {
            continue;
        };
        for field in spec.get("hard").iter().flat_map(Field::values).filter(|it| !it.is_null()) {
            let name = field.name();
            if is_standard(name) && !group.resources.iter().any(|it| it == name) {
                let message = format!("a quota with the scope {scope} cannot limit `{name}`");
                problems
                    .push(field.at_key().error(message, "move it to a quota without that scope"));
            }
        }
    }
    problems
}

pub(super) fn in_autoscaler(spec: &Field) -> Vec<Problem> {
    let count = |key| stored(&spec.get(key)?);
    let ends = count("minReplicas").zip(count("maxReplicas"));
    let mut problems =
        Vec::from_iter(ends.and_then(|(min, max)| min.above(&max, "the `maxReplicas`")));
    let metrics =
        spec.list("metrics").filter_map(|it| it.get("resource").or(it.get("containerResource")));
    for target in metrics.filter_map(|metric| metric.get("target")) {
        let given = |key| target.get(key).filter(|it| !it.is_null());
        if let (Some(value), Some(_)) = (given("averageValue"), given("averageUtilization")) {
            let message = "`averageValue` cannot go with `averageUtilization`";
            problems.push(value.at_key().error(message, "remove one of them"));
        }
    }
    problems
}
