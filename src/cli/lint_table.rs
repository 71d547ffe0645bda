//! The `[lint]` table of `millicore.toml`.

use std::collections::HashSet;
use std::path::Path;
use std::slice;

use super::toml_reader::{Item, Reader, list};
use crate::contract::Severity;
use crate::error::Result;
use crate::exclusion::excluded;
use crate::files;
use crate::lint::{Level, Options, Rule};

/// A later one overrules an earlier one.
const LEVELS: [(&str, Level); 4] = [
    ("disable", Level::Off),
    ("enable", Level::On),
    ("warn", Level::Always(Severity::Warning)),
    ("deny", Level::Always(Severity::Error)),
];

/// Its globs start at `root`.
pub(super) fn read(reader: &Reader, item: &Item, root: &Path) -> Result<Options> {
    let table = reader.table(item)?;
    let known: Vec<_> = LEVELS.iter().map(|(key, _)| *key).chain(["exclude"]).collect();
    if let Some(key) = table.keys().find(|key| !known.contains(&key.get_ref().as_ref())) {
        return Err(reader.unknown("key", key.get_ref(), key.span(), &known));
    }
    let items = |key: &str| table.get(key).map(list).unwrap_or_default();
    let (mut options, mut settled) = (Options::default(), HashSet::new());
    for (key, level) in LEVELS {
        for item in items(key) {
            let name = reader.scalar(item)?;
            let rule = Rule::named(&name)
                .ok_or_else(|| reader.unknown("rule", &name, item.span(), &Rule::names()))?;
            if matches!(level, Level::Always(_))
                && settled.iter().any(|(other, its)| *its == name && *other != key)
            {
                let message =
                    format!("`{name}` is under `{key}` and under another key that contradicts it");
                return Err(reader.error(item.span(), &message, Some("keep it under one of them")));
            }
            settled.extend((level != Level::On).then_some((key, name)));
            options.rules.set(rule, level);
        }
    }
    let (mut globs, root) = (Vec::new(), files::absolute(root));
    for item in items("exclude") {
        let glob = reader.scalar(item)?;
        let refused = |error: ignore::Error| reader.error(item.span(), &error.to_string(), None);
        excluded(slice::from_ref(&glob), &root).map_err(refused)?;
        globs.push(glob);
    }
    options.excluded.extend(excluded(&globs, &root));
    Ok(options)
}
