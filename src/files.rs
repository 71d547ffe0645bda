//! Reading and replacing users' files.

use std::env;
use std::fs::{self, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::error::{Context, Error, Result, bail};

pub(crate) fn read_text(path: &Path) -> Result<String> {
    decode(path, &fs::read(path).context(format_args!("cannot read {}", path.display()))?)
}

/// A byte order mark picks UTF-8 or UTF-16, and is dropped.
pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        bail!("{} is not valid {}; save it as UTF-8", path.display(), encoding.name());
    }
    Ok(text.into_owned())
}

/// A file's text, or `None` if there is no such file.
pub(crate) fn read_text_if_any(path: &Path) -> Result<Option<String>> {
    path.exists().then(|| read_text(path)).transpose()
}

/// Replaces a file in one step, so that a reader or a crash sees the old bytes or the new.
/// A symbolic link is followed, and permissions are kept.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new()
            .prefix(".millicore-")
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(folder)?;
        file.write_all(bytes)?;
        if let Ok(existing) = fs::metadata(&target) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(|error| error.error)
    };
    write().context(format_args!("cannot write {}", path.display()))
}

/// Replaces a file with what `edit` makes of it. Other runs of millicore wait their turn, so that
/// no run's addition is lost.
pub(crate) fn update(path: &Path, edit: impl FnOnce() -> Result<String>) -> Result<()> {
    let lock_folder = || {
        let folder = std::path::absolute(path)?.with_file_name("");
        fs::create_dir_all(&folder)?;
        let folder = fs::File::open(folder)?;
        folder.lock().map(|()| folder)
    };
    let _lock = lock_folder().context(format_args!("cannot lock {}", path.display()))?;
    replace(path, edit()?.as_bytes())
}

pub(crate) fn too_new(path: &Path, version: u64, known: u64) -> Error {
    let path = path.display();
    Error::Message(format!(
        "{path} has format version {version}, and this millicore reads up to {known}; upgrade it"
    ))
}

/// A path from the top of the repository, as code-scanning services want it, or from here.
pub(crate) fn shown(file: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let top = here.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&here);
    let relative = file.strip_prefix(top).unwrap_or(file);
    relative.components().collect::<PathBuf>().to_string_lossy().into_owned()
}

/// Writes a report. A pipe or a device is written to as it is, where a file is replaced.
pub(crate) fn write_report(path: &Path, bytes: &[u8]) -> Result<()> {
    // `/dev/stdout` may lead to a regular file, which others are writing too.
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|special| path.starts_with(special));
    if !is_descriptor && fs::metadata(path).ok().is_none_or(|found| found.is_file()) {
        return replace(path, bytes);
    }
    let write = || fs::OpenOptions::new().append(true).open(path)?.write_all(bytes);
    write().context(format_args!("cannot write {}", path.display()))
}
