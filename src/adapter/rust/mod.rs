//! `rust:FILE:NAME`: a function or `Type::method`, public or not.
//!
//! A scratch copy of the crate becomes a program, with the driver as one more module.

mod build;
mod cargo;
mod copy;
mod entry;
mod export;
mod stand_in;
mod toolchain;
mod units;
mod wrapper;

use std::path::PathBuf;

use super::essence::{self, Essence, Subject};
use super::language::{Control, Language};
use super::options::LoadOption::{Arg, Expr, Extract};
use super::phrasing::Phrasing;
use super::setup::{Definition, Setup, Start};
use crate::error::{Error, Obstacle, Result};
use crate::source::{Crate, Function, Program, Syntax, Type};
use crate::worker::Runtime;
use stand_in::StandIn;
use units::Sources;

pub(super) static LANGUAGE: Language = Language {
    recipe: Some(include_str!("../../../examples/recipes/rust/quantities.rs")),
    split: |rest| rest.split_once(':').filter(|(_, name)| !name.is_empty()),
    options: &[Expr, Extract, Arg],
    syntax: Some(Syntax::Rust),
    phrasing: Phrasing {
        callee: |function| match (&function.owner, function.has_receiver) {
            (Some(owner), true) => format!("{owner}::default().{}", function.own_name),
            (Some(owner), false) => format!("{owner}::{}", function.own_name),
            (None, _) => function.own_name.clone(),
        },
        literal: entry::literal,
        parts: Some([
            |_| "value.trim_end_matches(char::is_alphabetic).parse()?".to_owned(),
            |_| "value.trim_start_matches(|it: char| !it.is_alphabetic()).into()".to_owned(),
        ]),
        paired: Some(|call| {
            format!("{{ let (number, unit) = {call}; format!(\"{{}}{{}}\", number, unit) }}")
        }),
        nothing: "Default::default()",
        member: |call, member, _, function| match function.result.meaning {
            Type::Fallible(_) | Type::Optional(_) => format!("{call}.map(|it| it.{member})"),
            _ => format!("{call}.{member}"),
        },
        ..Phrasing::PLAIN
    },
    control: Some(Control {
        files: &[("a.rs", "fn f(x: &str) -> usize { x.len() }")],
        spelling: "rust:a.rs:f",
    }),
    essence,
    settings_files: &["Cargo.toml"],
    test_file: Some(export::test_file),
    ..Language::plain("rust", "rust:FILE:NAME", prepare)
};

fn prepare(setup: &Setup) -> Result<Start> {
    let file = setup.target_path()?;
    let function = setup.functions_named(Syntax::Rust, &file)?.swap_remove(0);
    let (worker, program) = compile(setup, &function)?;
    let length = if setup.options.pick.is_some() { "whole" } else { "short" };
    let launch = setup.driver(&Runtime::at(worker), [length.into()]);
    let start = Start::new(launch, Some(Definition::of(&function)));
    Ok(Start { doubts: program.doubts, marks: program.marks, ..start })
}

/// Gives the worker, and what it was built from.
fn compile(setup: &Setup, function: &Function) -> Result<(PathBuf, Program)> {
    // Cargo would run the build scripts and macros of scanned code.
    if setup.place.is_scanned() {
        return without_packages(setup, function);
    }
    let (whole, program) = sources(setup, function, true)?;
    if whole.packages().next().is_none() {
        return Ok((build::worker(setup, &whole)?, program));
    }
    let failure = match cargo::worker(setup, &whole) {
        Err(failure @ Error::Obstructed(..)) if whole.is_lifted => failure,
        built => return Ok((built?, program)),
    };
    // What a scan has run must run again, whether or not its packages can be had.
    let were_missing = matches!(failure, Error::Obstructed(_, Obstacle::Packages(_)));
    without_packages(setup, function).map_err(|own| if were_missing { own } else { failure })
}

/// With stand-ins, and with halts in the place of code that needs any other package.
fn without_packages(setup: &Setup, function: &Function) -> Result<(PathBuf, Program)> {
    let (lifted, mut program) = sources(setup, function, false)?;
    program.doubts.extend(StandIn::all_in(&lifted).into_iter().filter_map(StandIn::doubt));
    let built = build::worker(setup, &lifted);
    // What is left may need a package without naming it, so that is the better reason to give.
    if matches!(built, Err(Error::Obstructed(_, Obstacle::DoesNotBuild(_))))
        && let Ok((whole, _)) = sources(setup, function, true)
    {
        build::check_packages(setup, &whole)?;
    }
    Ok((built?, program))
}

fn sources(setup: &Setup, function: &Function, has_packages: bool) -> Result<(Sources, Program)> {
    let (krate, call) = (Crate::around(&function.file), entry::call(setup, function)?);
    let calls =
        Vec::from_iter([call.clone()].into_iter().chain(entry::path_through_trait(function)));
    let mut request = setup.request_for(Syntax::Rust, &function.file, &function.name, &calls)?;
    request.has_libraries = has_packages;
    let mut program = setup.program(&request)?;
    if !program.paths().any(|path| path == krate.root) {
        program.add(&krate.root, setup.place.sources.text(Syntax::Rust, &krate.root)?, Vec::new());
    }
    program.add_beside(function, &entry::code(setup, function, &call, &program.texts()?)?);
    krate.make_room_for_main(&setup.place.sources, &mut program)?;
    program.append(&krate.root, entry::MAIN);
    if setup.options.probes.is_some() {
        let probes = format!("mod millicore_probes {{\n{}}}\n", include_str!("probes.rs"));
        program.append(&krate.root, &probes);
    }
    Ok((Sources::new(&krate, program.texts()?, program.packages.clone())?, program))
}

fn essence(setup: &Setup, subject: &Subject) -> Result<Essence> {
    let (mut essence, lifted) = essence::lifted(setup, subject)?;
    let krate = Crate::around(&subject.function.file);
    for unit in Sources::new(&krate, lifted.texts()?, lifted.packages)?.units {
        let packages = Vec::from_iter(unit.packages.iter().map(|it| (&it.key, it.stand_in)));
        let name = match unit.krate.root == krate.root {
            true => "its settings".to_owned(),
            false => format!("the settings of {}", subject.name_of(&unit.krate.root)),
        };
        essence.add(name, format!("{} {:?} {packages:?}", unit.edition, unit.features));
    }
    Ok(essence)
}
