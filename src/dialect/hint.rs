//! What a person probably meant by a text that is invalid, or valid and surprising.

use super::Resource;
use crate::quantity::Numeral;

/// Valid spellings that a text may have been meant as, likeliest first.
#[derive(Debug, Default)]
pub(crate) struct Hint {
    pub spellings: Vec<String>,
    /// Whether the text can have only the one meaning, so that it may be rewritten unasked.
    pub is_certain: bool,
}

impl Hint {
    pub fn question(&self) -> Option<String> {
        let quoted: Vec<_> = self.spellings.iter().map(|text| format!("\"{text}\"")).collect();
        (!quoted.is_empty()).then(|| format!("did you mean {}?", quoted.join(" or ")))
    }
}

/// What was meant by a valid Kubernetes text whose suffix does not suit its resource:
/// `512m` of memory, or `100Mi` of CPU.
pub(crate) fn for_wrong_unit(text: &str, resource: Resource) -> Hint {
    let numeral = Numeral::scan(text);
    let number = &text[..text.len() - numeral.suffix.len()];
    let suffixes: &[&str] = match (resource, numeral.suffix) {
        _ if numeral.is_zero() => &[],
        // More digits than this are the API server's millibytes, not megabytes.
        (Resource::Memory, "m") if numeral.whole.len() <= 6 => &["Mi", "M"],
        (Resource::Cpu | Resource::CpuUsage, "M" | "Mi") => &["m"],
        (Resource::Cpu | Resource::CpuUsage, "G" | "Gi") => &[""],
        _ => &[],
    };
    let spellings = suffixes.iter().map(|suffix| format!("{number}{suffix}")).collect();
    Hint { spellings, is_certain: false }
}
