//! The `[lint]` table of `millicore.toml`.

use std::collections::HashSet;
use std::path::Path;
use std::slice;

use super::toml_reader::{Item, Reader, list};
use crate::contract::Severity;
use crate::dialect::{Catalogue, Dialect, Resource};
use crate::error::Result;
use crate::exclusion::excluded;
use crate::files;
use crate::lint::{Declared, Files, Kinds, Level, Options, Reads, Rule, Selector, Spec};

/// A later one overrules an earlier one.
const LEVELS: [(&str, Level); 4] = [
    ("disable", Level::Off),
    ("enable", Level::On),
    ("warn", Level::Always(Severity::Warning)),
    ("deny", Level::Always(Severity::Error)),
];

/// Its globs start at `root`.
pub(super) fn read(
    reader: &Reader,
    item: &Item,
    root: &Path,
    dialects: &Catalogue,
) -> Result<Options> {
    let table = reader.table(item)?;
    let known: Vec<_> = LEVELS.iter().map(|(key, _)| *key).chain(["exclude", "fields"]).collect();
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
    let root = files::absolute(root);
    options.excluded.extend(excluded(&globs(reader, items("exclude"))?, &root));
    for item in items("fields") {
        options.fields.push(field(reader, item, &root, dialects)?);
    }
    Ok(options)
}

pub(super) fn globs(reader: &Reader, items: &[Item]) -> Result<Vec<String>> {
    let glob = |item: &Item| {
        let glob = reader.scalar(item)?;
        match excluded(slice::from_ref(&glob), Path::new("")) {
            Ok(_) => Ok(glob),
            Err(error) => Err(reader.error(item.span(), &error.to_string(), None)),
        }
    };
    items.iter().map(glob).collect()
}

/// One `[[lint.fields]]`.
fn field(reader: &Reader, item: &Item, root: &Path, dialects: &Catalogue) -> Result<Declared> {
    let table = reader.table(item)?;
    if let Some(key) = ["path", "reads"].into_iter().find(|key| !table.contains_key(*key)) {
        let help =
            "a field has at least lines such as path = \"worker.arena\" and reads = \"memory\"";
        return Err(reader.error(item.span(), &format!("this field has no `{key}`"), Some(help)));
    }
    let mut field = Declared { spec: Spec::default(), kind: None, files: None };
    for (key, item) in table {
        let unknown =
            |what, word: &str, known: &[&str]| reader.unknown(what, word, item.span(), known);
        match key.get_ref().as_ref() {
            "path" => {
                let help = "write keys with dots between them, such as workers[].sizes.*";
                let refused = |why| {
                    reader.error(item.span(), &format!("this is not a path: {why}"), Some(help))
                };
                field.spec.path = Selector::try_from(reader.scalar(item)?).map_err(refused)?;
            }
            "reads" => {
                let name = reader.scalar(item)?;
                field.spec.reads = match Resource::from_name(&name) {
                    Some(Resource::Cpu) => Reads::Cpu,
                    Some(Resource::Memory) => Reads::Memory,
                    Some(_) => Reads::Any,
                    None => return Err(unknown("value of `reads`:", &name, Resource::NAMES)),
                };
            }
            "dialect" => {
                let name = reader.scalar(item)?;
                let dialect = dialects
                    .find(&name)
                    .ok_or_else(|| unknown("dialect", &name, &dialects.names()))?;
                field.spec.dialect =
                    Some(dialect).filter(|it| *it != Dialect::Kubernetes.grammar());
            }
            "kind" => field.kind = Some(Kinds::new(&reader.scalar(item)?)),
            "files" => field.files = Files::new(globs(reader, list(item))?, root.to_owned()).ok(),
            other => {
                let known = ["path", "reads", "dialect", "kind", "files"];
                return Err(reader.unknown("key", other, key.span(), &known));
            }
        }
    }
    Ok(field)
}
