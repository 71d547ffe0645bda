//! What is kept of a parsed file, and which of its functions are candidates.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use super::candidate::{Candidate, is_plain};
use super::files::{Kind, Skipped, SourceFile};
use super::signs::{Naming, Signs, names_in};
use super::silence::Silence;
use crate::source::{Function, Survey, Syntax};

/// In lines of code. A longer function does more than handle a quantity.
const LONGEST_HANDLER: usize = 100;
/// A function with no better sign than a constant, or than the handler that it calls, is short.
const LONGEST_WRAPPER: usize = 20;

pub(super) struct Searched {
    pub path: PathBuf,
    pub kind: Kind,
    /// Every name in the file, by which its imports can be guessed.
    pub names: HashSet<String>,
    pub tables: Vec<Table>,
    /// Those that have the size and the parameters of a handler, whatever their signs.
    pub functions: Vec<Suspect>,
    faulty_line: Option<usize>,
    has_signs: bool,
    /// Whether the lines around the faulty one read as a handler does.
    has_signs_at_fault: bool,
}

pub(super) struct Table {
    pub name: String,
    pub signs: Signs,
}

pub(super) struct Suspect {
    pub candidate: Candidate,
    pub own_signs: Signs,
    /// The names in its body.
    pub uses: BTreeSet<String>,
    /// Whether it hands a parameter of its own to a likely handler.
    pub is_wrapper: bool,
    /// Whether it reads a table whose name is that of units.
    pub reads_units: bool,
}

impl Searched {
    pub fn new(file: &SourceFile, text: &str, survey: Survey) -> Self {
        let code = &survey.code;
        let tables = survey.tables.iter();
        let tables = tables
            .map(|it| Table { name: it.name.clone(), signs: Signs::of(&code[it.span.clone()]) });
        let mut functions: Vec<Suspect> = survey
            .functions
            .iter()
            .filter_map(|it| Suspect::new(file.kind, it, code, text))
            .collect();
        // Of overloads, the adapter takes the one for a text.
        let takes_text = |it: &Suspect| {
            it.candidate.function.parameters.first().is_some_and(|it| it.declared_type == "String")
        };
        functions.sort_by_key(|it| {
            (
                it.candidate.function.name.clone(),
                it.candidate.function.parameters.len(),
                !takes_text(it),
            )
        });
        // It often leaves the work to the others.
        functions.dedup_by(|other, kept| {
            let is_overload = other.candidate.function.name == kept.candidate.function.name;
            if is_overload {
                kept.own_signs = kept.own_signs.and(other.own_signs);
                kept.uses.append(&mut other.uses);
            }
            is_overload
        });
        Self {
            path: file.path.clone(),
            kind: file.kind,
            names: names_in(code).map(String::from).collect(),
            tables: tables
                .filter(|it| it.signs.suffixes > 0 || it.signs.has_constant || it.signs.has_milli)
                .collect(),
            functions,
            faulty_line: survey.faulty_line,
            has_signs: super::signs::may_have_handler(code),
            has_signs_at_fault: survey.faulty_line.is_some_and(|line| has_signs_near(code, line)),
        }
    }

    /// A handler may be lost in what does not parse.
    pub fn fault(&self) -> Option<Skipped> {
        let line = self.faulty_line.filter(|_| self.has_signs)?;
        let is_reported = |it: &Suspect| {
            let Candidate { function, code, .. } = &it.candidate;
            it.is_likely() && (function.line..function.line + code.lines().count()).contains(&line)
        };
        Some(Skipped {
            line: Some(line),
            may_hide_handler: self.has_signs_at_fault && !self.functions.iter().any(is_reported),
            ..Skipped::new(&self.path, "does not parse")
        })
    }

    pub fn candidates(self) -> impl Iterator<Item = Candidate> {
        self.functions.into_iter().filter(Suspect::is_candidate).map(|it| it.candidate)
    }
}

impl Suspect {
    fn new(kind: Kind, function: &Function, file_code: &str, text: &str) -> Option<Self> {
        let code = file_code.get(function.span.clone())?;
        let has_markup = code.contains("</") || code.contains("/>");
        if length(code) > LONGEST_HANDLER || has_markup || !has_input(kind, function, code) {
            return None;
        }
        let candidate = candidate(kind, function, code, text)?;
        if !has_result(kind, function) && !candidate.naming.validates {
            return None;
        }
        let own_signs = candidate.signs;
        let mut uses: BTreeSet<String> = names_in(code).map(String::from).collect();
        // A template is included by a name with dots and dashes in it.
        uses.extend(
            code.split("include \"")
                .skip(1)
                .filter_map(|rest| rest.split('"').next())
                .map(String::from),
        );
        Some(Self { candidate, own_signs, uses, is_wrapper: false, reads_units: false })
    }

    pub fn is_likely(&self) -> bool {
        let Candidate { signs, naming, function, code, .. } = &self.candidate;
        let has_any = signs.suffixes > 0 || signs.has_milli || signs.has_constant;
        let is_short = length(code) <= LONGEST_WRAPPER;
        let is_simple = function.required_parameters() <= 2 && length(code) <= 3 * LONGEST_WRAPPER;
        (naming.has_measure && naming.has_verb && (has_any || self.is_wrapper))
            || (naming.has_resource && is_simple && (signs.suffixes > 1 || signs.reads_milli()))
            || (naming.has_verb && is_simple && signs.suffixes > 2)
            || (is_short && is_simple && self.own_signs.suffixes > 2)
    }

    fn is_candidate(&self) -> bool {
        let Candidate { signs, naming, function, code, kind, .. } = &self.candidate;
        let is_short = length(code) <= LONGEST_WRAPPER;
        let takes_plain =
            function.parameters.is_empty() || function.parameters.iter().any(is_plain);
        // A table may be a page's whole state, which says nothing of those that read it.
        let is_named = naming.has_measure || naming.has_verb;
        let signs = if is_named || self.reads_units { signs } else { &self.own_signs };
        let has_sign = signs.suffixes > 0
            || signs.reads_milli()
            || (signs.has_constant && (is_short || naming.has_measure))
            || (naming.has_resource && (signs.has_milli || signs.has_thousand || naming.has_verb))
            || (self.is_wrapper && (is_short || naming.has_measure));
        // What cannot be run has nothing but its signs to speak for it.
        self.is_likely() || (has_sign && takes_plain && matches!(kind, Kind::Runnable(_)))
    }
}

/// `code` is the function's, and `text` its file's.
pub(super) fn candidate(
    kind: Kind,
    function: &Function,
    code: &str,
    text: &str,
) -> Option<Candidate> {
    Some(Candidate {
        function: function.clone(),
        kind,
        code: code.to_owned(),
        first_line: text.lines().nth(function.line - 1)?.to_owned(),
        silence: Silence::at(text, function.line),
        signs: Signs::of(code),
        naming: naming(kind, function),
        is_likely: false,
        helpers: Vec::new(),
    })
}

fn has_signs_near(code: &str, line: usize) -> bool {
    let near = code.lines().take(line + LONGEST_WRAPPER).skip(line.saturating_sub(LONGEST_WRAPPER));
    let signs = Signs::of(&Vec::from_iter(near).join("\n"));
    signs.suffixes > 1 || signs.reads_milli()
}

/// A chart's name comes before its templates', and says nothing of them.
fn naming(kind: Kind, function: &Function) -> Naming {
    match kind {
        Kind::Runnable(language) if language.syntax.is_none() => {
            Naming::of(function.name.split_once('.').map_or(&function.name, |(_, rest)| rest))
        }
        _ => Naming::of(&function.name),
    }
}

fn has_input(kind: Kind, function: &Function, code: &str) -> bool {
    match kind {
        Kind::Runnable(language) if language.syntax == Some(Syntax::Shell) => {
            ["$1", "${1", "$*", "$@"].iter().any(|argument| code.contains(argument))
        }
        Kind::Runnable(language) if language.syntax.is_some() => {
            !function.parameters.is_empty()
                && function.required_parameters() <= 4
                && !function.result_type.ends_with("fmt::Result")
                && !matches!(function.own_name(), "constructor" | "__init__" | "main")
        }
        _ => true,
    }
}

fn has_result(kind: Kind, function: &Function) -> bool {
    let Kind::Runnable(language) = kind else { return true };
    match language.syntax {
        Some(Syntax::Go | Syntax::Rust) => !function.result_type.is_empty(),
        _ => !function.gives_nothing && function.result_type != "void",
    }
}

fn length(code: &str) -> usize {
    code.lines().filter(|line| !line.trim().is_empty()).count()
}
