//! Compiled workers, kept between runs under the digest of all that went into them.
//!
//! An entry is one archive, which is renamed into place and only ever read after that. So runs
//! need no lock: one that has opened an entry can finish reading it, whoever deletes it. It ends
//! with a digest of its name and its bytes, so one that has been damaged is built again.

use std::fs::{self, DirBuilder, File};
use std::io::{Read, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::place::Place;
use crate::error::{Context, Result};

/// In bytes. Past it, the entries that were used longest ago go.
const LARGEST: u64 = 256 << 20;

pub(super) struct Cache {
    /// `None` if the user has no home, and so no cache.
    folder: Option<PathBuf>,
    largest: u64,
    /// What an unconfined compiler has built may hold the user's secrets, so it is kept apart.
    is_confined: bool,
}

impl Cache {
    pub fn of_user(place: &Place) -> Self {
        let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
        let base = chosen.or_else(|| Some(env::home_dir()?.join(".cache")));
        let folder = base.filter(|_| place.uses_cache).map(|base| base.join("millicore/workers"));
        let is_confined = place.sandbox.as_ref().is_some_and(|sandbox| sandbox.is_enforced());
        Self { folder, largest: LARGEST, is_confined }
    }

    /// Fills the folder `output`, from the cache or else by `build`. `inputs` must hold all that
    /// the result depends on. A cache that cannot be used costs only time.
    pub fn fill(
        &self,
        output: &Path,
        inputs: &[&str],
        build: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let mut digest = Sha256::new_with_prefix([u8::from(self.is_confined)]);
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
        let mut archive = tar::Builder::new(Vec::new());
        archive.append_dir_all(".", output)?;
        let (archive, mut file) = (archive.into_inner()?, NamedTempFile::new_in(&folder)?);
        file.write_all(&archive)?;
        file.write_all(&seal(entry, &archive))?;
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
    let (mut file, mut bytes) = (File::open(entry)?, Vec::new());
    // A cache that is read-only still serves.
    let _ = file.set_modified(SystemTime::now());
    file.read_to_end(&mut bytes)?;
    match bytes.split_last_chunk() {
        Some((archive, last)) if *last == seal(entry, archive) => {
            tar::Archive::new(archive).unpack(output)
        }
        _ => Err(io::ErrorKind::InvalidData.into()),
    }
}

fn seal(entry: &Path, archive: &[u8]) -> [u8; 32] {
    let name = entry.file_name().unwrap_or_default().as_encoded_bytes();
    Sha256::new_with_prefix(name).chain_update(archive).finalize().into()
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::worker::Enforcement::{self, BySystem, Waived};
    use crate::worker::Sandbox;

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
        let cache =
            Cache { folder: Some(folder.path().into()), largest: 30_000, is_confined: false };
        let built = ["a", "b", "a", "c", "a", "b"].map(|source| {
            // File times advance in ticks.
            thread::sleep(std::time::Duration::from_millis(20));
            fetch(&cache, source)
        });
        assert_eq!(built, [true, true, false, true, false, true]);
        let damages: [fn(&mut Vec<u8>); 3] =
            [|bytes| bytes[5000] ^= 1, |bytes| bytes.truncate(5000), Vec::clear];
        for damage in damages {
            let entries = fs::read_dir(folder.path()).unwrap().map(|it| it.unwrap().path());
            for entry in entries.filter(|it| fs::metadata(it).unwrap().len() > 5000) {
                let mut bytes = fs::read(&entry).unwrap();
                damage(&mut bytes);
                fs::write(entry, bytes).unwrap();
            }
            assert!(fetch(&cache, "b") && !fetch(&cache, "b"));
        }
    }

    #[test]
    fn a_scan_takes_nothing_that_an_unconfined_compiler_has_built() {
        let folder = tempfile::tempdir().unwrap();
        let cache = |enforcement: Option<Enforcement>| {
            let sandbox = enforcement.map(|it| Sandbox::new(it).into());
            let place = Place { sandbox, ..Place::at(folder.path()) };
            Cache { folder: Some(folder.path().into()), ..Cache::of_user(&place) }
        };
        let runs = [Some(Waived), None, Some(BySystem), Some(BySystem)];
        assert_eq!(runs.map(|it| fetch(&cache(it), "a")), [true, false, true, false]);
    }

    #[test]
    fn runs_may_fill_and_evict_at_once() {
        let folder = tempfile::tempdir().unwrap();
        let cache =
            Cache { folder: Some(folder.path().into()), largest: 30_000, is_confined: false };
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| {
                    ["a", "b", "c", "d"].repeat(5).iter().filter(|it| fetch(&cache, it)).count()
                });
            }
        });
        assert!(fetch(
            &Cache { folder: Some("/dev/null/none".into()), largest: 0, is_confined: false },
            "a"
        ));
    }
}
