//! What a search of a text's bytes can tell, which is far quicker than parsing it.

use std::sync::LazyLock;

use memchr::memmem;
use regex::bytes::Regex;

use crate::pattern::pattern;

/// Whether it may hold a quantity, or be of a format that is checked.
pub(super) fn may_matter(text: &str) -> bool {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        let formats = "apiVersion|AWS::|ecs_|containerDefinitions|containerOverrides";
        let ecs = "portMappings|essential|logConfiguration|loadBalancers|desiredCount|sizeInGiB|launchType|networkMode|requiresCompatibilities";
        pattern(
            &[
                formats,
                ecs,
                r#"(cpus?|[mM]emory|limits|requests|services|FunctionName)\\?["']? *:|jobDefinition"#,
            ]
            .join("|"),
        )
    });
    SIGN.is_match(text.as_bytes()) || has_literal(text)
}

/// Whether it has a number with a unit of size, or one under a key that speaks of a resource.
pub(super) fn has_literal(text: &str) -> bool {
    static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
        let sized =
            r#"[\s"'=}(x][0-9.,]* ?[kmgtKMGT](i|[bB]|i[bB])\b|[\s"'=x][0-9][0-9.]*[mgMGT]\b"#;
        pattern(&[sized, r#"-Xm[sx][0-9]|MEMLIMIT|old.space.size=|(?i:cpu|mem)[\w-]*\\?["']?:? *\\?["'\[]?-?[0-9.]"#].join("|"))
    });
    LITERAL.is_match(text.as_bytes())
}

/// Whether it speaks of Kubernetes or its tools.
pub(super) fn mentions_kubernetes(text: &str) -> bool {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern("[kK]ube|[kK]8[sS]|[hH]elm|[kK]ustomiz"));
    NAME.is_match(text.as_bytes())
}

/// A CustomResourceDefinition describes quantities and holds none. These are most of the bytes of
/// many repositories.
pub(super) fn is_definition(document: &str) -> bool {
    static KIND: LazyLock<memmem::Finder> =
        LazyLock::new(|| memmem::Finder::new("kind: CustomResourceDefinition"));
    let starts_line =
        |at: usize| matches!(document.as_bytes()[..at].last(), None | Some(b'\n' | b'\r'));
    KIND.find_iter(document.as_bytes()).any(starts_line)
}

/// Whether a text is plainly meant for one of the platforms, even if it does not parse.
pub(super) fn is_manifest(text: &str) -> bool {
    static KUBERNETES_OR_ECS: LazyLock<Regex> = LazyLock::new(|| {
        let kubernetes = r#"(?mR)^(- |\{)?apiVersion:|"apiVersion"\s*:\s*"([\w.-]+/)?v[0-9]"#;
        let ecs = r#"^containerDefinitions:|"containerDefinitions"\s*:|^[ -]*[\w.]*ecs_(taskdefinition|service):"#;
        pattern(&[kubernetes, ecs].join("|"))
    });
    static SERVICES: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?mRs)^services:.*^\s+(image|build):"));
    KUBERNETES_OR_ECS.is_match(text.as_bytes())
        || SERVICES.is_match(text.as_bytes())
        || is_cloudformation(text)
}

pub(super) fn is_cloudformation(text: &str) -> bool {
    static RESOURCES: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?mRs)(^Resources|"Resources")\s*:.*Type"?\s*:\s*["']?AWS::"#));
    RESOURCES.is_match(text.as_bytes())
}

/// Whether it has what would be checked, if only it parsed.
pub(super) fn has_resources(text: &str) -> bool {
    static BLOCK: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(limits|requests):\s*\{?\s*(cpu|memory):"));
    BLOCK.is_match(text.as_bytes())
}
