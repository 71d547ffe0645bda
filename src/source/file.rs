//! A source file, parsed once, with its model.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::component::{as_parsed, as_written, is_component};
use super::grammar::DEEPEST_NESTING;
use super::model::{Code, Function, Model, Span};
use super::parsing::{self, TooDeep};
use super::syntax::Syntax;
use super::tree::{Node, Tree};
use super::{helm, modelling};
use crate::edit::{self, Edit};
use crate::error::{Error, Result, bail};
use crate::files::{self, shown};
use crate::lines::{Positions, line_above, line_at, line_starts};
use crate::patch::{FileChange, changed_meanwhile, hunks, lines_of};
use crate::printable::printable;

pub(crate) struct SourceFile {
    pub path: PathBuf,
    pub syntax: Syntax,
    pub(super) text: Arc<str>,
    /// `None` in a language that has no grammar.
    tree: Option<Tree>,
    model: OnceLock<Model>,
    line_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    /// An error only if it is nested too deeply.
    pub fn parse(syntax: Syntax, path: &Path, text: &str) -> Result<Self> {
        let text = Arc::<str>::from(text);
        let tree = syntax.table(path).map(|(table, _)| parsing::parse(text.clone(), table));
        let tree = tree.transpose().map_err(|TooDeep(at)| {
            let place = place(path, &text, at);
            Error::unsuited(format!(
                "{place}: the code is nested more than {DEEPEST_NESTING} levels deep"
            ))
        })?;
        Ok(Self {
            path: path.to_owned(),
            syntax,
            text,
            tree,
            model: OnceLock::new(),
            line_starts: OnceLock::new(),
        })
    }

    /// An `--expr`, as a file with nothing else in it.
    pub fn of_expression(syntax: Syntax, expression: &str) -> Result<Self> {
        let path = Path::new("--expr");
        let [before, after] =
            syntax.table(path).map_or(["", ""], |(table, _)| table.around_expression);
        Self::parse(syntax, path, &[before, expression, after].concat())
    }

    /// The same file with a slice's function in it.
    pub fn edited(&self, edits: &[Edit]) -> Result<Self> {
        Self::parse(self.syntax, &self.path, &edit::apply(&self.text, edits).unwrap_or_default())
    }

    /// The change to the file on the disk that makes `edited` of it. `None` if there is none, as for
    /// an edit in a component's markup.
    pub fn saved_as(&self, edited: &Self) -> Result<Option<FileChange>> {
        let bytes = files::read(&self.path)?;
        if as_parsed(&self.path, &bytes) != *self.text {
            return Err(changed_meanwhile(&self.path));
        }
        let Ok(before) = String::from_utf8(bytes) else {
            bail!(
                "{} has a patch, which needs it to be saved as UTF-8",
                printable(&shown(&self.path))
            );
        };
        let (mark, text) =
            before.split_at(before.len() - before.trim_start_matches('\u{feff}').len());
        let mut lines = Vec::from_iter(lines_of(text).into_iter().map(String::from));
        for hunk in hunks(&self.text, &edited.text).into_iter().rev() {
            lines.splice(hunk.lines, [hunk.edit.text]);
        }
        let after = mark.to_owned() + &lines.concat();
        let is_same = as_parsed(&self.path, after.as_bytes()) == *edited.text;
        let keeps_markup = hunks(&before, &after).iter().all(|hunk| {
            self.text.contains(before[hunk.edit.span.clone()].trim_start_matches('\u{feff}'))
        });
        Ok((is_same && keeps_markup).then(|| FileChange { path: self.path.clone(), before, after }))
    }

    pub fn model(&self) -> &Model {
        self.model.get_or_init(|| {
            let mut model =
                match (self.syntax, self.tree.as_ref().zip(self.syntax.table(&self.path))) {
                    (_, Some((tree, (_, describe)))) => modelling::model(tree, describe),
                    (Syntax::Foreign(language), _) => language.model(&self.text),
                    _ => helm::model(&self.text),
                };
            model.sort();
            let mut positions = Positions::new(&self.text);
            for function in &mut model.functions {
                (function.file, function.line) =
                    (self.path.clone(), positions.of(function.name_at).0);
            }
            model
        })
    }

    pub fn code_of(&self, function: &Function) -> Code<'_> {
        self.model().within(&function.span)
    }

    /// The same, with that of each table of the file that it names.
    pub fn with_tables(&self, function: &Function) -> Vec<Code<'_>> {
        let (own, model) = (self.code_of(function), self.model());
        let tables =
            model.tables().into_iter().filter(|(name, _)| own.names().any(|it| it == *name));
        tables.map(|(_, span)| model.within(span)).chain([own]).collect()
    }

    /// Whether part of it is a template that the model leaves out, as in Vue and Svelte.
    pub fn has_template(&self) -> bool {
        is_component(&self.path)
    }

    /// For findings that show a part of it.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn line_number(&self, at: usize) -> usize {
        let starts = self.line_starts.get_or_init(|| line_starts(&self.text));
        starts.partition_point(|start| *start <= at)
    }

    /// The line that a byte is on, to be shown.
    pub fn excerpt(&self, at: usize) -> &str {
        as_written(self.text[line_at(&self.text, at)].trim())
    }

    /// The first function or binding that a line is in, or that comes after it.
    pub fn definition_from(&self, line: usize) -> Option<&Span> {
        let model = self.model();
        let start: usize =
            self.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let function = model.functions.iter().find(|function| function.span.end > start);
        let binding = model.within(&(start..usize::MAX)).bindings.first();
        let spans = function
            .map(|function| &function.span)
            .into_iter()
            .chain(binding.map(|binding| &binding.span));
        spans.min_by_key(|span| span.start)
    }

    /// A function without its comments, by which two revisions of it are compared.
    pub fn wording(&self, function: &Function) -> String {
        let (Span { start, end }, comments) =
            (function.span.clone(), self.code_of(function).comments);
        let blank =
            |comment: &Span| Edit::new(comment.start - start..comment.end.min(end) - start, "");
        let edits: Vec<Edit> = comments.iter().map(blank).collect();
        edit::apply(&self.text[start..end], &edits).unwrap_or_default()
    }

    pub fn lines_of_code(&self, function: &Function) -> usize {
        self.wording(function).lines().filter(|line| !line.trim().is_empty()).count()
    }

    /// The comments on a function's first line, and among the comments and decorators just above.
    pub fn comments_on(&self, function: &Function) -> Vec<&str> {
        let text = &*self.text;
        let comments = &self.model().comments;
        let leads_in = |line: &Span| {
            let code = text[line.clone()].trim_start();
            let at = line.end - code.len();
            let earlier = &comments[..comments.partition_point(|comment| comment.start <= at)];
            code.starts_with('@')
                || code.starts_with("#[")
                || earlier.last().is_some_and(|last| last.contains(&at))
        };
        let mut top = line_at(text, function.span.start);
        while let Some(above) = line_above(text, &top).filter(leads_in) {
            top = above;
        }
        let lines = top.start..line_at(text, function.name_at).end;
        self.model()
            .within(&lines)
            .comments
            .iter()
            .flat_map(|comment| text[comment.clone()].lines())
            .collect()
    }

    /// The byte at which a statement that does not parse has a function's name, and so may define it.
    pub fn gap_with(&self, name: &str) -> Option<usize> {
        let own_name = name.rsplit(['.', ':']).next().unwrap_or_default();
        let mut mentions = self.gaps().iter().flat_map(|gap| self.model().within(gap).mentions);
        mentions
            .find(|mention| mention.names().any(|other| other == own_name))
            .map(|mention| mention.at)
    }

    /// For a function that was not found.
    pub fn check_hides_none(&self, name: &str) -> Result<()> {
        self.gap_with(name).map_or(Ok(()), |at| Err(self.unparsed(at)))
    }

    /// Why a function that needs the statement at a byte cannot be had.
    pub fn unparsed(&self, at: usize) -> Error {
        let words: String = self.excerpt(at).chars().take(80).collect();
        Error::unsuited(format!(
            "{}: millicore cannot parse this statement, which the function may need. Correct any \
             syntax error, or else write it in older syntax:\n    {}",
            place(&self.path, &self.text, at),
            printable(&words)
        ))
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.tree.as_ref().expect("only a language with a grammar is lifted").root()
    }

    pub(super) fn gaps(&self) -> &[Span] {
        self.tree.as_ref().map_or(&[], |tree| &tree.gaps)
    }
}

fn place(path: &Path, text: &str, at: usize) -> String {
    format!("{}:{}", printable(&shown(path)), Positions::new(text).of(at).0)
}
