//! The built-in cases, read from `corpus/cases/`.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Case, Domain, Tag, Value};
use crate::dialect::Resource;

/// Raised by each release that adds cases, whose groups then name it in `since`. A snapshot
/// records it, and so tells a case that is newer from a row that was lost.
pub(crate) const EDITION: u32 = 3;

const COMMON: &str = include_str!("../../corpus/cases/common.json");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Group<'a> {
    #[expect(dead_code, reason = "it is for the file's readers")]
    about: String,
    /// The edition that added the group; the first if missing.
    since: Option<u32>,
    /// `cpu` or `memory`; both if missing.
    #[serde(rename = "for")]
    resource: Option<&'a str>,
    #[serde(default, borrow)]
    values: Vec<&'a RawValue>,
    /// Floats that JSON cannot spell.
    #[serde(default)]
    floats: Vec<String>,
    /// Each value is tried with each of these.
    suffixes: Option<Vec<&'a str>>,
    /// The same with the suffixes of a dialect that is a table.
    suffixes_of_dialect: Option<Which>,
    /// Each value is tried bare, and with the commonest suffix of the dialect and resource.
    #[serde(default)]
    usual_suffix_too: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Which {
    Usual,
    All,
}

/// The cases for a domain, without repeats, in the order of the files.
pub(crate) fn cases(domain: Domain) -> Vec<Case> {
    cases_of_edition(domain, EDITION)
}

/// The same, as an earlier release had them.
pub(crate) fn cases_of_edition(domain: Domain, edition: u32) -> Vec<Case> {
    read(&[domain.dialect.facts().cases, COMMON], domain, edition)
}

fn read(files: &[&str], domain: Domain, edition: u32) -> Vec<Case> {
    let groups = files
        .iter()
        .flat_map(|file| serde_json::from_str::<Vec<Group>>(file).expect("the corpus is valid"))
        .filter(|group| group.since.is_none_or(|since| since <= edition));
    let mut seen = HashSet::new();
    groups
        .flat_map(|group| group.expand(domain))
        .filter_map(|input| domain.admit(input))
        .filter(|input| seen.insert(input.clone()))
        .map(Case::from)
        .collect()
}

impl Group<'_> {
    fn expand(self, domain: Domain) -> Vec<Value> {
        let has = |name| match name {
            "cpu" => domain.resource.has_cpu(),
            _ => domain.resource.has_memory(),
        };
        if !self.resource.is_none_or(has) {
            return Vec::new();
        }
        let mut suffixes = match self.suffixes_of_dialect {
            Some(Which::Usual) => domain.dialect.suffixes(domain.resource).to_vec(),
            Some(Which::All) => domain.dialect.all_suffixes(domain.resource),
            None => self.suffixes.unwrap_or(vec![""]),
        };
        if self.usual_suffix_too {
            let resources = [Resource::Cpu, Resource::Memory].into_iter().filter(|r| has(r.name()));
            suffixes.extend(resources.filter_map(|r| domain.dialect.commonest_suffix(r)));
        }
        let mut inputs: Vec<_> = self.floats.iter().map(|f| Value::new(Tag::Float, f)).collect();
        for suffix in suffixes {
            for json in &self.values {
                let mut value = Value::from_json(json.get()).expect("the corpus is valid");
                if value.tag == Tag::String {
                    value.text = with_runs(&value.text) + suffix;
                }
                inputs.push(value);
            }
        }
        inputs
    }
}

/// Expands `9{400}` to four hundred nines.
fn with_runs(text: &str) -> String {
    let expanded = || {
        let (before, rest) = text.split_once('{')?;
        let (count, after) = rest.split_once('}')?;
        let (before, digit) = before.split_at(before.len() - 1);
        Some([before, &digit.repeat(count.parse().ok()?), after].concat())
    };
    expanded().unwrap_or_else(|| text.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::{Takes, generate};
    use crate::dialect::Catalogue;
    use crate::dialect::{Dialect, Grammar, Tier};
    use crate::quantity::Numeral;

    #[test]
    fn a_group_is_left_out_of_the_editions_before_it() {
        let file =
            r#"[{"about": "", "values": ["1"]}, {"about": "", "since": 2, "values": ["2"]}]"#;
        let domain =
            Domain { dialect: Grammar::default(), resource: Resource::Cpu, takes: Takes::String };
        assert_eq!(read(&[file], domain, 1), [Case::text("1")]);
        assert_eq!(read(&[file], domain, 2), [Case::text("1"), Case::text("2")]);
    }

    /// Users' snapshots hold these cases, and would be called incomplete if one were added here.
    /// A new case goes in a group of the next edition, with a new line in this test.
    #[test]
    fn released_editions_never_change() {
        // The dialects of each edition.
        let first = ["kubernetes", "ecs-task", "ecs-container", "compose", "jvm"];
        let second = ["human", "spark", "slurm", "go", "own"];
        let checksum = |edition, dialects: &[&str]| {
            let mut sum = 0_u64;
            for dialect in dialects.iter().map(|name| Catalogue::default().find(name).unwrap()) {
                for resource in [Resource::Cpu, Resource::CpuUsage, Resource::Memory, Resource::Any]
                {
                    let mut cases =
                        cases_of_edition(Domain { dialect, resource, takes: Takes::Any }, edition);
                    cases.sort();
                    for byte in cases.iter().flat_map(|case| case.input.literal().into_bytes()) {
                        sum = sum.wrapping_mul(131).wrapping_add(byte.into());
                    }
                }
            }
            sum
        };
        let released =
            [9_572_316_966_285_734_186, 11_137_310_720_253_500_080, 3_615_155_964_805_033_174];
        assert_eq!((1..=EDITION).map(|it| checksum(it, &first)).collect::<Vec<_>>(), released);
        let released = [12_789_299_547_428_507_812, 1_236_328_904_408_662_120];
        assert_eq!((2..=EDITION).map(|it| checksum(it, &second)).collect::<Vec<_>>(), released);
        let all = [first, second].concat();
        assert_eq!(checksum(u32::MAX, &all), checksum(EDITION, &all), "a future edition");
    }

    #[test]
    fn every_domain_has_cases_of_every_tier_and_suffix_and_none_that_a_shell_could_run() {
        for dialect in Dialect::ALL.iter().map(|dialect| dialect.grammar()) {
            for &resource in Resource::ALL
                .iter()
                .filter(|r| !dialect.facts().measures_only_memory || r.has_memory())
            {
                let domain = Domain { dialect, resource, takes: Takes::String };
                let cases = cases(domain);
                for &tier in Tier::ALL {
                    let count =
                        cases.iter().filter(|case| domain.read(&case.input).tier == tier).count();
                    assert!(count >= 5, "{dialect} {resource} has {count} {tier} cases");
                }
                for suffix in dialect.all_suffixes(resource) {
                    let has_it = |case: &Case| {
                        Numeral::scan(&case.input.text).suffix == suffix
                            && domain.read(&case.input).tier <= Tier::Legal
                    };
                    assert!(cases.iter().any(has_it), "{dialect} {resource} lacks {suffix:?}");
                }
                assert!(cases.iter().all(|case| generate::is_inert(&case.input.text)));
            }
        }
    }
}
