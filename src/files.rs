//! Reading and replacing users' files.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::boundary;
use crate::error::{Context, Error, Result, bail};

/// Every file of the user's is read through this, or has been held to the boundary in a listing.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    boundary::check(path)?;
    fs::read(path).context(format_args!("cannot read {}", path.display()))
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    decode(path, &read(path)?)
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
/// A symbolic link is followed. Permissions are kept, and so is the owner if the system allows it.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_with(path, bytes, NewOwner::Tolerated)
}

/// The same for a file that millicore did not make, which is left alone if it would change hands.
pub(crate) fn rewrite(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_with(path, bytes, NewOwner::Refused)
}

#[derive(PartialEq)]
enum NewOwner {
    Tolerated,
    Refused,
}

fn replace_with(path: &Path, bytes: &[u8], new_owner: NewOwner) -> Result<()> {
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
            let is_kept = fchown(&file, Some(existing.uid()), Some(existing.gid())).is_ok();
            if !is_kept && new_owner == NewOwner::Refused {
                return Err(io::Error::other(
                    "it would lose its owner or group; run this as its owner",
                ));
            }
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

/// It is deleted when it is dropped. Its path has no link in it.
pub(crate) fn scratch_folder() -> Result<TempDir> {
    let parent = env::temp_dir();
    let make = || tempfile::Builder::new().prefix("millicore-").tempdir_in(parent.canonicalize()?);
    make().map_err(|error: io::Error| {
        let (parent, cause) = (parent.display(), error.kind());
        format!(
            "cannot make a scratch folder in {parent} ({cause}); set TMPDIR to a folder with room"
        )
        .into()
    })
}

/// Writes a file in a scratch folder, with the folders that lead to it.
pub(crate) fn write_scratch(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let write =
        || fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, contents));
    write().map_err(|error| {
        let folder = env::temp_dir();
        format!("cannot write in {} ({error}); set TMPDIR to a folder with room", folder.display())
            .into()
    })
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
    let top = boundary::repository_of(&here).unwrap_or(&here);
    let relative = file.strip_prefix(top).unwrap_or(file);
    relative.components().collect::<PathBuf>().to_string_lossy().into_owned()
}

/// A path with its `.` and `..` worked out, as far as its own names allow.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(part);
        }
    }
    tidy
}

/// Whether a relative path is made of plain names, and so cannot lead out of a folder.
pub(crate) fn stays_within(path: &Path) -> bool {
    path.components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir))
}

/// A path from the root, whether or not anything is there.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    tidy(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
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

/// Whether its name shows a file to be prose, a picture or binary data, which no handler reads.
pub(crate) fn is_inert(file: &Path) -> bool {
    const EXTENSIONS: [&str; 19] = [
        "adoc", "bin", "gif", "ico", "ipynb", "jar", "jpeg", "jpg", "md", "mp4", "parquet", "pdf",
        "png", "rst", "svg", "ttf", "webp", "woff2", "zip",
    ];
    let has_extension = |own: &OsStr| EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it));
    file.extension().is_some_and(has_extension)
        || file.ends_with("README")
        || file.ends_with("LICENSE")
}
