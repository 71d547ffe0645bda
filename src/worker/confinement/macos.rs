//! macOS: a profile for `sandbox-exec`.

use std::ffi::OsString;
use std::path::Path;

use super::rules::Confinement;

/// `kern.procargs2` would give the environment of the user's other processes.
const FIXED_RULES: &str = r#"(version 1)
(deny default)
(allow process-fork process-exec)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-read-metadata)
(allow file-read* (literal "/") (subpath "/private/var/db/dyld") (subpath "/private/var/select"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
"#;

/// The command to put before a program's. Paths go in as parameters, so they stay text.
pub(in crate::worker) fn wrapper(confinement: &Confinement) -> Vec<OsString> {
    let reading = confinement.all_readable().map(|path| ("", path));
    let writing = confinement.all_writable().map(|path| (" file-write*", path));
    // The system compares real paths.
    let real = |(more, path): (_, &Path)| Some((more, path.canonicalize().ok()?));

    let (mut words, mut profile) = (vec!["/usr/bin/sandbox-exec".into()], FIXED_RULES.to_owned());
    for (index, (more, path)) in reading.chain(writing).filter_map(real).enumerate() {
        let mut definition = OsString::from(format!("PATH_{index}="));
        definition.push(path);
        words.extend(["-D".into(), definition]);
        profile += &format!(
            "(allow file-read* file-map-executable{more} (subpath (param \"PATH_{index}\")))\n"
        );
    }
    words.extend(["-p".into(), profile.into()]);
    words
}

#[cfg(test)]
mod tests {
    use super::super::rules::Enforcement;
    use super::*;

    #[test]
    fn only_the_own_folder_is_writable_and_its_name_stays_out_of_the_profile() {
        let folder = tempfile::Builder::new().prefix("\") (allow default").tempdir().unwrap();
        let own_folder = folder.path().canonicalize().unwrap();
        let mut words = wrapper(&Confinement {
            own_folder: own_folder.clone(),
            shared_folder: None,
            readable: Vec::new(),
            path: Vec::new(),
            enforcement: Enforcement::BySystem,
        });
        let profile = words.pop().unwrap().into_string().unwrap();
        let (name, path) = words[words.len() - 2].to_str().unwrap().split_once('=').unwrap();
        let writable = Vec::from_iter(profile.lines().filter(|it| it.contains("file-write*")));
        assert!(matches!(writable[..], [only] if only.contains(&format!("{name:?}"))));
        assert_eq!(Path::new(path), own_folder);
        assert!(!profile.contains("allow default"));
    }
}
