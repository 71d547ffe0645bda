//! The `[dialects.NAME]` tables of `millicore.toml`.

use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::toml_reader::{Item, NAME_RULE, Reader, is_name};
use crate::dialect::{Catalogue, Declaration, Grammar};
use crate::error::Result;

const KEYS: [&str; 4] = ["suffixes", "fractions", "ignore-case", "space"];
const EXAMPLE: &str = r#"write a line such as suffixes = { "" = "1", K = "1Ki", M = "1Mi" }"#;

pub(super) fn read(reader: &Reader, tables: &Item) -> Result<Catalogue> {
    let mut catalogue = Catalogue::default();
    for (name, item) in reader.table(tables)? {
        let complaint = format!("`{}` cannot name a dialect", name.get_ref());
        if !is_name(name.get_ref()) {
            return Err(reader.error(name.span(), &complaint, Some(NAME_RULE)));
        }
        if catalogue.find(name.get_ref()).is_some() {
            let help = "a built-in dialect has that name, so choose another";
            return Err(reader.error(name.span(), &complaint, Some(help)));
        }
        catalogue.declared.push(dialect(reader, name, item)?);
    }
    Ok(catalogue)
}

fn dialect(reader: &Reader, name: &Spanned<DeString>, item: &Item) -> Result<Grammar> {
    let path = format!("dialects.{}", name.get_ref());
    let Some(table) = item.get_ref().as_table() else {
        let help = format!("start it with the line [{path}]");
        return Err(reader.error(item.span(), &format!("`{path}` must be a table"), Some(&help)));
    };
    let mut declaration = Declaration::default();
    for (key, item) in table {
        let switch = match key.get_ref().as_ref() {
            "suffixes" => continue,
            "fractions" => &mut declaration.fractions,
            "ignore-case" => &mut declaration.ignore_case,
            "space" => &mut declaration.space,
            other => return Err(reader.unknown("key", other, key.span(), &KEYS)),
        };
        let DeValue::Boolean(value) = item.get_ref() else {
            let complaint = format!("`{path}.{}` must be true or false", key.get_ref());
            return Err(reader.error(item.span(), &complaint, None));
        };
        *switch = *value;
    }

    let Some(suffixes) = table.get("suffixes") else {
        return Err(reader.error(
            name.span(),
            &format!("`{path}` has no `suffixes`"),
            Some(EXAMPLE),
        ));
    };
    let complaint =
        format!("`{path}.suffixes` must be a table of at least one suffix and its worth");
    let unusable = || reader.error(suffixes.span(), &complaint, Some(EXAMPLE));
    let mut rows: Vec<_> = suffixes.get_ref().as_table().ok_or_else(unusable)?.iter().collect();
    rows.sort_by_key(|(suffix, _)| suffix.span().start);
    for (suffix, worth) in rows {
        let text = reader.scalar(worth).unwrap_or_default();
        declaration.add(suffix.get_ref(), &text).map_err(|help| {
            let complaint =
                format!("`{path}.suffixes` cannot have {:?} as it is", suffix.get_ref());
            reader.error(suffix.span().start..worth.span().end, &complaint, Some(&help))
        })?;
    }
    declaration.finish(name.get_ref()).ok_or_else(unusable)
}
