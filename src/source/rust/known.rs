//! What lifting knows about some widely used crates.

/// Each stand-in, with the packages whose place it takes.
const STAND_INS: [(&str, &[&str]); 9] = [
    ("reports", &["anyhow", "eyre", "color-eyre", "stable-eyre", "simple-eyre", "miette"]),
    ("snafu", &["snafu"]),
    ("tonic", &["tonic"]),
    ("once_cell", &["once_cell"]),
    ("lazy_static", &["lazy_static"]),
    ("k8s_openapi", &["k8s-openapi"]),
    ("regex", &["regex"]),
    ("regex_lite", &["regex-lite"]),
    ("fancy_regex", &["fancy-regex"]),
];
/// The traits of those packages whose methods code calls without naming them.
const TRAITS: [&str; 11] = [
    "Context",
    "ContextCompat",
    "ErrorCompat",
    "FromString",
    "Help",
    "IntoDiagnostic",
    "IntoError",
    "OptionExt",
    "ResultExt",
    "Section",
    "WrapErr",
];
/// Crates whose stand-in has only this type. Each of their types counts as a package of its own, such
/// as `k8s_openapi::Pod`.
const ONLY_TYPES: [(&str, &str); 2] = [("k8s_openapi", "Quantity"), ("tonic", "Status")];

/// `used` is a package as `package_of` gives it, and `package` its name in the registry.
pub(super) fn stand_in(package: &str, used: &str) -> Option<&'static str> {
    let is_covered = used.split_once("::").is_none_or(|it| ONLY_TYPES.contains(&it));
    let found = STAND_INS.iter().find(|(_, packages)| packages.contains(&package));
    found.filter(|_| is_covered).map(|(name, _)| *name)
}

/// What a path into another project's crate needs.
pub(super) fn package_of(path: &[&str]) -> String {
    match path.iter().find(|name| name.starts_with(char::is_uppercase)) {
        Some(item) if ONLY_TYPES.iter().any(|it| it.0 == path[0]) => format!("{}::{item}", path[0]),
        _ => path[0].to_owned(),
    }
}

/// Whether an import may matter even where its name is not used.
pub(super) fn may_be_trait(path: &[&str]) -> bool {
    let (Some(first), Some(last)) = (path.first(), path.last()) else { return false };
    match stand_in_by_name(first) {
        Some(name) if ONLY_TYPES.iter().all(|it| it.0 != name) => TRAITS.contains(last),
        _ => last.starts_with(char::is_uppercase),
    }
}

/// Whether it names a derive whose work lifting does itself. Its name is often a type's too.
pub(super) fn is_written_out(path: &[&str]) -> bool {
    matches!(path, ["thiserror" | "displaydoc", ..] | ["snafu", "Snafu"])
}

/// The names that `#[macro_use]` or a glob brings in from a crate, and by which it is needed.
pub(super) fn unlisted_names(krate: &str) -> &'static [&'static str] {
    match stand_in_by_name(krate) {
        Some("reports") => &["anyhow", "bail", "ensure", "eyre", "format_err", "miette"],
        Some("snafu") => &["ensure", "ensure_whatever", "whatever"],
        Some("lazy_static") => &["lazy_static"],
        Some("regex" | "regex_lite" | "fancy_regex") => &["Regex"],
        _ => &[],
    }
}

fn stand_in_by_name(krate: &str) -> Option<&'static str> {
    let is_named = |package: &&str| package.replace('-', "_") == krate;
    STAND_INS.iter().find(|(_, packages)| packages.iter().any(is_named)).map(|(name, _)| *name)
}
