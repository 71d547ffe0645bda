//! A handler's spelling, and the way from there to its language.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs};

use tempfile::TempDir;

use super::essence::{Essence, Subject};
use super::export::{Exported, TestTable};
use super::language::{Exporter, Language, TargetKind};
use super::options::LoadOption;
use super::setup::{Calling, Definition, Setup, Start, files_in};
use super::{
    Options, Place, ansible, exec, go, helm, java, jinja, node, python, rust, shell, slicing,
};
use crate::chart;
use crate::corpus::{Case, Takes};
use crate::error::{Context, Result, bail};
use crate::files;
use crate::printable::printable;
use crate::source::{self, Cut, Function, Mark, Slice, Syntax};
use crate::worker::{Launch, Pick};

pub(crate) static LANGUAGES: [&Language; 10] = [
    &python::LANGUAGE,
    &ansible::LANGUAGE,
    &jinja::LANGUAGE,
    &node::LANGUAGE,
    &go::LANGUAGE,
    &java::LANGUAGE,
    &rust::LANGUAGE,
    &helm::LANGUAGE,
    &shell::LANGUAGE,
    &exec::LANGUAGE,
];

/// The one that runs a file's functions.
pub(crate) fn language_for(syntax: Syntax) -> Option<&'static Language> {
    LANGUAGES.into_iter().find(|language| language.syntax == Some(syntax))
}

/// A handler as it is spelt on the command line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Handler {
    pub language: &'static Language,
    /// The file, module, folder, template or command.
    pub target: String,
    /// The function, filter or named template; empty for `jinja` and `exec`.
    pub name: String,
}

/// A handler that is ready to start. Its scratch files last as long as this does.
pub(crate) struct Prepared {
    pub launch: Launch,
    /// For drivers that do not tell it in their greeting.
    pub definition: Option<Definition>,
    /// Why an answer might differ from that of the whole program.
    pub doubts: Vec<String>,
    /// For a slice.
    pub cut: Option<Cut>,
    /// What its probes stand for, if it has any.
    pub marks: Vec<Mark>,
    _scratch: TempDir,
}

impl Handler {
    pub fn parse(spelling: &str) -> Result<Self> {
        let (prefix, rest) = spelling.split_once(':').unwrap_or((spelling, ""));
        let Some(language) = LANGUAGES.into_iter().find(|language| language.name == prefix) else {
            let forms = LANGUAGES.map(|language| language.form).join("\n    ");
            bail!("`{}` is not a handler. Write one of:\n    {forms}", printable(spelling));
        };
        match (language.split)(rest).filter(|(target, _)| !target.trim().is_empty()) {
            Some((target, name)) => Ok(Self { language, target: target.into(), name: name.into() }),
            None => bail!("`{}` is incomplete: write {}", printable(spelling), language.form),
        }
    }

    pub fn target_kind(&self) -> TargetKind {
        (self.language.target_kind)(&self.target)
    }

    /// Of overloads, the one with the fewest parameters. `None` if it is not found by reading.
    pub fn function(&self, place: &Place) -> Option<Function> {
        let syntax = self.language.syntax.filter(|_| self.language.can_lift())?;
        let target = place.resolve(&self.target);
        let files = if target.is_dir() { files_in(&target) } else { vec![target] };
        place
            .sources
            .locate(syntax, &files, &self.name)
            .into_iter()
            .min_by_key(|function| function.parameters.len())
    }

    /// The same code as a handler that can be lifted. `definition` is where its worker found it.
    pub fn liftable(&self, place: &Place, definition: &Definition) -> Option<Self> {
        let Some(language) = self.language.lifted_as else {
            return self.language.can_lift().then(|| self.clone());
        };
        let file = place.sources.open(language.syntax?, &definition.file).ok()?;
        let span = file.definition_from(definition.line)?;
        let function = file.model().functions.iter().find(|it| it.span == *span)?;
        let target = definition.file.to_string_lossy().into_owned();
        Some(Self { language, target, name: function.name.clone() })
    }

    /// The files that hold its code, as far as reading tells. That of its definition comes first.
    pub fn files(&self, options: &Options, place: &Place, definition: &Definition) -> Vec<PathBuf> {
        let lifted = || {
            let handler = self.liftable(place, definition)?;
            let setup = handler.setup(options, place, Calling::default());
            let request = setup.request(handler.language.syntax?, &definition.file, &handler.name);
            Some(Vec::from_iter(source::lift(&request.ok()?).ok()?.used_texts().ok()?.into_keys()))
        };
        let in_chart = || {
            let chart = place.resolve(&self.target).canonicalize().ok()?;
            let files = chart::files_of(&chart).ok()?;
            let is_needed =
                |it: &&PathBuf| it.starts_with("templates") || it.ends_with("values.yaml");
            Some(files.iter().filter(is_needed).map(|file| chart.join(file)).collect())
        };
        let others = if self.language.syntax == Some(Syntax::Helm) { in_chart() } else { lifted() };
        let others = others.into_iter().flatten().filter(|file| *file != definition.file);
        [definition.file.clone()].into_iter().chain(others).collect()
    }

    pub fn can_carry(&self, case: &Case) -> bool {
        case.values().all(self.language.can_carry)
    }

    /// Lifted code that needs no package must compile within `startup_limit`.
    pub fn prepare(
        &self,
        options: &Options,
        place: &Place,
        calling: Calling,
        startup_limit: Duration,
    ) -> Result<Prepared> {
        self.check(options)?;
        let pick = options.pick.as_deref().map(Pick::new).transpose();
        let pick = pick.context("--pick must be a regular expression")?;
        let scratch = files::scratch_folder()?;
        let confinement = place.sandbox.as_ref().map(|it| it.confinement(scratch.path()));
        let setup = Setup {
            scratch: scratch.path(),
            confinement: confinement.transpose()?,
            startup_limit,
            ..self.setup(options, place, calling)
        };
        let sliced = slicing::sliced(&setup, self.language.syntax)?;
        let setup = match &sliced {
            Some(sliced) => sliced.in_place_of(setup),
            None => setup,
        };
        let options = &self.with_arguments_in_expression(&setup)?;
        let Start { launch, definition, doubts, marks } =
            (self.language.prepare)(&Setup { options, ..setup })?;
        let (marks, definition, cut) = match sliced {
            Some(sliced) => (sliced.in_original(marks), Some(sliced.definition), Some(sliced.cut)),
            None => (marks, definition, None),
        };

        let directory = place.directory.clone();
        let mut launch = Launch { name: self.to_string(), directory, pick, ..launch };
        if place.is_scanned() {
            launch.directory = scratch.path().join("empty");
            fs::create_dir(&launch.directory).context("cannot write the scratch folder")?;
        } else {
            launch.environment.extend(place.turned_environment());
        }
        Ok(Prepared { launch, definition, doubts, cut, marks, _scratch: scratch })
    }

    fn with_arguments_in_expression(&self, setup: &Setup) -> Result<Options> {
        let mut options = setup.options.clone();
        let has_any = !options.args.is_empty() || !options.kwargs.is_empty();
        if let Some(write_call) = self.language.call_with_arguments.filter(|_| has_any) {
            options.expr = Some(write_call(setup)?);
        }
        Ok(options)
    }

    /// It only reads, and needs no runtime.
    pub fn essence(
        &self,
        place: &Place,
        subject: &Subject,
        slice: Option<&Slice>,
    ) -> Result<Essence> {
        let options = Options::of_slice(slice);
        let setup = self.setup(&options, place, Calling::default());
        let Some(sliced) = slicing::sliced(&setup, self.language.syntax)? else {
            return (self.language.essence)(&setup, subject);
        };
        let setup = sliced.in_place_of(setup);
        let added = setup.locate(subject.syntax, &sliced.definition.file).pop();
        let function = added.as_ref().unwrap_or(subject.function);
        (self.language.essence)(&setup, &Subject { function, expressions: &[], ..*subject })
    }

    /// Whether its definition no longer leads from one end of a slice to the other.
    pub fn has_lost(&self, slice: &Slice, place: &Place) -> bool {
        let options = Options::of_slice(Some(slice));
        let setup = self.setup(&options, place, Calling::default());
        self.language.syntax.is_some_and(|syntax| slicing::has_gone(&setup, syntax, slice))
    }

    /// Whether `export` can work, which is known before the handler is started.
    pub fn check_export(&self, options: &Options) -> Result<()> {
        if options.pick.is_some() {
            bail!("an exported test cannot have --pick; give the bare answer with --expr");
        }
        if options.from.is_some() {
            bail!(
                "a test cannot call a slice; record its answers with `millicore test --accept` instead"
            );
        }
        self.exporter().map(drop)
    }

    pub fn export(&self, options: &Options, place: &Place, table: TestTable) -> Result<Exported> {
        let contract = table.contract;
        let takes_number = contract.takes == Takes::Number;
        let calling = Calling { is_paired: contract.does.takes_pair(), takes_number };
        let setup = self.setup(options, place, calling);
        self.exporter()?(&setup, &table)?.filled(&table)
    }

    fn exporter(&self) -> Result<Exporter> {
        let Some(exporter) = self.language.test_file else {
            bail!(
                "{}: handlers have no usual test framework to export for; record their answers \
                 with `millicore test --accept` instead",
                self.language.name
            );
        };
        Ok(exporter)
    }

    /// For reading alone: it has no scratch folder.
    fn setup<'a>(&'a self, options: &'a Options, place: &'a Place, calling: Calling) -> Setup<'a> {
        Setup {
            spelling: printable(&self.to_string()),
            target: &self.target,
            name: &self.name,
            options,
            place,
            calling,
            scratch: Path::new(""),
            phrasing: self.language.phrasing,
            confinement: None,
            startup_limit: Duration::ZERO,
        }
    }

    /// An option that would be ignored is more likely a mistake than a wish.
    fn check(&self, options: &Options) -> Result<()> {
        for option in LoadOption::ALL {
            if options.has(*option) && !self.language.options.contains(option) {
                bail!("--{option} does not apply to {}: handlers; remove it", self.language.name);
            }
        }
        // A template's keyword arguments are its variables, which an expression may read.
        let has_variables = self.language.options.contains(&LoadOption::Vars);
        let unused = [LoadOption::Arg, LoadOption::Var]
            .into_iter()
            .chain((!has_variables).then_some(LoadOption::Kwarg));
        match (&options.expr, unused.into_iter().find(|option| options.has(*option))) {
            (Some(code), _) if code.trim().is_empty() => {
                bail!("--expr is empty; write the call, with `value` for the input")
            }
            (Some(_), Some(option)) => {
                bail!("--{option} does nothing beside --expr; write it into the expression")
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Handler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.name.is_empty() { "" } else { ":" };
        write!(f, "{}:{}{colon}{}", self.language.name, self.target, self.name)
    }
}
