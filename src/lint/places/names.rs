//! The names of Kubernetes' resources.

use crate::dialect::Resource;

/// The resource that a key such as `cpu`, `limits.memory` or `hugepages-2Mi` measures.
pub(in crate::lint) fn resource_of(name: &str) -> Resource {
    let qualified = name.rsplit_once("requests.").or(name.rsplit_once("limits."));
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
