//! JavaScript and TypeScript. A scope is a file. Types are erased, so that a bare Node.js runs
//! the result, and whatever is not in the repository is asked of the driver's `millicore` object.

use std::sync::Arc;

use super::page::{self, PAGE, WINDOW};
use super::resolve::Resolver;
use super::uses::Uses;
use super::{exports, imports, names, nested, statements};
use crate::error::Result;
use crate::source::file::SourceFile;
use crate::source::outline::{Key, Outline, Part};
use crate::source::reach::Reach;
use crate::source::request::Request;

/// Whether the call names something that the file has at its top level and does not export.
pub(crate) fn hides_any(request: &Request) -> bool {
    let namespace = names::namespace(&request.file, &[], &Resolver::new(request.store));
    let exported = exports::names(request.file.root());
    request.roots().iter().any(|name| namespace.has(name) && !exported.contains(name))
}

pub(in crate::source) fn reach(request: &Request) -> Result<Reach> {
    let resolver = Resolver::new(request.store);
    Reach::from(&request.file.path, &mut |path| {
        Ok(vec![outline(request.open(path)?, request, &resolver)?])
    })
}

fn outline(file: Arc<SourceFile>, request: &Request, resolver: &Resolver) -> Result<Outline> {
    let path = &file.path;
    let is_main = file.path == request.file.path;
    let hoisted = if is_main { nested::hoisted(&file, &request.route())? } else { None };
    let inner_statements = hoisted.as_ref().map_or(&[][..], |hoisted| &hoisted.statements);
    let mut namespace = names::namespace(&file, inner_statements, resolver);
    namespace.defined.extend(hoisted.as_ref().and_then(|hoisted| hoisted.group()));
    namespace.callees.forget(request.function());
    let hung = page::hung_names(file.root(), &namespace);
    namespace.defined.extend(&hung);
    let uses = Uses { namespace: &namespace, resolver, hung: &hung };
    let mut parts = namespace.fillers();
    let mut forwards = Vec::new();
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
            parts.extend(imports::parts(statement, links, path, resolver));
        } else if let Some(hoisted) =
            hoisted.as_ref().filter(|hoisted| hoisted.outermost == statement)
        {
            parts.extend(hoisted.parts(&file, &uses));
            parts.extend(
                inner_statements.iter().flat_map(|inner| statements::parts(*inner, &uses, None)),
            );
        } else {
            let handlers_class = Some(request.route()[0]).filter(|_| is_main);
            parts.extend(namespace.doubt_about(statement));
            parts.extend(statements::parts(statement, &uses, handlers_class));
        }
    }
    parts.extend(uses.instances(file.root()));
    if is_main {
        let both = |chain: &[&str]| {
            let apart = [Some(Key::export(path, chain[0])), uses.hung_at(chain)];
            namespace.needs(chain).into_iter().chain(apart.into_iter().flatten()).collect()
        };
        let mut call = request.call(path, both);
        let page = format!("{WINDOW}: {PAGE}");
        let mut named = request.roots();
        named.retain(|name| namespace.has(name));
        named.extend((!hung.is_empty()).then_some(page.as_str()));
        // The driver finds here what the file does not export.
        call.insert(file.text.len(), format!("\n;millicore.scope = {{ {} }};\n", named.join(", ")));
        parts.push(Part { span: 0..0, ..call });
    }
    Ok(Outline { forwards, imports, ..Outline::new(file.clone(), parts, ";") })
}
