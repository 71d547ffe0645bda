//! The names of Kubernetes' resources.

use crate::dialect::Resource;

/// The resource that a key such as `cpu`, `limits.memory` or `hugepages-2Mi` measures.
pub(in crate::lint) fn resource_of(name: &str) -> Resource {
    let mut prefixes = ["requests.", "limits."].into_iter().filter(|_| name.contains('.'));
    let qualified = prefixes.find_map(|prefix| name.rsplit_once(prefix));
    match qualified.map_or(name, |(_, rest)| rest) {
        "cpu" => Resource::Cpu,
        "memory" | "storage" | "ephemeral-storage" => Resource::Memory,
        other if is_huge_page(other) => Resource::Memory,
        _ => Resource::Any,
    }
}

pub(in crate::lint) fn is_huge_page(name: &str) -> bool {
    name.starts_with("hugepages-")
}

/// Whether it is a vendor's, as a GPU is.
pub(in crate::lint) fn is_extended(name: &str) -> bool {
    name.contains('/') && !name.contains("kubernetes.io/") && !name.starts_with("requests.")
}

/// Whether a name is a word, or a domain, a slash and a word, as Kubernetes spells those.
pub(in crate::lint) fn is_well_formed(name: &str) -> bool {
    let is_word = |word: &str, inner: &str| {
        let is_letter = |c: char| c.is_ascii_alphanumeric();
        word.starts_with(is_letter)
            && word.ends_with(is_letter)
            && word.chars().all(|c| is_letter(c) || inner.contains(c))
    };
    let is_domain = |domain: &str| {
        domain.len() <= 253
            && domain == domain.to_lowercase()
            && domain.split('.').all(|label| is_word(label, "-"))
    };
    let (domain, word) =
        name.split_once('/').map_or((None, name), |(domain, word)| (Some(domain), word));
    word.len() <= 63 && is_word(word, "-_.") && domain.is_none_or(is_domain)
}
