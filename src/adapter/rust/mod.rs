//! `rust:FILE:NAME`: a function or `Type::method`, public or not.
//!
//! A scratch copy of the crate becomes a program, with the driver as one more module.

mod build;
mod entry;
mod export;
mod manifest;

use std::slice;

use super::essence::{self, Essence, Subject};
use super::language::{Control, Language};
use super::options::LoadOption::{Arg, Expr, Extract};
use super::phrasing::Phrasing;
use super::setup::{Definition, Setup, Start};
use crate::error::Result;
use crate::source::{Crate, Syntax, Type};
use crate::worker::Runtime;
use build::Sources;
use manifest::Manifest;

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
    let (krate, call) = (Crate::around(&file), entry::call(setup, &function)?);
    let request = setup.request_for(Syntax::Rust, &file, &function.name, slice::from_ref(&call))?;
    let mut program = setup.program(&request)?;
    if !program.paths().any(|path| path == krate.root) {
        program.add(&krate.root, setup.place.sources.text(Syntax::Rust, &krate.root)?, Vec::new());
    }
    program.add_beside(&function, &entry::code(setup, &function, &call));
    krate.make_room_for_main(&setup.place.sources, &mut program)?;
    program.append(&krate.root, entry::MAIN);
    let sources = Sources { krate: &krate, texts: program.texts()?, packages: program.packages };
    let worker = build::program(setup, &sources)?;
    let doubts = program.doubts;
    let length = if setup.options.pick.is_some() { "whole" } else { "short" };
    let launch = setup.driver(&Runtime::at(worker), [length.into()]);
    Ok(Start { doubts, ..Start::new(launch, Some(Definition::of(&function))) })
}

fn essence(setup: &Setup, subject: &Subject) -> Result<Essence> {
    let mut essence = essence::of_code(setup, subject)?;
    let manifest = Manifest::of(&Crate::around(&subject.function.file))?;
    essence
        .add("its settings", format!("{} {:?}", manifest.edition(), manifest.default_features()));
    Ok(essence)
}
