//! The languages that can be read, and the way to each one's own code.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::function::Function;
use super::request::{Lifted, Request};
use super::survey::Survey;
use super::tree::{self, SourceFile};
use super::{go, java, javascript, purity, python, rust, shell};
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Syntax {
    Python,
    /// With TypeScript and JSX.
    JavaScript,
    Go,
    Java,
    Rust,
    Shell,
}

/// The functions of some files that a name may mean: those that have just that name, or else
/// those whose name ends with it.
pub(crate) fn locate(syntax: Syntax, files: &[PathBuf], name: &str) -> Vec<Function> {
    let name = if syntax == Syntax::Rust { name.replace("::", ".") } else { name.to_owned() };
    let own_name = name.rsplit('.').next().unwrap_or_default();
    let mut functions = Vec::new();
    for file in files {
        // To search is far quicker than to parse.
        let text = tree::read(file).ok().filter(|text| text.contains(own_name));
        functions.extend(text.map(|text| syntax.functions(file, &text)).unwrap_or_default());
    }
    let is_exact = functions.iter().any(|function| function.name == name);
    let ending = format!(".{name}");
    functions.retain(|it| if is_exact { it.name == name } else { it.name.ends_with(&ending) });
    functions
}

/// The programs that a lifted shell function or its call starts.
pub(crate) fn shell_filters(
    lifted: &Lifted,
    handler: &str,
    call: Option<&str>,
) -> BTreeSet<String> {
    purity::shell_filters(&Syntax::Shell.all_that_runs(lifted, call).unwrap_or_default(), handler)
}

impl Syntax {
    /// Those that a file defines, as far as it parses.
    pub fn functions(self, path: &Path, text: &str) -> Vec<Function> {
        self.parse(path, text).map(|file| self.functions_in(&file)).unwrap_or_default()
    }

    /// An error if the file is nested too deeply.
    pub fn survey(self, path: &Path, text: &str) -> Result<Survey> {
        self.parse(path, text).map(|file| Survey::of(&file, self.functions_in(&file)))
    }

    /// The first thing that lifted code or its call reaches which is more than computation.
    pub fn effect_of(self, lifted: &Lifted, handler: &str, call: Option<&str>) -> Option<String> {
        let Ok(files) = self.all_that_runs(lifted, call) else {
            return Some("code that cannot be read".to_owned());
        };
        match self {
            Self::Python => purity::in_python(lifted, &files),
            Self::JavaScript => purity::in_javascript(lifted, &files),
            Self::Go => {
                purity::in_go(&files, &go::GoModule::around(files.first()?.path.parent()?).path)
            }
            Self::Java => purity::in_java(&files),
            Self::Rust => purity::in_rust(&files),
            Self::Shell => purity::in_shell(&files, handler),
        }
    }

    fn all_that_runs(self, lifted: &Lifted, call: Option<&str>) -> Result<Vec<SourceFile>> {
        let files = lifted.files.iter().map(|file| self.parse(&file.original, &file.text));
        let as_file = |call| match self {
            Self::Python | Self::JavaScript => format!("({call}\n)"),
            Self::Go => format!("package p\nvar _ = f({call})"),
            Self::Java => format!("class C {{ Object f() {{ return {call}\n; }} }}"),
            Self::Rust => format!("fn f() {{ {call}\n}}"),
            Self::Shell => format!("{call}\n"),
        };
        files.chain(call.map(|call| self.parse(Path::new("--expr"), &as_file(call)))).collect()
    }

    fn functions_in(self, file: &SourceFile) -> Vec<Function> {
        match self {
            Self::Python => python::functions(file),
            Self::JavaScript => javascript::functions(file),
            Self::Go => go::functions(file),
            Self::Java => java::functions(file),
            Self::Rust => rust::functions(file),
            Self::Shell => shell::functions(file),
        }
    }

    /// Refuses a file that does not parse, with the line.
    pub fn check(self, path: &Path, text: &str) -> Result<()> {
        self.parse(path, text)?.syntax_error(&(0..usize::MAX)).map_or(Ok(()), Err)
    }

    pub fn lift(self, request: &Request) -> Result<Lifted> {
        // These have their own parsers at hand, which know syntax that is newer than the grammars.
        let is_checked_here = !matches!(self, Self::Python | Self::Go | Self::Shell);
        if is_checked_here {
            self.check(request.file, request.text)?;
        }
        let reach = match self {
            Self::Python => python::reach(request),
            Self::JavaScript => javascript::reach(request),
            Self::Go => go::reach(request),
            Self::Java => java::reach(request),
            Self::Rust => rust::reach(request),
            Self::Shell => shell::reach(request),
        }?;
        if is_checked_here {
            reach.check_syntax()?;
        }
        reach.lifted()
    }

    fn parse(self, path: &Path, text: &str) -> Result<SourceFile> {
        let parse = match self {
            Self::Python => python::parse,
            Self::JavaScript => javascript::parse,
            Self::Go => go::parse,
            Self::Java => java::parse,
            Self::Rust => rust::parse,
            Self::Shell => shell::parse,
        };
        parse(path, text.to_owned())
    }
}
