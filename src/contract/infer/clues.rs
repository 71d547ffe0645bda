//! What a handler's name and source say about it.

use crate::contract::{Number, Returns};
use crate::dialect::{Dialect, Grammar, Resource};
use crate::vocabulary::{CONNECTIVES, PURPOSES};
use crate::words::Words;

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
    code: OwnCode,
}

/// What the handler's own code has in it, and not its neighbours'.
#[derive(Default)]
pub(crate) struct OwnCode {
    pub texts: Vec<String>,
    pub numbers: Vec<String>,
    pub names: Vec<String>,
    /// The numbers that it compares with, or takes the least or the greatest of.
    pub bounds: Vec<String>,
    /// Whether its parameters' types rule out a text.
    pub declares_number: bool,
}

impl Clues {
    pub fn new(name: &str, file: &str, code: OwnCode) -> Self {
        Self { name: Words::of(name).0, file: Words::of(file).0, code }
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
        words.retain(|word| matches!(end, End::Answer) || !PURPOSES.contains(word));
        let is_named = |(known, names): &(Dialect, &[&str])| {
            known.grammar() == dialect && has_any(&words, names)
        };
        DIALECTS.iter().any(is_named)
    }

    pub(super) fn speaks_of_heap(&self) -> bool {
        self.name.iter().any(|word| PURPOSES.contains(word))
    }

    pub(super) fn speaks_of_usage(&self) -> bool {
        self.name.iter().any(|word| word.contains("usage") || word.contains("metric"))
    }

    /// Whether the source has a suffix as a text of its own, such as `"Mi"`.
    pub(super) fn quotes(&self, suffix: &str) -> bool {
        self.code.texts.iter().any(|text| text == suffix)
    }

    /// Whether it names something such as `round`, `RoundingMode` or `toFixed`.
    pub(super) fn rounds(&self) -> bool {
        let mut names = self.code.names.iter();
        names.any(|name| name.contains("round") || name.contains("Round") || name == "toFixed")
    }

    pub(super) fn is_bound(&self, number: &Number) -> bool {
        self.code.bounds.iter().filter_map(|text| Number::parse(text)).any(|it| it == *number)
    }

    pub(super) fn declares_number(&self) -> bool {
        self.code.declares_number
    }

    /// The unit of its answers, if its name has one.
    pub(super) fn unit(&self) -> Option<Returns> {
        UNITS.iter().map(|(unit, _)| *unit).find(|unit| self.names_unit(End::Answer, *unit))
    }

    /// The plain numbers in the source, quoted or not, each once.
    pub(super) fn numbers(&self) -> Vec<Number> {
        let literals = self.code.numbers.iter().chain(&self.code.texts);
        let tokens =
            literals.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '.'));
        let mut numbers: Vec<Number> =
            tokens.filter(|token| token.len() <= 12).filter_map(Number::parse).collect();
        numbers.sort();
        numbers.dedup();
        numbers
    }

    fn about(&self, end: End) -> &[String] {
        let connective = self.name.iter().rposition(|word| CONNECTIVES.contains(word));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_connective_parts_the_input_from_the_answer() {
        let clues = Clues::new("bytesToMi", "", OwnCode::default());
        assert!(clues.names_unit(End::Input, Returns::Bytes));
        assert!(!clues.names_unit(End::Answer, Returns::Bytes));
        assert!(clues.names_unit(End::Answer, Returns::Mebibytes));
    }
}
