//! Checks a file of HCL, or of the JSON that stands for it: Terraform's, Nomad's, or a template of one.

use std::path::Path;

use super::checked::Checked;
use super::file_type::FileType;
use super::formats::{self, Scope};
use super::found::{Broken, Found};
use super::knowledge::Knowledge;
use super::{module_calls, modules, signs};
use crate::contract::Severity;
use crate::document::{Context, HclFile, Names, Unreadable, without_pack_markers};
use crate::files;

pub(super) fn check(text: &str, path: Option<&Path>, scope: Scope, known: Knowledge) -> Checked {
    let (mut checked, is_ours) = (Checked::default(), signs::hcl_may_matter(text));
    if !is_ours && scope.fields.is_empty() {
        return checked;
    }
    let path = files::absolute(path.unwrap_or(Path::new("")));
    let name = path.to_string_lossy();
    let has_markers = || ["[[ ", "[[-", "[[var"].iter().any(|it| text.contains(it));
    let is_template =
        FileType::is_template(&name) || (!FileType::is_terraform(&name) && has_markers());
    if is_template {
        checked.templates.push(0..text.len());
        // A template need not parse.
        check_template(text, &path, scope, known, &mut checked).ok();
    } else if let Err(cause) = check_file(text, &path, scope, known, &mut checked)
        && (is_ours || matches!(cause, Unreadable::Limit { .. }))
    {
        // Terraform's and Nomad's own parsers are the judges, and older ones took more.
        let broken = Some(Broken { text, cause, severity: Severity::Warning });
        checked.judge(Found { broken, ..Found::default() }, &known.options.rules);
        checked.unreadable.push(0..text.len());
    }
    // Only YAML and JSON are repaired.
    checked.problems.iter_mut().for_each(|it| it.problem.edit = None);
    checked.settle(text);
    checked
}

fn check_file(
    text: &str,
    path: &Path,
    scope: Scope,
    known: Knowledge,
    checked: &mut Checked,
) -> Result<(), Unreadable> {
    let (file, folder) = (modules::parse(text, path)?, path.with_file_name(""));
    let has_names = text.contains("var.") || text.contains("local.");
    let module = (has_names && FileType::is_terraform(&path.to_string_lossy()))
        .then(|| known.modules.at(&folder));
    let context = Context {
        own: &file.names,
        module: module.as_ref().map_or(&file.names, |it| it.names()),
        caller: None,
    };
    let document = file.document(text, &context)?;
    checked.is_known = formats::find_in_hcl(document.root(), scope, &mut |it| {
        checked.judge(it, &known.options.rules)
    });
    // Terraform merges such a file's blocks into those of the others.
    if path.file_name().is_some_and(|name| name.to_string_lossy().contains("override.t")) {
        checked.excuse_missing(|_| true);
    }
    for call in &file.calls {
        module_calls::check(call, &context, &folder, scope, known, checked);
    }
    Ok(())
}

fn check_template(
    text: &str,
    path: &Path,
    scope: Scope,
    known: Knowledge,
    checked: &mut Checked,
) -> Result<(), Unreadable> {
    let text = without_pack_markers(text);
    let file = HclFile::parse(&text)?;
    let of_pack =
        text.contains("(var.").then(|| variables_of_pack(path)).flatten().unwrap_or_default();
    let document =
        file.document(&text, &Context { own: &file.names, module: &of_pack, caller: None })?;
    let judge = &mut |it: Found| checked.judge(it.only_literals(), &known.options.rules);
    formats::find_in_hcl(document.root(), scope, judge);
    Ok(())
}

/// A pack of Nomad's has them beside the folder of its templates.
fn variables_of_pack(template: &Path) -> Option<Names> {
    let text = files::read_text(&template.parent()?.with_file_name("variables.hcl")).ok()?;
    Some(HclFile::parse(&text).ok()?.names)
}
