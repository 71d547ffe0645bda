//! Files of this repository, as tests read them.

use std::fs;
use std::path::{Path, PathBuf};

pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn json_lines(relative: &str) -> Vec<serde_json::Value> {
    let text = fs::read_to_string(path(relative)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The contents of the files in a folder, which must have some.
pub fn files_in(relative: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(path(relative)).unwrap();
    let files: Vec<_> = entries.map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect();
    assert!(!files.is_empty(), "{relative} is empty");
    files
}

/// Compares a text with `snapshots/NAME.snap`.
pub fn assert_snapshot(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => path("snapshots"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, text);
    });
}
