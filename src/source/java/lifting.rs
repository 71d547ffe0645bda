//! Java. A scope is a file, which is found by its class's name as the compiler would find it.

use super::imports::Roots;
use super::uses::Uses;
use super::{classes, imports};
use crate::error::Result;
use crate::source::outline::{Key, Outline, Part};
use crate::source::purity::reach_with_halts;
use crate::source::reach::Reach;
use crate::source::request::Request;
use crate::vocabulary::{JAVA_ABSENT, JAVA_QUANTITY};

pub(in crate::source) fn reach(request: &Request) -> Result<Reach> {
    let roots = Roots::around(request);
    let is_absent =
        |name: &str| !request.has_libraries && ![JAVA_QUANTITY, JAVA_ABSENT].contains(&name);
    reach_with_halts(&request.file.path, is_absent, &|path, branches| {
        let file = request.open(path)?;
        let uses = Uses::of(&file, &roots, request, branches);
        let mut parts = Vec::new();
        for node in file.root().children() {
            match node.kind() {
                "import_declaration" => parts.push(imports::part(node, path, &roots, request)),
                "ERROR" => {
                    let mut part = Part::at(node.span());
                    part.provides = Key::of_unparsed(node, |name| Key::name(path, name));
                    uses.collect(node, &[], &mut part);
                    parts.push(part);
                }
                _ if node.is_type() => parts.extend(classes::parts(node, &uses, request)),
                _ => {}
            }
        }
        let resolve = |chain: &[&str]| chain.iter().flat_map(|name| uses.needs(name)).collect();
        parts.extend((path == request.file.path).then(|| request.call(path, resolve)));
        Ok(vec![Outline::new(file.clone(), parts, "").with_needs_of_gaps(resolve)])
    })
}
