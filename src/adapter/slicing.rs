//! `--from` and `--to`: a slice becomes a function of its file, which is then lifted as any other is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::options::Options;
use super::place::Place;
use super::setup::{Definition, Setup, files_in};
use crate::chart::files_of;
use crate::error::{Error, Result, bail};
use crate::printable::printable;
use crate::source::{self, Cut, Mark, Slice, SourceFile, Syntax};

/// What stands in the place of a setup's own name, options and place.
pub(super) struct Sliced {
    pub name: String,
    pub options: Options,
    pub place: Place,
    /// Its first statement.
    pub definition: Definition,
    pub cut: Cut,
    /// The file that it is cut from.
    original: Arc<SourceFile>,
}

/// `None` for a whole function.
pub(super) fn sliced(setup: &Setup, syntax: Option<Syntax>) -> Result<Option<Sliced>> {
    let options = setup.options;
    let (slice, syntax) = match (options.slice(), syntax) {
        _ if options.from.is_none() && options.to.is_none() => return Ok(None),
        (_, None) => {
            bail!("{} has no source to cut a slice from; remove --from and --to", setup.spelling)
        }
        (None, _) => {
            bail!("a slice needs both --from, for its input, and --to, for where its answer goes")
        }
        _ if options.expr.is_some()
            || options.var.is_some()
            || !options.args.is_empty()
            || !options.kwargs.is_empty() =>
        {
            bail!(
                "a slice has one input, which --from names; remove --expr, --var, --arg and --kwarg"
            )
        }
        (Some(slice), Some(syntax)) => (slice, syntax),
    };
    let in_file =
        |file: &Arc<SourceFile>| Some((source::cut(file, setup.name, &slice)?, file.clone()));
    let files = files_of_definition(setup, syntax)?;
    let Some((cut, file)) = files.iter().find_map(in_file) else {
        return Err(setup.missing(&format!(
            "nothing of `{}` gets to `{}` in {}; give each of those as the source spells it{}",
            slice.from,
            slice.to,
            setup.name,
            likeliest(&files, setup.name, &slice)
        )));
    };
    let cut = cut.map_err(|why| {
        Error::unsuited(format!(
            "it cannot be cut out, since {}{}",
            printable(&why),
            likeliest(&files, setup.name, &slice)
        ))
        .of_handler(&setup.spelling)
    })?;

    let definition = Definition { file: file.path.clone(), line: file.line_number(cut.span.start) };
    let whole = Options { from: None, to: None, ..options.clone() };
    let mut place = setup.place.clone();
    if syntax == Syntax::Helm {
        log::debug!("the slice is {}", cut.code);
        let options = Options { expr: Some(cut.code.clone()), ..whole };
        let name = setup.name.to_owned();
        return Ok(Some(Sliced { name, options, place, definition, cut, original: file }));
    }
    let edited = file.edited(&cut.edits)?;
    let added = edited.model().functions.iter().find(|function| function.own_name == cut.function);
    let Some(name) = added.map(|function| syntax.spelt(&function.name)) else {
        return Err(Error::unsuited("its statements do not parse apart from the rest")
            .of_handler(&setup.spelling));
    };
    place.sources = place.sources.with_overlay(edited);
    let options = Options { extract: true, ..whole };
    Ok(Some(Sliced { name, options, place, definition, cut, original: file }))
}

/// One that is there and cannot be cut out, or whose file cannot be read, has not gone.
pub(super) fn has_gone(setup: &Setup, syntax: Syntax, slice: &Slice) -> bool {
    let lacks_it = |file: &Arc<SourceFile>| {
        file.model().gaps.is_empty() && source::cut(file, setup.name, slice).is_none()
    };
    files_of_definition(setup, syntax).is_ok_and(|files| files.iter().all(lacks_it))
}

fn files_of_definition(setup: &Setup, syntax: Syntax) -> Result<Vec<Arc<SourceFile>>> {
    let own_name = setup.name.rsplit(['.', ':', '/']).next().unwrap_or_default();
    let paths = sources_in(&setup.target_path()?, syntax)?;
    let open = |path: &PathBuf| match paths.len() > 1 && syntax != Syntax::Helm {
        true => setup.place.sources.open_if_it_has(syntax, path, own_name).map(Ok),
        false => Some(setup.open(syntax, path)),
    };
    paths.iter().filter_map(open).collect()
}

/// The end of a message, which names the slice that is spelt most like one that cannot be had.
fn likeliest(files: &[Arc<SourceFile>], definition: &str, asked: &Slice) -> String {
    let spelt = |name: &str, it: &Slice| format!("{name}, from `{}` to `{}`", it.from, it.to);
    let asked = spelt(definition, asked);
    let proposals = files.iter().flat_map(|file| source::proposals(file));
    let others = proposals.filter(|it| it.cut.is_ok()).map(|it| spelt(&it.definition, &it.slice));
    let nearest = others.min_by_key(|other| strsim::levenshtein(other, &asked));
    nearest.map_or_else(String::new, |it| format!(". There is a slice in {}", printable(&it)))
}

/// The files of a Go package or of a chart's templates, or else the file itself.
fn sources_in(target: &Path, syntax: Syntax) -> Result<Vec<PathBuf>> {
    let mut paths = match syntax {
        _ if !target.is_dir() => return Ok(vec![target.to_owned()]),
        Syntax::Helm => {
            let templates =
                files_of(target)?.into_iter().filter(|file| file.starts_with("templates"));
            templates.map(|file| target.join(file)).collect()
        }
        _ => files_in(target),
    };
    paths.retain(|path| {
        path.extension().and_then(|it| Syntax::of_extension(it.to_str()?)) == Some(syntax)
    });
    Ok(paths)
}

impl Sliced {
    /// The marks of the file that has the slice's function, at the lines of the one that does not.
    pub fn in_original(&self, mut marks: Vec<Mark>) -> Vec<Mark> {
        let original = &self.original;
        let Ok(edited) = self.place.sources.open(original.syntax, &original.path) else {
            return marks;
        };
        let mut functions = edited.model().functions.iter();
        let start = functions.find(|it| it.own_name == self.cut.function).map_or(0, |it| it.line);
        let added = edited.text().lines().count().saturating_sub(original.text().lines().count());
        let own = self.definition.line..=original.line_number(self.cut.span.end);
        for mark in marks.iter_mut().filter(|mark| mark.file == original.path) {
            if mark.function.contains(&start) {
                // The input has another name there, so the line is the one that is most like it.
                let text = |file: &SourceFile, line: usize| {
                    file.text().lines().nth(line - 1).unwrap_or_default().trim().to_owned()
                };
                let copied = text(&edited, mark.line);
                let distance = |line: &usize| strsim::levenshtein(&text(original, *line), &copied);
                mark.line = own.clone().min_by_key(distance).unwrap_or(self.definition.line);
                mark.function = own.clone();
            } else if mark.line > start {
                mark.line -= added;
                mark.function = mark.function.start() - added..=mark.function.end() - added;
            }
        }
        marks
    }

    pub fn in_place_of<'a>(&'a self, setup: Setup<'a>) -> Setup<'a> {
        Setup { name: &self.name, options: &self.options, place: &self.place, ..setup }
    }
}
