//! Each module of `src/` imports only from those that `lib.rs` declares before it, and no
//! files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use syn::{Item, UseTree, Visibility};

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
        // In quotes, it is code for a user's crate.
        for rest in text.replace("\"crate::", "").split("crate::").skip(1) {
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
        assert!(owner == "source" || !text.contains("tree_sitter"), "{file} uses tree-sitter");
        assert!(
            owner == "document" || !(text.contains("granit_parser") || text.contains("hcl_edit")),
            "{file} uses a parser's crate"
        );
    }
    assert!(imports > 100);
}

#[test]
fn scan_leaves_text_and_languages_to_the_model() {
    let scan = Project::in_repository("src/scan");
    let files_with =
        |pattern: &str| scan.run(&format!("grep -rlE '{pattern}' . --exclude tests.rs")).stdout;
    assert_eq!(files_with("source::read|files::read|fs::read"), "./picking.rs\n");
    assert_eq!(files_with("Syntax::[A-Z]"), "");
}

/// A module or an item, by the names that lead to it from the crate's root.
type Route = Vec<String>;

#[derive(Default)]
struct Module {
    imports: Vec<Route>,
    /// Each name that it passes on, with where that comes from.
    passes_on: BTreeMap<String, Route>,
}

fn routes(tree: &UseTree, mut route: Route) -> Vec<Route> {
    match tree {
        UseTree::Path(step) => {
            match step.ident.to_string().as_str() {
                "crate" => route.clear(),
                "super" => drop(route.pop()),
                name => route.push(name.to_owned()),
            }
            routes(&step.tree, route)
        }
        UseTree::Group(group) => {
            group.items.iter().flat_map(|tree| routes(tree, route.clone())).collect()
        }
        UseTree::Name(last) => vec![[route, vec![last.ident.to_string()]].concat()],
        UseTree::Rename(last) => vec![[route, vec![last.ident.to_string()]].concat()],
        UseTree::Glob(_) => vec![route],
    }
}

fn read_module(file: &str) -> (Route, Module) {
    let stem = file.trim_start_matches("./").trim_end_matches(".rs").trim_end_matches("/mod");
    let own: Route = stem.split('/').map(String::from).collect();
    let text = fs::read_to_string(path("src").join(file)).unwrap();
    let (mut module, mut has_code) = (Module::default(), false);
    for item in syn::parse_file(&text).unwrap().items {
        match item {
            Item::Use(item) => {
                for route in routes(&item.tree, own.clone()) {
                    if !matches!(item.vis, Visibility::Inherited) {
                        module.passes_on.insert(route.last().unwrap().clone(), route.clone());
                    }
                    module.imports.push(route);
                }
            }
            // A file with code may call its children without importing them.
            Item::Mod(child) if child.ident == "tests" => {}
            Item::Mod(child) => {
                module.imports.push([own.clone(), vec![child.ident.to_string()]].concat());
            }
            _ => has_code = true,
        }
    }
    if !has_code {
        module.imports.clear();
    }
    (own, module)
}

/// The file that defines what a route names.
fn home(modules: &BTreeMap<Route, Module>, route: &Route) -> Route {
    let length = (1..=route.len()).rev().find(|n| modules.contains_key(&route[..*n])).unwrap();
    let passed_on =
        route.get(length).and_then(|name| modules[&route[..length]].passes_on.get(name));
    passed_on
        .filter(|source| *source != route)
        .map_or(route[..length].to_vec(), |source| home(modules, source))
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let files = Project::in_repository("src").must("find . -name '*.rs' ! -name lib.rs");
    let modules: BTreeMap<Route, Module> = files.lines().map(read_module).collect();
    let mut left = BTreeMap::new();
    for (own, module) in &modules {
        let homes = module.imports.iter().map(|route| home(&modules, route));
        left.insert(own.clone(), homes.filter(|it| it != own).collect::<BTreeSet<_>>());
    }
    assert!(left.values().map(BTreeSet::len).sum::<usize>() > 500);
    // Files that import nothing that is left are peeled off. A circle never is.
    while let Some(free) = left.keys().find(|it| left[*it].iter().all(|to| !left.contains_key(to)))
    {
        left.remove(&free.clone());
    }
    let stuck: Vec<_> = left.keys().map(|route| route.join("/")).collect();
    assert!(stuck.is_empty(), "these files are in or above a circle: {stuck:?}");
}
