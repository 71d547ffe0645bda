//! Python. A scope is a file, and the lifted text is loaded in the original's place, so that
//! Python's own rules still decide what an import means.

use std::sync::Arc;

use super::imports::Finder;
use super::uses::Uses;
use super::{class, imports, names, statics};
use crate::error::Result;
use crate::source::chain::names_to;
use crate::source::file::SourceFile;
use crate::source::namespace::Imported;
use crate::source::outline::{Key, Outline, Part};
use crate::source::reach::Reach;
use crate::source::request::Request;
use crate::source::tree::Node;

pub(in crate::source) fn reach(request: &Request) -> Result<Reach> {
    let finder = Finder::new(&request.file.path, request.directory);
    // A package without an `__init__.py`, or a file that is of no use, is left to Python.
    Reach::from(&request.file.path, &mut |path| {
        Ok(Vec::from_iter(request.open(path).map(|file| outline(file, request, &finder))))
    })
}

fn outline(file: Arc<SourceFile>, request: &Request, finder: &Finder) -> Outline {
    let path = &file.path;
    let is_main = file.path == request.file.path;
    let mut namespace = names::namespace(&file, finder);
    namespace.callees.forget(request.function());
    let uses = Uses { namespace: &namespace, finder };
    let scope = || vec![Key::Scope(path.clone())];

    let mut parts = namespace.fillers();
    parts.push(Part::link(scope(), imports::packages_around(path).map(Key::Scope).collect()));
    if is_main {
        parts.push(request.call(path, |chain| namespace.needs(chain)));
    }
    let is_plain_call = is_main && request.expressions.is_empty();
    let alone = is_plain_call.then(|| statics::alone(&file, &request.route(), &uses)).flatten();
    for statement in file.root().children() {
        if statement.is_any(&["import_statement", "import_from_statement"]) {
            parts.extend(imports::parts(statement, path, finder));
        } else if statement.is("future_import_statement") || is_never_run(statement) {
            parts.push(Part::at(statement.span()));
        } else if let Some(method) = alone.filter(|method| method.parent().parent() == statement) {
            parts.extend(statics::parts(statement, method, &uses));
        } else {
            let handlers_class = Some(request.route()[0]).filter(|_| is_main);
            parts.extend(namespace.doubt_about(statement));
            parts.extend(statement_parts(statement, &uses, handlers_class));
        }
    }
    // Other files see every top-level name, and may do anything with a module that they get so.
    for name in namespace.defined.iter().chain(namespace.imports.keys()) {
        let provides = vec![Key::export(path, name)];
        parts.push(Part::link(provides, namespace.needs(&[name])));
    }
    let all = namespace.defined.iter().filter(|name| !name.starts_with("__"));
    let all = all.map(|name| Key::name(path, name)).collect();
    parts.push(Part::link(vec![Key::Everything(path.clone())], all));

    let stars = namespace.stars.iter().filter_map(Imported::file);
    let forwards = stars.map(|star| (path.clone(), star.to_owned())).collect();
    let imports = namespace.imported_files();
    // Python runs the packages that the handler is in, and so what they import.
    if imports::packages_around(&request.file.path).any(|init| init == *path) {
        parts.push(Part::link(scope(), imports.iter().cloned().map(Key::Scope).collect()));
    }
    let outline = Outline { forwards, imports, ..Outline::new(file.clone(), parts, "pass") };
    outline.with_needs_of_gaps(|chain| namespace.needs(chain))
}

fn statement_parts<'a>(
    statement: Node<'a>,
    uses: &Uses<'a>,
    handlers_class: Option<&str>,
) -> Vec<Part> {
    let namespace = uses.namespace;
    let mut part = Part::at(statement.span());
    part.provides
        .extend(names::bound_by(statement).iter().map(|it| Key::name(namespace.path, it.text())));
    let definition = statement.field("definition").unwrap_or(statement);
    if !definition.is("class_definition") {
        namespace.add_effects(statement, &mut part);
        uses.collect(statement, &[], &mut part);
        return vec![part];
    }
    for decorator in statement.children().filter(|child| child.is("decorator")) {
        namespace.add_effects(decorator, &mut part);
    }
    // To define a class runs the hooks of its bases and its metaclass, and constructs an enum's members.
    for base in definition.within("superclasses").filter_map(|base| names_to(base).pop()) {
        part.provides.push(Key::filler(base));
        if base.ends_with("Enum") {
            part.provides.push(Key::filler(definition.field_text("name")));
        } else if namespace.classes.contains(base) {
            part.provides.push(Key::member("__subclasses__"));
        }
    }
    let is_handlers = handlers_class == Some(definition.field_text("name"));
    class::parts(statement, part, uses, is_handlers)
}

/// Neither block runs when a file is imported.
fn is_never_run(statement: Node) -> bool {
    let condition = statement.field_text("condition");
    let is_main_guard = condition.contains("__name__") && condition.contains("==");
    statement.is("if_statement")
        && statement.field("alternative").is_none()
        && (is_main_guard || condition == "TYPE_CHECKING" || condition.ends_with(".TYPE_CHECKING"))
}
