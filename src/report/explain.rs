//! `explain`: what a text means, or what is wrong with it.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::Style;
use serde_json::json;

use super::html::{self, Card, Fault, Page};
use super::section::Verdict;
use super::text::WIDTH;
use super::words::counted;
use crate::contract::{Number, Severity};
use crate::corpus::Value;
use crate::dialect::{Base, Grammar, Resource, SuffixClass, repair};
use crate::printable::printable;
use crate::quantity::{ErrorKind, Numeral, ParseError, Quantity};

pub(crate) struct Explanation<'a> {
    text: &'a str,
    dialect: Grammar,
    resource: Resource,
    pub parsed: Result<Quantity, ParseError>,
}

impl<'a> Explanation<'a> {
    pub fn new(text: &'a str, dialect: Grammar, resource: Resource) -> Self {
        Self { text, dialect, resource, parsed: dialect.parse(text, resource) }
    }

    pub fn to_json(&self) -> String {
        let mut object = match &self.parsed {
            Ok(value) => {
                json!({"value": value.to_plain_string(), "canonical": self.canonical(*value)})
            }
            Err(error) => json!({"error": error.kind().name(), "message": error.to_string()}),
        };
        object["input"] = json!(self.text);
        object["valid"] = json!(self.parsed.is_ok());
        if let Some(hint) = self.hint() {
            object["hint"] = json!(hint);
        }
        format!("{object}\n")
    }

    pub fn to_text(&self) -> String {
        let value = match &self.parsed {
            Ok(value) => *value,
            Err(error) => return self.underlined(error) + "\n",
        };
        let (bold, facts) = (Style::new().bold(), self.facts(value));
        let lines: String =
            facts.iter().map(|(label, fact)| format!("  {label:<10} {fact}\n")).collect();
        format!("{bold}{}{bold:#}\n{lines}", Value::string(self.text))
    }

    fn to_card(&self) -> Card {
        let card =
            Card { title: Value::string(self.text).to_string(), is_code: true, ..Card::default() };
        let error = match &self.parsed {
            Ok(value) => return Card { facts: self.facts(*value), ..card },
            Err(error) => error,
        };
        let fault = Fault {
            severity: Severity::Error.name(),
            rule: error.kind().name().to_owned(),
            message: error.to_string(),
            excerpt: Some(self.around(error)),
            help: Some(self.help(error)),
            ..Fault::default()
        };
        Card { findings: vec![fault], ..card }
    }

    fn facts(&self, value: Quantity) -> Vec<(&'static str, String)> {
        let mut facts =
            vec![("value", value.to_plain_string()), ("canonical", self.canonical(value))];
        let resource = self.likely_resource(value);
        if resource.has_cpu() {
            facts.push(("as CPU", self.as_cpu(value)));
        }
        if resource.has_memory() {
            facts.push(("as memory", self.as_memory(value)));
        }
        facts.extend(self.hint().map(|hint| ("note", hint)));
        facts
    }

    fn canonical(&self, value: Quantity) -> String {
        let resource = if self.likely_resource(value) == Resource::Memory {
            Resource::Memory
        } else {
            Resource::Cpu
        };
        self.dialect.print(value, resource).unwrap_or_else(|| value.to_plain_string())
    }

    /// The resource that was named, or else the one that the spelling belongs to.
    fn likely_resource(&self, value: Quantity) -> Resource {
        let reads_as = |resource| self.dialect.parse(self.text, resource) == Ok(value);
        let suffix = Numeral::scan(self.text).suffix;
        let facts = self.dialect.facts();
        let is_memory = facts.measures_only_memory || !reads_as(Resource::Cpu);
        let is_cpu = !reads_as(Resource::Memory) || matches!(suffix, "n" | "u");
        let is_too_many_cores = facts.base == Base::CoresAndBytes && value > 1024.into();
        let is_binary = self.dialect.suffix_class(suffix) == SuffixClass::Binary;
        match self.resource {
            Resource::Any if is_memory => Resource::Memory,
            Resource::Any if is_cpu => Resource::Cpu,
            Resource::Any if is_too_many_cores || is_binary => Resource::Memory,
            Resource::Any if suffix.is_empty() && value.whole().is_none() => Resource::Cpu,
            resource => resource,
        }
    }

    fn as_cpu(&self, value: Quantity) -> String {
        let cores = Number::from(value).shifted(0, self.dialect.base_power(Resource::Cpu));
        format!(
            "{} = {}",
            amount(&cores, "core"),
            amount(&cores.clone().shifted(3, 0), "millicore")
        )
    }

    fn as_memory(&self, value: Quantity) -> String {
        let bytes = Number::from(value).shifted(0, self.dialect.base_power(Resource::Memory));
        let mut words = amount(&bytes, "byte");
        for (base, names) in [
            (1024_f64, ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"]),
            (1e3, ["kB", "MB", "GB", "TB", "PB", "EB"]),
        ] {
            let sizes = names
                .iter()
                .zip(1..)
                .map(|(name, power)| (name, bytes.to_f64() / base.powi(power)));
            if let Some((name, size)) = sizes.take_while(|(_, size)| size.abs() >= 1.0).last() {
                let rounded = (size * 1000.0).round() / 1000.0;
                words += &format!(" {} {rounded} {name}", if rounded == size { "=" } else { "≈" });
            }
        }
        words
    }

    fn hint(&self) -> Option<String> {
        match self.parsed {
            Ok(_) => self.dialect.surprise(self.text, self.resource),
            Err(_) => repair::for_invalid(self.dialect, self.text, self.resource).question(),
        }
    }

    /// What comes before the fault, the fault, and what comes after it.
    fn around(&self, error: &ParseError) -> [String; 3] {
        let range = error.range();
        [&self.text[..range.start], &self.text[range.clone()], &self.text[range.end..]]
            .map(printable)
    }

    fn help(&self, error: &ParseError) -> String {
        self.hint().unwrap_or_else(|| match error.kind() {
            ErrorKind::OutOfRange => "write a smaller number".to_owned(),
            _ => format!("write {}", self.dialect.facts().summary),
        })
    }

    fn underlined(&self, error: &ParseError) -> String {
        let [before, fault, after] = self.around(error);
        let (source, span) = (
            format!("\"{before}{fault}{after}\""),
            1 + before.len()..1 + before.len() + fault.len(),
        );
        let group = Level::ERROR
            .primary_title(error.to_string())
            .id(error.kind().name())
            .element(Snippet::source(source).annotation(AnnotationKind::Primary.span(span)))
            .element(Level::HELP.message(self.help(error)));
        Renderer::styled().term_width(WIDTH).render(&[group])
    }
}

pub(crate) fn to_html(explained: &[Explanation]) -> String {
    let invalid = explained.iter().filter(|it| it.parsed.is_err()).count();
    let mut cards = Vec::from_iter(explained.iter().map(Explanation::to_card));
    cards.sort_by_key(|card| card.findings.is_empty());
    html::filled(&Page {
        command: "explain",
        verdict: if invalid == 0 { Verdict::Passed } else { Verdict::Failed }.name(),
        summary: format!("{}: {invalid} invalid", counted(explained.len(), "value")),
        errors: Vec::new(),
        cards,
    })
}

fn amount(number: &Number, unit: &str) -> String {
    format!("{number} {unit}{}", if *number == 1.into() { "" } else { "s" })
}
