//! Compiled workers, kept between runs under the digest of all that went into them.
//!
//! An entry is one archive, which is renamed into place and only ever read after that. So runs
//! need no lock: one that has opened an entry can finish reading it, whoever deletes it.

use std::fs::{self, DirBuilder, File};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::error::{Context, Result};

/// In bytes. Past it, the entries that were used longest ago go.
const LARGEST: u64 = 256 << 20;

pub(super) struct Cache {
    /// `None` if the user has no home, and so no cache.
    folder: Option<PathBuf>,
    largest: u64,
}

impl Cache {
    pub fn of_user() -> Self {
        let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
        let base = chosen.or_else(|| Some(env::home_dir()?.join(".cache")));
        Self { folder: base.map(|base| base.join("millicore/workers")), largest: LARGEST }
    }

    /// Fills the folder `output`, from the cache or else by `build`. `inputs` must hold all that
    /// the result depends on. A cache that cannot be used costs only time.
    pub fn fill(
        &self,
        output: &Path,
        inputs: &[&str],
        build: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut digest = Sha256::new();
        for input in inputs {
            digest.update(input.len().to_le_bytes());
            digest.update(input);
        }
        let entry = self.folder.as_ref().map(|folder| folder.join(hex::encode(digest.finalize())));
        if let Some(entry) = entry.as_ref().filter(|entry| restore(entry, output).is_ok()) {
            log::debug!("took the worker from {}", entry.display());
            return Ok(());
        }
        fs::create_dir_all(output).context("cannot write the scratch folder")?;
        build()?;
        if let Some(Err(error)) = entry.map(|entry| self.store(&entry, output)) {
            log::debug!("the worker is not cached: {error}");
        }
        Ok(())
    }

    fn store(&self, entry: &Path, output: &Path) -> io::Result<()> {
        let folder = entry.with_file_name("");
        // What is in it gets run, so nobody else may write there.
        DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        let mut archive = tar::Builder::new(NamedTempFile::new_in(&folder)?);
        archive.append_dir_all(".", output)?;
        let file = archive.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(entry)?;

        let mut entries = Vec::new();
        for found in fs::read_dir(folder)?.flatten() {
            // Another run may have just deleted it.
            let Ok(about) = found.metadata() else { continue };
            entries.push((about.modified()?, about.len(), found.path()));
        }
        entries.sort();
        let mut total = 0;
        for (_, size, path) in entries.into_iter().rev() {
            total += size;
            if total > self.largest {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

fn restore(entry: &Path, output: &Path) -> io::Result<()> {
    let file = File::open(entry)?;
    // A cache that is read-only still serves.
    let _ = file.set_modified(SystemTime::now());
    tar::Archive::new(file).unpack(output)?;
    fs::read_dir(output)?.next().map(drop).ok_or(io::ErrorKind::UnexpectedEof.into())
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    /// Whether it had to be built.
    fn fetch(cache: &Cache, source: &str) -> bool {
        let (scratch, mut was_built) = (tempfile::tempdir().unwrap(), false);
        let (output, contents) = (scratch.path().join("out"), source.repeat(10_000));
        let build = || {
            was_built = true;
            fs::write(output.join("worker"), &contents).context("write")
        };
        cache.fill(&output, &[source], build).unwrap();
        assert_eq!(fs::read_to_string(output.join("worker")).unwrap(), contents);
        was_built
    }

    #[test]
    fn what_was_used_last_stays_and_a_damaged_entry_is_built_again() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: Some(folder.path().into()), largest: 30_000 };
        let built = ["a", "b", "a", "c", "a", "b"].map(|source| {
            // File times advance in ticks.
            thread::sleep(std::time::Duration::from_millis(20));
            fetch(&cache, source)
        });
        assert_eq!(built, [true, true, false, true, false, true]);
        for length in [5000, 0] {
            for entry in fs::read_dir(folder.path()).unwrap() {
                File::options()
                    .write(true)
                    .open(entry.unwrap().path())
                    .unwrap()
                    .set_len(length)
                    .unwrap();
            }
            assert!(fetch(&cache, "b") && !fetch(&cache, "b"));
        }
    }

    #[test]
    fn runs_may_fill_and_evict_at_once() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: Some(folder.path().into()), largest: 30_000 };
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    ["a", "b", "c", "d"].repeat(5).iter().filter(|it| fetch(&cache, it)).count()
                });
            }
        });
        assert!(fetch(&Cache { folder: Some("/dev/null/none".into()), largest: 0 }, "a"));
    }
}
