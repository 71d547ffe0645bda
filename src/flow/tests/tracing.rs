//! Traces a function through some source, and puts what was found into words.

use std::path::PathBuf;
use std::sync::Arc;

use crate::flow::{Destination, Input, Origin, OriginKind, Repository, Site, Tracer};
use crate::source::tests::parsed;
use crate::source::{Linked, SourceFile};

struct InMemory {
    paths: Vec<PathBuf>,
    files: Vec<(Arc<SourceFile>, String)>,
}

impl Repository for InMemory {
    fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    fn naming(&self, word: &str) -> Vec<usize> {
        (0..self.files.len()).filter(|file| self.names(*file, word)).collect()
    }

    fn names(&self, file: usize, word: &str) -> bool {
        self.files[file].1.split(|c: char| !c.is_alphanumeric() && c != '_').any(|own| own == word)
    }

    fn open(&self, file: usize) -> Option<Arc<SourceFile>> {
        Some(self.files[file].0.clone())
    }

    fn link(&self, _: &SourceFile, _: &str, _: &[&str]) -> Linked {
        Linked::Unknown
    }
}

/// Of the last function that is called `f` in the first file.
pub fn sites(files: &[(&str, &str)]) -> Vec<Site> {
    let open = |(name, text): &(&str, &str)| (Arc::new(parsed(name, text)), (*text).to_owned());
    let mut files = Vec::from_iter(files.iter().map(open));
    let first = files[0].0.clone();
    assert!(files.iter().all(|(file, _)| file.model().gaps.is_empty()), "{}", files[0].1);
    files.sort_by(|a, b| a.0.path.cmp(&b.0.path));
    let paths = files.iter().map(|(file, _)| file.path.clone()).collect();
    let function = first.model().functions.iter().rfind(|function| function.own_name == "f");
    Tracer::new(InMemory { paths, files }).sites(function.unwrap(), &Input::default())
}

/// One file that has a private `f`, and then some code.
pub fn with_function(extension: &str, code: &str) -> Vec<Site> {
    let text = match extension {
        "py" => format!("def f(text): return text\n{code}"),
        "js" | "tsx" => format!("function f(text) {{ return text; }}\n{code}"),
        "go" => {
            format!("package a\nfunc f(text string) int {{ return 0 }}\nfunc main() {{\n{code}\n}}")
        }
        "java" => format!(
            "class A {{ private int f(String text) {{ return 0; }}\nvoid main(String[] args) {{\n{code}\n}} }}"
        ),
        "rs" => format!("fn f(text: &str) -> u64 {{ 0 }}\nfn main() {{\n{code}\n}}"),
        "sh" => format!("#!/bin/bash\nf() {{ echo \"$1\"; }}\n{code}\n"),
        _ => format!("{{{{ define \"f\" }}}}{{{{ . }}}}{{{{ end }}}}\n{code}\n"),
    };
    sites(&[(&format!("a.{extension}"), &text)])
}

fn listed(mut words: Vec<String>) -> String {
    words.sort();
    words.dedup();
    words.join(", ")
}

pub fn origins(sites: &[Site]) -> String {
    let words = |origin: &Origin| {
        let what = match &origin.kind {
            OriginKind::Row(row) => row.what.clone(),
            OriginKind::Literal(literal) => format!("'{}'", literal.text()),
            OriginKind::Unknown => "?".to_owned(),
        };
        what + &origin.guard.as_ref().map(|guard| format!(" {guard}")).unwrap_or_default()
    };
    listed(sites.iter().flat_map(|site| &site.origins).map(words).collect())
}

pub fn destinations(sites: &[Site]) -> String {
    let words = |it: &Destination| match (it.row, it.reader) {
        (Some(row), _) => format!("{} {}", row.what, it.suffix).trim().to_owned(),
        (None, Some(reader)) => format!("{reader:?}"),
        (None, None) => "?".to_owned(),
    };
    listed(sites.iter().flat_map(|site| &site.destinations).map(words).collect())
}

/// Each row is a language, some code and what is expected. All that differ are shown at once.
pub fn assert_rows(rows: &[(&str, &str, &str)], found_in: fn(&[Site]) -> String) {
    let differs = |(extension, code, expected): &(&str, &str, &str)| {
        let found = found_in(&with_function(extension, code));
        (found != *expected).then(|| format!("{code}\n  gives {found}, not {expected}"))
    };
    let differing = Vec::from_iter(rows.iter().filter_map(differs));
    assert!(differing.is_empty(), "\n{}", differing.join("\n"));
}
