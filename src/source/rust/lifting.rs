//! Rust. A scope is a module, named as a path below its crate's root.

use std::collections::HashMap;

use super::dependencies::Dependencies;
use super::items;
use super::layout::Crate;
use super::paths::{Module, Surroundings};
use super::table::is_for_tests;
use super::uses::collect;
use crate::error::Result;
use crate::source::outline::Part;
use crate::source::outline::{Key, Outline};
use crate::source::reach::Reach;
use crate::source::request::Request;
use crate::source::tree::Node;

pub(in crate::source) fn reach(request: &Request) -> Result<Reach> {
    let krate = Crate::around(&request.file.path);
    let own_scope = krate.scope_of(&request.file.path);
    // By their roots: those that code may name, and what is known of those that it has named.
    let mut crates = HashMap::from([(krate.root.clone(), krate)]);
    let mut entered = HashMap::new();
    Reach::from(&own_scope, &mut |scope| {
        let Some(krate) = scope.ancestors().find_map(|it| crates.get(it)).cloned() else {
            return Ok(Vec::new());
        };
        let (around, implementers) = &*entered.entry(krate.root.clone()).or_insert_with(|| {
            let dependencies = Dependencies::of(&krate, request.has_libraries);
            crates.extend(dependencies.libraries.values().map(|it| (it.root.clone(), it.clone())));
            let (top, entry) = (krate.root.clone(), request.function());
            (Surroundings { top, dependencies, entry }, krate.implementers(request.store))
        });
        // Any other name is a type, or a module inside a file that is read for its own scope.
        let Some(path) = krate.files_of(scope).into_iter().find(|path| request.store.has(path))
        else {
            return Ok(Vec::new());
        };
        let file = request.open(&path)?;
        let mut parts = Vec::new();
        let mut forwards = Vec::new();
        let mut modules = vec![(file.root(), scope.to_owned())];
        while let Some((body, scope)) = modules.pop() {
            let module = Module::read(body, &scope, around);
            forwards.extend(module.globs.iter().map(|glob| (scope.clone(), glob.clone())));
            parts.extend(items::parts(body, &module, implementers));
            let defines_it =
                |it: Node| it.is("function_item") && it.field_text("name") == request.function();
            if path == request.file.path
                && (body == file.root() || body.descendants().any(defines_it))
            {
                let mut call = request.call(&scope, |chain| module.needs(chain));
                call.provides.push(Key::Scope(own_scope.clone()));
                call.needs.push(Key::Scope(scope.clone()));
                // The model does not look into what a macro is given.
                for expression in &request.expressions {
                    let mut own = Part::default();
                    expression
                        .root()
                        .descendants()
                        .filter(|node| node.is("macro_invocation"))
                        .for_each(|node| collect(node, &[], &module, &mut own));
                    call.needs.extend(own.needs);
                }
                parts.push(call);
            }
            for inline in body.children().filter(|it| it.is("mod_item") && !is_for_tests(*it)) {
                modules.extend(
                    inline.field("body").map(|body| (body, scope.join(inline.field_text("name")))),
                );
            }
        }
        let top = Module::read(file.root(), scope, around);
        let outline = Outline { forwards, ..Outline::new(file.clone(), parts, "") };
        Ok(vec![outline.with_needs_of_gaps(|chain| top.needs(chain))])
    })
}
