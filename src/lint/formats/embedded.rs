//! YAML and JSON inside a string: values for Argo CD or Flux, a patch, or a file in a ConfigMap.

use std::rc::Rc;

use super::scope::{Audience, Scope};
use crate::document::{Node, Origin, masked, outline, pieces, read};
use crate::lint::field::{Doubt, Field};
use crate::lint::found::{Found, Judge};
use crate::lint::signs;
use crate::words::Words;

const MOST_DEPTH: usize = 3;
/// What is under these keys goes to Kubernetes as it is.
const APPLIED: &str = "patch patches values manifest";
/// What is under these is prose or code, in which YAML is only quoted.
const NOT_DATA: &str = "description doc docs readme md txt notes help script source run command args sh py js lua rego expression";

/// Takes a document's root, and tells whether it is of any format.
pub(super) type Find = fn(&Field, Scope, Judge) -> bool;

pub(super) fn may_hold_document(node: Node) -> bool {
    node.text().is_some_and(|text| {
        text.len() > 8
            && (text.contains('\n') || text.starts_with(['{', '[']))
            && text.contains(':')
            && signs::has_literal(text)
    })
}

pub(super) fn find(string: &Field, scope: Scope, find_in: Find, judge: Judge) {
    let words = Words::of(string.keys().next().unwrap_or_default());
    let is_data = !words.ends_with_word(NOT_DATA) && !words.has_pair("last", "applied");
    let Some(text) = string.node.text().filter(|_| scope.depth < MOST_DEPTH && is_data) else {
        return;
    };
    let is_applied = words.has(APPLIED);
    // A file in a ConfigMap may be called `values.yaml`, and be meant for anything.
    let is_file = string.keys().nth(1).is_some_and(|key| matches!(key, "data" | "stringData"));
    let holder =
        if is_applied && !is_file { string.clone() } else { string.doubted(Doubt::InString) };
    let audience =
        if is_applied { Audience::Kubernetes } else { scope.audience.min(Audience::Nearby) };
    let scope =
        Scope { audience, is_patch: words.has("patch patches"), depth: scope.depth + 1, ..scope };
    let origin = Rc::new(Origin::of(string.node));
    let judge = &mut |mut found: Found| {
        found.origins.push(origin.clone());
        judge(found);
    };
    let mut masked_text = None;
    for piece in pieces(text).into_iter().filter(|it| !signs::is_definition(&text[it.clone()])) {
        if let Some(Ok(document)) = read(text, piece.clone()).next() {
            find_in(&holder.with_node(document.root()), scope, judge);
        } else {
            for document in outline(text, masked_text.get_or_insert_with(|| masked(text)), piece) {
                find_in(&holder.with_node(document.root()), scope, &mut |it| {
                    judge(it.only_literals())
                });
            }
        }
    }
}
