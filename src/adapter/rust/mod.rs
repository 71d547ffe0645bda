//! `rust:FILE:NAME`: a function or `Type::method`, public or not.
//!
//! A scratch copy of the crate becomes a program, with the driver as one more module.

mod build;
mod entry;
mod export;
mod manifest;

use super::essence::{self, Essence, Subject};
use super::language::{Control, Language};
use super::options::LoadOption::{Arg, Expr, Extract};
use super::phrasing::Phrasing;
use super::setup::{Definition, Setup, Start};
use crate::error::Result;
use crate::source::{self, Crate, Syntax};
use crate::worker::Runtime;
use build::Sources;
use manifest::Manifest;

pub(super) static LANGUAGE: Language = Language {
    extensions: &["rs"],
    recipe: Some(include_str!("../../../examples/recipes/rust/quantities.rs")),
    split: |rest| rest.split_once(':').filter(|(_, name)| !name.is_empty()),
    options: &[Expr, Extract, Arg],
    syntax: Some(Syntax::Rust),
    phrasing: Phrasing {
        callee: |function| match (&function.owner, function.has_receiver) {
            (Some(owner), true) => format!("{owner}::default().{}", function.own_name()),
            (Some(owner), false) => format!("{owner}::{}", function.own_name()),
            (None, _) => function.own_name().to_owned(),
        },
        literal: entry::literal,
        nothing: "Default::default()",
        member: |call, member, _, function| {
            let is_wrapped =
                ["Result", "Option"].iter().any(|it| function.result_type.contains(it));
            if is_wrapped {
                format!("{call}.map(|it| it.{member})")
            } else {
                format!("{call}.{member}")
            }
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
    let (mut sources, mut doubts) =
        (Sources { krate: &krate, texts: Vec::new(), packages: None }, Vec::new());
    if setup.options.extract {
        let lifted = setup.lift_with(Syntax::Rust, &file, &function.name, Some(&call))?;
        sources.texts.extend(lifted.files.into_iter().map(|it| (it.original, it.text)));
        (sources.packages, doubts) = (Some(lifted.packages), lifted.doubts);
    } else {
        for path in [&file].into_iter().chain((krate.root != file).then_some(&krate.root)) {
            sources.texts.push((path.clone(), source::read(path)?));
        }
    }
    for (path, text) in &mut sources.texts {
        if *path == file {
            *text = setup.with_added_code(
                Syntax::Rust,
                text,
                &function,
                &entry::code(setup, &function, &call),
            )?;
        }
        if *path == krate.root {
            *text = source::with_main_renamed(path, text)? + entry::MAIN;
        }
    }
    let program = build::program(setup, &sources)?;
    let length = if setup.options.pick.is_some() { "whole" } else { "short" };
    let launch = setup.driver(&Runtime::at(program), [length.into()]);
    Ok(Start { doubts, ..Start::new(launch, Some(Definition::of(&function))) })
}

fn essence(setup: &Setup, subject: &Subject) -> Result<Essence> {
    let mut essence = essence::of_code(setup, subject)?;
    let manifest = Manifest::of(&Crate::around(&subject.function.file))?;
    essence
        .add("its settings", format!("{} {:?}", manifest.edition(), manifest.default_features()));
    Ok(essence)
}
