//! Each module of `src/` imports only from those that `lib.rs` declares before it.

use std::fs;

use crate::project::Project;
use crate::repository::path;

#[test]
fn imports_run_one_way() {
    let library = fs::read_to_string(path("src/lib.rs")).unwrap();
    let order: Vec<_> =
        library.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')).collect();
    let rank = |name: &str| order.iter().position(|module| *module == name);
    let word = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().to_owned()
    };
    let files = Project::in_repository("src").must("find . -name '*.rs'");
    let mut imports = 0;
    for file in files.lines().filter(|file| *file != "./lib.rs") {
        let owner = word(&file[2..]);
        let text = fs::read_to_string(path("src").join(file)).unwrap();
        for rest in text.split("crate::").skip(1) {
            let names = rest
                .strip_prefix('{')
                .map_or(vec![rest], |list| list.split('}').next().unwrap().split(", ").collect());
            for used in names.into_iter().map(word) {
                assert!(
                    rank(&used).is_some() && rank(&used) <= rank(&owner),
                    "{file} imports {used}"
                );
                assert!(!(owner == "lint" && used == "harness"), "{file} imports harness");
                imports += 1;
            }
        }
        assert!(
            owner == "document" || !text.contains("granit_parser"),
            "{file} uses the YAML crate"
        );
    }
    assert!(imports > 100);
}
