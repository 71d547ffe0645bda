//! The files that `scan` and `lint` may open: the repository's own, wherever a link or an import
//! leads.
//!
//! The boundary binds the whole process, as confinement binds a worker, so that no reader of files
//! can leave it out. The commands that run a handler which the user has named draw none.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use crate::error::{Error, Obstacle, Result};

static BOUNDARY: RwLock<Option<Boundary>> = RwLock::new(None);

/// Its paths have no link in them.
#[derive(Default)]
struct Boundary {
    inside: Vec<PathBuf>,
    /// Files and folders within those, which are the user's and not the repository's.
    withheld: HashSet<PathBuf>,
    /// Whether a file is the user's. It is slow, so it is asked only where a link is followed.
    is_private: Option<fn(&Path) -> bool>,
}

/// From now on only what has been admitted is opened. This admits a file, or all of a folder.
pub(crate) fn admit(real: PathBuf) {
    change(|boundary| boundary.inside.push(real));
}

pub(crate) fn withhold(real: impl IntoIterator<Item = PathBuf>) {
    change(|boundary| boundary.withheld.extend(real));
}

/// No link of the repository's may lead to such a file, even if the file itself may be opened.
pub(crate) fn withhold_from_links(is_private: fn(&Path) -> bool) {
    change(|boundary| boundary.is_private = Some(is_private));
}

fn change(change: impl FnOnce(&mut Boundary)) {
    change(BOUNDARY.write().unwrap_or_else(PoisonError::into_inner).get_or_insert_default());
}

/// Refuses a path that leads out. One that leads nowhere is left for its reader to report.
pub(crate) fn check(path: &Path) -> Result<()> {
    let boundary = BOUNDARY.read().unwrap_or_else(PoisonError::into_inner);
    let Some(boundary) = &*boundary else { return Ok(()) };
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    if !boundary.holds(&real) || boundary.links_to_private(path, &real) {
        let message = format!(
            "{} leads out of the repository or to what git ignores, so it is not opened; put a \
             copy there",
            path.display()
        );
        return Err(Error::Obstructed(message, Obstacle::Outside(path.to_owned())));
    }
    Ok(())
}

/// The same for a file that is to be written, and may not be there yet.
pub(crate) fn check_new(path: &Path) -> Result<()> {
    path.ancestors().find(|it| it.exists()).map_or(Ok(()), check)
}

/// Whether this very entry of a folder is withheld, wherever it leads.
pub(crate) fn is_withheld(path: &Path) -> bool {
    let boundary = BOUNDARY.read().unwrap_or_else(PoisonError::into_inner);
    let Some(boundary) = &*boundary else { return false };
    real_place(path).is_some_and(|place| boundary.withheld.contains(&place))
}

/// Whether there is a file, and it may be opened.
pub(crate) fn has_file(path: &Path) -> bool {
    path.is_file() && check(path).is_ok()
}

impl Boundary {
    fn holds(&self, real: &Path) -> bool {
        self.inside.iter().filter(|top| real.starts_with(top)).any(|top| {
            let mut below_top = real.ancestors().take_while(|it| it != top);
            // Git's own folder may hold a token.
            !below_top.any(|it| it.ends_with(".git") || self.withheld.contains(it))
        })
    }

    fn links_to_private(&self, path: &Path, real: &Path) -> bool {
        let Some(is_private) = self.is_private.filter(|_| path != real) else { return false };
        let mut links = path.ancestors().filter(|it| it.is_symlink()).filter_map(real_place);
        // A private link is one that the user made.
        links.any(|link| self.holds(&link) && !is_private(&link)) && is_private(real)
    }
}

/// Where an entry of a folder is, even if it is a link.
fn real_place(path: &Path) -> Option<PathBuf> {
    let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
    Some(folder.join(path.file_name()?))
}

/// The top of the git repository that an absolute path is in.
pub(crate) fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// What counts as the repository of a path that the user has named, with `here` for the working
/// directory. No link within that repository is followed to find it.
pub(crate) fn top_for(named: &Path, here: &Path) -> PathBuf {
    let mut reached = PathBuf::new();
    let mut top = None;
    for step in here.join(named).components() {
        reached.push(step);
        if top.is_some() && reached.is_symlink() {
            return top.unwrap_or(reached);
        }
        reached = reached.canonicalize().unwrap_or(reached);
        top = repository_of(&reached).map(Path::to_owned).or_else(|| {
            let is_too_wide = env::home_dir().is_some_and(|home| home.starts_with(here));
            (reached.starts_with(here) && !is_too_wide).then(|| here.to_owned())
        });
    }
    top.unwrap_or_else(|| match reached.parent() {
        Some(folder) if reached.is_file() => folder.to_owned(),
        _ => reached,
    })
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn a_named_path_admits_its_repository_and_no_link_widens_that() {
        let scratch = tempfile::tempdir().unwrap();
        let base = scratch.path().canonicalize().unwrap();
        for folder in ["clone/.git", "clone/src", "plain/src", "other/deep"] {
            fs::create_dir_all(base.join(folder)).unwrap();
        }
        fs::write(base.join("other/a.yaml"), "").unwrap();
        symlink(base.join("other"), base.join("clone/out")).unwrap();
        symlink(base.join("other"), base.join("plain/out")).unwrap();
        symlink(base.join("clone"), base.join("alias")).unwrap();
        let rows = [
            ("clone/src", ".", "clone"),
            ("clone", "out/deep", "clone"),
            ("clone", "../other/deep", "other/deep"),
            ("clone", "../other/a.yaml", "other"),
            ("plain", "src", "plain"),
            ("plain", "out/a.yaml", "plain"),
            ("plain", "../alias/src", "clone"),
            ("", "clone/src", "clone"),
        ];
        for (here, named, top) in rows {
            assert_eq!(top_for(Path::new(named), &base.join(here)), base.join(top), "{named}");
        }
    }
}
