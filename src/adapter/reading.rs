//! What adapters ask about a handler's source, and how they write out its program.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::setup::Setup;
use crate::error::{Error, Result};
use crate::source::{
    self, CallSite, Declared, Expr, Function, Program, Request, SourceFile, Syntax, Type,
};

/// What stands where lifting has dropped something.
pub(super) const FILLERS: [&str; 4] = ["", ";", ":", "pass"];
pub(super) const MOST_LISTED: usize = 12;

impl Setup<'_> {
    pub fn open(&self, syntax: Syntax, file: &Path) -> Result<Arc<SourceFile>> {
        self.place.sources.open(syntax, file)
    }

    /// The functions of one file that the handler's name may mean.
    pub fn locate(&self, syntax: Syntax, file: &Path) -> Vec<Function> {
        self.place.sources.locate(syntax, &[file], self.name)
    }

    /// At least one. Several are overloads.
    pub fn functions_named(&self, syntax: Syntax, file: &Path) -> Result<Vec<Function>> {
        let source = self.open(syntax, file)?;
        let found = self.locate(syntax, file);
        if !found.is_empty() {
            return Ok(found);
        }
        source.check_hides_none(self.name)?;
        let functions = source.model().functions.iter().take(MOST_LISTED);
        let known: Vec<String> = functions.map(|function| syntax.spelt(&function.name)).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        Err(self.missing(&format!("there is no function {}; it has: {known}", self.name)))
    }

    /// For a function of a file, with the user's `--expr`.
    pub fn request<'a>(
        &'a self,
        syntax: Syntax,
        file: &Path,
        name: &'a str,
    ) -> Result<Request<'a>> {
        self.request_for(syntax, file, name, self.options.expr.as_slice())
    }

    pub fn request_for<'a>(
        &'a self,
        syntax: Syntax,
        file: &Path,
        name: &'a str,
        calls: &[String],
    ) -> Result<Request<'a>> {
        Ok(Request {
            store: &self.place.sources,
            file: self.open(syntax, file)?,
            name,
            expressions: calls
                .iter()
                .map(|call| SourceFile::of_expression(syntax, call))
                .collect::<Result<_>>()?,
            directory: &self.place.directory,
            has_libraries: !self.options.classpath.is_empty(),
        })
    }

    pub fn lift(&self, request: &Request) -> Result<Program> {
        let named = |error: Error| error.of_handler(&self.spelling);
        let mut program = source::lift(request).map_err(named)?;
        if self.place.is_scanned() {
            source::check_purity(request, &program).map_err(named)?;
        }
        if let Some(depth) = self.options.probes {
            source::add_probes(request, &mut program, depth);
        }
        for (path, text) in program.used_texts().map_err(named)? {
            log::debug!("lifted from {}:", path.display());
            let lines = text.lines().filter(|line| !FILLERS.contains(&line.trim()));
            lines.for_each(|line| log::debug!("    {line}"));
        }
        Ok(program)
    }

    /// Lifted under `--extract`, and otherwise the function's file as it is.
    pub fn program(&self, request: &Request) -> Result<Program> {
        if self.options.extract { self.lift(request) } else { Ok(Program::of(&request.file)) }
    }

    /// Writes each file where `name_of` says in the scratch folder. Gives each copy with its original.
    pub fn write_all(
        &self,
        texts: &BTreeMap<PathBuf, String>,
        name_of: impl Fn(&Path) -> PathBuf,
    ) -> Result<Vec<(PathBuf, PathBuf)>> {
        let write = |(original, text): (&PathBuf, &String)| {
            Ok((self.write(name_of(original), text)?, original.clone()))
        };
        texts.iter().map(write).collect()
    }

    /// What `wanted` finds in the first of the calls of a function in the user's `--expr`.
    pub fn in_own_call<T>(
        &self,
        syntax: Syntax,
        function: &Function,
        wanted: impl Fn(&CallSite) -> Option<T>,
    ) -> Option<T> {
        let expression = SourceFile::of_expression(syntax, self.options.expr.as_ref()?).ok()?;
        let calls = expression.model().calls.iter();
        calls.filter(|call| call.name() == Some(&function.own_name)).find_map(wanted)
    }

    /// The names of the inputs, each with its type. That is the parameter's, where the input is
    /// given to the function as it is, and otherwise the language's own for a text or a number.
    pub fn typed_inputs(
        &self,
        syntax: Syntax,
        function: Option<&Function>,
        [text, number]: [&str; 2],
    ) -> Vec<(&'static str, Declared)> {
        let (written, meaning) =
            if self.calling.takes_number { (number, Type::Float(64)) } else { (text, Type::Text) };
        let otherwise = Declared { written: written.to_owned(), meaning };
        let declared = |order: usize, name: &str| {
            let place_in = |call: &CallSite| {
                call.arguments.iter().position(|given| *given == Expr::name(name))
            };
            let place = if self.options.expr.is_some() {
                self.in_own_call(syntax, function?, place_in)?
            } else {
                order
            };
            Some(function?.parameters.get(place)?.declared.clone())
                .filter(|own| !own.written.is_empty())
        };
        let names = self.phrasing.inputs.into_iter().take(self.calling.inputs()).enumerate();
        names
            .map(|(order, name)| (name, declared(order, name).unwrap_or(otherwise.clone())))
            .collect()
    }
}

/// A name for a copy that keeps the original's whole path.
pub(super) fn mirrored(original: &Path) -> PathBuf {
    Path::new("sources").join(original.strip_prefix("/").unwrap_or(original))
}
