//! A scratch copy of a git revision. The user's tree, index and stash are only read.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::adapter::{Mirror, Place};
use crate::error::{Context, Result, bail};
use crate::printable::printable;

/// Installed dependencies, which git ignores and a handler needs.
const DEPENDENCY_FOLDERS: [&str; 5] = ["node_modules", ".venv", "venv", "vendor", "charts"];

pub(crate) struct Checkout {
    top: PathBuf,
    copy: PathBuf,
    _scratch: TempDir,
}

impl Checkout {
    pub fn new(directory: &Path, revision: &str) -> Result<Self> {
        let scratch = tempfile::Builder::new()
            .prefix("millicore-base-")
            .tempdir()
            .context("cannot make a scratch folder")?;
        let folder = scratch.path().canonicalize().context("cannot open the scratch folder")?;
        let (index, copy) = (folder.join("index"), folder.join("tree"));
        let shown = printable(revision);

        let Ok(top) = git(directory, None, &["rev-parse", "--show-toplevel"])? else {
            bail!("--base needs a git repository, and {} is not in one", directory.display());
        };
        let top = PathBuf::from(top);
        let wanted = format!("{revision}^{{commit}}");
        let Ok(commit) = git(&top, None, &["rev-parse", "--verify", "--end-of-options", &wanted])?
        else {
            if git(&top, None, &["rev-parse", "--is-shallow-repository"])?.as_deref() == Ok("true")
            {
                bail!(
                    "this shallow clone does not have `{shown}`. Run `git fetch --unshallow`, or in \
                     GitHub Actions check out with `fetch-depth: 0`"
                );
            }
            bail!("git does not know the revision `{shown}`; check its spelling, or fetch it");
        };
        // Unlike `git archive`, this keeps the files that are marked `export-ignore`.
        let prefix = format!("--prefix={}/", copy.display());
        for arguments in [&["read-tree", &commit][..], &["checkout-index", "--all", &prefix]] {
            if let Err(words) = git(&top, Some(&index), arguments)? {
                bail!("cannot copy the revision `{shown}`: {}", printable(&words));
            }
        }
        let ignored =
            git(&top, None, &["ls-files", "-z", "--others", "--directory"])?.unwrap_or_default();
        for entry in ignored.split('\0').map(|entry| Path::new(entry.trim_end_matches('/'))) {
            let is_named = |path: &Path| {
                DEPENDENCY_FOLDERS.iter().any(|name| path.file_name() == Some(OsStr::new(name)))
            };
            if is_named(entry)
                || (entry.extension() == Some("tgz".as_ref())
                    && entry.parent().is_some_and(is_named))
            {
                // This fails where the older revision has no such parent, and so no use for it.
                let _ = std::os::unix::fs::symlink(top.join(entry), copy.join(entry));
            }
        }
        Ok(Self { top, copy, _scratch: scratch })
    }

    /// The place in the copy that stands for a place in the working tree.
    pub fn place(&self, place: &Place) -> Result<Place> {
        let mirror = Mirror { tree: self.top.clone(), copy: self.copy.clone() };
        let moved = Place { mirror: Some(mirror), ..place.clone() };
        let directory = moved.resolve(&place.directory);
        std::fs::create_dir_all(&directory).context("cannot write the scratch folder")?;
        Ok(Place { directory, ..moved })
    }
}

/// Git's output, or its complaint.
fn git(
    directory: &Path,
    index: Option<&Path>,
    arguments: &[&str],
) -> Result<Result<String, String>> {
    let mut command = Command::new("git");
    command
        .args(["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"])
        .args(arguments);
    command
        .envs(index.map(|index| ("GIT_INDEX_FILE", index)))
        .current_dir(directory)
        .stdin(Stdio::null());
    let output = command.output().context("--base needs `git`, which did not run")?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end_matches('\n').to_owned();
    Ok(if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) })
}
