//! `scan --write`: adds the handlers that were judged to `millicore.toml`, and keeps its entries
//! pointing at their handlers.

use std::ops::Range;
use std::path::Path;

use super::config::{Config, Configured};
use super::entries::{ConfigFile, NewEntry, default_name, ends_in};
use super::setting_table::Parsed;
use crate::adapter::{Handler, Place};
use crate::error::Result;
use crate::git::Repository;
use crate::scan::{Entry, Scanned};
use crate::source::Slice;
use crate::{files, source};

/// A handler, with the ends of its slice.
type Spelling = (Handler, Option<Slice>);

/// What was done, as the names of entries.
#[derive(Default)]
struct Done {
    added: Vec<String>,
    followed: Vec<String>,
    retired: Vec<String>,
    stale: Vec<String>,
}

/// Gives notes that say what was done.
pub(super) fn write(scanned: &Scanned, here: &Path, is_accepting: bool) -> Result<Vec<String>> {
    let (file, mut done) = (ConfigFile::nearest(here)?, Done::default());
    let mut new = Vec::new();
    for entry in &scanned.entries {
        if let Some(judged) = entry.judged().filter(|it| !it.is_configured) {
            new.push((Handler::parse(&entry.spelling)?, entry, judged));
        }
    }
    if new.is_empty() && !file.path.exists() {
        return Ok(done.notes(&file.shown(), is_accepting));
    }
    file.edit(|config, text| {
        // Another run may have added it meanwhile.
        let spelling =
            |handler: &Handler, entry: &Entry| (file.respelt(handler), ends_in(&entry.flags));
        new.retain(|(handler, entry, _)| {
            config.handlers.iter().all(|it| spelling_of(it) != spelling(handler, entry))
        });
        let found = Vec::from_iter(new.iter().map(|(handler, entry, _)| spelling(handler, entry)));
        let successors = mend(&config, &found, text, &mut done);

        let mut taken: Vec<String> = config.handlers.iter().map(|it| it.name.clone()).collect();
        let mut sections = Vec::new();
        for (handler, entry, judged) in &new {
            if successors.contains(&&spelling(handler, entry)) {
                continue;
            }
            let name = free_name(&default_name(handler, &entry.flags), &taken);
            let suspicion = judged.doubt.as_ref().map(|doubt| &doubt.suspicion);
            let table = NewEntry {
                handler,
                flags: &entry.flags,
                inferred: &judged.run.inferred,
                doubt: suspicion.map(|it| &*it.words),
                rivals: suspicion.map_or(&[], |it| &it.rivals),
                is_scanned: true,
            };
            sections.push(file.section(&name, &table));
            taken.push(name.clone());
            done.added.push(name);
        }
        Ok(sections.join("\n"))
    })?;
    Ok(done.notes(&file.shown(), is_accepting))
}

/// Turns each entry whose handler has gone to its successor among `found`, and gives those. An
/// entry keeps its name, and so its snapshot.
fn mend<'a>(
    config: &Config,
    found: &'a [Spelling],
    text: &mut String,
    done: &mut Done,
) -> Vec<&'a Spelling> {
    let mut successors = Vec::new();
    // From the last, so that the places of the others stay as they are.
    for entry in config.handlers.iter().rev().filter(|entry| has_gone(config, entry)) {
        if let Some(spelling) = successor(entry, found) {
            let call = toml::Value::from(spelling.0.to_string()).to_string();
            text.replace_range(entry.call.clone(), &call);
            successors.push(spelling);
            done.followed.push(entry.name.clone());
        } else if entry.leniency.is_granted && comment_out(text, entry.span.clone()) {
            done.retired.push(entry.name.clone());
        } else {
            done.stale.push(entry.name.clone());
        }
    }
    successors
}

/// Only of an entry that `scan` can run is that known. Any other may name build output or an export.
fn has_gone(config: &Config, entry: &Configured) -> bool {
    let (handler, mut given) = (&entry.handler, entry.settings.0.iter());
    let is_lifted = given.any(|it| matches!(it.parsed, Parsed::Extract(true)));
    let path = config.root.join(&handler.target);
    if let Some(slice) = ends_in(&entry.settings.to_flags()).filter(|_| path.exists()) {
        return handler.has_lost(&slice, &Place::at(&config.root));
    }
    let is_module = handler.language.name == "python" && !handler.target.ends_with(".py");
    if is_module || !(is_lifted || entry.leniency.is_granted) {
        return false;
    }
    let own_name = handler.name.rsplit(['.', ':']).next().unwrap_or_default();
    let names_it =
        |file: &Path| source::read(file).map_or(file.is_file(), |it| has_word(&it, own_name));
    match handler.language.syntax.filter(|_| handler.language.can_lift()) {
        _ if !path.exists() => !is_left_out_of_checkout(&config.root, &path),
        Some(_) if path.is_dir() => {
            !path.read_dir().into_iter().flatten().flatten().any(|it| names_it(&it.path()))
        }
        Some(_) => !names_it(&path),
        None => false,
    }
}

fn is_left_out_of_checkout(root: &Path, path: &Path) -> bool {
    Repository::around(root).is_ok_and(|repository| {
        let left_out = repository.left_out_of_checkout().unwrap_or_default();
        left_out.iter().any(|file| repository.top.join(file).starts_with(files::tidy(path)))
    })
}

fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |it: Option<char>| it.is_some_and(|it| it.is_alphanumeric() || it == '_');
    text.match_indices(word).any(|(at, _)| {
        !is_letter(text[..at].chars().next_back())
            && !is_letter(text[at + word.len()..].chars().next())
    })
}

/// The one handler that has its name in another file.
fn successor<'a>(entry: &Configured, found: &'a [Spelling]) -> Option<&'a Spelling> {
    let (old, ends) = spelling_of(entry);
    let mut namesakes = found
        .iter()
        .filter(|(it, own)| it.language == old.language && it.name == old.name && *own == ends);
    let first = namesakes.next()?;
    namesakes.all(|other| other == first).then_some(first)
}

fn spelling_of(entry: &Configured) -> Spelling {
    (entry.handler.clone(), ends_in(&entry.settings.to_flags()))
}

/// Whether it could be done, which needs a table with a heading of its own.
fn comment_out(text: &mut String, span: Range<usize>) -> bool {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    let table = &text[start..span.end];
    if !table.trim_start().starts_with('[') {
        return false;
    }
    let commented: String = table.split_inclusive('\n').map(|line| format!("# {line}")).collect();
    text.replace_range(start..span.end, &commented);
    true
}

/// A name is also a file's, and some systems tell no capitals from small letters.
fn free_name(wanted: &str, taken: &[String]) -> String {
    let wanted = if wanted.is_empty() { "handler" } else { wanted };
    let mut names =
        [wanted.to_owned()].into_iter().chain((2..).map(|count| format!("{wanted}-{count}")));
    names.find(|name| !taken.iter().any(|it| it.eq_ignore_ascii_case(name))).unwrap_or_default()
}

impl Done {
    fn notes(&self, file: &str, is_accepting: bool) -> Vec<String> {
        let next =
            if is_accepting { "" } else { "; `millicore test --accept` records their answers" };
        let sentences = [
            (&self.added, "added to", next),
            (&self.followed, "followed to another file, in", ""),
            (&self.retired, "gone, and so commented out in", "; delete their snapshots too"),
            (&self.stale, "gone, and still in", "; correct or delete these entries"),
        ];
        let mut notes = Vec::from_iter(
            self.added.is_empty().then(|| format!("there is no handler to add to {file}")),
        );
        for (names, what, advice) in sentences.into_iter().filter(|(names, ..)| !names.is_empty()) {
            notes.push(format!("{what} {file}: {}{advice}", names.join(", ")));
        }
        notes
    }
}
