//! The core's answers and messages as tables, so that a change shows in review.

use std::collections::BTreeMap;

use millicore::{Dialect, Quantity, Resource};

use crate::repository::{assert_snapshot, json_lines};

fn row(dialect: Dialect, resource: Resource, text: &str) -> String {
    let answer = match dialect.parse(text, resource) {
        Ok(value) => {
            let printed = dialect.print(value, resource).unwrap_or_else(|| "(unprintable)".into());
            format!("{:<24} {printed}", value.to_plain_string())
        }
        Err(error) => format!("{} at {:?}", error.kind(), &text[error.range()]),
    };
    format!("{:<28} {answer}\n", format!("{text:?}"))
}

#[test]
fn kubernetes_answers_by_class() {
    let mut classes = BTreeMap::<String, Vec<String>>::new();
    for answer in json_lines("corpus/answers/kubernetes.jsonl") {
        let text = answer["input"].as_str().unwrap();
        let rows = classes.entry(answer["class"].as_str().unwrap().into()).or_default();
        if rows.len() < 5 && text.len() < 26 {
            rows.push(row(Dialect::Kubernetes, Resource::Any, text));
        }
    }
    let sections = classes.iter().map(|(class, rows)| format!("# {class}\n{}", rows.concat()));
    assert_snapshot("core-kubernetes", &sections.collect::<String>());
}

#[test]
fn other_dialects() {
    let tables = [
        (
            Dialect::EcsTask,
            Resource::Cpu,
            "1024|1 vCPU|1vcpu|1  VCPU|.25 vcpu|0.1 vCPU|1024.0| 512|0.5|1 vCPUs|2 GB|500m|-1|1e3",
        ),
        (
            Dialect::EcsTask,
            Resource::Memory,
            "512|1GB|2 gb|0.5 GB|1G|1Gi|512MB|1024 MiB|0x5 GB|1 vCPU| 1,5 GB",
        ),
        (Dialect::EcsContainer, Resource::Memory, "1920|0|0512|512.0|512.5|512MB| 512|1_000|-1|"),
        (Dialect::Compose, Resource::Cpu, "0.5|.5|2|1e3|-1|500m|1_000|NaN"),
        (
            Dialect::Compose,
            Resource::Memory,
            "512m|1.5GiB|1.1g|1 g|0.9|-1|-1k|512Mi|1 Gi|8192p|inf g|0x1p4",
        ),
        (
            Dialect::Jvm,
            Resource::Memory,
            "512m|2G|1024k|0100m|0x1g|1048577|1.5g|1000Mi|1gb|1p|1e9|1 g|+1g|16777216t",
        ),
        (
            Dialect::Human,
            Resource::Memory,
            "1.5 GiB|1.5GiB|1kB|1 KB|512|0.5 B|7 EiB|8 EiB|1Gi|1 G|1 gib|1  GiB|1 |-1 MB|1e3",
        ),
        (
            Dialect::Spark,
            Resource::Memory,
            "512m|2G|1Gb|1p|100b|1024|1.5g|1Gi|1GiB|1e|1 g|-1g|8192p",
        ),
        (Dialect::Slurm, Resource::Memory, "4000|4G|512k|2tb|0|1.5G|1Gi|1P|100B|1 G|-1"),
        (
            Dialect::Go,
            Resource::Memory,
            "450MiB|1024|1B|2TiB|450Mi|1MB|1mib|1.5GiB|1PiB|off|8388608TiB",
        ),
    ];
    for (dialect, resource, texts) in tables {
        let rows: String = texts.split('|').map(|text| row(dialect, resource, text)).collect();
        assert_snapshot(&format!("core-{dialect}-{resource}"), &rows);
    }
}

#[test]
fn error_messages() {
    let texts = "|Mi|-.|abc|e|NaN|-Infinity|snan|∞|1 Gi|1Gi\u{a0}|\u{feff}1|1,5|1.2.3|1€|1GB|512mi|1µ|1e|1E+|1e1.5|1e3k|1e29";
    let rows = texts.split('|').map(|text| {
        let error = text.parse::<Quantity>().unwrap_err();
        format!("{:<14} {:<21} {:?}  {error}\n", format!("{text:?}"), error.kind(), error.range())
    });
    assert_snapshot("core-errors", &rows.collect::<String>());
}
