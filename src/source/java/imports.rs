//! Which file of the repository a Java name means.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::source::outline::{Key, Part};
use crate::source::request::Request;
use crate::source::tree::Node;
use crate::vocabulary::JAVA_QUANTITY;

const SOURCES: &str = "src/main/java";
/// How far below the top of the repository its other modules are looked for.
const DEEPEST_MODULE: usize = 3;

/// The folders that packages start from, the handler's own first.
pub(super) struct Roots(Vec<PathBuf>);

pub(super) enum Import {
    Standard,
    /// A class's file, with the names that follow the class's own.
    Own(PathBuf, Vec<String>),
    /// All the classes in a folder.
    OwnPackage(PathBuf),
    Foreign(String),
    /// The one class of another project that has a stand-in.
    Quantity,
}

/// Empty if it has none. Kotlin and Scala declare theirs alike.
pub(crate) fn package_of(text: &str) -> &str {
    static CLAUSE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^\s*package\s+([\w.]+)").expect("a valid pattern"));
    CLAUSE.captures(text).and_then(|found| found.get(1)).map_or("", |name| name.as_str())
}

pub(crate) fn source_root(file: &Path, text: &str) -> PathBuf {
    let folder = file.parent().unwrap_or(file);
    let package = package_of(text).replace('.', "/");
    let depth = if folder.ends_with(&package) { Path::new(&package).iter().count() } else { 0 };
    folder.ancestors().nth(depth).unwrap_or(folder).to_owned()
}

impl Roots {
    pub fn around(request: &Request) -> Self {
        let mut roots = vec![source_root(&request.file.path, &request.file.text)];
        let top = request.file.path.ancestors().find(|folder| folder.join(".git").exists());
        let mut modules = Vec::from_iter(top.map(Path::to_owned));
        for _ in 0..=DEEPEST_MODULE {
            roots.extend(modules.iter().map(|it| it.join(SOURCES)).filter(|it| it.is_dir()));
            let inner = modules.iter().flat_map(fs::read_dir).flatten().flatten();
            let is_module = |entry: &fs::DirEntry| {
                let name = entry.file_name().to_string_lossy().into_owned();
                entry.file_type().is_ok_and(|it| it.is_dir())
                    && !name.starts_with('.')
                    && !["src", "target", "build", "node_modules"].contains(&name.as_str())
            };
            modules = inner.filter(is_module).map(|entry| entry.path()).collect();
            modules.sort();
        }
        Self(roots)
    }

    pub fn import(&self, names: &[&str]) -> Import {
        if matches!(names.first(), Some(&("java" | "jdk" | "sun"))) {
            return Import::Standard;
        }
        let package = names.iter().take_while(|name| name.starts_with(char::is_lowercase)).count();
        let folders = self.0.iter().map(|root| root.join(names[..package].join("/")));
        let mut own = folders.filter_map(|folder| match &names[package..] {
            [] => folder.is_dir().then_some(Import::OwnPackage(folder)),
            [class, rest @ ..] => {
                let file = Some(folder.join(format!("{class}.java"))).filter(|it| it.is_file())?;
                Some(Import::Own(file, rest.iter().map(|name| (*name).to_owned()).collect()))
            }
        });
        own.next().unwrap_or_else(|| match names.get(..=package) {
            Some(class) if class.join(".") == JAVA_QUANTITY => Import::Quantity,
            _ => Import::Foreign(names[..package].join(".")),
        })
    }
}

impl Import {
    pub fn needs(&self) -> Vec<Key> {
        match self {
            Self::Own(file, inner) => {
                let class = file.file_stem().unwrap_or_default().to_string_lossy();
                let inner =
                    inner.iter().flat_map(|name| [Key::name(file, name), Key::member(name)]);
                inner.chain([Key::name(file, &class)]).collect()
            }
            Self::Foreign(package) => vec![Key::Package(package.clone())],
            Self::Quantity => vec![Key::Package(JAVA_QUANTITY.to_owned())],
            Self::Standard | Self::OwnPackage(_) => Vec::new(),
        }
    }
}

pub(super) fn names_in(name: Node<'_>) -> Vec<&str> {
    let words = name.descendants().filter(|it| it.is_any(&["identifier", "type_identifier"]));
    words.map(Node::text).collect()
}

pub(super) fn part(declaration: Node, path: &Path, roots: &Roots, request: &Request) -> Part {
    let names = names_in(declaration);
    let import = roots.import(&names);
    let always = vec![Key::Scope(path.to_owned())];
    let (provides, needs) = match (&import, declaration.has_token("asterisk")) {
        (_, false) => {
            (Vec::from_iter(names.last().map(|name| Key::name(path, name))), import.needs())
        }
        // The compiler refuses a package with no class in it.
        (Import::OwnPackage(folder), _) => (vec![Key::Effect(folder.clone())], Vec::new()),
        (Import::Foreign(package), _)
            if !request.has_libraries && format!("{package}.Quantity") == JAVA_QUANTITY =>
        {
            (vec![Key::name(path, "Quantity")], Import::Quantity.needs())
        }
        (Import::Foreign(_), _) if !request.has_libraries => (Vec::new(), Vec::new()),
        (Import::Foreign(_), _) => (always, Vec::new()),
        _ => (always, import.needs()),
    };
    Part { provides, needs, ..Part::at(declaration.span()) }
}
