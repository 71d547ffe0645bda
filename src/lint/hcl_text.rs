//! Checks a file of HCL: Terraform's, Nomad's, or a template of one.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::checked::Checked;
use super::file_type::FileType;
use super::formats::{self, Scope};
use super::found::{Broken, Found};
use super::rules::Rules;
use crate::contract::Severity;
use crate::document::{Unreadable, read_hcl, without_pack_markers};
use crate::files;
use crate::pattern::pattern;

const LARGEST_NEIGHBOUR_BYTES: u64 = 4 << 20;

pub(super) fn check(text: &str, path: Option<&Path>, scope: Scope, rules: &Rules) -> Checked {
    static OURS: LazyLock<Regex> = LazyLock::new(|| {
        let resource = r#"resource\s+"?(aws_(ecs_|batch_job|lambda_function)|kubernetes_|kubectl_|helm_release)"#;
        pattern(&format!(r#"(?mR)^\s*({resource}|job\s+["\[])"#))
    });
    let mut checked = Checked::default();
    let is_ours = OURS.is_match(text.as_bytes());
    if !is_ours && scope.fields.is_empty() {
        return checked;
    }
    let is_terraform = path.is_some_and(|path| path.extension().is_some_and(|it| it == "tf"));
    let neighbours = path.filter(|_| is_terraform).map(files_with_names).unwrap_or_default();
    let has_template_name = path.is_some_and(|it| FileType::is_template(&it.to_string_lossy()));
    let is_template =
        has_template_name || (!is_terraform && (text.contains("[[ ") || text.contains("[[-")));
    let without_markers = is_template.then(|| without_pack_markers(text));
    checked.templates.extend(is_template.then_some(0..text.len()));
    match read_hcl(without_markers.as_deref().unwrap_or(text), &neighbours) {
        Ok(document) => {
            let judge = &mut |it: Found| {
                checked.judge(if is_template { it.only_literals() } else { it }, rules)
            };
            checked.is_known = formats::find_in_hcl(document.root(), scope, judge) && !is_template;
        }
        Err(Unreadable::Syntax { .. } | Unreadable::Template) if is_template || !is_ours => {}
        Err(cause) => {
            // Terraform's and Nomad's own parsers are the judges, and older ones took more.
            let broken = Some(Broken { text, cause, severity: Severity::Warning });
            checked.judge(Found { broken, ..Found::default() }, rules);
            checked.unreadable.push(0..text.len());
        }
    }
    // Only YAML and JSON are repaired.
    checked.problems.iter_mut().for_each(|it| it.problem.edit = None);
    checked.settle(text);
    checked
}

/// The other files of a Terraform module that may define variables or locals.
fn files_with_names(file: &Path) -> Vec<String> {
    let file = files::absolute(file);
    let entries = fs::read_dir(file.with_file_name("")).into_iter().flatten().flatten();
    let is_small = |path: &Path| {
        fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() <= LARGEST_NEIGHBOUR_BYTES)
    };
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| {
        *path != file && path.extension().is_some_and(|it| it == "tf") && is_small(path)
    });
    paths.sort();
    let texts = paths.iter().filter_map(|path| files::read_text(path).ok());
    texts.filter(|text| text.contains("variable") || text.contains("locals")).collect()
}
