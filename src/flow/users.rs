//! The other files that name a function or a variable. One too many is better than one too few,
//! since what they name is then not edited.

use std::collections::BTreeSet;

use super::callers::{local_names, searches};
use super::index::Indexed;
use super::linking::{Home, home_of};
use super::repository::{Files, module_path};
use crate::vocabulary::SELVES;

/// Each with the name that it has for what `owner` defines.
pub(super) fn of<'a>(
    files: &'a Files,
    owner: &'a Indexed,
    name: &'a str,
) -> Vec<(&'a Indexed, &'a str)> {
    let home = |place: usize| owner.source.syntax.home(files.path(place));
    let module = module_path(&owner.source.path);
    let module = module.file_name().unwrap_or_default().to_string_lossy();
    let means_it = |user: &Indexed, local: &str| {
        user.model().mentions.iter().any(|mention| {
            let names = Vec::from_iter(mention.names());
            let Some(end) = names.iter().position(|it| *it == local) else { return false };
            match home_of(files, user, &names[..=end]) {
                Home::File(place) | Home::Beside(place) => home(place) == home(owner.place),
                Home::Foreign => false,
                // As for the table of a base class, or one that is exported under another name.
                Home::Unknown => {
                    (SELVES.contains(names[0]) || end == 0)
                        && files.repository.names(user.place, &module)
                }
            }
        })
    };

    let (mut places, mut exported) = (BTreeSet::new(), vec![name]);
    exported.extend(
        owner.exported_apart.iter().filter(|(own, _)| own == name).map(|(_, outer)| outer.as_str()),
    );
    exported.extend((owner.default_export.as_deref() == Some(name)).then_some("default"));
    for (word, beside) in exported.iter().flat_map(|name| searches(files, owner, name, None)) {
        let naming = files.repository.naming(if word == "default" { &module } else { &word });
        places.extend(naming.into_iter().filter(|place| {
            home(*place) == home(owner.place)
                || beside.iter().all(|it| files.repository.names(*place, it))
        }));
    }
    places.remove(&owner.place);
    let mut users = Vec::new();
    for user in places.into_iter().filter_map(|place| files.open(place)) {
        let locals = exported.iter().flat_map(|name| local_names(user, name));
        users.extend(locals.filter(|local| means_it(user, local)).map(|local| (user, local)));
    }
    users
}
