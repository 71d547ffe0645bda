//! Which file a dotted name leads to, through the imports of the file that has it.

use super::index::{Indexed, binds};
use super::repository::{Files, module_path};
use crate::source::{Import, Linked};
use crate::vocabulary::SELVES;

/// How many files may pass a name on.
const MOST_STEPS: usize = 4;

/// Where the function of some name is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Home {
    File(usize),
    /// In the Go package or the chart that has this file.
    Beside(usize),
    Foreign,
    Unknown,
}

/// `names` ends with the function's. It has an empty one for a receiver that is no variable.
pub(super) fn home_of(files: &Files, user: &Indexed, names: &[&str]) -> Home {
    let Some((name, qualifiers)) = names.split_last() else { return Home::Unknown };
    let first = qualifiers.first().unwrap_or(name);
    let is_defined = !user.functions(name).is_empty();
    if let Some(import) = import_of(user, first) {
        return through(files, user, import, &names[1..], MOST_STEPS);
    }
    match qualifiers {
        [] if defines(user, name) => Home::File(user.place),
        [_] if is_defined && (SELVES.contains(first) || defines(user, first)) => {
            Home::File(user.place)
        }
        [] if user.source.syntax.home(&user.source.path) != user.source.path => {
            // Go's import with a dot brings in a whole package.
            let stars = user.imports.iter().filter(|import| import.local.is_none());
            let mut packages = stars.map(|star| through(files, user, star, &[], MOST_STEPS));
            let has_it = |home: &Home| matches!(home, Home::Beside(place) if defined_beside(files, *place, name).is_some());
            packages.find(has_it).unwrap_or(Home::Beside(user.place))
        }
        [] => through_stars(files, user, name, MOST_STEPS),
        // Java and Rust need no import for a neighbour's type, nor Rust for a module.
        [.., owner] if user.source.syntax.names_neighbours() && !SELVES.contains(owner) => {
            let has_it = |place| files.repository.names(place, name);
            let has_type =
                |place| has_it(place) && files.open(place).is_some_and(|it| defines(it, owner));
            if owner.starts_with(char::is_uppercase) {
                let home = files.nearest(&files.repository.naming(owner), user.place, has_type);
                return home.map_or(Home::Foreign, Home::File);
            }
            files
                .ending_in(&[owner], user.place)
                .filter(|it| has_it(*it))
                .map_or(Home::Unknown, Home::File)
        }
        _ => Home::Unknown,
    }
}

/// The file that has a function, in the Go package or the chart of another.
pub(super) fn defined_beside<'a>(
    files: &'a Files,
    place: usize,
    name: &str,
) -> Option<&'a Indexed> {
    let syntax = files.open(place)?.source.syntax;
    let home = |place| syntax.home(files.path(place));
    let named = files.repository.naming(name).into_iter();
    let mut beside = named.filter(|other| home(*other) == home(place));
    beside.find_map(|it| files.open(it).filter(|it| !it.functions(name).is_empty()))
}

/// `inner` has the names that follow the imported one.
fn through(files: &Files, user: &Indexed, import: &Import, inner: &[&str], steps: usize) -> Home {
    let names: Vec<&str> =
        import.item.as_deref().into_iter().chain(inner.iter().copied()).collect();
    let (place, used) = match files.repository.link(&user.source, &import.module, &names) {
        Linked::Foreign => return Home::Foreign,
        Linked::Own(path, _) if user.source.syntax.home(&user.source.path) != user.source.path => {
            let paths = files.repository.paths();
            let inside = paths.partition_point(|it| *it < path)..paths.len();
            let mut inside = inside.take_while(|it| paths[*it].starts_with(&path));
            let own = inside.find(|it| user.source.syntax.home(&paths[*it]) == path);
            return own.map_or(Home::Unknown, Home::Beside);
        }
        Linked::Own(path, used) => (files.place_of(&path), used),
        Linked::Unknown => by_name(files, user, &import.module, &names),
    };
    let Some(place) = place else { return Home::Unknown };
    match &names[used..] {
        [] => Home::File(place),
        rest => exported(files, place, rest, steps),
    }
}

/// The file whose path ends as the module's name does, and how many of `inner` are part of that.
fn by_name(files: &Files, user: &Indexed, module: &str, inner: &[&str]) -> (Option<usize>, usize) {
    let is_relative = |name: &&str| matches!(*name, "" | "crate" | "super" | "self" | "js" | "ts");
    let written: Vec<&str> = module.split(['/', '.', ':']).filter(|it| !is_relative(it)).collect();
    for used in (0..inner.len().max(1)).rev() {
        let names = [&written[..], &inner[..used]].concat();
        // The first may be an alias such as `@`, or the name of a crate.
        let tails = [&names[..], names.get(1..).unwrap_or_default()];
        if let Some(place) = tails.iter().find_map(|tail| files.ending_in(tail, user.place)) {
            return (Some(place), used);
        }
    }
    (None, 0)
}

/// Where the first of some names is defined, which a file has or passes on.
fn exported(files: &Files, place: usize, names: &[&str], steps: usize) -> Home {
    let Some(file) = files.open(place).filter(|_| steps > 0) else { return Home::Unknown };
    match import_of(file, names[0]) {
        Some(import) => through(files, file, import, &names[1..], steps - 1),
        None if names[0] == "default" || defines(file, names[0]) => Home::File(place),
        None => through_stars(files, file, names[0], steps - 1),
    }
}

fn through_stars(files: &Files, user: &Indexed, name: &str, steps: usize) -> Home {
    for star in user.imports.iter().filter(|import| import.local.is_none()) {
        let Home::File(place) = through(files, user, star, &[], steps) else { continue };
        let is_index = module_path(files.path(place)) != files.path(place).with_extension("");
        if (is_index || files.repository.names(place, name))
            && let found @ Home::File(_) = exported(files, place, &[name], steps)
        {
            return found;
        }
    }
    Home::Unknown
}

fn import_of<'a>(file: &'a Indexed, name: &str) -> Option<&'a Import> {
    file.imports.iter().find(|import| import.local.as_deref() == Some(name))
}

/// As a function, a type or a variable of the whole file.
fn defines(file: &Indexed, name: &str) -> bool {
    let model = file.model();
    let is_global = |place: &usize| {
        !model.bindings[*place].is_local && binds(&model.bindings[*place].target, name)
    };
    !file.functions(name).is_empty()
        || model.types.iter().any(|definition| definition.name == name)
        || file.setters(name).iter().any(is_global)
}
