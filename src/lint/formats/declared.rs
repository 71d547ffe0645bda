//! The places that the user, the built-in table or a CustomResourceDefinition declares.

use std::slice;

use super::scope::Scope;
use crate::lint::field::{Field, Held};
use crate::lint::found::{Found, Judge, Rank};
use crate::lint::places::{BUILT_IN, Identity};

/// Tells whether a document has any. Where two declare one place, the earlier is heard.
pub(in crate::lint) fn find_declared(
    root: &Field,
    identity: Option<Identity>,
    scope: Scope,
    judge: Judge,
) -> bool {
    let own = scope.fields.iter().copied().filter(|it| it.is_for(identity)).map(|it| &it.spec);
    let built_in =
        identity.into_iter().flat_map(|_| BUILT_IN.iter().filter(|it| it.is_for(identity)));
    // An operator may read a field in a dialect of its own, whatever its definition says.
    let (respelt, others): (Vec<_>, Vec<_>) =
        built_in.map(|it| &it.spec).partition(|it| it.dialect.is_some());
    let taught = identity.map_or(&[][..], |identity| scope.definitions.specs(identity));
    let mut has_any = false;
    for spec in own.chain(respelt).chain(taught).chain(others) {
        let rank = if spec.dialect.is_some() { Rank::Respelt } else { Rank::Declared };
        let mut found = Found { rank, ..Found::default() };
        // The server drops a null from a custom resource, and charts leave values empty.
        found.add_places(root, slice::from_ref(spec), |it| {
            it.is_null() || it.value() == Held::Text("".into())
        });
        found.maps.clear();
        if !found.places.is_empty() {
            has_any = true;
            judge(found);
        }
    }
    has_any
}
