//! Renders each chart and overlay, and checks the result.

use std::path::Path;

use rayon::prelude::*;

use super::placing::{Placer, by_document};
use super::sources::Sources;
use super::unit::{Unit, units};
use crate::error::Error;
use crate::finding::Finding;
use crate::lint::checked::Checked;
use crate::lint::found::{Found, NotRendered};
use crate::lint::input::InputFile;
use crate::lint::knowledge::Knowledge;
use crate::lint::linted::{Linted, Rendering};
use crate::lint::surroundings::Surroundings;
use crate::lint::{locate, text};
use crate::worker::Sandbox;
use crate::{chart, files, git};

pub(in crate::lint) fn render_all(
    inputs: &[InputFile],
    known: Knowledge,
    sandbox: &Sandbox,
) -> Linted {
    let mut all = Linted { rendering: Some(Rendering::default()), ..Linted::default() };
    let mut units = units(inputs);
    units.retain(|unit| !known.options.excludes(&unit.file()));
    withhold_ignored(inputs);
    let results: Vec<_> = units.par_iter().map(|unit| render(unit, known, sandbox)).collect();
    results.into_iter().for_each(|result| all.add(result));
    all.findings.retain(|it| {
        !it.location.as_ref().is_some_and(|at| known.options.excludes(Path::new(&at.file)))
    });
    // Each one that lacks its tool says the same.
    all.errors.dedup_by_key(|error| error.to_string());
    let has_failed = !all.errors.is_empty() || all.findings.iter().any(Finding::is_error);
    if !has_failed && all.rendering.is_some_and(|it| it.rendered == 0 && it.failed > 0) {
        all.errors
            .push("nothing was rendered; the `not-rendered` findings say why".to_owned().into());
    }
    all
}

/// A template or an overlay can print any file that its tool may read.
fn withhold_ignored(inputs: &[InputFile]) {
    let searched = Vec::from_iter(inputs.iter().flat_map(|input| input.path.canonicalize()));
    git::withhold_ignored(&searched, &files::absolute(Path::new(".")), chart::is_dependency);
}

fn render(unit: &Unit, known: Knowledge, sandbox: &Sandbox) -> Linted {
    let failed =
        Linted { rendering: Some(Rendering { rendered: 0, failed: 1 }), ..Linted::default() };
    let rendered = match unit.render(sandbox) {
        Ok(rendered) => rendered,
        Err(Error::Obstructed(words, _)) => {
            let (mut checked, file) = (Checked::default(), files::tidy(&unit.file()));
            let text = files::read_text(&file).unwrap_or_default();
            let here = files::absolute(Path::new(".")).display().to_string() + "/";
            let words = words.replace(&here, "");
            let not_rendered =
                Some(NotRendered { is_chart: matches!(unit, Unit::Chart(_)), words });
            checked.judge(Found { not_rendered, ..Found::default() }, &known.options.rules);
            checked.settle(&text);
            return Linted {
                findings: locate::findings(&checked.problems, &file, &text),
                ..failed
            };
        }
        Err(error) => return Linted { errors: vec![error], ..failed },
    };
    let checked = text::check(&rendered, &Surroundings::default(), known);
    let mut placer = Placer::default();
    for (piece, problems) in by_document(checked.problems, &rendered) {
        placer.place(problems, &rendered, &piece, || Sources::of(unit, &rendered[piece.clone()]));
    }
    Linted {
        findings: placer.findings(),
        quantities: checked.quantities.len(),
        rendering: Some(Rendering { rendered: 1, failed: 0 }),
        ..Linted::default()
    }
}
