//! What a search of a text's bytes can tell, which is far quicker than parsing it.

use std::sync::LazyLock;

use memchr::memmem;
use regex::bytes::Regex;

use super::places::FACTS;
use crate::pattern::pattern;

// Each pattern starts with a choice of words, which lets the search skip to where one of them is.

/// Whether it may hold a quantity, or be of a format that is checked.
pub(super) fn may_matter(text: &str) -> bool {
    static FORMAT: LazyLock<Regex> = LazyLock::new(|| {
        let lists = "containerDefinitions|containerOverrides|portMappings|loadBalancers|volumeConfigurations|requiresCompatibilities|logConfiguration|services|TaskGroups";
        let values = "apiVersion|essential|desiredCount|launchType|networkMode|jobDefinition|jobDefinitionName|FunctionName";
        // A schema has these keys too, each with a map that starts with its type.
        let of_list = r#"["']? *:\s*([^\s{]|\{\s*[\w"'][^:]*:\s*\{)"#;
        pattern(&format!(
            r#"({lists}){of_list}|({values})["']? *: *[^\s{{]|AWS::|ecs_(task|service)"#
        ))
    });
    FORMAT.is_match(text.as_bytes()) || has_literal(text)
}

/// Whether a file of HCL or of Terraform's JSON has a resource, a job or a local module to check.
pub(super) fn hcl_may_matter(text: &str) -> bool {
    static OURS: LazyLock<Regex> = LazyLock::new(|| {
        let kinds = "(aws_(ecs_|batch_job|lambda_function)|kubernetes_|kubectl_|helm_release)";
        let blocks = format!(r#"(?mR:^\s*(resource\s+"?{kinds}|job\s+(["\[]|[\w-]+\s*\{{)))"#);
        pattern(&format!(r#"{blocks}|"{kinds}\w*"\s*:|source"?\s*[=:]\s*"\.\.?/"#))
    });
    OURS.is_match(text.as_bytes())
}

/// Whether it has something that looks like a quantity.
pub(super) fn has_literal(text: &str) -> bool {
    static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
        let resources = "cpu|Cpu|CPU|emory|EMORY|mem_|MEM_|torage|/gpu|hugepages-";
        let any_value =
            r#"[\w-]*\\?["']?( *:( *[^\s{#]|\s*(- |[0-9]))| "[0-9]|: \{\{.*\}[a-zA-Z])"#;
        let sizes = "size|Size|SIZE|apacity|APACITY|Quota|divisor|default|value|torage|TORAGE";
        let with_unit = r#"[\w-]*\\?["']?[ :(=]+\\?["']?((\$\{\w+:[=-]["']?)?[0-9][0-9.,]* ?|[${].*\})[kmgtKMGT][a-zA-Z]{0,2}\b"#;
        let heaps = "-Xm[sxn]|-Xss|-XX:[A-Za-z0-9]*(Size|RAM)=|MEMLIMIT|space.size=";
        pattern(&format!("({resources}){any_value}|({sizes}){with_unit}|{heaps}"))
    });
    LITERAL.is_match(text.as_bytes())
}

/// Whether a template writes out a key of a `resources` block, whatever its value.
pub(super) fn has_resource_key(text: &str) -> bool {
    static KEY: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(resources|limits|requests):\s*\n(\s*\{[{%#].*\n)*\s*[\w./-]+:")
    });
    KEY.is_match(text.as_bytes())
}

/// Whether it has a quantity or a place for one, as a Service has not.
pub(super) fn has_place(text: &str) -> bool {
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        let kinds = Vec::from_iter(FACTS.kubernetes.kinds.keys().map(String::as_str)).join("|");
        let types = Vec::from_iter(FACTS.cloudformation.types.keys().map(String::as_str)).join("|");
        let keys = r#"[cC]ontainer(s|Definitions)?"?:|(limits|requests)"?:|(?m:^services:)|ecs_(task|service)"#;
        pattern(&format!(r#"(?m:^[ \t{{-]{{0,4}}"?kind"?: *["']?({kinds})\b)|{types}|{keys}"#))
    });
    PLACE.is_match(text.as_bytes()) || has_literal(text)
}

/// Whether it may have an object of a kind that a CustomResourceDefinition defines.
pub(super) fn has_custom_object(text: &str) -> bool {
    static KEY: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("apiVersion"));
    KEY.find_iter(text.as_bytes()).any(|at| {
        let value = text[at + "apiVersion".len()..].trim_start_matches([' ', ':', '"', '\'']);
        let group = value
            .split(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c))
            .next()
            .unwrap_or_default();
        group.contains('.')
            && !matches!(group, "apiextensions.k8s.io" | "rbac.authorization.k8s.io")
    })
}

/// Whether a line or a value starts with one of Helm's actions.
pub(super) fn has_bare_action(text: &str) -> bool {
    static OPENING: LazyLock<memmem::Finder> = LazyLock::new(|| memmem::Finder::new("{{"));
    OPENING
        .find_iter(text.as_bytes())
        .any(|at| at == 0 || text[..at].ends_with('\n') || text[..at].ends_with(": "))
}

/// Whether it speaks of Kubernetes or its tools, or has the keys that charts have.
pub(super) fn mentions_kubernetes(text: &str) -> bool {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let keys =
            "persistence:|storageClass|emptyDir|nodeSelector|ullPolicy|replicaCount|emoryRequest";
        pattern(&["[kK]ube|[kK]8[sS]|[hH]elm|[kK]ustomiz", keys].join("|"))
    });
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
