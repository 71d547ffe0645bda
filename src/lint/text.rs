//! Checks one file's text, a document at a time.

use std::cell::OnceCell;
use std::ops::Range;
use std::slice;

use super::checked::Checked;
use super::field::{Field, Platform};
use super::file_type::FileType;
use super::formats::{self, Audience, Project, Scope};
use super::found::{Broken, Found};
use super::hcl_text;
use super::knowledge::Knowledge;
use super::kustomization::Role;
use super::places::Declared;
use super::rules::Rules;
use super::signs;
use super::surroundings::Surroundings;
use crate::contract::Severity;
use crate::document::{
    Document, Schema, Unreadable, dictionaries, has_marker, masked, outline, pieces, read,
    without_placeholders,
};
use crate::lines::line_at;

pub(super) fn check(text: &str, around: &Surroundings, known: Knowledge) -> Checked {
    let is_here =
        |it: &&Declared| it.spec.path.may_select_in(text) && it.is_for_file(around.path.as_deref());
    let fields: Vec<_> = known.options.fields.iter().filter(is_here).collect();
    if matches!(around.file_type(), FileType::Hcl | FileType::TerraformJson) {
        let scope = first_scope(&fields, around, known);
        return hcl_text::check(text, around.path.as_deref(), scope, known);
    }
    if !signs::may_matter(text) && !around.is_always_read() && fields.is_empty() {
        let mut checked = Checked::default();
        if has_marker(text) && around.is_in_chart() {
            checked.templates.push(0..text.len());
        } else {
            checked.is_known = around.is_values();
        }
        return checked;
    }
    let masks = Masks::default();
    let mut check = Check::new(text, around, &fields, known, &masks);
    for piece in pieces(text) {
        // Compose's documents are judged at the end.
        if check.compose_documents.is_empty() {
            check.checked.end_document();
        }
        if signs::is_definition(&text[piece.clone()]) {
            check.checked.is_known = true;
            continue;
        }
        // These markers leave no YAML to parse.
        if signs::has_bare_action(&text[piece.clone()]) && check.is_in_chart() {
            check.template(piece);
            continue;
        }
        for document in read(text, piece.clone()) {
            match document {
                Ok(document) => check.document(document),
                Err(cause) => check.unread(piece.clone(), cause),
            }
        }
    }
    check.finish()
}

/// For a file that cannot even be read as text.
pub(super) fn refuse(
    text: &str,
    cause: Unreadable,
    around: &Surroundings,
    known: Knowledge,
) -> Checked {
    let masks = Masks::default();
    let mut check = Check::new(text, around, &[], known, &masks);
    check.broken(0..text.len(), cause);
    check.finish()
}

fn first_scope<'a>(
    fields: &'a [&'a Declared],
    around: &Surroundings,
    known: Knowledge<'a>,
) -> Scope<'a> {
    let is_patch = around.kustomized == Some(Role::Patch);
    Scope {
        fields,
        definitions: known.definitions,
        audience: Audience::Unknown,
        is_patch,
        depth: 0,
    }
}

/// A text as it is with some of it hidden, if that comes to be needed.
#[derive(Default)]
struct Masks {
    of_template: OnceCell<String>,
    of_placeholders: OnceCell<String>,
}

struct Check<'a> {
    text: &'a str,
    masks: &'a Masks,
    around: &'a Surroundings,
    /// For an object, which says by itself whom it is for.
    scope: Scope<'a>,
    audience: OnceCell<Audience>,
    rules: &'a Rules,
    checked: Checked,
    /// These are merged with each other, so they wait for the end of the file.
    compose_documents: Vec<Document<'a>>,
    severity_if_broken: OnceCell<Option<Severity>>,
    is_in_chart: OnceCell<bool>,
    has_place: OnceCell<bool>,
    /// The documents in which a placeholder stands for whole lines.
    incomplete: Vec<Range<usize>>,
}

impl<'a> Check<'a> {
    fn new(
        text: &'a str,
        around: &'a Surroundings,
        fields: &'a [&'a Declared],
        known: Knowledge<'a>,
        masks: &'a Masks,
    ) -> Self {
        Self {
            text,
            masks,
            around,
            scope: first_scope(fields, around, known),
            audience: OnceCell::new(),
            rules: &known.options.rules,
            checked: Checked::default(),
            compose_documents: Vec::new(),
            severity_if_broken: OnceCell::new(),
            is_in_chart: OnceCell::new(),
            has_place: OnceCell::new(),
            incomplete: Vec::new(),
        }
    }

    fn is_in_chart(&self) -> bool {
        *self.is_in_chart.get_or_init(|| self.around.is_in_chart())
    }

    fn has_place(&self) -> bool {
        *self.has_place.get_or_init(|| {
            let is_ours = self.around.has_compose_name() || self.around.is_values();
            is_ours || !self.scope.fields.is_empty() || signs::has_place(self.text)
        })
    }

    fn masked_text(&self) -> &'a str {
        self.masks.of_template.get_or_init(|| masked(self.text))
    }

    fn scope_of(&self, document: &Document) -> Scope<'a> {
        if formats::is_object(document.root()) {
            return self.scope;
        }
        Scope {
            audience: *self.audience.get_or_init(|| self.around.audience(self.text)),
            ..self.scope
        }
    }

    fn is_compose(&self, document: &Document) -> bool {
        !self.around.is_values()
            && formats::is_compose(document.root(), self.around.has_compose_name())
    }

    fn document(&mut self, document: Document<'a>) {
        let mut root = Field::root(document.root(), Platform::Kubernetes);
        if self.around.kustomized.is_some() {
            root.schema = Schema::GoVersion3;
        }
        let (is_compose, scope) = (self.is_compose(&document), self.scope_of(&document));
        let judge = &mut |found: Found| self.checked.judge(found, self.rules);
        if is_compose {
            formats::find_declared(&root, None, scope, judge);
            formats::find_heaps(&root, judge);
            self.compose_documents.push(document);
            self.checked.is_known = true;
        } else {
            self.checked.is_known |= formats::find(&root, scope, judge) || self.around.is_values();
        }
    }

    /// Judges the literals of a document that waits to be rendered.
    fn template(&mut self, piece: Range<usize>) {
        self.checked.templates.push(piece.clone());
        let own = &self.text[piece.clone()];
        if !signs::has_literal(own) && !signs::has_resource_key(own) && self.scope.fields.is_empty()
        {
            return;
        }
        let mut documents = outline(self.text, self.masked_text(), piece.clone());
        documents.push(dictionaries(self.text, piece));
        for document in &documents {
            let (is_compose, scope) = (self.is_compose(document), self.scope_of(document));
            let judge = &mut |found: Found| self.checked.judge(found.only_literals(), self.rules);
            if is_compose {
                formats::find_in_compose(
                    &Project::around(None, &[]),
                    slice::from_ref(document),
                    judge,
                );
            } else {
                formats::find(&Field::root(document.root(), Platform::Kubernetes), scope, judge);
            }
        }
    }

    /// Tells a template from a broken document: only the first reads better with its markers hidden.
    fn unread(&mut self, piece: Range<usize>, cause: Unreadable) {
        let at = match cause {
            Unreadable::Limit { .. } => return self.broken(piece, cause),
            Unreadable::Template => return self.template(piece),
            Unreadable::Syntax { at, .. } => at,
        };
        if self.is_in_chart() || has_marker(&self.text[line_at(self.text, at)]) {
            return self.template(piece);
        }
        let filled = self.masks.of_placeholders.get_or_init(|| without_placeholders(self.text));
        match read(filled, piece.clone()).next() {
            Some(Err(Unreadable::Syntax { at: again, .. })) if again == at => {
                self.broken(piece, cause)
            }
            // Placeholders stand for values, and leave the rest as it is written.
            Some(Ok(document)) if !has_marker(&self.text[piece.clone()]) => {
                self.incomplete
                    .extend(has_lost_line(self.text, &document, &piece).then(|| piece.clone()));
                self.document(document);
                self.checked.templates.push(piece);
            }
            _ => self.template(piece),
        }
    }

    fn broken(&mut self, piece: Range<usize>, cause: Unreadable) {
        let by_content =
            *self.severity_if_broken.get_or_init(|| self.around.severity_if_broken(self.text));
        let severity = match cause {
            // Nothing says whose it is, since it was not read to its end.
            Unreadable::Limit { .. } if self.around.is_named && self.around.is_always_read() => {
                Some(Severity::Error)
            }
            Unreadable::Limit { .. } => by_content.or(Some(Severity::Warning)),
            // It is for a platform, and for another linter.
            _ if by_content.is_some() && !self.has_place() => {
                self.checked.is_known = true;
                Some(Severity::Warning)
            }
            _ => by_content,
        };
        let broken = severity.map(|severity| Broken { text: self.text, cause, severity });
        self.checked.judge(Found { broken, ..Found::default() }, self.rules);
        self.checked.unreadable.push(piece);
    }

    fn finish(mut self) -> Checked {
        if !self.compose_documents.is_empty() {
            let project = Project::around(self.around.path.as_deref(), &self.compose_documents);
            let judge = &mut |found: Found| self.checked.judge(found, self.rules);
            formats::find_in_compose(&project, &self.compose_documents, judge);
            self.checked.others = project.others;
        }
        self.checked.excuse_missing(|at| is_in_any(&self.incomplete, at));
        let Checked { problems, templates, .. } = &mut self.checked;
        // A repair must be provable by reading the file again, which a template does not allow.
        for problem in problems.iter_mut().map(|it| &mut it.problem) {
            problem.edit.take_if(|_| is_in_any(templates, problem.span.start));
        }
        self.checked.settle(self.text);
        self.checked
    }
}

/// `pieces` are in order.
fn is_in_any(pieces: &[Range<usize>], at: usize) -> bool {
    pieces.get(pieces.partition_point(|piece| piece.end <= at)).is_some_and(|it| it.contains(&at))
}

/// Whether a placeholder stood for whole lines, which may hold what seems to be missing.
fn has_lost_line(text: &str, masked: &Document, piece: &Range<usize>) -> bool {
    let lines = text[piece.clone()].lines().zip(masked.root().source()[piece.clone()].lines());
    lines
        .into_iter()
        .any(|(written, masked)| masked.trim().is_empty() && !written.trim().is_empty())
}
