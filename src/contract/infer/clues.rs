//! What a handler's name and source say about it.

use crate::contract::{Number, Returns};
use crate::dialect::{Dialect, Grammar, Resource};

/// Words that part what a handler is given from what it gives, as in `bytes_to_mib`.
const CONNECTIVES: [&str; 4] = ["to", "as", "in", "into"];

const UNITS: [(Returns, &[&str]); 11] = [
    (Returns::Millicores, &["milli", "millis", "millicore", "millicores", "millicpu", "millicpus"]),
    (Returns::Nanocores, &["nano", "nanos", "nanocore", "nanocores"]),
    (Returns::Cores, &["core", "cores"]),
    (Returns::Bytes, &["byte", "bytes"]),
    (Returns::Kibibytes, &["ki", "kib", "kb"]),
    (Returns::Mebibytes, &["mi", "mib", "mb", "mebibytes", "megabytes"]),
    (Returns::Gibibytes, &["gi", "gib", "gb", "gibibytes", "gigabytes"]),
    (Returns::Kilobytes, &["kb"]),
    (Returns::Megabytes, &["mb", "megabytes"]),
    (Returns::Gigabytes, &["gb", "gigabytes"]),
    (Returns::CpuUnits, &["shares"]),
];

const DIALECTS: [(Dialect, &[&str]); 7] = [
    (Dialect::Kubernetes, &["k8s", "kube", "kubernetes"]),
    (Dialect::EcsTask, &["ecs", "fargate"]),
    (Dialect::Compose, &["docker", "compose"]),
    (Dialect::Jvm, &["jvm", "java", "heap", "xmx"]),
    (Dialect::Spark, &["spark", "java"]),
    (Dialect::Slurm, &["slurm"]),
    (Dialect::Go, &["gomemlimit"]),
];

/// These say what a handler is for, and so what it writes. It mostly reads a container's limit.
const PURPOSES: [&str; 3] = ["heap", "xmx", "gomemlimit"];

/// Which end of a handler a question is about.
#[derive(Clone, Copy)]
pub(super) enum End {
    Input,
    Answer,
}

#[derive(Default)]
pub(crate) struct Clues {
    name: Vec<String>,
    file: Vec<String>,
    /// The handler's own lines, and not its neighbours'.
    source: String,
}

impl Clues {
    pub fn new(name: &str, file: &str, source: String) -> Self {
        Self { name: words(name), file: words(file), source }
    }

    pub(super) fn resource(&self) -> Option<Resource> {
        resource_in(&self.name)
    }

    pub(super) fn resource_of_file(&self) -> Option<Resource> {
        resource_in(&self.file)
    }

    pub(super) fn names_unit(&self, end: End, unit: Returns) -> bool {
        UNITS.iter().any(|(known, names)| *known == unit && has_any(self.about(end), names))
    }

    pub(super) fn names_dialect(&self, end: End, dialect: Grammar) -> bool {
        let mut words = self.about(end).to_vec();
        words.retain(|word| matches!(end, End::Answer) || !PURPOSES.contains(&word.as_str()));
        let is_named = |(known, names): &(Dialect, &[&str])| {
            known.grammar() == dialect && has_any(&words, names)
        };
        DIALECTS.iter().any(is_named)
    }

    pub(super) fn speaks_of_usage(&self) -> bool {
        self.name.iter().any(|word| word.contains("usage") || word.contains("metric"))
    }

    /// Whether the source has a suffix as a text of its own, such as `"Mi"`.
    pub(super) fn quotes(&self, suffix: &str) -> bool {
        ['"', '\'', '`']
            .iter()
            .any(|quote| self.source.contains(&format!("{quote}{suffix}{quote}")))
    }

    pub(super) fn calls(&self, functions: &[&str]) -> bool {
        functions.iter().any(|function| self.source.contains(function))
    }

    /// The plain numbers in the source, each once.
    pub(super) fn numbers(&self) -> Vec<Number> {
        let tokens = self.source.split(|c: char| !c.is_alphanumeric() && c != '.');
        let mut numbers: Vec<Number> =
            tokens.filter(|token| token.len() <= 12).filter_map(Number::parse).collect();
        numbers.sort();
        numbers.dedup();
        numbers
    }

    fn about(&self, end: End) -> &[String] {
        let connective = self.name.iter().rposition(|word| CONNECTIVES.contains(&word.as_str()));
        match (connective, end) {
            (Some(at), End::Input) => &self.name[..at],
            (Some(at), End::Answer) => &self.name[at + 1..],
            (None, _) => &self.name,
        }
    }
}

/// The last word wins, since a function's name comes after its class's or its chart's.
fn resource_in(words: &[String]) -> Option<Resource> {
    words.iter().rev().find_map(|word| {
        let has = |parts: &[&str]| parts.iter().any(|part| word.contains(part));
        if has(&["cpu", "cores", "millicore", "nanocore"]) {
            Some(Resource::Cpu)
        } else {
            (has(&["mem", "byte", "heap", "storage"]) || word == "ram").then_some(Resource::Memory)
        }
    })
}

fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

/// Splits `parseCPUToK8s` and `parse_cpu_to_k8s` alike. `MiB` stays one word.
pub(crate) fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.replace("iB", "ib").chars().collect();
    let mut spaced = String::new();
    for (at, letter) in letters.iter().enumerate() {
        let follows_lower = at > 0 && !letters[at - 1].is_uppercase();
        let starts_word = letters.get(at + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (follows_lower || starts_word) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_split_into_words_in_any_style() {
        for name in ["parseCPUToK8sMiB", "parse_cpu_to_k8s_mib", "parse.cpu-to-K8sMiB"] {
            assert_eq!(words(name), ["parse", "cpu", "to", "k8s", "mib"], "{name}");
        }
    }

    #[test]
    fn a_connective_parts_the_input_from_the_answer() {
        let clues = Clues::new("bytesToMi", "", String::new());
        assert!(clues.names_unit(End::Input, Returns::Bytes));
        assert!(!clues.names_unit(End::Answer, Returns::Bytes));
        assert!(clues.names_unit(End::Answer, Returns::Mebibytes));
    }
}
