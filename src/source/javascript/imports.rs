//! What a JavaScript file takes from others: by `import`, by `export ... from` or by `require`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::resolve::{Resolver, is_module, lifted_script_name, unquoted};
use crate::source::model::Import;
use crate::source::namespace::Imported;
use crate::source::outline::{Key, Part};
use crate::source::signature::key_of;
use crate::source::store::Store;
use crate::source::tree::Node;

/// One name of an `import` or of an `export ... from`.
pub(super) struct Link<'a> {
    specifier: &'a str,
    /// `None` for a package.
    pub file: Option<PathBuf>,
    is_of_module: bool,
    taken: Taken<'a>,
    /// What it is called here, if anything.
    name: Option<&'a str>,
    is_passed_on: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Taken<'a> {
    Name(&'a str),
    Namespace,
    /// What `require` gives.
    Exports,
    Nothing,
}

/// With what it is called here, if anything.
type Named<'a> = (Taken<'a>, Option<&'a str>);

impl<'a> Link<'a> {
    pub fn local_name(&self) -> Option<&'a str> {
        self.name.filter(|_| !self.is_passed_on)
    }

    /// As in `export * from`.
    pub fn is_for_all(&self) -> bool {
        self.is_passed_on && self.name.is_none()
    }

    pub fn is_for_effect(&self) -> bool {
        self.taken == Taken::Nothing
    }

    pub fn origin(&self) -> Imported {
        match (self.file.clone(), self.taken) {
            (None, _) => Imported::Package(self.specifier.to_owned()),
            (Some(file), Taken::Name(name)) if name != "default" || self.is_of_module => {
                Imported::Item(file, name.to_owned())
            }
            (Some(file), _) => Imported::Module(file),
        }
    }

    /// A statement that binds `local`. Node links modules itself, and the driver all else.
    fn binding(&self, local: &str, importer: &Path, sources: &Store) -> String {
        let module =
            self.file.as_deref().filter(|_| self.is_of_module && is_module(sources, importer));
        let loaded = require_call(sources, importer, self.specifier, self.file.as_deref(), true);
        match (module.map(|file| lifted_script_name(sources, file)), self.taken) {
            (Some(file), Taken::Name(name)) => {
                format!("import {{ {name} as {local} }} from './{file}';")
            }
            (Some(file), _) => format!("import * as {local} from './{file}';"),
            (None, Taken::Name("default")) => {
                format!("const {local} = millicore.defaultOf({loaded});")
            }
            (None, Taken::Name(name)) => format!("const {local} = {loaded}[{}];", json!(name)),
            (None, _) => format!("const {local} = {loaded};"),
        }
    }
}

/// The specifier of an import, and each thing that it takes. `None` for any other statement,
/// and for one that takes only types.
fn taken_by(statement: Node<'_>) -> Option<(&str, Vec<Named<'_>>)> {
    let clause = statement.child("import_require_clause");
    let source =
        clause.unwrap_or(statement).field("source").filter(|_| !statement.has_token("type"));
    let specifier = source.map(unquoted)?;
    let mut names = Vec::new();
    for node in statement.descendants().filter(|node| !node.has_token("type")) {
        let first = node.children().next().map(Node::text);
        match node.kind() {
            "import_specifier" | "export_specifier" => {
                let name = node.field_text("name");
                names.push((Taken::Name(name), Some(node.field("alias").map_or(name, Node::text))));
            }
            "namespace_import" | "namespace_export" => {
                names.push((Taken::Namespace, first.or(Some("default"))))
            }
            "import_require_clause" => names.push((Taken::Exports, first)),
            "identifier" if node.parent().is("import_clause") => {
                names.push((Taken::Name("default"), Some(node.text())));
            }
            _ => {}
        }
    }
    if statement.has_token("*") {
        names.push((Taken::Namespace, None));
    } else if statement.children().count() == 1 && clause.is_none() {
        names.push((Taken::Nothing, None));
    }
    Some((specifier, names))
}

/// What a node imports, as it is written.
pub(in crate::source) fn imports(node: Node) -> Vec<Import> {
    let value = node.field("value");
    let awaited = value.filter(|it| it.is("await_expression")).and_then(|it| it.children().next());
    if let Some(specifier) = awaited.or(value).and_then(required_by) {
        let Some(target) = node.field("name") else { return Vec::new() };
        let item = |entry: Node| {
            let local = entry.field("value").unwrap_or(entry).text();
            Import::new(Some(local), specifier, Some(key_of(entry)))
        };
        return match target.is("object_pattern") {
            true => target.children().map(item).collect(),
            false => vec![Import::new(Some(target.text()), specifier, None)],
        };
    }
    let is_statement = node.is_any(&["import_statement", "export_statement"]);
    let Some((specifier, names)) = is_statement.then(|| taken_by(node)).flatten() else {
        return Vec::new();
    };
    let import = |(taken, local)| match taken {
        Taken::Name(item) => Some(Import::new(local, specifier, Some(item))),
        Taken::Namespace | Taken::Exports => Some(Import::new(local, specifier, None)),
        Taken::Nothing => None,
    };
    names.into_iter().filter_map(import).collect()
}

/// The same for a statement, with the file that each name leads to.
pub(super) fn read<'a>(statement: Node<'a>, importer: &Path, resolver: &Resolver) -> Vec<Link<'a>> {
    let Some((specifier, names)) = taken_by(statement) else { return Vec::new() };
    let file = resolver.file(importer, specifier);
    let is_passed_on = statement.is("export_statement");
    let is_of_module = file.as_ref().is_some_and(|file| is_module(&resolver.sources, file));
    let link = |(taken, name)| Link {
        specifier,
        file: file.clone(),
        is_of_module,
        taken,
        name,
        is_passed_on,
    };
    names.into_iter().map(link).collect()
}

/// The statement gives way to one for each of its names that is needed.
pub(super) fn parts(
    statement: Node,
    links: Vec<Link>,
    path: &Path,
    resolver: &Resolver,
) -> Vec<Part> {
    let sources = &resolver.sources;
    let mut parts = vec![Part::at(statement.span())];
    let at = statement.start();
    if let Some(file) = links.first().and_then(|link| link.file.as_deref()) {
        let text = match is_module(sources, path) {
            true => format!("import './{}';", lifted_script_name(sources, file)),
            false => format!("{};", require_call(sources, path, "", Some(file), true)),
        };
        parts.push(Part::insertion(at, text, vec![Key::Effect(file.into())], Vec::new()));
    }
    for (index, link) in links.iter().enumerate() {
        let needs = match link.origin() {
            Imported::Item(file, name) => vec![Key::Export(file, name)],
            Imported::Module(file) if link.is_passed_on && link.name.is_some() => {
                vec![Key::Everything(file)]
            }
            Imported::Module(file) => vec![Key::Scope(file)],
            Imported::Package(name) => vec![Key::Package(name)],
        };
        let (text, provides) = match (link.name, &link.file) {
            (Some(name), _) if link.is_passed_on => {
                let local = format!("millicore{at}_{index}");
                let text = format!(
                    "{} export {{ {local} as {name} }};",
                    link.binding(&local, path, sources)
                );
                (text, vec![Key::export(path, name), Key::Everything(path.to_owned())])
            }
            (Some(name), _) => (link.binding(name, path, sources), vec![Key::name(path, name)]),
            (None, Some(file)) if link.is_for_all() => {
                let text = format!("export * from './{}';", lifted_script_name(sources, file));
                (text, vec![Key::Scope(path.to_owned())])
            }
            _ => continue,
        };
        parts.push(Part::insertion(at, text, provides, needs));
    }
    parts
}

/// The specifier, if the node is a call such as `require("x")` or `import("x")`.
pub(super) fn required_by(call: Node<'_>) -> Option<&str> {
    let is_require = matches!(call.field_text("function"), "require" | "import");
    let specifier = call.within("arguments").next().filter(|it| is_require && it.is("string"));
    specifier.map(unquoted)
}

/// Where a name comes from that is bound by `const x = require(...)` or `const { x } = ...`.
pub(super) fn required_as(name: Node, importer: &Path, resolver: &Resolver) -> Option<Imported> {
    let declarator = name.ancestors().take(3).find(|node| node.is("variable_declarator"))?;
    let specifier = required_by(declarator.field("value")?)?;
    Some(match resolver.file(importer, specifier) {
        None => Imported::Package(specifier.to_owned()),
        Some(file) if name.parent() == declarator => Imported::Module(file),
        Some(file) => {
            Imported::Item(file, name.parent().field("key").unwrap_or(name).text().into())
        }
    })
}

/// With `may_be_absent`, a package that is not installed is missed only once it is used.
pub(super) fn require_call(
    sources: &Store,
    importer: &Path,
    specifier: &str,
    file: Option<&Path>,
    may_be_absent: bool,
) -> String {
    match file {
        Some(file) => format!("millicore.lifted('{}')", lifted_script_name(sources, file)),
        None => {
            let importer = json!(importer.to_string_lossy());
            format!("millicore.require({importer}, {}, {may_be_absent})", json!(specifier))
        }
    }
}
