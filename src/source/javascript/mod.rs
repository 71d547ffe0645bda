//! JavaScript and TypeScript. A scope is a file. Types are erased, so that a bare Node.js runs
//! the result, and whatever is not in the repository is asked of the driver's `millicore` object.

mod class;
mod exports;
mod imports;
mod names;
mod nested;
mod resolve;
mod statements;
mod types;
mod uses;
mod workspace;

use std::path::Path;

use super::chain::names_to;
use super::component::is_component;
use super::function::{Function, Parameter, returns_value};
use super::outline::{Key, Outline, Part};
use super::reach::Reach;
use super::request::Request;
use super::tree::{Node, SourceFile};
use crate::error::Result;
use resolve::Resolver;
pub(crate) use resolve::{is_module, lifted_script_name};
use uses::Uses;

pub(super) fn parse(path: &Path, text: String) -> Result<SourceFile> {
    // Only a file without JSX may have a cast such as `<number>x`.
    let is_typescript = path.extension().is_some_and(|it| it == "ts" || it == "mts" || it == "cts");
    let has_no_jsx = is_typescript || is_component(path);
    let grammar = match has_no_jsx {
        true => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        false => tree_sitter_typescript::LANGUAGE_TSX,
    };
    SourceFile::parse(path, text, grammar.into())
}

pub(super) fn functions(file: &SourceFile) -> Vec<Function> {
    let mut functions = Vec::new();
    for code in file.root().descendants().filter(|node| node.is_any(&names::FUNCTIONS)) {
        let holder = names::holder(code);
        let name = names::name_of(holder).or(code.field("name"));
        // No name leads into a function, so the route starts anew inside it.
        let around = holder
            .ancestors()
            .take_while(|it| !it.is_any(&names::FUNCTIONS))
            .filter(|it| it.is_any(&names::CLASSES) || names::holder_of_object(*it));
        let mut route: Vec<&str> = around.filter_map(names::name_of).map(Node::text).collect();
        route.reverse();
        route.extend(name.map_or(vec!["default"], |name| match names_to(name) {
            chain if chain.is_empty() => vec![name.text().trim_matches(['"', '\''])],
            chain => chain,
        }));
        if name.is_none() && !holder.is("export_statement") {
            continue;
        }
        route
            .retain(|name| !matches!(*name, "module" | "exports" | "prototype" | "module.exports"));
        let parameters = code.within("parameters").chain(code.field("parameter"));
        functions.push(Function {
            name: if route.is_empty() { "default".to_owned() } else { route.join(".") },
            file: file.path.clone(),
            line: name.unwrap_or(code).line(),
            span: holder.span(),
            gives_nothing: code.has_token("async") || has_no_result(code),
            parameters: parameters.filter_map(parameter).collect(),
            result_type: code.field_text("return_type").trim_start_matches([':', ' ']).to_owned(),
            has_receiver: holder.parent().is("class_body") && !holder.has_token("static"),
            ..Function::default()
        });
    }
    functions
}

fn has_no_result(function: Node) -> bool {
    let Some(body) = function.field("body") else { return true };
    body.is("statement_block") && !returns_value(body)
}

fn parameter(node: Node) -> Option<Parameter> {
    let pattern = node.field("pattern").unwrap_or(node);
    let is_optional = node.is("optional_parameter")
        || node.field("value").is_some()
        || pattern.is("rest_pattern");
    let declared_type = node.field_text("type").trim_start_matches([':', ' ']);
    (!pattern.is("this")).then(|| Parameter::new(pattern.text(), declared_type, is_optional))
}

/// Whether the call names something that the file has at its top level and does not export.
pub(crate) fn hides_any(request: &Request) -> bool {
    let Ok(file) = parse(request.file, request.text.to_owned()) else { return false };
    let namespace = names::namespace(&file, &Resolver::default());
    let exported = exports::names(file.root());
    let is_hidden = |chain: &Vec<&str>| {
        let is_known =
            namespace.defined.contains(chain[0]) || namespace.imports.contains_key(chain[0]);
        is_known && !exported.contains(&chain[0])
    };
    request.mentions().iter().chain([&request.route()]).any(is_hidden)
}

pub(super) fn reach(request: &Request) -> Result<Reach> {
    let resolver = Resolver::default();
    Reach::from(request.file, &mut |path| {
        let mut file = parse(path, request.read(path)?)?;
        if path == request.file
            && let Some(text) = nested::hoisted(&file, &request.route())?
        {
            file = parse(path, text)?;
        }
        Ok(vec![outline(file, request, &resolver)])
    })
}

fn outline(file: SourceFile, request: &Request, resolver: &Resolver) -> Outline {
    let (path, is_main) = (&file.path, file.path == request.file);
    let mut namespace = names::namespace(&file, resolver);
    namespace.callees.forget(request.function());
    let uses = Uses { namespace: &namespace, resolver };
    let (mut parts, mut forwards) = (namespace.fillers(), Vec::new());
    let mut imports = namespace.imported_files();

    for statement in file.root().children().filter(|node| !node.is("hash_bang_line")) {
        if statement.field("source").is_some() || statement.child("import_require_clause").is_some()
        {
            let links = imports::read(statement, path, resolver);
            let whole = links.iter().filter(|link| link.is_for_all());
            forwards.extend(whole.filter_map(|link| Some((path.clone(), link.file.clone()?))));
            imports.extend(
                links.iter().filter(|it| it.is_for_effect()).filter_map(|it| it.file.clone()),
            );
            parts.extend(imports::parts(statement, links, path));
        } else {
            let handlers_class = Some(request.route()[0]).filter(|_| is_main);
            parts.extend(statements::parts(statement, &uses, handlers_class));
        }
    }
    if is_main {
        let both =
            |chain: &[&str]| [namespace.needs(chain), vec![Key::export(path, chain[0])]].concat();
        let mut call = request.call(path, both);
        let mut named = request
            .mentions()
            .into_iter()
            .chain([request.route()])
            .map(|it| it[0])
            .collect::<Vec<_>>();
        named.retain(|name| {
            namespace.defined.contains(name) || namespace.imports.contains_key(name)
        });
        // The driver finds here what the file does not export.
        call.insert(file.text.len(), format!("\n;millicore.scope = {{ {} }};\n", named.join(", ")));
        parts.push(Part { span: 0..0, ..call });
    }
    Outline { forwards, imports, ..Outline::new(file, parts, ";") }
}
