//! Python. A scope is a file, and the lifted text is loaded in the original's place, so that
//! Python's own rules still decide what an import means.

mod class;
mod imports;
mod names;
mod statics;
mod uses;

use std::path::Path;

use super::effects::Effects;
use super::function::{Function, Parameter, owners, returns_value};
use super::namespace::{Namespace, Origin};
use super::outline::{Key, Outline, Part};
use super::reach::Reach;
use super::request::Request;
use super::tree::{Node, SourceFile};
use crate::error::Result;
use imports::Finder;
pub(crate) use imports::import_roots;
use uses::Uses;

pub(super) fn parse(path: &Path, text: String) -> Result<SourceFile> {
    SourceFile::parse(path, text, tree_sitter_python::LANGUAGE.into())
}

pub(super) fn functions(file: &SourceFile) -> Vec<Function> {
    let mut functions = Vec::new();
    file.root().walk(|node| {
        let Some(name) = node.field("name").filter(|_| node.is("function_definition")) else {
            return true;
        };
        let classes = owners(node, &["class_definition"]);
        let is_static = names::decorators(node).contains(&"staticmethod");
        let has_receiver = !classes.is_empty() && !is_static;
        let parameters = node.within("parameters").filter_map(parameter);
        let parameters = parameters.skip(usize::from(has_receiver)).collect();
        let has_receiver = has_receiver && !names::decorators(node).contains(&"classmethod");
        let gives_nothing = node.has_token("async") || !returns_value(node);
        functions.push(Function {
            parameters,
            has_receiver,
            gives_nothing,
            ..Function::at(file, &classes, name)
        });
        false
    });
    functions
}

fn parameter(node: Node) -> Option<Parameter> {
    let name = node.descendants().find(|it| it.is("identifier"))?;
    let is_optional = node.field("value").is_some() || node.text().starts_with('*');
    Some(Parameter::new(name.text(), node.field_text("type"), is_optional))
}

pub(super) fn reach(request: &Request) -> Result<Reach> {
    let finder = Finder::new(request);
    Reach::from(request.file, &mut |path| {
        // A package without an `__init__.py`, or a file that is of no use, is left to Python.
        let mut file = request.read(path).and_then(|text| parse(path, text));
        if path == request.file
            && request.expression.is_none()
            && let Some(text) =
                file.as_ref().ok().and_then(|it| statics::alone(it, &request.route()))
        {
            file = parse(path, text);
        }
        match file {
            Err(error) if path == request.file => Err(error),
            file => Ok(Vec::from_iter(file.map(|file| outline(file, request, &finder)))),
        }
    })
}

fn outline(file: SourceFile, request: &Request, finder: &Finder) -> Outline {
    let (path, is_main) = (&file.path, file.path == request.file);
    let mut namespace = names::namespace(&file, finder);
    namespace.callees.forget(request.function());
    let uses = Uses { namespace: &namespace, finder };
    let scope = || vec![Key::Scope(path.clone())];

    let mut parts = namespace.fillers();
    parts.push(Part::link(scope(), imports::packages_around(path).map(Key::Scope).collect()));
    if is_main {
        parts.push(request.call(path, |chain| namespace.needs(chain)));
    }
    for statement in file.root().children() {
        if statement.is_any(&["import_statement", "import_from_statement"]) {
            parts.extend(imports::parts(statement, path, finder));
        } else if statement.is("future_import_statement") || is_never_run(statement) {
            parts.push(Part::at(statement.span()));
        } else {
            let handlers_class = Some(request.route()[0]).filter(|_| is_main);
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

    let stars = namespace.stars.iter().filter_map(Origin::file);
    let forwards = stars.map(|star| (path.clone(), star.to_owned())).collect();
    let imports = namespace.imported_files();
    // Python runs the packages that the handler is in, and so what they import.
    if imports::packages_around(request.file).any(|init| init == *path) {
        parts.push(Part::link(scope(), imports.iter().cloned().map(Key::Scope).collect()));
    }
    Outline { forwards, imports, ..Outline::new(file, parts, "pass") }
}

fn statement_parts(statement: Node, uses: &Uses, handlers_class: Option<&str>) -> Vec<Part> {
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
    // A base class may keep a register of those that derive from it.
    for base in definition.within("superclasses").filter(|it| namespace.classes.contains(it.text()))
    {
        let hook = namespace.callees.of(&names::subclass_hook(base.text()));
        part.provides.extend(registers(&hook, namespace));
        part.provides.push(Key::member("__subclasses__"));
    }
    let is_handlers = handlers_class == Some(definition.field_text("name"));
    class::parts(statement, part, uses, is_handlers)
}

fn registers(hook: &Effects, namespace: &Namespace) -> Vec<Key> {
    let key = |chain: &Vec<String>| match chain.get(1) {
        Some(member) if namespace.classes.contains(chain[0].as_str()) => Key::member(member),
        _ => Key::name(namespace.path, &chain[0]),
    };
    hook.changed().map(key).collect()
}

/// Neither block runs when a file is imported.
fn is_never_run(statement: Node) -> bool {
    let condition = statement.field_text("condition");
    let is_main_guard = condition.contains("__name__") && condition.contains("==");
    statement.is("if_statement")
        && statement.field("alternative").is_none()
        && (is_main_guard || condition == "TYPE_CHECKING" || condition.ends_with(".TYPE_CHECKING"))
}
