//! The uses of a function in all the files of a repository.
//!
//! The files that have a name are searched once, however many functions have that name.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::index::{Holder, Indexed, Spot, within};
use super::linking::{Home, home_of};
use super::repository::{Files, module_path};
use crate::source::{Access, Binding, Expr, Import, Root, Route};
use crate::vocabulary::{RESOURCES, VAGUE_RESOURCES};
use crate::words::Words;

/// How many a trace goes through. The function that has the call is the first.
pub(super) const MOST_CALLERS: usize = 2;
/// A common name is looked for only in the files that also name its class or its module.
const MOST_FILES: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Use {
    pub file: usize,
    pub manner: Manner,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Manner {
    Called(usize),
    /// As a value, which something else may call.
    Held(Holder),
    /// Others may now call it, which is no use in itself.
    Exported,
    /// It is used where no trace looks: in a template, a gap or another language, or under a new name.
    Unseen,
}

/// By the file, the Go package or the chart that has the function.
type Uses = HashMap<PathBuf, Vec<Use>>;
/// A name, and another word that a file must have.
type Search = (String, Option<String>);

#[derive(Default)]
pub(super) struct Callers(Mutex<HashMap<Search, Arc<OnceLock<Uses>>>>);

impl Use {
    /// `file` is its own.
    pub fn spot(self, file: &Indexed) -> Spot<'_> {
        match self.manner {
            Manner::Called(place) => file.spot(Holder::Call(place)),
            Manner::Held(holder) => file.spot(holder),
            Manner::Exported | Manner::Unseen => Spot { file, scope: None, at: 0 },
        }
    }
}

impl Callers {
    pub fn of(&self, files: &Files, file: &Indexed, scope: usize) -> Vec<Use> {
        let (source, function) = (&file.source, &file.model().scopes[scope]);
        let (Some(name), Some(full_name)) = (&function.own_name, &function.name) else {
            return Vec::new();
        };
        if function.parent.is_some() && function.is_private && name == full_name {
            return uses_of_variable(Spot { file, scope: function.parent, at: 0 }, name);
        }
        let (name, class) = match full_name.strip_suffix(name).and_then(|it| it.rsplit('.').nth(1))
        {
            Some(class) if matches!(&**name, "__init__" | "constructor") => (class, None),
            class => (&**name, class),
        };
        let home = source.syntax.home(&source.path);
        let is_at_home = |found: &Home| match found {
            Home::File(place) | Home::Beside(place) => {
                source.syntax.home(files.path(*place)) == home
            }
            Home::Unknown => class.is_some(),
            Home::Foreign => false,
        };
        let own = uses_in(files, file, name).into_iter().filter(|(found, _)| is_at_home(found));
        let mut uses: Vec<Use> = own.map(|(_, found)| found).collect();
        for (_, outer) in file.exported_apart.iter().filter(|(own, _)| own == name) {
            let is_followed = outer == name || outer == "default";
            let manner = if is_followed { Manner::Exported } else { Manner::Unseen };
            uses.push(Use { file: file.place, manner });
        }
        // A component's template may give it anything.
        uses.extend(
            source.has_template().then_some(Use { file: file.place, manner: Manner::Exported }),
        );
        for search in searches(files, file, name, class) {
            let known = self.slot(&search);
            let found = known.get_or_init(|| uses_of_name(files, &search)).get(home);
            uses.extend(found.into_iter().flatten().filter(|it| it.file != file.place));
        }
        let mut seen = HashSet::new();
        uses.retain(|found| seen.insert(*found));
        uses
    }

    fn slot(&self, search: &Search) -> Arc<OnceLock<Uses>> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(search.clone()).or_default().clone()
    }
}

/// By which words the other files that may use a function are picked.
pub(super) fn searches(
    files: &Files,
    file: &Indexed,
    name: &str,
    class: Option<&str>,
) -> Vec<Search> {
    let module = module_path(file.source.syntax.home(&file.source.path));
    let module = module.file_name().unwrap_or_default().to_string_lossy();
    let is_common = class.is_some() || files.repository.naming(last_word(name)).len() > MOST_FILES;
    let beside = (is_common && !is_distinctive(name)).then(|| last_word(class.unwrap_or(&module)));
    let mut searches = vec![(name.to_owned(), beside.map(String::from))];
    if name == "default" || file.default_export.as_deref() == Some(name) {
        searches.push(("default".to_owned(), Some(last_word(&module).to_owned())));
    }
    searches
}

fn uses_of_name(files: &Files, (name, beside): &Search) -> Uses {
    let repository = &files.repository;
    let first_word = beside.as_deref().filter(|_| name == "default").unwrap_or(last_word(name));
    let mut places = repository.naming(first_word);
    places.retain(|place| beside.iter().all(|word| repository.names(*place, word)));
    let opened: Vec<&Indexed> = places.into_iter().filter_map(|place| files.open(place)).collect();
    let defining = opened.iter().filter(|file| !file.functions(name).is_empty());
    let defining: Vec<usize> = defining.map(|file| file.place).collect();

    let mut uses = Uses::new();
    for file in opened {
        let syntax = file.source.syntax;
        let nearest = || {
            let is_alike =
                |place| files.open(place).map(|it| it.source.syntax) == syntax.callable();
            files.nearest(&defining, file.place, is_alike)
        };
        let is_method = |place: &usize| {
            let Some(home) = files.open(*place) else { return false };
            home.functions(name)
                .iter()
                .any(|it| home.model().scopes[*it].name.as_ref() != Some(name))
        };
        for (home, found) in uses_in(files, file, name) {
            let place = match home {
                Home::File(place) => Some(place),
                // A chart also knows the templates of its subcharts.
                Home::Beside(_) if syntax.module_name(&file.source.path).is_none() => nearest(),
                Home::Beside(place) => Some(place),
                Home::Unknown if is_distinctive(name) => nearest(),
                Home::Unknown => nearest().filter(is_method),
                Home::Foreign => None,
            };
            if let Some(place) = place {
                uses.entry(syntax.home(files.path(place)).to_owned()).or_default().push(found);
            }
        }
    }
    uses
}

/// Those of any function that has this name, each with where that function is.
fn uses_in(files: &Files, file: &Indexed, name: &str) -> Vec<(Home, Use)> {
    let unseen = Use { file: file.place, manner: Manner::Unseen };
    if file.source.syntax.foreign_name().is_some() {
        let is_named = file.model().whole().names().any(|it| it == name);
        return Vec::from_iter(is_named.then_some((Home::Unknown, unseen)));
    }
    let mut uses = taken_apart(files, file, name);
    for local in local_names(file, name) {
        let before = uses.len();
        let mut homes = HashMap::new();
        for holder in file.readers(local) {
            let spot = file.spot(*holder);
            for (names, manner) in mentions(file, *holder, local) {
                if names.len() > 1 || spot.owner_of(local).is_none() {
                    let home =
                        *homes.entry(names).or_insert_with_key(|it| home_of(files, file, it));
                    uses.extend(through_alias(spot, manner, name).into_iter().map(|it| (home, it)));
                }
            }
        }
        let is_passed_on = local != name && name != "default" && file.readers(local).is_empty();
        let is_in_template = uses.len() == before && file.source.has_template();
        if is_passed_on || is_in_template || file.model().is_unread(local) {
            uses.push((home_of(files, file, &[local]), unseen));
        }
    }
    uses
}

/// A name, and all that a file's imports call it.
pub(super) fn local_names<'a>(file: &'a Indexed, name: &'a str) -> BTreeSet<&'a str> {
    let is_of_it = |import: &&Import| match &import.item {
        Some(item) => item == name,
        None => name == "default",
    };
    let imported = file.imports.iter().filter(is_of_it).filter_map(|it| it.local.as_deref());
    imported.chain([name]).collect()
}

/// The uses of each variable that is set as in `const { parse } = units`.
fn taken_apart(files: &Files, file: &Indexed, name: &str) -> Vec<(Home, Use)> {
    let mut uses = Vec::new();
    for (place, variable) in file.takers(name) {
        let whole = dotted(&file.model().bindings[*place].value);
        let is_import = file.imports.iter().any(|it| it.local.as_ref() == Some(variable));
        let names = match whole {
            None if is_import => vec![variable.as_str()],
            _ => [whole.unwrap_or(vec![""]), vec![name]].concat(),
        };
        let home = home_of(files, file, &names);
        let found = uses_of_variable(file.spot(Holder::Binding(*place)), variable);
        uses.extend(found.into_iter().map(|found| (home, found)));
    }
    uses
}

/// A function that is put in a variable of some function is used where that variable is.
fn through_alias(spot: Spot, manner: Manner, name: &str) -> Vec<Use> {
    let one = |manner| vec![Use { file: spot.file.place, manner }];
    let Manner::Held(Holder::Binding(place)) = manner else { return one(manner) };
    let Binding { target, value, .. } = &spot.model().bindings[place];
    let is_renamed = |it: &Expr| matches!(it, Expr::Keyed(key, inner) if key != name && inner.variable() == Some(name));
    match (target.variable(), &target.names()[..]) {
        (_, [.., "exports"]) if !value.parts().iter().any(is_renamed) => one(Manner::Exported),
        (_, [.., "exports", outer]) if *outer == name || *outer == "default" => {
            one(Manner::Exported)
        }
        (Some(alias), _) if spot.scope.is_some() => uses_of_variable(spot, alias),
        _ => one(manner),
    }
}

fn uses_of_variable(spot: Spot, name: &str) -> Vec<Use> {
    let file = spot.file;
    let found = spot.readers_of_variable(name).into_iter().flat_map(|it| mentions(file, it, name));
    let bare = found.filter(|(names, _)| names.len() == 1);
    bare.map(|(_, manner)| Use { file: file.place, manner }).collect()
}

/// Each dotted name in a holder that ends in `name`.
fn mentions<'a>(file: &'a Indexed, holder: Holder, name: &str) -> Vec<(Vec<&'a str>, Manner)> {
    let mut found = Vec::new();
    for value in file.values_of(holder).into_iter().flat_map(within) {
        let Some(names) = dotted(value).filter(|names| names.last() == Some(&name)) else {
            continue;
        };
        found.push(match holder {
            Holder::Call(place) if std::ptr::eq(value, &file.model().calls[place].callee) => {
                (names, Manner::Called(place))
            }
            _ => (names, Manner::Held(holder)),
        });
    }
    found
}

/// The names of a path that ends in one. What has no name at its start gets an empty one.
pub(super) fn dotted(value: &Expr) -> Option<Vec<&str>> {
    let Expr::Path(Route { root, steps }) = value else { return None };
    let lead = matches!(root, Root::Value(_)).then_some("");
    let is_named = !matches!(steps.last(), Some(Access::Element(_)));
    is_named.then(|| lead.into_iter().chain(value.names()).collect())
}

/// Whether a name means the same wherever it is, as `parseCpu` does and `parse` does not.
fn is_distinctive(name: &str) -> bool {
    let words = Words::of(name);
    words.0.len() > 1 && (RESOURCES.has_word_of(&words) || VAGUE_RESOURCES.has_word_of(&words))
}

/// A template's name and a module's may have dots and dashes in them.
fn last_word(name: &str) -> &str {
    name.rsplit(|c: char| !c.is_alphanumeric() && c != '_')
        .find(|it| !it.is_empty())
        .unwrap_or(name)
}
