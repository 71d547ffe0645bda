//! The valid spellings that an invalid text was probably meant as.

use super::hint::Hint;
use super::{Base, Dialect, Grammar, Resource};
use crate::quantity::{Quantity, Rounding, Unit, is_blank};

/// Longer texts are not typing mistakes.
const LONGEST_MISTAKE: usize = 64;

/// The repair of a text that `dialect` refuses.
pub(crate) fn for_invalid(dialect: Grammar, text: &str, resource: Resource) -> Hint {
    let text = text.trim_matches(is_blank);
    if text.len() > LONGEST_MISTAKE {
        return Hint::default();
    }
    let length = text.find(|c: char| !c.is_ascii_digit() && !".,_'".contains(c));
    let (number, word) = text.split_at(length.unwrap_or(text.len()));
    let word = word.trim_start();
    let numbers = numbers_meant(number);
    let mut spellings = Vec::new();
    for number in &numbers {
        let as_written = format!("{number}{word}");
        if dialect.parse(&as_written, resource).is_ok() {
            spellings.push(as_written);
            continue;
        }
        for (unit, resource) in units_meant(dialect, word, resource) {
            spellings.extend(respell(dialect, &format!("{number}{}", unit.suffix()), resource));
        }
    }
    spellings.dedup();
    // `512 m` may be millibytes or megabytes, `Gib` may be bits, and `1G` is 10^9 to some.
    let is_plain_word = match word.as_bytes() {
        [b'm'] => !resource.has_memory(),
        [b'A'..=b'Z', b'i', b'b'] => false,
        _ => {
            dialect == Dialect::Kubernetes.grammar() || word.is_empty() || word.contains(['i', 'I'])
        }
    };
    let is_certain = spellings.len() == 1 && is_plain_word && numbers == [number];
    Hint { spellings, is_certain }
}

/// A comma before three digits groups thousands to some and starts a fraction to others.
fn numbers_meant(number: &str) -> Vec<String> {
    let ungrouped = number.replace([',', '_', '\''], "");
    match number.split_once(',') {
        Some((whole, rest)) if !number.contains('.') && !rest.contains(',') => {
            let fraction = format!("{whole}.{rest}");
            if rest.len() == 3 && whole != "0" { vec![ungrouped, fraction] } else { vec![fraction] }
        }
        _ => vec![ungrouped],
    }
}

fn units_meant(dialect: Grammar, word: &str, resource: Resource) -> Vec<(Unit, Resource)> {
    let lower = word.to_lowercase();
    let cpu = match lower.as_str() {
        "core" | "cores" | "cpu" | "cpus" | "vcpu" | "vcpus" => Some(Unit::One),
        "mcpu" | "millicore" | "millicores" | "millicpu" => Some(Unit::Milli),
        "µ" | "μ" | "u" => Some(Unit::Micro),
        "n" => Some(Unit::Nano),
        "m" if !resource.has_memory() => Some(Unit::Milli),
        "" if !resource.has_memory() => Some(Unit::One),
        _ => None,
    };
    if let Some(unit) = cpu {
        return if resource.has_cpu() { vec![(unit, Resource::Cpu)] } else { Vec::new() };
    }
    let sizes = [
        ('k', Unit::Kibi, Unit::Kilo),
        ('m', Unit::Mebi, Unit::Mega),
        ('g', Unit::Gibi, Unit::Giga),
        ('t', Unit::Tebi, Unit::Tera),
        ('p', Unit::Pebi, Unit::Peta),
        ('e', Unit::Exbi, Unit::Exa),
    ];
    let size = sizes.iter().find_map(|size| Some((size, lower.strip_prefix(size.0)?)));
    let units = match (lower.as_str(), size) {
        _ if !resource.has_memory() => Vec::new(),
        ("e", _) => Vec::new(),
        ("b" | "byte" | "bytes", _) => vec![Unit::One],
        (_, Some((size, "i" | "ib"))) => vec![size.1],
        (_, Some((size, "" | "b"))) if has_unit(dialect, size.2) => vec![size.1, size.2],
        (_, Some((size, "" | "b"))) => vec![size.1],
        _ => Vec::new(),
    };
    units.into_iter().map(|unit| (unit, Resource::Memory)).collect()
}

fn has_unit(dialect: Grammar, unit: Unit) -> bool {
    let mut suffixes = dialect.all_suffixes(Resource::Memory).into_iter();
    suffixes.any(|suffix| dialect.worth(suffix, Resource::Memory) == Some(unit.nanos()))
}

/// A Kubernetes text in another dialect.
fn respell(dialect: Grammar, text: &str, resource: Resource) -> Option<String> {
    let value: Quantity = text.parse().ok()?;
    let value = match (dialect.facts().base, resource) {
        _ if dialect == Dialect::Kubernetes.grammar() => return Some(text.to_owned()),
        // Kubernetes has capped it, so this is not the size that was written.
        _ if value == i64::MAX.into() => return None,
        (Base::CpuUnitsAndMebibytes, Resource::Memory) => {
            value.to_i64(Unit::Mebi, Rounding::Exact).ok()?.into()
        }
        (Base::CpuUnitsAndMebibytes, _) => value.checked_mul(1024)?,
        (Base::CoresAndBytes, _) => value,
    };
    dialect.print(value, resource)
}
